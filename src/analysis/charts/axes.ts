import { textWidth, wrap } from "./font.ts";
import { numberStyle, numberTicks } from "./numbers.ts";
import type { Plot } from "./plot.ts";
import { timeLabels, timeTicks, timeTitle } from "./time.ts";

export const WIDTH = 760;
export const LABEL_SIZE = 13;
const BAR_GAP = 0.28;
const SIDE_LABEL = { width: 250, size: LABEL_SIZE, maxLines: 3 };

/** A fragment of Vega-Lite. */
export type Spec = Record<string, unknown>;

/** An axis or legend with exactly these entries and labels. */
export function labelled(values: readonly (string | number)[], labels: readonly (string | string[])[]): Spec {
  const position = typeof values[0] === "number" ? "+datum.value" : "datum.value";
  const keys = values.map(keyOf);
  return { values: keys, labelExpr: `${literal(labels)}[indexof(${literal(keys)}, ${position})]` };
}

/** Vega's expression parser takes some strings, such as "if", for names. So no text from the data is written bare. */
export function keyOf(value: string | number): string | number {
  return typeof value === "string" ? `_${value}` : value;
}

/** A value as a Vega expression. */
export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(",")}]`;
  if (typeof value !== "string") return String(value);
  const escaped = JSON.stringify(keyOf(value)).replace(
    /[\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16)}`,
  );
  return `slice(${escaped}, 1)`;
}

interface AmountAxis {
  title: string;
  unit: string | null;
  lang: string;
  /** Left open, it starts at zero when the values come near it. */
  fromZero: boolean | undefined;
  /** Places below the values that the axis must reach too. */
  margin?: number[];
}

export function amountAxis(
  values: readonly number[],
  { title, unit, lang, fromZero, margin = [] }: AmountAxis,
): { type: string; scale: Spec; axis: Spec } {
  const min = [...values, ...margin].reduce((a, b) => Math.min(a, b));
  const max = values.reduce((a, b) => Math.max(a, b));
  const zero = fromZero ?? (min > 0 && min < max / 3);
  const round = numberTicks(
    zero ? Math.min(0, min) : min,
    zero ? Math.max(0, max) : max,
    values.every(Number.isInteger),
  );

  // A value just past a tick must not cost a whole empty step.
  const slack = (max - min) * 0.08 || Infinity;
  const from = min < 0 ? Math.max(round[0] ?? min, min - slack) : (round[0] ?? min);
  const to = max > 0 && !fromZero ? Math.min(round.at(-1) ?? max, max + slack * 1.5) : (round.at(-1) ?? max);
  const ticks = round.filter((tick) => tick >= from && tick <= to);
  return {
    type: "quantitative",
    scale: { domain: [from, to], nice: false, zero: false },
    axis: {
      ...labelled(ticks, numberStyle(values, unit, lang).ticks(ticks)),
      title,
      grid: true,
      gridColor: { condition: { test: "datum.value === 0", value: "#8a919c" }, value: "#e6e8ec" },
      domain: false,
      ticks: false,
    },
  };
}

/** Keeps two or three bars from growing into slabs. */
function outerGap({ x, series }: Plot): number {
  return x.values.length * Math.max(1, series.length) < 4 ? 0.8 : 0.2;
}

/** The width that one value's label has to itself, with `abreast` bars side by side. */
export function labelRoom(plot: Plot, abreast: number): number {
  const step = WIDTH / (plot.x.values.length - BAR_GAP + 2 * outerGap(plot));
  return abreast > 1 ? (step * (1 - BAR_GAP)) / abreast : step - 4;
}

/** Bars lie on their side when their labels would not fit beneath them. */
export function liesSideways(plot: Plot): boolean {
  const { mark, x } = plot;
  if (x.scale !== "category" || mark === "line") return false;
  const room = labelRoom(plot, 1) - 6;
  return x.values.some((value) => textWidth(String(value), LABEL_SIZE) > room);
}

export function sideLabels({ x }: Plot): string[][] {
  return x.values.map((value) => wrap(String(value), SIDE_LABEL));
}

/** Every nth value, so that their labels keep apart. */
function thinned<T>(values: readonly T[], labelWidth: number): T[] {
  const every = Math.ceil((values.length * (labelWidth + 10)) / WIDTH);
  return values.filter((_, index) => index % every === 0);
}

/** The axis of dates, categories or numbers that the amounts are set against. */
export function dimensionAxis(plot: Plot, lang: string): Spec {
  const { title, scale, values } = plot.x;
  const continuous = plot.mark === "line" || plot.mark === "scatter";
  if (scale === "number" && continuous) {
    return amountAxis(values as number[], { title, unit: null, lang, fromZero: false });
  }
  if (scale === "time" && continuous) {
    const ticks = timeTicks(values as number[]);
    const domain = [Math.min(ticks[0] ?? Infinity, Number(values[0])), values.at(-1)];
    const axis = { ...labelled(ticks, timeLabels(ticks, lang)), title: timeTitle(title, ticks, lang), grid: false };
    return { type: "quantitative", scale: { domain, padding: 24, nice: false, zero: false }, axis };
  }

  const discrete = (shown: readonly (string | number)[], labels: string[][]): Spec => ({
    type: "ordinal",
    scale: {
      domain: values.map(keyOf),
      ...(continuous ? {} : { paddingInner: BAR_GAP, paddingOuter: outerGap(plot) }),
    },
    axis: { ...labelled(shown, labels), title, ticks: false, labelAngle: 0 },
  });
  if (liesSideways(plot)) return discrete(values, sideLabels(plot));
  const widest = (labels: string[][]): number =>
    labels.flat().reduce((max, text) => Math.max(max, textWidth(text, LABEL_SIZE)), 0);
  const write = (shown: readonly (string | number)[]): string[][] =>
    scale === "time" ? timeLabels(shown as number[], lang) : shown.map((value) => wrap(String(value), SIDE_LABEL));
  const shown = thinned(values, widest(write(values).map((lines) => lines.slice(0, 1))));
  return discrete(shown, write(shown));
}
