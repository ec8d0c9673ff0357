import { rmSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import Database from "libsql";
import type { Passage, SourceTable } from "../../core/passage.ts";
import type { CollectionSize } from "../../core/sources.ts";
import type { Candidates } from "../rank.ts";
import type { Entry } from "./entries.ts";

export const IN_MEMORY = ":memory:";

// Terms arrive ready-made, so the tokenizer has only to split at spaces.
export const SCHEMA = `
  CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL, source TEXT,
    skipped TEXT, first INTEGER NOT NULL, count INTEGER NOT NULL);
  CREATE TABLE passages (id INTEGER PRIMARY KEY, file INTEGER NOT NULL, text TEXT NOT NULL, locator TEXT, heading TEXT,
    part TEXT);
  CREATE TABLE tables (file INTEGER NOT NULL, id TEXT NOT NULL, json TEXT NOT NULL);
  CREATE INDEX tables_by_id ON tables (id);
  CREATE INDEX tables_by_file ON tables (file);
  CREATE VIRTUAL TABLE terms USING fts5(head, body, content='', contentless_delete=1, tokenize="ascii tokenchars '.'");
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab(terms, row);
  INSERT INTO terms (terms, rank) VALUES ('hashsize', 16000000), ('automerge', 16), ('crisismerge', 64);
  PRAGMA user_version = 1;
`;
const STATEMENTS = {
  files: "SELECT json_group_array(json_array(path, stamp, skipped)) FROM files",
  file: "SELECT id, stamp, first, count FROM files WHERE path = ?",
  total: "SELECT total(count) FROM files",
  nextId: "SELECT coalesce(max(id), 0) + 1 FROM passages",
  holding: "SELECT doc FROM vocabulary WHERE term = ?",
  addFile: "INSERT INTO files (path, stamp, source, skipped, first, count) VALUES (?, ?, ?, ?, ?, ?)",
  addPassage: "INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?)",
  addTable: "INSERT INTO tables VALUES (?, ?, ?)",
  table: "SELECT json FROM tables WHERE id = ? LIMIT 1",
  dropTables: "DELETE FROM tables WHERE file = ?",
  addTerms: "INSERT INTO terms (rowid, head, body) VALUES (?, ?, ?)",
  dropFile: "DELETE FROM files WHERE id = ?",
  dropPassages: "DELETE FROM passages WHERE id >= ? AND id < ?",
  dropTerms: "DELETE FROM terms WHERE rowid = ?",
  size: `
    SELECT (SELECT count(*) FROM files WHERE count > 0), count(*), total(octet_length(text)) FROM passages`,
  all: `
    SELECT source, text, locator, heading, part FROM files
    JOIN passages ON passages.id >= first AND passages.id < first + count ORDER BY path, passages.id`,
  ofFile: `
    SELECT source, text, locator, heading, part FROM files
    JOIN passages ON passages.id >= first AND passages.id < first + count WHERE path = ? ORDER BY passages.id`,
  match: `
    SELECT source, text, locator, heading, part
    FROM (SELECT rowid, bm25(terms, 2, 1) AS score FROM terms WHERE terms MATCH ? ORDER BY score LIMIT ?) AS best
    JOIN passages ON passages.id = best.rowid JOIN files ON files.id = passages.file ORDER BY score, passages.id`,
};
type StatementName = keyof typeof STATEMENTS;

/** Scoring costs time for each passage that holds a term, so a search stops adding ever commoner terms here. */
const MOST_PASSAGES_SCORED = 50_000;
const LOCK_POLL_MS = 4;

function hasCode(error: unknown, pattern: RegExp): boolean {
  return error instanceof Error && pattern.test(`${(error as NodeJS.ErrnoException).code} ${error.message}`);
}

export function isDamage(error: unknown): boolean {
  return hasCode(error, /SQLITE_(?:CORRUPT|NOTADB)|malformed|not a database|no such (?:table|column)|already exists/);
}

export function deleteIndex(path: string): void {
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

/** One collection's full-text index. Any number of threads and processes may read and write it at once. */
export class IndexFile {
  readonly path: string;
  readonly #db: Database.Database;
  readonly #inode: number | undefined;
  readonly #statements = new Map<StatementName, Database.Statement<unknown[]>>();

  constructor(path: string) {
    this.path = path;
    this.#db = new Database(path);
    this.#inode = this.#inodeNow();
  }

  /** Makes the tables if this is the first to open the file. */
  async prepare(): Promise<void> {
    const isNew = (): boolean => (this.#db.prepare("PRAGMA user_version").raw().all() as [number][])[0]?.[0] === 0;
    await whenUnlocked(() =>
      this.#db.exec("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"),
    );
    if (await whenUnlocked(isNew)) await this.#transaction("IMMEDIATE", () => isNew() && this.#db.exec(SCHEMA));
  }

  /** What is known of each file, by its path. */
  async files(): Promise<Map<string, { stamp: string; skipped: string | null }>> {
    const [row] = await whenUnlocked(() => this.#rows<[string]>("files"));
    const files = JSON.parse(row?.[0] ?? "[]") as [string, string, string | null][];
    return new Map(files.map(([path, stamp, skipped]) => [path, { stamp, skipped }]));
  }

  /** Those of the files that the index lacks, or holds in another state. */
  outdated<File extends { path: string; stamp: string }>(files: readonly File[]): Promise<File[]> {
    return this.#transaction("DEFERRED", () => files.filter((file) => !this.#isCurrent(file)));
  }

  async store(entries: readonly Entry[]): Promise<void> {
    if (entries.length === 0) return;
    await this.#transaction("IMMEDIATE", () => {
      const changed = entries.filter((entry) => !this.#isCurrent(entry));
      for (const { path } of changed) this.#drop(path);
      let id = this.#number("nextId");
      for (const { path, stamp, source, skipped, passages, tables = [] } of changed) {
        const file = this.#run("addFile", path, stamp, JSON.stringify(source), skipped, id, passages.length);
        for (const { text, locator, heading, table, headTerms, terms } of passages) {
          this.#run("addPassage", id, file, text, locator, heading, JSON.stringify(table));
          this.#run("addTerms", id++, headTerms, terms);
        }
        for (const table of tables) this.#run("addTable", file, table.id, JSON.stringify(table));
      }
    });
  }

  async remove(paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    await this.#transaction("IMMEDIATE", () => {
      for (const path of paths) this.#drop(path);
    });
  }

  /** Empties the log into the file, unless others are using it. libsql does not do so on closing. */
  async settle(): Promise<void> {
    await whenUnlocked(() => this.#db.exec("PRAGMA wal_checkpoint(TRUNCATE)"));
  }

  candidates(query: ReadonlyMap<string, number>, limit: number): Promise<Candidates> {
    return this.#transaction("DEFERRED", () => {
      const holding = new Map([...query.keys()].map((term) => [term, this.#number("holding", term)]));
      const rarestFirst = [...holding].filter(([, count]) => count > 0).sort((a, b) => a[1] - b[1]);
      const phrases: string[] = [];
      let scored = 0;
      for (const [term, count] of rarestFirst) {
        scored += count;
        if (phrases.length < 3 || scored <= MOST_PASSAGES_SCORED) phrases.push(`"${term}"`);
      }
      const passages = phrases.length > 0 ? this.#passages("match", phrases.join(" OR "), limit) : [];
      return { passages, total: this.#number("total"), holding };
    });
  }

  size(): Promise<CollectionSize> {
    return whenUnlocked(() => {
      const [documents, passages, bytes] = this.#rows<[number, number, number]>("size")[0] ?? [0, 0, 0];
      return { documents, passages, bytes };
    });
  }

  /** Those of one file, or of all, in their order. */
  passages(path?: string): Promise<Passage[]> {
    return whenUnlocked(() => (path === undefined ? this.#passages("all") : this.#passages("ofFile", path)));
  }

  tables(ids: readonly string[]): Promise<SourceTable[]> {
    return this.#transaction("DEFERRED", () =>
      ids.flatMap((id) => this.#rows<[string]>("table", id)).map(([json]) => JSON.parse(json)),
    );
  }

  /** Whether the file was deleted or replaced since it was opened. */
  isDetached(): boolean {
    return this.#inodeNow() !== this.#inode;
  }

  /** Deletes the file, unless another process has already put a new one in its place. */
  discard(): void {
    if (this.path !== IN_MEMORY && !this.isDetached()) deleteIndex(this.path);
    this.close();
  }

  close(): void {
    this.#statements.clear();
    if (this.#db.open) this.#db.close();
  }

  #inodeNow(): number | undefined {
    return this.path === IN_MEMORY ? undefined : statSync(this.path, { throwIfNoEntry: false })?.ino;
  }

  #isCurrent({ path, stamp }: { path: string; stamp: string }): boolean {
    return this.#rows<[number, string]>("file", path)[0]?.[1] === stamp;
  }

  #drop(path: string): void {
    for (const [id, , first, count] of this.#rows<[number, string, number, number]>("file", path)) {
      for (let passage = first; passage < first + count; passage++) this.#run("dropTerms", passage);
      this.#run("dropPassages", first, first + count);
      this.#run("dropTables", id);
      this.#run("dropFile", id);
    }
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

  #statement(name: StatementName): Database.Statement<unknown[]> {
    const statement = this.#statements.get(name) ?? this.#db.prepare<unknown[]>(STATEMENTS[name]);
    this.#statements.set(name, statement);
    return statement;
  }

  #rows<Row>(name: StatementName, ...values: (string | number)[]): Row[] {
    return this.#statement(name).raw().all(values) as Row[];
  }

  #passages(name: StatementName, ...values: (string | number)[]): Passage[] {
    type Row = [source: string, text: string, locator: string | null, heading: string | null, part: string | null];
    return this.#rows<Row>(name, ...values).map(([source, text, locator, heading, part]) => ({
      source: JSON.parse(source),
      text,
      locator: locator ?? undefined,
      heading: heading ?? undefined,
      table: part ? JSON.parse(part) : undefined,
    }));
  }

  #number(name: StatementName, ...values: string[]): number {
    return this.#rows<[number]>(name, ...values)[0]?.[0] ?? 0;
  }

  /** Gives the id of the row that was added. libsql binds every number as a float, which FTS5 refuses as an id. */
  #run(name: StatementName, ...values: (string | number | undefined)[]): number {
    const bound = values.map((value) => (typeof value === "number" ? BigInt(value) : (value ?? null)));
    return Number(this.#statement(name).run(bound).lastInsertRowid);
  }
}
