import { z } from "zod";

export const CHART_TYPES = [
  "auto",
  "line",
  "area",
  "bar",
  "stacked",
  "pie",
  "donut",
  "histogram",
  "box",
  "heatmap",
  "scatter",
] as const;
export type ChartType = (typeof CHART_TYPES)[number];

const COLOUR_NAMES = [
  "blue",
  "orange",
  "green",
  "red",
  "purple",
  "sky",
  "brown",
  "grey",
  "black",
  "yellow",
  "pink",
] as const;
export type ColourName = (typeof COLOUR_NAMES)[number];

/** All that a model says of a chart. It names a result's columns and has no place for data. */
export const ChartDescription = z.object({
  type: z.enum(CHART_TYPES).default("auto"),
  title: z.string().default("").describe("What is shown, where and when. No findings and no figures"),
  x: z.string().default(""),
  y: z.array(z.string()).default([]),
  series: z.string().nullable().default(null).describe("A column whose values each get a colour"),
  secondAxis: z.array(z.string()).default([]).describe("Columns or series to draw as lines against a right-hand axis"),
  order: z
    .enum(["auto", "given", "descending", "ascending"])
    .default("auto")
    .describe("Of items; given keeps the rows'"),
  colours: z
    .array(z.object({ of: z.string().describe("A series, a column of y, or an item"), colour: z.enum(COLOUR_NAMES) }))
    .default([]),
  highlight: z.array(z.string()).default([]).describe("Series or items that keep their colour while the rest is grey"),
  axis: z
    .object({ min: z.number().nullable(), max: z.number().nullable(), log: z.boolean() })
    .default({ min: null, max: null, log: false })
    .describe("The axis of amounts"),
  fittedLine: z.boolean().default(false).describe("A least-squares line through a scatter plot"),
  referenceLines: z
    .array(
      z.object({
        at: z.string().describe("mean, median, or a number that the request or a source gives"),
        label: z.string(),
      }),
    )
    .default([]),
  annotations: z
    .array(
      z.object({
        at: z.string().describe("A value of x, or highest, lowest or last"),
        series: z.string().nullable().default(null),
        text: z.string().describe("A few words; code adds the date and value. Cite a cause's evidence, as [E2]"),
      }),
    )
    .default([]),
});
export type ChartDescription = z.output<typeof ChartDescription>;

export function describeChart(fields: z.input<typeof ChartDescription>): ChartDescription {
  return ChartDescription.parse(fields);
}

/** What a model must know to describe a chart; it belongs in the prompt. */
export const CHART_GUIDE = `A chart names columns of its analysis's result. Leave every option empty unless the request asks for it or it makes the point clearer.
- line, area, bar, stacked: x holds dates or items, with one row for each x and series. Several y in one unit share an axis; other units get a panel each, unless they are named in secondAxis. An area with several series is stacked.
- pie, donut: x holds the parts of a whole, and y their amounts.
- histogram: x holds the raw values, and y is empty; code counts them into bins.
- box: y holds the raw values, and x their groups, if any; code finds the quartiles.
- heatmap: x across, series down, y the values; or x down, and a column of y for each place across.
- scatter: x and y hold numbers.
- auto, with x and y empty: code chooses.`;
