import { scanPeriods } from "../../text/periods.ts";
import type { PeriodFigure } from "./figure.ts";
import { counterAtStart, unitAtStart } from "./units.ts";

const BASELINE_BEFORE = /(?:compared (?:with|to)|than(?: in)?|versus|vs\.?|(?:up|down|%|percent) (?:from|on|over)) $/i;
const BASELINE_AFTER = /^(?:比|[とに]比[べ較]|より|対比| ?= ?10)/;

function startsWithUnit(after: string): boolean {
  return Boolean(counterAtStart(after) ?? unitAtStart(after.replace(/^[ -]/, "")));
}

/** The periods in folded text, as figures. */
export function periodFigures(text: string): PeriodFigure[] {
  return scanPeriods(text, startsWithUnit).map((period) => {
    const { start, end } = period;
    const baseline =
      BASELINE_BEFORE.test(text.slice(Math.max(0, start - 24), start)) || BASELINE_AFTER.test(text.slice(end, end + 5));
    // The two digits of "2019–21" may also be a page or a score.
    const firmness = period.bare && end - start <= 2 ? "soft" : "firm";
    return { kind: "period", text: text.slice(start, end), firmness, baseline, ...period };
  });
}

/** In 2024年は7月に…、11月に… and "January to March 2024", a month has the year that stands nearest. */
export function withYears(dates: readonly PeriodFigure[]): PeriodFigure[] {
  return dates.map((date, at) => {
    if (date.year !== undefined) return date;
    const dated = dates.slice(0, at).findLast(({ year }) => year) ?? dates.find(({ year }) => year);
    return dated ? { ...date, year: dated.year, fiscal: dated.fiscal } : date;
  });
}

/** The two years of "2023/24" are one name, where they head a column. */
export function withSplitYearsJoined(text: string, dates: readonly PeriodFigure[]): PeriodFigure[] {
  const joins = (first?: PeriodFigure, second?: PeriodFigure): boolean =>
    first?.year !== undefined &&
    second?.year === first.year + 1 &&
    /^[-–/]\d\d(?:年度)?$/.test(text.slice(first.end, second.end));
  return dates.flatMap((date, at) => {
    const next = dates[at + 1];
    if (joins(dates[at - 1], date)) return [];
    if (!next || !joins(date, next)) return date;
    return { ...date, text: text.slice(date.start, next.end), end: next.end, fiscal: true, isSplitYear: true };
  });
}
