import { Annotation } from "@langchain/langgraph";
import { growing, latest, WorkflowState } from "../kit/state.ts";
import type { CallRecord } from "../tool-use/session.ts";
import type { ToolProgress } from "../tool-use/use.ts";

export interface PlanStep {
  /** Counted from 1 through the whole run, across new plans. */
  number: number;
  task: string;
  /** The numbers of the steps whose results it needs. All are lower than its own. */
  needs: number[];
}

export interface DoneStep extends PlanStep, ToolProgress {
  /** Steps that ran side by side share this. */
  wave: number;
  evidence: string[];
  calls: CallRecord[];
}

/** What one executor is sent. */
export interface StepAssignment {
  step: PlanStep;
  wave: number;
  done: DoneStep[];
  /** The run's evidence so far. */
  known: string[];
  mostTurns: number;
}

export const SolveState = Annotation.Root({
  ...WorkflowState.spec,
  /** The steps of the current plan, some of which may be done. */
  steps: latest<PlanStep[]>([]),
  done: growing<DoneStep>(),
  /** How often the replanner has been asked. */
  replans: latest(0),
  /** The user's comment on the plan, until the planner has answered it. */
  comment: latest(""),
  /** How much of the task the writer found answered by the evidence. */
  answered: latest<"all" | "part" | "nothing">("all"),
  /** Empty when the writer could not write. */
  draft: latest(""),
});
export type SolveState = typeof SolveState.State;
export type SolveUpdate = typeof SolveState.Update;
