// Stretches of time between periods, and where a period falls in the calendar.
import * as english from "./english/figures.ts";
import * as japanese from "./japanese/figures.ts";
import { anyOf } from "./pattern.ts";
import { type Period, type PeriodInText, scanPeriods } from "./periods.ts";
import type { Span } from "./spans.ts";

/** From one period to another, both included. A single period is both ends, and an open end is missing. */
export interface PeriodRange extends Span {
  from?: Period;
  to?: Period;
  /** Its only end is not included: "after 2020", "before March". */
  exclusive?: boolean;
}

/** Months counted from January of the year 0, both ends included. An open end is infinite. */
export interface Months {
  from: number;
  to: number;
}

const REACH = 12;
const APRIL = 4;
const JOINING = new RegExp(`^ ?(?:[-–~〜]|${anyOf(english.RANGE.joining, japanese.RANGE.joining)}) ?$`, "i");
const OPENING = wordBefore(english.RANGE.opening);
const CLOSING = wordAfter(japanese.RANGE.closing);
const OPEN_ENDS = (["after", "before", "since", "until"] as const).map((way) => ({
  way,
  leading: wordBefore(english.RANGE[way]),
  trailing: wordAfter(japanese.RANGE[way]),
}));

function wordBefore(words: readonly string[]): RegExp {
  return new RegExp(`\\b${anyOf(words)} (?:the )?$`, "i");
}

function wordAfter(words: readonly string[]): RegExp {
  return new RegExp(`^${anyOf(words)}`);
}

/** Each end takes from the other what it leaves unsaid: 2024年4月〜6月, January to March 2024, 2022〜2024年度. */
function completed(from: PeriodInText, to: PeriodInText): [Period, Period] {
  const turnsTheYear = from.month && to.month && from.month > to.month && !(from.fiscal ?? to.fiscal) ? 1 : 0;
  const yearOf = ({ year, fiscal, closingMonth }: Period, shift: number): Period =>
    year === undefined ? {} : { year: year + shift, ...(fiscal && { fiscal }), ...(closingMonth && { closingMonth }) };
  const first = from.year === undefined ? { ...from, ...yearOf(to, -turnsTheYear) } : from;
  const last = to.year === undefined ? { ...to, ...yearOf(from, turnsTheYear) } : to;
  return [to.fiscal && (from.bare || from.end + 1 === to.start) ? { ...first, fiscal: true } : first, last];
}

/** Every period in text that went through `foldWidth`, with the words that make it a range or an end of one. */
export function scanRanges(text: string, periods: readonly PeriodInText[] = scanPeriods(text)): PeriodRange[] {
  const before = ({ start }: PeriodInText): string => text.slice(Math.max(0, start - REACH), start);
  const after = ({ end }: PeriodInText): string => text.slice(end, end + REACH);
  const lengthOf = (pattern: RegExp, words: string): number => pattern.exec(words)?.[0].length ?? 0;

  function between(first: PeriodInText, last: PeriodInText): PeriodRange | undefined {
    const link = text.slice(first.end, last.start);
    if (!JOINING.test(link) && !(link === " and " && /between $/i.test(before(first)))) return undefined;
    const [from, to] = completed(first, last);
    const [start, end] = [first.start - lengthOf(OPENING, before(first)), last.end + lengthOf(CLOSING, after(last))];
    return { from, to, start, end };
  }

  function around(period: PeriodInText): PeriodRange {
    for (const { way, leading, trailing } of OPEN_ENDS) {
      const [start, end] = [
        period.start - lengthOf(leading, before(period)),
        period.end + lengthOf(trailing, after(period)),
      ];
      if (start === period.start && end === period.end) continue;
      const exclusive = (way === "after" || way === "before") && { exclusive: true };
      return { [way === "after" || way === "since" ? "from" : "to"]: period, ...exclusive, start, end };
    }
    return { from: period, to: period, start: period.start, end: period.end };
  }

  const ranges: PeriodRange[] = [];
  periods.forEach((period, at) => {
    if (period.start < (ranges.at(-1)?.end ?? 0)) return;
    const next = periods[at + 1];
    ranges.push((next && between(period, next)) ?? around(period));
  });
  return ranges;
}

/** The months that a period covers, or undefined when it has no year. A fiscal year starts in April. */
export function monthsOf(period: Period): Months | undefined {
  const { year, lastYear, month, quarter, half, fiscal, closingMonth } = period;
  if (year === undefined) return undefined;
  const opening = closingMonth ? (year - 1) * 12 + closingMonth : year * 12 + (fiscal ? APRIL - 1 : 0);
  const span = (offset: number, length: number): Months => ({
    from: opening + offset,
    to: opening + offset + length - 1,
  });
  if (month) return span((month - 1 - (opening % 12) + 12) % 12, 1);
  if (quarter) return span((quarter - 1) * 3, 3);
  if (half) return span((half - 1) * 6, 6);
  return span(0, ((lastYear ?? year) - year + 1) * 12);
}

/** The months that a range covers, or undefined when one of its ends has no year. */
export function monthsOfRange({ from, to, exclusive }: Omit<PeriodRange, "start" | "end">): Months | undefined {
  const [first, last] = [from && monthsOf(from), to && monthsOf(to)];
  if ((from && !first) || (to && !last)) return undefined;
  return {
    from: first ? (exclusive ? first.to + 1 : first.from) : -Infinity,
    to: last ? (exclusive ? last.from - 1 : last.to) : Infinity,
  };
}
