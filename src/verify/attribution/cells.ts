// A figure against the cell that its sentence names.

import { covers, type Span } from "../../text/spans.ts";
import { agrees, clash, comesClose, comparable, keepsBound, sideOf, signOf, valueIn } from "../values/compare.ts";
import { type Figure, type PeriodFigure, phraseOf, type Quantity } from "../values/figure.ts";
import { cellDiffers, cellNotNamed, figureInexact } from "../values/messages.ts";
import { conversion, measures, PERCENT } from "../values/units.ts";
import { DRAFT_LANGUAGE, type SourceValue, type Verdict } from "../values/verdict.ts";
import { says, scanMoves, wordsFrom } from "../values/vocabulary.ts";
import { amountAt, cellBinding, columnName, figuresAt, labelsOf, viewShowing } from "./cell-values.ts";
import { clauseAt } from "./sentence.ts";
import { type Subject, type Suits, subjectOf } from "./subject.ts";
import { nameTerms, rowName } from "./table-index.ts";
import { keysOf, topicTerms } from "./tokens.ts";
import type { CellPlace, Mentions } from "./types.ts";

/** What one table says to one figure. */
export interface CellCheck {
  reading: Mentions;
  subject: Subject;
  /** `refuted` here means only that the named cell holds another value. Other evidence has yet to be heard. */
  verdict: Verdict | undefined;
}

/** With no row named, a table larger than this would hold most values by chance. */
const MOST_UNNAMED_ROWS = 200;
const MOST_CELLS_SEARCHED = 5000;

export function cellValue<Kind extends Figure>(cell: CellPlace, figure: Kind): SourceValue<Kind> {
  const { item } = viewShowing(cell) ?? cell.reading.views[0];
  return { figure, item, cell, binding: () => cellBinding(cell) };
}

const isRatio = (figure: Quantity): boolean => measures(figure, "percent") || measures(figure, "point");

/** Whether a cell's labels or its table's say that it is a change, which a figure such as "rose 5%" must be. */
function holdsChange(cell: CellPlace, held: Quantity): boolean {
  const labels = `${labelsOf(cell)}\n${cell.reading.index.table.caption}`;
  return measures(held, "point") || held.role === "change" || says("CHANGES", labels) || scanMoves(labels).length > 0;
}

/** A cell's figure in the ways that it may be meant: 0.25 as 25%, 3.2 under "Growth" as a rise. */
function sensesOf(claim: Quantity, held: Quantity, cell: CellPlace): Quantity[] {
  // Under "Decrease" or "Loss", what a positive number means is for a reader to say.
  const isPlainChange =
    holdsChange(cell, held) && scanMoves(labelsOf(cell)).every(({ direction }) => direction === "up");
  const sense: Quantity =
    isPlainChange && claim.role !== "level" && !held.negative && !held.direction ? { ...held, direction: "up" } : held;
  if (!isRatio(claim) || held.unit || held.noun || (held.value > 1 && !held.isRate)) return [sense];
  const unit = measures(claim, "point") ? { dimensions: ["point"], factor: 1 } : PERCENT;
  return [sense, { ...sense, value: Number((held.value * 100).toPrecision(15)), unit }];
}

/** Most cells are ruled out by their size alone, before their labels are read. */
function isFarFrom(claim: Quantity, held: Quantity): boolean {
  if (sideOf(claim) !== 0 || claim.range || claim.value === 0) return false;
  const value = valueIn(claim, held) ?? held.value;
  const reach = Math.max(claim.step, claim.value * (claim.bound === "exact" ? 0.06 : 0.3));
  return [1, 100, 10 ** claim.scale].every((factor) => Math.abs(value * factor - claim.value) > reach);
}

/** How a cell bears a figure out: as it stands, or in a way that needs a reader. */
export function holds(
  cell: CellPlace,
  claim: Figure,
  isNamed = true,
): { figure: Figure; isExact: boolean } | undefined {
  const isComputed = !cell.reading.index.table.written;
  for (const held of figuresAt(cell)) {
    if (claim.kind === "period" || held.kind === "period") {
      if (agrees(claim, held)) return { figure: held, isExact: !clash(claim, held) };
      continue;
    }
    if (isFarFrom(claim, held)) continue;
    // A whole number with no unit is a count, unless the sentence says that its column has the percentage.
    if (!isNamed && isRatio(claim) && !held.unit && !held.isRate && Number.isInteger(held.value)) continue;
    for (const figure of sensesOf(claim, held, cell)) {
      const value = valueIn(claim, figure);
      // A writer rounds a result as it was printed, which was rounded already.
      const reach = isComputed ? 0.55 * claim.step : 0;
      const isKept =
        keepsBound(claim, figure) ||
        (value !== undefined && claim.step < 1 && sideOf(claim) === 0 && Math.abs(value - claim.value) < reach);
      const difference = clash(claim, figure);
      if (difference === "opposite" || difference === "per") continue;
      if (agrees(claim, figure) || isKept) {
        const isUnsaidChange = claim.role === "change" && !measures(claim, "times") && !holdsChange(cell, held);
        return { figure, isExact: !difference && !isUnsaidChange && !(signOf(claim) < 0 && !signOf(figure)) };
      }
      const isPoints =
        measures(claim, "point") && measures(figure, "percent") && agrees({ ...claim, unit: PERCENT }, figure);
      if (isPoints || comesClose(claim, figure)) return { figure, isExact: false };
    }
  }
  return undefined;
}

function suitsFor(claim: Quantity, reading: Mentions): (row: number | undefined) => Suits {
  return (row = 0) =>
    (column) => {
      const held = amountAt({ reading, row, column });
      if (!held) return "maybe";
      const factor = conversion(held, claim);
      if (factor === undefined) return isRatio(claim) && isRatio(held) ? "maybe" : "no";
      if (claim.role === "change" && !holdsChange({ reading, row, column }, held)) return "maybe";
      const isPlainNumber = !held.unit && !held.isRate;
      if (isRatio(claim) || measures(claim, "times")) return isPlainNumber ? "maybe" : "yes";
      return !claim.unit && isRatio(held) ? "maybe" : "yes";
    };
}

function cellsIn(reading: Mentions, named: readonly number[] | undefined, columns: readonly number[]): CellPlace[] {
  const all = reading.index.table.rows;
  const rows = named ?? (all.length <= MOST_UNNAMED_ROWS ? [...all.keys()] : []);
  if (rows.length * columns.length > MOST_CELLS_SEARCHED) return [];
  return rows.flatMap((row) => columns.map((column) => ({ reading, row, column })));
}

/** The one cell that a subject names. Several will do if they all hold the same, as a national mean in every row. */
export function namedCell(reading: Mentions, { rows, columns }: Subject): CellPlace | undefined {
  const [first, ...rest] = columns.length === 1 ? cellsIn(reading, rows, columns) : [];
  const valueAt = ({ row, column }: CellPlace): unknown => reading.index.table.rows[row]?.[column];
  return first && rest.every((cell) => valueAt(cell) === valueAt(first)) ? first : undefined;
}

function describe(
  claim: Figure,
  { figure, cell }: SourceValue & { cell: CellPlace },
): Parameters<typeof cellDiffers.notice>[1] {
  const [row, column] = [rowName(cell.reading.index, cell.row), columnName(cell)];
  return { figure: phraseOf(claim), stated: phraseOf(figure), row, column };
}

/** A figure that stands in a cell which the sentence does not single out. */
export function foundInCell(claim: Figure, cell: CellPlace, figure: Figure): Verdict {
  const source = { ...cellValue(cell, figure), cell };
  return { status: "found", sources: [source], problem: cellNotNamed.notice(DRAFT_LANGUAGE, describe(claim, source)) };
}

/** The source's value in the claim's own unit, scale and number of decimals, where it can simply take the figure's place. */
export function respelled(claim: Quantity, held: Quantity): string | undefined {
  const value = valueIn(claim, held);
  const [digits, ...more] = claim.text.match(/\d[\d,]*(?:\.\d+)?/g) ?? [];
  const mayBeFraction = isRatio(claim) && !held.unit && held.value <= 1;
  if (value === undefined || !digits || mayBeFraction || claim.negative !== held.negative) return undefined;
  if (sideOf(claim) !== 0) return undefined;
  if (more.length > 0) {
    // A figure in parts, such as 3億2,000万円, gives way only to one that the source writes out in the same unit.
    const isWrittenOut = !held.declared && sideOf(held) === 0 && held.text.at(-1) === claim.text.at(-1);
    return isWrittenOut && value === held.value ? held.text : undefined;
  }
  const places = (claim.scale === held.scale ? held.text : digits).match(/\.(\d+)/)?.[1]?.length ?? 0;
  const options = { maximumFractionDigits: places, useGrouping: digits.includes(",") || claim.value < 1000 };
  return claim.text.replace(digits, (value / 10 ** claim.scale).toLocaleString("en", options));
}

function differs(claim: Figure, cell: CellPlace, held: Figure): Verdict {
  const source = { ...cellValue(cell, held), cell };
  const expected = claim.kind === "quantity" && held.kind === "quantity" ? respelled(claim, held) : undefined;
  return {
    status: "refuted",
    sources: [source],
    expected,
    problem: cellDiffers.notice(DRAFT_LANGUAGE, describe(claim, source)),
  };
}

/** The words that name a cell, if they name it fully and the table gives it as a result, not as a plan. */
export function wordsNaming(cell: CellPlace, reading: Mentions, subject: Subject): Span[] | undefined {
  const isPlanned = says("NOT_ACTUAL", `${labelsOf(cell)}\n${reading.setting}`);
  if (subject.columnNamed === "partly" || (isPlanned && !says("NOT_ACTUAL", reading.sentence.text))) return undefined;
  const years = reading.mentions.filter(({ facet }) => facet === "year");
  return [...subject.mentions, ...years, ...subject.terms, ...reading.background];
}

/** A rounded figure that is another cell's value to the digit may have been taken from there. */
function hasTwin(claim: Quantity, { reading, row, column }: CellPlace & { reading: Mentions }): boolean {
  if (claim.bound !== "exact" || reading.index.table.rows.length > MOST_UNNAMED_ROWS) return false;
  return cellsIn(
    reading,
    undefined,
    reading.index.measures.map(({ at }) => at),
  ).some((other) => {
    const held = (other.row !== row || other.column !== column) && amountAt(other);
    return held && agrees(claim, held) === "exact";
  });
}

/** Whether a figure is for a length of time that its cell is not, or counts what another column is named for. */
function isOtherMeasure(claim: Quantity, { reading, column }: CellPlace, held: Figure): boolean {
  if (held.kind !== "quantity") return false;
  if (claim.per && !held.per) return true;
  const counted = held.noun ? [] : [...keysOf(topicTerms(claim.noun ?? ""))];
  const isNamedForIt = (at: number): boolean => counted.some((key) => nameTerms(reading.index, at).has(key));
  const isDistinct = counted.some((key) => key.length > 1);
  return isDistinct && !isNamedForIt(column) && [...reading.index.table.columns.keys()].some(isNamedForIt);
}

function proved(claim: Quantity, cell: CellPlace, held: Figure, reading: Mentions, subject: Subject): Verdict {
  // "Until 2023" may be a sum of years, of which the cell is one.
  const isOfStretch = !claim.role && subject.mentions.some(({ isEndOfRange }) => isEndOfRange);
  // The sentence says more than its cell if it gives a currency or a measure that the table does not.
  const addsUnit = claim.unit !== undefined && !isRatio(claim) && held.kind === "quantity" && !held.unit;
  const words = isOfStretch || addsUnit ? undefined : wordsNaming(cell, reading, subject);
  const clause = clauseAt(reading.clauses, claim);
  const moves = claim.role === "change" ? scanMoves(reading.sentence.text).filter((move) => covers(clause, move)) : [];
  const isOneWay = moves.every(({ direction }) => direction === claim.direction);
  return {
    status: "proved",
    sources: [cellValue(cell, held)],
    accountsFor: words && [...words, ...(isOneWay ? moves : [])],
  };
}

/** In "44 in 2023, up from 40" the labels reach both figures, and are meant for one. */
function isOnlyFigureFor(claim: Quantity, cell: CellPlace, reading: Mentions, { mentions }: Subject): boolean {
  const clause = clauseAt(reading.clauses, claim);
  if (claim.role === "baseline" && !mentions.some((mention) => covers(clause, mention))) return false;
  return reading.amounts.every((other) => {
    if (other === claim || suitsFor(other, reading)(cell.row)(cell.column) !== "yes") return true;
    const named = namedCell(reading, subjectOf(other, reading, suitsFor(other, reading)));
    return named?.row !== cell.row || named.column !== cell.column;
  });
}

/** Whether a sentence names a cell's row and column, and leaves only its period unsaid. */
function lacksOnlyPeriod({ reading: { index }, row, column }: CellPlace, subject: Subject): boolean {
  const { rows = [...index.table.rows.keys()], columns, mentions } = subject;
  const labelsOfRow = (at: number): string => index.labelColumns.map((label) => index.table.rows[at]?.[label]).join();
  const nameOf = (at: number): string | undefined => index.measures.find((measure) => measure.at === at)?.needed.join();
  const isOneSeries =
    rows.every((at) => labelsOfRow(at) === labelsOfRow(row)) && columns.every((at) => nameOf(at) === nameOf(column));
  const isNamed = subject.isExact && subject.columnNamed === "wholly" && rows.includes(row) && columns.includes(column);
  return (
    isNamed && isOneSeries && rows.length <= MOST_UNNAMED_ROWS && mentions.every(({ facet }) => facet !== "period")
  );
}

function verdictOn(claim: Quantity, reading: Mentions, subject: Subject): Verdict | undefined {
  const cell = namedCell(reading, subject);
  const match = cell && holds(cell, claim);
  if (cell && match) {
    const isRounded = agrees(claim, match.figure) !== "exact";
    const isCalledAMean = wordsFrom("MEANS", reading.sentence.text).some((word) =>
      subject.strange.some((one) => covers(word, one)),
    );
    const isSaidOfOther = isCalledAMean || (subject.columnNamed === "partly" && !subject.isDirect);
    if (!subject.isExact || isSaidOfOther || (isRounded && hasTwin(claim, { ...cell, reading })))
      return foundInCell(claim, cell, match.figure);
    if (match.isExact && !isOtherMeasure(claim, cell, match.figure))
      return proved(claim, cell, match.figure, reading, subject);
    const problem = figureInexact.notice(DRAFT_LANGUAGE, { stated: phraseOf(match.figure) });
    return { status: "found", sources: [cellValue(cell, match.figure)], problem };
  }

  const isNamedAtAll = subject.possibleRows !== undefined || subject.columnNamed !== "not";
  const possible = isNamedAtAll ? cellsIn(reading, subject.possibleRows, subject.possibleColumns) : [];
  const matches = possible.flatMap((other) => {
    const figure = holds(other, claim, subject.columnNamed !== "not" && subject.columns.includes(other.column))?.figure;
    return figure ? [{ other, figure }] : [];
  });
  const best = matches.find(({ figure }) => agrees(claim, figure) === "exact") ?? matches[0];
  if (best && lacksOnlyPeriod(best.other, subject) && holds(best.other, claim)?.isExact) {
    return { status: "found", sources: [cellValue(best.other, best.figure)] };
  }
  if (best) return foundInCell(claim, best.other, best.figure);

  const held = cell && amountAt(cell);
  if (!cell || !held || !subject.isExact || !subject.isDirect || claim.range || claim.isInFormula) return undefined;
  const isNamed = subject.columnNamed === "wholly" || (subject.rows !== undefined && subject.intervening.length === 0);
  const isAlike = suitsFor(claim, reading)(cell.row)(cell.column) === "yes";
  const isAmount = claim.firmness === "firm" && !claim.identifier;
  return isNamed && isAlike && isAmount && isOnlyFigureFor(claim, cell, reading, subject)
    ? differs(claim, cell, held)
    : undefined;
}

/** Finds the cell that a sentence names for an amount, and only then looks at what it holds. */
export function checkAmount(claim: Quantity, reading: Mentions): CellCheck {
  const subject = subjectOf(claim, reading, suitsFor(claim, reading));
  return { reading, subject, verdict: verdictOn(claim, reading, subject) };
}

/** A date that is a value of the row named, under a column that is named too: "Aston opened in 1998". */
export function checkDate(claim: PeriodFigure, reading: Mentions): Verdict | undefined {
  const { index, sentence, clauses, amounts } = reading;
  const clause = clauseAt(clauses, claim);
  const labels = { ...reading, mentions: reading.mentions.filter(({ facet }) => facet.startsWith("label")) };
  const { rows, mentions, isExact, isDirect, strange } = subjectOf(claim, labels);
  const [row] = rows ?? [];
  if (row === undefined || rows?.length !== 1 || !isExact || amounts.some((amount) => covers(clause, amount)))
    return undefined;

  const words = new Set(sentence.tokens.filter((token) => covers(clause, token)).map(({ key }) => key));
  const [column, ...others] = [...index.table.columns.keys()].filter((at) => {
    const terms = index.table.columns[at]?.role === "period" ? topicTerms(index.table.columns[at].name) : [];
    return (
      terms.length > 0 &&
      terms.every(({ key }) => words.has(key) || sentence.text.slice(clause.start, clause.end).includes(key))
    );
  });
  if (column === undefined || others.length > 0) return undefined;
  const cell = { reading, row, column };
  const [match, [held]] = [holds(cell, claim), figuresAt(cell)];
  if (match?.isExact)
    return {
      status: "proved",
      sources: [cellValue(cell, match.figure)],
      accountsFor: [...mentions, ...reading.background],
    };
  return !match && held && comparable(claim, held) && isDirect && strange.length === 0
    ? differs(claim, cell, held)
    : undefined;
}
