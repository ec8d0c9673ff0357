import { setMaxListeners } from "node:events";
import { UratoriError, UsageError } from "../../core/errors.ts";
import type { RunRequest } from "../../core/request.ts";
import type { StoredRun } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";
import { findRun } from "../find.ts";
import { type Amendment, amended, endIdle, newRun, orAbandon, reopen, withEarlierId } from "../lifecycle.ts";
import { keepsStopping, queueFull } from "../messages.ts";
import { errorOf } from "../results.ts";
import type { Run, Runner, Supplies } from "../runner.ts";
import { isActive } from "../status.ts";
import { type Dispatcher, LocalDispatcher } from "./dispatcher.ts";

const MAX_QUEUED = 1000;
const CONCURRENCY = 4;
/** How often workers look for accepted runs that no job stands for, after a crash between the two writes. */
const SWEEP_MS = 15_000;
const MAX_STARTS = 10;

export interface WorkOptions {
  /** How many runs this process works on at once. Default: 4. */
  concurrency?: number;
  /** Called as each run is taken up. */
  onRun?(run: Run): void;
  /** Told of faults that belong to no run, such as a lost connection. The work goes on when they pass. */
  onError?(error: unknown): void;
}

/** Runs that are accepted now and worked on later: by this process on SQLite, by any worker on PostgreSQL. */
export class RunQueue {
  readonly #store: () => Promise<Store>;
  readonly #runner: Runner;
  readonly #databaseUrl: string | undefined;
  readonly #stopping = new AbortController();
  #dispatcher: Promise<Dispatcher> | undefined;
  #working: WorkOptions | undefined;
  #sweeper: NodeJS.Timeout | undefined;

  constructor(store: () => Promise<Store>, runner: Runner, databaseUrl: string | undefined) {
    this.#store = store;
    this.#runner = runner;
    this.#databaseUrl = databaseUrl;
    setMaxListeners(0, this.#stopping.signal);
  }

  /** Gives the run's id once it is stored, after which it survives any restart. */
  async submit(request: RunRequest, maxQueued = MAX_QUEUED): Promise<string> {
    const store = await this.#store();
    await store.uploads.check(request);
    const run = await withEarlierId(store, newRun(request));
    if (!(await store.enqueue(run, maxQueued))) throw queueFull.error(UratoriError, { waiting: maxQueued });
    await this.#dispatch(run.id);
    return run.id;
  }

  /** Puts a paused, stopped or failed run back in the queue, and gives its id. */
  async resume(idOrPrefix: string, amendment: Amendment): Promise<string> {
    const store = await this.#store();
    const run = { ...amended(await findRun(store, idOrPrefix), amendment), accepted: true };
    const lease = await reopen(store, run);
    await orAbandon(lease, () => lease.release("queued", undefined, []));
    await this.#dispatch(run.id);
    return run.id;
  }

  /** Starts to work the queue, beginning with the runs that were accepted before. Resolves once it has begun. */
  async work(supplies: Omit<Supplies, "signal">, options: WorkOptions): Promise<void> {
    const { concurrency = CONCURRENCY } = options;
    if (!Number.isInteger(concurrency) || concurrency < 1) {
      throw new UsageError("bad_option", "The concurrency must be a whole number above 0.", "The default is 4.");
    }
    if (this.#working)
      throw new UsageError("already_working", "This agent works the queue already.", "Call work() once.");
    this.#working = options;
    // The store first: it says more clearly what is wrong with the database.
    await this.#store();
    const dispatcher = await this.#open();
    await dispatcher.work(concurrency, (id, lost) => this.#handle(id, supplies, lost).catch(this.#report));
    await this.#sweep();
    if (!this.#stopping.signal.aborted) this.#sweeper = setInterval(() => this.#sweep().catch(this.#report), SWEEP_MS);
  }

  /** Takes no more runs, and returns those underway to the queue with all that they have done. */
  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    this.#stopping.abort("interrupted");
    await this.#dispatcher?.then((dispatcher) => dispatcher.close(), this.#report);
  }

  readonly #report = (error: unknown): void => this.#working?.onError?.(error);

  #open(): Promise<Dispatcher> {
    const url = this.#databaseUrl;
    this.#dispatcher ??= url
      ? import("./bullmq.ts").then(({ openBullMq }) => openBullMq(url, this.#report))
      : Promise.resolve(new LocalDispatcher());
    return this.#dispatcher.catch((error) => {
      this.#dispatcher = undefined;
      throw error;
    });
  }

  /** The run is accepted whether or not this succeeds: a sweep finds it. */
  async #dispatch(id: string, begun = false): Promise<void> {
    await this.#open()
      .then((dispatcher) => dispatcher.add(id, begun))
      .catch(this.#report);
  }

  async #sweep(): Promise<void> {
    for (const id of await (await this.#store()).waiting()) await this.#dispatch(id);
  }

  async #handle(id: string, supplies: Omit<Supplies, "signal">, lost: AbortSignal | undefined): Promise<void> {
    const control = new AbortController();
    const interrupt = (): void => control.abort("interrupted");
    const stopping = this.#stopping.signal;
    for (const signal of [stopping, lost]) signal?.addEventListener("abort", interrupt);
    try {
      const run = stopping.aborted ? undefined : await this.#take(id, { ...supplies, signal: control.signal });
      if (run) this.#working?.onRun?.(run);
      await run?.result;
      // Back to the queue at once, for another worker, rather than at the next sweep.
      if (stopping.aborted || control.signal.aborted) await this.#dispatch(id, true);
    } finally {
      stopping.removeEventListener("abort", interrupt);
    }
  }

  async #take(id: string, supplies: Supplies): Promise<Run | undefined> {
    const store = await this.#store();
    const { detectsStalls } = await this.#open();
    for (;;) {
      const stored = await store.run(id);
      if (!stored?.accepted || !(isActive(stored.status) || stored.status === "interrupted")) return undefined;
      if (stored.status === "running" && !detectsStalls) return undefined;
      if (await this.#gaveUp(store, stored)) return undefined;
      const run = await this.#runner.take(stored, supplies);
      if (run) return run;
    }
  }

  /** A run that brings down each process that takes it must not bring them all down for ever. */
  async #gaveUp(store: Store, run: StoredRun): Promise<boolean> {
    const types = (await store.events(run.id)).map(({ type }) => type);
    const starts = types.slice(types.lastIndexOf("run.finished") + 1).filter((type) => type === "run.started");
    if (starts.length < MAX_STARTS) return false;
    const cause = keepsStopping.error(UratoriError, { starts: starts.length });
    return endIdle(store, run, { status: "failed", error: errorOf(cause, run.id) });
  }
}
