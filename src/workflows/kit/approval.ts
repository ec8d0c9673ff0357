import { interrupt } from "@langchain/langgraph";
import { Approval } from "../../core/request.ts";
import type { Pause } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import { bullets } from "./prompting.ts";

/**
 * Pauses the run on its plan when the user asked for that. The runner resumes it with `{ approval }`.
 * An interrupted node starts again from its top, so this belongs in a node of its own.
 */
export function awaitApproval(run: RunContext, plan: readonly string[], more: Omit<Pause, "plan"> = {}): Approval {
  if (!run.request.options.approve) return {};
  const approval = Approval.parse(interrupt<unknown, { approval: unknown }>({ plan, ...more }).approval);
  const { comment, plan: edited } = approval;
  if (!comment || !edited) return approval;
  const start = `The user has also edited the plan. Start from their version, and keep their edits:\n${bullets(edited)}`;
  return { ...approval, comment: `${comment}\n\n${start}` };
}
