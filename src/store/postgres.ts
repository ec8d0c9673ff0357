import pg from "pg";
import { UsageError } from "../core/errors.ts";
import type { Database, Locks, Sql } from "./database.ts";
import { storageError } from "./faults.ts";
import { migrationsAfter, SCHEMA_VERSION } from "./migrations.ts";

const PLACE = "the PostgreSQL database at URATORI_DATABASE_URL";
const TYPES = { key: 'TEXT COLLATE "C"', bytes: "BYTEA" };
const CONNECT_MS = 10_000;
/** A process that freezes inside a transaction would otherwise keep its successor from acquiring the run. */
const FROZEN_TRANSACTION_MS = 5000;

/** A connection that breaks while idle reports it as an event; its next query fails, and that is handled. */
const ignore = (): void => {};

function numbered({ text, values }: Sql): pg.QueryConfig {
  let count = 0;
  return { text: text.replace(/\?/g, () => `$${++count}`), values };
}

async function inTransaction<T>(pool: pg.Pool, work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN; SET LOCAL idle_in_transaction_session_timeout = ${FROZEN_TRANSACTION_MS}`);
    const value = await work(client);
    await client.query("COMMIT");
    client.release();
    return value;
  } catch (error) {
    // Dropping the connection rolls back, whatever state it is in.
    client.release(true);
    throw error;
  }
}

async function migrate(client: pg.PoolClient): Promise<void> {
  await client.query(`
    SELECT pg_advisory_xact_lock(hashtextextended('uratori.migrations', 0));
    CREATE SCHEMA IF NOT EXISTS uratori;
    CREATE TABLE IF NOT EXISTS uratori.format (version INTEGER NOT NULL)`);
  const { rows } = await client.query<{ version: number | null }>("SELECT max(version) AS version FROM format");
  const scripts = migrationsAfter(rows[0]?.version ?? 0, TYPES);
  for (const script of scripts) await client.query(script);
  if (scripts.length > 0) await client.query("INSERT INTO format VALUES ($1)", [SCHEMA_VERSION]);
}

/** Advisory locks, all on one connection that lasts as long as the process. */
class AdvisoryLocks implements Locks {
  readonly #pool: pg.Pool;
  #session: Promise<pg.PoolClient> | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(pool: pg.Pool) {
    this.#pool = pool;
  }

  async hold(name: string): Promise<() => Promise<void>> {
    await this.#inSession("SELECT pg_advisory_lock(hashtextextended($1, 0))", name);
    return () => this.#inSession("SELECT pg_advisory_unlock(hashtextextended($1, 0))", name).catch(ignore);
  }

  async isHeld(name: string): Promise<boolean> {
    const probe = "SELECT pg_try_advisory_xact_lock_shared(hashtextextended($1, 0)) AS free";
    return !(await this.#pool.query<{ free: boolean }>(probe, [name])).rows[0]?.free;
  }

  async close(): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    await session?.then((client) => client.release(true), ignore);
  }

  /** A connection takes one query at a time. One that has broken is replaced on the spot. */
  #inSession(text: string, name: string): Promise<void> {
    const attempt = async (): Promise<void> => {
      this.#session ??= this.#pool.connect();
      await (await this.#session).query(text, [name]);
    };
    const done = this.#turn.then(attempt).catch(() => this.close().then(attempt));
    this.#turn = done.catch(ignore);
    return done;
  }
}

/** The database at `url`, with our tables in the schema `uratori`, made or migrated as needed. */
export async function openPostgres(url: string): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    const hint = "Write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, or unset it to use SQLite.";
    throw new UsageError("bad_database_url", "URATORI_DATABASE_URL is not a PostgreSQL address.", hint);
  }
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
    onConnect: (client) => client.on("error", ignore).query("SET search_path = uratori"),
  }).on("error", ignore);
  const locks = new AdvisoryLocks(pool);
  const fail = (error: unknown): never => {
    throw storageError(error, PLACE);
  };

  await inTransaction(pool, migrate).catch((error) => pool.end().then(() => fail(error)));
  return {
    shared: true,
    locks,
    spendReserve: ignore,
    query: <Row>(statement: Sql) => pool.query(numbered(statement)).then(({ rows }) => rows as Row[], fail),
    write: (guard, statements = []) =>
      inTransaction(pool, async (client) => {
        if ((await client.query(numbered(guard))).rowCount === 0) return false;
        for (const statement of statements) await client.query(numbered(statement));
        return true;
      }).catch(fail),
    async close(): Promise<void> {
      await locks.close();
      if (!pool.ending) await pool.end();
    },
  };
}
