import type { IncomingHttpHeaders } from "node:http";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

/** How long a server asked us to stay away, from seconds, milliseconds or a date. */
export function retryAfterMs(headers: IncomingHttpHeaders): number | undefined {
  const value = headers["retry-after"];
  const readings = [Number(headers["retry-after-ms"]), Number(value) * 1000, Date.parse(value ?? "") - Date.now()];
  const ms = readings.find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(0, ms);
}

/** Doubles from half a second with each failure, with jitter so that parallel callers do not return together. */
export function backoffMs(failures: number): number {
  return Math.round(Math.min(250 * 2 ** failures, 30_000) * (0.75 + Math.random() / 2));
}

/** Sleeps, or throws the signal's own reason. */
export async function wait(ms: number, signal: AbortSignal): Promise<void> {
  if (ms > 0) await sleep(ms, undefined, { signal }).catch(() => {});
  signal.throwIfAborted();
}

/** Runs `work` with a signal that also aborts after `ms`. `AbortSignal.any` may lose a timeout to the collector. */
export async function within<T>(
  ms: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(new Error(`no answer within ${ms / 1000} s`)), ms);
  try {
    return await work(AbortSignal.any([signal, limit.signal]));
  } catch (error) {
    signal.throwIfAborted();
    limit.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** Ends with `work`, or at once when the signal aborts: work that ignores its signal must not hold up the run. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Lets a number of callers in at a time. Unlike p-limit, it lets one whose run was cancelled leave the queue. */
export class Gate {
  width: number;
  #inside = 0;
  readonly #queue = new Set<() => void>();

  constructor(width: number) {
    this.width = width;
  }

  async pass<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const either = AbortSignal.any([signal]);
      const leave = (): void => {
        this.#queue.delete(enter);
        reject(signal.reason);
      };
      const enter = (): void => {
        either.removeEventListener("abort", leave);
        resolve();
      };
      either.addEventListener("abort", leave);
      this.#queue.add(enter);
      this.#admit();
    });
    try {
      return await work();
    } finally {
      this.#inside--;
      this.#admit();
    }
  }

  #admit(): void {
    for (const enter of this.#queue) {
      if (this.#inside >= this.width) return;
      this.#queue.delete(enter);
      this.#inside++;
      enter();
    }
  }
}

const LONGEST_TURN_MS = 25;
let turn: { endsAt: number; next: Promise<void> } | undefined;

function currentTurn(): NonNullable<typeof turn> {
  turn ??= {
    endsAt: performance.now() + LONGEST_TURN_MS,
    next: nextTurn().then(() => {
      turn = undefined;
    }),
  };
  return turn;
}

/**
 * Lets the event loop go round, if it has not for a while. Awaiting the index or the database does not: their
 * promises are settled at once, so a long chain of them would keep every request and signal waiting.
 */
export async function giveWay(): Promise<void> {
  const { endsAt, next } = currentTurn();
  if (performance.now() < endsAt) return;
  await next;
  // The work that follows counts towards the new turn.
  currentTurn();
}

/** Maps by work that never waits, in short turns, so that other runs go on and a cancellation is heard. */
export async function mapInTurns<Item, T>(
  items: readonly Item[],
  signal: AbortSignal,
  work: (item: Item, index: number) => T,
): Promise<T[]> {
  const results: T[] = [];
  for (const [index, item] of items.entries()) {
    await giveWay();
    signal.throwIfAborted();
    results.push(work(item, index));
  }
  return results;
}
