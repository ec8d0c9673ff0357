import { randomUUID } from "node:crypto";
import type { RunEvent } from "../core/event.ts";
import type { Evidence } from "../core/passage.ts";
import type { RunRequest } from "../core/request.ts";
import type { Status } from "../core/result.ts";
import { Checkpoints, checkpointStatements } from "./checkpoints.ts";
import { type Database, type Sql, sql } from "./database.ts";
import { storageError } from "./faults.ts";
import { Lease } from "./lease.ts";
import { type JournalEntry, type ListedRun, type NewRun, noProgress, type StoredRun } from "./records.ts";
import { Uploads } from "./uploads.ts";

interface StateRow {
  id: string;
  status: Status;
  owner: string | null;
  accepted: number;
}

interface RunRow extends StateRow {
  epoch: number;
  cancel_requested: number;
  created_at: string;
  progress: string;
  request: string;
  ending: string | null;
}

const json = JSON.stringify;
const NO_LIMIT = Number.MAX_SAFE_INTEGER;

function insertion({ id, createdAt, request }: NewRun, owner: string | null, maxQueued: number): Sql {
  return sql`INSERT INTO runs (id, status, epoch, owner, accepted, workflow, created_at, input, progress, request)
             SELECT ${id}, ${owner ? "running" : "queued"}, 1, ${owner}, ${owner ? 0 : 1}, ${request.workflow},
                    ${createdAt}, ${json(request.input)}, ${json(noProgress())}, ${json(request)}
             WHERE (SELECT count(*) FROM runs WHERE status = 'queued') < ${maxQueued}`;
}

/** Runs and all that belongs to them, on either database. A run is written only through its `Lease`. */
export class Store {
  readonly checkpoints: Checkpoints;
  readonly uploads: Uploads;
  readonly #database: Database;

  constructor(database: Database, home: string) {
    this.uploads = new Uploads(database, home);
    this.#database = database;
    this.checkpoints = new Checkpoints(database);
  }

  /** Records a run that this process starts at once. */
  async begin(run: NewRun): Promise<Lease> {
    return (await this.#leaseBy(run.id, 1, (owner) => insertion(run, owner, NO_LIMIT))) as Lease;
  }

  /** Records a run for a worker to take, unless `maxQueued` are waiting already. */
  enqueue(run: NewRun, maxQueued: number): Promise<boolean> {
    return this.#database.write(insertion(run, null, maxQueued));
  }

  /** Takes the run from whoever has it. Gives nothing when it has changed hands since it was read. */
  acquire({ id, epoch, accepted }: StoredRun): Promise<Lease | undefined> {
    const takeOver = (owner: string): Sql =>
      sql`UPDATE runs SET status = 'running', epoch = epoch + 1, owner = ${owner}, accepted = ${Number(accepted)}
          WHERE id = ${id} AND epoch = ${epoch}`;
    return this.#leaseBy(id, epoch + 1, takeOver);
  }

  /** Asks whoever holds the run, or takes it next, to stop. */
  async requestCancel(id: string): Promise<void> {
    await this.#database.write(
      sql`UPDATE runs SET cancel_requested = 1 WHERE id = ${id} AND status IN ('running', 'queued')`,
    );
  }

  async run(id: string): Promise<StoredRun | undefined> {
    const [row] = await this.#database.query<RunRow>(sql`SELECT * FROM runs WHERE id = ${id}`);
    if (!row) return undefined;
    return {
      id,
      createdAt: row.created_at,
      request: JSON.parse(row.request),
      status: await this.#statusOf(row),
      epoch: row.epoch,
      accepted: row.accepted === 1,
      cancelRequested: row.cancel_requested === 1,
      progress: JSON.parse(row.progress),
      ending: row.ending ? JSON.parse(row.ending) : undefined,
    };
  }

  async status(id: string): Promise<Status | undefined> {
    const row = await this.#state(id);
    return row && this.#statusOf(row);
  }

  async idsStartingWith(prefix: string, limit: number): Promise<string[]> {
    const rows = await this.#database.query<{ id: string }>(
      sql`SELECT id FROM runs WHERE id >= ${prefix} AND id < ${`${prefix}~`} ORDER BY id DESC LIMIT ${limit}`,
    );
    return rows.map((row) => row.id);
  }

  /** Newest first. */
  async list({ limit = NO_LIMIT, before = "~" }: { limit?: number; before?: string } = {}): Promise<ListedRun[]> {
    const rows = await this.#database.query<RunRow>(
      sql`SELECT id, status, owner, accepted, created_at, request FROM runs
          WHERE id < ${before} ORDER BY id DESC LIMIT ${limit}`,
    );
    return Promise.all(
      rows.map(async (row) => {
        const { workflow, input, options }: RunRequest = JSON.parse(row.request);
        const { docs = [], data = [] } = options;
        const locations = [...new Set([...docs, ...data])].filter((doc) => typeof doc === "string");
        return { id: row.id, workflow, status: await this.#statusOf(row), input, createdAt: row.created_at, locations };
      }),
    );
  }

  /** The ids of the runs that follow this one up. A quotation mark in a user's text is escaped, and cannot match. */
  async followersOf(id: string): Promise<string[]> {
    const rows = await this.#database.query<{ id: string }>(
      sql`SELECT id FROM runs WHERE id > ${id} AND request LIKE ${`%"after":"${id}"%`} ORDER BY id`,
    );
    return rows.map((row) => row.id);
  }

  /** The accepted runs that no living process is working on, oldest first. */
  async waiting(): Promise<string[]> {
    const rows = await this.#database.query<StateRow>(
      sql`SELECT id, status, owner, accepted FROM runs WHERE status IN ('queued', 'running') AND accepted = 1 ORDER BY id`,
    );
    const statuses = await Promise.all(rows.map((row) => this.#statusOf(row)));
    return rows.filter((_, index) => statuses[index] !== "running").map((row) => row.id);
  }

  events(id: string, afterSeq = 0): Promise<RunEvent[]> {
    return this.#parsed(sql`SELECT event AS json FROM events WHERE run_id = ${id} AND seq > ${afterSeq} ORDER BY seq`);
  }

  async lastSeq(id: string): Promise<number> {
    const [row] = await this.#database.query<{ seq: number | null }>(
      sql`SELECT max(seq) AS seq FROM events WHERE run_id = ${id}`,
    );
    return row?.seq ?? 0;
  }

  journal(id: string): Promise<JournalEntry[]> {
    return this.#parsed(sql`SELECT entry AS json FROM journal WHERE run_id = ${id}`);
  }

  evidence(id: string): Promise<Evidence[]> {
    return this.#parsed(sql`SELECT item AS json FROM evidence WHERE run_id = ${id}`);
  }

  async file(id: string, name: string): Promise<Uint8Array | undefined> {
    const [row] = await this.#database.query<{ content: ArrayBuffer }>(
      sql`SELECT content FROM files WHERE run_id = ${id} AND name = ${json(name)}`,
    );
    return row && Buffer.from(row.content);
  }

  /** Removes a run with all that belongs to it, unless it has changed hands since it was read. */
  remove({ id, epoch }: StoredRun): Promise<boolean> {
    return this.#database.write(sql`DELETE FROM runs WHERE id = ${id} AND epoch = ${epoch}`, [
      sql`DELETE FROM events WHERE run_id = ${id}`,
      sql`DELETE FROM journal WHERE run_id = ${id}`,
      sql`DELETE FROM evidence WHERE run_id = ${id}`,
      sql`DELETE FROM files WHERE run_id = ${id}`,
      ...checkpointStatements({ type: "dropThread", thread: id }),
    ]);
  }

  /** Overwrites what is left on disk of the runs and uploads that were removed. */
  async eraseRemoved(): Promise<void> {
    await this.#database.eraseDeleted?.();
  }

  async close(): Promise<void> {
    await this.uploads.close();
    await this.#database.close();
  }

  /** The lock is taken before the row names it, so a living owner is never mistaken for a dead one. */
  async #leaseBy(id: string, epoch: number, guard: (owner: string) => Sql): Promise<Lease | undefined> {
    const owner = randomUUID();
    const unlock = await this.#database.locks.hold(owner).catch((error) => {
      throw storageError(error, "the run's lock");
    });
    let acquired = false;
    try {
      acquired = await this.#database.write(guard(owner));
      return acquired ? new Lease(this.#database, id, epoch, unlock) : undefined;
    } finally {
      if (!acquired) await unlock();
    }
  }

  async #state(id: string): Promise<StateRow | undefined> {
    const [row] = await this.#database.query<StateRow>(
      sql`SELECT id, status, owner, accepted FROM runs WHERE id = ${id}`,
    );
    return row;
  }

  async #statusOf({ id, status, owner, accepted }: StateRow): Promise<Status> {
    if (!owner || (await this.#database.locks.isHeld(owner))) return status;
    // The owner may have finished and let go since the row was read. The row is then old, but was true.
    if ((await this.#state(id))?.owner !== owner) return status;
    return accepted && this.#database.shared ? "queued" : "interrupted";
  }

  async #parsed<T>(statement: Sql): Promise<T[]> {
    return (await this.#database.query<{ json: string }>(statement)).map((row) => JSON.parse(row.json));
  }
}
