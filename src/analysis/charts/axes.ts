import { extent } from "../statistics/samples.ts";
import { textWidth, wrap } from "./font.ts";
import { noLogScale, outOfRange } from "./messages.ts";
import { logTicks, numberStyle, numberTicks, ticksInSteps } from "./numbers.ts";
import type { Sketch, Spec } from "./sketch.ts";
import { keyOf, LABEL_SIZE, labelled, RULE, WIDTH } from "./theme.ts";
import { timeLabels, timeTicks, timeTitle } from "./time.ts";

const BAR_GAP = 0.28;
const END_PADDING = 24;
const SIDE_LABEL = { width: 250, size: LABEL_SIZE, maxLines: 3 };

/** The dates, numbers or items that amounts are set against, in their order. */
export interface Dimension {
  title: string;
  scale: "time" | "number" | "category";
  values: (string | number)[];
}

export interface AmountAxis {
  ticks: number[];
  domain: [number, number];
  /** How far along the axis a value lies, from 0 to 1. */
  share(value: number): number;
  encoding: { type: string; scale: Spec; axis: Spec };
}

interface AmountOptions {
  title: string;
  unit: string | null;
  /** Left open, it starts at zero when the values come near it. */
  fromZero?: boolean;
  /** Places that the axis must reach too, such as reference lines. */
  margin?: number[];
  /** Whether the description's range and scale are for this axis. */
  isMain?: boolean;
  /** It ends on ticks, so that another axis can share its grid; a number says in how many steps. */
  steps?: number | "whole";
}

/** The range and scale that were asked for, less what would hide or distort the values. */
function askedRange(sketch: Sketch, values: readonly number[]): { min?: number; max?: number; log: boolean } {
  const { axis, type } = sketch.chart;
  const [low, high] = extent(values);
  const log = axis.log && low > 0 && type !== "stacked" && type !== "area";
  if (axis.log && !log) sketch.omit(noLogScale, {});
  const [min, max] = [log && !axis.min ? undefined : (axis.min ?? undefined), axis.max ?? undefined];
  if ((min ?? low) <= low && (max ?? high) >= high && (!log || (min ?? low) > 0)) return { min, max, log };
  sketch.omit(outOfRange, { low, high });
  return { log };
}

export function amountAxis(sketch: Sketch, values: readonly number[], options: AmountOptions): AmountAxis {
  const { title, unit, fromZero, margin = [], isMain, steps } = options;
  const asked = isMain ? askedRange(sketch, values) : { log: false };
  const [least, most] = extent([...values, ...margin.filter((value) => !asked.log || value > 0)]);
  const zero = !asked.log && (fromZero ?? (least > 0 && least < most / 3));
  const min = asked.min ?? (zero ? Math.min(0, least) : least);
  const max = asked.max ?? (zero ? Math.max(0, most) : most);
  const linear =
    typeof steps === "number" ? ticksInSteps(min, max, steps) : numberTicks(min, max, values.every(Number.isInteger));
  const round = asked.log ? logTicks(fromZero ? min / 1.5 : min, max) : linear;

  // A value just past a tick must not cost a whole empty step.
  const slack = steps || asked.log ? Infinity : (most - least) * 0.08 || Infinity;
  const [first = min, last = max] = [round[0], round.at(-1)];
  const from = asked.min ?? (least < 0 ? Math.max(first, least - slack) : first);
  const to = asked.max ?? (most > 0 && !fromZero ? Math.min(last, most + slack * 1.5) : last);
  if (asked.log) sketch.note({ en: "Logarithmic scale.", ja: "対数目盛。" });
  else if (fromZero && from > 0)
    sketch.note({ en: "The axis does not start at zero.", ja: "軸は 0 から始まっていません。" });

  const ticks = round.filter((tick) => tick >= from && tick <= to);
  const style = numberStyle(values, unit, sketch.lang);
  const labels = asked.log ? ticks.flatMap((tick) => style.ticks([tick])) : style.ticks(ticks);
  const gridColor = { condition: { test: "datum.value === 0", value: RULE }, value: "#e6e8ec" };
  return {
    ticks,
    domain: [from, to],
    share: (value) => (asked.log ? Math.log(value / from) / Math.log(to / from) : (value - from) / (to - from)),
    encoding: {
      type: "quantitative",
      scale: { domain: [from, to], nice: false, ...(asked.log ? { type: "log" } : { zero: false }) },
      axis: { ...labelled(ticks, labels), title, grid: true, gridColor, domain: false, ticks: false },
    },
  };
}

/** Keeps two or three bars from growing into slabs. */
function outerGap({ values }: Dimension, abreast: number): number {
  return values.length * abreast < 4 ? 0.8 : 0.2;
}

/** The width that one value's label has to itself, with `abreast` bars side by side. */
export function labelRoom(x: Dimension, abreast = 1): number {
  const step = WIDTH / (x.values.length - BAR_GAP + 2 * outerGap(x, abreast));
  return abreast > 1 ? (step * (1 - BAR_GAP)) / abreast : step - 4;
}

/** Whether the items' names would not fit beneath their marks. */
export function isCrowded(x: Dimension): boolean {
  return x.scale === "category" && x.values.some((value) => textWidth(String(value), LABEL_SIZE) > labelRoom(x) - 6);
}

export function sideLabels({ values }: Dimension): string[][] {
  return values.map((value) => wrap(String(value), SIDE_LABEL));
}

/** Every nth value, so that their labels keep apart. */
function thinned<T>(values: readonly T[], labels: readonly string[][]): T[] {
  const widest = labels.reduce((most, [first = ""]) => Math.max(most, textWidth(first, LABEL_SIZE)), 0);
  const every = Math.ceil((values.length * (widest + 10)) / WIDTH);
  return values.filter((_, index) => index % every === 0);
}

/** A place for each value, as for bars. Sideways, it runs down the left edge. */
export function bandAxis(sketch: Sketch, x: Dimension, { sideways = false, abreast = 1, gaps = true } = {}): Spec {
  const { title, scale, values } = x;
  const write = (some: readonly (string | number)[]): string[][] => {
    if (scale === "time") return timeLabels(some as number[], sketch.lang);
    // Names wrap to their place, unless that would leave room for hardly a word.
    const width = sideways || labelRoom(x) < 60 ? SIDE_LABEL.width : labelRoom(x) - 12;
    return some.map((value) => wrap(String(value), { ...SIDE_LABEL, width }));
  };
  const shown = sideways ? values : thinned(values, write(values));
  const placing = sideways ? { titleAlign: "right", titleX: -7, titleY: -4 } : { labelAngle: 0 };
  return {
    type: "ordinal",
    scale: { domain: values.map(keyOf), ...(gaps && { paddingInner: BAR_GAP, paddingOuter: outerGap(x, abreast) }) },
    axis: { ...labelled(shown, write(shown)), title, ticks: false, ...placing },
  };
}

/** The axis along which lines and points run. */
export function continuousAxis(sketch: Sketch, x: Dimension, { padded = true } = {}): Spec {
  const { title, scale } = x;
  if (scale === "category") return bandAxis(sketch, x, { gaps: false });
  const values = x.values as number[];
  if (scale === "number") return amountAxis(sketch, values, { title, unit: null, fromZero: false }).encoding;
  const ticks = timeTicks(values);
  const domain = [Math.min(ticks[0] ?? Infinity, Number(values[0])), values.at(-1)];
  const { lang } = sketch;
  const axis = { ...labelled(ticks, timeLabels(ticks, lang)), title: timeTitle(title, ticks, lang), grid: false };
  return { type: "quantitative", scale: { domain, padding: padded ? END_PADDING : 0, nice: false, zero: false }, axis };
}

/** About how far from the left edge a value is drawn. */
export function pixelOf({ scale, values }: Dimension, value: string | number): number {
  if (scale === "category") return ((values.indexOf(value) + 0.5) / values.length) * WIDTH;
  const [first, last] = [Number(values[0]), Number(values.at(-1))];
  return END_PADDING + ((Number(value) - first) / (last - first || 1)) * (WIDTH - 2 * END_PADDING);
}
