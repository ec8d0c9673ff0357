import { onTestFinished, type TestContext } from "vitest";
import { folder } from "./files.ts";
import { createDatabase, NO_POSTGRES, POSTGRES_URL } from "./postgres.ts";

export const DATABASES = ["SQLite", "PostgreSQL"] as const;

/** An empty database until the test ends. Without a PostgreSQL server, a test that needs one is skipped. */
export async function emptyDatabase(kind: (typeof DATABASES)[number], { skip }: Pick<TestContext, "skip">) {
  if (kind === "SQLite") return { home: folder(), databaseUrl: undefined };
  if (!POSTGRES_URL) skip(NO_POSTGRES);
  const { url, drop } = await createDatabase();
  onTestFinished(async () => void (await drop()));
  return { home: folder(), databaseUrl: url };
}
