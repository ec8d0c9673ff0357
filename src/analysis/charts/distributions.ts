// Histograms and box plots. Code counts the bins and finds the quartiles from the result's own values.
import { amountWithUnit } from "../results/columns.ts";
import { extent, groupBy, quartilesOf } from "../statistics/samples.ts";
import { amountAxis, bandAxis, type Dimension, isCrowded, labelRoom } from "./axes.ts";
import { noValues, tooMany } from "./messages.ts";
import { exactly, numberStyle, numberTicks } from "./numbers.ts";
import { orderItems, ownOrder } from "./ordering.ts";
import { referenceLayers, referenceLines } from "./overlays.ts";
import { legendTitleOf } from "./plot.ts";
import { captionOf, nameOf, type Sketch, type Spec } from "./sketch.ts";
import {
  byColour,
  COLOURS,
  checkNames,
  chosenColour,
  HEIGHT,
  INK,
  keyOf,
  labelled,
  own,
  seriesColours,
  TIP,
  WIDTH,
} from "./theme.ts";

const BINS = { fewest: 8, most: 40 };
const MOST_HISTOGRAMS = 4;
const MOST_BOXES = 30;
const MOST_EDGE_LABELS = 14;

/** Round edges, about as close as the Freedman-Diaconis rule asks. The last lies above every value. */
function edgesFor(values: readonly number[]): number[] {
  const [min, max] = extent(values);
  const { q1, q3 } = quartilesOf(values);
  const wanted = ((max - min) * Math.cbrt(values.length)) / (2 * (q3 - q1)) || 0;
  const edges = numberTicks(
    min,
    max,
    values.every(Number.isInteger),
    Math.min(BINS.most, Math.max(BINS.fewest, wanted) * 1.5),
  );
  const [beforeLast = 0, last = 0] = edges.slice(-2);
  return last > max ? edges : [...edges, Number((2 * last - beforeLast).toPrecision(12))];
}

/** Each series has a panel of its own, over the same bins. */
export function histogramPanels(sketch: Sketch): Spec[] {
  const column = sketch.column(sketch.chart.x || (sketch.chart.y[0] ?? ""));
  const names = sketch.labels(sketch.chart.series);
  const rows = sketch
    .numbers(column)
    .flatMap((value, row) => (value === null ? [] : [{ value, series: names[row] || nameOf(column) }]));
  const groups = groupBy(rows, ({ series }) => series);
  if (rows.length < 2) throw sketch.refusal(noValues, {});
  if (groups.size > MOST_HISTOGRAMS) throw sketch.refusal(tooMany, { most: MOST_HISTOGRAMS });
  const colours = seriesColours(sketch, ownOrder([...groups.keys()]));
  checkNames(sketch, [...colours.keys()]);

  const all = rows.map(({ value }) => value);
  const edges = edgesFor(all);
  const [first, last] = extent(edges);
  const shown = numberTicks(first, last, edges.every(Number.isInteger), MOST_EDGE_LABELS).filter(
    (tick) => tick >= first && tick <= last,
  );
  const axis = {
    ...labelled(shown, numberStyle(all, column.unit, sketch.lang).ticks(shown)),
    title: captionOf(column),
    grid: false,
  };
  const count = sketch.say({ en: "Count", ja: "件数" });
  sketch.note({
    en: `n = ${exactly(all.length)}. A bin includes its lower edge.`,
    ja: `n = ${exactly(all.length)}。各階級は下限以上、上限未満。`,
  });

  return [...colours].map(([series, colour]) => {
    const sample = groups.get(series)?.map(({ value }) => value) ?? [];
    const bins = groupBy(sample, (value) => edges.findLastIndex((edge) => edge <= value));
    const values = edges.slice(1).map((to, index) => {
      const [from = 0, size = 0] = [edges[index], bins.get(index)?.length];
      return {
        from,
        to,
        size,
        series: keyOf(series),
        tip: `${exactly(from)} – ${exactly(to)}\n${count}: ${exactly(size)}`,
      };
    });
    const sizes = values.map(({ size }) => size);
    const amounts = amountAxis(sketch, sizes, { title: count, unit: null, fromZero: true });
    const lines = referenceLines(sketch, sample, column.unit);
    const domain = extent([...edges, ...lines.map(({ value }) => value)]);
    const encoding = {
      x: { field: "from", type: "quantitative", scale: { domain, nice: false, zero: false }, axis },
      x2: { field: "to" },
      y: { field: "size", ...amounts.encoding },
      y2: { datum: 0 },
      color: sketch.chart.series
        ? byColour(new Map([[series, colour]]), legendTitleOf(sketch, [series]))
        : { value: colour },
      ...TIP,
    };
    const bars = { data: { values }, mark: { type: "rect", opacity: 0.8, stroke: "white", strokeWidth: 1 }, encoding };
    return { width: WIDTH, height: groups.size > 1 ? 150 : HEIGHT, layer: [bars, ...referenceLayers(lines, "x")] };
  });
}

interface Box {
  name: string;
  /** Where the whiskers end. */
  low: number;
  high: number;
  q1: number;
  median: number;
  q3: number;
  outliers: number[];
  count?: number;
}

function boxOf(name: string, values: readonly number[]): Box {
  const { low: lowFence, high: highFence, ...quartiles } = quartilesOf(values);
  const isInside = (value: number): boolean => value >= lowFence && value <= highFence;
  const [low, high] = extent(values.filter(isInside));
  return {
    name,
    low,
    high,
    ...quartiles,
    outliers: [...new Set(values.filter((value) => !isInside(value)))],
    count: values.length,
  };
}

/** From raw values, or from rows that each hold the five figures of one box in rising order. */
function boxesOf(sketch: Sketch): Box[] {
  const { x, y, series } = sketch.chart;
  const measures = y.map((name) => sketch.column(name));
  const columns = measures.map((measure) => sketch.numbers(measure));
  const [groups, parts] = [sketch.labels(x), sketch.labels(series === x ? null : series)];
  const fives = groups.map((_, row) => columns.map((values) => values[row] ?? Number.NaN));
  const rises = (five: number[]): boolean =>
    five.length === 5 && five.every((value, at) => value >= (five[at - 1] ?? value));
  if (new Set(groups).size === groups.length && fives.every(rises)) {
    return fives.map(([low = 0, q1 = 0, median = 0, q3 = 0, high = 0], row) => ({
      name: groups[row] ?? "",
      low,
      q1,
      median,
      q3,
      high,
      outliers: [],
    }));
  }
  const values = measures.flatMap((measure, at) =>
    (columns[at] ?? []).flatMap((value, row) => {
      const name = [groups[row], parts[row], (measures.length > 1 || !x) && nameOf(measure)]
        .filter(Boolean)
        .join(" / ");
      return value === null ? [] : [{ name, value }];
    }),
  );
  if (new Set(measures.map(({ unit }) => unit)).size > 1) throw sketch.refusal(noValues, {});
  sketch.note({
    en: "Boxes span the quartiles, with a line at the median. Whiskers reach values within 1.5 box lengths; dots lie beyond.",
    ja: "箱は四分位範囲、中の線は中央値。ひげは箱の長さの 1.5 倍以内の値まで、点はその外の値。",
  });
  const samples = groupBy(values, ({ name }) => name);
  if (samples.size === values.length) throw sketch.refusal(noValues, {});
  return [...samples].map(([name, sample]) =>
    boxOf(
      name,
      sample.map(({ value }) => value),
    ),
  );
}

export function boxPanels(sketch: Sketch): Spec[] {
  const { x, y, order } = sketch.chart;
  const boxes = boxesOf(sketch);
  if (boxes.length > MOST_BOXES) throw sketch.refusal(tooMany, { most: MOST_BOXES });
  const medians = boxes.map(({ name, median }) => ({ name, value: median }));
  const names = order === "auto" ? ownOrder(medians.map(({ name }) => name)) : orderItems(medians, order);
  const measures = y.map((name) => sketch.column(name));
  checkNames(sketch, [...names, ...measures.map(nameOf)]);
  const unit = measures[0]?.unit ?? null;
  const title = x ? captionOf(sketch.column(x)) : sketch.say({ en: "Measure", ja: "指標" });
  const dimension: Dimension = { title, scale: "category", values: names };
  const sideways = isCrowded(dimension);
  const [along, across] = sideways ? (["y", "x"] as const) : (["x", "y"] as const);

  const reach = boxes.flatMap(({ low, high, outliers }) => [low, high, ...outliers]);
  const lines = referenceLines(
    sketch,
    measures.flatMap((measure) => sketch.numbers(measure).filter((value) => value !== null)),
    unit,
  );
  const margin = lines.map(({ value }) => value);
  const amounts = amountAxis(sketch, reach, { title: sketch.sharedCaption(measures), unit, margin, isMain: true });
  const words = sketch.say({ en: "Median|Quartiles|Whiskers", ja: "中央値|四分位|ひげ" }).split("|");
  const write = (...figures: number[]): string => amountWithUnit(figures.map(exactly).join(" – "), unit);
  const values = boxes.map(({ outliers: _, ...box }) => {
    const figures = [write(box.median), write(box.q1, box.q3), write(box.low, box.high)];
    const tip = [
      box.count ? `${box.name} (n = ${exactly(box.count)})` : box.name,
      ...words.map((word, at) => `${word}: ${figures[at]}`),
    ];
    const colour =
      chosenColour(sketch, box.name, names) ?? chosenColour(sketch, measures.map(nameOf).join(), []) ?? COLOURS.blue;
    return { ...box, name: keyOf(box.name), colour, tip: tip.join("\n") };
  });
  const dots = boxes.flatMap(({ name, outliers }) =>
    outliers.map((value) => ({ name: keyOf(name), value, tip: `${name}\n${write(value)}` })),
  );

  const place = (from: string, to?: string): Spec => ({
    [along]: { field: "name", ...bandAxis(sketch, dimension, { sideways, abreast: 2 }) },
    [across]: { field: from, ...amounts.encoding },
    ...(to && { [`${across}2`]: { field: to } }),
  });
  const size = sideways ? 22 : Math.min(84, labelRoom(dimension) * 0.6);
  const tick = (field: string, style: Spec): Spec => ({
    mark: { type: "tick", color: INK, opacity: 1, ...style },
    encoding: place(field),
  });
  const layer = [
    ...[place("low", "q1"), place("q3", "high")].map((encoding) => ({ mark: { type: "rule", color: INK }, encoding })),
    ...["low", "high"].map((end) => tick(end, { size: size / 3, thickness: 1 })),
    {
      mark: { type: "bar", size, fill: own("colour"), fillOpacity: 0.3, stroke: own("colour"), strokeWidth: 1.5 },
      encoding: { ...place("q1", "q3"), ...TIP },
    },
    tick("median", { size, thickness: 2.5 }),
    ...(dots.length > 0
      ? [
          {
            data: { values: dots },
            mark: { type: "point", size: 28, color: INK, strokeWidth: 1, opacity: 0.6 },
            encoding: { ...place("value"), ...TIP },
          },
        ]
      : []),
    ...referenceLayers(lines, across),
  ];
  return [
    { width: sideways ? WIDTH - 120 : WIDTH, height: sideways ? names.length * 42 : HEIGHT, data: { values }, layer },
  ];
}
