// A length of time between two dates: "22 years later", 3年間.
import { monthsOf } from "../../text/ranges.ts";
import { fit } from "../attribution/spans.ts";
import { type Stated, wordsAround } from "../attribution/stated.ts";
import { valueAgrees } from "../values/compare.ts";
import { type PeriodFigure, phraseOf, type Quantity } from "../values/figure.ts";
import type { Inquiry } from "../values/inquiry.ts";
import { workingGuessed } from "../values/messages.ts";
import { withYears } from "../values/periods.ts";
import { measures } from "../values/units.ts";
import { DRAFT_LANGUAGE, type SourceValue, type Verdict } from "../values/verdict.ts";

const MOST_GUESSED = 5;
const MOST_READ = 50;
const DAY_MS = 86_400_000;
const SECONDS_IN_A_DAY = 86_400;
const DAYS_IN_A_MONTH = 365.25 / 12;

interface Dated {
  period: PeriodFigure;
  source: SourceValue;
  /** The sentence itself states it. */
  isNamed: boolean;
}

const dayOf = ({ year = 0, month = 1, day = 1 }: PeriodFigure): number => Date.UTC(year, month - 1, day) / DAY_MS;

/** The time from one period to another in the claim's unit: between them, and with both ends counted. */
function lengths(claim: Quantity, from: PeriodFigure, to: PeriodFigure): number[] {
  const size = claim.unit?.factor ?? 1;
  if (from.day && to.day) {
    const days = dayOf(to) - dayOf(from);
    return [days, days + 1].map(
      (count) => (measures(claim, "time") ? count * SECONDS_IN_A_DAY : count / DAYS_IN_A_MONTH) / size,
    );
  }
  if (!measures(claim, "months")) return [];
  const [first, last] =
    from.month && to.month ? [monthsOf(from), monthsOf(to)] : [from, to].map(({ year }) => monthsOf({ year }));
  return first && last ? [(last.from - first.from) / size, (last.to + 1 - first.from) / size] : [];
}

function workingOf(claim: Quantity, from: PeriodFigure, to: PeriodFigure, length: number): string {
  const years = (to.year ?? 0) - (from.year ?? 0);
  if (claim.unit?.factor === 12 && (length === years || length === years + 1)) {
    return `${to.year} − ${from.year}${length === years ? "" : " + 1"} = ${length}`;
  }
  return `${from.text} → ${to.text}: ${claim.text}`;
}

function namedDates({ sentence, verdicts }: Inquiry): Dated[] {
  return sentence.figures.flatMap((period) => {
    const { status, sources: [source] = [] } = verdicts.get(period) ?? {};
    return period.kind === "period" && period.year && source && status !== "refuted"
      ? [{ period, source, isNamed: true }]
      : [];
  });
}

/** The evidence's dates, those whose words fit the claim best first. */
function statedDates(claim: Quantity, { sentence, stated }: Inquiry): (Dated & { source: Stated })[] {
  const words = wordsAround(claim, sentence);
  const dates = stated.filter(
    (one): one is Stated<PeriodFigure> => one.figure.kind === "period" && Boolean(one.figure.year ?? one.figure.day),
  );
  const periods = withYears(dates.map(({ figure }) => figure));
  return dates
    .map((source, at) => ({ period: periods[at] as PeriodFigure, source, isNamed: false, score: fit(words, source) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_READ);
}

function spansOf<One extends Dated>(dates: readonly One[]): [One, One][] {
  return dates.flatMap((from) =>
    dates.filter((to) => dayOf(to.period) > dayOf(from.period)).map((to): [One, One] => [from, to]),
  );
}

/** The two dates of one sentence of the evidence go before any other guess. */
function spansFor(claim: Quantity, inquiry: Inquiry): [Dated, Dated][] {
  const stated = statedDates(claim, inquiry);
  const beside = spansOf(stated).filter(
    ([{ source }, to]) => source.sentence && source.sentence === to.source.sentence,
  );
  const distinct = stated.filter(
    (one, at) => stated.findIndex(({ period }) => dayOf(period) === dayOf(one.period)) === at,
  );
  return [...beside.slice(0, MOST_GUESSED), ...spansOf([...namedDates(inquiry), ...distinct.slice(0, MOST_GUESSED)])];
}

/** It is proved between two dates that the sentence states. With a date from the evidence it is a guess. */
export function timeBetween(claim: Quantity, inquiry: Inquiry): Verdict | undefined {
  if (!measures(claim, "months") && !(measures(claim, "time") && (claim.unit?.factor ?? 0) >= SECONDS_IN_A_DAY))
    return undefined;
  const spans = spansFor(claim, inquiry);
  const named = (pair: readonly Dated[]): number => pair.filter(({ isNamed }) => isNamed).length;
  for (const bothEnds of [0, 1]) {
    for (const [from, to] of spans.toSorted((a, b) => named(b) - named(a))) {
      const length = lengths(claim, from.period, to.period)[bothEnds];
      const isNamed = named([from, to]) === 2;
      const isWhole = length !== undefined && Math.floor(length) === claim.value && claim.bound === "exact";
      if (length === undefined || !(isWhole || valueAgrees(claim, length, "about"))) continue;
      if (!isNamed && Math.abs(length - claim.value) > Math.max(1, claim.bound === "exact" ? 0 : claim.value / 10))
        continue;
      const working = workingOf(claim, from.period, to.period, length);
      const problem = isNamed ? undefined : workingGuessed.notice(DRAFT_LANGUAGE, { figure: phraseOf(claim), working });
      return { status: isNamed ? "proved" : "found", sources: [to.source, from.source], working, problem };
    }
  }
  return undefined;
}
