// Whether a figure that is nowhere may still follow from the evidence. Such a guess proves nothing, but forbids a refutation.
import { fit } from "../attribution/spans.ts";
import { type Stated, wordsAround } from "../attribution/stated.ts";
import { sideOf, signOf, valueAgrees } from "../values/compare.ts";
import { phraseOf, type Quantity } from "../values/figure.ts";
import type { Inquiry } from "../values/inquiry.ts";
import { workingGuessed } from "../values/messages.ts";
import { conversion, measures, RANK } from "../values/units.ts";
import { DRAFT_LANGUAGE, type SourceValue, type Verdict } from "../values/verdict.ts";
import { says } from "../values/vocabulary.ts";
import { readable } from "./calculations.ts";

type Formula = [expression: string, value: number];

/** The more values are tried, the more figures would be met by chance. */
const MOST_OPERANDS = 12;
/** One word of the claim's own clause. */
const LEAST_FIT = 2;
/** A table has so many pairs that a figure of under three digits, or any figure in a long one, is met by chance. */
const LEAST_STEPS_IN_CELLS = 100;
const MOST_CELLS = 100;
const ROOM = 0.1;
const SECONDS_IN_A_MONTH = (86_400 * 365.25) / 12;
const TIMES_A_YEAR: Record<string, number> = { year: 1, month: 12, week: 52, day: 365 };

const isPercentage = (figure: Quantity): boolean => measures(figure, "percent");

/** What to multiply by to have one figure in the unit of another that measures or counts the same. */
function factorBetween(from: Quantity, to: Quantity): number | undefined {
  // In "18 million litres, and then 22 million" and "55 minutes, down from 80" the unit is left unsaid.
  const isBareBaseline = [from, to].some(({ role, unit, noun }) => role === "baseline" && !unit && !noun);
  const isAlike = !from.unit === !to.unit || (from.scale > 0 && from.scale === to.scale) || isBareBaseline;
  return isAlike ? conversion(from, to) : undefined;
}

/** The rest of a whole or the excess over it, weeks as months, or a yearly amount as a monthly one. */
function ofOne(claim: Quantity, one: Quantity): Formula[] {
  const { text, value } = one;
  if (isPercentage(claim) && !isPercentage(one)) return [];
  if (isPercentage(claim)) return [value > 100 ? [`${text} − 100%`, value - 100] : [`100% − ${text}`, 100 - value]];
  const sizes = (one.unit?.factor ?? 1) / (claim.unit?.factor ?? 1);
  if (measures(one, "time") && measures(claim, "months")) return [[text, (value * sizes) / SECONDS_IN_A_MONTH]];
  if (measures(one, "months") && measures(claim, "time")) return [[text, value * sizes * SECONDS_IN_A_MONTH]];
  const [factor, from, to] = [factorBetween(one, claim), TIMES_A_YEAR[one.per ?? ""], TIMES_A_YEAR[claim.per ?? ""]];
  return factor && from && to && from !== to
    ? [[`${text} × ${from} ÷ ${to}`.replace(/ [×÷] 1\b/, ""), (value * factor * from) / to]]
    : [];
}

function ofLikePair(claim: Quantity, first: Quantity, second: Quantity, b: number): Formula[] {
  const [a, x, y] = [first.value, first.text, second.text];
  if (measures(first, "clock")) {
    return measures(claim, "time") ? [[`${x} − ${y}`, ((a - b) * 60) / (claim.unit?.factor ?? 1)]] : [];
  }
  if (measures(claim, "times")) return [[`${x} ÷ ${y}`, a / b]];
  if (measures(claim, "point") && isPercentage(first)) return [[`${x} − ${y}`, (a - b) / (claim.unit?.factor ?? 1)]];
  if (isPercentage(claim)) {
    const rise: Formula = [`(${x} − ${y}) ÷ ${y} × 100`, (100 * (a - b)) / b];
    const fall: Formula = [`(${y} − ${x}) ÷ ${y} × 100`, (100 * (b - a)) / b];
    const changes = signOf(claim) > 0 ? [rise] : signOf(claim) < 0 ? [fall] : [rise, fall];
    if (claim.role === "change") return changes;
    if (isPercentage(first)) return [[`${x} + ${y}`, a + b]];
    return [[`${x} ÷ ${y} × 100`, (100 * a) / b], [`${x} ÷ (${x} + ${y}) × 100`, (100 * a) / (a + b)], ...changes];
  }
  const factor = factorBetween(first, claim) ?? Number.NaN;
  return [
    [`${x} − ${y}`, (a - b) * factor],
    [`${x} + ${y}`, (a + b) * factor],
  ];
}

function ofPair(claim: Quantity, first: Quantity, second: Quantity, words: string): Formula[] {
  const toFirst = factorBetween(second, first);
  if (toFirst !== undefined) return ofLikePair(claim, first, second, second.value * toFirst);
  const a = first.value * (factorBetween(first, claim) ?? Number.NaN);
  if (isPercentage(second)) return [[`${first.text} × ${second.text}`, (a * second.value) / 100]];
  return says("PER", words) ? [[`${first.text} ÷ ${second.text}`, a / second.value]] : [];
}

/** A loose bound or a rough rounding would be met by chance. */
function isMetBy(claim: Quantity, value: number): boolean {
  const room = claim.bound === "exact" ? Math.min(claim.step / 2, claim.value * ROOM) : claim.value * ROOM;
  const size = Number(value.toPrecision(13));
  return size > 0 && Math.abs(size - claim.value) <= room && valueAgrees(claim, size, "about") !== undefined;
}

/** Whether the evidence gives two values as before and after, and they move against the claim. */
function goesOtherWay(claim: Quantity, figures: readonly Quantity[]): boolean {
  const [before, after] = ["baseline", "level"].map((role) => figures.find((figure) => figure.role === role));
  const factor = before && after && factorBetween(after, before);
  return Boolean(factor && signOf(claim) * (after.value * factor - before.value) < 0);
}

/** The total of a sentence's like amounts, and the share of each in it. */
function ofList(claim: Quantity, figures: readonly [Quantity, ...Quantity[]]): Formula[] {
  const [first] = figures;
  const total = figures.reduce((sum, { value }) => sum + value, 0);
  const terms = figures.map(({ text }) => text).join(" + ");
  return isPercentage(claim) && !isPercentage(first)
    ? figures.map(({ text, value }) => [`${text} ÷ (${terms}) × 100`, (100 * value) / total])
    : [[terms, total * (factorBetween(first, claim) ?? Number.NaN)]];
}

type Amount = Stated<Quantity>;

/** Each amount alone, those of one sentence together, and last those of two sentences where the claim has the words of one. */
function operandsFor(claim: Quantity, { sentence, stated }: Inquiry): [Amount, ...Amount[]][] {
  const words = wordsAround(claim, sentence);
  const scores = new Map(
    stated
      .filter((one): one is Amount => one.figure.kind === "quantity" && !one.figure.identifier)
      .filter(({ cell, figure }) => !cell && figure.firmness !== "faint")
      .map((amount) => [amount, fit(words, amount)]),
  );
  const scoreOf = (amount: Amount): number => scores.get(amount) ?? 0;
  const amounts = [...scores.keys()].sort((a, b) => scoreOf(b) - scoreOf(a)).slice(0, MOST_OPERANDS);
  const pairs = amounts.flatMap((a) => amounts.filter((b) => b !== a).map((b): [Amount, Amount] => [a, b]));
  const beside = pairs.filter(([a, b]) => a.sentence === b.sentence);
  // Some "two" or "three" is always at hand, and would excuse any figure that is a little off.
  const apart = pairs.filter(
    (pair) =>
      pair[0].sentence !== pair[1].sentence &&
      pair.every(({ figure }) => figure.firmness === "firm" || isPercentage(figure)),
  );
  const listedAfter = (first: Amount): Amount[] =>
    beside
      .filter(
        ([a, { figure }]) => a === first && figure.start > a.figure.start && factorBetween(figure, a.figure) === 1,
      )
      .map(([, second]) => second);
  return [
    ...amounts.map((one): [Amount] => [one]),
    ...beside,
    ...amounts.map((one): [Amount, ...Amount[]] => [one, ...listedAfter(one)]).filter(({ length }) => length > 2),
    ...apart.filter(([a, b]) => Math.max(scoreOf(a), scoreOf(b)) >= LEAST_FIT),
  ];
}

/** Two cells of the row that fits the claim best, as for a margin; or for a change, a cell and the one above it. */
function cellPairsFor(claim: Quantity, { sentence, stated }: Inquiry): [Amount, Amount][] {
  if (claim.value / claim.step < LEAST_STEPS_IN_CELLS) return [];
  const words = wordsAround(claim, sentence);
  const cells = stated.filter((one): one is Amount => one.cell !== undefined && one.figure.kind === "quantity");
  if (cells.length > MOST_CELLS) return [];
  const scores = cells.map((cell) => fit(words, cell));
  const best = scores.some((score) => score >= LEAST_FIT) ? cells[scores.indexOf(Math.max(...scores))] : undefined;
  function belong({ cell: a }: Amount, { cell: b }: Amount): boolean {
    if (!a || !b || a.reading.index !== b.reading.index) return false;
    if (a.column !== b.column) return a.row === b.row && a.row === best?.cell?.row;
    return claim.role === "change" && !isPercentage(claim) && Math.abs(a.row - b.row) === 1 && !best;
  }
  return cells.flatMap((a) => cells.filter((b) => belong(a, b)).map((b): [Amount, Amount] => [a, b]));
}

function formulasOn(claim: Quantity, [first, ...rest]: readonly [Amount, ...Amount[]], words: string): Formula[] {
  const others = rest.map(({ figure }) => figure);
  const [second] = others;
  if (!second) return ofOne(claim, first.figure);
  if (others.length > 1) return ofList(claim, [first.figure, ...others]);
  return goesOtherWay(claim, [first.figure, second]) ? [] : ofPair(claim, first.figure, second, words);
}

/** A bound that just misses an amount is about that amount, and so is a percentage that has no word of its own. */
function isRestatedBy(claim: Quantity, amount: Amount, { sentence }: Inquiry): boolean {
  const { figure } = amount;
  const value = figure.value * (factorBetween(figure, claim) ?? Number.NaN);
  if (sideOf(claim) !== 0 && Math.abs(value - claim.value) <= claim.value * ROOM) return true;
  if (!isPercentage(claim) || !isPercentage(figure) || claim.role === "change") return false;
  return [...wordsAround(claim, sentence).around].every((term) => amount.words().around.has(term));
}

/**
 * The figure as one step of arithmetic on the amounts that fit its sentence best, whatever the sentence calls
 * it. Where the source has a `rival` value in the claim's own words, a working without that would be a coincidence.
 */
export function possibleWorking(claim: Quantity, inquiry: Inquiry, rival?: SourceValue): Verdict | undefined {
  if (claim.identifier || claim.noun === RANK) return undefined;
  for (const sources of [...operandsFor(claim, inquiry), ...cellPairsFor(claim, inquiry)]) {
    if (rival && !sources.some((source) => source === rival)) continue;
    if (sources.some((source) => isRestatedBy(claim, source, inquiry))) continue;
    const formulas = formulasOn(claim, sources, inquiry.sentence.text);
    const [expression, value] = formulas.find(([, result]) => isMetBy(claim, result)) ?? [];
    if (value === undefined) continue;
    const working = `${expression} = ${readable(value)}`;
    const problem = workingGuessed.notice(DRAFT_LANGUAGE, { figure: phraseOf(claim), working });
    return { status: "found", sources, working, problem };
  }
  return undefined;
}
