import { rmSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import Database from "libsql";

export const IN_MEMORY = ":memory:";

type Value = string | number | Buffer | undefined;

const LOCK_POLL_MS = 4;

function hasCode(error: unknown, pattern: RegExp): boolean {
  return error instanceof Error && pattern.test(`${(error as NodeJS.ErrnoException).code} ${error.message}`);
}

export function isDamage(error: unknown): boolean {
  return hasCode(error, /SQLITE_(?:CORRUPT|NOTADB)|malformed|not a database|no such (?:table|column)|already exists/);
}

export function deleteDatabase(path: string): void {
  for (const suffix of ["-wal", "-shm", ""]) rmSync(path + suffix, { force: true });
}

/** SQLite's own wait would block the thread. A lock ends with its process, so this wait ends too. */
async function whenUnlocked<T>(work: () => T): Promise<T> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!hasCode(error, /SQLITE_(?:BUSY|LOCKED|PROTOCOL)|database is locked/)) throw error;
      await setTimeout(LOCK_POLL_MS);
    }
  }
}

/** libsql binds every number as a float, which FTS5 refuses as an id. */
function bind(values: readonly Value[]): unknown[] {
  return values.map((value) => (typeof value === "number" ? BigInt(value) : (value ?? null)));
}

/** An SQLite file that any number of threads and processes may read and write at once, and that may be deleted. */
export class SqliteConnection {
  readonly path: string;
  readonly #db: Database.Database;
  readonly #inode: number | undefined;
  readonly #statements = new Map<string, Database.Statement<unknown[]>>();

  constructor(path: string) {
    this.path = path;
    this.#db = new Database(path);
    this.#inode = this.#inodeNow();
  }

  /** Makes the tables if this is the first to open the file. */
  async prepare(schema: string): Promise<void> {
    const isNew = (): boolean => this.number("PRAGMA user_version") === 0;
    await whenUnlocked(() =>
      this.#db.exec("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"),
    );
    if (await this.read(isNew)) await this.write(() => isNew() && this.#db.exec(`${schema} PRAGMA user_version = 1`));
  }

  read<T>(work: () => T): Promise<T> {
    return this.#transaction("DEFERRED", work);
  }

  write<T>(work: () => T): Promise<T> {
    return this.#transaction("IMMEDIATE", work);
  }

  rows<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#statement(sql).raw().all(bind(values)) as Row[];
  }

  number(sql: string, ...values: Value[]): number {
    return this.rows<[number]>(sql, ...values)[0]?.[0] ?? 0;
  }

  /** Gives the id of the row that was added. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.#statement(sql).run(bind(values)).lastInsertRowid);
  }

  /** Empties the log into the file, unless others are using it. libsql does not do so on closing. */
  async settle(): Promise<void> {
    await whenUnlocked(() => this.#db.exec("PRAGMA wal_checkpoint(TRUNCATE)"));
  }

  /** Whether the file was deleted or replaced since it was opened. */
  isDetached(): boolean {
    return this.#inodeNow() !== this.#inode;
  }

  /** Deletes the file, unless another process has already put a new one in its place. */
  discard(): void {
    if (this.path !== IN_MEMORY && !this.isDetached()) deleteDatabase(this.path);
    this.close();
  }

  close(): void {
    this.#statements.clear();
    if (this.#db.open) this.#db.close();
  }

  #inodeNow(): number | undefined {
    return this.path === IN_MEMORY ? undefined : statSync(this.path, { throwIfNoEntry: false })?.ino;
  }

  #transaction<T>(mode: "DEFERRED" | "IMMEDIATE", work: () => T): Promise<T> {
    return whenUnlocked(() => {
      if (!this.#db.open) throw new Error("The search index is closed");
      this.#db.exec(`BEGIN ${mode}`);
      try {
        const result = work();
        this.#db.exec("COMMIT");
        return result;
      } finally {
        if (this.#db.inTransaction) this.#db.exec("ROLLBACK");
      }
    });
  }

  #statement(sql: string): Database.Statement<unknown[]> {
    const statement = this.#statements.get(sql) ?? this.#db.prepare<unknown[]>(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
