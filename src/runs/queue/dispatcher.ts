import pLimit, { type LimitFunction } from "p-limit";

/** Works on one run. The signal aborts when the run may have been handed to another worker. */
export type Handler = (id: string, signal?: AbortSignal) => Promise<void>;

/** Hands the ids of accepted runs to workers. The store alone says what is to be done: an id may come twice. */
export interface Dispatcher {
  /** Whether it hands out a run that a living process holds only when that process has stopped answering. */
  readonly detectsStalls: boolean;
  /** `begun` puts it ahead of those that have not begun, where another worker can take it. */
  add(id: string, begun?: boolean): Promise<void>;
  work(concurrency: number, handle: Handler): Promise<void>;
  /** Hands out no more, and waits for the handlers underway. */
  close(): Promise<void>;
}

/** For one machine. It keeps nothing: after a restart, the waiting runs are found in the store. */
export class LocalDispatcher implements Dispatcher {
  readonly detectsStalls = false;
  readonly #waiting = new Set<string>();
  readonly #jobs = new Set<Promise<void>>();
  #worker: { limit: LimitFunction; handle: Handler } | undefined;

  async add(id: string): Promise<void> {
    if (!this.#worker || this.#waiting.has(id)) return;
    this.#waiting.add(id);
    const job = this.#worker.limit(async () => {
      this.#waiting.delete(id);
      await this.#worker?.handle(id);
      this.#jobs.delete(job);
    });
    this.#jobs.add(job);
  }

  async work(concurrency: number, handle: Handler): Promise<void> {
    this.#worker = { limit: pLimit(concurrency), handle };
  }

  async close(): Promise<void> {
    this.#worker = undefined;
    await Promise.all(this.#jobs);
  }
}
