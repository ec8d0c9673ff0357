import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { BudgetError, SourceError } from "../core/errors.ts";
import type { Passage, SourceDocument, SourceTable } from "../core/passage.ts";
import type { Doc } from "../core/request.ts";
import type { Notice } from "../core/result.ts";
import type { RunContext } from "../core/run-context.ts";
import type { CollectionSize, Hit, Sources, Web } from "../core/sources.ts";
import { missingTables } from "../evidence/ledger.ts";
import { documentFromText } from "../readers/document.ts";
import { queryTerms } from "../text/terms.ts";
import { nameOf, type SortedDocs, sortDocs } from "./docs.ts";
import { Collection } from "./local/collection.ts";
import type { IndexFile } from "./local/index-file.ts";
import { skipWarnings, sourceGap } from "./notices.ts";
import { candidatesAmong, rank } from "./rank.ts";

const PASSAGES_OF_A_FOUND_PAGE = 3;
const FEWEST_CANDIDATES = 50;

/** What one source gave. Its name is absent for the web search. */
type Attempt<T> = { value: T; error?: undefined } | { value?: undefined; error: Error; source: string | undefined };

async function attempt<T>(source: string | undefined, work: Promise<T>): Promise<Attempt<T>> {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof SourceError || error instanceof BudgetError) return { error, source };
    throw error;
  }
}

/** Drops copies of a passage, and keeps one long page that a search found from crowding out the others. */
function pickHits(ranked: readonly Hit[], found: readonly SourceDocument[], top: number): Hit[] {
  const room = new Map(found.map((page) => [page.source.uri, PASSAGES_OF_A_FOUND_PAGE]));
  const picked = new Map<string, Hit>();
  for (const hit of ranked) {
    if (picked.size === top) break;
    const left = room.get(hit.source.uri) ?? Infinity;
    const content = `${hit.source.title}\n${hit.heading}\n${hit.text}`;
    if (left === 0 || picked.has(content)) continue;
    room.set(hit.source.uri, left - 1);
    picked.set(content, hit);
  }
  return [...picked.values()];
}

/** The user's files, pages and texts and the web's search services, searched as one. */
class CombinedSources implements Sources {
  readonly names: readonly string[];
  readonly #docs: SortedDocs;
  readonly #web: Web;
  readonly #collection: Collection | undefined;
  readonly #texts: SourceDocument[];
  #refreshing: ReturnType<Collection["refresh"]> | undefined;

  constructor(names: readonly string[], docs: SortedDocs, web: Web, collection: Collection | undefined) {
    this.names = names;
    this.#docs = docs;
    this.#web = web;
    this.#collection = collection;
    this.#texts = docs.texts.map(({ title, text }, at) =>
      documentFromText({ title, text, uri: `text:${at + 1}/${encodeURIComponent(title.replace(/\p{Cs}/gu, ""))}` }),
    );
  }

  async open(run: RunContext): Promise<Notice[]> {
    const { paths, urls, texts } = this.#docs;
    if (paths.length + urls.length + texts.length === 0) return [];
    const [pages, local] = await Promise.all([
      this.#readPages(run),
      this.#collection && attempt(this.#localName(), this.#refresh(this.#collection, run.signal)),
    ]);
    this.#reportFailures(run, local ? [...pages, local] : pages, texts.length + this.#web.services.length > 0);

    const contents = local?.value;
    const warnings = contents ? skipWarnings(contents, paths, run.request.lang) : [];
    for (const warning of warnings) run.warn(warning);
    const read = pages.filter((page) => page.value).length;
    run.emit({
      type: "sources.read",
      files: (contents?.files ?? 0) + read + texts.length,
      changed: (contents?.changed ?? 0) + read + texts.length,
      skipped: (contents ? contents.skipped.length + contents.unsupported.length : 0) + pages.length - read,
    });
    return warnings.slice(0, contents?.skipped.length);
  }

  async search(run: RunContext, query: string, top: number): Promise<Hit[]> {
    const [pages, found] = await Promise.all([
      this.#readPages(run),
      this.#web.services.length > 0 ? attempt(undefined, this.#web.search(run, query)) : undefined,
    ]);
    const given = pages.flatMap((page) => page.value ?? []);
    const others = (found?.value ?? []).filter((page) => given.every(({ source }) => source.uri !== page.source.uri));
    const documents = [...this.#texts, ...given, ...others];
    const loose = documents.flatMap((document) => document.passages);
    const attempts = found ? [...pages, found] : pages;
    this.#reportFailures(run, attempts, this.#collection !== undefined || this.#docs.texts.length > 0);

    const { hits, failure } = await run.step({ kind: "search", label: query, local: true }, async ({ signal }) => {
      const terms = queryTerms(query);
      const local =
        this.#collection && (await attempt(undefined, this.#searchFiles(this.#collection, terms, top, signal)));
      if (local?.error && loose.length === 0) throw local.error;
      const ranked = rank(query, terms, [candidatesAmong(loose, terms), ...(local?.value ? [local.value] : [])]);
      return { hits: pickHits(ranked, others, top), failure: local?.error?.message };
    });
    if (failure) run.gap(sourceGap(this.#localName(), failure, run.request.lang));
    run.ledger.addTables(documents.flatMap(({ tables = [] }) => tables));
    run.ledger.addTables(await this.tables(missingTables(hits, run.ledger), run.signal));
    return hits;
  }

  async size(run: RunContext): Promise<CollectionSize> {
    const loose = await this.#givenPassages(run);
    const files = await this.#lookUp(run, "size", (index) => index.size());
    return {
      documents: (files?.documents ?? 0) + new Set(loose.map(({ source }) => source.uri)).size,
      passages: (files?.passages ?? 0) + loose.length,
      bytes: loose.reduce((sum, { text }) => sum + Buffer.byteLength(text), files?.bytes ?? 0),
    };
  }

  async readAll(run: RunContext): Promise<Passage[]> {
    const loose = await this.#givenPassages(run);
    const local = (await this.#lookUp(run, "all documents", (index) => index.passages())) ?? [];
    run.ledger.addTables(await this.tables(missingTables(local, run.ledger), run.signal));
    return [...local, ...loose];
  }

  async around(run: RunContext, passage: Passage, reach: number): Promise<Passage[]> {
    const { uri, title } = passage.source;
    function near(passages: readonly Passage[]): Passage[] {
      const document = passages.filter(({ source }) => source.uri === uri);
      const at = document.findIndex(({ text, locator }) => text === passage.text && locator === passage.locator);
      return at < 0 ? [] : document.slice(Math.max(0, at - reach), at + reach + 1);
    }
    if (uri.startsWith("file:")) {
      return (await this.#lookUp(run, title, async (index) => near(await index.passages(fileURLToPath(uri))))) ?? [];
    }
    const given = near(await this.#givenPassages(run));
    if (given.length > 0 || !/^https?:/.test(uri) || this.#web.services.length === 0) return given;
    return near((await attempt(uri, this.#web.read(run, uri))).value?.passages ?? []);
  }

  /** Those of the texts and pages that the user gave. `open` has said which pages failed. */
  async #givenPassages(run: RunContext): Promise<Passage[]> {
    const pages = await this.#readPages(run);
    const documents = [...this.#texts, ...pages.flatMap((page) => page.value ?? [])];
    run.ledger.addTables(documents.flatMap(({ tables = [] }) => tables));
    return documents.flatMap(({ passages }) => passages);
  }

  async #lookUp<T>(run: RunContext, label: string, work: (index: IndexFile) => Promise<T>): Promise<T | undefined> {
    const collection = this.#collection;
    if (!collection) return undefined;
    return run.step({ kind: "search", label, local: true }, async ({ signal }) => {
      await (this.#refreshing ?? this.#refresh(collection, signal));
      return collection.read(signal, work);
    });
  }

  async tables(ids: readonly string[], signal: AbortSignal): Promise<SourceTable[]> {
    if (!this.#collection || ids.length === 0) return [];
    // Without its whole table a passage still shows its own rows, so a failing index costs no more than that.
    const reading = this.#collection.read(signal, (index) => index.tables(ids));
    return (await attempt(undefined, reading)).value ?? [];
  }

  async #searchFiles(
    collection: Collection,
    terms: ReadonlyMap<string, number>,
    top: number,
    signal: AbortSignal,
  ): ReturnType<Collection["candidates"]> {
    await (this.#refreshing ?? this.#refresh(collection, signal));
    return collection.candidates(terms, Math.max(FEWEST_CANDIDATES, 3 * top), signal);
  }

  /** Searches share the latest scan of the files, even one under way, unless it failed. */
  #refresh(collection: Collection, signal: AbortSignal): ReturnType<Collection["refresh"]> {
    this.#refreshing = collection.refresh(signal).catch((error: unknown) => {
      this.#refreshing = undefined;
      throw error;
    });
    return this.#refreshing;
  }

  #localName(): string {
    return this.#docs.paths.map((path) => basename(path)).join(", ");
  }

  #readPages(run: RunContext): Promise<Attempt<SourceDocument>[]> {
    return Promise.all(this.#docs.urls.map((url, at) => attempt(url, this.#web.read(run.branch(`page${at}`), url))));
  }

  /** A source that failed is a gap, unless there is no other to go on with. */
  #reportFailures(run: RunContext, attempts: readonly Attempt<unknown>[], hasOthers: boolean): void {
    const failed = attempts.filter((attempt) => attempt.error !== undefined);
    if (!hasOthers && failed[0] && failed.length === attempts.length) throw failed[0].error;
    for (const { error, source } of failed) {
      const isBudget = error instanceof BudgetError;
      run.gap(
        isBudget ? { code: "budget", message: error.message } : sourceGap(source, error.message, run.request.lang),
      );
    }
  }
}

/** Keeps the indexes of an agent's collections open between its runs. */
export class Library {
  readonly #home: string;
  readonly #collections = new Map<string, Collection>();

  /** With ":memory:" as `home`, nothing is written. */
  constructor(home: string) {
    this.#home = home;
  }

  /** What one run may search, or undefined when there is nothing. */
  sourcesFor({ docs = [], web }: { docs?: readonly Doc[]; web: Web }): Sources | undefined {
    if (docs.length + web.services.length === 0) return undefined;
    const sorted = sortDocs(docs);
    const names = [...docs.map(nameOf), ...web.services];
    return new CombinedSources(
      names,
      sorted,
      web,
      sorted.paths.length > 0 ? this.#collectionOf(sorted.paths) : undefined,
    );
  }

  async close(): Promise<void> {
    const collections = [...this.#collections.values()];
    this.#collections.clear();
    await Promise.all(collections.map((collection) => collection.close()));
  }

  #collectionOf(paths: readonly string[]): Collection {
    const key = JSON.stringify(paths);
    const collection = this.#collections.get(key) ?? new Collection(paths, this.#home);
    this.#collections.set(key, collection);
    return collection;
  }
}
