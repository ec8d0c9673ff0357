import { UsageError } from "../core/errors.ts";

/** How a database spells text that sorts by its bytes, and binary data. */
interface ColumnTypes {
  key: string;
  bytes: string;
}

// A migration's number is its place in this list, so the list only grows. Users' and sources' text is always
// stored as JSON, which escapes the NULs and lone surrogates that a text column cannot hold.
const MIGRATIONS: ((types: ColumnTypes) => string)[] = [
  ({ key, bytes }) => `
    CREATE TABLE runs (
      id ${key} PRIMARY KEY, status TEXT NOT NULL, epoch INTEGER NOT NULL, owner TEXT, accepted INTEGER NOT NULL,
      cancel_requested INTEGER NOT NULL DEFAULT 0, workflow TEXT NOT NULL, created_at TEXT NOT NULL,
      input TEXT NOT NULL, progress TEXT NOT NULL, request TEXT NOT NULL, ending TEXT
    );
    CREATE INDEX runs_by_status ON runs (status, id);
    CREATE TABLE events (run_id ${key}, seq INTEGER, event TEXT NOT NULL, PRIMARY KEY (run_id, seq));
    CREATE TABLE journal (run_id ${key}, step ${key}, entry TEXT NOT NULL, PRIMARY KEY (run_id, step));
    CREATE TABLE evidence (run_id ${key}, hash ${key}, item TEXT NOT NULL, PRIMARY KEY (run_id, hash));
    CREATE TABLE files (run_id ${key}, name ${key}, content ${bytes} NOT NULL, PRIMARY KEY (run_id, name));
    CREATE TABLE uploads (id ${key} PRIMARY KEY, name TEXT NOT NULL, created_at TEXT NOT NULL, content ${bytes} NOT NULL);
    CREATE TABLE checkpoints (
      thread ${key}, namespace ${key}, id ${key}, parent ${key}, body ${bytes} NOT NULL,
      PRIMARY KEY (thread, namespace, id)
    );
    CREATE TABLE channel_values (
      thread ${key}, namespace ${key}, channel ${key}, version ${key}, encoding TEXT NOT NULL, value ${bytes} NOT NULL,
      PRIMARY KEY (thread, namespace, channel, version)
    );
    CREATE TABLE task_writes (
      thread ${key}, namespace ${key}, checkpoint ${key}, task ${key}, ordinal INTEGER, path ${key} NOT NULL,
      channel TEXT NOT NULL, encoding TEXT NOT NULL, value ${bytes} NOT NULL,
      PRIMARY KEY (thread, namespace, checkpoint, task, ordinal)
    );`,
];

export const SCHEMA_VERSION = MIGRATIONS.length;

/** The scripts that bring a database from `version` up to date. */
export function migrationsAfter(version: number, types: ColumnTypes): string[] {
  if (version > SCHEMA_VERSION) {
    throw new UsageError(
      "newer_store",
      `The database has format ${version}, and this version of Uratori knows formats up to ${SCHEMA_VERSION}.`,
      "Upgrade Uratori, or use another URATORI_HOME or database. Nothing was changed.",
    );
  }
  return MIGRATIONS.slice(version).map((migration) => migration(types));
}
