import { inLanguage } from "../../core/language.ts";
import type { Cell, Column } from "../../core/table.ts";
import { withoutUnit, withUnit } from "../csv.ts";
import { type ChartData, type ChartDescription, isNumeric, valuesOf } from "./description.ts";
import { timesOf } from "./time.ts";

/** Why a description cannot be drawn from a result. */
export class ChartError extends Error {}

export interface Point {
  x: string | number;
  /** Null leaves a gap in a line. */
  y: number | null;
  series: string;
}

/** Values that share one axis. */
export interface Panel {
  title: string;
  unit: string | null;
  points: Point[];
}

/** A description applied to a result: what is drawn, in which order. */
export interface Plot {
  mark: "line" | "bar" | "stacked" | "scatter";
  x: { title: string; scale: "time" | "number" | "category"; values: (string | number)[] };
  /** The legend's entries, in order. */
  series: string[];
  /** What they are of, where entries such as "yes" or "2" do not say. */
  legendTitle: string | null;
  panels: Panel[];
  /** What was left out, printed on the chart. */
  notes: string[];
}

const MAX_SERIES = 8;
const MAX_PANELS = 4;
const MAX_BARS = 50;
const BARS_WHEN_CUT = 25;
const MAX_POINTS = 60_000;
/** Beyond this ratio the smaller of two measures would lie flat on a shared axis. */
const MAX_SIZE_RATIO = 25;
/** Age bands, quarters, months and weekdays have an order of their own. */
const ORDERED_LABEL =
  /^([<>≤≥~〜-]?\s*\d|Q\d|FY|第\d|[月火水木金土日](曜日?)?$|(令和|平成|昭和)|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun))/i;

const MUTE_LABEL = /^(yes|no|true|false|[a-z]|\d{1,3}|あり|なし|有|無)$/i;

function columnNamed(data: ChartData, name: string): Column {
  const fold = (text: string): string => text.normalize("NFKC").toLowerCase().trim();
  const column =
    data.columns.find((each) => each.name === name) ??
    data.columns.find((each) => [each.name, withUnit(each)].map(fold).includes(fold(name)));
  if (column) return column;
  const names = data.columns.map((each) => each.name).join(", ");
  throw new ChartError(`The chart names a column that the result lacks. Its columns are: ${names}.`);
}

function caption(column: Column): string {
  const name = withoutUnit(column).replaceAll("_", " ");
  return withUnit({ ...column, name: name.charAt(0).toUpperCase() + name.slice(1) });
}

/** What several measures have in common: 気温 for 最高気温 and 最低気温, "sales" for "net sales" and "gross sales". */
function sharedName(measures: readonly Column[]): string | undefined {
  const [first = "", ...others] = measures.map(withoutUnit);
  const endings = [...first.matchAll(/(?<![A-Za-z])[A-Za-z]|(?<!\d)\p{Script=Han}(?=.)/gu)].map(({ index }) =>
    first.slice(index),
  );
  return endings.find((ending) => others.every((name) => name.endsWith(ending)));
}

function label(cell: Cell, lang: string): string {
  return cell === null || cell === "" ? inLanguage(lang, { en: "(blank)", ja: "（空欄）" }) : String(cell);
}

function largest(data: ChartData, column: Column): number {
  return valuesOf(data, column).reduce<number>((max, cell) => Math.max(max, Math.abs(Number(cell))), 0);
}

/** Measures share a panel when their unit and size agree. There is never a second axis. */
function groupMeasures(data: ChartData, measures: Column[], apart: boolean): Column[][] {
  const groups: Column[][] = [];
  for (const measure of measures) {
    const fits = ([first]: Column[]): boolean => {
      if (apart || !first || first.unit !== measure.unit) return false;
      const sizes = [largest(data, first), largest(data, measure)];
      return Math.max(...sizes) <= MAX_SIZE_RATIO * Math.min(...sizes);
    };
    const group = groups.find(fits);
    if (group) group.push(measure);
    else groups.push([measure]);
  }
  return groups;
}

/** The keys of the points, the largest total first. */
function bySize<Key>(points: readonly Point[], keyOf: (point: Point) => Key): Key[] {
  const totals = new Map<Key, number>();
  for (const point of points) totals.set(keyOf(point), (totals.get(keyOf(point)) ?? 0) + (point.y ?? 0));
  return [...totals].sort((a, b) => b[1] - a[1]).map(([key]) => key);
}

/** Numbers in even steps, such as a histogram's bins. */
function areBins(cells: readonly Cell[]): boolean {
  const sorted = [...new Set(cells)].map(Number).sort((a, b) => a - b);
  const steps = sorted.slice(1).map((value, at) => (value - (sorted[at] ?? 0)).toPrecision(6));
  return sorted.length <= MAX_BARS && new Set(steps).size === 1;
}

function chooseMark(asked: ChartDescription["type"], scale: Plot["x"]["scale"], cells: readonly Cell[]): Plot["mark"] {
  const count = new Set(cells).size;
  if (asked === "scatter" && scale === "category") throw new ChartError("A scatter plot needs numbers or dates as x.");
  if (asked === "bar" || asked === "stacked") return scale !== "category" && count > MAX_BARS * 2 ? "line" : asked;
  if (asked !== "auto") return count > 1 ? asked : "bar";
  if (scale === "number") return count === cells.length && areBins(cells) ? "bar" : "scatter";
  return scale === "time" && count > 3 ? "line" : "bar";
}

function furtherMeasures(lang: string): string {
  return inLanguage(lang, { en: "Further measures are in the CSV file.", ja: "その他の指標は CSV に収録。" });
}

function leftOut(lang: string, shown: number, all: number): string {
  return inLanguage(lang, {
    en: `The largest ${shown} of ${all} are shown.`,
    ja: `全${all}件のうち上位${shown}件を表示。`,
  });
}

/** A single row of totals has no dimension: its columns' names become one. */
function transposed(data: ChartData, { y, ...rest }: ChartDescription, lang: string): Plot {
  const [item, value] = inLanguage(lang, { en: ["Item", "Value"], ja: ["項目", "値"] }) as [string, string];
  const [measures = []] = groupMeasures(
    data,
    y.map((name) => columnNamed(data, name)),
    false,
  );
  const columns: Column[] = [
    { name: item, type: "text", unit: null },
    { name: value, type: "number", unit: measures[0]?.unit ?? null },
  ];
  const rows = measures.map((measure) => [measure.name, valuesOf(data, measure)[0] ?? null]);
  const plot = planPlot({ columns, rows }, { ...rest, type: "bar", x: item, y: [value], series: null }, lang);
  return measures.length < y.length ? { ...plot, notes: [furtherMeasures(lang)] } : plot;
}

function panelsOf(data: ChartData, description: ChartDescription, xs: (Point["x"] | null)[], lang: string): Panel[] {
  const measures = [...new Set(description.y.map((name) => columnNamed(data, name)))];
  const wrong = measures.find((measure) => !isNumeric(measure));
  if (wrong) throw new ChartError(`The column "${wrong.name}" holds no numbers, so it cannot be y.`);
  const splits = description.series && description.series !== description.x;
  const names = splits ? valuesOf(data, columnNamed(data, description.series ?? "")) : undefined;

  return groupMeasures(data, measures, names !== undefined).map((group) => {
    const unit = group[0]?.unit ?? null;
    const points = group.flatMap((measure) =>
      valuesOf(data, measure).flatMap((cell, row): Point[] => {
        const x = xs[row] ?? null;
        const own = group.length > 1 ? withoutUnit(measure).replaceAll("_", " ") : "";
        const y = typeof cell === "number" && Number.isFinite(cell) ? cell : null;
        return x === null ? [] : [{ x, y, series: names ? label(names[row] ?? null, lang) : own }];
      }),
    );
    const name = sharedName(group) ?? inLanguage(lang, { en: "Value", ja: "値" });
    const shared = caption({ name, type: "number", unit });
    return { title: group.length === 1 && group[0] ? caption(group[0]) : shared, unit, points };
  });
}

/** Settles the type, the order and what to leave out. Throws a ChartError where the chart would mislead. */
export function planPlot(data: ChartData, description: ChartDescription, lang: string): Plot {
  if (!description.x && data.rows.length === 1) return transposed(data, description, lang);
  if (data.rows.length * description.y.length > MAX_POINTS) {
    throw new ChartError(`The result has too many values to draw (over ${MAX_POINTS}). Aggregate it.`);
  }
  const column = columnNamed(data, description.x);
  const cells = valuesOf(data, column);
  const times = timesOf(column, cells);
  const distinct = new Set(cells).size;
  const countsUp = column.type === "integer" && distinct <= 31 && description.type === "auto";
  const scale = times ? "time" : isNumeric(column) && !countsUp ? "number" : "category";
  const xs = times ?? cells.map((cell) => (scale === "number" ? (cell as number | null) : label(cell, lang)));
  const mark = chooseMark(description.type, scale, cells);

  let panels = panelsOf(data, description, xs, lang).filter(({ points }) => points.some(({ y }) => y !== null));
  if (panels.length === 0) throw new ChartError("The result has no values to draw.");
  const repeats = ({ points }: Panel): boolean =>
    new Set(points.map((p) => `${p.x}\0${p.series}`)).size < points.length;
  if (mark !== "scatter" && panels.some(repeats)) {
    throw new ChartError(`Several rows share a value of "${column.name}". Aggregate them, or name a series column.`);
  }

  const notes: string[] = [];
  const keep = (test: (point: Point) => boolean): void => {
    panels = panels.map((panel) => ({ ...panel, points: panel.points.filter(test) }));
  };
  if (panels.length > MAX_PANELS) {
    notes.push(furtherMeasures(lang));
    panels = panels.slice(0, MAX_PANELS);
  }
  const ownOrder = <Key extends string | number>(keyOf: (point: Point) => Key, from: Panel[]): Key[] => {
    const points = from.flatMap((panel) => panel.points);
    const given = [...new Set(points.map(keyOf))];
    const ordered = given.every((key) => ORDERED_LABEL.test(String(key).normalize("NFKC")));
    return ordered ? given : bySize(points, keyOf);
  };

  const all = panels.flatMap(({ points }) => points);
  const ranked = bySize(all, (point) => point.series).filter(Boolean);
  if (ranked.length > MAX_SERIES) {
    const kept = new Set(["", ...ranked.slice(0, MAX_SERIES)]);
    keep((point) => kept.has(point.series));
    notes.push(leftOut(lang, MAX_SERIES, ranked.length));
  }
  const series = ownOrder((point) => point.series, panels).filter(Boolean);

  let values = [...new Set(all.map(({ x }) => x))];
  if (scale !== "category") values.sort((a, b) => Number(a) - Number(b));
  else if (mark !== "line" && values.length > MAX_BARS) {
    notes.push(leftOut(lang, BARS_WHEN_CUT, values.length));
    values = bySize(panels[0]?.points ?? [], (point) => point.x).slice(0, BARS_WHEN_CUT);
    keep((point) => values.includes(point.x));
  } else if (mark !== "line") values = ownOrder((point) => point.x, panels.slice(0, 1));

  const isMute = description.series && series.length > 0 && series.every((name) => MUTE_LABEL.test(name));
  const legendTitle = isMute ? caption(columnNamed(data, description.series ?? "")) : null;
  return { mark, x: { title: caption(column), scale, values }, series, legendTitle, panels, notes };
}
