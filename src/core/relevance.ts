import type { Passage } from "./passage.ts";
import type { RunContext } from "./run-context.ts";

/** Whether a passage holds what was asked for, may hold it, or shows no sign of it. */
export type Fit = "answers" | "near" | "unrelated";

export interface Rating {
  /** Higher is better; comparable only within one ranking. */
  score: number;
  fit: Fit;
  /** Words decide where they settle the matter, and where the encoders cannot be had. */
  ratedBy: "words" | "meaning";
}

export type Rated<Item extends Passage = Passage> = Item & Rating;

export interface RankOptions {
  /** With "words", no encoder is used: for searches that are many and must be quick. */
  by?: Rating["ratedBy"];
}

/** The one judge of what bears on a question, a statement or a few keywords, in Japanese or English. */
export interface Relevance {
  /**
   * All the passages, best first, each with its rating. Anything with a title and a text can be ranked, such as the
   * description of a table. Only the most promising are read for their meaning.
   */
  rank<Item extends Passage>(
    run: RunContext,
    query: string,
    passages: readonly Item[],
    options?: RankOptions,
  ): Promise<Rated<Item>[]>;
}
