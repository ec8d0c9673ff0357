import { parseDate } from "../text/dates.ts";
import { parseNumber } from "../text/numbers.ts";
import { type Declared, declaredInLabel, reaching, withDeclared } from "./figures/declared.ts";
import { scanMoves } from "./figures/direction.ts";
import type { Figure, Period } from "./figures/figure.ts";
import { plain, scanFigures } from "./figures/scan.ts";
import { type Scoped, scopeFigures, termsOf, whenOf } from "./scope.ts";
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

const TIME_HEADERS: [RegExp, "year" | "month" | "quarter"][] = [
  [/^(?:(?:fiscal[ _])?year|fy|年度?|西暦|暦年)$/i, "year"],
  [/^(?:month|月)$/i, "month"],
  [/^(?:quarter|四半期)$/i, "quarter"],
];

export function periodsOf({ figures }: Line): Period[] {
  return figures.flatMap(({ figure }) => (figure.kind === "period" ? [figure] : []));
}

function lineOf(text: string, words: Word[], figures: Scoped[]): Line {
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

/** The one figure of a cell that holds nothing else, read with its header's help. */
function wholeCell(text: string, header: string, isFirst: boolean): Figure | undefined {
  const written = { text, start: 0, end: text.length, firmness: "firm" } as const;
  const part = TIME_HEADERS.find(([pattern]) => pattern.test(header))?.[1];
  if (part && /^\d{1,4}$/.test(text))
    return { kind: "period", ...written, [part]: Number(text), bare: part === "year" };
  const date = parseDate(text);
  if (date && date.precision !== "time") {
    const [year, month, day] = date.iso.split("-").map(Number);
    const { ambiguous, precision } = date;
    return { kind: "period", ...written, year, month, day: precision === "day" ? day : undefined, ambiguous };
  }
  const number = parseNumber(text);
  if (!number || (/^(?:1[89]|20)\d\d$/.test(text) && (isFirst || /year|年|date|founded|設立/i.test(header))))
    return undefined;
  // The prose scanner gives the unit and precision; a comma keeps it from taking 1950 for a year.
  const [figure] = scanFigures(text.replace(/[()]/g, "").replace(/^(\d)(\d{3})$/, "$1,$2"));
  if (figure?.kind !== "quantity") return undefined;
  const moved = scanMoves(header).at(-1)?.direction;
  const direction = number.value < 0 ? "down" : (figure.direction ?? moved);
  return { ...figure, ...written, negative: number.value < 0, direction };
}

const headers = new WeakMap<readonly string[], Line[]>();

/** Reads a row. Each figure is owned by its column's header and by the row's cells that are not numbers. */
export function readRow(headerTexts: readonly string[], cellTexts: readonly string[], unitLine?: Declared): Line {
  const heads = headers.get(headerTexts) ?? headerTexts.map((header) => readSentence(header.replaceAll("_", " ")));
  headers.set(headerTexts, heads);
  const read = cellTexts.map((original, column) => {
    const [text, header] = [plain(original).trim(), plain(headerTexts[column] ?? "").trim()];
    const whole = wholeCell(text, header, column === 0);
    const line = whole ? lineOf(text, [], scopeFigures(text, [whole], [])) : readSentence(text);
    return { text, header, line, isMeasure: whole?.kind === "quantity", head: heads[column] ?? readSentence("") };
  });

  const labels = read.filter(({ isMeasure }) => !isMeasure);
  const labelText = labels.map(({ text }) => text).join(" ");
  const labelTerms = labels.flatMap(({ line }) => termsOf(line.words));

  const rowTime = whenOf(labels.flatMap(({ line }) => periodsOf(line)));
  const unitCell = read.find(({ header }) => /^(?:units?|単位)$/i.test(header));
  const ofRow = declaredInLabel(unitCell ? `(${unitCell.text})` : labelText);
  const ofCorner = read[0]?.isMeasure ? undefined : declaredInLabel(read[0]?.header ?? "");

  const figures: Scoped[] = [];
  const cells = read.map(({ text, header, line, isMeasure, head }): Cell => {
    const declared = declaredInLabel(header) ?? ofRow ?? reaching(ofCorner ?? unitLine, `${labelText} ${header}`);
    const headerTerms = termsOf(head.words);
    const scoped = line.figures.map(({ figure, own, when }): Scoped => {
      const terms = [...new Set([...labelTerms, ...headerTerms, ...own])];
      const time = figure.kind === "period" ? {} : { ...rowTime, ...whenOf(periodsOf(head)), ...when };
      return {
        figure: withDeclared(figure, declared),
        own: new Set(terms),
        head: terms,
        carried: new Set(),
        when: time,
      };
    });
    const inHeader = text ? head.figures.filter(({ figure }) => figure.kind === "period") : [];
    figures.push(...scoped, ...inHeader);
    return { header, text, measure: isMeasure ? scoped[0] : undefined, terms: termsOf(line.words), headerTerms };
  });
  let text = "";
  const words: Word[] = [];
  for (const part of read.flatMap(({ head, line }) => (line.text ? [head, line] : []))) {
    for (const word of part.words)
      words.push({ ...word, start: word.start + text.length, end: word.end + text.length });
    text += `${part.text}; `;
  }
  return { ...lineOf(text, words, figures), cells };
}
