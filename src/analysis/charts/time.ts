import { inLanguage } from "../../core/language.ts";
import type { Cell, Column } from "../../core/table.ts";
import { roleOf } from "../../tables/structure.ts";
import { isYear } from "../../text/labels.ts";
import { parsePeriod } from "../../text/periods.ts";
import { monthsOf } from "../../text/ranges.ts";

type Grain = "minute" | "day" | "month" | "year";

const ISO_DATE = /^(\d{4})(?:[-/](\d{1,2})(?:[-/](\d{1,2})(?:[T ](\d\d):(\d\d)(?::(\d\d))?.*)?)?)?$/;
const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const MAX_TICKS = 13;
const ROWS_FOR_A_ROLE = 200;

function timeOf(cell: Cell, isPeriod: boolean): number | undefined {
  const parts = ISO_DATE.exec(String(cell));
  if (!parts) return undefined;
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0, second = 0] = parts.slice(1).filter(Boolean).map(Number);
  if (month < 1 || month > 12 || (parts[2] === undefined && !(isPeriod && isYear(year)))) return undefined;
  return Date.UTC(year, month - 1, day, hour, minute, second);
}

/** The cells as UTC times, when all are dates, "2024-03" or years. Other periods, such as quarters, stay labels. */
export function timesOf(column: Column, cells: readonly Cell[]): (number | null)[] | undefined {
  const isPeriod = (column.role ?? roleOf(column, cells.slice(0, ROWS_FOR_A_ROLE))) === "period";
  const times: (number | null)[] = [];
  for (const cell of cells) {
    const time = cell === null ? null : timeOf(cell, isPeriod);
    if (time === undefined) return undefined;
    times.push(time);
  }
  return times.some((time) => time !== null) ? times : undefined;
}

/** From the start of the day, month or year that a text names to the start of the next. */
export function timesWithin(text: string): [number, number] | undefined {
  const moment = text.includes(":") ? timeOf(text, false) : undefined;
  if (moment !== undefined) return [moment, moment + MINUTE];
  const period = parsePeriod(text);
  const months = period && monthsOf(period);
  if (!months) return undefined;
  const start = (month: number, day = 1): number => Date.UTC(Math.floor(month / 12), month % 12, day);
  return period.day
    ? [start(months.from, period.day), start(months.from, period.day + 1)]
    : [start(months.from), start(months.to + 1)];
}

/** Writes a time in words, as finely as `times` need: 5 August 2024, 2024年8月. */
export function timeWriter(times: readonly number[], lang: string): (time: number) => string {
  const grain = grainOf(times);
  const clock = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
  const format = new Intl.DateTimeFormat(inLanguage(lang, { en: "en-GB", ja: "ja-JP" }), {
    timeZone: "UTC",
    year: "numeric",
    ...(grain !== "year" && { month: "long" }),
    ...((grain === "day" || grain === "minute") && { day: "numeric" }),
    ...(grain === "minute" && clock),
  });
  return (time) => format.format(time);
}

/** The coarsest unit that the times all start on. */
function grainOf(times: readonly number[]): Grain {
  if (times.some((time) => time % DAY !== 0)) return "minute";
  const dates = times.map((time) => new Date(time));
  if (dates.some((date) => date.getUTCDate() !== 1)) return "day";
  return dates.some((date) => date.getUTCMonth() !== 0) ? "month" : "year";
}

function multiples(step: number, from: number, to: number): number[] {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.max(0, Math.floor(to / step) - first + 1) }, (_, index) => (first + index) * step);
}

/** Round times between the first and the last, never finer than the data. */
export function timeTicks(times: readonly number[]): number[] {
  const from = times.reduce((a, b) => Math.min(a, b));
  const to = times.reduce((a, b) => Math.max(a, b));
  const grain = grainOf(times);
  const minutes = grain === "minute" ? [1, 5, 15, 30, 60, 120, 180, 360, 720] : [];
  const days = grain === "minute" || grain === "day" ? [1, 2, 7] : [];
  const fixed = [...minutes.map((count) => count * MINUTE), ...days.map((count) => count * DAY)].find(
    (step) => (to - from) / step < MAX_TICKS,
  );
  if (fixed) return multiples(fixed, from, to);

  const monthOf = (time: number): number => new Date(time).getUTCFullYear() * 12 + new Date(time).getUTCMonth();
  const steps = [...(grain === "year" ? [] : [1, 2, 3, 6]), 12, 24, 60, 120, 240, 600, 1200];
  const step = steps.find((months) => (monthOf(to) - monthOf(from)) / months < MAX_TICKS) ?? 6000;
  return multiples(step, monthOf(from), monthOf(to))
    .map((month) => Date.UTC(Math.floor(month / 12), month % 12))
    .filter((time) => time >= from - 5 * DAY);
}

const FORMATS: Record<Exclude<Grain, "year">, Intl.DateTimeFormatOptions[]> = {
  minute: [
    { hour: "numeric", minute: "2-digit", hourCycle: "h23" },
    { month: "short", day: "numeric" },
  ],
  day: [{ month: "short", day: "numeric" }, { year: "numeric" }],
  month: [{ month: "short" }, { year: "numeric" }],
};

/** A label for each tick. The larger unit stands on a second line, wherever it changes. */
export function timeLabels(ticks: readonly number[], lang: string): string[][] {
  const locale = inLanguage(lang, { en: "en-US", ja: "ja-JP" });
  const grain = grainOf(ticks);
  if (grain === "year") return ticks.map((tick) => [String(new Date(tick).getUTCFullYear())]);
  const [small = [], large = []] = FORMATS[grain].map((options) => {
    const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" });
    return ticks.map((tick) => format.format(tick));
  });
  return small.map((label, index) => (large[index] === large[index - 1] ? [label] : [label, large[index] ?? ""]));
}

/** "Month" would be wrong under ticks that count years, so such a title names the ticks' own unit. */
export function timeTitle(title: string, ticks: readonly number[], lang: string): string {
  if (!/^(day|week|month|日|週|月)$/i.test(title)) return title;
  const grain = grainOf(ticks);
  if (grain === "year") return inLanguage(lang, { en: "Year", ja: "年" });
  return grain === "month" ? inLanguage(lang, { en: "Month", ja: "月" }) : title;
}
