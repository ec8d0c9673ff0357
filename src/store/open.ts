import { Store } from "./store.ts";

/** PostgreSQL when `databaseUrl` is given, and otherwise SQLite in `home`, which may be ":memory:". */
export async function openStore({ home, databaseUrl }: { home: string; databaseUrl?: string }): Promise<Store> {
  if (databaseUrl) return new Store(await (await import("./postgres.ts")).openPostgres(databaseUrl), home);
  return new Store(await (await import("./sqlite.ts")).openSqlite(home), home);
}
