import { UsageError } from "../core/errors.ts";
import type { RunRequest } from "../core/request.ts";
import type { Resources } from "../workflows/workflow.ts";

const GET_A_MODEL =
  "Set OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY, or name a local model: --model ollama/qwen3";

/** Refuses, before it starts, a run that could deliver nothing. */
export function checkRequirements({ workflow, input, options }: RunRequest, { models, sources }: Resources): void {
  const needed = workflow === "write" ? models.writer : models.executor;
  if ((workflow === "write" || workflow === "solve") && !needed) {
    throw new UsageError("needs_model", `${workflow} needs a model, and none is set.`, GET_A_MODEL);
  }
  if (sources || options.after) return;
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
