import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, statSync, utimesSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import { messageOf, SourceError } from "../../core/errors.ts";
import type { Notice } from "../../core/result.ts";
import { fileSkipped, indexFailed, noFiles, unsupportedFiles } from "../messages.ts";
import { deleteDatabase, IN_MEMORY, isDamage } from "./connection.ts";
import { IndexFile, SCHEMA } from "./index-file.ts";
import { scan } from "./scan.ts";
import { type OnProgress, update } from "./update.ts";

const MOST_FILES_NAMED = 20;
const UNSUPPORTED_FILES_NAMED = 3;

export interface Contents {
  /** How many files can be searched, how many were read anew, and how many were skipped. */
  files: number;
  changed: number;
  skipped: number;
  /** One for each file that could not be read. */
  unread: Notice[];
  /** What else was left out, of the folders or of a file. */
  notes: Notice[];
}

const UNUSED_INDEX_KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** A report is passed on, so it names a file from the user's own folder down and not by its whole path. */
function shortName(path: string, roots: readonly string[]): string {
  const root = roots.find((root) => path.startsWith(root + sep));
  return root ? relative(dirname(root), path) : basename(path);
}

function describeTypes(paths: readonly string[]): string {
  if (paths.length <= UNSUPPORTED_FILES_NAMED) return paths.map((path) => basename(path)).join(", ");
  const counts = new Map<string, number>();
  for (const type of paths.map((path) => extname(path).toLowerCase() || basename(path))) {
    counts.set(type, (counts.get(type) ?? 0) + 1);
  }
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).map(([type, count]) => `${type} ×${count}`);
  return commonest.length > 8 ? `${commonest.slice(0, 8).join(", ")}, …` : commonest.join(", ");
}

function unreadFile(path: string, cause: Notice, roots: readonly string[]): Notice {
  return fileSkipped.notice("en", { name: shortName(path, roots), cause });
}

/** One notice for all the files of other types. */
function unsupportedTypes(paths: readonly string[]): Notice[] {
  return paths.length > 0 ? [unsupportedFiles.notice("en", { count: paths.length, types: describeTypes(paths) })] : [];
}

function nothingRead(roots: readonly string[]): Notice {
  return noFiles.notice("en", { names: roots.slice(0, MOST_FILES_NAMED).map((root) => basename(root)) });
}

/** Marks the index as in use, and deletes those that no run has used for a long time. */
function tidy(folder: string, inUse: string): void {
  const now = new Date();
  utimesSync(inUse, now, now);
  for (const name of readdirSync(folder).filter((name) => /^[0-9a-f]{24}\.db$/.test(name))) {
    const path = join(folder, name);
    const usedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (now.getTime() - usedAt < UNUSED_INDEX_KEPT_MS) continue;
    deleteDatabase(path);
  }
}

/** The files under some paths, and the index that is kept of them. */
export class Collection {
  readonly roots: readonly string[];
  readonly #home: string;
  readonly #closing = new AbortController();
  readonly #waiting = new Set<{ onProgress?: OnProgress }>();
  #index: IndexFile | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(roots: readonly string[], home: string) {
    this.roots = roots;
    this.#home = home === IN_MEMORY ? home : resolve(home);
  }

  /** Brings the index up to date with the files. A caller also hears how far an update has come that it waits behind. */
  refresh(signal?: AbortSignal, onProgress?: OnProgress): Promise<Contents> {
    const caller = { onProgress };
    this.#waiting.add(caller);
    return this.#inTurn(signal, (stop) => this.#refresh(stop)).finally(() => this.#waiting.delete(caller));
  }

  /** Works with the index, between updates. */
  use<T>(signal: AbortSignal | undefined, work: (index: IndexFile) => Promise<T>): Promise<T> {
    return this.#inTurn(signal, async (stop) => {
      if (!this.#index) await this.#refresh(stop);
      return work(this.#index as IndexFile);
    });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#turn;
    this.#index?.db.close();
  }

  /** One thing at a time, so that no search sees half an update. A damaged index is thrown away and built again. */
  #inTurn<T>(signal: AbortSignal | undefined, work: (stop: AbortSignal) => Promise<T>): Promise<T> {
    const stop = signal ? AbortSignal.any([signal, this.#closing.signal]) : this.#closing.signal;
    const result = this.#turn.then(async () => {
      try {
        stop.throwIfAborted();
        return await work(stop).catch((error: unknown) => {
          if (!isDamage(error)) throw error;
          this.#index?.db.discard();
          this.#index = undefined;
          return work(stop);
        });
      } catch (error) {
        stop.throwIfAborted();
        throw indexFailed.error(SourceError, { reason: messageOf(error).replaceAll(this.#home, "…") }, error);
      }
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  async #open(): Promise<IndexFile> {
    if (this.#index && !this.#index.db.isDetached()) return this.#index;
    this.#index?.db.close();
    if (this.#home === IN_MEMORY) {
      this.#index = new IndexFile(IN_MEMORY);
    } else {
      // Another release may read or tokenise differently, so it has an index of its own.
      const name = createHash("sha256").update(JSON.stringify([manifest.version, SCHEMA, this.roots]));
      const folder = join(this.#home, "indexes");
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      this.#index = new IndexFile(join(folder, `${name.digest("hex").slice(0, 24)}.db`));
      tidy(folder, this.#index.db.path);
    }
    await this.#index.prepare();
    return this.#index;
  }

  async #refresh(signal: AbortSignal): Promise<Contents> {
    const index = await this.#open();
    let known = await index.files();
    const { files, skipped, unsupported, notes } = await scan(this.roots, this.#home);
    const present = new Set(files.map((file) => file.path));
    const changed = files.filter((file) => known.get(file.path)?.stamp !== file.stamp);

    await index.remove([...known.keys()].filter((path) => !present.has(path)));
    if (changed.length > 0) {
      await update(index, changed, signal, (progress) => {
        for (const { onProgress } of this.#waiting) onProgress?.(progress);
      });
      await index.db.settle();
      known = await index.files();
    }
    const failed = files.flatMap(({ path }) => {
      const cause = known.get(path)?.skipped;
      return cause ? [{ path, cause }] : [];
    });
    const readable = files.length - failed.length;
    return {
      files: readable,
      changed: changed.length,
      skipped: skipped.length + failed.length + unsupported.length,
      unread: [...skipped, ...failed].map(({ path, cause }) => unreadFile(path, cause, this.roots)),
      notes: [
        ...unsupportedTypes(unsupported),
        ...notes,
        ...files.flatMap(({ path }) => known.get(path)?.notes ?? []),
        ...(readable === 0 ? [nothingRead(this.roots)] : []),
      ],
    };
  }
}
