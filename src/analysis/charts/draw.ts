import { type ChartData, type ChartDescription, defaultCharts } from "./description.ts";
import { type ChartFacts, faultsOf } from "./facts.ts";
import { ChartError, planPlot } from "./plot.ts";
import { renderPng, renderSvg } from "./render.ts";
import { toVegaLite } from "./spec.ts";

interface Chart {
  description: ChartDescription;
  svg: string;
  png: Uint8Array;
  facts: ChartFacts;
}

interface ChartOptions {
  /** In order of preference. */
  candidates: readonly ChartDescription[];
  /** Replaces their type, or the default's, where the data can be drawn that way. */
  type?: ChartDescription["type"];
  /** For a default chart. */
  title: string;
  /** Where the data came from, for the source line. */
  source: string;
  /** Printed above the source line. */
  notes?: readonly string[];
  lang: string;
}

type Draft = Pick<Chart, "description" | "svg" | "facts"> & { demerits: number };

/** The draft with the fewest faults and omissions; of equals, the earliest. */
async function mostLegible(
  data: ChartData,
  descriptions: readonly ChartDescription[],
  { source, notes = [], lang }: ChartOptions,
): Promise<Draft | undefined> {
  let best: Draft | undefined;
  for (const description of descriptions) {
    try {
      const plot = planPlot(data, description, lang);
      const { svg, facts } = await renderSvg(
        toVegaLite({ ...plot, notes: [...notes, ...plot.notes] }, { title: description.title, source, lang }),
      );
      if (facts.marks === 0) throw new ChartError("The chart has no marks.");
      const demerits = 2 * faultsOf(facts).length + plot.notes.length;
      if (!best || demerits < best.demerits) best = { description, svg, facts, demerits };
      if (demerits === 0) break;
    } catch (error) {
      if (!(error instanceof ChartError)) throw error;
    }
  }
  return best;
}

/**
 * Draws the most legible candidate, or a default chart when none is usable. There is no chart when the data holds
 * nothing to plot. Importing this module loads Vega: do it lazily.
 */
export async function drawChart(data: ChartData, options: ChartOptions): Promise<Chart | undefined> {
  const { candidates, type, title } = options;
  const best = async (charts: readonly ChartDescription[]): Promise<Draft | undefined> => {
    const retyped = type ? charts.map((chart) => ({ ...chart, type })) : [];
    return (await mostLegible(data, retyped, options)) ?? mostLegible(data, charts, options);
  };
  const draft = (await best(candidates)) ?? (await best(defaultCharts(data, title)));
  if (!draft) return undefined;
  const { description, svg, facts } = draft;
  return { description, svg, png: await renderPng(svg), facts };
}

let rehearsed = false;

/** A first chart takes several times as long as a later one, so a wait can be spent on one that is thrown away. */
export async function rehearse(lang: string): Promise<void> {
  if (rehearsed) return;
  rehearsed = true;
  const data: ChartData = { columns: [{ name: "value", type: "number", unit: null }], rows: [[1]] };
  await mostLegible(data, defaultCharts(data, "Title"), { candidates: [], title: "", source: "", lang });
}
