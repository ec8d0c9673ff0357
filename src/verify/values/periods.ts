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
