import { UsageError } from "../core/errors.ts";
import type { Models } from "../core/model.ts";
import type { RunRequest } from "../core/request.ts";
import type { WorkflowName } from "../core/result.ts";
import type { Toolbox } from "../tools/tool.ts";
import { cannotRevise, nothingToRevise, revisionNeedsModel } from "../workflows/kit/messages.ts";
import type { Resources } from "../workflows/kit/workflow.ts";

const GET_A_MODEL =
  "Set OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY, or name a local model: --model ollama/qwen3";

const REVISING: readonly WorkflowName[] = ["research", "analyze"];

/** Refuses, before it starts, a run that could deliver nothing. */
export function checkRequirements(
  { workflow, input, options }: RunRequest,
  { models, sources, tools }: Resources,
): void {
  const needed = workflow === "write" ? models.writer : models.executor;
  if ((workflow === "write" || workflow === "solve") && !needed) {
    throw new UsageError("needs_model", `${workflow} needs a model, and none is set.`, GET_A_MODEL);
  }
  if (options.revise) {
    if (!options.after) throw nothingToRevise.error(UsageError, {});
    if (!REVISING.includes(workflow)) throw cannotRevise.error(UsageError, { workflow });
    if (!models.writer) throw revisionNeedsModel.error(UsageError, {});
  }
  if (sources || tools || options.after) return;
  if (workflow === "ask" && !models.writer) {
    const example = `uratori ask "When did the Shiomi ferry start?" --docs examples/docs`;
    throw new UsageError(
      "needs_sources",
      "ask needs a model or sources, and has neither.",
      `Try: ${example}\n${GET_A_MODEL}`,
    );
  }
  if (workflow === "analyze" && !options.data?.length) {
    throw new UsageError(
      "needs_sources",
      "analyze has no data, and searching is off.",
      "Add --data PATH, or --search auto.",
    );
  }
  if (workflow === "check" && !/https?:\/\//i.test(input)) {
    throw new UsageError(
      "needs_sources",
      "check has no sources: the text cites no page, and searching is off.",
      "Add --docs PATH, or --search auto.",
    );
  }
  if (workflow === "research") {
    throw new UsageError(
      "needs_sources",
      "research has no sources: searching is off.",
      "Add --docs PATH, or --search auto.",
    );
  }
}

/** Only a model can call a tool, and only in these workflows. */
export function usesTools(workflow: WorkflowName, { executor, researcher }: Models): boolean {
  if (workflow === "solve") return executor !== undefined;
  return (workflow === "research" || workflow === "analyze") && researcher !== undefined;
}

/** Tools cannot be stored, and a run that went on without them would quietly find less. */
export function checkToolsGiven(request: RunRequest, tools: Toolbox | undefined): void {
  const missing = request.tools?.filter((name) => !tools?.names.includes(name)) ?? [];
  if (missing.length === 0) return;
  throw new UsageError(
    "needs_tools",
    `This run began with tools that are not given now: ${missing.join(", ")}.`,
    "Give them again: runs.resume(id, { tools }) in the library, or mcpServers in the settings.",
  );
}
