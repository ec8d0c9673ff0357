// Lines, areas, bars and points as Vega-Lite.
import { amountWithUnit } from "../results/columns.ts";
import { extent } from "../statistics/samples.ts";
import { type AmountAxis, amountAxis, bandAxis, continuousAxis, isCrowded, labelRoom, sideLabels } from "./axes.ts";
import { textWidth } from "./font.ts";
import { optionUnfit } from "./messages.ts";
import { exactly, numberStyle } from "./numbers.ts";
import {
  dimensionWriter,
  fittedLines,
  lineEnds,
  type Pin,
  type PlacedPin,
  pinLayers,
  pinsOf,
  placePins,
  referenceLayers,
  referenceLines,
} from "./overlays.ts";
import { type Panel, type Plot, type Point, planPlot, pointsOf, type Scaled } from "./plot.ts";
import { capitalised, type Sketch, type Spec } from "./sketch.ts";
import {
  byColour,
  COLOURS,
  checkNames,
  chosenColour,
  FADED,
  HEIGHT,
  INK,
  keyOf,
  LABEL_SIZE,
  own,
  seriesColours,
  TIP,
  VALUE_SIZE,
  WIDTH,
} from "./theme.ts";

const MOST_LABELLED_POINTS = 16;
const AMOUNT = { field: "y", type: "quantitative" };

function isBars({ mark }: Plot): boolean {
  return mark === "bar" || mark === "stacked";
}

function isPiled({ mark }: Plot): boolean {
  return mark === "stacked" || mark === "area";
}

/** What the axis must reach: each value, or each pile above and below zero. */
function reachOf(plot: Plot, points: readonly Point[]): number[] {
  if (!isPiled(plot)) return points.flatMap(({ y }) => y ?? []);
  const piles = new Map<string, number>();
  for (const { x, y } of points) {
    const pile = `${Math.sign(y ?? 0)} ${x}`;
    if (y !== null) piles.set(pile, (piles.get(pile) ?? 0) + y);
  }
  return [...piles.values()];
}

function lineMark(plot: Plot, points: number): Spec {
  const count = plot.x.values.length;
  const point = count <= 36 && points <= 80 ? { size: 42, opacity: 1 } : false;
  return { type: "line", strokeWidth: count > 300 ? 1.4 : count > 100 ? 2 : 2.5, strokeJoin: "round", point };
}

function markOf(plot: Plot, { points: { length: points }, right }: Panel): Spec {
  if (plot.mark === "scatter") return { type: "circle", size: points > 500 ? 18 : 60, opacity: 0.6 };
  if (plot.mark === "area") return { type: "area", opacity: 0.85 };
  return isBars(plot) ? { type: "bar", opacity: right ? 0.5 : 1 } : lineMark(plot, points);
}

/** One panel: its marks, then what is drawn over them, then the lines of a second axis. */
class PanelDrawing {
  readonly #sketch: Sketch;
  readonly #plot: Plot;
  readonly #panel: Panel;
  readonly #colours: Map<string, string>;
  readonly #sideways: boolean;
  /** How many bars stand side by side at one x. */
  readonly #abreast: number;

  constructor(sketch: Sketch, plot: Plot, panel: Panel) {
    const present = new Set(pointsOf(panel).map(({ series }) => series));
    const sharesX = new Set(panel.points.map(({ x }) => x)).size < panel.points.length;
    this.#sketch = sketch;
    this.#plot = plot;
    this.#panel = panel;
    this.#colours = new Map([...seriesColours(sketch, plot.series)].filter(([name]) => present.has(name)));
    this.#sideways = isBars(plot) && isCrowded(plot.x) && !panel.right;
    this.#abreast = plot.mark === "bar" && sharesX ? new Set(panel.points.map(({ series }) => series)).size : 1;
  }

  spec(allPins: readonly Pin[]): Spec {
    const [sketch, plot, panel, sideways] = [this.#sketch, this.#plot, this.#panel, this.#sideways];
    const isFirst = plot.panels[0] === panel;
    const pins = allPins.filter(({ point }) => pointsOf(panel).includes(point));
    const strip = placePins(sideways ? [] : pins, plot.x);
    const height = strip.height + (sideways ? this.#rowsHeight() : plot.panels.length > 1 ? 200 : HEIGHT);
    const reach = reachOf(plot, panel.points);
    const lines = isFirst ? referenceLines(sketch, reach, panel.unit) : [];
    const fitted = sketch.chart.fittedLine && plot.mark === "scatter" ? fittedLines(sketch, panel.points) : [];
    const labels = this.#valueLabels(sideways ? pins : [], strip.placed);
    const axis = amountAxis(sketch, reach, {
      ...panel,
      fromZero: isBars(plot) || plot.mark === "area" || undefined,
      margin: [...lines.map(({ value }) => value), ...fitted.map(({ y }) => Number(y)), ...labels.margin],
      isMain: isFirst,
      steps: panel.right && "whole",
    });
    const range = sideways ? {} : { range: [height, strip.height] };
    // The axis's title stays with its axis, below the strip, unless an annotation is in the way.
    const isClear = strip.placed.every(({ left }) => left > textWidth(panel.title, LABEL_SIZE) + 8);
    const lowered = strip.height > 0 && isClear ? { titleY: strip.height - 14 } : {};
    const amount = {
      ...AMOUNT,
      ...axis.encoding,
      scale: { ...axis.encoding.scale, ...range },
      axis: { ...axis.encoding.axis, ...lowered },
    };
    const along = this.#dimension();
    const place = (y: Spec): Spec =>
      sideways ? { x: y, y: along, ...this.#offset() } : { x: along, y, ...this.#offset() };

    const stack = isPiled(plot) ? "zero" : null;
    const main = [
      {
        data: this.#data(panel),
        mark: markOf(plot, panel),
        encoding: { ...place({ ...amount, stack }), ...this.#style(axis) },
      },
      ...(labels.layer ? [{ ...labels.layer, encoding: place(AMOUNT) }] : []),
      ...(fitted.length > 0 ? [this.#fitLayer(fitted, place(AMOUNT))] : []),
      ...(this.#namesLineEnds()
        ? [lineEnds(panel.points, this.#colours, (y) => height - axis.share(y) * (height - strip.height))]
        : []),
      ...referenceLayers(lines, sideways ? "x" : "y", this.#colours.size > 1),
      ...pinLayers(this.#onTop(strip.placed), along),
    ];
    const size = { width: sideways ? WIDTH - 120 : WIDTH, height };
    if (!panel.right) return { ...size, layer: main };
    const right = this.#rightLayers(panel.right, axis, range, strip.placed);
    return { ...size, layer: [{ layer: main }, { layer: right }], resolve: { scale: { y: "independent" } } };
  }

  #dimension(): Spec {
    const { x, mark } = this.#plot;
    const axis = isBars(this.#plot)
      ? bandAxis(this.#sketch, x, { sideways: this.#sideways, abreast: this.#abreast })
      : continuousAxis(this.#sketch, x, { padded: mark !== "area" });
    return { field: "x", ...axis };
  }

  #offset(): Spec {
    const domain = [...this.#colours.keys()].filter((name) => this.#panel.points.some(({ series }) => series === name));
    const offset = { field: "series", scale: { domain: domain.map(keyOf) } };
    return this.#abreast > 1 ? { [this.#sideways ? "yOffset" : "xOffset"]: offset } : {};
  }

  #rowsHeight(): number {
    const { x } = this.#plot;
    const lines = Math.max(...sideLabels(x).map((label) => label.length));
    return x.values.length * Math.max(x.values.length > 15 ? 21 : 34, this.#abreast * 20, lines * 17 + 8);
  }

  #data({ points, unit }: Scaled): Spec {
    const { x, mark, series } = this.#plot;
    const write = dimensionWriter(this.#sketch, x);
    const items = x.values.map(String);
    const colourOf = (point: Point): string | undefined =>
      (x.scale === "category" ? chosenColour(this.#sketch, String(point.x), items) : undefined) ??
      this.#colours.get(point.series);
    const isFaded = (point: Point): number => Number(this.#colours.get(point.series) === FADED);
    // What is highlighted is drawn last, on top of the rest.
    const values = points
      .toSorted((a, b) => isFaded(b) - isFaded(a))
      .map((point) => ({
        x: keyOf(point.x),
        y: point.y,
        series: keyOf(point.series),
        rank: series.indexOf(point.series),
        colour: colourOf(point),
        tip: `${mark === "scatter" ? `${x.title}: ` : ""}${write(point.x)}\n${point.series}: ${point.y === null ? "–" : amountWithUnit(exactly(point.y), unit)}`,
      }));
    return { values };
  }

  /** A legend cannot tell grey lines apart. */
  #namesLineEnds(): boolean {
    return this.#plot.mark === "line" && !this.#panel.right && [...this.#colours.values()].includes(FADED);
  }

  #colour(): Spec {
    const { right } = this.#panel;
    const names = [...this.#colours.keys()];
    const isNamed = names.length > 1 || this.#sketch.chart.series;
    if (!isNamed)
      return isBars(this.#plot)
        ? { field: "colour", type: "nominal", scale: null }
        : { value: this.#colours.get(names[0] ?? "") };
    const onRight = this.#sketch.say({ en: " (right axis)", ja: "（右軸）" });
    const labels = names.map(
      (name) =>
        (this.#sketch.chart.series ? name : capitalised(name)) +
        (right?.points.some(({ series }) => series === name) ? onRight : ""),
    );
    return {
      ...byColour(this.#colours, this.#plot.legendTitle, labels),
      ...(this.#namesLineEnds() && { legend: null }),
    };
  }

  #style({ domain: [floor] }: AmountAxis): Spec {
    const sort = this.#sideways ? "ascending" : "descending";
    const base = this.#plot.mark === "bar" && floor > 0 ? { [this.#sideways ? "x2" : "y2"]: { datum: floor } } : {};
    return { color: this.#colour(), ...TIP, ...base, ...(isPiled(this.#plot) && { order: { field: "rank", sort } }) };
  }

  #fitLayer(ends: readonly Point[], place: Spec): Spec {
    const values = ends.map((point) => ({ ...point, series: keyOf(point.series) }));
    const color = this.#colours.size > 1 ? this.#colour() : { value: COLOURS.orange };
    return { data: { values }, mark: { type: "line", strokeWidth: 2.5 }, encoding: { ...place, color } };
  }

  /** The pins of the main axis. On a pile, they mark its top. */
  #onTop(pins: readonly PlacedPin[]): PlacedPin[] {
    const { points } = this.#panel;
    const topOf = ({ x }: Point): number =>
      Math.max(
        ...reachOf(
          this.#plot,
          points.filter((other) => other.x === x),
        ),
      );
    return pins
      .filter(({ point }) => points.includes(point))
      .map((pin) => (isPiled(this.#plot) ? { ...pin, point: { ...pin.point, y: topOf(pin.point) } } : pin));
  }

  #rightLayers(right: Scaled, left: AmountAxis, range: Spec, pins: readonly PlacedPin[]): Spec[] {
    const values = right.points.flatMap(({ y }) => y ?? []);
    const { encoding } = amountAxis(this.#sketch, values, { ...right, steps: Math.max(2, left.ticks.length - 1) });
    const axis = { ...encoding.axis, orient: "right", grid: false, titleAlign: "right" };
    const y = { ...AMOUNT, scale: { ...encoding.scale, ...range }, axis };
    const x = this.#dimension();
    return [
      {
        data: this.#data(right),
        mark: lineMark(this.#plot, values.length),
        encoding: { x, y, color: this.#colour(), ...TIP },
      },
      ...pinLayers(
        pins.filter(({ point }) => right.points.includes(point)),
        x,
      ),
    ];
  }

  /** Values beside their marks, where they fit. `margin` is the room that those beneath a mark need on the axis. */
  #valueLabels(inline: readonly Pin[], above: readonly Pin[]): { layer?: Spec; margin: number[] } {
    const [plot, panel] = [this.#plot, this.#panel];
    const reach = reachOf(plot, panel.points);
    const { label } = numberStyle(reach, panel.unit, this.#sketch.lang);
    const isLine = plot.mark === "line";
    const points = plot.mark === "stacked" ? totalsOf(panel.points) : panel.points.toSorted((a, b) => +a.x - +b.x || 0);
    const fits =
      this.#sideways ||
      points.every(({ y }) => textWidth(label(y ?? 0), VALUE_SIZE) <= labelRoom(plot.x, this.#abreast));
    const isFew = this.#colours.size === 1 && points.length <= MOST_LABELLED_POINTS;
    if (!fits || panel.right || !(isBars(plot) || (isLine && isFew))) return { margin: [] };

    const [low, high] = extent(reach);
    const values = points.flatMap((point, index) => {
      const { x, y, series } = point;
      const isHere = (pin: Pin): boolean =>
        pin.point.x === x && (plot.mark === "stacked" || pin.point.series === series);
      if (y === null || above.some(isHere)) return [];
      const [before, after] = [points[index - 1]?.y ?? y, points[index + 1]?.y ?? y];
      const inDip = y < Math.max(before, after) && y <= Math.min(before, after);
      const below = isLine ? inDip && (y < 0 || y > high / 8) : y < 0;
      // On a slope the label moves aside, to stay clear of the line.
      const aside = isLine && (y - before) * (after - y) > 0 ? 12 * Math.sign(before - after) : 0;
      const place = this.#sideways
        ? { align: below ? "right" : "left", baseline: "middle", dx: below ? -5 : 5, dy: 0 }
        : { align: "center", baseline: below ? "top" : "bottom", dx: aside, dy: below ? 9 : -7 };
      const text = [label(y), inline.find(isHere)?.text].filter(Boolean).join("  ← ");
      return [{ x: keyOf(x), y, series: keyOf(series), text, below, ...place }];
    });
    const margin = values.filter(({ below }) => below).map(({ y }) => y - (high - low) * 0.1);
    const fields = Object.fromEntries(["text", "align", "baseline", "dx", "dy"].map((name) => [name, own(name)]));
    return {
      layer: { data: { values }, mark: { type: "text", color: INK, ...fields } },
      margin: margin.filter((place) => place >= 0 || low < 0),
    };
  }
}

/** The top of each pile. With values below zero, that would not be their sum, so there is none. */
function totalsOf(points: readonly Point[]): Point[] {
  if (points.some(({ y }) => Number(y) < 0)) return [];
  const totals = new Map<Point["x"], number>();
  for (const { x, y } of points) totals.set(x, (totals.get(x) ?? 0) + (y ?? 0));
  return [...totals].map(([x, y]) => ({ x, y, series: "" }));
}

export function plotPanels(sketch: Sketch): Spec[] {
  const plot = planPlot(sketch);
  sketch.drawnAs = plot.mark;
  const paintsItems = isBars(plot) && plot.x.scale === "category" && plot.series.length === plot.panels.length;
  checkNames(sketch, [...plot.series, ...(paintsItems ? plot.x.values.map(String) : [])]);
  if (sketch.chart.fittedLine && plot.mark !== "scatter")
    sketch.omit(optionUnfit, { option: "fittedLine", type: plot.mark });
  const pins = pinsOf(sketch, plot).filter((pin) => pin !== undefined);
  return plot.panels.map((panel) => new PanelDrawing(sketch, plot, panel).spec(pins));
}
