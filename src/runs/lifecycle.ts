import { monotonicFactory } from "ulid";
import { SOURCES_ON_REQUEST } from "../core/choices.ts";
import { UsageError } from "../core/errors.ts";
import type { Approval, Budget, RunRequest } from "../core/request.ts";
import type { Result } from "../core/result.ts";
import type { Change, Lease } from "../store/lease.ts";
import type { NewRun, StoredRun } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { tooManyAnswers } from "../workflows/kit/messages.ts";
import { type DeliveredRun, findDelivered } from "./find.ts";
import { notPaused, runActive, runFinished } from "./messages.ts";
import { stamped } from "./recorder.ts";
import { bareResult } from "./results.ts";
import { isDelivered } from "./status.ts";

/** What the user may change when a run goes on. */
export interface Amendment {
  approval?: Approval;
  /** Replaces the limits that it names. What the run has spent already counts against them. */
  budget?: Budget;
}

const nextId = monotonicFactory();

export function newRun(request: RunRequest): NewRun {
  return { id: nextId(), createdAt: new Date().toISOString(), request };
}

/** A follow-up that names no sources has those of the earlier run. An analysis hands over its data by itself. */
function followingUp({ options, ...request }: RunRequest, earlier: DeliveredRun): RunRequest {
  const { docs, search } = earlier.request.options;
  // An answer from the model alone made no choice against the web.
  const wasSourceless =
    SOURCES_ON_REQUEST.includes(earlier.request.workflow) && !docs?.length && earlier.ending.evidence.length === 0;
  return {
    ...request,
    options: {
      ...options,
      docs: options.docs ?? (options.data ? undefined : docs),
      search: options.search ?? (wasSourceless && search === "none" ? "auto" : search),
    },
  };
}

/** A revision is the same report, so it also keeps the settings that it is not given anew. */
function revising(request: RunRequest, earlier: DeliveredRun): RunRequest {
  const { options } = request;
  const { data, read, readFor, depth, instructions, strict } = earlier.request.options;
  return {
    ...request,
    lang: options.lang ?? earlier.request.lang,
    options: {
      ...followingUp(request, earlier).options,
      ...(!options.docs && !options.data && { data, read, readFor }),
      depth: options.depth ?? depth,
      instructions: options.instructions ?? instructions,
      strict: options.strict ?? strict,
    },
  };
}

/** Ties a run to the one that it follows up, by the whole id: a prefix may not stay unique. */
export async function withEarlierId(store: Store, run: NewRun): Promise<NewRun> {
  const { after, revise } = run.request.options;
  if (!after) return run;
  const earlier = await findDelivered(store, after);
  const request = (revise ? revising : followingUp)(run.request, earlier);
  return { ...run, request: { ...request, options: { ...request.options, after: earlier.id } } };
}

/** The run as it will go on. Throws when it cannot. */
export function amended(run: StoredRun, { approval = {}, budget = {} }: Amendment): StoredRun {
  const { id, status, request, progress } = run;
  const raised = Object.entries(budget).filter(([, limit]) => limit !== undefined);
  if (status === "running") throw runActive.error(UsageError, { id });
  if (isDelivered(status)) {
    const wasCutShort = run.ending?.result.gaps.some(({ code }) => code === "budget") ?? false;
    if (!wasCutShort || raised.length === 0) throw runFinished.error(UsageError, { id, wasCutShort });
  }
  if (status !== "paused" && (approval.plan || approval.comment || approval.answers)) {
    throw notPaused.error(UsageError, { id });
  }
  const asked = progress.questions?.length ?? 0;
  if ((approval.answers?.length ?? 0) > asked) throw tooManyAnswers.error(UsageError, { asked });

  const answer = status === "paused" ? { [progress.pausedAt ?? 0]: approval } : {};
  const limits = raised.length > 0 ? { budget: { ...request.options.budget, ...Object.fromEntries(raised) } } : {};
  return {
    ...run,
    request: { ...request, options: { ...request.options, ...limits } },
    progress: { ...progress, approvals: { ...progress.approvals, ...answer } },
  };
}

/** Acquires a run that `amended` has passed, and stores the amendments. Of two processes that try, one is refused. */
export async function reopen(store: Store, run: StoredRun): Promise<Lease> {
  const lease = await store.acquire(run);
  if (!lease) throw runActive.error(UsageError, { id: run.id });
  const changes: Change[] = [
    { type: "request", request: run.request },
    { type: "progress", progress: run.progress },
  ];
  await orAbandon(lease, () => lease.write(changes));
  return lease;
}

/** A lease must not outlive a fault, or the run would seem to be running for as long as this process lives. */
export async function orAbandon<T>(lease: Lease, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    await lease.abandon();
    throw error;
  }
}

/** Ends a run that no process is working on. Does nothing when one has taken it meanwhile. */
export async function endIdle(store: Store, run: StoredRun, how: Pick<Result, "status" | "error">): Promise<boolean> {
  const lease = await store.acquire(run);
  if (!lease) return false;
  await orAbandon(lease, async () => {
    const event = stamped(run.id, (await store.lastSeq(run.id)) + 1, { type: "run.finished", status: how.status });
    const result = { ...bareResult(run, how.status, run.progress), ...how };
    await lease.release(how.status, { result, evidence: [] }, [{ type: "event", event }]);
  });
  return true;
}

/** Cancels a run that this process is not working on. One that another is working on stops within a moment. */
export async function cancelRun(store: Store, run: StoredRun): Promise<void> {
  if (isDelivered(run.status) || run.status === "failed" || run.status === "cancelled") return;
  if (run.status === "running" || !(await endIdle(store, run, { status: "cancelled" })))
    await store.requestCancel(run.id);
}
