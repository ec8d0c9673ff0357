// Which rows and columns of a table the periods in a sentence name.
import type { Period } from "../../text/periods.ts";
import { scanRanges } from "../../text/ranges.ts";
import { covers } from "../../text/spans.ts";
import type { PeriodFigure } from "../values/figure.ts";
import { periodFigures, withSplitYearsJoined, withYears } from "../values/periods.ts";
import type { TableIndex } from "./table-index.ts";
import type { Mention } from "./types.ts";

const PARTS = ["year", "half", "quarter", "month", "day"] as const;
type DatePart = (typeof PARTS)[number];

function partsOf(period: Period | undefined): DatePart[] {
  return PARTS.filter((part) => period?.[part] !== undefined);
}

/** Whether two periods agree in every part that both state. */
function fallsIn(label: Period, named: Period): boolean {
  const { year, lastYear = year } = named;
  const isOtherYear = year && lastYear && label.year && (label.year < year || label.year > lastYear);
  return (
    !isOtherYear &&
    PARTS.every((part) => part === "year" || !label[part] || !named[part] || label[part] === named[part])
  );
}

function rowsIn(date: Period, { periods, rowsByYear }: TableIndex): number[] {
  const years = date.year === undefined || date.lastYear ? [...rowsByYear.keys()] : [date.year, undefined];
  const rows = years.flatMap((year) => rowsByYear.get(year) ?? []);
  return rows.filter((row) => fallsIn(periods[row] as Period, date)).sort((a, b) => a - b);
}

/** A mention for each period of a sentence. Where the table has no rows or columns of that kind, it narrows nothing. */
export function periodMentions(
  text: string,
  written: readonly PeriodFigure[],
  index: TableIndex,
  setting: string,
): Mention[] {
  if (written.length === 0) return [];
  const dated = index.measures.filter(({ period }) => period);
  const hasSplitYears = dated.some(({ period }) => period?.isSplitYear);
  const dates = hasSplitYears ? withSplitYearsJoined(text, written) : written;
  const rowSample = index.periods[index.rowsByYear.values().next().value?.[0] ?? 0];
  const stated = periodFigures(setting.replaceAll("_", " "));
  const ranges = scanRanges(text, dates).filter(({ from, to }) => from !== to);

  const mentions = withYears(dates).map((date): Mention => {
    const sharesPart = (period: Period | undefined): boolean => partsOf(period).some((part) => date[part]);
    const columns = dated.filter(({ period }) => sharesPart(period) && fallsIn(period as Period, date));
    const rows = sharesPart(rowSample) ? rowsIn(date, index) : undefined;
    // Rows and columns may both be dated, each by something else.
    const narrowsRows = rows !== undefined && (rows.length > 0 || columns.length === 0);
    const narrowsColumns = dated.some(({ period }) => sharesPart(period)) && (columns.length > 0 || !rows?.length);

    const matched = [index.periods[rows?.[0] ?? -1], columns[0]?.period].filter((period) => period !== undefined);
    const known = [...matched, ...stated.filter((period) => sharesPart(period) && fallsIn(period, date))];
    const years = known.filter(({ year }) => year);
    // "2024" or "fiscal 2024" may be 2023/24 or 2024/25.
    const isSameKind =
      years.length === 0 ||
      (hasSplitYears ? date.isSplitYear === true : years.some(({ fiscal }) => !fiscal === !date.fiscal));
    return {
      facet: "period",
      start: date.start,
      end: date.end,
      name: date.text,
      period: date,
      rows: narrowsRows ? rows : undefined,
      columns: narrowsColumns ? columns.map(({ at }) => at) : undefined,
      isExact: isSameKind && partsOf(date).every((part) => known.some((period) => period[part])),
      isEndOfRange: ranges.some((range) => covers(range, date)),
    };
  });
  // A year that only lends itself to the months after it is no alternative to them.
  const lendsYear = (at: number): boolean =>
    partsOf(dates[at]).join() === "year" && dates[at + 1] !== undefined && dates[at + 1]?.year === undefined;
  return mentions.map((mention, at) =>
    lendsYear(at) ? { ...mention, facet: "year", rows: undefined, columns: undefined } : mention,
  );
}
