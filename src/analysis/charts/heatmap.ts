import { amountWithUnit, valuesOf } from "../results/columns.ts";
import { extent } from "../statistics/samples.ts";
import { bandAxis, type Dimension, isCrowded } from "./axes.ts";
import { textWidth } from "./font.ts";
import { noValues, repeatedRows, tooMany } from "./messages.ts";
import { exactly, numberStyle, numberTicks } from "./numbers.ts";
import { orderItems, ownOrder } from "./ordering.ts";
import { dimensionWriter } from "./overlays.ts";
import { captionOf, nameOf, type Sketch, type Spec } from "./sketch.ts";
import { COLOURS, INK, keyOf, labelled, own, TIP, VALUE_SIZE, WIDTH } from "./theme.ts";
import { timesOf } from "./time.ts";

const MOST_ROWS = 60;
const MOST_COLUMNS = 400;
const PALE = "#f4f6f9";
/** From this share of the deepest colour on, a cell's figure is written in white. */
const DEEP = 0.62;

interface Grid {
  across: Dimension;
  down: Dimension;
  cells: { across: string | number; down: string; value: number | null }[];
}

/** Of a long result, with a row for each cell, or of a wide one, with a column for each place across. */
function gridOf(sketch: Sketch): Grid {
  const { x, y, series, order } = sketch.chart;
  const column = sketch.column(x);
  const measures = y.map((name) => sketch.column(name));
  const isLong = series && series !== x;
  if (isLong ? measures.length !== 1 : measures.length < 2) throw sketch.refusal(noValues, {});
  const times = isLong ? timesOf(column, valuesOf(sketch.data, column)) : undefined;
  const [xs, rows] = [times ?? sketch.labels(x), sketch.labels(isLong ? series : x)];
  const cells = measures.flatMap((measure) =>
    sketch.numbers(measure).flatMap((value, row) => {
      const across = isLong ? xs[row] : nameOf(measure);
      return across === null || across === undefined ? [] : [{ across, down: rows[row] ?? "", value }];
    }),
  );
  if (new Set(cells.map(({ across, down }) => `${across}\0${down}`)).size < cells.length) {
    throw sketch.refusal(repeatedRows, { column: column.name });
  }
  const places = [...new Set(cells.map(({ across }) => across))];
  const amounts = cells.map(({ down, value }) => ({ name: down, value }));
  return {
    cells,
    across: {
      title: isLong ? captionOf(column) : sketch.say({ en: "Measure", ja: "指標" }),
      scale: times ? "time" : "category",
      values: times ? places.sort((a, b) => Number(a) - Number(b)) : isLong ? ownOrder(places.map(String)) : places,
    },
    down: {
      title: captionOf(isLong ? sketch.column(series) : column),
      scale: "category",
      values: order === "auto" ? ownOrder(rows) : orderItems(amounts, order),
    },
  };
}

export function heatmapPanels(sketch: Sketch): Spec[] {
  const { across, down, cells } = gridOf(sketch);
  if (down.values.length > MOST_ROWS) throw sketch.refusal(tooMany, { most: MOST_ROWS });
  if (across.values.length > MOST_COLUMNS) throw sketch.refusal(tooMany, { most: MOST_COLUMNS });
  const amounts = cells.flatMap(({ value }) => value ?? []);
  if (amounts.length === 0) throw sketch.refusal(noValues, {});
  const measures = sketch.chart.y.map((name) => sketch.column(name));
  const unit = measures[0]?.unit ?? null;
  const style = numberStyle(amounts, unit, sketch.lang);

  // With both signs, zero is white and the two sides are equally deep.
  const [min, max] = extent(amounts);
  const bothSigns = min < 0 && max > 0;
  const ticks = bothSigns
    ? numberTicks(Math.min(min, -max), Math.max(max, -min), false, 5)
    : numberTicks(min, max, false, 5);
  const [low, high] = extent(ticks);
  const deepest = COLOURS[sketch.chart.colours[0]?.colour ?? "blue"];
  const opposite = deepest === COLOURS.red ? COLOURS.blue : COLOURS.red;
  const scale = bothSigns
    ? { domain: [low, 0, high], range: [opposite, PALE, deepest] }
    : { domain: [low, high], range: [PALE, deepest] };
  const depth = (value: number): number => (bothSigns ? Math.abs(value) / high : (value - low) / (high - low));

  const write = dimensionWriter(sketch, across);
  const values = cells.flatMap(({ across: x, down: y, value }) => {
    if (value === null) return [];
    const tip = `${y}, ${write(x)}\n${amountWithUnit(exactly(value), unit)}`;
    return [
      { x: keyOf(x), y: keyOf(y), value, tip, text: style.label(value), ink: depth(value) > DEEP ? "white" : INK },
    ];
  });
  const width = Math.min(WIDTH, Math.max(520, across.values.length * 130));
  const height = down.values.length * Math.max(20, Math.min(56, 420 / down.values.length));
  const band = (dimension: Dimension, sideways: boolean): Spec => {
    // Names that do not fit across are set aslant, since every column needs its own.
    const isAslant =
      !sideways && isCrowded(dimension) && dimension.values.length > 10 && dimension.values.length <= MOST_ROWS;
    const { axis, ...rest } = bandAxis(sketch, dimension, { sideways: sideways || isAslant, gaps: false });
    const slant = isAslant && { labelAngle: -90, titleAlign: "center", titleX: undefined, titleY: undefined };
    return { ...rest, axis: { ...(axis as Spec), domain: false, ...slant } };
  };
  const legend = {
    title: sketch.sharedCaption(measures),
    ...labelled(ticks, style.ticks(ticks)),
    titlePadding: 10,
    gradientLength: Math.min(220, Math.max(100, height - 24)),
  };
  const color = { field: "value", type: "quantitative", scale: { ...scale, interpolate: "lab" }, legend };
  const fits = values.every(({ text }) => textWidth(text, VALUE_SIZE) < width / across.values.length - 4);
  const layer = [
    {
      mark: { type: "rect", stroke: "white", strokeWidth: across.values.length > 60 ? 0 : 1.5 },
      encoding: { color, ...TIP },
    },
    ...(fits ? [{ mark: { type: "text", text: own("text"), fill: own("ink") } }] : []),
  ];
  const encoding = { x: { field: "x", ...band(across, false) }, y: { field: "y", ...band(down, true) } };
  return [{ width, height, data: { values }, encoding, layer }];
}
