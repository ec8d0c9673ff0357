import type { Analysis } from "../../analysis/analysis.ts";
import { matchRequest } from "../../analysis/matching/match.ts";
import type { Probe } from "../../analysis/matching/shape.ts";
import { NO_ROWS, presentOutcome, presentTables } from "../../analysis/material.ts";
import { UsageError } from "../../core/errors.ts";
import { inLanguage } from "../../core/language.ts";
import type { Model } from "../../core/model.ts";
import type { Notice } from "../../core/result.ts";
import { presentEarlier } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { TableJob } from "../kit/table-session.ts";
import { compute, constantsFrom } from "./compute.ts";
import { plainLines, titleFromRequest } from "./own-words.ts";
import { analystPrompt, Work } from "./prompts.ts";
import type { AnalyzeState, AnalyzeUpdate, FailedCode } from "./state.ts";

type Visit = Pick<AnalyzeState, "results" | "failures" | "missing" | "byCode"> & Partial<Pick<AnalyzeState, "need">>;

const MOST_ANALYSES = 4;
const MOST_EXPLORATIONS = 2;

export function notInData(what: string): Notice {
  return { code: "not_in_data", message: what };
}

/** The user's own query. Only they can mend it, so its failure is the run's. Inspection no rows is an answer. */
async function byUsersQuery(state: AnalyzeState, job: TableJob, code: string): Promise<Visit> {
  const { run, session } = job;
  const title = titleFromRequest(run.request.input);
  const computed = await compute(job, state, [
    { name: "result", title, engine: "sql", code, exempt: true, charts: [] },
  ]);
  const [failure] = computed.failures;
  if (!failure) return { ...computed, missing: [], byCode: null };
  if (failure.problem === NO_ROWS) {
    const message = inLanguage(run.request.lang, {
      en: "The query gave no rows. Check its filters against the columns' values in the report.",
      ja: "クエリに該当する行がありません。絞り込み条件を、レポートにある各列の値と見比べてください。",
    });
    return { results: [], failures: [], missing: [notInData(message)], byCode: null };
  }
  const tables = (await session.list(run)).tables.map(({ name, columns }) => {
    const names = columns.map((column) => column.name);
    return `"${name}" (${names.slice(0, 20).join(", ")}${names.length > 20 ? ", …" : ""})`;
  });
  throw new UsageError(
    "bad_query",
    `--sql gave no result. ${failure.problem}`,
    `The tables are: ${tables.join("; ")}.`,
  );
}

function unmatchedGap(words: readonly string[], isOverview: boolean, lang: string): Notice {
  const message = inLanguage(lang, {
    en: `${words.length > 0 ? `Nothing in the data matches “${words.join("”, “")}”` : "The request names no column of the data"}, so the charts ${isOverview ? "are only an overview" : "leave that part of the request out"}. Use a model, or adapt the --sql command in the report.`,
    ja: `${words.length > 0 ? `「${words.join("」「")}」に当たるものがデータに見つからない` : "依頼に列の名前がない"}ため、チャート${isOverview ? "はデータの概観にとどまります" : "にはその部分を反映していません"}。モデルを指定するか、レポートの --sql コマンドを書き換えて実行してください。`,
  });
  return { code: "request_unmatched", message };
}

async function byMatching(state: AnalyzeState, job: TableJob): Promise<Visit> {
  const { run, session } = job;
  const probe: Probe = async (code) => {
    const { outcome } = await session.run(run, { engine: "sql", code, exempt: true });
    return (outcome.ok && outcome.tables[0]?.rows) || [];
  };
  const { tables } = await session.describe(run);
  const { analyses, points, matched, unmatched } = await matchRequest(run.request, tables, probe);
  return {
    ...(await compute(job, state, analyses)),
    missing: matched && unmatched.length === 0 ? [] : [unmatchedGap(unmatched, !matched, run.request.lang)],
    byCode: matched ? "matched" : "overview",
    need: (state.need.points === null || !job.models.planner) && points > 1 ? { kind: "series", points } : state.need,
  };
}

function report({ code, problem }: FailedCode): string {
  return `This code:\n${code}\nwas not accepted: ${problem}`;
}

async function byModel(state: AnalyzeState, job: TableJob, model: Model): Promise<Visit> {
  const { run, session } = job;
  const engine = run.request.options.engine ?? "sql";
  const tables = presentTables((await session.describe(run)).tables);
  const material = [...tables, presentEarlier(job.earlier) ?? ""].filter(Boolean);
  const history = [
    ...new Set(state.results.map(({ analysis }) => `This code gave the result "${analysis.name}":\n${analysis.code}`)),
    ...state.failures.map(report),
  ];
  // A Python cell may lean on those that ran before it, in this visit or the last.
  const last = state.results.at(-1)?.analysis;
  const cells = engine === "python" && last?.engine === "python" ? [...(last.after ?? []), last.code] : [];
  const withCells = (code: string): Pick<Analysis, "engine" | "code" | "after"> => ({
    engine,
    code,
    after: engine === "python" ? cells.filter((cell) => cell !== code) : [],
  });

  for (let explorations = 0; ; explorations += 1) {
    const mayExplore = explorations < MOST_EXPLORATIONS;
    const prompt = analystPrompt(run.request, state, { engine, tables: material, history, mayExplore });
    const work = await model.structured(run, prompt, Work);
    const distinct = [...new Map(work.analyses.map((each) => [each.code.trim(), each]))].slice(0, MOST_ANALYSES);
    const analyses: Analysis[] = [];
    for (const [code, { purpose, name, title, charts }] of distinct) {
      if (purpose === "deliver") {
        analyses.push({ ...withCells(code), name, title, charts });
        cells.push(code);
        continue;
      }
      const { outcome } = await session.run(run, withCells(code), constantsFrom(run, state));
      history.push(
        outcome.ok
          ? `This code:\n${code}\ngave:\n${presentOutcome(outcome)}`
          : report({ code, problem: outcome.message }),
      );
      if (outcome.ok) cells.push(code);
    }
    if (analyses.length === 0 && distinct.length > 0 && mayExplore) continue;

    const missing = plainLines(run, work.missing, tables.join("\n")).map(notInData);
    if (analyses.length > 0 || missing.length > 0)
      return { ...(await compute(job, state, analyses)), missing, byCode: null };
    return { results: [], failures: [{ code: "", problem: "No analysis was delivered." }], missing, byCode: null };
  }
}

export async function analyse(state: AnalyzeState, job: TableJob): Promise<AnalyzeUpdate> {
  const { sql } = job.run.request.options;
  const standIn = (): Promise<Visit> => byMatching(state, job);
  let visit: Visit;
  if (sql) visit = await byUsersQuery(state, job, sql);
  else if (state.byCode) visit = await standIn();
  else {
    // A revision that the budget does not cover leaves the model's earlier results standing.
    const { results, failures, missing } = state;
    const fallBack = results.length > 0 ? (): Visit => ({ results, failures, missing, byCode: null }) : standIn;
    visit = await byModelOr(job, "analyst", (model) => byModel(state, job, model), fallBack);
  }

  const work = ({ results, failures }: Visit): string =>
    JSON.stringify([results.map(({ evidence, charts }) => [evidence, charts]), failures]);
  const results = visit.results.length === 0 && visit.failures.length > 0 ? state.results : visit.results;
  return {
    ...visit,
    results,
    stalled: state.analysed !== null && work({ ...visit, results }) === work(state),
    analysed: state.inputs.length,
    evidence: results.map(({ evidence }) => evidence),
  };
}
