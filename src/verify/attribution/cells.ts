// A figure against the cell that its sentence names.

import { covers, type Span } from "../../text/spans.ts";
import { agrees, comparable } from "../values/compare.ts";
import { type Figure, type PeriodFigure, phraseOf, type Quantity } from "../values/figure.ts";
import { cellDiffers, cellNotNamed, currencyUnstated, figureInexact } from "../values/messages.ts";
import { isCurrency } from "../values/units.ts";
import { DRAFT_LANGUAGE, type SourceValue, type Verdict } from "../values/verdict.ts";
import { says, scanMoves, wordsFrom } from "../values/vocabulary.ts";
import { isRatio, matchInCell, suitsFor } from "./cell-match.ts";
import { amountAt, cellBinding, columnName, figuresAt, labelsOf, viewShowing } from "./cell-values.ts";
import { correctionOf } from "./correction.ts";
import { clauseAt } from "./sentence.ts";
import { type Subject, subjectOf } from "./subject.ts";
import { nameTerms, rowName } from "./table-index.ts";
import { keysOf, topicTerms } from "./tokens.ts";
import type { CellPlace, TableReading } from "./types.ts";

/** What one table says to one figure. */
export interface CellCheck {
  reading: TableReading;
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

function cellsIn(reading: TableReading, named: readonly number[] | undefined, columns: readonly number[]): CellPlace[] {
  const all = reading.index.table.rows;
  const rows = named ?? (all.length <= MOST_UNNAMED_ROWS ? [...all.keys()] : []);
  if (rows.length * columns.length > MOST_CELLS_SEARCHED) return [];
  return rows.flatMap((row) => columns.map((column) => ({ reading, row, column })));
}

/** The one cell that a subject names. Several will do if they all hold the same, as a national mean in every row. */
export function namedCell(reading: TableReading, { rows, columns }: Subject): CellPlace | undefined {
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

function differs(claim: Figure, cell: CellPlace, held: Figure): Verdict {
  const source = { ...cellValue(cell, held), cell };
  return {
    status: "refuted",
    sources: [source],
    expected: correctionOf(claim, held),
    problem: cellDiffers.notice(DRAFT_LANGUAGE, describe(claim, source)),
  };
}

/** The words that name a cell, if they name it fully and the table gives it as a result, not as a plan. */
export function wordsNaming(cell: CellPlace, reading: TableReading, subject: Subject): Span[] | undefined {
  const isPlanned = says("NOT_ACTUAL", `${labelsOf(cell)}\n${reading.setting}`);
  if (subject.columnNamed === "partly" || (isPlanned && !says("NOT_ACTUAL", reading.sentence.text))) return undefined;
  const years = reading.mentions.filter(({ facet }) => facet === "year");
  return [...subject.mentions, ...years, ...subject.terms, ...reading.background];
}

/** A rounded figure that is another cell's value to the digit may have been taken from there. */
function hasTwin(claim: Quantity, { reading, row, column }: CellPlace & { reading: TableReading }): boolean {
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

function proved(claim: Quantity, cell: CellPlace, held: Figure, reading: TableReading, subject: Subject): Verdict {
  // "Until 2023" may be a sum of years, of which the cell is one.
  const isOfStretch = !claim.role && subject.mentions.some(({ isEndOfRange }) => isEndOfRange);
  // The sentence says more than its cell if it gives a currency or a measure that the table does not.
  const addsUnit = claim.unit !== undefined && !isRatio(claim) && held.kind === "quantity" && !held.unit;
  if (addsUnit && isCurrency(claim.unit)) {
    const problem = currencyUnstated.notice(DRAFT_LANGUAGE, { figure: phraseOf(claim) });
    return { status: "found", sources: [cellValue(cell, held)], problem };
  }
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
function isOnlyFigureFor(claim: Quantity, cell: CellPlace, reading: TableReading, { mentions }: Subject): boolean {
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

function verdictOn(claim: Quantity, reading: TableReading, subject: Subject): Verdict | undefined {
  const cell = namedCell(reading, subject);
  const match = cell && matchInCell(cell, claim);
  if (cell && match) {
    const isRounded = agrees(claim, match.figure) !== "exact";
    const isCalledAMean = wordsFrom("MEANS", reading.sentence.text).some((word) =>
      subject.unexplained.some((one) => covers(word, one)),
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
    const isNamed = subject.columnNamed !== "not" && subject.columns.includes(other.column);
    const figure = matchInCell(other, claim, isNamed)?.figure;
    return figure ? [{ other, figure }] : [];
  });
  const best = matches.find(({ figure }) => agrees(claim, figure) === "exact") ?? matches[0];
  if (best && lacksOnlyPeriod(best.other, subject) && matchInCell(best.other, claim)?.isExact) {
    return { status: "found", sources: [cellValue(best.other, best.figure)] };
  }
  if (best) return foundInCell(claim, best.other, best.figure);

  const held = cell && amountAt(cell);
  if (!cell || !held || !subject.isExact || !subject.isDirect || claim.range || claim.isInFormula) return undefined;
  const isNamed = subject.columnNamed === "wholly" || (subject.rows !== undefined && subject.intervening.length === 0);
  const isAlike = suitsFor(claim, reading)(cell.row)(cell.column) === "yes";
  const isAmount = claim.firmness === "firm" && !claim.identifier && !(claim.per && !held.per);
  return isNamed && isAlike && isAmount && isOnlyFigureFor(claim, cell, reading, subject)
    ? differs(claim, cell, held)
    : undefined;
}

/** Finds the cell that a sentence names for an amount, and only then looks at what it holds. */
export function checkAmount(claim: Quantity, reading: TableReading): CellCheck {
  const subject = subjectOf(claim, reading, suitsFor(claim, reading));
  return { reading, subject, verdict: verdictOn(claim, reading, subject) };
}

/** A date that is a value of the row named, under a column that is named too: "Aston opened in 1998". */
export function checkDate(claim: PeriodFigure, reading: TableReading): Verdict | undefined {
  const { index, sentence, clauses, amounts } = reading;
  const clause = clauseAt(clauses, claim);
  const labels = { ...reading, mentions: reading.mentions.filter(({ facet }) => facet.startsWith("label")) };
  const { rows, mentions, isExact, isDirect, unexplained } = subjectOf(claim, labels);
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
  const [match, [held]] = [matchInCell(cell, claim), figuresAt(cell)];
  if (match?.isExact)
    return {
      status: "proved",
      sources: [cellValue(cell, match.figure)],
      accountsFor: [...mentions, ...reading.background],
    };
  return !match && held && comparable(claim, held) && isDirect && unexplained.length === 0
    ? differs(claim, cell, held)
    : undefined;
}
