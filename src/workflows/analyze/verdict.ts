import { presentTables } from "../../analysis/material.ts";
import { SourceError } from "../../core/errors.ts";
import type { Model } from "../../core/model.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { gather, keep } from "../kit/gathering.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { TableJob } from "../kit/table-session.ts";
import { canSearch } from "../kit/workflow.ts";
import { faultsIn, type Inspection, openGaps } from "./inspection.ts";
import { plainLines } from "./own-words.ts";
import { reviewPrompt, Verdict } from "./prompts.ts";
import type { AnalyzeState, AnalyzeUpdate } from "./state.ts";

const CROSS_CHECK_PASSAGES = 4;
const NO_OBJECTION: Verdict = {
  advice: "",
  next: "accept",
  searches: [],
  wrongSeries: [],
  missing: [],
  crossCheckSearch: null,
};

async function ask(
  model: Model,
  state: AnalyzeState,
  job: TableJob,
  inspected: readonly Inspection[],
): Promise<Verdict> {
  const { run, session } = job;
  const evidence = run.ledger.label(state.evidence);
  const shown = (hashes: readonly string[]): string[] =>
    evidence.filter(({ hash }) => hashes.includes(hash)).map(presentEvidence);
  const material = [
    ...inspected.map(({ result }, index) => {
      const isSameCell = inspected[index - 1]?.result.step === result.step;
      const code = isSameCell ? "the same code" : `this code:\n${result.analysis.code}`;
      return `Result "${result.name}", from ${code}\n${shown([result.evidence])}`;
    }),
    ...shown(state.crossCheck ?? []),
    ...presentTables((await session.describe(run)).tables),
  ];
  const facts = [
    ...inspected.map(
      ({ result, rows, points, charts }) =>
        `"${result.name}": ${rows} rows in its CSV file, ${points} points, ${charts.length} charts that open.`,
    ),
    ...(inspected.length === 0 ? ["There is no result, no CSV file and no chart."] : []),
    ...faultsIn(inspected),
    ...openGaps(run, state, inspected).map(({ message }) => `Reported to the user as missing: ${message}`),
    ...(canSearch(job) ? [] : ["Nothing can be searched: the tables are all the data there is."]),
  ];
  const verdict = await model.structured(run, reviewPrompt(run.request, state, material, facts), Verdict);
  const known = [...material, ...facts].join("\n");
  const [advice = ""] = plainLines(run, [verdict.advice], known);
  return { ...verdict, advice, missing: plainLines(run, verdict.missing, known) };
}

async function crossCheck(job: TableJob, query: string): Promise<string[]> {
  try {
    await job.sources?.open(job.run.branch("open"));
    return await keep(job.run, (await gather(job, [query])).slice(0, CROSS_CHECK_PASSAGES));
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    job.run.warn({ code: "search_failed", message: error.message });
    return [];
  }
}

/** The reviewing model's advice. Once a run it may search to check a figure, and then decides again. */
export function consult(
  state: AnalyzeState,
  job: TableJob,
  inspected: readonly Inspection[],
): Promise<{ verdict: Verdict; update: AnalyzeUpdate }> {
  const silent = { verdict: NO_OBJECTION, update: {} };
  // The user's own query, and what code matched, are not a model's to change.
  if (job.run.request.options.sql || state.byCode) return Promise.resolve(silent);
  return byModelOr<{ verdict: Verdict; update: AnalyzeUpdate }>(
    job,
    "reviewer",
    async (model) => {
      const verdict = await ask(model, state, job, inspected);
      const query = verdict.crossCheckSearch?.trim();
      if (!query || !job.sources || state.crossCheck || inspected.length === 0) return { verdict, update: {} };
      const found = await crossCheck(job, query);
      const informed = { ...state, crossCheck: found, evidence: [...new Set([...state.evidence, ...found])] };
      return {
        verdict: found.length > 0 ? await ask(model, informed, job, inspected) : verdict,
        update: { crossCheck: found, evidence: found },
      };
    },
    () => silent,
  );
}
