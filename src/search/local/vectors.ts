import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { SqliteConnection } from "./connection.ts";

// A vector for each stretch of a passage, at one byte a number. Each model has its own, so that none are mixed.
export const VECTOR_SCHEMA = `
  CREATE TABLE vectors (passage INTEGER NOT NULL, model INTEGER NOT NULL, stretch INTEGER NOT NULL, vector BLOB NOT NULL,
    PRIMARY KEY (passage, model, stretch)) WITHOUT ROWID;
`;

const ADD = `
  INSERT OR IGNORE INTO vectors SELECT id, ?, ?, vector8(?) FROM passages WHERE id = ? AND text = ?`;
const CARRY_OVER = `
  WITH after AS MATERIALIZED (SELECT id, text, heading FROM passages WHERE id >= ? AND id < ?)
  INSERT OR IGNORE INTO vectors SELECT after.id, model, stretch, vector
  FROM vectors CROSS JOIN passages AS before ON before.id = passage
  CROSS JOIN after ON after.text = before.text AND after.heading IS before.heading
  WHERE passage >= ? AND passage < ?`;
/** Prose comes first: words and figures find a table's rows better than their meaning does. */
const WAITING = `
  SELECT json_group_array(id) FROM (
    SELECT id FROM passages WHERE id NOT IN (SELECT passage FROM vectors WHERE model = ?) ORDER BY part IS NOT NULL, id)`;
const NEAREST = `
  SELECT passage, stretch, vector_distance_cos(vector, (SELECT vector8(?))) AS distance FROM vectors
  WHERE model = ? AND passage >= ? AND passage < ? ORDER BY distance LIMIT ?`;

/** A scan gives the thread back after so many passages. */
const PASSAGES_AT_ONCE = 20_000;

/** The ids of one file's passages. */
interface Ids {
  first: number;
  end: number;
}

export interface Embedded {
  id: number;
  /** The passage's, as it was read: another process may have given the id to another since. */
  text: string;
  vectors: Float32Array[];
}

export interface NearStretch {
  id: number;
  stretch: number;
  similarity: number;
}

function numberOf(model: string): number {
  return createHash("sha256").update(model).digest().readUIntBE(0, 6);
}

function bytesOf({ buffer, byteOffset, byteLength }: Float32Array): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** The vectors in an index file. */
export class Vectors {
  readonly #db: SqliteConnection;

  constructor(db: SqliteConnection) {
    this.#db = db;
  }

  /** The ids of the passages that the model has yet to embed, and how many passages there are in all. */
  waiting(model: string): Promise<{ ids: number[]; total: number }> {
    return this.#db.read(() => ({
      ids: JSON.parse(this.#db.rows<[string]>(WAITING, numberOf(model))[0]?.[0] ?? "[]"),
      total: this.#db.number("SELECT total(count) FROM files"),
    }));
  }

  /** Those of the passages that the model has not embedded. */
  lacking(model: string, ids: readonly number[]): Promise<number[]> {
    const sql = "SELECT count(*) FROM vectors WHERE passage = ? AND model = ?";
    return this.#db.read(() => ids.filter((id) => this.#db.number(sql, id, numberOf(model)) === 0));
  }

  store(model: string, passages: readonly Embedded[]): Promise<void> {
    const number = numberOf(model);
    return this.#db.write(() => {
      for (const { id, text, vectors } of passages) {
        for (const [stretch, vector] of vectors.entries())
          this.#db.run(ADD, number, stretch, bytesOf(vector), id, text);
      }
    });
  }

  async nearest(model: string, vector: Float32Array, limit: number): Promise<NearStretch[]> {
    const db = this.#db;
    const last = await db.read(() => db.number("SELECT max(passage) FROM vectors"));
    const found: [id: number, stretch: number, distance: number][] = [];
    for (let first = 0; first <= last; first += PASSAGES_AT_ONCE) {
      const values = [bytesOf(vector), numberOf(model), first, first + PASSAGES_AT_ONCE, limit];
      found.push(...(await db.read(() => db.rows<(typeof found)[number]>(NEAREST, ...values))));
      await setImmediate();
    }
    return found
      .sort((a, b) => a[2] - b[2])
      .slice(0, limit)
      .map(([id, stretch, distance]) => ({ id, stretch, similarity: 1 - distance }));
  }

  /** Within a transaction: the passages that a change to a file left as they were keep their vectors. */
  carryOver(before: Ids, after: Ids): void {
    this.#db.run(CARRY_OVER, after.first, after.end, before.first, before.end);
  }

  /** Within a transaction. */
  drop({ first, end }: Ids): void {
    this.#db.run("DELETE FROM vectors WHERE passage >= ? AND passage < ?", first, end);
  }
}
