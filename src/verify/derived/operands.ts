// The values that a derived figure could be computed from, the ones that the sentence singles out first.
import { distinctBy } from "../../core/lists.ts";
import { covers, type Span } from "../../text/spans.ts";
import { amountAt } from "../attribution/cell-values.ts";
import { cellValue, namedCell, wordsNaming } from "../attribution/cells.ts";
import { amountsOf, clauseAt } from "../attribution/sentence.ts";
import { fit } from "../attribution/spans.ts";
import { type Stated, wordsAround } from "../attribution/stated.ts";
import { byFacet, type Subject, subjectOf } from "../attribution/subject.ts";
import type { CellPlace, Mention, TableReading } from "../attribution/types.ts";
import { type Quantity, signed } from "../values/figure.ts";
import type { Inquiry } from "../values/inquiry.ts";
import { RANK } from "../values/units.ts";
import type { SourceValue } from "../values/verdict.ts";
import { earlierCells, isBefore, seriesThrough } from "./series.ts";

export interface Operand extends SourceValue<Quantity> {
  /** For a sum that the sentence gives: how it was added up, and from what. */
  sum?: { expression: string; parts: readonly SourceValue[] };
}

/** Values that belong together. */
export interface OperandGroup {
  /** In the sentence's order, or the later first where `isOrdered`. */
  operands: readonly Operand[];
  /** The second is what the first has changed from. */
  isOrdered?: boolean;
  /** The sentence states or names just these. Any other group is a guess. */
  isNamed: boolean;
  /** One sentence of the evidence gives them as before and after, so that a reader of that sentence can confirm it. */
  isStatedAsChange?: boolean;
  /** The words that name them, where they are cells that are fully named. */
  namedBy?: readonly Span[];
}

const MOST_NAMED_CELLS = 24;
const MOST_GUESSED = 5;
const MOST_ROWS_GROUPED = 30;

function isAmount(source: SourceValue | undefined): source is Operand {
  return source?.figure.kind === "quantity" && !source.figure.identifier && source.figure.noun !== RANK;
}

export function operandAt(cell: CellPlace | undefined): Operand[] {
  const amount = cell && amountAt(cell);
  return cell && amount ? [cellValue(cell, amount)] : [];
}

function pairsOf<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((first, at) => items.slice(at + 1).map((second): [Item, Item] => [first, second]));
}

/** Two values with the later first, if their dates or words such as "from" say which that is. */
function inOrder(
  pair: readonly [Operand, Operand],
  roles = pair.map(({ figure }) => figure.role),
): Pick<OperandGroup, "operands" | "isOrdered"> {
  const [first, second] = pair;
  const byDate = first.cell && second.cell ? isBefore(first.cell, second.cell) : undefined;
  const [firstIsBase, secondIsBase] = roles.map((role) => role === "baseline");
  const firstIsEarlier = byDate ?? (firstIsBase === secondIsBase ? undefined : firstIsBase);
  return { operands: firstIsEarlier ? [second, first] : pair, isOrdered: firstIsEarlier !== undefined };
}

/** The sentence's other figures, as the evidence has them. */
function statedInSentence(claim: Quantity, { sentence, verdicts }: Inquiry): { figure: Quantity; operand: Operand }[] {
  return amountsOf(sentence).flatMap((figure) => {
    const { status, sources = [], working } = verdicts.get(figure) ?? {};
    const [source] = sources;
    const isBound = (status === "proved" || status === "found") && figure !== claim && !figure.identifier;
    if (!isBound || !isAmount(source)) return [];
    if (!working) return [{ figure, operand: source }];
    const [expression = "", result = ""] = working.split(" = ");
    const value = Number(result.replaceAll(",", "")) * 10 ** source.figure.scale;
    if (
      !/^[\d,. +]+$/.test(expression) ||
      sources.some((one) => !isAmount(one) || one.figure.scale !== source.figure.scale)
    )
      return [];
    return [
      {
        figure,
        operand: {
          ...source,
          cell: undefined,
          figure: { ...source.figure, value },
          sum: { expression, parts: sources },
        },
      },
    ];
  });
}

function fromSentence(claim: Quantity, inquiry: Inquiry): OperandGroup[] {
  const stated = statedInSentence(claim, inquiry);
  const distance = (pair: typeof stated): number =>
    pair.reduce((sum, { figure }) => sum + Math.abs(figure.start - claim.start), 0);
  const pairs = pairsOf(stated)
    .sort((a, b) => distance(a) - distance(b))
    .map(([first, second]) => ({
      ...inOrder([first.operand, second.operand], [first.figure.role, second.figure.role]),
      isNamed: true,
      namedBy:
        [first, second].every(({ figure }) => inquiry.verdicts.get(figure)?.accountsFor) && stated.length === 2
          ? []
          : undefined,
    }));
  return stated.length > 2 ? [...pairs, { operands: stated.map(({ operand }) => operand), isNamed: true }] : pairs;
}

interface NamedCell {
  cell: CellPlace;
  subject: Subject;
}

/** Each cell that some choice of one mention from each facet names. */
function namedCells(claim: Quantity, reading: TableReading): NamedCell[] {
  const facets = byFacet(reading.mentions.filter(({ facet }) => facet !== "year"));
  if (facets.reduce((count, { length }) => count * length, 1) > MOST_NAMED_CELLS) return [];
  const choices = facets.reduce<Mention[][]>(
    (chosen, facet) => chosen.flatMap((some) => facet.map((mention) => [...some, mention])),
    [[]],
  );
  const cells = choices.flatMap((chosen) => {
    const mentions = chosen.map((mention) => ({ ...mention, isYardstick: false }));
    const subject = subjectOf(claim, { ...reading, mentions });
    const cell = namedCell(reading, subject);
    return cell ? [{ cell, subject }] : [];
  });
  return distinctBy(cells, (one) => `${one.cell.row} ${one.cell.column}`);
}

/** What a cell is a part of: its table's total, or else the rest of its column in the same period. */
function wholesOf(cell: CellPlace): Operand[][] {
  const { reading, column } = cell;
  const { table, totals, periods, labelColumns, rowsByYear } = reading.index;
  const period = periods[cell.row];
  const isSamePeriod = (row: number): boolean => JSON.stringify(periods[row]) === JSON.stringify(period);
  const rows =
    period && labelColumns.length > 0
      ? (rowsByYear.get(period.year) ?? []).filter(isSamePeriod)
      : [...table.rows.keys()];
  const sums = rows.filter((row) => totals.has(row) && row !== cell.row).slice(0, MOST_GUESSED);
  if (sums.length > 0) return sums.map((row) => operandAt({ reading, row, column }));
  const isAllThere = reading.views[0].isWhole && rows.length > 1 && rows.length <= MOST_NAMED_CELLS;
  return isAllThere ? [rows.flatMap((row) => operandAt({ reading, row, column }))] : [];
}

/** A part, and then the values that make up its whole. */
export function partsAndWholes(claim: Quantity, inquiry: Inquiry): OperandGroup[] {
  const named = inquiry.readings.flatMap((reading) => namedCells(claim, reading).map(({ cell }) => cell));
  const stated = statedInSentence(claim, inquiry).flatMap(({ operand }) => operand.cell ?? []);
  return [...named, ...stated].flatMap((cell) =>
    wholesOf(cell).map((whole) => ({ operands: [...operandAt(cell), ...whole], isNamed: named.length === 1 })),
  );
}

/** "Rose 5% in 2024" is against the period before, which the sentence need not name. */
function sincePeriodBefore(claim: Quantity, reading: TableReading): OperandGroup[] {
  const subject = subjectOf(claim, reading);
  const cell = namedCell(reading, subject);
  if (!cell || subject.mentions.some(({ isEndOfRange }) => isEndOfRange)) return [];
  const earlier = earlierCells(cell);
  const isComparedElsewhere = reading.mentions.some(({ isYardstick }) => isYardstick);
  const isNamed = subject.isExact && !isComparedElsewhere && earlier.length === 1 && earlier[0]?.isAdjacent === true;
  const namedBy = isNamed ? wordsNaming(cell, reading, subject) : undefined;
  return earlier.map((before) => ({
    operands: [...operandAt(cell), ...operandAt(before.cell)],
    isOrdered: true,
    isNamed,
    namedBy,
  }));
}

function fromTable(claim: Quantity, reading: TableReading): OperandGroup[] {
  const cells = namedCells(claim, reading).filter(({ cell }) => amountAt(cell));
  const operands = cells.flatMap(({ cell }) => operandAt(cell));
  const words = cells.map(({ cell, subject }) => (subject.isExact ? wordsNaming(cell, reading, subject) : undefined));
  const namedBy = words.every((some) => some !== undefined) ? words.flat() : undefined;
  const isNamed = cells.every(({ subject }) => subject.isExact);

  // In "rose 5% in 2023 and 10% in 2024" each year has a change of its own, and the two are no pair.
  const changeClauses = reading.amounts
    .filter((other) => other !== claim && other.role === "change")
    .map((other) => clauseAt(reading.clauses, other));
  const [first, second] = cells.map(({ subject }) => subject.mentions);
  const differing = [...(first ?? []), ...(second ?? [])].filter(
    ({ start }) => ![first, second].every((some) => some?.some((one) => one.start === start)),
  );
  const isPair =
    cells.length === 2 &&
    !differing.some((mention) => !mention.isEndOfRange && changeClauses.some((clause) => covers(clause, mention)));
  const pairs = pairsOf(operands)
    .filter(([a, b]) => a.cell?.row === b.cell?.row || a.cell?.column === b.cell?.column)
    .map((pair) => ({ ...inOrder(pair), isNamed: isNamed && isPair, namedBy: isPair ? namedBy : undefined }));
  const all = cells.length > 2 ? [{ operands, isNamed }] : [];
  // "Sales per store" names two columns in one breath.
  const { rows: [row, ...otherRows] = [], columns } = subjectOf(claim, reading);
  if (row !== undefined && otherRows.length === 0 && columns.length === 2) {
    all.push({ operands: columns.flatMap((column) => operandAt({ reading, row, column })), isNamed: false });
  }
  return [
    ...pairs,
    ...all,
    ...sincePeriodBefore(claim, reading),
    ...overWholeSeries(claim, reading),
    ...inGroups(claim, reading),
  ];
}

/** With no period named, a change may be from first to last, and a sum or a range over all of a column. */
function overWholeSeries(claim: Quantity, reading: TableReading): OperandGroup[] {
  const undated = { ...reading, mentions: reading.mentions.filter(({ facet }) => facet !== "period") };
  const { rows = [...reading.index.table.rows.keys()], columns } = subjectOf(claim, undated);
  const [row, column] = [rows.find((one) => !reading.index.totals.has(one)), columns[0]];
  if (row === undefined || column === undefined) return [];
  const series = seriesThrough({ reading, row, column });
  const isOneSeries =
    series.length > 1 && series.length >= Math.max(rows.length, columns.length) - reading.index.totals.size;
  const parts = rows.filter((one) => !reading.index.totals.has(one));
  const cells = isOneSeries ? series : columns.length === 1 ? parts.map((one) => ({ reading, row: one, column })) : [];
  const ends = isOneSeries
    ? [{ operands: [...operandAt(cells.at(-1)), ...operandAt(cells[0])], isOrdered: true, isNamed: false }]
    : [];
  if (cells.length > MOST_NAMED_CELLS) return ends;
  const operands = cells.flatMap(operandAt);
  const sorted = operands.toSorted((a, b) => signed(b.figure) - signed(a.figure));
  return [
    ...ends,
    { operands, isNamed: false },
    { operands: [...sorted.slice(0, 1), ...sorted.slice(-1)], isNamed: false },
  ];
}

/** Rows that a sentence may add up or compare without listing them: those that it leaves open, and those of one label or period. */
function inGroups(claim: Quantity, reading: TableReading): OperandGroup[] {
  const { table, totals, labelColumns, periodColumns, periods } = reading.index;
  const subject = subjectOf(claim, reading);
  const all = table.rows.length <= MOST_ROWS_GROUPED ? [...table.rows.keys()] : [];
  const sharing = (keyOf: (row: number) => unknown): number[][] =>
    [...new Set(all.map(keyOf))].map((key) => all.filter((row) => keyOf(row) === key));
  const quarters = subject.mentions.flatMap(({ period }) => period?.quarter ?? []);
  const groups = [
    subject.rows ?? [],
    all,
    ...[...labelColumns, ...periodColumns].flatMap((column) => sharing((row) => table.rows[row]?.[column])),
    ...quarters.map((quarter) =>
      (subject.rows ?? all).filter((row) => Math.ceil((periods[row]?.month ?? 0) / 3) === quarter),
    ),
  ].map((rows) => rows.filter((row) => !totals.has(row)));
  const columns = subject.columns.length <= MOST_GUESSED ? subject.columns : [];
  return groups
    .filter(({ length }) => length > 1 && length <= MOST_NAMED_CELLS)
    .flatMap((rows) =>
      columns.map((column) => ({
        operands: rows.flatMap((row) => operandAt({ reading, row, column })),
        isNamed: false,
      })),
    );
}

/** The figures whose words fit the sentence best, and those that stand in one sentence with a figure that it states. */
function fromProse(claim: Quantity, inquiry: Inquiry): OperandGroup[] {
  const words = wordsAround(claim, inquiry.sentence);
  const amounts = inquiry.stated.filter(
    (one): one is Stated<Quantity> => isAmount(one) && one.figure.firmness === "firm",
  );
  const fitting = amounts
    .map((stated) => ({ stated, score: fit(words, stated) }))
    .filter(({ score }) => score >= 1)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_GUESSED)
    .map(({ stated }) => stated);
  const bound = new Set<Operand>(statedInSentence(claim, inquiry).map(({ operand }) => operand));
  const anchors = amounts.filter((one) => bound.has(one));
  const sentences = new Set([...anchors, ...fitting].flatMap(({ sentence }) => sentence ?? []));
  const besides = [...sentences].flatMap((sentence) =>
    pairsOf(amounts.filter((one) => one.sentence === sentence).slice(0, MOST_GUESSED + 1)),
  );
  const groups = [...besides, ...pairsOf([...new Set([...anchors, ...fitting])])].map((pair) => inOrder(pair));
  return groups.map((group, at) => ({
    ...group,
    isNamed: false,
    isStatedAsChange: at < besides.length && group.isOrdered,
  }));
}

/** Lazily, as the guesses cost most and are seldom needed. */
export function* operandGroups(claim: Quantity, inquiry: Inquiry): Generator<OperandGroup> {
  yield* fromSentence(claim, inquiry);
  const ofTables = inquiry.readings
    .filter(({ mentions, views }) => mentions.length > 0 || views[0].item.kind === "table")
    .flatMap((reading) => fromTable(claim, reading));
  yield* ofTables.filter(({ operands }) => operands.length > 1);
  for (const { operand } of statedInSentence(claim, inquiry)) {
    const earlier = operand.cell ? earlierCells(operand.cell) : [];
    yield* earlier.map(({ cell }) => ({ operands: [operand, ...operandAt(cell)], isOrdered: true, isNamed: false }));
  }
  yield* fromProse(claim, inquiry);
}

/** The cells that a sentence names and those that they may have changed from, whether or not a passage prints them. */
export function namedOperands(claim: Quantity, inquiry: Inquiry): Operand[] {
  const groups = inquiry.readings.flatMap((reading) => (reading.mentions.length > 0 ? fromTable(claim, reading) : []));
  return [
    ...statedInSentence(claim, inquiry).map(({ operand }) => operand),
    ...groups.flatMap(({ operands }) => operands),
  ];
}
