import type { WorkflowName } from "../core/choices.ts";
import { UsageError } from "../core/errors.ts";
import type { Models } from "../core/model.ts";
import type { RunRequest } from "../core/request.ts";
import type { Toolbox } from "../tools/tool.ts";
import { cannotRevise, nothingToRevise, revisionNeedsModel } from "../workflows/kit/messages.ts";
import type { Resources } from "../workflows/kit/workflow.ts";
import { needsModel, needsSources, needsTools } from "./messages.ts";

export const REVISING: readonly WorkflowName[] = ["research", "analyze"];

/** Refuses, before it starts, a run that could deliver nothing. */
export function checkRequirements(
  { workflow, input, options }: RunRequest,
  { models, sources, tools }: Resources,
): void {
  const needed = workflow === "write" ? models.writer : models.executor;
  if ((workflow === "write" || workflow === "solve") && !needed) throw needsModel.error(UsageError, { workflow });
  if (options.revise) {
    if (!options.after) throw nothingToRevise.error(UsageError, {});
    if (!REVISING.includes(workflow)) throw cannotRevise.error(UsageError, { workflow });
    if (!models.writer) throw revisionNeedsModel.error(UsageError, {});
  }
  if (sources || tools || options.after) return;
  const isHelpless =
    workflow === "research" ||
    (workflow === "ask" && !models.writer) ||
    (workflow === "analyze" && !options.data?.length) ||
    (workflow === "check" && !/https?:\/\//i.test(input));
  if (isHelpless) throw needsSources.error(UsageError, { workflow });
}

/** Only a model can call a tool, and only in these workflows. */
export function usesTools(workflow: WorkflowName, { executor, researcher }: Models): boolean {
  if (workflow === "solve") return executor !== undefined;
  return (workflow === "research" || workflow === "analyze") && researcher !== undefined;
}

/** Tools cannot be stored, and a run that went on without them would quietly find less. */
export function checkToolsGiven(request: RunRequest, tools: Toolbox | undefined): void {
  const missing = request.tools?.filter((name) => !tools?.names.includes(name)) ?? [];
  if (missing.length > 0) throw needsTools.error(UsageError, { tools: missing });
}
