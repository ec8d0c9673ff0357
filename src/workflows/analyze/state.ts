import { Annotation } from "@langchain/langgraph";
import type { ChartDescription, ChartType } from "../../analysis/charts/description.ts";
import type { Analysis } from "../../analysis/engine.ts";
import type { Match } from "../../analysis/matching/match.ts";
import type { TableInput } from "../../analysis/session.ts";
import type { Notice, ResultFile } from "../../core/result.ts";
import type { TextPart } from "../grounding/assemble.ts";
import { growing, latest, WorkflowState } from "../kit/state.ts";

/** How much data the request needs. */
export interface Need {
  kind: "series" | "comparison" | "single";
  /** Null when any number will do. */
  points: number | null;
}

export interface DrawnChart {
  /** Of its files, without the extension. */
  name: string;
  title: string;
  faults: Notice[];
  /** Its annotations, as claims. */
  notes: TextPart[];
  /** What it shows. A figure of matplotlib's has no description. */
  drawn?: ChartDescription & { drawnAs: ChartType };
}

/** One result table and its files. Its rows stay in the journal, under `step`. */
export interface ComputedTable {
  name: string;
  title: string;
  step: string;
  analysis: Analysis;
  /** Which of the step's tables it is. */
  index: number;
  charts: DrawnChart[];
  /** Why a chart, or a part of one, was not drawn. */
  refusals: Notice[];
  files: ResultFile[];
  /** The hash of its evidence. */
  evidence: string;
}

/** Code that gave no result, and why. */
export interface FailedCode {
  code: string;
  problem: string;
}

export type Worker = "researcher" | "analyst" | "presenter";
export const NO_VISITS: Record<Worker, number> = { researcher: 0, analyst: 0, presenter: 0 };

export const AnalyzeState = Annotation.Root({
  ...WorkflowState.spec,
  inputs: growing<TableInput>((input) => ("stored" in input ? input.stored : input.location)),
  need: latest<Need>({ kind: "single", points: null }),
  /** The user's comment on the plan, until the planner has answered it. */
  comment: latest(""),
  /** What a plan that the user edited asks for, item by item. Empty where it was not edited. */
  requests: latest<string[]>([]),
  replanned: latest(false),
  visits: latest(NO_VISITS),
  /** The reviewer's word to whoever works next. Guidance, never evidence. */
  advice: latest(""),

  /** Queries for the researcher's next visit, and what earlier visits tried. */
  searches: latest<string[]>([]),
  searched: growing<string>((query) => query),
  opened: growing<string>((address) => address),
  /** Searches for why the numbers are as they are. Empty unless the request asks. */
  reasons: latest<string[]>([]),
  /** Hashes of the passages that stand beside the results: causes, and figures to check them against. */
  background: growing<string>((hash) => hash),
  /** The reviewer has had its one search. */
  crossChecked: latest(false),

  /** How many inputs there were at the analyst's last visit; null before the first. */
  analysed: latest<number | null>(null),
  results: latest<ComputedTable[]>([]),
  failures: latest<FailedCode[]>([]),
  /** The analyst's last visit changed nothing. */
  stalled: latest(false),
  /** How far the request was matched without a model. */
  byCode: latest<Match["kind"] | null>(null),
  /** Where that was not all the way: a query for the user to adapt. */
  suggestion: latest<Analysis | null>(null),
  /** What is still missing. They become gaps when the run ends, since a later visit may yet close them. */
  missing: latest<Notice[]>([]),
  /** Why nothing of the presenter's last draft survived; empty when something did. */
  rejectedProse: latest<string[]>([]),
});
export type AnalyzeState = typeof AnalyzeState.State;
export type AnalyzeUpdate = typeof AnalyzeState.Update;

/** What one visit of the analyst gives. */
export type Visit = Pick<AnalyzeState, "results" | "failures" | "missing"> &
  Partial<Pick<AnalyzeState, "need" | "reasons" | "byCode" | "suggestion">>;
