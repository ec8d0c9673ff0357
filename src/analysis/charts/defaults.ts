// The columns of a chart, where nobody has named them.
import type { Column } from "../../core/table.ts";
import { namesThings, plainName } from "../../tables/structure.ts";
import { keysOf, measuresOf, type ResultData, valuesOf } from "../results/columns.ts";
import type { ChartDescription } from "./description.ts";
import { timesOf } from "./time.ts";

const ROW_COUNT = /^(n|rows?|count|days|observations|件数|行数|日数|データ数)$/i;
const STATISTIC =
  /^(?:[ptfz] ?(?:-?val(?:ue)?|-?stat(?:istic)?|値)|p|(?:adj\w* )?r ?(?:2|²|-?squared)|std err(?:or)?|standard error|標準誤差|決定係数|有意確率)$/;
const MAX_MEASURES = 8;
const MAX_HEATMAP_COLUMNS = 40;

/** Whether a chart would say anything: one row does not, and a test's figures are of unlike kinds. */
export function isWorthAChart(data: ResultData): boolean {
  const labels = data.rows.length <= 30 ? keysOf(data).flatMap((key) => valuesOf(data, key).map(String)) : [];
  const names = [...data.columns.map(({ name }) => name), ...labels.filter((label) => label.length > 1)];
  return data.rows.length > 1 && measuresOf(data).length > 0 && !names.some((name) => STATISTIC.test(plainName(name)));
}

/** Ways to fill in the columns of `base` that suit its type and the data, the best guess first. */
export function withColumns(data: ResultData, base: ChartDescription): ChartDescription[] {
  const distinct = (column: Column): number => new Set(valuesOf(data, column)).size;
  const amounts = measuresOf(data);
  const proper = amounts.filter(({ name }) => !ROW_COUNT.test(name));
  const all = (proper.length > 0 ? proper : amounts).map(({ name }) => name);
  const [first, ...others] = all;
  if (!first) return [];

  const rank = (column: Column): number =>
    timesOf(column, valuesOf(data, column)) ? 0 : namesThings(column.name) ? 2 : 1;
  const keys = keysOf(data)
    .filter((column) => distinct(column) > 1 || data.rows.length === 1)
    .sort((a, b) => rank(a) - rank(b) || distinct(b) - distinct(a));
  const dimensions = keys.slice(0, 3).map(({ name }) => name);
  const groups = keys.toSorted((a, b) => distinct(a) - distinct(b)).map(({ name }) => name);
  const chart = (x: string, y: string[], series: string | null = null): ChartDescription => ({ ...base, x, y, series });
  const alone = (y: string[]): ChartDescription[] => [
    ...dimensions.map((x) => chart(x, y)),
    ...(data.rows.length === 1 ? [chart("", all)] : []),
  ];
  const paired = (x: string, y: string[]): ChartDescription[] =>
    dimensions.filter((name) => name !== x).map((series) => chart(x, y, series));
  const measures = all.slice(0, MAX_MEASURES);
  const against = others.length > 0 ? [chart(first, others.slice(0, MAX_MEASURES))] : [];

  switch (base.type) {
    case "histogram":
      return [chart(first, [])];
    case "box":
      return [...groups, ""].flatMap((x) => [
        ...(all.length === 5 || !x ? [chart(x, measures)] : []),
        chart(x, [first]),
      ]);
    case "pie":
    case "donut":
      return alone([first]);
    case "heatmap":
      return [...dimensions.flatMap((x) => paired(x, [first])), ...alone(all.slice(0, MAX_HEATMAP_COLUMNS))];
    case "scatter":
      return [...against, ...alone(measures)];
    default:
      return [
        ...dimensions.flatMap((x) => [chart(x, measures), ...paired(x, measures)]),
        ...(data.rows.length === 1 ? [chart("", measures)] : against),
      ];
  }
}
