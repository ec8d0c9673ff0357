// The look that all charts share: colours, type, legends, and the title and source around them.
import type { TopLevelSpec } from "vega-lite";
import type { ColourName } from "./description.ts";
import { FONT_FAMILY, wrap } from "./font.ts";
import { noSuchName } from "./messages.ts";
import type { Sketch, Spec } from "./sketch.ts";

export const WIDTH = 760;
export const HEIGHT = 380;
export const LABEL_SIZE = 13;
export const VALUE_SIZE = 12;
export const INK = "#1c2330";
export const MUTED = "#555e6d";
export const RULE = "#8a919c";
export const FADED = "#c3c8d0";
const TITLE_SIZE = 20;
const FOOT_SIZE = 11;
const NAMES_IN_A_MESSAGE = 12;

/** The first eight are told apart with the common kinds of colour blindness, and dark enough for a thin line. */
export const COLOURS: Record<ColourName, string> = {
  blue: "#1f62b3",
  orange: "#e07b00",
  green: "#16936f",
  red: "#c8402f",
  purple: "#8a5cc2",
  sky: "#4aaede",
  brown: "#8c6239",
  grey: "#5c6470",
  black: INK,
  yellow: "#e0b400",
  pink: "#d9649b",
};

const CAPTION = { titleFontSize: LABEL_SIZE, titleFontWeight: "normal", titleColor: MUTED, titleLimit: 0 };
const LABELS = { labelFontSize: LABEL_SIZE, labelColor: INK, labelLimit: 0 };
const CONFIG = {
  font: FONT_FAMILY,
  aria: false,
  view: { stroke: null },
  mark: { color: COLOURS.blue },
  text: { color: INK, fontSize: VALUE_SIZE, lineHeight: 16 },
  axis: {
    ...LABELS,
    ...CAPTION,
    labelPadding: 7,
    labelLineHeight: 17,
    labelOverlap: false,
    labelFlush: false,
    titlePadding: 10,
    domainColor: RULE,
    tickColor: RULE,
  },
  // Level above its axis: Japanese does not read well turned on its side.
  axisY: { titleAngle: 0, titleAlign: "left", titleBaseline: "bottom", titleX: 0, titleY: -20, maxExtent: 400 },
  legend: { ...LABELS, ...CAPTION, rowPadding: 7, symbolStrokeWidth: 3, symbolOpacity: 1 },
};

/** Vega's expression parser takes some strings, such as "if", for names. So no text from the data is written bare. */
export function keyOf(value: string | number): string | number {
  return typeof value === "string" ? `_${value}` : value;
}

/** A value as a Vega expression. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(",")}]`;
  if (typeof value !== "string") return String(value);
  const escaped = JSON.stringify(keyOf(value)).replace(
    /[\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16)}`,
  );
  return `slice(${escaped}, 1)`;
}

/** An axis or legend with exactly these entries and labels. */
export function labelled(values: readonly (string | number)[], labels: readonly (string | string[])[]): Spec {
  const position = typeof values[0] === "number" ? "+datum.value" : "datum.value";
  const keys = values.map(keyOf);
  return { values: keys, labelExpr: `${literal(labels)}[indexof(${literal(keys)}, ${position})]` };
}

/** A property of a mark that each datum gives for itself. */
export function own(field: string): Spec {
  return { expr: `datum.${field}` };
}

/** What pointing at a mark shows: each datum's `tip`. */
export const TIP = { tooltip: { field: "tip" } };

/** The colour that the description gives a name, or grey where it highlights another of `names`. */
export function chosenColour(sketch: Sketch, name: string, names: readonly string[]): string | undefined {
  const { colours, highlight } = sketch.chart;
  const chosen = colours.find(({ of }) => sketch.refersTo(of, name));
  if (chosen) return COLOURS[chosen.colour];
  const isLit = (each: string): boolean => highlight.some((written) => sketch.refersTo(written, each));
  return !isLit(name) && names.some(isLit) ? FADED : undefined;
}

/** A colour for each series: those that were chosen, and for the rest the first that are free. */
export function seriesColours(sketch: Sketch, series: readonly string[]): Map<string, string> {
  const chosen = series.map((name) => chosenColour(sketch, name, series));
  const free = Object.values(COLOURS).filter((colour) => !chosen.includes(colour));
  return new Map(series.map((name, at) => [name, chosen[at] ?? free.shift() ?? FADED]));
}

/** Notes a colour, a highlight or a second axis that is for none of `names`. */
export function checkNames(sketch: Sketch, names: readonly string[]): void {
  const { colours, highlight, secondAxis } = sketch.chart;
  const written = [...colours.map(({ of }) => of), ...highlight, ...secondAxis];
  if (written.every((each) => names.some((name) => sketch.refersTo(each, name)))) return;
  sketch.omit(noSuchName, { names: [...new Set(names)].filter(Boolean).slice(0, NAMES_IN_A_MESSAGE) });
}

/** Colours each datum by its `series`, with a legend. */
export function byColour(
  colours: ReadonlyMap<string, string>,
  title: string | null,
  labels = [...colours.keys()],
): Spec {
  const series = [...colours.keys()];
  const lines = labels.map((label) => wrap(label, { width: 190, size: LABEL_SIZE, maxLines: 3 }));
  const scale = { domain: series.map(keyOf), range: [...colours.values()] };
  return { field: "series", type: "nominal", scale, legend: { title, ...labelled(series, lines) } };
}

/** The whole picture. Data enters under fixed field names, so that no column's name is ever parsed. */
export function framed(sketch: Sketch, panels: readonly Spec[], source: string): TopLevelSpec {
  const credit = sketch.say({ en: `Source: ${source}`, ja: `出典：${source}` });
  const foot = [...sketch.notes, credit].flatMap((line) => wrap(line, { width: WIDTH, size: FOOT_SIZE, maxLines: 4 }));
  const heading = wrap(sketch.chart.title, { width: WIDTH, size: TITLE_SIZE, maxLines: 3, weight: "bold" });
  const footStyle = { fontSize: FOOT_SIZE, fontWeight: "normal", color: MUTED, lineHeight: 16 };
  return {
    config: CONFIG,
    background: "white",
    padding: 28,
    title: { text: heading, anchor: "start", fontSize: TITLE_SIZE, lineHeight: 28, color: INK, offset: 20 },
    vconcat: [
      {
        title: { text: foot, orient: "bottom", anchor: "start", offset: 14, ...footStyle },
        vconcat: panels,
        spacing: 24,
        resolve: { scale: { color: "independent", xOffset: "independent", yOffset: "independent" } },
      },
    ],
  } as unknown as TopLevelSpec;
}
