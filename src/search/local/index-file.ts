import type { Passage, SourceTable } from "../../core/passage.ts";
import type { Notice } from "../../core/result.ts";
import type { CollectionSize } from "../../core/sources.ts";
import type { Candidates } from "../relevance/words.ts";
import { SqliteConnection } from "./connection.ts";
import type { IndexEntry } from "./entries.ts";
import { VECTOR_SCHEMA, Vectors } from "./vectors.ts";

// Terms arrive ready-made, so the tokenizer has only to split at spaces. A file's passages have consecutive ids.
export const SCHEMA = `
  CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL, source TEXT,
    skipped TEXT, notes TEXT, first INTEGER NOT NULL, count INTEGER NOT NULL);
  CREATE TABLE passages (id INTEGER PRIMARY KEY, file INTEGER NOT NULL, text TEXT NOT NULL, locator TEXT, heading TEXT,
    part TEXT);
  CREATE TABLE tables (file INTEGER NOT NULL, id TEXT NOT NULL, json TEXT NOT NULL);
  CREATE INDEX tables_by_id ON tables (id);
  CREATE INDEX tables_by_file ON tables (file);
  CREATE VIRTUAL TABLE terms USING fts5(head, body, content='', contentless_delete=1, tokenize="ascii tokenchars '.'");
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab(terms, row);
  INSERT INTO terms (terms, rank) VALUES ('hashsize', 16000000), ('automerge', 16), ('crisismerge', 64);
  ${VECTOR_SCHEMA}
`;

const PASSAGE = "source, text, locator, heading, part";
const BY_FILE = `SELECT ${PASSAGE} FROM files JOIN passages ON passages.id >= first AND passages.id < first + count`;
const BY_ID = `SELECT ${PASSAGE} FROM passages JOIN files ON files.id = passages.file WHERE passages.id = ?`;
const BY_WORDS = `
  SELECT ${PASSAGE}
  FROM (SELECT rowid, bm25(terms, 2, 1) AS score FROM terms WHERE terms MATCH ? ORDER BY score LIMIT ?) AS best
  JOIN passages ON passages.id = best.rowid JOIN files ON files.id = passages.file ORDER BY score, passages.id`;

/** Scoring costs time for each passage that holds a term, so a search stops adding ever commoner terms here. */
const MOST_PASSAGES_SCORED = 50_000;

export interface KnownFile {
  stamp: string;
  /** Why it could not be read. */
  skipped: Notice | null;
  /** What its reader left out. */
  notes: Notice[] | null;
}

interface StoredFile {
  id: number;
  stamp: string;
  title: string | null;
  first: number;
  end: number;
}

/** One collection's passages, with their terms and their vectors. */
export class IndexFile {
  readonly db: SqliteConnection;
  readonly vectors: Vectors;

  constructor(path: string) {
    this.db = new SqliteConnection(path);
    this.vectors = new Vectors(this.db);
  }

  prepare(): Promise<void> {
    return this.db.prepare(SCHEMA);
  }

  /** What is known of each file, by its path. */
  async files(): Promise<Map<string, KnownFile>> {
    const sql = "SELECT json_group_array(json_array(path, stamp, json(skipped), json(notes))) FROM files";
    const [row] = await this.db.read(() => this.db.rows<[string]>(sql));
    const files = JSON.parse(row?.[0] ?? "[]") as [string, string, Notice | null, Notice[] | null][];
    return new Map(files.map(([path, stamp, skipped, notes]) => [path, { stamp, skipped, notes }]));
  }

  /** Those of the files that the index lacks, or holds in another state. */
  outdated<File extends { path: string; stamp: string }>(files: readonly File[]): Promise<File[]> {
    return this.db.read(() => files.filter(({ path, stamp }) => this.#file(path)?.stamp !== stamp));
  }

  async store(entries: readonly IndexEntry[]): Promise<void> {
    if (entries.length === 0) return;
    await this.db.write(() => {
      let first = this.db.number("SELECT coalesce(max(id), 0) + 1 FROM passages");
      for (const entry of entries) {
        const before = this.#file(entry.path);
        if (before?.stamp === entry.stamp) continue;
        const end = first + entry.passages.length;
        if (before) this.#forget(before);
        this.#add(entry, first);
        if (before && before.title === entry.source?.title) this.vectors.carryOver(before, { first, end });
        if (before) this.#dropPassages(before);
        first = end;
      }
    });
  }

  async remove(paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    await this.db.write(() => {
      for (const file of paths.flatMap((path) => this.#file(path) ?? [])) {
        this.#forget(file);
        this.#dropPassages(file);
      }
    });
  }

  candidates(query: ReadonlyMap<string, number>, limit: number): Promise<Candidates> {
    const { db } = this;
    return db.read(() => {
      const holding = new Map(
        [...query.keys()].map((term) => [term, db.number("SELECT doc FROM vocabulary WHERE term = ?", term)]),
      );
      const rarestFirst = [...holding].filter(([, count]) => count > 0).sort((a, b) => a[1] - b[1]);
      const phrases: string[] = [];
      let scored = 0;
      for (const [term, count] of rarestFirst) {
        scored += count;
        if (phrases.length < 3 || scored <= MOST_PASSAGES_SCORED) phrases.push(`"${term}"`);
      }
      const passages = phrases.length > 0 ? this.#passages(BY_WORDS, phrases.join(" OR "), limit) : [];
      return { passages, total: db.number("SELECT total(count) FROM files"), holding };
    });
  }

  /** How many passages there are. */
  count(): Promise<number> {
    return this.db.read(() => this.db.number("SELECT total(count) FROM files"));
  }

  size(): Promise<CollectionSize> {
    const { db } = this;
    return db.read(() => ({
      documents: db.number("SELECT count(*) FROM files WHERE count > 0"),
      passages: db.number("SELECT total(count) FROM files"),
      bytes: db.number("SELECT total(octet_length(text)) FROM passages"),
    }));
  }

  /** Those of one file, or of all, in their order. */
  passages(path?: string): Promise<Passage[]> {
    return this.db.read(() =>
      path === undefined
        ? this.#passages(`${BY_FILE} ORDER BY path, passages.id`)
        : this.#passages(`${BY_FILE} WHERE path = ? ORDER BY passages.id`, path),
    );
  }

  /** Those that are still there. */
  passagesById(ids: readonly number[]): Promise<Map<number, Passage>> {
    return this.db.read(() => new Map(ids.flatMap((id) => this.#passages(BY_ID, id).map((passage) => [id, passage]))));
  }

  tables(ids: readonly string[]): Promise<SourceTable[]> {
    const rowsOf = (id: string): [string][] => this.db.rows("SELECT json FROM tables WHERE id = ? LIMIT 1", id);
    return this.db.read(() => ids.flatMap(rowsOf).map(([json]) => JSON.parse(json)));
  }

  #file(path: string): StoredFile | undefined {
    const sql = "SELECT id, stamp, source ->> 'title', first, first + count FROM files WHERE path = ?";
    const rows = this.db.rows<[number, string, string | null, number, number]>(sql, path);
    return rows.map(([id, stamp, title, first, end]) => ({ id, stamp, title, first, end }))[0];
  }

  #add({ path, stamp, source, skipped, notes, passages, tables = [] }: IndexEntry, first: number): void {
    const { db } = this;
    const about = [source, skipped, notes].map((value) => JSON.stringify(value));
    const file = db.run(
      "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
      path,
      stamp,
      ...about,
      first,
      passages.length,
    );
    for (const [at, { text, locator, heading, table, headTerms, terms }] of passages.entries()) {
      const id = first + at;
      db.run("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?)", id, file, text, locator, heading, JSON.stringify(table));
      db.run("INSERT INTO terms (rowid, head, body) VALUES (?, ?, ?)", id, headTerms, terms);
    }
    for (const table of tables) db.run("INSERT INTO tables VALUES (?, ?, ?)", file, table.id, JSON.stringify(table));
  }

  #forget({ id }: StoredFile): void {
    this.db.run("DELETE FROM tables WHERE file = ?", id);
    this.db.run("DELETE FROM files WHERE id = ?", id);
  }

  #dropPassages({ first, end }: StoredFile): void {
    for (let id = first; id < end; id++) this.db.run("DELETE FROM terms WHERE rowid = ?", id);
    this.db.run("DELETE FROM passages WHERE id >= ? AND id < ?", first, end);
    this.vectors.drop({ first, end });
  }

  #passages(sql: string, ...values: (string | number)[]): Passage[] {
    type Row = [source: string, text: string, locator: string | null, heading: string | null, part: string | null];
    return this.db.rows<Row>(sql, ...values).map(([source, text, locator, heading, part]) => ({
      source: JSON.parse(source),
      text,
      locator: locator ?? undefined,
      heading: heading ?? undefined,
      table: part ? JSON.parse(part) : undefined,
    }));
  }
}
