import type { RunEvent } from "../core/event.ts";
import type { Evidence } from "../core/passage.ts";
import type { RunRequest } from "../core/request.ts";
import type { Status } from "../core/result.ts";
import { type CheckpointChange, checkpointStatements } from "./checkpoints.ts";
import { type Database, type Sql, sql } from "./database.ts";
import { StorageError, SupersededError } from "./faults.ts";
import type { Ending, JournalEntry, Progress } from "./records.ts";

export type Change =
  | { type: "event"; event: RunEvent }
  | { type: "step"; entry: JournalEntry }
  | { type: "evidence"; item: Evidence }
  | { type: "file"; name: string; content: Uint8Array }
  | { type: "progress"; progress: Progress }
  | { type: "request"; request: RunRequest }
  | CheckpointChange;

const json = JSON.stringify;

function statementsFor(id: string, change: Change): Sql | Sql[] {
  switch (change.type) {
    case "event":
      return sql`INSERT INTO events VALUES (${id}, ${change.event.seq}, ${json(change.event)}) ON CONFLICT DO NOTHING`;
    case "step":
      return sql`INSERT INTO journal VALUES (${id}, ${json(change.entry.key)}, ${json(change.entry)})
                 ON CONFLICT (run_id, step) DO UPDATE SET entry = excluded.entry`;
    case "evidence":
      return sql`INSERT INTO evidence VALUES (${id}, ${change.item.hash}, ${json(change.item)}) ON CONFLICT DO NOTHING`;
    case "file":
      return sql`INSERT INTO files VALUES (${id}, ${json(change.name)}, ${change.content})
                 ON CONFLICT (run_id, name) DO UPDATE SET content = excluded.content`;
    case "progress":
      return sql`UPDATE runs SET progress = ${json(change.progress)} WHERE id = ${id}`;
    case "request":
      return sql`UPDATE runs SET request = ${json(change.request)} WHERE id = ${id}`;
    default:
      return checkpointStatements(change);
  }
}

/** The right to write one run. Every write checks the epoch, so a holder that was superseded changes nothing. */
export class Lease {
  readonly id: string;
  /** Lets go without a word, after which the run counts as interrupted. */
  readonly abandon: () => Promise<void>;
  readonly #database: Database;
  readonly #epoch: number;

  constructor(database: Database, id: string, epoch: number, unlock: () => Promise<void>) {
    this.id = id;
    this.abandon = unlock;
    this.#database = database;
    this.#epoch = epoch;
  }

  /** Writes all of the changes or none. */
  write(changes: readonly Change[]): Promise<void> {
    return this.#guarded(sql`UPDATE runs SET owner = owner WHERE id = ${this.id} AND epoch = ${this.#epoch}`, changes);
  }

  /** Writes the last changes together with the run's new status, and lets go. */
  async release(status: Status, ending: Ending | undefined, changes: readonly Change[]): Promise<void> {
    // A request to cancel outlives only a return to the queue, where the next worker honours it.
    const guard = sql`UPDATE runs SET status = ${status}, ending = ${ending ? json(ending) : null}, owner = NULL,
                        epoch = epoch + 1, cancel_requested = cancel_requested * ${Number(status === "queued")}
                      WHERE id = ${this.id} AND epoch = ${this.#epoch}`;
    await this.#guarded(guard, changes).catch((error) => {
      if (!(error instanceof StorageError && error.code === "disk_full")) throw error;
      this.#database.spendReserve();
      return this.#guarded(guard, changes);
    });
    await this.abandon();
  }

  /** What other processes have done about the run meanwhile. */
  async standing(): Promise<"held" | "cancelled" | "superseded"> {
    const [row] = await this.#database.query<{ cancel_requested: number }>(
      sql`SELECT cancel_requested FROM runs WHERE id = ${this.id} AND epoch = ${this.#epoch}`,
    );
    if (!row) return "superseded";
    return row.cancel_requested ? "cancelled" : "held";
  }

  async #guarded(guard: Sql, changes: readonly Change[]): Promise<void> {
    const statements = changes.flatMap((change) => statementsFor(this.id, change));
    if (!(await this.#database.write(guard, statements))) throw new SupersededError(this.id);
  }
}
