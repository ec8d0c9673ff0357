import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import { messageOf, SourceError } from "../../core/errors.ts";
import type { Candidates } from "../rank.ts";
import { deleteIndex, IN_MEMORY, IndexFile, isDamage, SCHEMA } from "./index-file.ts";
import { type SkippedFile, scan } from "./scan.ts";
import { update } from "./update.ts";

export interface Contents {
  /** How many files can be searched, and how many files were read anew. */
  files: number;
  changed: number;
  skipped: SkippedFile[];
  unsupported: string[];
}

const UNUSED_INDEX_KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** Marks the index as in use, and deletes those that no run has used for a long time. */
function tidy(folder: string, inUse: string): void {
  const now = new Date();
  utimesSync(inUse, now, now);
  for (const name of readdirSync(folder).filter((name) => /^[0-9a-f]{24}\.db$/.test(name))) {
    const path = join(folder, name);
    const usedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (now.getTime() - usedAt < UNUSED_INDEX_KEPT_MS) continue;
    deleteIndex(path);
  }
}

/** The files under some paths, and the index that is kept of them. */
export class Collection {
  readonly #roots: readonly string[];
  readonly #home: string;
  readonly #closing = new AbortController();
  #index: IndexFile | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(roots: readonly string[], home: string) {
    this.#roots = roots;
    this.#home = home === IN_MEMORY ? home : resolve(home);
  }

  /** Brings the index up to date with the files. */
  refresh(signal: AbortSignal): Promise<Contents> {
    return this.#inTurn(signal, (stop) => this.#refresh(stop));
  }

  candidates(query: ReadonlyMap<string, number>, limit: number, signal: AbortSignal): Promise<Candidates> {
    return this.read(signal, (index) => index.candidates(query, limit));
  }

  /** Looks something up, between updates. */
  read<T>(signal: AbortSignal, lookUp: (index: IndexFile) => Promise<T>): Promise<T> {
    return this.#inTurn(signal, async (stop) => {
      if (!this.#index) await this.#refresh(stop);
      return lookUp(this.#index as IndexFile);
    });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#turn;
    this.#index?.close();
  }

  /** One thing at a time, so that no search sees half an update. A damaged index is thrown away and built again. */
  #inTurn<T>(signal: AbortSignal, work: (stop: AbortSignal) => Promise<T>): Promise<T> {
    const stop = AbortSignal.any([signal, this.#closing.signal]);
    const result = this.#turn.then(async () => {
      try {
        stop.throwIfAborted();
        return await work(stop).catch((error: unknown) => {
          if (!isDamage(error)) throw error;
          this.#index?.discard();
          this.#index = undefined;
          return work(stop);
        });
      } catch (error) {
        stop.throwIfAborted();
        const hint = `Check that ${this.#home} can be written to and has room, or set URATORI_HOME to another folder.`;
        throw new SourceError("index_failed", `The search index failed: ${messageOf(error)}`, hint, { cause: error });
      }
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  async #open(): Promise<IndexFile> {
    if (this.#index && !this.#index.isDetached()) return this.#index;
    this.#index?.close();
    if (this.#home === IN_MEMORY) {
      this.#index = new IndexFile(IN_MEMORY);
    } else {
      // Another release may read or tokenise differently, so it has an index of its own.
      const name = createHash("sha256").update(JSON.stringify([manifest.version, SCHEMA, this.#roots]));
      const folder = join(this.#home, "indexes");
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      this.#index = new IndexFile(join(folder, `${name.digest("hex").slice(0, 24)}.db`));
      tidy(folder, this.#index.path);
    }
    await this.#index.prepare();
    return this.#index;
  }

  async #refresh(signal: AbortSignal): Promise<Contents> {
    const index = await this.#open();
    let known = await index.files();
    const { files, skipped, unsupported } = await scan(this.#roots, this.#home);
    const present = new Set(files.map((file) => file.path));
    const changed = files.filter((file) => known.get(file.path)?.stamp !== file.stamp);

    await index.remove([...known.keys()].filter((path) => !present.has(path)));
    if (changed.length > 0) {
      await update(index, changed, signal);
      await index.settle();
      known = await index.files();
    }
    const unread = files.flatMap(({ path }) => {
      const reason = known.get(path)?.skipped;
      return reason ? [{ path, reason }] : [];
    });
    return {
      files: files.length - unread.length,
      changed: changed.length,
      skipped: [...skipped, ...unread],
      unsupported,
    };
  }
}
