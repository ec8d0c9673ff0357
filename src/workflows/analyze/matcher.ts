// The analyst's part when there is no model: code matches each request with the tables.
import { type Match, matchRequest } from "../../analysis/matching/match.ts";
import { redrawn } from "../../analysis/matching/redrawing.ts";
import type { Probe } from "../../analysis/matching/shape.ts";
import { NO_ROWS } from "../../analysis/material.ts";
import { asksWhy } from "../../analysis/wishes.ts";
import { distinctBy } from "../../core/lists.ts";
import type { Notice } from "../../core/result.ts";
import type { TableJob } from "../kit/table-session.ts";
import { compute } from "./compute.ts";
import { type EarlierWork, workToRedraw } from "./handover.ts";
import { periodNotInData, planItemUnmet, requestUnmatched } from "./messages.ts";
import type { AnalyzeState, Visit } from "./state.ts";

const REQUEST_SEPARATOR = "; ";
/** Gaps in a result's figures, which no other chart closes. */
const LASTING_GAPS = ["request_unmatched", "plan_item_unmet", "not_in_data", "period_not_in_data", "too_few_points"];

function gapsOf({ analyses: [nearest], kind, unmatched, outside }: Match, isOverview: boolean, lang: string): Notice[] {
  const query = kind !== "answer" && nearest && { title: nearest.title, sql: nearest.code };
  return [
    ...(outside ? [periodNotInData.notice(lang, outside)] : []),
    ...(query ? [requestUnmatched.notice(lang, { words: unmatched, isOverview, ...query })] : []),
  ];
}

/** Computes each request by itself. Of several, one that gives no result is named. */
async function answer(
  state: AnalyzeState,
  job: TableJob,
  requests: readonly string[],
  drawnAs?: string,
): Promise<Visit> {
  const { run, session } = job;
  const { lang } = run.request;
  const { tables } = await session.describe(run);
  const probe: Probe = async (code) => {
    const { outcome } = await session.run(run, { engine: "sql", code, exempt: true });
    return (outcome.ok && outcome.tables[0]?.rows) || [];
  };
  const matches: (Match & { input: string })[] = [];
  for (const input of requests)
    matches.push({ input, ...(await matchRequest({ ...run.request, input }, tables, probe)) });

  const isAlone = matches.length === 1;
  const shown = matches.filter(({ kind }) => kind === "answer" || (kind === "overview" && isAlone));
  const analyses = shown.flatMap(({ input, analyses }) =>
    analyses.map((analysis) => (drawnAs ? redrawn(analysis, drawnAs, input) : { ...analysis, request: input })),
  );
  const { results, failures } = await compute(
    job,
    state,
    distinctBy(analyses, ({ code, request }) => code + request),
  );
  const missing = matches.flatMap((match) => {
    const gaps = gapsOf(match, shown.includes(match), lang);
    const isComputed =
      shown.includes(match) &&
      match.analyses.some(({ code }) => results.some(({ analysis }) => analysis.code === code));
    return isAlone || isComputed ? gaps : [planItemUnmet.notice(lang, { item: match.input, cause: gaps[0] })];
  });
  const points = Math.max(...matches.map((match) => match.points));
  const columns = tables.flatMap((table) => table.columns.map(({ name }) => name));
  return {
    results,
    // That no row meets the request is a finding, not a fault of the code.
    failures: failures.filter(({ problem }) => problem !== NO_ROWS),
    missing,
    byCode: shown[0]?.kind ?? "doubtful",
    suggestion: matches.find(({ kind }) => kind !== "answer")?.analyses[0] ?? null,
    need: (state.need.points === null || !job.models.planner) && points > 1 ? { kind: "series", points } : state.need,
    reasons: job.models.planner ? state.reasons : requests.filter((request) => asksWhy(request, columns)),
  };
}

/** The earlier results in another chart. With a new file, the earlier request is answered afresh. */
async function redraw(state: AnalyzeState, job: TableJob, { requests, analyses }: EarlierWork): Promise<Visit> {
  const { input } = job.run.request;
  const [earlierRequest = input] = requests;
  if (analyses.length === 0 || state.inputs.some(({ carried }) => !carried)) {
    return answer(state, job, earlierRequest.split(REQUEST_SEPARATOR), input);
  }
  const missing = job.earlier?.result.gaps.filter(({ code }) => LASTING_GAPS.includes(code)) ?? [];
  const again = analyses.map((analysis) => redrawn(analysis, input, earlierRequest));
  const wasOverview = missing.some(({ code, values }) => code === "request_unmatched" && values?.isOverview);
  return { ...(await compute(job, state, again)), missing, byCode: wasOverview ? "overview" : "answer" };
}

/** What code is to answer: the items of an edited plan, or else the request. */
function requestsOf({ requests }: AnalyzeState, { run }: TableJob): string[] {
  return requests.length > 0 ? requests : [run.request.input];
}

function redrawing(state: AnalyzeState, job: TableJob): Promise<EarlierWork | undefined> {
  const isUnedited = state.requests.every((request) => request === job.run.request.input);
  return isUnedited ? workToRedraw(job) : Promise.resolve(undefined);
}

/** What code's results answer, in one line. Another chart still answers the request before it. */
export async function matchedRequest(state: AnalyzeState, job: TableJob): Promise<string> {
  return (await redrawing(state, job))?.requests[0] ?? requestsOf(state, job).join(REQUEST_SEPARATOR);
}

export async function byMatching(state: AnalyzeState, job: TableJob): Promise<Visit> {
  const earlier = await redrawing(state, job);
  return earlier ? redraw(state, job, earlier) : answer(state, job, requestsOf(state, job));
}
