// A follow-up that asks for nothing but another chart of the same figures.
import * as english from "../../text/english/analysis.ts";
import * as japanese from "../../text/japanese/analysis.ts";
import type { Analysis } from "../engine.ts";
import { asksForChart, chartTypeIn, FORM_PHRASES, phrases, wishesIn } from "../wishes.ts";
import { RequestText } from "./wording.ts";

const REDRAWING = phrases([...english.REDRAWING, ...english.DECLINING], [...japanese.REDRAWING, ...japanese.DECLINING]);

/** A colour that stands in the `data` may be a value to select by. */
export function asksOnlyToRedraw(request: string, data: string): boolean {
  const wording = new RequestText(request);
  const wishes = wishesIn(request, data);
  for (const pattern of [...FORM_PHRASES, REDRAWING]) wording.takeAll(pattern);
  for (const { words } of wishes) wording.takeName(words);
  return (wishes.length > 0 || asksForChart(request)) && wording.leftover().length === 0;
}

/** The same analysis, drawn as now requested. A chart that keeps its type keeps the wishes that are not made anew. */
export function redrawn(analysis: Analysis, request: string, earlierRequest: string): Analysis {
  const type = chartTypeIn(request);
  const isRecoloured = wishesIn(request).some(({ kind }) => kind === "colour");
  const kept = wishesIn(analysis.request ?? earlierRequest).filter(
    ({ kind }) => !type && !(isRecoloured && kind === "colour"),
  );
  return {
    ...analysis,
    request: [request, ...kept.map(({ words }) => words)].join("\n"),
    charts: analysis.charts.map((chart) => ({ ...chart, type: type ?? chart.type })),
  };
}
