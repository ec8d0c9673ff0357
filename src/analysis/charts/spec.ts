import type { TopLevelSpec } from "vega-lite";
import { inLanguage } from "../../core/language.ts";
import {
  amountAxis,
  dimensionAxis,
  keyOf,
  LABEL_SIZE,
  labelled,
  labelRoom,
  liesSideways,
  literal,
  type Spec,
  sideLabels,
  WIDTH,
} from "./axes.ts";
import { FONT_FAMILY, textWidth, wrap } from "./font.ts";
import { numberStyle } from "./numbers.ts";
import type { Panel, Plot, Point } from "./plot.ts";

/** Told apart with the common kinds of colour blindness, and dark enough for a thin line on white. */
const COLOURS = ["#1f62b3", "#e07b00", "#16936f", "#c8402f", "#8a5cc2", "#4aaede", "#8c6239", "#5c6470"];
const INK = "#1c2330";
const MUTED = "#555e6d";
const VALUE_SIZE = 12;
const TITLE_SIZE = 20;
const FOOT_SIZE = 11;

const CONFIG = {
  font: FONT_FAMILY,
  aria: false,
  view: { stroke: null },
  mark: { color: COLOURS[0] },
  text: { color: INK, fontSize: VALUE_SIZE },
  axis: {
    labelFontSize: LABEL_SIZE,
    labelColor: INK,
    labelLimit: 0,
    labelPadding: 7,
    labelLineHeight: 17,
    labelOverlap: false,
    labelFlush: false,
    titleFontSize: LABEL_SIZE,
    titleFontWeight: "normal",
    titleColor: MUTED,
    titlePadding: 10,
    domainColor: "#8a919c",
    tickColor: "#8a919c",
  },
  // Level above its axis: Japanese does not read well turned on its side.
  axisY: { titleAngle: 0, titleAlign: "left", titleBaseline: "bottom", titleX: 0, titleY: -24, maxExtent: 400 },
  legend: {
    labelFontSize: LABEL_SIZE,
    labelColor: INK,
    labelLimit: 0,
    titleFontSize: LABEL_SIZE,
    titleFontWeight: "normal",
    titleColor: MUTED,
    titleLimit: 0,
    rowPadding: 7,
    symbolStrokeWidth: 3,
  },
};

/** What the axis must reach: each value, or for stacked bars each pile above and below zero. */
function extents(plot: Plot, points: readonly Point[]): number[] {
  if (plot.mark !== "stacked") return points.flatMap(({ y }) => (y === null ? [] : [y]));
  const piles = new Map<string, number>();
  for (const { x, y } of points) {
    const pile = `${Math.sign(y ?? 0)} ${x}`;
    piles.set(pile, (piles.get(pile) ?? 0) + (y ?? 0));
  }
  return [...piles.values()];
}

interface LabelledPoint extends Point {
  label: string;
  /** Where the label stays clear of the line: under the mark, and to its left (-1) or right (1). */
  below: boolean;
  shift: number;
  /** The series' place in the legend. */
  rank: number;
}

function withLabels(plot: Plot, panel: Panel, lang: string): LabelledPoint[] {
  const { label } = numberStyle(extents(plot, panel.points), panel.unit, lang);
  const points = plot.x.scale === "category" ? panel.points : panel.points.toSorted((a, b) => +a.x - +b.x);

  const highest = points.reduce((max, { y }) => Math.max(max, y ?? 0), 0);
  return points.map((point, index) => {
    const y = point.y ?? 0;
    const [before, after] = [points[index - 1]?.y ?? y, points[index + 1]?.y ?? y];
    const isLine = plot.mark === "line";
    const inDip = y < Math.max(before, after) && y <= Math.min(before, after);
    const below = isLine ? inDip && (y < 0 || y > highest / 8) : y < 0;
    const shift = isLine && (y - before) * (after - y) > 0 ? Math.sign(before - after) : 0;
    const rank = plot.series.indexOf(point.series);
    return { ...point, label: point.y === null ? "" : label(y), below, shift, rank };
  });
}

function markOf(plot: Plot, points: number): Spec {
  if (plot.mark === "scatter") return { type: "circle", size: points > 500 ? 18 : 60, opacity: 0.65 };
  if (plot.mark !== "line") return { type: "bar" };
  const count = plot.x.values.length;
  const point = count <= 36 && points <= 80 ? { size: 42, opacity: 1 } : false;
  return { type: "line", strokeWidth: count > 300 ? 1.4 : 2.5, strokeJoin: "round", point };
}

function valueLabels(sideways: boolean): Spec {
  const either = (below: unknown, above: unknown): Spec => ({
    expr: `datum.below ? ${literal(below)} : ${literal(above)}`,
  });
  const place = sideways
    ? { align: either("right", "left"), dx: either(-5, 5) }
    : { baseline: either("top", "bottom"), dy: either(9, -7), dx: { expr: "datum.shift * 12" } };
  return { mark: { type: "text", ...place }, encoding: { text: { field: "label" } } };
}

function panelSpec(plot: Plot, panel: Panel, lang: string): Spec {
  const sideways = liesSideways(plot);
  const series = plot.series.filter((name) => panel.points.some((point) => point.series === name));
  // Where each item is of one series, colour only sorts the bars into groups.
  const sharesX = new Set(panel.points.map(({ x }) => x)).size < panel.points.length;
  const abreast = plot.mark === "bar" && sharesX ? Math.max(1, series.length) : 1;
  const values = withLabels(plot, panel, lang);
  const slot = labelRoom(plot, abreast);
  const showsValues =
    (plot.mark === "bar" || (plot.mark === "line" && series.length <= 1 && values.length <= 16)) &&
    (sideways || values.every(({ label }) => textWidth(label, VALUE_SIZE) <= slot));

  const fromZero = plot.mark === "bar" || plot.mark === "stacked" || undefined;
  const reach = extents(plot, panel.points);
  // A label beneath a mark needs room, or it runs into the axis's own labels.
  const room = showsValues ? (Math.max(...reach) - Math.min(...reach)) * 0.1 : 0;
  const margin = values
    .filter(({ below }) => showsValues && below)
    .map(({ y }) => Number(y) - room)
    .filter((low) => low >= 0 || reach.some((y) => y < 0));
  const amounts = amountAxis(reach, { title: panel.title, unit: panel.unit, lang, fromZero, margin });
  const amount = { field: "y", ...amounts, stack: plot.mark === "stacked" ? "zero" : null };
  const dimension: Spec = { field: "x", ...dimensionAxis(plot, lang) };
  if (sideways) dimension.axis = { ...(dimension.axis as Spec), titleAlign: "right", titleX: -7, titleY: -4 };

  const names = series.map((name) => wrap(name, { width: 190, size: LABEL_SIZE, maxLines: 3 }));
  const color = {
    field: "series",
    type: "nominal",
    scale: { domain: series.map(keyOf), range: series.map((name) => COLOURS[plot.series.indexOf(name)]) },
    legend: { title: plot.legendTitle, ...labelled(series, names) },
  };
  const order = plot.mark === "stacked" && { order: { field: "rank", sort: sideways ? "ascending" : "descending" } };
  const offset = { [sideways ? "yOffset" : "xOffset"]: { field: "series", scale: { domain: series.map(keyOf) } } };
  const lines = sideways ? Math.max(...sideLabels(plot).map((label) => label.length)) : 0;
  const rowHeight = Math.max(plot.x.values.length > 15 ? 21 : 34, abreast * 20, lines * 17 + 8);
  return {
    width: sideways ? WIDTH - 120 : WIDTH,
    height: sideways ? plot.x.values.length * rowHeight : plot.panels.length > 1 ? 200 : 380,
    data: { values: values.map((point) => ({ ...point, x: keyOf(point.x), series: keyOf(point.series) })) },
    encoding: { ...(sideways ? { x: amount, y: dimension } : { x: dimension, y: amount }), ...(abreast > 1 && offset) },
    layer: [
      { mark: markOf(plot, values.length), encoding: series.length > 0 ? { color, ...order } : {} },
      ...(showsValues ? [valueLabels(sideways)] : []),
    ],
  };
}

/** The Vega-Lite for a plot. Data enters under fixed field names, so that no column's name is ever parsed. */
export function toVegaLite(
  plot: Plot,
  { title, source, lang }: { title: string; source: string; lang: string },
): TopLevelSpec {
  const credit = inLanguage(lang, { en: `Source: ${source}`, ja: `出典：${source}` });
  const foot = [...plot.notes, credit].flatMap((line) => wrap(line, { width: WIDTH, size: FOOT_SIZE, maxLines: 4 }));
  const heading = wrap(title, { width: WIDTH, size: TITLE_SIZE, maxLines: 3, weight: "bold" });
  const footStyle = { fontSize: FOOT_SIZE, fontWeight: "normal", color: MUTED, lineHeight: 16 };
  return {
    config: CONFIG,
    background: "white",
    padding: 28,
    title: { text: heading, anchor: "start", fontSize: TITLE_SIZE, lineHeight: 28, color: INK, offset: 20 },
    vconcat: [
      {
        title: { text: foot, orient: "bottom", anchor: "start", offset: 14, ...footStyle },
        vconcat: plot.panels.map((panel) => panelSpec(plot, panel, lang)),
        spacing: 24,
        resolve: { scale: { color: "independent", xOffset: "independent", yOffset: "independent" } },
      },
    ],
  } as unknown as TopLevelSpec;
}
