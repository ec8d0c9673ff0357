import { asName, type IsName, ordinalWords } from "./names.ts";
import { type Scoped, scopeFigures } from "./scope.ts";
import { type Declared, reaching, withDeclared } from "./values/declared.ts";
import { byStart, type Period } from "./values/figure.ts";
import { plain, scanFigures } from "./values/scan.ts";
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
  /** Its column holds changes or differences, not amounts. */
  isChange: boolean;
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

/** What the surroundings of a sentence or a table say of its numbers. */
export interface Setting {
  declared?: Declared;
  isName?: IsName;
}

export function readSentence(sentence: string, { declared, isName = () => false }: Setting = {}): Line {
  const text = plain(sentence);
  const figures = scanFigures(text).map((figure) => asName(withDeclared(figure, reaching(declared, "")), isName));
  const words = [...scanWords(text, figures), ...ordinalWords(text, isName)].sort(byStart);
  return lineOf(text, words, scopeFigures(text, figures, words));
}
