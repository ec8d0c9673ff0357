import { presentTables } from "../../analysis/material.ts";
import type { Model } from "../../core/model.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { TableJob } from "../kit/table-session.ts";
import { canSearch } from "../kit/workflow.ts";
import { findBackground } from "./gathering/background.ts";
import { workToRevise } from "./handover.ts";
import { type FileCheck, faultsIn, openGaps } from "./inspection.ts";
import { plainLines } from "./own-words.ts";
import { MOST_SEARCHES } from "./planner.ts";
import { AnalysisVerdict, reviewPrompt } from "./prompts.ts";
import type { AnalyzeState, AnalyzeUpdate } from "./state.ts";

const NO_OBJECTION: AnalysisVerdict = {
  advice: "",
  next: "accept",
  searches: [],
  wrongSeries: [],
  missing: [],
  backgroundSearches: [],
};

async function ask(
  model: Model,
  state: AnalyzeState,
  job: TableJob,
  inspected: readonly FileCheck[],
): Promise<AnalysisVerdict> {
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
    ...shown(state.background),
    ...presentTables((await session.describe(run)).tables),
  ];
  const facts = [
    ...inspected.map(
      ({ result, rows, points, charts }) =>
        `"${result.name}": ${rows} rows in its CSV file, ${points} points, ${charts.length} charts that open.`,
    ),
    ...inspected.flatMap(({ charts }) =>
      charts.flatMap(({ name, drawn }) => (drawn ? `${name}.png shows: ${JSON.stringify(drawn)}` : [])),
    ),
    ...(inspected.length === 0 ? ["There is no result, no CSV file and no chart."] : []),
    ...faultsIn(run, inspected),
    ...openGaps(job, state, inspected).map(({ message }) => `Reported to the user as missing: ${message}`),
    ...(canSearch(job) ? [] : ["Nothing can be searched: the tables are all the data there is."]),
  ];
  const verdict = await model.structured(
    run,
    reviewPrompt(run.request, state, material, facts, await workToRevise(job)),
    AnalysisVerdict,
  );
  const known = [...material, ...facts].join("\n");
  const [advice = ""] = plainLines(run, [verdict.advice], known);
  return { ...verdict, advice, missing: plainLines(run, verdict.missing, known) };
}

/** The reviewing model's advice. Once a run it may search for causes or to check a figure, and then decides again. */
export function consult(
  state: AnalyzeState,
  job: TableJob,
  inspected: readonly FileCheck[],
): Promise<{ verdict: AnalysisVerdict; update: AnalyzeUpdate }> {
  const silent = { verdict: NO_OBJECTION, update: {} };
  // The user's own query, and what code matched, are not a model's to change.
  if (job.run.request.options.sql || state.byCode) return Promise.resolve(silent);
  return byModelOr<{ verdict: AnalysisVerdict; update: AnalyzeUpdate }>(
    job,
    "reviewer",
    async (model) => {
      const verdict = await ask(model, state, job, inspected);
      const queries = verdict.backgroundSearches.filter((query) => query.trim()).slice(0, MOST_SEARCHES);
      if (queries.length === 0 || state.crossChecked || inspected.length === 0) return { verdict, update: {} };
      const found = (await findBackground(job, queries)).filter((hash) => !state.background.includes(hash));
      const informed = {
        ...state,
        background: [...state.background, ...found],
        evidence: [...new Set([...state.evidence, ...found])],
      };
      return {
        verdict: found.length > 0 ? await ask(model, informed, job, inspected) : verdict,
        update: { crossChecked: true, background: found, evidence: found },
      };
    },
    () => silent,
  );
}
