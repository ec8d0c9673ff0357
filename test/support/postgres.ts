import { randomUUID } from "node:crypto";
import pg from "pg";

export const POSTGRES_URL = process.env.URATORI_TEST_DATABASE_URL;
export const NO_POSTGRES = "needs URATORI_TEST_DATABASE_URL; scripts/with-postgres.sh starts a throwaway server";

export async function queryPostgres(url: string, text: string): Promise<Record<string, unknown>[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** An empty database on the test server, and the function that drops it. */
export async function createDatabase(): Promise<{ url: string; drop(): Promise<unknown> }> {
  if (!POSTGRES_URL) throw new Error(`This ${NO_POSTGRES}`);
  const name = `uratori_${randomUUID().replaceAll("-", "")}`;
  await queryPostgres(POSTGRES_URL, `CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(POSTGRES_URL), { pathname: name }).href;
  return { url, drop: () => queryPostgres(POSTGRES_URL, `DROP DATABASE ${name} WITH (FORCE)`) };
}
