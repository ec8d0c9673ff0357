import { fileURLToPath } from "node:url";
import { BudgetError, SourceError, type UratoriError } from "../core/errors.ts";
import { reword } from "../core/messages.ts";
import type { Passage, SourceDocument, SourceTable } from "../core/passage.ts";
import type { RankOptions } from "../core/relevance.ts";
import type { Notice } from "../core/result.ts";
import type { RunContext } from "../core/run-context.ts";
import type { CollectionSize, Hit, Sources, Web } from "../core/sources.ts";
import { missingTables } from "../evidence/ledger.ts";
import { documentFromText } from "../readers/document.ts";
import { detectLanguage } from "../text/script.ts";
import { queryTerms } from "../text/terms.ts";
import type { SortedDocs } from "./docs.ts";
import type { RunFiles } from "./local/run-files.ts";
import { sourceFailed } from "./messages.ts";
import { type HybridRelevance, MOST_CANDIDATES } from "./relevance/relevance.ts";
import { headOf } from "./relevance/stretches.ts";
import { candidatesAmong, isSettled, orderByWords, rateByWords } from "./relevance/words.ts";

const PASSAGES_OF_A_FOUND_PAGE = 3;
const FEWEST_CANDIDATES = 50;

interface Parts extends Omit<SortedDocs, "paths"> {
  names: readonly string[];
  files: RunFiles | undefined;
  web: Web;
  relevance: HybridRelevance;
}

/** What one source gave. Its name is absent for the web search. */
type SourceOutcome<T> =
  { value: T; error?: undefined } | { value?: undefined; error: UratoriError; name: string | undefined };

async function attempt<T>(name: string | undefined, work: Promise<T>): Promise<SourceOutcome<T>> {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof SourceError || error instanceof BudgetError) return { error, name };
    throw error;
  }
}

/** A source that failed is a gap, unless there is no other to go on with. */
function reportFailures(run: RunContext, attempts: readonly SourceOutcome<unknown>[], hasOthers: boolean): void {
  const { lang } = run.request;
  const failed = attempts.filter((attempt) => attempt.error !== undefined);
  if (!hasOthers && failed[0] && failed.length === attempts.length) throw failed[0].error;
  for (const { error, name } of failed) {
    const cause = reword(error, lang);
    run.gap(error instanceof BudgetError ? cause : sourceFailed.notice(lang, { name, cause }));
  }
}

/** Drops copies of a passage, and keeps one long page that a search found from crowding out the others. */
function pick<Item extends Passage>(ranked: readonly Item[], found: readonly SourceDocument[], top: number): Item[] {
  const room = new Map(found.map((page) => [page.source.uri, PASSAGES_OF_A_FOUND_PAGE]));
  const picked = new Map<string, Item>();
  for (const passage of ranked) {
    if (picked.size === top) break;
    const left = room.get(passage.source.uri) ?? Infinity;
    const content = `${headOf(passage)}\n${passage.text}`;
    if (left === 0 || picked.has(content)) continue;
    room.set(passage.source.uri, left - 1);
    picked.set(content, passage);
  }
  return [...picked.values()];
}

function passagesOf(documents: readonly SourceDocument[]): Passage[] {
  return documents.flatMap(({ passages }) => passages);
}

/** The user's files, pages and texts and the web's search services, searched as one. */
export class CombinedSources implements Sources {
  readonly names: readonly string[];
  readonly #files: RunFiles | undefined;
  readonly #urls: readonly string[];
  readonly #texts: SourceDocument[];
  readonly #web: Web;
  readonly #relevance: HybridRelevance;

  constructor({ names, files, urls, texts, web, relevance }: Parts) {
    this.names = names;
    this.#files = files;
    this.#urls = urls;
    this.#texts = texts.map(({ title, text }, at) =>
      documentFromText({ title, text, uri: `text:${at + 1}/${encodeURIComponent(title.replace(/\p{Cs}/gu, ""))}` }),
    );
    this.#web = web;
    this.#relevance = relevance;
  }

  async open(run: RunContext): Promise<Notice[]> {
    const files = this.#files;
    if (!files && this.#urls.length + this.#texts.length === 0) return [];
    const [pages, local] = await Promise.all([
      this.#readPages(run),
      files &&
        attempt(
          files.name,
          files.refresh(run.signal, (progress) => run.emit({ type: "progress", ...progress })),
        ),
    ]);
    reportFailures(run, local ? [...pages, local] : pages, this.#texts.length + this.#web.services.length > 0);

    const contents = local?.value;
    const read = pages.flatMap((page) => page.value ?? []);
    const inLanguage = (notice: Notice): Notice => reword(notice, run.request.lang, { advice: true });
    const unread = contents?.unread.map(inLanguage) ?? [];
    const notes = [...(contents?.notes ?? []), ...[...read, ...this.#texts].flatMap(({ notes = [] }) => notes)];
    for (const notice of [...unread, ...notes.map(inLanguage)]) run.warn(notice);
    run.emit({
      type: "sources.read",
      files: (contents?.files ?? 0) + read.length + this.#texts.length,
      changed: (contents?.changed ?? 0) + read.length + this.#texts.length,
      skipped: (contents?.skipped ?? 0) + pages.length - read.length,
    });
    return unread;
  }

  async search(run: RunContext, query: string, top: number, { by }: RankOptions = {}): Promise<Hit[]> {
    const { given, found } = await this.#documentsFor(run, query);
    const byMeaning = by !== "words" && this.#relevance.triesMeaning;
    const wanted = byMeaning ? Math.max(top, MOST_CANDIDATES) : top;
    let { hits, failure } = await this.#byWords(run, query, wanted, given, found);
    if (failure) run.gap(sourceFailed.notice(run.request.lang, { name: this.#files?.name, cause: failure }));

    if (byMeaning && !isSettled(query, hits)) {
      const { loose = [], stored } = (!failure && (await this.#files?.haystack(run))) || {};
      // The search service has matched its pages by meaning, so words will do for those in the query's language.
      const foreign = passagesOf(found).filter(({ text }) => detectLanguage(text) !== detectLanguage(query));
      const haystack = { loose: [...loose, ...passagesOf(given), ...foreign], stored };
      hits = await this.#relevance.byMeaning(run, query, hits, haystack);
    }
    const picked = pick(hits, found, top);
    const used = found.filter((page) => picked.some(({ source }) => source.uri === page.source.uri));
    for (const note of used.flatMap(({ notes = [] }) => notes)) run.warn(reword(note, run.request.lang));
    return this.#withTables(run, picked);
  }

  async size(run: RunContext): Promise<CollectionSize> {
    const given = await this.#given(run);
    const files = await this.#files?.lookUp(run, "size", (index) => index.size());
    return {
      documents: (files?.documents ?? 0) + given.length,
      passages: (files?.passages ?? 0) + passagesOf(given).length,
      bytes: passagesOf(given).reduce((sum, { text }) => sum + Buffer.byteLength(text), files?.bytes ?? 0),
    };
  }

  async readAll(run: RunContext): Promise<Passage[]> {
    const given = await this.#given(run);
    const local = (await this.#files?.lookUp(run, "all documents", (index) => index.passages())) ?? [];
    return [...(await this.#withTables(run, local)), ...passagesOf(given)];
  }

  async around(run: RunContext, passage: Passage, reach: number): Promise<Passage[]> {
    const { uri, title } = passage.source;
    function near(passages: readonly Passage[]): Passage[] {
      const document = passages.filter(({ source }) => source.uri === uri);
      const at = document.findIndex(({ text, locator }) => text === passage.text && locator === passage.locator);
      return at < 0 ? [] : document.slice(Math.max(0, at - reach), at + reach + 1);
    }
    if (uri.startsWith("file:")) {
      const path = fileURLToPath(uri);
      const local = await this.#files?.lookUp(run, title, async (index) => near(await index.passages(path)));
      return this.#withTables(run, local ?? []);
    }
    const given = near(passagesOf(await this.#given(run)));
    if (given.length > 0 || !/^https?:/.test(uri) || this.#web.services.length === 0) return given;
    const { value: page } = await attempt(uri, this.#web.read(run, uri));
    run.ledger.addTables(page?.tables ?? []);
    return near(page?.passages ?? []);
  }

  async tables(ids: readonly string[], signal: AbortSignal): Promise<SourceTable[]> {
    if (!this.#files || ids.length === 0) return [];
    // Without its whole table a passage still shows its own rows, so a failing index costs no more than that.
    const reading = this.#files.read(signal, (index) => index.tables(ids));
    return (await attempt(undefined, reading)).value ?? [];
  }

  async #withTables<Item extends Passage>(run: RunContext, passages: Item[]): Promise<Item[]> {
    run.ledger.addTables(await this.tables(missingTables(passages, run.ledger), run.signal));
    return passages;
  }

  #byWords(
    run: RunContext,
    query: string,
    top: number,
    given: readonly SourceDocument[],
    found: readonly SourceDocument[],
  ): Promise<{ hits: Hit[]; failure?: Notice }> {
    return run.step({ kind: "search", label: query, local: true }, async ({ signal }) => {
      const [terms, loose] = [queryTerms(query), passagesOf([...given, ...found])];
      const reading = this.#files?.read(signal, (index) =>
        index.candidates(terms, Math.max(FEWEST_CANDIDATES, 3 * top)),
      );
      const local = reading && (await attempt(undefined, reading));
      if (local?.error && loose.length === 0) throw local.error;
      const ordered = orderByWords(query, [candidatesAmong(loose, terms), ...(local?.value ? [local.value] : [])]);
      return {
        hits: rateByWords(query, pick(ordered, found, top)),
        failure: local?.error && reword(local.error, "en"),
      };
    });
  }

  /** The documents in no index: the user's texts and pages, and the pages that the web search finds. */
  async #documentsFor(run: RunContext, query: string): Promise<Record<"given" | "found", SourceDocument[]>> {
    const [pages, search] = await Promise.all([
      this.#readPages(run),
      this.#web.services.length > 0 ? attempt(undefined, this.#web.search(run, query)) : undefined,
    ]);
    reportFailures(run, search ? [...pages, search] : pages, this.#files !== undefined || this.#texts.length > 0);
    const given = [...this.#texts, ...pages.flatMap((page) => page.value ?? [])];
    const found = (search?.value ?? []).filter((page) => given.every(({ source }) => source.uri !== page.source.uri));
    run.ledger.addTables([...given, ...found].flatMap(({ tables = [] }) => tables));
    return { given, found };
  }

  /** The user's texts and pages. `open` has said which pages failed. */
  async #given(run: RunContext): Promise<SourceDocument[]> {
    const given = [...this.#texts, ...(await this.#readPages(run)).flatMap((page) => page.value ?? [])];
    run.ledger.addTables(given.flatMap(({ tables = [] }) => tables));
    return given;
  }

  #readPages(run: RunContext): Promise<SourceOutcome<SourceDocument>[]> {
    return Promise.all(this.#urls.map((url, at) => attempt(url, this.#web.read(run.branch(`page${at}`), url))));
  }
}
