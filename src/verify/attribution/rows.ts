import { parseDate } from "../../text/dates.ts";
import { parseNumber } from "../../text/numbers.ts";
import { type Cell, type Line, lineOf, periodsOf, readSentence, type Setting } from "../line.ts";
import { type Scoped, scopeFigures, termsOf, whenOf } from "../scope.ts";
import { type Declared, declaredInLabel, reaching, withDeclared } from "../values/declared.ts";
import { scanMoves } from "../values/direction.ts";
import type { Direction, Figure } from "../values/figure.ts";
import { perInLabel } from "../values/qualifiers.ts";
import { plain, scanFigures } from "../values/scan.ts";
import type { Word } from "../words.ts";

type TimePart = "year" | "month" | "quarter";

interface Column {
  header: string;
  head: Line;
  /** Set when its numbers are dates. */
  time?: TimePart;
  declared?: Declared;
  /** The way that its positive numbers go. */
  moves?: Direction;
}

const TIME_HEADERS: [RegExp, TimePart][] = [
  [/^(?:(?:fiscal[ _])?year|fy|年度?|西暦|暦年)$/i, "year"],
  [/^(?:month|月)$/i, "month"],
  [/^(?:quarter|四半期)$/i, "quarter"],
];
const TOTAL = /^(?:(?:grand )?total|all|sum|average|[合総小]?計|総数|全[体国]|平均)$/i;
const SIGNED_CHANGE = /増減|変化|騰落|前[年期月週日]\S{0,3}[比差]|\b(?:change|yoy)\b/i;
const DIFFERENCE = /(?<![偏誤])差|\b(?:diff(?:erence)?|gap)\b/i;
const YEAR = /^(?:1[89]|20)\d\d$/;
const AMOUNT = /^(?:about |約)?\p{Sc}?\d[^(]*$/u;
const LONGEST_STEP_OF_YEARS = 10;

/** Whether a row sums up the others. */
export function isTotal({ cells = [] }: Line): boolean {
  return cells.some(({ text }) => TOTAL.test(text));
}

/** 2015, 2020, 2025 are years, whatever their header says. */
function runsThroughYears(cells: readonly string[]): boolean {
  if (cells.length < 3 || !cells.every((cell) => YEAR.test(cell))) return false;
  const [step = 0, ...steps] = cells.slice(1).map((cell, index) => Number(cell) - Number(cells[index]));
  return step !== 0 && Math.abs(step) <= LONGEST_STEP_OF_YEARS && steps.every((other) => other === step);
}

function readColumn(written: string, cells: readonly string[], { isName }: Setting = {}): Column {
  const header = plain(written).trim();
  const spaced = header.replaceAll("_", " ");
  const named = TIME_HEADERS.find(([pattern]) => pattern.test(header))?.[1];
  return {
    header,
    head: readSentence(written.replaceAll("_", " "), { isName }),
    time: named ?? (runsThroughYears(cells) ? "year" : undefined),
    declared: declaredInLabel(header),
    moves: scanMoves(spaced).at(-1)?.direction ?? (SIGNED_CHANGE.test(spaced) ? "up" : undefined),
  };
}

/** The one figure of a cell that holds nothing else, read with its header's help. */
function wholeCell(text: string, { header, time, moves }: Column, isFirst: boolean): Figure | undefined {
  const written = { text, start: 0, end: text.length, firmness: "firm" } as const;
  if (time && /^\d{1,4}$/.test(text))
    return { kind: "period", ...written, [time]: Number(text), bare: time === "year" };
  const date = parseDate(text);
  if (date && date.precision !== "time") {
    const [year, month, day] = date.iso.split("-").map(Number);
    const { ambiguous, precision } = date;
    return { kind: "period", ...written, year, month, day: precision === "day" ? day : undefined, ambiguous };
  }
  const number = parseNumber(text);
  if (!number || (YEAR.test(text) && (isFirst || /year|年|date|founded|設立/i.test(header)))) return undefined;
  // The prose scanner gives the unit and precision; a comma keeps it from taking 1950 for a year.
  const [figure] = scanFigures(text.replace(/[()]/g, "").replace(/(?<=^\d)(?=\d{3}$)|(?<=\d) (?=\d{3}\b)/g, ","));
  if (figure?.kind !== "quantity") return undefined;
  const direction = number.value < 0 ? "down" : (figure.direction ?? moves);
  return { ...figure, ...written, negative: number.value < 0, direction, per: perInLabel(header) };
}

/** Lines end to end, as one text with its words. */
function joined(parts: readonly Line[]): { text: string; words: Word[] } {
  let text = "";
  const words: Word[] = [];
  for (const part of parts) {
    for (const word of part.words)
      words.push({ ...word, start: word.start + text.length, end: word.end + text.length });
    text += `${part.text}; `;
  }
  return { text, words };
}

/** Each figure is owned by its column's header and by the row's cells that are not numbers. */
function readRow(
  columns: readonly Column[],
  cellTexts: readonly string[],
  { declared: unitLine, isName }: Setting,
): Line {
  const read = cellTexts.map((original, index) => {
    const [text, column] = [plain(original).trim(), columns[index] ?? readColumn("", [])];
    const whole = wholeCell(text, column, index === 0);
    const line = whole ? lineOf(text, [], scopeFigures(text, [whole], [])) : readSentence(text, { isName });
    return { ...column, text, line, isMeasure: whole?.kind === "quantity" };
  });

  const labels = read.filter(({ isMeasure }) => !isMeasure);
  const labelText = labels.map(({ text }) => text).join(" ");
  const labelTerms = labels.flatMap(({ line }) => termsOf(line.words));
  const rowTime = whenOf(labels.flatMap(({ line }) => periodsOf(line)));
  const unitCell = read.find(({ header }) => /^(?:units?|単位)$/i.test(header));
  // The yen of a cell "650 yen" is its own, and not the row's.
  const names = labels.map(({ text }) => text).filter((text) => !AMOUNT.test(text));
  const ofRow = declaredInLabel(unitCell ? `(${unitCell.text})` : names.join(" "));
  const ofCorner = read[0]?.isMeasure ? undefined : read[0]?.declared;

  const figures: Scoped[] = [];
  const cells = read.map(({ text, header, line, isMeasure, head, moves, declared: ofColumn }): Cell => {
    const declared = ofColumn ?? ofRow ?? reaching(ofCorner ?? unitLine, `${labelText} ${header}`);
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
    const [measure, isChange] = [isMeasure ? scoped[0] : undefined, moves !== undefined || DIFFERENCE.test(header)];
    return { header, text, measure, terms: termsOf(line.words), headerTerms, isChange };
  });
  const { text, words } = joined(read.flatMap(({ head, line }) => (line.text ? [head, line] : [])));
  return { ...lineOf(text, words, figures), cells };
}

/** A line for each row of a table. */
export function readRows(headers: readonly string[], rows: readonly string[][], setting: Setting): Line[] {
  const cellsUnder = (index: number): string[] => rows.map((row) => row[index] ?? "");
  const columns = headers.map((header, index) => readColumn(header, cellsUnder(index), setting));
  return rows.map((row) => readRow(columns, row, setting));
}
