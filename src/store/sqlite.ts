import { chmodSync, closeSync, existsSync, mkdirSync, openSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "libsql";
import type { Database, Locks, Sql } from "./database.ts";
import { storageError } from "./faults.ts";
import { migrationsAfter, SCHEMA_VERSION } from "./migrations.ts";
import { fileLocks, memoryLocks } from "./sqlite-locks.ts";

const BUSY_MS = 30_000;
const RESERVE_BYTES = 2 ** 21;
/** Marks a file that has been rewritten, and so holds nothing that was deleted while `secure_delete` was off. */
const ERASED_ONCE = 0x55524154;
const TYPES = { key: "TEXT", bytes: "BLOB" };

function inTransaction<T>(connection: Sqlite.Database, work: () => T): T {
  connection.exec("BEGIN IMMEDIATE");
  try {
    const value = work();
    connection.exec("COMMIT");
    return value;
  } finally {
    // After some faults, a full disk among them, SQLite has already rolled back.
    if (connection.inTransaction) connection.exec("ROLLBACK");
  }
}

/** Switching to WAL ignores the busy timeout, and processes that start together on a new home all try it. */
async function useWal(connection: Sqlite.Database): Promise<void> {
  for (const end = Date.now() + BUSY_MS; ; await sleep(10)) {
    try {
      connection.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
      return;
    } catch (error) {
      if ((error as { code?: string }).code !== "SQLITE_BUSY" || Date.now() > end) throw error;
    }
  }
}

async function migrate(connection: Sqlite.Database): Promise<void> {
  const pending = (): string[] => {
    const [row] = connection.prepare("PRAGMA user_version").all() as { user_version: number }[];
    return migrationsAfter(row?.user_version ?? 0, TYPES);
  };
  // Asked before anything is set, so that a newer database stays untouched.
  const outdated = pending().length > 0;
  await useWal(connection);
  if (!outdated) return;
  inTransaction(connection, () => {
    for (const script of pending()) connection.exec(script);
    connection.exec(`PRAGMA user_version = ${SCHEMA_VERSION}`);
  });
}

/** When the disk fills up, removing this file leaves room to save the replies that have been paid for. */
function keepReserve(path: string): void {
  try {
    if (!existsSync(path)) writeFileSync(path, Buffer.alloc(RESERVE_BYTES));
  } catch {
    rmSync(path, { force: true });
  }
}

/** The database holds the users' documents. SQLite gives the files that it makes beside it the same permissions. */
function makePrivate(home: string, path: string): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  // Closing a database that exists would drop the locks which this process holds on it.
  if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));
  for (const file of [path, `${path}-wal`, `${path}-shm`]) {
    try {
      chmodSync(file, 0o600);
    } catch {
      // It is not there, or is another user's to decide on.
    }
  }
}

class SqliteDatabase implements Database {
  readonly shared = false;
  readonly locks: Locks;
  readonly #connection: Sqlite.Database;
  readonly #place: string;
  readonly #reserve: string | undefined;
  readonly #prepared = new Map<string, Sqlite.Statement>();

  constructor(connection: Sqlite.Database, place: string, home: string | undefined) {
    this.#connection = connection;
    this.#place = place;
    this.#reserve = home && join(home, "reserve");
    this.locks = home ? fileLocks(join(home, "locks")) : memoryLocks();
    if (this.#reserve) keepReserve(this.#reserve);
  }

  async query<Row>({ text, values }: Sql): Promise<Row[]> {
    return this.#attempt(() => this.#prepare(text).all(values) as Row[]);
  }

  async write(guard: Sql, statements: readonly Sql[] = []): Promise<boolean> {
    return this.#attempt(() =>
      inTransaction(this.#connection, () => {
        if (this.#prepare(guard.text).run(guard.values).changes === 0) return false;
        for (const { text, values } of statements) this.#prepare(text).run(values);
        return true;
      }),
    );
  }

  async eraseDeleted(): Promise<void> {
    this.#attempt(() => {
      const [mark] = this.#prepare("PRAGMA application_id").all() as { application_id: number }[];
      if (mark?.application_id !== ERASED_ONCE) this.#connection.exec(`VACUUM; PRAGMA application_id = ${ERASED_ONCE}`);
      this.#connection.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    });
  }

  spendReserve(): void {
    if (this.#reserve) rmSync(this.#reserve, { force: true });
  }

  async close(): Promise<void> {
    this.#prepared.clear();
    if (this.#connection.open) this.#connection.close();
  }

  #prepare(text: string): Sqlite.Statement {
    const statement = this.#prepared.get(text) ?? this.#connection.prepare(text);
    this.#prepared.set(text, statement);
    return statement;
  }

  #attempt<T>(work: () => T): T {
    try {
      // libsql aborts the whole process when a closed connection is used.
      if (!this.#connection.open) throw new Error("it has been closed");
      return work();
    } catch (error) {
      // A statement that failed keeps its old values.
      this.#prepared.clear();
      throw storageError(error, this.#place);
    }
  }
}

/** The database in `home`, made or migrated as needed; or one in memory for ":memory:". */
export async function openSqlite(home: string): Promise<Database> {
  const inMemory = home === ":memory:";
  const path = inMemory ? home : join(home, "uratori.db");
  const place = `the database ${path}`;
  let connection: Sqlite.Database | undefined;
  try {
    if (!inMemory) makePrivate(home, path);
    connection = new Sqlite(path);
    connection.exec(`PRAGMA busy_timeout = ${BUSY_MS}; PRAGMA secure_delete = ON`);
    await migrate(connection);
    return new SqliteDatabase(connection, place, inMemory ? undefined : home);
  } catch (error) {
    connection?.close();
    throw storageError(error, place);
  }
}
