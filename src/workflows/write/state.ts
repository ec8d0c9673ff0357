import { Annotation } from "@langchain/langgraph";
import type { Measure } from "../kit/measures.ts";
import { growing, latest, WorkflowState } from "../kit/state.ts";

/** A draft and what was found wrong with it. */
export interface ReviewedDraft {
  draft: string;
  /** Found by code: a missed measure, or a figure that the evidence does not hold. */
  failed: string[];
  mustFix: string[];
  niceToHave: string[];
}

export const WriteState = Annotation.Root({
  ...WorkflowState.spec,
  measures: latest<Measure[]>([]),
  /** The criteria that the critic judges. */
  criteria: latest<string[]>([]),
  queries: latest<string[]>([]),
  /** The user's comment on the criteria, until the planner has answered it. */
  comment: latest(""),
  /** The draft that awaits its critique; empty when none could be written. */
  current: latest(""),
  attempts: growing<ReviewedDraft>(),
});
export type WriteState = typeof WriteState.State;
export type WriteUpdate = typeof WriteState.Update;

export function isAccepted({ failed, mustFix }: ReviewedDraft): boolean {
  return failed.length + mustFix.length === 0;
}
