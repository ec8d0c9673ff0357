import { setTimeout as sleep } from "node:timers/promises";
import type { RunEvent } from "../../core/event.ts";
import type { Store } from "../../store/store.ts";
import { isActive } from "../status.ts";

const POLL_MS = { running: 100, queued: 400 };

export interface FollowOptions {
  /** Only the events after the one with this `seq`. */
  after?: number;
  /** Ends the iteration, without an error. */
  signal?: AbortSignal;
}

/** A run's stored events, and then new ones until it stops, whichever process works on it. */
export async function* follow(
  store: Store,
  id: string,
  { after = 0, signal }: FollowOptions,
): AsyncGenerator<RunEvent> {
  for (let seen = after; !signal?.aborted; ) {
    // The status first: a run that had stopped by then has no events but those that are read next.
    const status = await store.status(id);
    for (const event of await store.events(id, seen)) {
      seen = event.seq;
      yield event;
    }
    if (!isActive(status)) return;
    await sleep(status === "queued" ? POLL_MS.queued : POLL_MS.running, undefined, { signal }).catch(() => {});
  }
}
