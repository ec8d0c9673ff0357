// The figures and dates of a statement, each against the evidence.
import { distinctBy } from "../../core/lists.ts";
import { reword } from "../../core/messages.ts";
import type { Passage } from "../../core/passage.ts";
import type { ClaimFigure, Notice } from "../../core/result.ts";
import { excerptOf } from "../../evidence/tables.ts";
import { covers, type Span } from "../../text/spans.ts";
import { viewShowing } from "../attribution/cell-values.ts";
import { amountsOf, MOST_FIGURES, readStatement, sentenceOf } from "../attribution/sentence.ts";
import { findStated, notStated } from "../attribution/spans.ts";
import { telling } from "../attribution/tokens.ts";
import { compute } from "../derived/arithmetic.ts";
import { CALCULATION_REQUEST } from "../derived/calculations.ts";
import { rowCount } from "../derived/counts.ts";
import { timeBetween } from "../derived/durations.ts";
import { possibleWorking } from "../derived/possible.ts";
import { checkSuperlatives, isRank, rank } from "../derived/ranks.ts";
import { checkTrends, streak } from "../derived/trends.ts";
import { tooLong } from "../messages.ts";
import type { Grounds, Quote, Statement } from "../types.ts";
import { agrees, isDayOf } from "./compare.ts";
import { checkAsName, checkInsideNames, checkInTables, provedAsName } from "./direct.ts";
import { type Figure, phraseOf, type Quantity } from "./figure.ts";
import { Inquiry } from "./inquiry.ts";
import { calculationFailed, figureFromInput, figureUnconfirmed, monthUnstated } from "./messages.ts";
import { checkProposals, proposalsFor } from "./proposals.ts";
import { measures, sameNoun } from "./units.ts";
import { bindingOf, DRAFT_LANGUAGE, isSure, type SourceValue, type Verdict } from "./verdict.ts";
import { says } from "./vocabulary.ts";

interface FigureOutcome {
  /** Of a figure that is found, doubts that only a judge can lift. */
  problems: Notice[];
  /** It is refuted for want of a source, which a proposal may yet supply. */
  absent?: true;
}

export interface ValueCheck {
  figures: (ClaimFigure & FigureOutcome)[];
  /** What it says of values without a figure: "highest", "rose every year". */
  assertions: (Pick<ClaimFigure, "text" | "status" | "binding"> & FigureOutcome)[];
  quotes: Quote[];
  /** Every figure is proved from cells, and every other word is a label of theirs or only joins them. */
  saysOnlyCells: boolean;
}

/** Each figure may be an operand of each other, so their number has a limit. */
const MOST_FIGURES_DERIVED = 30;
const CONVENTIONAL_LEVELS = [0.1, 0.05, 0.01, 0.001, 0.9, 0.95, 0.99];

function derive(claim: Quantity, inquiry: Inquiry): Verdict | undefined {
  if (inquiry.sentence.figures.length > MOST_FIGURES_DERIVED) return undefined;
  const run = streak(claim, inquiry);
  if (run || isRank(claim)) return run ?? rank(claim, inquiry);
  if (claim.identifier) return undefined;
  const counted = rowCount(claim, inquiry);
  const verdicts = [timeBetween(claim, inquiry), compute(claim, inquiry), counted].filter((one) => one !== undefined);
  const [proved] = verdicts.filter(({ status }) => status === "proved");
  return (
    proved ??
    (counted?.status === "found" ? counted : (verdicts.find(({ status }) => status !== "refuted") ?? verdicts[0]))
  );
}

/** The 5% of a significance level, or "Q1" for months that the evidence has: a reader can tell if it is rightly used. */
function isConvention(claim: Figure, { sentence, stated }: Inquiry): boolean {
  if (claim.kind === "period") {
    const hasMonths = stated.some(
      ({ figure }) => figure.kind === "period" && figure.month && (!claim.year || figure.year === claim.year),
    );
    return Boolean(claim.quarter ?? claim.half) && hasMonths;
  }
  const level = measures(claim, "percent") ? claim.value / 100 : claim.value;
  return stated.length > 0 && CONVENTIONAL_LEVELS.includes(level) && says("SIGNIFICANCE", sentence.text);
}

/** Under "July 2024", a source writes only "the 29th". Whether that is the month meant is for a reader to say. */
function dayWithoutMonth(claim: Figure, { stated }: Inquiry): Verdict | undefined {
  if (claim.kind !== "period") return undefined;
  const hasMonth = stated.some(
    ({ figure }) => figure.kind === "period" && agrees({ ...claim, day: undefined }, figure),
  );
  const day = stated.find(({ figure }) => figure.kind === "quantity" && isDayOf(claim, figure));
  if (!hasMonth || !day) return undefined;
  const problem = monthUnstated.notice(DRAFT_LANGUAGE, { figure: claim.text, stated: day.figure.text });
  return { status: "found", sources: [day], problem };
}

/** A small number in words, or a place in a table, which a writer may have counted where code cannot. */
function mayBeCounted(claim: Figure, { readings }: Inquiry): boolean {
  return (
    claim.firmness !== "firm" ||
    (claim.kind === "quantity" && readings.length > 0 && (isRank(claim) || claim.value === 0))
  );
}

/** For a figure that nothing bears out: `refutation` is what a cell, a span or a working has against it, if anything. */
function unsourced(claim: Figure, refutation: Verdict | undefined, inquiry: Inquiry): Verdict {
  const figure = phraseOf(claim);
  if (inquiry.given.some((given) => agrees(claim, given))) {
    return { status: "given", sources: [], problem: figureFromInput.notice(DRAFT_LANGUAGE, { figure }) };
  }
  const problem = figureUnconfirmed.notice(DRAFT_LANGUAGE, { figure });
  if (isConvention(claim, inquiry)) return { status: "found", sources: [], problem };
  const day = dayWithoutMonth(claim, inquiry);
  if (day) return day;
  if (refutation && claim.firmness === "firm") return refutation;
  const missing = notStated(claim, inquiry.sentence, inquiry.stated);
  // A small count in words is wrong only where the source counts the same things otherwise.
  const [other] = missing.sources;
  const isMiscounted =
    claim.kind === "quantity" &&
    other?.figure.kind === "quantity" &&
    claim.firmness === "soft" &&
    sameNoun(claim, other.figure);
  if (mayBeCounted(claim, inquiry) && !isMiscounted) return { status: "open", sources: [], problem };
  if (claim.kind !== "quantity") return missing;
  return checkInsideNames(claim, inquiry) ?? possibleWorking(claim, inquiry, other) ?? missing;
}

/** The cell that is named goes before all else. Otherwise prose that fits goes before a cell that is not named. */
function locate(claim: Figure, inquiry: Inquiry): Verdict | undefined {
  const inTables = claim.kind === "quantity" ? checkInTables(claim, inquiry) : undefined;
  if (inTables && inTables.status !== "found") return inTables;
  const asName = inTables ? undefined : checkAsName(claim, inquiry);
  const isOfCell = claim.kind === "quantity" || [...inquiry.verdicts.values()].some(({ sources }) => sources[0]?.cell);
  if (asName?.status === "proved" || (asName?.status === "found" && isOfCell)) return asName;
  const stated = findStated(claim, inquiry.sentence, inquiry.stated);
  const isOwnNote = stated?.sources[0]?.item.kind === "table";
  if (inTables)
    return !isSure(inTables) && stated && isSure(stated) && !isOwnNote && inTables.problem?.code !== "cell_differs"
      ? stated
      : inTables;
  const isInProse = stated && !stated.sources[0]?.cell && (asName?.status === "refuted" || isSure(stated));
  return isInProse ? stated : (asName ?? stated);
}

/** What a proposal or a derivation makes of a figure that is not plainly in the evidence. */
function settle(claim: Figure, located: Verdict | undefined, inquiry: Inquiry, grounds: Grounds): Verdict {
  if (located?.status === "proved") return located;
  const proposals = proposalsFor(claim, grounds.proposals ?? [], inquiry);
  const isFinal = located?.status === "refuted" && !located.absent;
  const isLocated = located !== undefined && isSure(located);
  if (isFinal || (isLocated && proposals.length === 0 && isExactly(claim, located))) return located;

  const derived = claim.kind === "quantity" ? derive(claim, inquiry) : undefined;
  if (derived?.status === "proved") return derived;
  const proposed = checkProposals(claim, proposals, isLocated ? [] : (grounds.calculations ?? []), inquiry);
  if (proposed?.status === "found") return proposed;
  // What code wrote for a calculation is no more than that calculation, wherever else its digits stand.
  if (proposed && proposals.some(({ at }) => at !== undefined)) return proposed;
  const isChance =
    located && !isLocated && !isExactly(claim, located) && (!located.sources[0]?.cell || isChange(claim));
  if (located?.status === "found" && !(isChance && derived?.status === "found")) return located;
  if (derived && derived.status !== "refuted") return derived;

  // A run's folder has only the rows that were cited, so a binding may lead to one that is not at hand.
  const isOutOfReach = proposals.length > 0 && !located && inquiry.readings.some(({ views }) => !views[0].isWhole);
  if (isOutOfReach)
    return {
      status: "open",
      sources: [],
      problem: figureUnconfirmed.notice(DRAFT_LANGUAGE, { figure: phraseOf(claim) }),
    };
  return unsourced(claim, located ?? proposed ?? derived, inquiry);
}

function isChange(figure: Figure): boolean {
  return figure.kind === "quantity" && figure.role === "change";
}

function isExactly(claim: Figure, { sources: [source] }: Verdict): boolean {
  return source !== undefined && agrees(claim, source.figure) === "exact";
}

function inquire(statement: Statement, grounds: Grounds): { inquiry: Inquiry; assertions: [Span, Verdict][] } {
  const read = readStatement(statement);
  if (read.figures.length > MOST_FIGURES) {
    const verdict: Verdict = { status: "refuted", sources: [], problem: tooLong.notice(DRAFT_LANGUAGE, {}) };
    return {
      inquiry: new Inquiry(sentenceOf(""), grounds),
      assertions: [[{ start: 0, end: read.text.length }, verdict]],
    };
  }
  const inquiry = new Inquiry(read, grounds);
  const { sentence, verdicts } = inquiry;
  const isName = (figure: Quantity): boolean => inquiry.readings.some(({ amounts }) => !amounts.includes(figure));
  const amounts = amountsOf(sentence).filter((figure) => figure.firmness !== "faint" || isRank(figure));
  const dates = sentence.figures.filter(({ kind }) => kind === "period");
  // Names and dates are proved with the amounts that they lead to, and any of them may be an operand.
  const figures = [...amounts.filter((figure) => !isName(figure)), ...amounts.filter(isName), ...dates];
  for (const figure of figures) {
    const verdict = locate(figure, inquiry);
    if (verdict) verdicts.set(figure, verdict);
  }
  const located = new Map(verdicts);
  const settleEach = (some: readonly Figure[]): void => {
    for (const figure of some) verdicts.set(figure, settle(figure, located.get(figure), inquiry, grounds));
  };
  settleEach(figures);
  // A share may be of two sums that come after it.
  if ([...verdicts.values()].some(({ working }) => working))
    settleEach(figures.filter((one) => verdicts.get(one)?.absent));
  const assertions = [...checkSuperlatives(inquiry), ...checkTrends(inquiry)];

  const proofs = [...verdicts.values(), ...assertions.map(([, verdict]) => verdict)];
  for (const figure of figures) {
    const { status } = verdicts.get(figure) as Verdict;
    const asName = status === "found" && provedAsName(figure, proofs, inquiry);
    if (asName) verdicts.set(figure, asName);
    else if (figure.firmness === "faint" && status !== "proved" && status !== "refuted") verdicts.delete(figure);
  }
  return { inquiry, assertions };
}

function saysOnlyCells(
  { sentence, verdicts }: Inquiry,
  assertions: readonly Verdict[],
  { cells = [] }: Statement,
): boolean {
  const proofs = [...verdicts.values(), ...assertions];
  if (
    !proofs.some(({ sources }) => sources.length > 0) ||
    !proofs.every(({ status, accountsFor }) => status === "proved" && accountsFor)
  )
    return false;
  const hedges = [...verdicts.keys()].map((figure) => (figure.kind === "quantity" && figure.hedge) || figure);
  // A row's first header says what its label is, and nothing of it.
  const stub = { start: 0, end: cells[0]?.header.length ?? 0 };
  const accounted = [stub, ...verdicts.keys(), ...hedges, ...proofs.flatMap(({ accountsFor = [] }) => accountsFor)];
  const rest = sentence.tokens.filter((token) => !accounted.some((span) => covers(span, token)));
  return telling(rest, sentence.text).length === 0 && !sentence.text.includes("?");
}

/** A cell that no passage prints is cited by its table's header. */
function quoteOf(source: SourceValue): Quote[] {
  const { cell, item } = source;
  const quote = cell && !viewShowing(cell) ? cell.reading.views[0].header : source.binding().quote;
  return [{ label: item.label, quote: quote || (item.text.split("\n", 1)[0] ?? "") }];
}

/** Gives each figure and date of a statement its verdict. It asks no model, and the same grounds give the same verdicts. */
export function checkValues(statement: Statement, grounds: Grounds): ValueCheck {
  const { inquiry, assertions } = inquire(statement, grounds);
  const failed = Array.from(statement.text.matchAll(CALCULATION_REQUEST), ({ 0: request, index }): [Span, Verdict] => [
    { start: index, end: index + request.length },
    { status: "refuted", sources: [], problem: calculationFailed.notice(DRAFT_LANGUAGE, { request }) },
  ]);
  const figures = [...inquiry.verdicts].sort(([a], [b]) => a.start - b.start);
  const reported = ([{ start, end }, verdict]: [Span, Verdict]): ClaimFigure & FigureOutcome => {
    const { status, expected, problem, absent } = verdict;
    const problems = problem ? [reword(problem, grounds.lang)] : [];
    const binding = bindingOf(verdict);
    return {
      text: statement.text.slice(start, end),
      span: [start, end],
      status,
      problems,
      ...(binding && { binding }),
      ...(expected && { expected }),
      ...(absent && { absent }),
    };
  };
  const said = [...failed, ...assertions];
  const refutedFirst = [...figures, ...said]
    .map(([, verdict]) => verdict)
    .sort((a, b) => Number(b.status === "refuted") - Number(a.status === "refuted"));
  return {
    figures: figures.filter(([figure]) => !failed.some(([request]) => covers(request, figure))).map(reported),
    assertions: said.map(reported),
    quotes: refutedFirst.flatMap(({ sources }) => sources.flatMap(quoteOf)),
    saysOnlyCells: saysOnlyCells(
      inquiry,
      said.map(([, verdict]) => verdict),
      statement,
    ),
  };
}

/** The rows of whole tables that a statement's figures rest on and that no passage of the evidence prints. */
export function passagesNamedBy(statement: Statement, grounds: Grounds): Passage[] {
  if (!grounds.evidence.some(({ table }) => table)) return [];
  const { inquiry, assertions } = inquire(statement, grounds);
  const verdicts = [...inquiry.verdicts.values(), ...assertions.map(([, verdict]) => verdict)];
  const cells = verdicts.flatMap(({ sources }) =>
    sources.flatMap(({ cell }) => (cell && !viewShowing(cell) ? [cell] : [])),
  );
  const excerpts = cells.map(({ reading, row, column }) => excerptOf(reading.views[0], row, column));
  return distinctBy(excerpts, (excerpt) => excerpt.text);
}
