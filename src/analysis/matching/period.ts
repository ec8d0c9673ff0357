import { inLanguage } from "../../core/language.ts";
import type { Wording } from "./wording.ts";

/** Months counted from the year 0, both ends included. An open end is infinite. */
export interface Period {
  from: number;
  to: number;
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const ERAS: Record<string, number> = { 昭和: 1925, 平成: 1988, 令和: 2018 };
const MONTH_NAME = `(?:${MONTHS.join("|")})[a-z]*\\.? `;
const YEAR = "(?:1[89]|2[01])\\d\\d(?!\\d|[,.]\\d)";
const POINT = `(?:(?:(?:昭和|平成|令和)(?:\\d+|元)(?=年)|(?:\\b${MONTH_NAME}|FY ?)?(?<![\\d,.])${YEAR})(?:年度|年(?:\\d\\d?月)?|[-/]\\d\\d?(?![\\d/-]))?)`;

const RANGE = new RegExp(
  `(?:from |between )?(${POINT}) ?(?:から|[~〜–-]|to|and|through|until) ?(${POINT}|\\d\\d?月)(?:まで)?`,
  "i",
);
const SINCE = new RegExp(`\\b(since|from|after) (${POINT})|(${POINT})(?:以降|以後|以来|から)`, "i");
const UNTIL = new RegExp(`\\b(until|through|up to|before) (${POINT})|(${POINT})(?:以前|まで)`, "i");
const RECENT = /(?:過去|直近|最近)(\d+)(年|[かカヵヶ]月)間?|\b(?:last|past) (\d+) (year|month)s\b/i;

export function monthOf(iso: string): number {
  return Number(iso.slice(0, 4)) * 12 + Number(iso.slice(5, 7) || 1) - 1;
}

function readPoint(text: string, defaultYear = 0): Period {
  const era = /(昭和|平成|令和)(\d+|元)/.exec(text);
  const year = era ? (ERAS[era[1] ?? ""] ?? 0) + (Number(era[2]) || 1) : Number(/\d{4}/.exec(text)?.[0] ?? defaultYear);
  const digits = /(\d\d?)月|[-/](\d\d?)$/.exec(text);
  const month = Number(digits?.[1] ?? digits?.[2] ?? MONTHS.indexOf(text.slice(0, 3).toLowerCase()) + 1);
  if (month >= 1 && month <= 12) return { from: year * 12 + month - 1, to: year * 12 + month - 1 };
  // Japan's fiscal year starts in April.
  const from = year * 12 + (/年度|FY/i.test(text) ? 3 : 0);
  return { from, to: from + 11 };
}

/** "The last 10 years", which end with the data's `latest` month. It is read first, since 10年 may be a column too. */
export function takeRecent(wording: Wording, latest: number): Period | undefined {
  const [count, unit] = wording.take(RECENT)?.slice(1).filter(Boolean) ?? [];
  return unit ? { from: latest + 1 - Number(count) * (/年|year/i.test(unit) ? 12 : 1), to: latest } : undefined;
}

export function takePeriod(wording: Wording, today: string): Period | undefined {
  const [, first, last] = wording.take(RANGE) ?? [];
  if (first && last) {
    const { from } = readPoint(first);
    return { from, to: readPoint(last, Math.floor(from / 12)).to };
  }
  const since = wording.take(SINCE);
  const until = wording.take(UNTIL);
  if (since || until) {
    const [start, end] = [since, until].map((match) => match && readPoint(match[2] ?? match[3] ?? ""));
    return {
      from: start ? (/after/i.test(since?.[1] ?? "") ? start.to + 1 : start.from) : -Infinity,
      to: end ? (/before/i.test(until?.[1] ?? "") ? end.from - 1 : end.to) : Infinity,
    };
  }
  const point = wording.take(new RegExp(POINT, "i"))?.[0];
  if (point) return readPoint(point);
  const relative = wording.take(/今年|昨年|去年|\b(?:this|last) year\b/i)?.[0];
  return relative ? readPoint("", Number(today.slice(0, 4)) - (/今|this/i.test(relative) ? 0 : 1)) : undefined;
}

export function isWholeYears({ from, to }: Period): boolean {
  return (from === -Infinity || from % 12 === 0) && (to === Infinity || to % 12 === 11);
}

/** A closed period in words: 2024年, 1990–2016, Oct 2022–Oct 2023. */
export function describePeriod(period: Period, lang: string): string {
  const options = { year: "numeric", month: isWholeYears(period) ? undefined : "short", timeZone: "UTC" } as const;
  const format = new Intl.DateTimeFormat(inLanguage(lang, { en: "en-US", ja: "ja-JP" }), options);
  const ends = [period.from, period.to].map((month) => format.format(Date.UTC(Math.floor(month / 12), month % 12)));
  return [...new Set(ends)].join(inLanguage(lang, { en: "–", ja: "～" }));
}
