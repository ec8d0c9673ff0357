// Importing this module loads Vega: do it lazily.
import type { Notice } from "../../core/result.ts";
import type { Column } from "../../core/table.ts";
import type { ResultData } from "../results/columns.ts";
import { withColumns } from "./defaults.ts";
import { type ChartDescription, type ChartType, describeChart } from "./description.ts";
import { boxPanels, histogramPanels } from "./distributions.ts";
import { type ChartFacts, faultsOf } from "./facts.ts";
import { heatmapPanels } from "./heatmap.ts";
import { notRendered, noValues, optionUnfit, tooMany } from "./messages.ts";
import { pinsOf } from "./overlays.ts";
import { plotPanels } from "./panels.ts";
import { piePanels } from "./pie.ts";
import { groupMeasures, noteFurtherMeasures, planPlot } from "./plot.ts";
import { renderPng, renderSvg } from "./render.ts";
import { ChartError, nameOf, Sketch, type Spec } from "./sketch.ts";
import { framed } from "./theme.ts";

export interface Chart {
  /** With its columns filled in. */
  description: ChartDescription;
  drawnAs: ChartType;
  svg: string;
  png: Uint8Array;
  facts: ChartFacts;
  /** Why parts of the description are not drawn. */
  omitted: Notice[];
}

interface Setting {
  /** Where the data came from, for the source line. */
  source: string;
  /** Printed above the source line. */
  notes?: readonly string[];
  lang: string;
}

type Draft = Omit<Chart, "png"> & { demerits: number };
type Option = Exclude<keyof ChartDescription, "type" | "title" | "x" | "y" | "series" | "order" | "colours">;

const MAX_POINTS = 60_000;
const OPTIONS: Option[] = ["secondAxis", "highlight", "axis", "fittedLine", "referenceLines", "annotations"];
const PLOT = { panels: plotPanels, options: OPTIONS };
const PIE = { panels: piePanels, options: ["highlight"] as Option[] };
const KINDS: Record<ChartType, { panels(sketch: Sketch): Spec[]; options: Option[] }> = {
  auto: PLOT,
  line: PLOT,
  area: PLOT,
  bar: PLOT,
  stacked: PLOT,
  scatter: PLOT,
  pie: PIE,
  donut: PIE,
  histogram: { panels: histogramPanels, options: ["highlight", "referenceLines"] },
  box: { panels: boxPanels, options: ["highlight", "axis", "referenceLines"] },
  heatmap: { panels: heatmapPanels, options: [] },
};

/** A single row of totals has no dimension: its columns' names become one. */
function transposed(sketch: Sketch): Sketch {
  const { chart, lang } = sketch;
  const [measures = []] = groupMeasures(
    sketch,
    chart.y.map((name) => sketch.column(name)),
  );
  const [item, value] = [sketch.say({ en: "Item", ja: "項目" }), sketch.say({ en: "Value", ja: "値" })];
  const columns: Column[] = [
    { name: item, type: "text", unit: null },
    { name: value, type: "number", unit: measures[0]?.unit ?? null },
  ];
  const rows = measures.map((measure) => [nameOf(measure), sketch.numbers(measure)[0] ?? null]);
  const turned = new Sketch({ columns, rows }, { ...chart, x: item, y: [value], series: null, order: "given" }, lang);
  if (measures.length < chart.y.length) noteFurtherMeasures(turned);
  return turned;
}

function sketchOf(data: ResultData, chart: ChartDescription, lang: string): Sketch {
  // Values that are counted already need only their bars.
  const isCounted = chart.type === "histogram" && chart.x && chart.y.some((name) => name !== chart.x);
  const sketch = new Sketch(data, isCounted ? { ...chart, type: "bar", order: "given" } : chart, lang);
  return !chart.x && data.rows.length === 1 && chart.type !== "box" ? transposed(sketch) : sketch;
}

async function draft(
  data: ResultData,
  description: ChartDescription,
  { source, notes = [], lang }: Setting,
): Promise<Draft> {
  const sketch = sketchOf(data, description, lang);
  const { type, y } = sketch.chart;
  const { panels, options } = KINDS[type];
  const drawsEach = type !== "histogram" && type !== "box";
  if (drawsEach && data.rows.length * y.length > MAX_POINTS) throw sketch.refusal(tooMany, { most: MAX_POINTS });
  const plain = describeChart({});
  for (const option of OPTIONS.filter((each) => !options.includes(each))) {
    if (JSON.stringify(description[option]) !== JSON.stringify(plain[option]))
      sketch.omit(optionUnfit, { option, type });
  }
  const drawn = panels(sketch);
  const ownNotes = sketch.notes.length;
  sketch.notes.unshift(...notes);
  const { svg, facts, complaint } = await renderSvg(framed(sketch, drawn, source));
  if (complaint) throw sketch.refusal(notRendered, { complaint });
  if (facts.marks === 0) throw sketch.refusal(noValues, {});
  const demerits = 2 * faultsOf(facts).length + sketch.omitted.length + (options === OPTIONS ? ownNotes : 0);
  return { description, drawnAs: sketch.drawnAs, svg, facts, omitted: sketch.omitted, demerits };
}

/** Of the ways to fill in the columns, the one with the fewest faults and omissions; of equals, the earliest. */
async function mostLegible(data: ResultData, base: ChartDescription, setting: Setting): Promise<Draft | Notice> {
  let best: Draft | undefined;
  let refusal: Notice | undefined;
  for (const description of base.x || base.y.length > 0 ? [base] : withColumns(data, base)) {
    try {
      const next = await draft(data, description, setting);
      if (!best || next.demerits < best.demerits) best = next;
      if (next.demerits === 0) break;
    } catch (error) {
      if (!(error instanceof ChartError)) throw error;
      refusal ??= error.reason;
    }
  }
  return best ?? refusal ?? noValues.notice(setting.lang, {});
}

/** The chart, or why there is none. Where the description names no columns, code chooses them. */
export async function drawChart(
  data: ResultData,
  description: ChartDescription,
  setting: Setting,
): Promise<Chart | { refused: Notice }> {
  const best = await mostLegible(data, description, setting);
  if ("code" in best) return { refused: best };
  const { demerits: _, ...chart } = best;
  return { ...chart, png: await renderPng(chart.svg) };
}

/** The date or item that each annotation would stand at; undefined for one that has no point. */
export function placesOfAnnotations(
  data: ResultData,
  description: ChartDescription,
  lang: string,
): (string | undefined)[] {
  try {
    const sketch = sketchOf(data, description, lang);
    return pinsOf(sketch, planPlot(sketch)).map((pin) => pin?.place);
  } catch (error) {
    if (error instanceof ChartError) return [];
    throw error;
  }
}

let rehearsed = false;

/** A first chart takes several times as long as a later one, so a wait can be spent on one that is thrown away. */
export async function rehearse(lang: string): Promise<void> {
  if (rehearsed) return;
  rehearsed = true;
  const data: ResultData = { columns: [{ name: "value", type: "number", unit: null }], rows: [[1]] };
  await mostLegible(data, describeChart({ title: "Title" }), { source: "", lang });
}
