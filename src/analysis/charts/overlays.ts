// What is drawn over a plot: reference lines, annotations and fitted lines. Their places come from the data.
import { parseNumber } from "../../text/numbers.ts";
import { amountWithUnit } from "../results/columns.ts";
import { extent, groupBy, mean, quartilesOf, spread, sum } from "../statistics/samples.ts";
import { type Dimension, pixelOf } from "./axes.ts";
import type { ChartDescription } from "./description.ts";
import { spaceOut, textWidth, wrap } from "./font.ts";
import { noSuchPoint, noValues, tooMany } from "./messages.ts";
import { exactly, numberStyle } from "./numbers.ts";
import type { Panel, Plot, Point, Scaled } from "./plot.ts";
import { type Sketch, type Spec, sameText } from "./sketch.ts";
import { FADED, INK, keyOf, LABEL_SIZE, MUTED, own, VALUE_SIZE, WIDTH } from "./theme.ts";
import { timesWithin, timeWriter } from "./time.ts";

const MOST_ANNOTATIONS = 5;
const NOTE = { width: 200, size: VALUE_SIZE, maxLines: 4 };
const LINE_HEIGHT = 16;

export interface ReferenceLine {
  value: number;
  text: string;
}

export function referenceLines(sketch: Sketch, values: readonly number[], unit: string | null): ReferenceLine[] {
  return sketch.chart.referenceLines.flatMap(({ at, label }) => {
    const computed = sameText(at, "mean")
      ? mean(values)
      : sameText(at, "median")
        ? quartilesOf(values).median
        : undefined;
    const value = computed ?? parseNumber(at)?.value;
    if (value === undefined) return sketch.omit(noValues, {}) ?? [];
    const written =
      computed === undefined ? exactly(value) : numberStyle([...values, value], unit, sketch.lang).label(value);
    const isSaid = computed === undefined && (label.includes(written) || value === 0);
    return [{ value, text: isSaid ? label : `${label} ${amountWithUnit(written, unit)}`.trim() }];
  });
}

/** Dashed lines across the plot, with their labels outside it. `channel` is the one that holds the amounts. */
export function referenceLayers(lines: readonly ReferenceLine[], channel: "x" | "y", isInside = false): Spec[] {
  const sorted = lines.toSorted((a, b) => a.value - b.value);
  return sorted.flatMap(({ value, text }, at): Spec[] => {
    const common = {
      data: { values: [{ value, text }] },
      encoding: { [channel]: { field: "value", type: "quantitative" } },
    };
    // Of two lines, the lower one's label goes the other way, so that they keep apart however close they are.
    const isBefore = at === 0 && sorted.length > 1;
    const level = isInside
      ? { x: 4, align: "left", baseline: isBefore ? "top" : "bottom", dy: isBefore ? 4 : -4 }
      : { x: WIDTH + 6, align: "left", baseline: sorted.length === 1 ? "middle" : isBefore ? "top" : "bottom" };
    const upright = { y: -4, baseline: "bottom", align: sorted.length === 1 ? "center" : isBefore ? "right" : "left" };
    return [
      { ...common, mark: { type: "rule", color: INK, strokeDash: [5, 4], strokeWidth: 1.2 } },
      { ...common, mark: { type: "text", text: own("text"), ...(channel === "y" ? level : upright) } },
    ];
  });
}

/** An annotation at its point. */
export interface Pin {
  point: Point;
  /** The point's date or item, and its series where there are several. */
  place: string;
  /** The date or item, and the value. */
  heading: string;
  text: string;
}

export function dimensionWriter(sketch: Sketch, { scale, values }: Dimension): (value: Point["x"]) => string {
  const write = scale === "time" ? timeWriter(values as number[], sketch.lang) : exactly;
  return (value) => (typeof value === "number" ? write(value) : value);
}

function pointAt(
  sketch: Sketch,
  plot: Plot,
  { at, series }: ChartDescription["annotations"][number],
): Point | undefined {
  const scales = plot.panels.flatMap((panel): Scaled[] => (panel.right ? [panel, panel.right] : [panel]));
  const all = scales.flatMap(({ points }) => points).filter(({ y }) => y !== null);
  const ofSeries = all.filter((point) =>
    series ? sketch.refersTo(series, point.series) : point.series === all[0]?.series,
  );
  const most = (size: (point: Point) => number): Point | undefined => ofSeries.toSorted((a, b) => size(b) - size(a))[0];
  if (at === "highest" || at === "lowest") return most(({ y }) => (at === "highest" ? 1 : -1) * Number(y));
  if (at === "last") return ofSeries.find(({ x }) => x === plot.x.values.at(-1)) ?? ofSeries.at(-1);
  if (plot.x.scale !== "time") return ofSeries.find(({ x }) => sameText(String(x), at));
  const [from, to] = timesWithin(at) ?? [0, 0];
  return ofSeries.filter(({ x }) => Number(x) >= from && Number(x) < to).sort((a, b) => Number(a.x) - Number(b.x))[0];
}

/** Each annotation at its point, in the description's order; undefined for one that has none. */
export function pinsOf(sketch: Sketch, plot: Plot): (Pin | undefined)[] {
  const write = dimensionWriter(sketch, plot.x);
  return sketch.chart.annotations.map((annotation, index) => {
    if (index >= MOST_ANNOTATIONS) return void sketch.omit(tooMany, { most: MOST_ANNOTATIONS });
    const point = pointAt(sketch, plot, annotation);
    if (!point) return void sketch.omit(noSuchPoint, { column: plot.x.title });
    const scaled = plot.panels
      .flatMap((panel: Panel) => [panel, panel.right])
      .find((each) => each?.points.includes(point));
    const value = amountWithUnit(exactly(Number(point.y)), scaled?.unit ?? null);
    const [comma, colon] = [sketch.say({ en: ", ", ja: "、" }), sketch.say({ en: ": ", ja: "：" })];
    const series = plot.series.length > 1 ? [point.series] : [];
    const [when, text] = [write(point.x), [...series, annotation.text].filter(Boolean).join(colon)];
    return { point, place: [when, ...series].join(comma), heading: when + colon + value, text };
  });
}

export interface PlacedPin extends Pin {
  lines: string[];
  left: number;
  top: number;
  toLeft: boolean;
}

/** Places the texts in a strip above the plot, where they hide no data. Gives the strip's height too. */
export function placePins(pins: readonly Pin[], x: Dimension): { placed: PlacedPin[]; height: number } {
  const boxes = pins.map((pin) => {
    const lines = pin.text ? wrap(pin.text, NOTE) : [];
    const width = 16 + Math.max(...[pin.heading, ...lines].map((line) => textWidth(line, VALUE_SIZE, "bold")));
    return { ...pin, lines, width, at: pixelOf(x, pin.point.x), left: 0, top: 0, bottom: 0, toLeft: false };
  });
  boxes.sort((a, b) => a.at - b.at);
  for (const [index, box] of boxes.entries()) {
    const free = Math.max(0, ...boxes.slice(0, index).map(({ left, width }) => left + width));
    const isBlocked = box.at + box.width > (boxes[index + 1]?.at ?? WIDTH);
    box.toLeft = box.at + box.width > WIDTH || (isBlocked && box.at - box.width >= free);
    box.left = box.toLeft ? box.at - box.width : box.at;
  }
  // A text that reaches over others' lines must stand above where those start.
  const spanned = ({ left, width }: (typeof boxes)[number]): number =>
    boxes.filter(({ at }) => at >= left && at <= left + width).length;
  boxes.sort((a, b) => spanned(b) - spanned(a));
  for (const [index, box] of boxes.entries()) {
    const above = boxes
      .slice(0, index)
      .filter(({ left, width }) => left + width > box.left && left < box.left + box.width);
    box.top = Math.max(0, ...above.map(({ bottom }) => bottom));
    box.bottom = box.top + (box.lines.length + 1) * LINE_HEIGHT + 8;
  }
  return { placed: boxes, height: Math.max(0, ...boxes.map(({ bottom }) => bottom + 6)) };
}

export function pinLayers(pins: readonly PlacedPin[], x: Spec): Spec[] {
  const y = { field: "y", type: "quantitative" };
  return pins.flatMap(({ point, heading, lines, top, toLeft }): Spec[] => {
    const data = { values: [{ x: keyOf(point.x), y: point.y, heading, lines }] };
    const words = { type: "text", baseline: "top", align: toLeft ? "right" : "left", dx: toLeft ? -6 : 6 };
    return [
      { data, mark: { type: "rule", color: MUTED, strokeWidth: 0.8 }, encoding: { x, y, y2: { value: top } } },
      { data, mark: { type: "point", size: 70, color: INK, fill: "white", opacity: 1 }, encoding: { x, y } },
      { data, mark: { ...words, y: top, text: own("heading"), fontWeight: "bold" }, encoding: { x } },
      { data, mark: { ...words, y: top + LINE_HEIGHT, text: own("lines") }, encoding: { x } },
    ];
  });
}

/** The ends of the least-squares line through each series. A note gives how well it fits. */
export function fittedLines(sketch: Sketch, points: readonly Point[]): Point[] {
  const groups = groupBy(
    points.filter(({ y }) => y !== null),
    ({ series }) => series,
  );
  return [...groups].flatMap(([series, group]) => {
    const [xs, ys] = [group.map(({ x }) => Number(x)), group.map(({ y }) => Number(y))];
    const [meanX, meanY] = [mean(xs), mean(ys)];
    const slope = sum(xs.map((x, row) => (x - meanX) * (Number(ys[row]) - meanY))) / spread(xs);
    if (!Number.isFinite(slope)) return [];
    const fit = `R² = ${((slope ** 2 * spread(xs)) / spread(ys) || 0).toFixed(2)}, n = ${exactly(xs.length)}`;
    const name = groups.size > 1 ? `${series}: ` : "";
    sketch.note({ en: `${name}Least-squares line, ${fit}.`, ja: `${name}直線は最小二乗法による（${fit}）。` });
    return extent(xs).map((x) => ({ x, y: meanY + slope * (x - meanX), series }));
  });
}

/** Each line's name at its right-hand end. `pixelAt` gives how far from the top a value is drawn. */
export function lineEnds(
  points: readonly Point[],
  colours: ReadonlyMap<string, string>,
  pixelAt: (y: number) => number,
): Spec {
  const values = [...colours].flatMap(([text, colour]) => {
    const last = points.findLast(({ series, y }) => series === text && y !== null);
    return last
      ? [{ text, y: pixelAt(Number(last.y)), height: LINE_HEIGHT, fill: colour === FADED ? MUTED : colour }]
      : [];
  });
  spaceOut(values);
  const place = { x: WIDTH - 12, y: own("y"), align: "left" };
  return {
    data: { values },
    mark: { type: "text", ...place, text: own("text"), fill: own("fill"), fontSize: LABEL_SIZE },
  };
}
