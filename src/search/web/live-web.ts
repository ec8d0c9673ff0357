import { unescape as percentDecoded } from "node:querystring";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { OutageError, SourceError } from "../../core/errors.ts";
import { inLanguage } from "../../core/language.ts";
import type { Link, SourceDocument, SourceRef } from "../../core/passage.ts";
import type { Env } from "../../core/request.ts";
import type { RunContext, Step, StepScope } from "../../core/run-context.ts";
import type { Download, Web } from "../../core/sources.ts";
import { documentFromText, readDocument } from "../../readers/document.ts";
import { type Errand, Fetcher, publicForm } from "./fetcher.ts";
import type { Resolver } from "./guard.ts";
import { type SearchResult, searchServices } from "./search.ts";
import type { Service } from "./services.ts";
import { articleAt, readArticle } from "./wikipedia.ts";

const MOST_LINKS = 500;
/** A page with less text than this is probably a shell that a script fills. */
const THIN_PAGE = 400;

interface WebSetup {
  services: readonly Service[];
  env: Env;
  userUrls: readonly string[];
  resolve?: Resolver;
}

/** A document as it is journalled: without the source that each of its passages repeats. */
type Packed = Omit<SourceDocument, "passages"> & { passages: Omit<SourceDocument["passages"][number], "source">[] };

function unpack({ passages, links }: Packed, source: SourceRef): SourceDocument {
  return { source, links, passages: passages.map((passage) => ({ ...passage, source })) };
}

function parse(address: string): URL {
  if (URL.canParse(address)) return new URL(address);
  throw new SourceError("bad_address", `${address} is not a web address.`, "It must start with http:// or https://.");
}

function retrying(run: RunContext, label: string): Errand["onRetry"] {
  return (reason, waitMs) => run.emit({ type: "step.retrying", label, reason, waitMs });
}

function lengthOf({ passages }: SourceDocument): number {
  return passages.reduce((sum, { text }) => sum + text.length, 0);
}

/** Searching and reading, each as a step that happens once a run. */
export class LiveWeb implements Omit<Web, "services"> {
  readonly #setup: WebSetup;
  readonly #fetcher: Fetcher;
  readonly #usersAddresses: ReadonlySet<string>;
  readonly #outages = new Map<string, SourceError>();

  constructor(setup: WebSetup) {
    this.#setup = setup;
    this.#fetcher = new Fetcher(setup.env, setup.resolve);
    this.#usersAddresses = new Set(
      setup.userUrls.filter((url) => URL.canParse(url)).map((url) => publicForm(new URL(url))),
    );
  }

  async find(run: RunContext, query: string): Promise<Link[]> {
    return (await this.#results(run, query)).map(({ url, title }) => ({ url, text: title }));
  }

  async search(run: RunContext, query: string): Promise<SourceDocument[]> {
    const results = await this.#results(run, query);
    const outcomes = await Promise.allSettled(results.map(({ url }) => this.read(run, url)));
    // Gaps are raised in the order of the results, not of the pages' arrival.
    const documents = results.flatMap((result, at) => {
      const outcome = outcomes[at];
      if (outcome?.status === "fulfilled") return [this.#better(outcome.value, result)];
      if (!(outcome?.reason instanceof SourceError)) throw outcome?.reason;
      return this.#withoutPage(run, result, outcome.reason);
    });
    return documents.filter(({ source }, at) => documents.findIndex((other) => other.source.uri === source.uri) === at);
  }

  async read(run: RunContext, address: string): Promise<SourceDocument> {
    const url = parse(address);
    const label = publicForm(url);
    const packed = await this.#once(
      run,
      { kind: "fetch", label, once: `page:${label}` },
      async ({ signal }): Promise<Packed> => {
        const { source, passages, links } = await this.#readPage(url, this.#errand(run, url, "page", signal));
        return { source, links: links.slice(0, MOST_LINKS), passages: passages.map(({ source: _, ...rest }) => rest) };
      },
    );
    return unpack(packed, packed.source);
  }

  async download(run: RunContext, address: string): Promise<Download> {
    const url = parse(address);
    const label = publicForm(url);
    const { packed, ...about } = await this.#once(
      run,
      { kind: "fetch", label, once: `file:${label}` },
      async ({ signal }) => {
        const { bytes, ...rest } = await this.#fetcher.fetch(url, this.#errand(run, url, "data", signal));
        return { ...rest, packed: (await promisify(gzip)(bytes, { level: 1 })).toString("base64") };
      },
    );
    return { ...about, bytes: await promisify(gunzip)(Buffer.from(packed, "base64")) };
  }

  /** An outage stands for the rest of this attempt, but stays out of the journal, so that a resumed run tries again. */
  async #once<T>(run: RunContext, step: Step & { once: string }, work: (scope: StepScope) => Promise<T>): Promise<T> {
    const known = this.#outages.get(step.once);
    if (known) throw known;
    const unjournalled = (error: unknown): never => {
      if (!(error instanceof SourceError && ["unreachable", "search_failed"].includes(error.code))) throw error;
      this.#outages.set(step.once, error);
      throw new OutageError(error.code, error.message, error.hint);
    };
    return run
      .step(step, (scope) => work(scope).catch(unjournalled))
      .catch((error: unknown) => {
        throw this.#outages.get(step.once) ?? error;
      });
  }

  #errand(run: RunContext, url: URL, purpose: Errand["purpose"], signal: AbortSignal): Errand {
    const usersHost = this.#usersAddresses.has(publicForm(url)) ? url.host : undefined;
    return { purpose, usersHost, signal, onRetry: retrying(run, publicForm(url)) };
  }

  async #readPage(url: URL, errand: Errand): Promise<SourceDocument> {
    const { services, env } = this.#setup;
    const service = services.find(({ id }) => id === "wikipedia");
    const article = service && articleAt(url, service);
    if (article) return readArticle(article, { ...errand, service, env, hasFallback: false });

    const { url: uri, contentType, bytes } = await this.#fetcher.fetch(url, errand);
    const { pathname, host } = new URL(uri);
    const name = percentDecoded(pathname.split("/").findLast(Boolean) ?? host);
    return readDocument({ bytes, name, uri, contentType });
  }

  async #results(run: RunContext, query: string): Promise<SearchResult[]> {
    const { services, env } = this.#setup;
    if (services.length === 0 || !query.trim()) return [];
    const { results, failures } = await this.#once(
      run,
      { kind: "search", label: query, once: `search:${query}` },
      ({ signal }) => searchServices(services, query, { env, signal, onRetry: retrying(run, query) }),
    );
    for (const { service, reason } of failures) {
      const message = inLanguage(run.request.lang, {
        en: `Searching with ${service} failed, so the next service was used: ${reason}`,
        ja: `${service} での検索に失敗したため、次のサービスを使いました: ${reason}`,
      });
      if (results.length > 0) run.warn({ code: "search_fallback", message });
      else run.gap({ code: "search_failed", message });
    }
    return results;
  }

  #copyOf({ url, title, copy, publishedAt }: SearchResult): SourceDocument {
    const document = documentFromText({ title, text: copy, uri: url });
    return unpack(document, { ...document.source, ...(publishedAt && { publishedAt }) });
  }

  /** The page itself, unless it is a shell and the service, which runs scripts, saw much more of it. */
  #better(page: SourceDocument, result: SearchResult): SourceDocument {
    return lengthOf(page) < THIN_PAGE && result.copy.length > 3 * THIN_PAGE ? this.#copyOf(result) : page;
  }

  #withoutPage(run: RunContext, result: SearchResult, { message: reason }: SourceError): SourceDocument[] {
    const copy = this.#copyOf(result);
    const hasCopy = copy.passages.length > 0;
    const message = inLanguage(run.request.lang, {
      en: `${result.url} could not be read${hasCopy ? ", so the search service's text of it was used" : ""}: ${reason}`,
      ja: `${result.url} を読めませんでした${hasCopy ? "（検索サービスが返した本文で代用）" : ""}: ${reason}`,
    });
    run.gap({ code: "page_unread", message });
    return hasCopy ? [copy] : [];
  }
}
