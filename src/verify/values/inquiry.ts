import { tablesOf } from "../../evidence/tables.ts";
import { splitSentences } from "../../text/sentences.ts";
import { findMentions } from "../attribution/mentions.ts";
import type { ParsedSentence } from "../attribution/sentence.ts";
import { type Stated, statedIn } from "../attribution/stated.ts";
import type { TableReading } from "../attribution/types.ts";
import type { Grounds } from "../types.ts";
import type { Figure } from "./figure.ts";
import { plain, scanFigures } from "./scan.ts";
import type { Verdict } from "./verdict.ts";

let lastInput = { text: "", figures: [] as Figure[] };

/** A run's claims are all checked against one input, which may be long. */
function figuresOfInput(text: string): Figure[] {
  if (lastInput.text !== text) {
    lastInput = { text, figures: splitSentences(text).flatMap((sentence) => scanFigures(plain(sentence.text))) };
  }
  return lastInput.figures;
}

/** One sentence against its grounds: what the checks of its figures share. */
export class Inquiry {
  /** The sentence, read against each table in the evidence. */
  readonly readings: readonly TableReading[];
  /** The verdicts so far. A figure that has one can be an operand of another. */
  readonly verdicts = new Map<Figure, Verdict>();
  #stated: readonly Stated[] | undefined;

  constructor(
    readonly sentence: ParsedSentence,
    readonly grounds: Pick<Grounds, "evidence" | "input" | "tables">,
  ) {
    this.readings = tablesOf(grounds.evidence, grounds.tables).map((views) => findMentions(sentence, views));
  }

  /** Every figure that the evidence prints. A sentence that names its cells never needs them. */
  get stated(): readonly Stated[] {
    this.#stated ??= this.grounds.evidence.flatMap((item) => statedIn(item, this.grounds.tables));
    return this.#stated;
  }

  /** The figures in the user's own words. */
  get given(): readonly Figure[] {
    return figuresOfInput(this.grounds.input);
  }
}
