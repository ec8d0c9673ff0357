// The charts of one result. Code draws them from the result's rows, and every word on them is checked first.

import { isWorthAChart } from "../../analysis/charts/defaults.ts";
import { type ChartDescription, describeChart } from "../../analysis/charts/description.ts";
import { faultsOf } from "../../analysis/charts/facts.ts";
import type { Analysis, DrawnFigure } from "../../analysis/engine.ts";
import { isPlainLabel } from "../../analysis/lineage/labels.ts";
import { measuresOf, type ResultData } from "../../analysis/results/columns.ts";
import { asksForChart, chartTypeIn, type Wish, wishesIn } from "../../analysis/wishes.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Notice } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { checkAnnotations, withSourcedLines } from "./annotations.ts";
import { noChart } from "./messages.ts";
import { checkedTitle } from "./own-words.ts";
import type { DrawnChart } from "./state.ts";

export type Picture = Omit<DrawnChart, "name"> & { svg: string; png: Uint8Array };

export interface ChartSubject {
  name: string;
  table: ResultData;
  analysis: Analysis;
  title: string;
  /** For the source line. */
  credit: string;
  /** What a title may take its figures from. */
  basis: LabelledEvidence[];
  /** The result's own evidence, then the passages that an annotation may cite. */
  citable: LabelledEvidence[];
  /** The texts in which a reference line's value has a source. */
  grounds: string[];
  /** No other result makes a better chart. */
  isBest: boolean;
}

const MOST_CHARTS = 3;

/** matplotlib's figures, less those with no marks or with a text that the result does not bear out. */
export function soundFigures(
  run: RunContext,
  figures: readonly DrawnFigure[],
  { title, basis }: ChartSubject,
): Picture[] {
  const holds = (text: string): boolean => !/\d|:\/\//.test(text) || checkedTitle(run, text, basis) !== undefined;
  return figures
    .filter(({ facts }) => facts.marks > 0 && facts.texts.every(holds))
    .map(({ png, svg, facts }) => ({
      title: checkedTitle(run, facts.title, basis) ?? title,
      svg,
      png: Buffer.from(png, "base64"),
      faults: faultsOf({ ...facts, overlapping: [] }),
      notes: [],
    }));
}

/** The names and values of some results, and those that their code selects by. */
function wordsOf(results: readonly LabelledEvidence[]): string {
  return results.map(({ text, derivation }) => `${text}\n${derivation}`).join("\n");
}

/** With no model to describe it, a chart takes from the request's words what they settle beyond doubt. */
function asRequested(input: string, { table, citable }: ChartSubject, given: ChartDescription): ChartDescription {
  const wishes = wishesIn(input, wordsOf(citable.slice(0, 1)));
  const options = wishes.flatMap((wish) => (wish.kind === "option" ? wish.option : []));
  const types = wishes.flatMap((wish) => (wish.kind === "type" ? wish.type : []));
  const colours = wishes.flatMap((wish) => (wish.kind === "colour" ? wish.colour : []));
  const [first, ...others] = measuresOf(table).map(({ name }) => name);
  const hasSecondAxis = options.includes("secondAxis") || (types.includes("bar") && types.includes("line"));
  const type = chartTypeIn(input) ?? (options.includes("fittedLine") && others.length > 0 ? "scatter" : undefined);
  return {
    ...given,
    ...(type && { type, x: "", y: [], series: null }),
    secondAxis: hasSecondAxis ? others.slice(-1) : [],
    colours:
      first && others.length === 0 && colours.length === 1 ? colours.map((colour) => ({ of: first, colour })) : [],
    axis: { ...given.axis, log: options.includes("log") },
    fittedLine: options.includes("fittedLine"),
  };
}

/** A model may choose to have no chart, but not where the request asks for one. */
function descriptionsOf({ request }: RunContext, subject: ChartSubject): ChartDescription[] {
  const { analysis, table, isBest } = subject;
  const input = analysis.request ?? request.input;
  const isAskedFor = isBest && asksForChart(input);
  if (analysis.engine === "sql" && !analysis.exempt && !(isAskedFor && analysis.charts.length === 0)) {
    return analysis.charts.slice(0, MOST_CHARTS);
  }
  if (analysis.charts.length === 0 && !isAskedFor && !isWorthAChart(table)) return [];
  const given = analysis.charts.length > 0 ? analysis.charts : [describeChart({})];
  return analysis.exempt ? given.map((chart) => asRequested(input, subject, chart)) : given;
}

/** What was drawn, and why anything else was not. Where every description is refused, code's own choice stands in. */
export async function drawCharts(
  job: Job,
  subject: ChartSubject,
): Promise<{ pictures: Picture[]; refusals: Notice[] }> {
  const { run } = job;
  const { lang } = run.request;
  const { name, table, analysis, basis, credit } = subject;
  const descriptions = descriptionsOf(run, subject);
  if (descriptions.length === 0) return { pictures: [], refusals: [] };
  const { drawChart, placesOfAnnotations } = await import("../../analysis/charts/draw.ts");
  const known = [...subject.grounds, ...[...basis, ...subject.citable].map(({ text }) => text)].join("\n");
  const [pictures, refusals]: [Picture[], Notice[]] = [[], []];

  async function draw(given: ChartDescription, index: number): Promise<Notice[]> {
    const title = (analysis.exempt ? given.title : checkedTitle(run, given.title, basis)) || subject.title;
    const lines = withSourcedLines(given, (label) => isPlainLabel(label, known), known, lang);
    const places = given.annotations.length > 0 ? placesOfAnnotations(table, given, lang) : [];
    const notes = await checkAnnotations(branchOf(job, `${name}.${index}`), given.annotations, places, subject.citable);
    const description = { ...given, title, referenceLines: lines.kept, annotations: notes.kept };
    const chart = await drawChart(table, description, { source: credit, notes: analysis.notes, lang });
    if ("refused" in chart) return [noChart.notice(lang, { title, cause: chart.refused })];
    const { svg, png, facts, omitted, drawnAs } = chart;
    pictures.push({
      title,
      svg,
      png,
      faults: faultsOf(facts),
      notes: notes.parts,
      drawn: { ...chart.description, drawnAs },
    });
    return [...lines.omitted, ...notes.omitted, ...omitted].map((cause) => noChart.notice(lang, { title, cause }));
  }

  for (const [index, description] of descriptions.entries()) refusals.push(...(await draw(description, index)));
  if (pictures.length === 0 && isWorthAChart(table)) await draw(describeChart({}), descriptions.length);
  // Code's own idea of a chart is no request of anyone's.
  const isUnasked =
    (analysis.exempt || analysis.charts.length === 0) && wishesIn(analysis.request ?? run.request.input).length === 0;
  return { pictures, refusals: isUnasked ? [] : refusals };
}

/** The words of the request that ask for something which none of the charts has. */
export function unmetWishes(
  input: string,
  charts: readonly DrawnChart[],
  results: readonly LabelledEvidence[],
): string[] {
  const drawn = charts.flatMap((chart) => chart.drawn ?? []);
  // What matplotlib drew cannot be told from its figure.
  if (drawn.length < charts.length) return [];
  const has = (wish: Wish, chart: (typeof drawn)[number]): boolean => {
    if (wish.kind === "colour") return chart.colours.some(({ colour }) => colour === wish.colour);
    if (wish.kind === "type") {
      const also = [
        chart.secondAxis.length > 0 && "line",
        chart.drawnAs === "stacked" && "bar",
        chart.drawnAs === "area" && "stacked",
        chart.drawnAs === "donut" && "pie",
      ];
      return [chart.type, chart.drawnAs, ...also].includes(wish.type);
    }
    if (wish.option === "log") return chart.axis.log;
    return wish.option === "fittedLine" ? chart.fittedLine : chart[wish.option].length > 0;
  };
  return wishesIn(input, wordsOf(results))
    .filter((wish) => !drawn.some((chart) => has(wish, chart)))
    .map(({ words }) => words);
}
