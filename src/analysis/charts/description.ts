import { z } from "zod";
import type { Cell, Column } from "../../core/table.ts";
import { timesOf } from "./time.ts";

/** All that a model says of a chart. It names a result's columns and has no place for data. */
export const ChartDescription = z.object({
  type: z.enum(["auto", "line", "bar", "stacked", "scatter"]).describe("auto chooses from the data"),
  x: z.string().describe("The result's column of dates or categories; for a scatter plot, of numbers"),
  y: z.array(z.string()).describe("The result's numeric columns to plot"),
  series: z.string().nullable().describe("A column whose values each get a colour, or null"),
  title: z.string().describe("What is shown, where and when. No findings and no figures"),
});
export type ChartDescription = z.infer<typeof ChartDescription>;

export interface ChartData {
  columns: readonly Column[];
  rows: readonly Cell[][];
}

const IDENTIFIER = /(^|[\s_])(id|code|no|rank)$|^#|コード|番号|順位/i;
const PERIOD_PART = /^(month|quarter|week|weekday|day|hour|月|四半期|週|曜日|日|時)$/i;
const ROW_COUNT = /^(n|rows?|count|days|observations|件数|行数|日数|データ数)$/i;
const MAX_MEASURES = 8;

export function isNumeric({ type }: Column): boolean {
  return type === "integer" || type === "number";
}

export function valuesOf(data: ChartData, column: Column): Cell[] {
  const index = data.columns.indexOf(column);
  return data.rows.map((row) => row[index] ?? null);
}

/** Whether a column holds amounts, as opposed to years, codes and the like that happen to be numbers. */
export function isMeasure(data: ChartData, column: Column): boolean {
  if (!isNumeric(column) || IDENTIFIER.test(column.name) || PERIOD_PART.test(column.name)) return false;
  return !timesOf(column, valuesOf(data, column));
}

/** Charts that suit the data, the best guess first. Empty when it holds nothing to plot. */
export function defaultCharts(data: ChartData, title: string): ChartDescription[] {
  const distinct = (column: Column): number => new Set(valuesOf(data, column)).size;
  const isTime = (column: Column): boolean => timesOf(column, valuesOf(data, column)) !== undefined;
  const amounts = data.columns.filter((column) => isMeasure(data, column));
  const proper = amounts.filter(({ name }) => !ROW_COUNT.test(name));
  const y = (proper.length > 0 ? proper : amounts).slice(0, MAX_MEASURES).map(({ name }) => name);

  const rank = (column: Column): number => (isTime(column) ? 0 : IDENTIFIER.test(column.name) ? 2 : 1);
  const dimensions = data.columns
    .filter((column) => !amounts.includes(column) && (distinct(column) > 1 || data.rows.length === 1))
    .sort((a, b) => rank(a) - rank(b) || distinct(b) - distinct(a))
    .slice(0, 3)
    .map(({ name }) => name);

  const chart = (x: string, series: string | null): ChartDescription => ({ type: "auto", x, y, series, title });
  const [first, ...others] = y;
  if (!first) return [];
  const byDimension = dimensions.flatMap((x) => [
    chart(x, null),
    ...dimensions.filter((series) => series !== x).map((series) => chart(x, series)),
  ]);
  if (data.rows.length === 1) return [...byDimension, chart("", null)];
  return others.length > 0 ? [...byDimension, { ...chart(first, null), y: others }] : byDimension;
}
