import { Annotation } from "@langchain/langgraph";
import { growing, latest, WorkflowState } from "../kit/state.ts";

export interface Subtopic {
  title: string;
  queries: string[];
}

/** What one researcher is sent. */
export interface Assignment extends Subtopic {
  round: number;
  /** Evidence that the run has already, and need not be offered again. */
  known: string[];
  /** Every researcher failed once, so another failure is the run's and not this branch's. */
  lastTry: boolean;
  /** It is the plan's only subtopic. */
  alone?: boolean;
}

/** What one researcher brings back. */
export interface Finding extends Subtopic {
  round: number;
  evidence: string[];
  /** Guidance for the reviewer and the writer. Never evidence. */
  notes: string;
  failure?: string;
}

export const ResearchState = Annotation.Root({
  ...WorkflowState.spec,
  /** The subtopics to research next. */
  pending: latest<Subtopic[]>([]),
  round: latest(1),
  lastTry: latest(false),
  /** The user's comment on the plan, until the planner has answered it. */
  comment: latest(""),
  findings: growing<Finding>(({ round, title }) => `${round} ${title}`),
  /** Empty when there is no writer, or it could not write. */
  draft: latest(""),
});
export type ResearchState = typeof ResearchState.State;
export type ResearchUpdate = typeof ResearchState.Update;
