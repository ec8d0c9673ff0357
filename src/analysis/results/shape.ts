// What stands out in a result: its ends, extremes, largest moves, turning points, gaps and outliers.
import type { Cell, Column } from "../../core/table.ts";
import { findTotals } from "../../tables/totals.ts";
import { timesOf } from "../charts/time.ts";
import { extent, groupBy, quartilesOf } from "../statistics/samples.ts";
import { keysOf, measuresOf, type ResultData, valuesOf } from "./columns.ts";

export interface Datum {
  row: Cell[];
  value: number;
  /** NaN where the result has no dates. */
  time: number;
}

/** One measure of one series: over time and in that order, or else across the rows. */
export interface Course {
  measure: Column;
  series: string;
  /** The columns that name an entry. */
  labels: Column[];
  overTime: boolean;
  entries: Datum[];
  /** Rows that have no value. */
  blanks: number;
}

export type Leg = [from: Datum, to: Datum];

const MOST_COURSES = 8;
const MOST_SERIES = 8;
const MOST_TURNS = 6;
const MOST_NAMED = 3;
/** A turn gives back at least this share of the whole range. */
const LEAST_REVERSAL = 0.15;
/** Weekends and holidays are no gaps in daily data. */
const GAP = { steps: 1.75, days: 10 * 86_400_000 };

export function coursesOf(whole: ResultData): Course[] {
  const totals = new Set(findTotals(whole));
  const data = { columns: whole.columns, rows: whole.rows.filter((_, at) => !totals.has(at)) };
  const distinct = (column: Column): number => new Set(valuesOf(data, column)).size;
  const isWinner = whole.isCut && data.rows.length === 1;
  const keys = keysOf(whole).filter((column) => isWinner || distinct(column) > 1);
  const time = keys.find((column) => timesOf(column, valuesOf(data, column)));
  const times = (time && timesOf(time, valuesOf(data, time))) ?? [];
  const others = keys.filter((column) => column !== time).map((column) => data.columns.indexOf(column));
  const rows = data.rows.map((row, at) => ({ row, time: times[at] ?? Number.NaN }));
  const groups = groupBy(rows, ({ row }) => others.map((at) => row[at]).join(" "));
  const isSeries = (group: typeof rows): boolean => new Set(group.map((each) => each.time)).size === group.length;
  const overTime =
    time !== undefined &&
    groups.size <= MOST_SERIES &&
    groups.size < rows.length &&
    [...groups.values()].every(isSeries);
  // A name that tells the rows apart needs no rank or class beside it.
  const name = keys.find((key) => key.type === "text" && distinct(key) === rows.length);
  const labels = overTime ? [time] : name ? [name] : keys.slice(0, 3);

  const isInFocus = ({ name }: Column): number => Number(whole.focus?.includes(name) ?? false);
  const measures = measuresOf(whole).toSorted((a, b) => isInFocus(b) - isInFocus(a));
  const courses = measures.flatMap((measure) =>
    [...(overTime ? groups : new Map([["", rows]]))].flatMap(([series, group]): Course[] => {
      const at = data.columns.indexOf(measure);
      const entries = group.flatMap(({ row, time: when }) => {
        const value = row[at];
        return typeof value === "number" && !(overTime && Number.isNaN(when)) ? [{ row, value, time: when }] : [];
      });
      if (overTime) entries.sort((a, b) => a.time - b.time);
      return entries.length > 0
        ? [{ measure, series, labels, overTime, entries, blanks: group.length - entries.length }]
        : [];
    }),
  );
  return rows.length === 1 ? courses : courses.slice(0, MOST_COURSES);
}

/** The entries that tie for each extreme. */
export function extremesOf({ entries }: Course): { lowest: Datum[]; highest: Datum[] } {
  const [low, high] = extent(entries.map(({ value }) => value));
  return {
    lowest: entries.filter(({ value }) => value === low),
    highest: entries.filter(({ value }) => value === high),
  };
}

function stepsOf({ entries }: Course): Leg[] {
  return entries.slice(1).map((entry, at) => [entries[at] ?? entry, entry]);
}

/** The largest rise and the largest fall from one entry to the next, where there is one. */
export function largestMoves(course: Course): Leg[] {
  const change = ([from, to]: Leg): number => to.value - from.value;
  const sorted = stepsOf(course).sort((a, b) => change(b) - change(a));
  return [
    ...sorted.slice(0, 1).filter((step) => change(step) > 0),
    ...sorted.slice(-1).filter((step) => change(step) < 0),
  ];
}

/** The peaks and troughs from which the values go back by at least `reversal`. */
function turnsBy(entries: readonly Datum[], reversal: number): { entry: Datum; isPeak: boolean }[] {
  const turns: { entry: Datum; isPeak: boolean }[] = [];
  let [high, low] = [entries[0], entries[0]];
  for (const entry of entries) {
    if (!high || entry.value > high.value) high = entry;
    if (!low || entry.value < low.value) low = entry;
    const last = turns.at(-1);
    if (!last?.isPeak && high.value - entry.value >= reversal) {
      turns.push({ entry: high, isPeak: true });
      low = entry;
    } else if (last?.isPeak !== false && entry.value - low.value >= reversal) {
      turns.push({ entry: low, isPeak: false });
      high = entry;
    }
  }
  // The first only tells in which direction the series set out.
  return turns.slice(1);
}

export function turningPoints({ entries }: Course): { entry: Datum; isPeak: boolean }[] {
  const [low, high] = extent(entries.map(({ value }) => value));
  for (let share = LEAST_REVERSAL; share < 1 && high > low; share *= 1.2) {
    const turns = turnsBy(entries, share * (high - low));
    if (turns.length <= MOST_TURNS) return turns;
  }
  return [];
}

/** The longest stretches without a value. */
export function gapsIn(course: Course): Leg[] {
  const length = ([from, to]: Leg): number => to.time - from.time;
  const steps = stepsOf(course);
  const usual = quartilesOf(steps.map(length)).median;
  const least = usual === GAP.days / 10 ? GAP.days : usual * GAP.steps;
  return steps
    .filter((step) => length(step) > least)
    .sort((a, b) => length(b) - length(a))
    .slice(0, MOST_NAMED);
}

/** Those beyond a box plot's fences, the farthest first, and how many there are. */
export function outliersOf({ entries }: Course): { count: number; farthest: Datum[] } {
  const { low, high, median } = quartilesOf(entries.map(({ value }) => value));
  const all = high > low ? entries.filter(({ value }) => value < low || value > high) : [];
  all.sort((a, b) => Math.abs(b.value - median) - Math.abs(a.value - median));
  return { count: all.length, farthest: all.slice(0, MOST_NAMED) };
}

/** The rows that an excerpt must keep. */
export function tellingRows(data: ResultData): Set<Cell[]> {
  const entries = coursesOf(data).flatMap((course) => {
    const { lowest, highest } = extremesOf(course);
    const inTime = course.overTime
      ? [...largestMoves(course).flat(), ...turningPoints(course).map(({ entry }) => entry)]
      : [];
    return [course.entries[0], course.entries.at(-1), lowest[0], highest[0], ...outliersOf(course).farthest, ...inTime];
  });
  return new Set(entries.flatMap((entry) => (entry ? [entry.row] : [])));
}
