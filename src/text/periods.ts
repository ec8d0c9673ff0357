// Years, fiscal years, halves, quarters, months, days and decades, in prose and in cells.
import { type DateInText, type DateParts, parseDate, scanDates, yearOf } from "./dates.ts";
import * as english from "./english/figures.ts";
import * as japanese from "./japanese/figures.ts";
import { anyOf } from "./pattern.ts";
import type { Span } from "./spans.ts";
import { foldWidth } from "./width.ts";

/** A stretch of time, with only the parts that its text states. An era's year is given as the Western one. */
export interface Period extends DateParts {
  quarter?: number;
  half?: number;
  /** The last year of a decade or a century. */
  lastYear?: number;
  /** Its year is a fiscal one: FY2023, 2023年度. */
  fiscal?: boolean;
  /** The month in which that fiscal year ends, where it is named after its end: 2024年3月期. */
  closingMonth?: number;
  /** Day and month may be the other way round. */
  ambiguous?: boolean;
}

export interface PeriodInText extends Period, Span {
  /** Digits alone, which might also be a count. */
  bare?: boolean;
}

/** Whether the text after four digits makes them an amount. */
type StartsWithUnit = (after: string) => boolean;

interface Surroundings {
  before: string;
  after: string;
  startsWithUnit: StartsWithUnit;
}

type Parts = Period & { bare?: boolean };

/** A pattern, and the period that a match of it states, if any. */
type PeriodPattern = [RegExp, (match: RegExpMatchArray, around: Surroundings) => Parts | undefined];

const REACH = 24;
const DASH = " ?[-–~〜] ?";
const ERA = anyOf(Object.keys(japanese.ERAS));
const YEAR = "(?<![\\w$¥€£]|\\d[.,])(?:1\\d{3}|20\\d\\d|2100)(?!\\d|[.,]\\d)";
const SCALED = /^ ?(?:[千万億兆百](?![葉貨博])|thousand|[mb]illion)/;
const LEADS_TO_A_YEAR = new RegExp(`(?:^|[(.,;:]|\\b${anyOf(english.BEFORE_A_YEAR)}|\\w's)[ -]?$`, "i");
const LEADS_TO_A_MONTH = new RegExp(`\\b${anyOf(english.BEFORE_A_MONTH)}[ -]$`, "i");
const DATED_PLURAL = new RegExp(`^ ${anyOf(english.DATED_PLURALS)}\\b`);

const startsWithCounter: StartsWithUnit = (after) => /^(?: ?%|[\p{sc=Han}\p{sc=Katakana}])/u.test(after);

/** The place that "2", "二", "2nd" or "second" names. */
function placeOf([, ...groups]: RegExpMatchArray): number {
  const written = groups.find(Boolean)?.toLowerCase() ?? "";
  return (
    Number.parseInt(written, 10) || english.ORDINALS.indexOf(written) + 1 || japanese.KANJI_DIGITS.indexOf(written)
  );
}

function digitsAsYear(year: number, { before, after, startsWithUnit }: Surroundings): Parts | undefined {
  const isDated = /\b(?:in|since|until|year) $/i.test(before);
  const isMeasured = SCALED.test(after) || startsWithUnit(after);
  const isCounted =
    /^ (?:[a-z]{3,}s|people)\b/.test(after) && !DATED_PLURAL.test(after) && !LEADS_TO_A_YEAR.test(before);
  return isCounted || ((isMeasured || year < 1500) && !isDated) ? undefined : { year, bare: true };
}

function monthAlone(name: string, { before, after }: Surroundings): Parts | undefined {
  const isName = /^ [A-Z][a-z]/.test(after) || /[a-z] [A-Z][a-z]+ $/.test(before);
  const isPlain = !isName && (name !== "May" || !after.trim() || /^[:;|–-]/.test(after) || /[-–]$/.test(before));
  return LEADS_TO_A_MONTH.test(before) || isPlain ? { month: monthNamed(name) } : undefined;
}

function monthNamed(name: string): number {
  return english.MONTHS.findIndex((month) => month.startsWith(name.slice(0, 3))) + 1;
}

function japaneseYear([written, era, digits]: RegExpMatchArray, { after }: Surroundings): Parts | undefined {
  const year = yearOf({ era, year: digits });
  if (year === undefined || (year < 1900 && /^(?:間|前|以上)/.test(after))) return undefined;
  return written.endsWith("度") ? { year, fiscal: true } : { year };
}

/** These are read before dates, of which they hold one or would be taken for one. */
const FISCAL_YEARS: PeriodPattern[] = [
  [
    new RegExp(`(?:(${ERA}) ?|(?<!\\d)(?=\\d{4}))(元|\\d{1,4})年 ?(1[0-2]|0?[1-9])月期(?![間限])`, "g"),
    ([, era, year, month]) => ({ year: yearOf({ era, year }), fiscal: true, closingMonth: Number(month) }),
  ],
  [
    new RegExp(`(?:(${ERA}|\\b[SHR]) ?|(?<!\\d)(?=\\d{4}))(元|\\d{1,4}|[一二三四五六七八九十]{1,3}) ?年度`, "g"),
    japaneseYear,
  ],
  [
    /(?:\bFY|(?<=Q[1-4]|[1-4]Q)FY) ?'?(\d{4}|\d\d)(?!\d)|\b(?:[Ff]iscal(?: [Yy]ear)?|[Ff]inancial [Yy]ear) (\d{4})\b/g,
    ([, short, long]) => ({ year: yearOf({ year: short ?? long }), fiscal: true }),
  ],
];

const SPELLINGS: PeriodPattern[] = [
  [
    /(?<![A-Za-z])Q([1-4])(?![a-z\d])|\b([1-4])Q(?![a-z])|第([1-4一二三四])四半期|\b(first|second|third|fourth|[1-4](?:st|nd|rd|th))[ -]quarter\b/gi,
    (match) => ({ quarter: placeOf(match) }),
  ],
  [
    /(?<![A-Za-z])H([12])(?= ?(?:FY|#|\d{4})|$)|(?<=[#\d][ -]?)H([12])\b|\b([12])H\b|\b([Ff]irst|[Ss]econd)[ -]half\b(?! of (?!#|\d{4}|the (?:fiscal )?year))/g,
    (match) => ({ half: placeOf(match) }),
  ],
  [/(?<![以向地売])([上下])半?期(?![間限待])/g, ([, which]) => ({ half: which === "上" ? 1 : 2 })],
  [
    /(?<!\d)((?:1\d|20)\d0)(?:'?s\b|年代)/g,
    ([, year]) => ({ year: Number(year), lastYear: Number(year) + (Number(year) % 100 === 0 ? 99 : 9) }),
  ],
  [new RegExp(`(${ERA})(元|\\d\\d?)(?=${DASH}\\d\\d?年)`, "g"), japaneseYear],
  [new RegExp(`()(${YEAR}|[一二][${japanese.KANJI_DIGITS}]{3}) ?年`, "g"), japaneseYear],
  [new RegExp(`${YEAR}|(?<=#)20\\d\\d\\b`, "g"), ([year], around) => digitsAsYear(Number(year), around)],
  [new RegExp(`\\b${anyOf(english.MONTHS)}\\b`, "g"), ([name], around) => monthAlone(name, around)],
  // The first end of 4〜5月 or Jan–Mar 2024, whose second end has been found.
  [
    new RegExp(`(?<![\\d.,])(1[0-2]|[1-9])(?=(?:${DASH}|[・、]|から)#)`, "g"),
    ([, month], { after }) =>
      /^\D+\d\d?月/.test(after) && !/^[・、]\d+月\d/.test(after) ? { month: Number(month) } : undefined,
  ],
  [
    new RegExp(`\\b${anyOf(english.MONTHS.map((name) => name.slice(0, 3)))}\\.?(?=${DASH}#)`, "g"),
    ([name]) => ({ month: monthNamed(name) }),
  ],
];

/** "March 6–9, 2025" and "6–9 March" are two dates. */
function withOtherDay(text: string, { order: _, ambiguous, ...found }: DateInText): PeriodInText[] {
  const stated = Object.entries({ ...found, ambiguous: ambiguous || undefined }).filter(
    ([, part]) => part !== undefined,
  );
  const date: PeriodInText = { ...Object.fromEntries(stated), start: found.start, end: found.end };
  if (date.day === undefined) return [date];
  const later =
    /^ ?(?:[-–~〜]|から|to|and|through) ?(\d\d?)(?:日|(?:st|nd|rd|th)?\b(?![:.,/]?\d| ?[A-Z月時%]| [a-z]{3,}s\b| people))(?:,? (\d{4})\b)?/.exec(
      text.slice(date.end, date.end + 16),
    );
  if (later && Number(later[1]) > date.day) {
    const first = later[2] ? { ...date, year: Number(later[2]) } : date;
    const [start, end] = [date.end + later[0].search(/\d/), date.end + later[0].length];
    return [first, { ...first, day: Number(later[1]), start, end }];
  }
  const earlier = /(?<![\w:.,/-])(\d\d?)(?:st|nd|rd|th)? ?(?:[-–]|to|and) ?$/.exec(
    text.slice(Math.max(0, date.start - 10), date.start),
  );
  if (!earlier || Number(earlier[1]) >= date.day) return [date];
  const start = date.start - earlier[0].length;
  return [{ ...date, day: Number(earlier[1]), start, end: start + earlier[0].search(/ ?(?:[-–]|to|and) ?$/) }, date];
}

function isYearAlone({ year, month, quarter, half, lastYear }: Period): boolean {
  return year !== undefined && (month ?? quarter ?? half ?? lastYear) === undefined;
}

/** What two digits after a year stand for: 2019–21 and 令和3〜5年度 are two years, and 2024-03 is a month. */
function withTwoDigits(text: string, first: PeriodInText): PeriodInText[] {
  const pattern = /^([-–/~〜])(\d\d?)(?![\d%月]|[.,]\d|[-/]\d)(年度?)?/;
  const [written, mark, digits = "", word] = pattern.exec(text.slice(first.end, first.end + 8)) ?? [];
  if (!written || first.year === undefined || !isYearAlone(first)) return [first];
  const [year, number, end] = [first.year, Number(digits), first.end + written.length];
  const era = new RegExp(`^${ERA}`).exec(text.slice(first.start, first.end))?.[0];
  const century = year - (year % 100) + (year % 100 > 90 && number < 10 ? 100 : 0);
  const later = (era ? (japanese.ERAS[era] ?? 0) : century) + number;
  const isMonth = number >= 1 && number <= 12 && !word && !first.fiscal && /[-/]/.test(mark ?? "");
  if (later > year && (era || digits.length === 2) && (later === year + 1 || !isMonth)) {
    const fiscal = (first.fiscal || word === "年度") && { fiscal: true };
    return [first, { year: later, ...fiscal, ...(!word && { bare: true }), start: first.end + 1, end }];
  }
  return isMonth && digits.length === 2 ? [{ year, month: number, start: first.start, end }] : [first];
}

/** "Q1 2024", "the first half of 2023" and 2023年度第2四半期 are each one period. */
function joinParts(text: string, found: readonly PeriodInText[]): PeriodInText[] {
  const joined: PeriodInText[] = [];
  for (const next of found) {
    const last = joined.at(-1);
    const between = last && next.start - last.end <= 4 ? text.slice(last.end, next.start) : "none";
    const yearLeads = last && isYearAlone(last) && next.year === undefined && /^(?:[ の/-]?)$/.test(between);
    const yearFollows =
      last &&
      last.year === undefined &&
      (last.quarter ?? last.half) &&
      isYearAlone(next) &&
      /^(?:[ /-]?| of )$/.test(between);
    if (last && (yearLeads || yearFollows)) {
      const { bare: _, ...parts } = { ...last, ...next, start: last.start };
      joined[joined.length - 1] = parts;
    } else joined.push(next);
  }
  return joined;
}

/** Every period in text that went through `foldWidth`, in order. A range gives its two ends. */
export function scanPeriods(text: string, startsWithUnit = startsWithCounter): PeriodInText[] {
  const found: PeriodInText[] = [];
  let rest = text;

  // What has been read is overwritten, so that no later spelling reads a part of it again.
  function claim(periods: readonly PeriodInText[]): void {
    let hidden = "";
    for (const period of periods) {
      if (period.start < hidden.length) continue;
      hidden = (hidden + rest.slice(hidden.length, period.start)).padEnd(period.end, "#");
      found.push(period);
    }
    rest = hidden + rest.slice(hidden.length);
  }

  function matchesOf([pattern, read]: PeriodPattern): PeriodInText[] {
    return [...rest.matchAll(pattern)].flatMap((match) => {
      const [start, end] = [match.index, match.index + match[0].length];
      const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
      const parts = read(match, { before, after, startsWithUnit });
      return parts ? withTwoDigits(rest, { ...parts, start, end }) : [];
    });
  }

  for (const spelling of FISCAL_YEARS) claim(matchesOf(spelling));
  claim(
    scanDates(rest)
      .flatMap((date) => withOtherDay(rest, date))
      .flatMap((date) => withTwoDigits(rest, date)),
  );
  for (const spelling of SPELLINGS) claim(matchesOf(spelling));
  return joinParts(
    text,
    found.sort((a, b) => a.start - b.start),
  );
}

const LONGEST_LABEL = 40;
/** A footnote mark, or the same year in the other calendar: 2023*, 令和5年(2023年). */
const ASIDE = /(?:[*¹²³]|(?<=[年度]) ?\([^()]{2,8}\))$/;

/** Reads a whole cell or header as one period, or gives undefined: 2024, FY24, 令和5年度, 2024Q1, Mar, 2024-03-31. */
export function parsePeriod(label: string): Period | undefined {
  if (label.length > LONGEST_LABEL) return undefined;
  const text = foldWidth(label).trim().replace(ASIDE, "");
  if (/^\d+(?:\.0)?$/.test(text)) return /^(?:1[89]|2[01])\d\d(?!\d)/.test(text) ? { year: Number(text) } : undefined;
  if (/^[A-Z][a-z]{2,3}\.?$/.test(text) && english.MONTHS.some((name) => name.startsWith(text.replace(".", "")))) {
    return { month: monthNamed(text) };
  }
  const date = parseDate(text);
  if (date) {
    const [year, month, day] = date.iso.slice(0, 10).split("-").map(Number);
    return { year, month, ...(date.precision !== "month" && { day }), ...(date.ambiguous && { ambiguous: true }) };
  }
  const [only] = scanPeriods(text.replace(/^(\d{4})(?=[QH]\d$)/, "$1 "));
  if (!only || only.start > 0 || only.end < text.length) return undefined;
  const { start: _, end: __, bare: ___, ...period } = only;
  return period;
}

/** The year that a cell or header names, if that is all it holds. */
export function parseYear(label: string): Period | undefined {
  const period = parsePeriod(label);
  return period && isYearAlone(period) && !period.closingMonth ? period : undefined;
}
