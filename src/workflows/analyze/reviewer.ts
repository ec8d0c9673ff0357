import { Command, END } from "@langchain/langgraph";
import { draftUnconfirmed } from "../grounding/messages.ts";
import type { TableJob } from "../kit/table-session.ts";
import { canSearch } from "../kit/workflow.ts";
import { type FileCheck, faultsIn, inspect, openGaps, shortfall } from "./inspection.ts";
import { chartFault, notInData, reviewUnmet, wrongSeries } from "./messages.ts";
import { MOST_SEARCHES } from "./planner.ts";
import type { AnalyzeState, AnalyzeUpdate, Worker } from "./state.ts";
import { consult } from "./verdict.ts";

const DEFAULT_VISITS = 3;
const MOST_DRAFTS = 2;

/** The ways on from the hub. Each gives nothing when its bound is reached, or when it could add nothing. */
class Routes {
  readonly #state: AnalyzeState;
  readonly #job: TableJob;
  readonly #update: AnalyzeUpdate;

  constructor(state: AnalyzeState, job: TableJob, update: AnalyzeUpdate = {}) {
    this.#state = state;
    this.#job = job;
    this.#update = update;
  }

  to(goto: Worker, update: AnalyzeUpdate = {}): Command {
    const visits = { ...this.#state.visits, [goto]: this.#state.visits[goto] + 1 };
    return new Command({ goto, update: { ...this.#update, ...update, visits } });
  }

  research(queries: readonly string[], advice = ""): Command | undefined {
    const fresh = [...new Set(queries)].filter((query) => query.trim() && !this.#state.searched.includes(query));
    if (!canSearch(this.#job) || fresh.length === 0 || !this.#may("researcher") || !this.#may("analyst"))
      return undefined;
    return this.to("researcher", { searches: fresh.slice(0, MOST_SEARCHES), advice });
  }

  /** Once, before the analyst's first visit, so that a chart can name the causes too. */
  findReasons(): Command | undefined {
    const { reasons, visits } = this.#state;
    const isDue = reasons.length > 0 && visits.researcher === 0 && this.#job.sources && this.#may("researcher");
    return isDue ? this.to("researcher", { searches: [] }) : undefined;
  }

  revise(advice: string): Command | undefined {
    const { byCode, stalled } = this.#state;
    const isOpen = this.#job.models.analyst && !this.#job.run.request.options.sql && !byCode && !stalled;
    return isOpen && this.#may("analyst") ? this.to("analyst", { advice }) : undefined;
  }

  replan(advice: string): Command | undefined {
    const { run, models } = this.#job;
    if (this.#state.replanned || this.#state.byCode || !models.planner || run.request.options.sql || !run.canGather()) {
      return undefined;
    }
    return new Command({ goto: "make_plan", update: { ...this.#update, replanned: true, advice } });
  }

  #may(worker: Worker): boolean {
    const { run } = this.#job;
    return this.#state.visits[worker] < (run.request.options.rounds ?? DEFAULT_VISITS) && run.canGather();
  }
}

/** Only here does a run end, and only on what code found in the files. */
function finish(state: AnalyzeState, job: TableJob, inspected: readonly FileCheck[]): Command {
  const { run } = job;
  const { lang } = run.request;
  for (const gap of openGaps(job, state, inspected)) run.gap(gap);
  if (state.rejectedProse.length > 0) run.gap(draftUnconfirmed.notice(lang, { isNone: true, hasExtracts: false }));
  for (const { name, faults } of inspected.flatMap(({ charts }) => charts).filter(({ faults }) => faults.length > 0)) {
    run.warn(chartFault.notice(lang, { file: `${name}.png`, faults }));
  }
  return new Command({ goto: END });
}

/** What follows from the facts alone, with no need to ask a model. */
function nextByFacts(
  state: AnalyzeState,
  job: TableJob,
  inspected: FileCheck[],
  hasTables: boolean,
): Command | undefined {
  const routes = new Routes(state, job);
  const gathering = routes.research(state.searches, state.advice) ?? routes.findReasons();
  if (gathering || !hasTables) return gathering;
  if (state.analysed !== state.inputs.length) return routes.to("analyst");

  const faults = faultsIn(job.run, inspected);
  const problems = [...state.failures.map(({ problem }) => problem), ...faults].join("\n");
  if (!problems) return undefined;
  const revision = routes.revise(faults.join("\n"));
  if (revision || inspected.length > 0) return revision;
  return routes.replan(problems) ?? routes.to("presenter");
}

export async function review(state: AnalyzeState, job: TableJob): Promise<Command> {
  const { run, session } = job;
  const { lang } = run.request;
  const inspected = await inspect(job, state);
  if (state.outcome) {
    const mayRedraft = state.visits.presenter < Math.min(MOST_DRAFTS, run.request.options.rounds ?? MOST_DRAFTS);
    const redrafts = state.rejectedProse.length > 0 && mayRedraft && run.canGather();
    return redrafts ? new Routes(state, job).to("presenter") : finish(state, job, inspected);
  }

  const hasTables = (await session.list(run)).tables.length > 0;
  const obvious = nextByFacts(state, job, inspected, hasTables);
  if (obvious) return obvious;

  const { verdict, update } = await consult(state, job, inspected);
  const sound = inspected.filter(({ result }) => !verdict.wrongSeries.includes(result.name));
  const missing = [
    ...(sound.length < inspected.length ? [wrongSeries.notice(lang, {})] : []),
    ...verdict.missing.map((what) => notInData.notice(lang, { what })),
  ];
  const results = sound.map(({ result }) => result);
  const routes = new Routes(state, job, { ...update, results });

  const lacksData = sound.length === 0 || shortfall(sound, state.need, lang) !== undefined;
  run.emit({ type: "verdict", accepted: verdict.next === "accept" && !lacksData, reason: verdict.advice });
  const onward =
    (lacksData || verdict.next === "researcher" ? routes.research(verdict.searches, verdict.advice) : undefined) ??
    (verdict.next === "analyst" && hasTables ? routes.revise(verdict.advice) : undefined) ??
    ((lacksData && canSearch(job)) || (verdict.next === "analyst" && !state.stalled)
      ? routes.replan(verdict.advice || "Too little data was found.")
      : undefined);
  if (onward) return onward;

  if (verdict.next !== "accept" && sound.length > 0) run.warn(reviewUnmet.notice(lang, {}));
  return routes.to("presenter", { missing: [...state.missing, ...missing] });
}
