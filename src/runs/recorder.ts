import type { EventBody, RunEvent } from "../core/event.ts";
import type { Status } from "../core/result.ts";
import { giveWay } from "../core/waiting.ts";
import type { Change, Lease } from "../store/lease.ts";
import type { Ending, Progress } from "../store/records.ts";

/** How long an event may wait for another write to travel with. */
const LINGER_MS = 50;

export function stamped(runId: string, seq: number, body: EventBody): RunEvent {
  return { runId, seq, at: new Date().toISOString(), ...body };
}

interface RecorderOptions {
  lease: Lease;
  lastSeq: number;
  progress(): Progress;
  onEvent(event: RunEvent): void;
  /** Told when a write fails. The changes are kept, and tried again with the next one. */
  onFault(error: unknown): void;
}

/** Writes one attempt's changes in order, in as few transactions as it can. */
export class Recorder {
  readonly #options: RecorderOptions;
  #seq: number;
  #pending: Change[] = [];
  #writing: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(options: RecorderOptions) {
    this.#options = options;
    this.#seq = options.lastSeq;
  }

  emit(body: EventBody): void {
    if (this.#closed) return;
    const event = stamped(this.#options.lease.id, ++this.#seq, body);
    this.note({ type: "event", event });
    this.#options.onEvent(event);
  }

  /** Has the changes written soon, and no later than any that follow. */
  note(...changes: Change[]): void {
    if (this.#closed) return;
    this.#pending.push(...changes);
    this.#timer ??= setTimeout(() => this.save().catch(() => {}), LINGER_MS);
  }

  /** Resolves once the changes, and all before them, are in the store. */
  save(...changes: Change[]): Promise<void> {
    if (this.#closed) return Promise.reject(new Error("The run has ended"));
    this.#pending.push(...changes);
    const written = this.#writing.then(() => this.#flush((batch) => this.#options.lease.write(batch)));
    this.#writing = written.catch(this.#options.onFault);
    return written;
  }

  /** Writes what is left, the last event and the run's status in one transaction, and gives that event. */
  async close(status: Status, ending: Ending, ...changes: Change[]): Promise<RunEvent> {
    this.#closed = true;
    await this.#writing;
    const event = stamped(this.#options.lease.id, this.#seq + 1, {
      type: "run.finished",
      status: ending.result.status,
    });
    // A run that goes back to the queue has not finished, as far as its followers are concerned.
    const last: Change[] = status === "queued" ? changes : [...changes, { type: "event", event }];
    await this.#flush((batch) => this.#options.lease.release(status, ending, [...batch, ...last]), true);
    return event;
  }

  async #flush(write: (batch: Change[]) => Promise<void>, evenIfEmpty = false): Promise<void> {
    // A long result is encoded and written several times over, and requests are answered in between.
    await giveWay();
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const batch = this.#pending.splice(0);
    if (batch.length === 0 && !evenIfEmpty) return;
    try {
      await write([...batch, { type: "progress", progress: this.#options.progress() }]);
    } catch (error) {
      this.#pending = [...batch, ...this.#pending];
      throw error;
    }
  }
}
