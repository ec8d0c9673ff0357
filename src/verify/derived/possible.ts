// Whether a figure that is nowhere may still follow from the evidence. Such a guess proves nothing, but forbids a refutation.
import { fit } from "../attribution/spans.ts";
import { type Stated, wordsAround } from "../attribution/stated.ts";
import { signOf, valueAgrees } from "../values/compare.ts";
import { phraseOf, type Quantity } from "../values/figure.ts";
import type { Inquiry } from "../values/inquiry.ts";
import { workingGuessed } from "../values/messages.ts";
import { conversion, measures, RANK } from "../values/units.ts";
import { DRAFT_LANGUAGE, type Verdict } from "../values/verdict.ts";
import { says } from "../values/vocabulary.ts";
import { readable } from "./calculations.ts";

type Formula = [expression: string, value: number];

/** The more values are tried, the more figures would be met by chance. */
const MOST_OPERANDS = 12;
const ROOM = 0.1;
const SECONDS_IN_A_MONTH = (86_400 * 365.25) / 12;
const TIMES_A_YEAR: Record<string, number> = { year: 1, month: 12, week: 52, day: 365 };

const isPercentage = (figure: Quantity): boolean => measures(figure, "percent");

/** What to multiply by to have one figure in the unit of another that measures or counts the same. */
function factorBetween(from: Quantity, to: Quantity): number | undefined {
  return !from.unit === !to.unit ? conversion(from, to) : undefined;
}

/** The rest of a whole, weeks as months, or a yearly amount as a monthly one. */
function ofOne(claim: Quantity, one: Quantity): Formula[] {
  const { text, value } = one;
  if (isPercentage(claim)) return isPercentage(one) ? [[`100% − ${text}`, 100 - value]] : [];
  const sizes = (one.unit?.factor ?? 1) / (claim.unit?.factor ?? 1);
  if (measures(one, "time") && measures(claim, "months")) return [[text, (value * sizes) / SECONDS_IN_A_MONTH]];
  if (measures(one, "months") && measures(claim, "time")) return [[text, value * sizes * SECONDS_IN_A_MONTH]];
  const [factor, from, to] = [factorBetween(one, claim), TIMES_A_YEAR[one.per ?? ""], TIMES_A_YEAR[claim.per ?? ""]];
  return factor && from && to && from !== to ? [[`${text} × ${from} ÷ ${to}`, (value * factor * from) / to]] : [];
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

/** The figure as one step of arithmetic on the amounts in prose that fit its sentence best, whatever the sentence calls it. */
export function possibleWorking(claim: Quantity, { sentence, stated }: Inquiry): Verdict | undefined {
  if (claim.identifier || claim.noun === RANK) return undefined;
  const words = wordsAround(claim, sentence);
  const scored = stated
    .filter((one): one is Stated<Quantity> => one.figure.kind === "quantity" && !one.figure.identifier)
    .filter(({ cell, figure }) => !cell && figure.firmness !== "faint")
    .map((source) => ({ source, score: fit(words, source) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_OPERANDS);
  const amounts = scored.map(({ source }) => source);
  // Values from two sentences are tried only where the claim has the words of one.
  const pairs = scored.flatMap((first) =>
    scored
      .filter((second) => second !== first)
      .filter(({ source, score }) => source.sentence === first.source.sentence || Math.max(score, first.score) >= 2)
      .map(({ source }) => [first.source, source] as const),
  );
  const isApart = ([first, second]: (typeof pairs)[number]): number => Number(first.sentence !== second.sentence);

  for (const sources of [...amounts.map((one) => [one] as const), ...pairs.sort((a, b) => isApart(a) - isApart(b))]) {
    const [first, second] = [sources[0].figure, sources[1]?.figure];
    if (second && goesOtherWay(claim, [first, second])) continue;
    const formulas = second ? ofPair(claim, first, second, sentence.text) : ofOne(claim, first);
    const [expression, value] = formulas.find(([, result]) => isMetBy(claim, result)) ?? [];
    if (value === undefined) continue;
    const working = `${expression} = ${readable(value)}`;
    const problem = workingGuessed.notice(DRAFT_LANGUAGE, { figure: phraseOf(claim), working });
    return { status: "found", sources, working, problem };
  }
  return undefined;
}
