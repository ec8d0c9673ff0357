// The stretches of time that a request names.
import { inLanguage } from "../../core/language.ts";
import * as english from "../../text/english/analysis.ts";
import * as japanese from "../../text/japanese/analysis.ts";
import { either } from "../../text/pattern.ts";
import type { Period } from "../../text/periods.ts";
import { type Months, monthsOf, monthsOfRange, scanRanges } from "../../text/ranges.ts";
import type { Span } from "../../text/spans.ts";
import { phrases } from "../wishes.ts";
import type { RequestText } from "./wording.ts";

/** Whole months, but for an end at which the request names a day. */
export interface AskedPeriod extends Months {
  firstDay?: number;
  lastDay?: number;
}

/** When the data is from, and how finely it is dated. */
interface Calendar {
  grain: "day" | "month" | "year";
  span: Months;
}

const RECENT = new RegExp(either(japanese.RECENT, english.RECENT), "i");
const YEARS_AGO = [phrases(english.THIS_YEAR, japanese.THIS_YEAR), phrases(english.LAST_YEAR, japanese.LAST_YEAR)];
const MONTHS_AGO = [phrases(english.THIS_MONTH, japanese.THIS_MONTH), phrases(english.LAST_MONTH, japanese.LAST_MONTH)];

export function monthOf(iso: string): number {
  return Number(iso.slice(0, 4)) * 12 + Number(iso.slice(5, 7) || 1) - 1;
}

export function isWholeYears({ from, to, firstDay, lastDay }: AskedPeriod): boolean {
  return (
    (from === -Infinity || from % 12 === 0) &&
    (to === Infinity || to % 12 === 11) &&
    firstDay === undefined &&
    lastDay === undefined
  );
}

/** Nothing where the data is not dated finely enough to tell, or the date could be read in two ways. */
function stretchOf(
  range: { from?: Period; to?: Period; exclusive?: boolean },
  grain: Calendar["grain"],
): AskedPeriod | undefined {
  const { from, to, exclusive } = range;
  const isFiner = (period: Period | undefined): boolean =>
    Boolean(
      period?.ambiguous ||
        (grain !== "day" && period?.day) ||
        (grain === "year" && (period?.month ?? period?.quarter ?? period?.half)),
    );
  if (isFiner(from) || isFiner(to)) return undefined;
  const months = monthsOfRange({ from, to, exclusive: exclusive && !from?.day && !to?.day });
  const shift = exclusive ? 1 : 0;
  return months && { ...months, firstDay: from?.day && from.day + shift, lastDay: to?.day && to.day - shift };
}

/** The stretches that are wanted, and those that are left out. "The last 10 years" end where the data does. */
export function takePeriods(
  wording: RequestText,
  today: string,
  { grain, span }: Calendar,
): Record<"periods" | "without", AskedPeriod[]> {
  const found: (Span & { stretch: AskedPeriod })[] = [];
  const recent = wording.take(RECENT);
  if (recent) {
    const [count, unit = ""] = recent.slice(1).filter(Boolean);
    const stretch = { from: span.to + 1 - Number(count) * (/年|year/i.test(unit) ? 12 : 1), to: span.to };
    found.push({ start: recent.index, end: recent.index + recent[0].length, stretch });
  }
  for (const [ago, pattern] of YEARS_AGO.entries()) {
    const stretch = monthsOf({ year: Number(today.slice(0, 4)) - ago });
    if (stretch) found.push(...wording.takeAll(pattern).map((place) => ({ ...place, stretch })));
  }
  for (const [ago, pattern] of grain === "year" ? [] : MONTHS_AGO.entries()) {
    const month = monthOf(today) - ago;
    found.push(...wording.takeAll(pattern).map((place) => ({ ...place, stretch: { from: month, to: month } })));
  }
  const ranges = scanRanges(wording.rest);
  for (const [index, range] of ranges.entries()) {
    const stretch = stretchOf(range, grain);
    if (!stretch) continue;
    wording.strike(range);
    // "Since 2020 until 2022" is one stretch.
    const open =
      ranges[index - 1]?.end === found.at(-1)?.end && found.at(-1)?.stretch.to === Infinity ? found.at(-1) : undefined;
    if (open && stretch.from === -Infinity) Object.assign(open.stretch, { to: stretch.to, lastDay: stretch.lastDay });
    else found.push({ ...range, stretch });
  }
  const excluded = wording.takeExcluded(found.sort((a, b) => a.start - b.start));
  return {
    periods: found.filter((each) => !excluded.includes(each)).map(({ stretch }) => stretch),
    without: excluded.map(({ stretch }) => stretch),
  };
}

/** A stretch in words: 2024年, 1990–2016, Oct 2022–Oct 2023. An open end is left blank. */
export function describePeriod(period: AskedPeriod, lang: string): string {
  const write = (month: number, day: number | undefined): string => {
    if (!Number.isFinite(month)) return "";
    const parts = {
      year: "numeric",
      month: isWholeYears(period) ? undefined : "short",
      day: day === undefined ? undefined : "numeric",
    } as const;
    const format = new Intl.DateTimeFormat(inLanguage(lang, { en: "en-US", ja: "ja-JP" }), {
      ...parts,
      timeZone: "UTC",
    });
    return format.format(Date.UTC(Math.floor(month / 12), month % 12, day ?? 1));
  };
  return [...new Set([write(period.from, period.firstDay), write(period.to, period.lastDay)])].join(
    inLanguage(lang, { en: "–", ja: "～" }),
  );
}
