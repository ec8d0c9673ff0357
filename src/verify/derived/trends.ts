// What a sentence says of a run over time: 7年連続, "rose every year", "fell from 5 to 4".
import { monthsOf, monthsOfRange, scanRanges } from "../../text/ranges.ts";
import { covers, type Span } from "../../text/spans.ts";
import { amountsOf, clauseAt } from "../attribution/sentence.ts";
import type { Stated } from "../attribution/stated.ts";
import { type Subject, subjectOf } from "../attribution/subject.ts";
import { rowName } from "../attribution/table-index.ts";
import type { CellPlace, TableReading } from "../attribution/types.ts";
import { agrees } from "../values/compare.ts";
import { phraseOf, type Quantity, signed } from "../values/figure.ts";
import type { Inquiry } from "../values/inquiry.ts";
import { figureUnconfirmed, movementWrong, workingGuessed } from "../values/messages.ts";
import { conversion, RANK } from "../values/units.ts";
import { DRAFT_LANGUAGE, type SourceValue, type Verdict } from "../values/verdict.ts";
import { type Move, says, scanMoves, wordsFrom } from "../values/vocabulary.ts";
import { type Operand, operandAt } from "./operands.ts";
import { earlierCells, follows, isBefore, isSameCell, periodOf, seriesThrough } from "./series.ts";

const NEAR = 12;
const MOST_SHOWN = 12;

const signFor = ({ direction }: Pick<Move, "direction">): number => (direction === "up" ? 1 : -1);
const stepOf = (from: Operand, to: Operand): number => Math.sign(signed(to.figure) - signed(from.figure));

function nearestMove(word: Span, text: string): Move | undefined {
  return scanMoves(text).sort((a, b) => Math.abs(a.start - word.start) - Math.abs(b.start - word.start))[0];
}

/** The one series that a sentence names, whatever periods it names in it. */
function seriesNamed(word: Span, reading: TableReading): { series: Operand[]; subject: Subject } | undefined {
  const mentions = reading.mentions.filter(({ facet }) => facet !== "period");
  const subject = subjectOf(word, { ...reading, mentions });
  const { totals, table } = reading.index;
  const rows = (subject.rows ?? [...table.rows.keys()]).filter((row) => subject.rows || !totals.has(row));
  const [[row], [column]] = [rows, subject.columns];
  if (row === undefined || column === undefined || !subject.isExact) return undefined;
  const cells = seriesThrough({ reading, row, column });
  const isOnly = cells.length > 1 && cells.length === rows.length * subject.columns.length;
  return isOnly && mentions.length > 0 ? { series: cells.flatMap(operandAt), subject } : undefined;
}

function shown(run: readonly Operand[]): Pick<Verdict, "sources" | "working"> {
  const sources = run.length > MOST_SHOWN ? [...run.slice(0, 1), ...run.slice(-1)] : run;
  return {
    sources,
    working: sources.map(({ figure }) => figure.text).join(run.length > MOST_SHOWN ? " → … → " : " → "),
  };
}

/** The values that lead up to one, for as long as each step goes the given way. */
function runEndingAt(series: readonly Operand[], end: number, sign: number): Operand[] {
  let start = end;
  for (; start > 0; start--) {
    const [from, to] = [series[start - 1] as Operand, series[start] as Operand];
    if (stepOf(from, to) !== sign || !from.cell || !to.cell || !follows(to.cell, from.cell)) break;
  }
  return series.slice(start, end + 1);
}

/** "For the seventh year in a row". It is never refuted: the run may have begun before the table does. */
export function streak(claim: Quantity, { sentence, readings }: Inquiry): Verdict | undefined {
  const word = wordsFrom("IN_A_ROW", sentence.text).find(
    ({ start }) => start >= claim.end && start - claim.end <= NEAR,
  );
  if (
    !word ||
    !Number.isInteger(claim.value) ||
    sentence.figures.some(({ start }) => start >= claim.end && start < word.start)
  )
    return undefined;
  const move = nearestMove(claim, sentence.text);
  const figure = phraseOf(claim);
  for (const reading of move ? readings : []) {
    const { series = [] } = seriesNamed(claim, reading) ?? {};
    const last = reading.mentions.findLast(({ facet, isYardstick }) => facet === "period" && !isYardstick);
    const isNamed = ({ cell }: Operand): boolean =>
      !!cell && (last?.rows?.includes(cell.row) ?? true) && (last?.columns?.includes(cell.column) ?? true);
    const end = series.findLastIndex(isNamed);
    const run = end < 0 || !move ? [] : runEndingAt(series, end, signFor(move));
    if (run.length - 1 === claim.value) return { status: "proved", ...shown(run) };
    // Seven rising rows are six rises, and a seventh if the first row rose too.
    if (run.length === claim.value && run.length > 1) {
      return {
        status: "found",
        ...shown(run),
        problem: workingGuessed.notice(DRAFT_LANGUAGE, { figure, working: shown(run).working ?? "" }),
      };
    }
  }
  return { status: "open", sources: [], problem: figureUnconfirmed.notice(DRAFT_LANGUAGE, { figure }) };
}

/** "Rose every year", over the range that the sentence names or else the whole series. */
function steadyTrend(word: Span, reading: TableReading): Verdict | undefined {
  const { text, figures } = reading.sentence;
  const [move, named] = [nearestMove(word, text), seriesNamed(word, reading)];
  if (!move || !named || !covers(clauseAt(reading.clauses, word), move)) return undefined;
  const dates = figures.filter((figure) => figure.kind === "period");
  const ranges = scanRanges(text, dates);
  const range = dates.length === 2 ? { from: dates[0], to: dates[1] } : ranges[0];
  const months = range ? monthsOfRange(range) : { from: -Infinity, to: Infinity };
  const run = named.series.filter(({ cell }) => {
    const from = monthsOf((cell && periodOf(cell)) ?? {})?.from;
    return months && (from === undefined ? !range : from >= months.from && from <= months.to);
  });
  if (run.length < 3 || dates.length > 2) return undefined;

  const turn = run.findIndex((to, at) => at > 0 && stepOf(run[at - 1] as Operand, to) !== signFor(move));
  if (turn < 0) return { status: "proved", ...shown(run) };
  const sources = run.slice(turn - 1, turn + 1);
  const [from = "", to = ""] = sources.map(
    ({ cell, figure }) => `${figure.text} (${cell && rowName(reading.index, cell.row)})`,
  );
  // "Steadily" allows for a dip, and a column of changes may be against the year before.
  const hasChanges = reading.index.measures.some(({ name }) => says("CHANGES", name));
  const isStrict = !/steadily/i.test(text) && named.subject.columnNamed === "wholly" && !hasChanges;
  const isPlain = named.subject.unexplained.every((one) => covers(word, one) || covers(move, one));
  return isStrict && isPlain
    ? { status: "refuted", sources, problem: movementWrong.notice(DRAFT_LANGUAGE, { from, to }) }
    : undefined;
}

function isStartOfChange({ role, start, end }: Quantity, text: string): boolean {
  return role === "baseline" && (/\bfrom (?:\w+ )?$/.test(text.slice(0, start)) || text.startsWith("から", end));
}

/** "From 21 to 18", where the evidence has the same two values the other way round in time. */
function reversal(from: Quantity, { sentence, verdicts, stated }: Inquiry): Verdict | undefined {
  const to = amountsOf(sentence).find(({ start }) => start >= from.end);
  if (
    !to ||
    !isStartOfChange(from, sentence.text) ||
    !/^(?: \w+)? to $|^から約?$/.test(sentence.text.slice(from.end, to.start))
  )
    return undefined;
  const [start, end] = [from, to].map((figure) => verdicts.get(figure)?.sources[0]);
  // A range also runs from its lowest to its highest, whenever those were.
  if (!start || !end || (start.cell && !to.direction)) return undefined;
  const isInSeries = (cell: CellPlace): boolean =>
    seriesThrough(cell).some((other) => start.cell && isSameCell(other, start.cell));
  const isReversed =
    start.cell && end.cell
      ? isInSeries(end.cell) && isBefore(end.cell, start.cell)
      : isStatedBackwards(start, end, stated);
  const isOnlyPlace = (figure: Quantity): boolean => stated.filter((one) => agrees(figure, one.figure)).length === 1;
  if (!isReversed || ![from, to].every(isOnlyPlace)) return undefined;
  return {
    status: "refuted",
    sources: [start, end],
    problem: movementWrong.notice(DRAFT_LANGUAGE, { from: from.text, to: to.text }),
  };
}

function isStatedBackwards(start: SourceValue, end: SourceValue, stated: readonly Stated[]): boolean {
  const [first, second] = [start, end].map((source) => stated.find((one) => one === source));
  if (
    !first?.sentence ||
    first.sentence !== second?.sentence ||
    first.figure.kind !== "quantity" ||
    second.figure.kind !== "quantity"
  )
    return false;
  return isStartOfChange(second.figure, first.sentence.text) && first.figure.role !== "baseline";
}

/** "Fell from 5.1% to 4.2%" must fall, and "rose to 52" must be above the period before. */
function movement(level: Quantity, { sentence, verdicts }: Inquiry): Verdict | undefined {
  const { text } = sentence;
  const amounts = amountsOf(sentence).filter(({ identifier, firmness }) => !identifier && firmness === "firm");
  const at = amounts.indexOf(level);
  const isFrom = (one: Quantity | undefined): one is Quantity => one !== undefined && isStartOfChange(one, text);
  const base = [amounts[at - 1], amounts[at + 1]].find(isFrom);
  const move = nearestMove(level, text);
  if (!level.direction || move?.direction !== level.direction || level.noun === RANK || level.negative || level.balance)
    return undefined;

  const [source] = verdicts.get(level)?.sources ?? [];
  if (!base) {
    const [earlier] = source?.cell && verdicts.get(level)?.accountsFor ? earlierCells(source.cell) : [];
    const [before, after] = [...operandAt(earlier?.cell), ...operandAt(source?.cell)];
    return before && after && stepOf(before, after) === signFor(move)
      ? { status: "proved", sources: [before], accountsFor: [move] }
      : undefined;
  }
  const factor = conversion(base, level);
  if (factor === undefined || base.negative || !base.unit !== !level.unit || base.scale !== level.scale)
    return undefined;
  const step = Math.sign(level.value - base.value * factor);
  if (step === signFor(move)) {
    const [start] = verdicts.get(base)?.sources ?? [];
    const isInOrder = start?.cell && source?.cell && isBefore(start.cell, source.cell);
    return { status: "proved", sources: [], accountsFor: isInOrder ? [move] : undefined };
  }
  const problem = movementWrong.notice(DRAFT_LANGUAGE, { from: base.text, to: level.text });
  // In "rose to 52, from 60 stores" the two are not one measure.
  const isOneMeasure = base.start < level.start || (base.unit !== undefined && base.noun === level.noun);
  return step === 0 || !isOneMeasure ? undefined : { status: "refuted", sources: [], problem };
}

/** The verdicts on the sentence's words for rising and falling, each with the word that it is on. */
export function checkTrends(inquiry: Inquiry): [Span, Verdict][] {
  const { sentence, readings } = inquiry;
  const levels = amountsOf(sentence).filter(({ role }) => role === "level");
  const starts = amountsOf(sentence).filter(({ role }) => role === "baseline");
  const reversals = starts.map((start): [Span, Verdict | undefined] => [start, reversal(start, inquiry)]);
  const steady = wordsFrom("STEADILY", sentence.text).map((word): [Span, Verdict | undefined] => {
    const verdicts = readings.flatMap((reading) => steadyTrend(word, reading) ?? []);
    return [word, verdicts.find(({ status }) => status === "proved") ?? verdicts[0]];
  });
  return [
    ...levels.map((level): [Span, Verdict | undefined] => [level, movement(level, inquiry)]),
    ...reversals,
    ...steady,
  ].filter((entry): entry is [Span, Verdict] => entry[1] !== undefined);
}
