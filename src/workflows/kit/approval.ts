import { interrupt } from "@langchain/langgraph";
import { Approval } from "../../core/request.ts";
import type { RunContext } from "../../core/run-context.ts";

/**
 * Pauses the run on its plan when the user asked for that. The runner resumes it with `{ approval }`.
 * An interrupted node starts again from its top, so this belongs in a node of its own.
 */
export function awaitApproval(run: RunContext, plan: readonly string[]): Approval {
  if (!run.request.options.approve) return {};
  return Approval.parse(interrupt<unknown, { approval: unknown }>({ plan }).approval);
}
