import { Annotation } from "@langchain/langgraph";
import type { Notice, Question } from "../../core/result.ts";
import type { TextPart } from "../grounding/assemble.ts";
import { growing, latest, WorkflowState } from "../kit/state.ts";
import type { ChartRequest } from "./charts.ts";

export interface Subtopic {
  title: string;
  /** What it is to establish. */
  brief?: string;
  queries: string[];
}

/** What the user has said since the request, and what is assumed where they have not. */
export interface Understanding {
  answered: { question: string; answer: string }[];
  open: Question[];
}

/** What one researcher is sent. */
export interface Assignment extends Subtopic {
  round: number;
  /** Evidence that the run has already, and need not be offered again. */
  known: string[];
  /** Every researcher failed once, so another failure is the run's and not this branch's. */
  lastTry: boolean;
  /** The subtopics that other researchers have in this round. */
  others?: string[];
  understanding?: Understanding;
}

/** What one researcher brings back. */
export interface Finding extends Subtopic {
  round: number;
  evidence: string[];
  /** Guidance for the reviewer and the writer. Never evidence. */
  notes: string;
  /** It read every passage that the sources have, so no search can add to it. */
  readAll?: boolean;
  failure?: Notice;
}

/** A section of a deep report, as the reviewer laid it out. */
export interface PlannedSection {
  title: string;
  brief: string;
  evidence: string[];
}

export interface WrittenSection {
  title: string;
  parts: TextPart[];
  /** What its writer could not establish. */
  open: string[];
  charts: ChartRequest[];
}

export const ResearchState = Annotation.Root({
  ...WorkflowState.spec,
  /** The subtopics to research next. */
  pending: latest<Subtopic[]>([]),
  round: latest(1),
  lastTry: latest(false),
  /** What the user sent the plan back with, until the planner has answered it. */
  comment: latest(""),
  understanding: latest<Understanding>({ answered: [], open: [] }),
  /** The user's words that set the report's length, if any do. */
  length: latest(""),
  findings: growing<Finding>(({ round, title }) => `${round} ${title}`),
  /** The answer that the evidence gives, which a deep report's sections build together. */
  thesis: latest(""),
  outline: latest<PlannedSection[]>([]),
  sections: latest<WrittenSection[]>([]),
  /** Empty when there is no writer, or it could not write. */
  draft: latest(""),
});
export type ResearchState = typeof ResearchState.State;
export type ResearchUpdate = typeof ResearchState.Update;
