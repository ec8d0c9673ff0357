import { MONTHS } from "./english/figures.ts";
import { ERA_LETTERS, ERAS } from "./japanese/figures.ts";
import { readNumeral, toNumber } from "./numerals.ts";
import { anyOf } from "./pattern.ts";
import type { Span } from "./spans.ts";
import { foldWidth } from "./width.ts";

export type DateOrder = "dmy" | "mdy" | "ymd";

/** The parts of a date that a text states. */
export interface DateParts {
  year?: number;
  month?: number;
  day?: number;
}

export interface DateInText extends DateParts, Span {
  /** Day and month could be the other way round, as in 01/02/2024. */
  ambiguous: boolean;
  /** The order of day and month, where both are digits and come before the year. */
  order?: DateOrder;
}

export interface ParsedDate {
  /** YYYY-MM-DD, with THH:MM:SS for a time. A month is its first day. A time is as its own clock shows it. */
  iso: string;
  /** How far that clock is ahead of UTC, where the time says: +09:00. */
  offset?: string;
  precision: "month" | "day" | "time";
  /** Day and month could be the other way round, and no `order` was given. */
  ambiguous: boolean;
  /** How day and month were read, where both are digits and come before the year. */
  order?: DateOrder;
}

const SHORT_MONTHS = MONTHS.map((name) => name.slice(0, 3).toLowerCase());

const ERA = `(?<era>${anyOf(Object.keys(ERAS))}|(?<![A-Za-z])${anyOf(Object.keys(ERA_LETTERS))})`;
const SMALL = "(?:\\d{1,2}|[一二三四五六七八九十]{1,3})";
const NAME = `(?<![a-z])(?<name>${anyOf(MONTHS, SHORT_MONTHS, ["Sept"])})(?![a-z])`;
const DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
const ALONE = "(?<![\\d〇一二三四五六七八九十]|\\d[.,/])";
const ENDS = "(?![\\d%]|[.,/:]\\d)";
const MONTH_AND_DAY = `(?<month>${SMALL}) ?月(?: ?(?<day>${SMALL}) ?日)?`;

/** The longer spellings come first, since the first to claim a stretch of text keeps it. */
const IN_PROSE = [
  `${ERA} ?(?<year>元|${SMALL}) ?年(?: ?${MONTH_AND_DAY})?`,
  `${ERA}\\.?(?<year>元|\\d{1,2})[./-](?<month>\\d{1,2})[./-](?<day>\\d{1,2})${ENDS}`,
  `${ALONE}(?<year>\\d{4}|[〇一二三四五六七八九]{4}) ?年(?:\\([^()]{2,8}\\))? ?${MONTH_AND_DAY}`,
  `${ALONE}${MONTH_AND_DAY}`,
  `${ALONE}(?<year>\\d{4})(?<mark>[./-])(?<month>\\d{1,2})\\k<mark>(?<day>\\d{1,2})${ENDS}`,
  `${ALONE}(?<first>\\d{1,2})(?<mark>[./-])(?<second>\\d{1,2})\\k<mark>(?<year>\\d{4})${ENDS}`,
  `${ALONE}${DAY}(?: of |[ -])?${NAME}\\.?(?: ?, ?|[ -])?(?<year>\\d{4})${ENDS}`,
  `${NAME}\\.?[ -](?:the )?${DAY}(?: ?, ?|[ -])(?<year>\\d{4})${ENDS}`,
  `${NAME}\\.?(?: of | ?, | [-–] |[ -])(?<year>[12]\\d{3})${ENDS}`,
  `${NAME}\\.? (?:the )?${DAY}${ENDS}(?![a-z]| (?:percent|[mb]illion))`,
  `${ALONE}${DAY}(?: of)? ${NAME}`,
].map((source) => new RegExp(source, "gi"));

/** Spellings that in prose would more often be a range, a fraction or a version. */
const IN_CELLS_ONLY = [
  "(?<year>[12]\\d{3})[/-](?<month>\\d{1,2})",
  "(?<month>\\d{1,2})[/-](?<year>[12]\\d{3})",
  `${ERA}(?<year>元|\\d{1,2})[./](?<month>\\d{1,2})`,
  "(?<first>\\d{1,2})/(?<second>\\d{1,2})/(?<year>\\d\\d?)",
  `${DAY}[ -]${NAME}[ -](?<year>\\d\\d)`,
  `(?<year>\\d{4})[ -]${NAME}(?:[ -]${DAY})?`,
];
const IN_CELLS = [...IN_PROSE.map(({ source }) => source), ...IN_CELLS_ONLY].map(
  (source) => new RegExp(`^(?:${source})$`, "i"),
);

function numberOf(written: string | undefined): number | undefined {
  if (written === "元") return 1;
  const numeral = written === undefined ? undefined : readNumeral(written, 0);
  return numeral && toNumber(numeral);
}

/** The Western year that an era and its year, or two or four digits, stand for. */
export function yearOf({ era, year }: Record<string, string | undefined>): number | undefined {
  const value = numberOf(year);
  if (value === undefined) return undefined;
  if (era) return (ERAS[ERA_LETTERS[era.toUpperCase()] ?? era] ?? 0) + value;
  return year?.length === 2 ? value + (value < 69 ? 2000 : 1900) : value;
}

function exists({ year = 2000, month = 1, day = 1 }: DateParts): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= new Date(Date.UTC(year, month, 0)).getUTCDate();
}

function partsOf(
  groups: Record<string, string | undefined>,
  given?: DateOrder,
): Omit<DateInText, "start" | "end"> | undefined {
  const year = yearOf(groups);
  const [first, second] = [numberOf(groups.first), numberOf(groups.second)];
  if (first === undefined || second === undefined) {
    const month = groups.name
      ? SHORT_MONTHS.indexOf(groups.name.slice(0, 3).toLowerCase()) + 1
      : numberOf(groups.month);
    const parts = { year, month, day: numberOf(groups.day), ambiguous: false };
    return exists(parts) ? parts : undefined;
  }
  if (given === "ymd") {
    const parts = {
      year: yearOf({ year: groups.first }),
      month: second,
      day: Number(groups.year),
      ambiguous: false,
      order: given,
    };
    return groups.first?.length === 2 && exists(parts) ? parts : undefined;
  }
  if (groups.year?.length === 1) return undefined;
  // Dots are the habit of countries that put the day first.
  const usual = groups.mark === "." ? "dmy" : "mdy";
  const order = given ?? (first > 12 ? "dmy" : second > 12 ? "mdy" : usual);
  const [month, day] = order === "dmy" ? [second, first] : [first, second];
  const ambiguous = !given && groups.mark !== "." && first !== second && first <= 12 && second <= 12;
  return exists({ year, month, day }) ? { year, month, day, ambiguous, order } : undefined;
}

/** Every date in text that went through `foldWidth`, in order. Four digits alone are left to the caller. */
export function scanDates(text: string): DateInText[] {
  if (!/[\d年月]/.test(text)) return [];
  const dates: DateInText[] = [];
  const taken = new Uint8Array(text.length);
  for (const pattern of IN_PROSE) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const [start, end, groups = {}] = [match.index, pattern.lastIndex, match.groups];
      const isVerb = /^(?:may|march)$/.test(groups.name ?? "") && !groups.year;
      const parts = isVerb || taken.subarray(start, end).includes(1) ? undefined : partsOf(groups);
      if (!parts) continue;
      taken.fill(1, start, end);
      dates.push({ ...parts, start, end });
    }
  }
  return dates.sort((a, b) => a.start - b.start);
}

const TIME =
  /(?:T|,? |(?<=[日)]))(\d{1,2})[:時](\d{1,2})分?(?::?(\d{1,2})(?:\.\d{1,9})?秒?)? ?([AP]M)? ?(Z|UTC|GMT|JST|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?)?$/i;
const WEEKDAY = /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6}\.?,? | ?\((?:[月火水木金土日](?:曜日?)?|[A-Z][a-z]{2})\)$/;
const LONGEST_CELL = 60;

const padded = (value: number, length = 2): string => String(value).padStart(length, "0");

function clockOf([, hours, minutes, seconds = "0", half]: RegExpExecArray): string | undefined {
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === "PM" ? 12 : 0) : Number(hours);
  if (hour > 23 || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  return [hour, Number(minutes), Number(seconds)].map((part) => padded(part)).join(":");
}

function offsetOf(zone: string): string {
  const [, hours = "+00", minutes = "00"] =
    /([+-]\d\d):?(\d\d)?/.exec(zone.toUpperCase() === "JST" ? "+09" : zone) ?? [];
  return `${hours}:${minutes}`;
}

/** Reads a whole cell as a date, or gives undefined: S49.9.24, 令和6年4月1日, 2024/1/4 9:30, Jan 5 2024, 2024-01. */
export function parseDate(text: string, options: { order?: DateOrder } = {}): ParsedDate | undefined {
  if (text.length > LONGEST_CELL) return undefined;
  const cell = foldWidth(text).trim().replace(/\s+/g, " ");
  const time = TIME.exec(cell);
  const written = cell.slice(0, time?.index).replace(WEEKDAY, "");
  for (const pattern of IN_CELLS) {
    const groups = pattern.exec(written)?.groups;
    if (!groups) continue;
    const { year, month, day, ambiguous = false, order } = partsOf(groups, options.order) ?? {};
    if (year === undefined || month === undefined) return undefined;
    const iso = `${padded(year, 4)}-${padded(month)}-${padded(day ?? 1)}`;
    if (!time) return { iso, precision: day ? "day" : "month", ambiguous, order };
    const clock = clockOf(time);
    const offset = time[5] && { offset: offsetOf(time[5]) };
    return day && clock ? { iso: `${iso}T${clock}`, ...offset, precision: "time", ambiguous, order } : undefined;
  }
  return undefined;
}
