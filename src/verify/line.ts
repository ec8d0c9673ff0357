import { type Declared, reaching, withDeclared } from "./figures/declared.ts";
import type { Period } from "./figures/figure.ts";
import { plain, scanFigures } from "./figures/scan.ts";
import { type Scoped, scopeFigures } from "./scope.ts";
import { MOVE_TERMS, scanWords, type Word } from "./words.ts";

/** A sentence or a table's row, of a claim or of a source, as the rules read it. */
export interface Line {
  text: string;
  words: Word[];
  terms: Set<string>;
  figures: Scoped[];
  /** Of a row. */
  cells?: Cell[];
}

export interface Cell {
  header: string;
  text: string;
  /** Its figure, when the cell holds a number and no more. */
  measure?: Scoped;
  terms: string[];
  headerTerms: string[];
}

export function periodsOf({ figures }: Line): Period[] {
  return figures.flatMap(({ figure }) => (figure.kind === "period" ? [figure] : []));
}

export function lineOf(text: string, words: Word[], figures: Scoped[]): Line {
  const terms = new Set(words.map(({ term }) => term));
  for (const { figure } of figures)
    if (figure.kind === "quantity" && figure.direction) terms.add(MOVE_TERMS[figure.direction]);
  return { text, words, terms, figures };
}

export function readSentence(sentence: string, declared?: Declared): Line {
  const text = plain(sentence);
  const figures = scanFigures(text).map((figure) => withDeclared(figure, reaching(declared, "")));
  const words = scanWords(text, figures);
  return lineOf(text, words, scopeFigures(text, figures, words));
}
