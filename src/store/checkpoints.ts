import { type Database, type Sql, sql } from "./database.ts";

export interface CheckpointAddress {
  thread: string;
  namespace: string;
  id: string;
}

export interface StoredCheckpoint extends CheckpointAddress {
  parent: string | null;
  /** The checkpoint and its metadata, without the channels' values. */
  body: Uint8Array;
}

export interface Encoded {
  channel: string;
  encoding: string;
  value: Uint8Array;
}

/** Stored once for each version, however many checkpoints refer to it. */
interface ChannelValue extends Encoded {
  version: string;
}

interface TaskWrite extends Encoded {
  task: string;
  path: string;
  /** Negative for an error, an interrupt or a resume, of which the latest counts. */
  ordinal: number;
}

export type CheckpointChange =
  | { type: "checkpoint"; checkpoint: StoredCheckpoint; values: ChannelValue[] }
  | { type: "taskWrites"; at: CheckpointAddress; writes: TaskWrite[] }
  | { type: "dropThread"; thread: string };

export function checkpointStatements(change: CheckpointChange): Sql[] {
  switch (change.type) {
    case "checkpoint": {
      const { thread, namespace, id, parent, body } = change.checkpoint;
      return [
        sql`INSERT INTO checkpoints VALUES (${thread}, ${namespace}, ${id}, ${parent}, ${body})
            ON CONFLICT (thread, namespace, id) DO UPDATE SET body = excluded.body`,
        ...change.values.map(
          ({ channel, version, encoding, value }) =>
            sql`INSERT INTO channel_values VALUES (${thread}, ${namespace}, ${channel}, ${version}, ${encoding}, ${value})
                ON CONFLICT (thread, namespace, channel, version)
                DO UPDATE SET encoding = excluded.encoding, value = excluded.value`,
        ),
      ];
    }
    case "taskWrites": {
      const { thread, namespace, id } = change.at;
      return change.writes.map(
        ({ task, ordinal, path, channel, encoding, value }) =>
          sql`INSERT INTO task_writes
              VALUES (${thread}, ${namespace}, ${id}, ${task}, ${ordinal}, ${path}, ${channel}, ${encoding}, ${value})
              ON CONFLICT (thread, namespace, checkpoint, task, ordinal)
              DO UPDATE SET encoding = excluded.encoding, value = excluded.value WHERE excluded.ordinal < 0`,
      );
    }
    case "dropThread":
      return [
        sql`DELETE FROM checkpoints WHERE thread = ${change.thread}`,
        sql`DELETE FROM channel_values WHERE thread = ${change.thread}`,
        sql`DELETE FROM task_writes WHERE thread = ${change.thread}`,
      ];
  }
}

const withBytes = <Row extends Encoded>(row: Row): Row => ({ ...row, value: new Uint8Array(row.value) });

/** Reads checkpoints. They are written like the rest of a run, through its lease. */
export class Checkpoints {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Newest first. A condition that is left out matches everything. */
  async find(where: Partial<CheckpointAddress> & { before?: string }, limit?: number): Promise<StoredCheckpoint[]> {
    const tests = { "thread =": where.thread, "namespace =": where.namespace, "id =": where.id, "id <": where.before };
    const given = Object.entries(tests).filter((test): test is [string, string] => test[1] !== undefined);
    const conditions = given.map(([test]) => `AND ${test} ?`).join(" ");
    const rows = await this.#database.query<StoredCheckpoint>({
      text: `SELECT * FROM checkpoints WHERE TRUE ${conditions} ORDER BY id DESC LIMIT ?`,
      values: [...given.map(([, value]) => value), limit ?? Number.MAX_SAFE_INTEGER],
    });
    return rows.map((row) => ({ ...row, body: new Uint8Array(row.body) }));
  }

  async values({ thread, namespace }: CheckpointAddress, versions: [string, string][]): Promise<ChannelValue[]> {
    if (versions.length === 0) return [];
    const rows = await this.#database.query<ChannelValue>({
      text: `SELECT channel, version, encoding, value FROM channel_values WHERE thread = ? AND namespace = ?
             AND (channel, version) IN (VALUES ${versions.map(() => "(?, ?)").join(", ")})`,
      values: [thread, namespace, ...versions.flat()],
    });
    return rows.map(withBytes);
  }

  async writes({ thread, namespace, id }: CheckpointAddress): Promise<TaskWrite[]> {
    const rows = await this.#database.query<TaskWrite>(
      sql`SELECT task, ordinal, path, channel, encoding, value FROM task_writes
          WHERE thread = ${thread} AND namespace = ${namespace} AND checkpoint = ${id} ORDER BY path, task, ordinal`,
    );
    return rows.map(withBytes);
  }
}
