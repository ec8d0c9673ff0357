import { asksForSeries } from "../../analysis/matching/vocabulary.ts";
import { presentTables } from "../../analysis/material.ts";
import { asksWhy } from "../../analysis/wishes.ts";
import { inLanguage } from "../../core/language.ts";
import { awaitApproval } from "../kit/approval.ts";
import { presentEarlier } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { TableJob } from "../kit/table-session.ts";
import { canSearch, type Job } from "../kit/workflow.ts";
import { workToRevise } from "./handover.ts";
import { plainLines } from "./own-words.ts";
import { Plan, planPrompt } from "./prompts.ts";
import { type AnalyzeState, type AnalyzeUpdate, type Need, NO_VISITS } from "./state.ts";

type DraftPlan = Pick<AnalyzeState, "plan" | "need" | "searches" | "reasons">;

const DEFAULT_POINTS = { series: 12, comparison: 5, single: 1 };
const MOST_STEPS = 5;
export const MOST_SEARCHES = 3;

function needLine(points: number, lang: string): string {
  return inLanguage(lang, { en: `Data needed: at least ${points} points`, ja: `必要なデータ: ${points} 点以上` });
}

/** The defaults are for data that has to be found. The user's own tables are all the data there is. */
function withDefault(need: Need, gathers: boolean): Need {
  const stated = need.points !== null && need.points > 0 && need.points < 100_000 ? need.points : null;
  return { ...need, points: stated ?? (gathers ? DEFAULT_POINTS[need.kind] : null) };
}

async function propose(state: AnalyzeState, job: TableJob): Promise<DraftPlan> {
  const { run, session } = job;
  const { input, options } = run.request;
  const columns = (await session.list(run)).tables.flatMap((table) => table.columns.map(({ name }) => name));
  const gathers = !options.data?.length && !job.earlier;
  const kind = asksForSeries(input) ? "series" : "single";
  const asAsked: DraftPlan = {
    plan: [input],
    need: gathers && kind === "series" ? withDefault({ kind, points: null }, true) : { kind, points: null },
    searches: columns.length > 0 ? [] : [input],
    reasons: asksWhy(input, columns) ? [input] : [],
  };
  if (options.sql || (!state.comment && !state.replanned && (await workToRevise(job)))) return asAsked;

  return byModelOr(
    job,
    "planner",
    async (model) => {
      const tables = presentTables((await session.describe(run)).tables);
      const material = [...tables, presentEarlier(job.earlier) ?? ""].filter(Boolean);
      const reply = await model.structured(run, planPrompt(run.request, state, material, canSearch(job)), Plan);
      const steps = plainLines(run, reply.steps, tables.join("\n")).slice(0, MOST_STEPS);
      const searches = canSearch(job) ? reply.searches.filter((query) => query.trim()).slice(0, MOST_SEARCHES) : [];
      return {
        plan: steps.length > 0 ? steps : asAsked.plan,
        need: withDefault({ kind: reply.kind, points: reply.points }, gathers),
        searches: searches.length > 0 ? searches : asAsked.searches,
        reasons: reply.reasons.filter((query) => query.trim()).slice(0, MOST_SEARCHES),
      };
    },
    () => asAsked,
  );
}

export async function plan(state: AnalyzeState, job: TableJob): Promise<AnalyzeUpdate> {
  const { run } = job;
  const proposal = await propose(state, job);
  // A new plan after a failure may take another way, but may not lower the bar.
  const need = state.replanned ? state.need : proposal.need;
  const items = [
    ...proposal.plan,
    ...(need.points && need.points > 1 ? [needLine(need.points, run.request.lang)] : []),
  ];
  run.emit({ type: "plan", items });
  return { ...proposal, plan: items, need, comment: "", visits: NO_VISITS, analysed: null, stalled: false };
}

export async function approve(state: AnalyzeState, { run }: Job): Promise<AnalyzeUpdate> {
  if (state.replanned) return {};
  const { plan: edited, comment } = awaitApproval(run, state.plan);
  if (comment) return { comment };
  if (!edited) return {};
  run.emit({ type: "plan", items: edited });

  // The user may have changed the line that says how much data is needed, or struck it out.
  const counts = edited.map((item) => Number(/\d+/.exec(item)?.[0]));
  const points = counts.find((count, index) => edited[index] === needLine(count, run.request.lang)) ?? null;
  const added = edited.filter((item, index) => !state.plan.includes(item) && counts[index] !== points);
  const searches = state.searches.length > 0 ? [...added, ...state.searches].slice(0, MOST_SEARCHES) : [];
  // The items that were left as they stood are the request itself, or a model's steps towards it.
  const items = edited.filter((item) => points === null || item !== needLine(points, run.request.lang));
  const requests = [...new Set(items.map((item) => (state.plan.includes(item) ? run.request.input : item)))];
  return { plan: edited, requests, need: { ...state.need, points }, searches };
}
