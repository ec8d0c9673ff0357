// Settles what a chart of lines, areas, bars or points shows: its type, its panels, their order and what is left out.
import type { Cell, Column } from "../../core/table.ts";
import { isNumeric, valuesOf } from "../results/columns.ts";
import type { Dimension } from "./axes.ts";
import { noSecondAxis, notNumbers, noValues, repeatedRows } from "./messages.ts";
import { type Amount, bySize, orderItems, ownOrder } from "./ordering.ts";
import { captionOf, nameOf, type Sketch } from "./sketch.ts";
import { timesOf } from "./time.ts";

export interface Point {
  x: string | number;
  /** Null leaves a gap in a line. */
  y: number | null;
  series: string;
}

/** Values that share one axis. */
export interface Scaled {
  title: string;
  unit: string | null;
  points: Point[];
}

export interface Panel extends Scaled {
  /** Lines against an axis of their own, on the right. */
  right?: Scaled;
}

export interface Plot {
  mark: "line" | "area" | "bar" | "stacked" | "scatter";
  x: Dimension;
  /** In the legend's order. A lone measure is a series too, under its column's name. */
  series: string[];
  /** What they are of, where entries such as "yes" or "2" do not say. */
  legendTitle: string | null;
  panels: Panel[];
}

const MAX_SERIES = 8;
const MAX_PANELS = 4;
const MAX_BARS = 50;
const BARS_WHEN_CUT = 25;
/** Beyond this ratio the smaller of two measures would lie flat on a shared axis. */
const MAX_SIZE_RATIO = 25;
const MUTE_LABEL = /^(yes|no|true|false|[a-z]|\d{1,3}|あり|なし|有|無)$/i;

export function pointsOf({ points, right }: Panel): Point[] {
  return [...points, ...(right?.points ?? [])];
}

/** Measures share an axis when their unit and size agree. */
export function groupMeasures(sketch: Sketch, measures: readonly Column[]): Column[][] {
  const largest = (column: Column): number =>
    sketch.numbers(column).reduce<number>((max, value) => Math.max(max, Math.abs(value ?? 0)), 0);
  const { type, axis } = sketch.chart;
  const anySize = axis.log || type === "stacked" || type === "area";
  const groups: Column[][] = [];
  for (const measure of measures) {
    const fits = ([first = measure]: Column[]): boolean => {
      const sizes = [largest(first), largest(measure)];
      return first.unit === measure.unit && (anySize || Math.max(...sizes) <= MAX_SIZE_RATIO * Math.min(...sizes));
    };
    const group = groups.find(fits);
    if (group) group.push(measure);
    else groups.push([measure]);
  }
  return groups;
}

/** Numbers in even steps, such as a histogram's bins. */
function areBins(cells: readonly Cell[]): boolean {
  const sorted = [...new Set(cells)].map(Number).sort((a, b) => a - b);
  const steps = sorted.slice(1).map((value, at) => (value - (sorted[at] ?? 0)).toPrecision(6));
  return sorted.length <= MAX_BARS && new Set(steps).size === 1;
}

function chooseMark(
  { chart: { type, fittedLine } }: Sketch,
  scale: Dimension["scale"],
  cells: readonly Cell[],
): Plot["mark"] {
  const count = new Set(cells).size;
  if (type === "bar" || type === "stacked") return type;
  if (type === "line" || type === "area" || type === "scatter") return count > 1 ? type : "bar";
  if (scale === "number") return count === cells.length && areBins(cells) && !fittedLine ? "bar" : "scatter";
  return scale === "time" && count > 3 ? "line" : "bar";
}

function panelsOf(sketch: Sketch, xs: readonly (Point["x"] | null)[]): Panel[] {
  const { x, y, series, secondAxis } = sketch.chart;
  const names = series && series !== x ? sketch.labels(series) : undefined;
  const rightColumns = secondAxis.flatMap((name) => sketch.findColumn(name) ?? []);
  const measures = [...new Set(y.map((name) => sketch.column(name)))].filter((each) => !rightColumns.includes(each));
  const scaled = (group: readonly Column[], split = names): Scaled => ({
    title: sketch.sharedCaption(group),
    unit: group[0]?.unit ?? null,
    points: group.flatMap((measure) =>
      sketch.numbers(measure).flatMap((value, row): Point[] => {
        const at = xs[row] ?? null;
        return at === null ? [] : [{ x: at, y: value, series: split?.[row] ?? nameOf(measure) }];
      }),
    ),
  });
  const apart = (columns: Column[]): Panel[] =>
    (names ? columns.map((column) => [column]) : groupMeasures(sketch, columns)).map((group) => scaled(group));
  if (secondAxis.length === 0) return apart(measures);

  const [main, ...others] = apart(measures);
  const isRight = (point: Point): boolean => secondAxis.some((name) => sketch.refersTo(name, point.series));
  const moved = main && { ...main, points: main.points.filter(isRight) };
  const right = rightColumns.length > 0 ? distinctPoints(scaled(rightColumns, [])) : moved;
  const left = main?.points.filter((point) => !isRight(point)) ?? [];
  const isOneUnit = new Set(rightColumns.map(({ unit }) => unit)).size <= 1;
  if (main && left.length > 0 && right?.points.some((point) => point.y !== null) && isOneUnit) {
    return [{ ...main, points: left, right }, ...others];
  }
  sketch.omit(noSecondAxis, {});
  return apart([...measures, ...rightColumns]);
}

/** A total that stands on each series' row is one line. */
function distinctPoints(scaled: Scaled): Scaled {
  return { ...scaled, points: [...new Map(scaled.points.map((point) => [JSON.stringify(point), point])).values()] };
}

function hasRepeats(panel: Panel): boolean {
  const points = pointsOf(panel);
  return new Set(points.map(({ x, series }) => `${x}\0${series}`)).size < points.length;
}

function amountsBy(key: "x" | "series", points: readonly Point[]): Amount[] {
  return points.map((point) => ({ name: String(point[key]), value: point.y }));
}

/** Where there are more series or items than `most`, only the largest, and a note says so. */
function largestOnly(sketch: Sketch, panels: Panel[], key: "x" | "series", most: number, kept = most): Panel[] {
  const ranked = bySize(
    amountsBy(key, key === "x" ? (panels[0]?.points ?? []) : panels.flatMap(({ points }) => points)),
  );
  if (ranked.length <= most) return panels;
  const isLit = (name: string): boolean => sketch.chart.highlight.some((written) => sketch.refersTo(written, name));
  const smallest = key === "x" && sketch.chart.order === "ascending";
  const shown = new Set([...(smallest ? ranked.slice(-kept) : ranked.slice(0, kept)), ...ranked.filter(isLit)]);
  sketch.note({
    en: `The ${smallest ? "smallest" : "largest"} ${kept} of ${ranked.length} are shown.`,
    ja: `全${ranked.length}件のうち${smallest ? "下位" : "上位"}${kept}件を表示。`,
  });
  const cut = (points: Point[]): Point[] => points.filter((point) => shown.has(String(point[key])));
  return panels.map(({ right, ...panel }) => ({
    ...panel,
    points: cut(panel.points),
    right: right && key === "x" ? { ...right, points: cut(right.points) } : right,
  }));
}

export function noteFurtherMeasures(sketch: Sketch): void {
  sketch.note({ en: "Further measures are in the CSV file.", ja: "その他の指標は CSV に収録。" });
}

export function legendTitleOf(sketch: Sketch, series: readonly string[]): string | null {
  const column = sketch.chart.series;
  return column && series.every((name) => MUTE_LABEL.test(name)) ? captionOf(sketch.column(column)) : null;
}

/** Throws a ChartError where the chart would mislead. */
export function planPlot(sketch: Sketch): Plot {
  const { type, order, fittedLine } = sketch.chart;
  const column = sketch.column(sketch.chart.x);
  const cells = valuesOf(sketch.data, column);
  const isRanking = (order === "ascending" || order === "descending") && (type === "bar" || type === "stacked");
  const times = isRanking ? undefined : timesOf(column, cells);
  const countsUp = column.type === "integer" && new Set(cells).size <= 31 && type === "auto" && !fittedLine;
  const scale = times ? "time" : isNumeric(column) && !countsUp && !isRanking ? "number" : "category";
  if (type === "scatter" && scale === "category") throw sketch.refusal(notNumbers, { column: column.name });
  const mark = chooseMark(sketch, scale, cells);
  const xs = times ?? (scale === "number" ? sketch.numbers(column) : sketch.labels(column.name));

  let panels = panelsOf(sketch, xs).filter(({ points }) => points.some(({ y }) => y !== null));
  if (panels.length === 0) throw sketch.refusal(noValues, {});
  if (mark !== "scatter" && panels.some(hasRepeats)) throw sketch.refusal(repeatedRows, { column: column.name });
  if (panels.length > MAX_PANELS) noteFurtherMeasures(sketch);
  panels = largestOnly(sketch, panels.slice(0, MAX_PANELS), "series", MAX_SERIES);
  const ranksItems = scale === "category" && (mark === "bar" || mark === "stacked");
  if (ranksItems) panels = largestOnly(sketch, panels, "x", MAX_BARS, BARS_WHEN_CUT);

  const all = panels.flatMap(pointsOf);
  const given = [...new Set(all.map(({ x }) => x))];
  const values = ranksItems ? orderItems(amountsBy("x", panels[0]?.points ?? []), order) : given;
  if (scale !== "category") values.sort((a, b) => Number(a) - Number(b));
  const names = all.map(({ series }) => series);
  const series = sketch.chart.series ? ownOrder(names) : [...new Set(names)];
  return {
    mark,
    x: { title: captionOf(column), scale, values },
    series,
    legendTitle: legendTitleOf(sketch, series),
    panels,
  };
}
