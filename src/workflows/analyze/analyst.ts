import type { Analysis } from "../../analysis/engine.ts";
import { NO_ROWS, presentOutcome, presentTables } from "../../analysis/material.ts";
import { UsageError } from "../../core/errors.ts";
import type { Model } from "../../core/model.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { presentEarlier } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { TableJob } from "../kit/table-session.ts";
import { compute, constantsFrom } from "./compute.ts";
import { earlierWork, workToRevise } from "./handover.ts";
import { byMatching } from "./matcher.ts";
import { badQuery, notInData, planItemUnmet } from "./messages.ts";
import { plainLines, titleFromRequest } from "./own-words.ts";
import { analystPrompt, Work } from "./prompts.ts";
import type { AnalyzeState, AnalyzeUpdate, FailedCode, Visit } from "./state.ts";

const MOST_ANALYSES = 6;
const MOST_EXPLORATIONS = 2;
const COLUMNS_IN_A_HINT = 20;

/** The user's own query. Only they can mend it, so its failure is the run's. Finding no rows is an answer. */
async function byUsersQuery(state: AnalyzeState, job: TableJob, code: string): Promise<Visit> {
  const { run, session } = job;
  const title = titleFromRequest(run.request.input);
  const computed = await compute(job, state, [
    { name: "result", title, engine: "sql", code, exempt: true, charts: [] },
  ]);
  const [failure] = computed.failures;
  const { input, lang } = run.request;
  const added = state.requests.filter((item) => item !== input);
  if (!failure) return { ...computed, missing: added.map((item) => planItemUnmet.notice(lang, { item })) };
  if (failure.problem === NO_ROWS) return { results: [], failures: [], missing: [notInData.notice(lang, {})] };
  const tables = (await session.list(run)).tables.map(({ name, columns }) => {
    const names = columns.slice(0, COLUMNS_IN_A_HINT).map((column) => column.name);
    return `"${name}" (${names.join(", ")}${columns.length > names.length ? ", …" : ""})`;
  });
  throw badQuery.error(UsageError, { problem: failure.problem, tables: tables.join("; ") });
}

function report({ code, problem }: FailedCode): string {
  return `This code:\n${code}\nwas not accepted: ${problem}`;
}

function asWritten({ name, title, code, charts }: Analysis): string {
  return JSON.stringify({ name, title, code, charts });
}

/** The earlier analyses in their order, each replaced by the one of its name, and then those that are new. */
function revise(earlier: readonly Analysis[], changed: readonly Analysis[], dropped: readonly string[]): Analysis[] {
  const byName = new Map([...earlier, ...changed].map((analysis) => [analysis.name, analysis]));
  return [...byName.values()].filter((analysis) => changed.includes(analysis) || !dropped.includes(analysis.name));
}

async function byModel(state: AnalyzeState, job: TableJob, model: Model): Promise<Visit> {
  const { run, session } = job;
  const { options, lang } = run.request;
  const engine = options.engine ?? "sql";
  const [earlier, revised, grounds] = [
    await earlierWork(job),
    await workToRevise(job),
    await constantsFrom(job, state),
  ];
  const tables = presentTables((await session.describe(run)).tables);
  const background = run.ledger.label(state.evidence).filter(({ hash }) => state.background.includes(hash));
  const material = [
    ...tables,
    ...background.map(presentEvidence),
    (revised ? undefined : presentEarlier(job.earlier)) ?? "",
  ].filter(Boolean);
  const history = [
    ...new Set(state.results.map(({ analysis }) => `This analysis gave a result:\n${asWritten(analysis)}`)),
    ...state.failures.map(report),
  ];
  // A Python cell may lean on those that ran before it, in this visit or the last.
  const last = state.results.at(-1)?.analysis ?? revised?.analyses.at(-1);
  const cells = engine === "python" && last?.engine === "python" ? [...(last.after ?? []), last.code] : [];
  const withCells = (code: string): Pick<Analysis, "engine" | "code" | "after"> => ({
    engine,
    code,
    after: engine === "python" ? cells.filter((cell) => cell !== code) : [],
  });
  const before = {
    requests: earlier?.requests ?? [],
    analyses: earlier?.analyses.map(asWritten) ?? [],
    revises: revised !== undefined,
  };

  for (let explorations = 0; ; explorations += 1) {
    const mayExplore = explorations < MOST_EXPLORATIONS;
    const work = await model.structured(
      run,
      analystPrompt(run.request, state, { engine, material, history, mayExplore, before }),
      Work,
    );
    const distinct = [...new Map(work.analyses.map((each) => [each.code.trim(), each]))].slice(0, MOST_ANALYSES);
    const changed: Analysis[] = [];
    for (const [code, { purpose, name, title, charts }] of distinct) {
      if (purpose === "deliver") {
        changed.push({ ...withCells(code), name, title, charts });
        cells.push(code);
        continue;
      }
      const { outcome } = await session.run(run, withCells(code), grounds);
      history.push(
        outcome.ok
          ? `This code:\n${code}\ngave:\n${presentOutcome(outcome)}`
          : report({ code, problem: outcome.message }),
      );
      if (outcome.ok) cells.push(code);
    }
    if (changed.length === 0 && distinct.length > 0 && mayExplore) continue;

    const analyses = revised ? revise(revised.analyses, changed, work.dropped) : changed;
    const missing = plainLines(run, work.missing, tables.join("\n")).map((what) => notInData.notice(lang, { what }));
    if (analyses.length > 0 || missing.length > 0) return { ...(await compute(job, state, analyses)), missing };
    return { results: [], failures: [{ code: "", problem: "No analysis was delivered." }], missing };
  }
}

/** Without the model, what it did before stands. The matcher stands in only for a model that has written nothing. */
async function withoutModel(state: AnalyzeState, job: TableJob): Promise<Visit> {
  const { results, failures, missing, byCode } = state;
  if (!byCode && results.length + failures.length > 0) return { results, failures, missing };
  const revised = await workToRevise(job);
  return revised ? { ...(await compute(job, state, revised.analyses)), missing: [] } : byMatching(state, job);
}

export async function analyse(state: AnalyzeState, job: TableJob): Promise<AnalyzeUpdate> {
  const { sql } = job.run.request.options;
  let visit: Visit;
  if (sql) visit = await byUsersQuery(state, job, sql);
  else if (state.byCode) visit = await byMatching(state, job);
  else
    visit = await byModelOr(
      job,
      "analyst",
      (model) => byModel(state, job, model),
      () => withoutModel(state, job),
    );

  const work = ({ results, failures }: Visit): string =>
    JSON.stringify([results.map(({ evidence, charts, refusals }) => [evidence, charts, refusals]), failures]);
  const results = visit.results.length === 0 && visit.failures.length > 0 ? state.results : visit.results;
  return {
    ...visit,
    results,
    stalled: state.analysed !== null && work({ ...visit, results }) === work(state),
    analysed: state.inputs.length,
    evidence: results.map(({ evidence }) => evidence),
  };
}
