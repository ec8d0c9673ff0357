import { setMaxListeners } from "node:events";
import type { Callbacks } from "@langchain/core/callbacks/manager";
import { UsageError } from "../core/errors.ts";
import type { RunEvent } from "../core/event.ts";
import type { RunRequest } from "../core/request.ts";
import type { Result } from "../core/result.ts";
import type { Lease } from "../store/lease.ts";
import { type NewRun, noProgress, type StoredRun } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { Resources } from "../workflows/kit/workflow.ts";
import { Attempt, type AttemptSetup } from "./attempt.ts";
import { findRun } from "./find.ts";
import { type Amendment, amended, newRun, orAbandon, reopen, withEarlierId } from "./lifecycle.ts";
import { stamped } from "./recorder.ts";
import { bareResult, errorOf } from "./results.ts";

/** What a run needs that cannot be stored with it. */
export interface Supplies {
  prepare: (request: RunRequest) => Resources | Promise<Resources>;
  /** Puts this machine's paths in place of those that the run was accepted with. */
  relocate?: (request: RunRequest) => RunRequest;
  /** Cancels the run; or interrupts it, when its reason is the string "interrupted". */
  signal?: AbortSignal;
  callbacks?: Callbacks;
}

export interface Run {
  id: string;
  /** From the start, or from the resume, whenever iteration begins. Ends after `run.finished`. */
  events: AsyncIterable<RunEvent>;
  /** Resolves for every status, `failed` too. */
  result: Promise<Result>;
  cancel(): void;
}

type Opening = Pick<AttemptSetup, "store" | "lease" | "run" | "lastSeq">;

/** A list that grows, and that any number of readers follow from its start until it ends. */
class Feed<T> implements AsyncIterable<T> {
  readonly #items: T[] = [];
  #ended = false;
  #waiting: (() => void)[] = [];

  push(item: T): void {
    this.#items.push(item);
    this.#wake();
  }

  end(): void {
    this.#ended = true;
    this.#wake();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<T> {
    for (let next = 0; next < this.#items.length || !this.#ended; ) {
      if (next < this.#items.length) yield this.#items[next++] as T;
      else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}

/** Starts and resumes runs in this process. */
export class Runner {
  readonly #store: () => Promise<Store>;
  readonly #onEnd: () => void;
  readonly #active = new Map<AbortController, Run>();
  #closed = false;

  constructor(store: () => Promise<Store>, onEnd: () => void) {
    this.#onEnd = onEnd;
    this.#store = store;
  }

  start(request: RunRequest, supplies: Supplies): Run {
    if (this.#closed) throw new UsageError("closed", "This agent has been closed.", "Make a new one.");
    const fresh = newRun(request);
    return this.#launch(fresh, supplies, async () => {
      const store = await this.#store();
      const run = { ...(await withEarlierId(store, fresh)), progress: noProgress(), accepted: false };
      return { store, lease: await store.begin(run), run, lastSeq: 0 };
    });
  }

  /** Throws a UsageError, and leaves the run as it was, when it cannot go on. */
  async resume(idOrPrefix: string, supplies: Supplies & Amendment): Promise<Run> {
    const store = await this.#store();
    const run = { ...amended(await findRun(store, idOrPrefix), supplies), accepted: false };
    const resources = await supplies.prepare(await store.uploads.localize(run.request));
    return this.#continue(store, await reopen(store, run), run, { ...supplies, prepare: () => resources });
  }

  /** Works on a run that the queue has handed out, even if another process held it. Nothing, if one was faster. */
  async take(run: StoredRun, supplies: Supplies): Promise<Run | undefined> {
    const store = await this.#store();
    const lease = await store.acquire(run);
    if (!lease) return undefined;
    // Read again: a holder that is slow but alive may have written more before the lease shut it out.
    const current = await orAbandon(lease, () => findRun(store, run.id));
    const taken = await this.#continue(store, lease, current, supplies);
    if (current.cancelRequested) taken.cancel();
    return taken;
  }

  get isIdle(): boolean {
    return this.#active.size === 0;
  }

  /** The run with this id, if this process is working on it. */
  active(id: string): Run | undefined {
    return [...this.#active.values()].find((run) => run.id === id);
  }

  /** Interrupts every run, and waits until each is saved. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const control of this.#active.keys()) control.abort("interrupted");
    await Promise.all([...this.#active.values()].map((run) => run.result));
  }

  async #continue(store: Store, lease: Lease, run: StoredRun, supplies: Supplies): Promise<Run> {
    const lastSeq = await orAbandon(lease, () => store.lastSeq(run.id));
    return this.#launch(run, supplies, async () => ({ store, lease, run, lastSeq }));
  }

  #launch(run: NewRun, supplies: Supplies, open: () => Promise<Opening>): Run {
    const { prepare, relocate, signal, callbacks } = supplies;
    const control = new AbortController();
    setMaxListeners(0, control.signal);
    const stop = (): void => control.abort(signal?.reason === "interrupted" ? "interrupted" : "cancelled");
    if (this.#closed) control.abort("interrupted");
    if (signal?.aborted) stop();
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener("abort", stop);

    const events = new Feed<RunEvent>();
    const unrecorded = (error: unknown): Result => {
      events.push(stamped(run.id, 1, { type: "run.finished", status: "failed" }));
      return { ...bareResult(run, "failed", noProgress()), error: errorOf(error) };
    };
    const onEvent = (event: RunEvent): void => events.push(event);
    const result = open()
      .then((opening) => new Attempt({ ...opening, prepare, relocate, control, callbacks, onEvent }).finish())
      .catch(unrecorded)
      .finally(() => {
        signal?.removeEventListener("abort", stop);
        this.#active.delete(control);
        events.end();
        this.#onEnd();
      });
    const handle = { id: run.id, events, result, cancel: () => control.abort("cancelled") };
    this.#active.set(control, handle);
    return handle;
  }
}
