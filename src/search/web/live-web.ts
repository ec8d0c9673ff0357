import { unescape as percentDecoded } from "node:querystring";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { OutageError, SourceError } from "../../core/errors.ts";
import { reword } from "../../core/messages.ts";
import type { Link, SourceDocument } from "../../core/passage.ts";
import type { Env } from "../../core/request.ts";
import type { RunContext, Step, StepScope } from "../../core/run-context.ts";
import { badAddress } from "../../core/service-messages.ts";
import type { Download, Web } from "../../core/sources.ts";
import { readDocument } from "../../readers/document.ts";
import { Fetcher, type FetchOptions, publicForm } from "./fetcher.ts";
import type { Resolver } from "./guard.ts";
import { searchFailed, searchFallback, unreachable } from "./messages.ts";
import { addressToRead, copyOf, documentOf, type Packed, withoutPage, withSource } from "./results.ts";
import { type SearchResult, searchServices } from "./search.ts";
import type { Service } from "./services.ts";
import { articleAt, readArticle } from "./wikipedia.ts";

const MOST_LINKS = 500;

interface WebSetup {
  services: readonly Service[];
  env: Env;
  userUrls: readonly string[];
  resolve?: Resolver;
}

function parse(address: string): URL {
  if (URL.canParse(address)) return new URL(address);
  throw badAddress.error(SourceError, { name: address });
}

function retrying(run: RunContext, label: string): FetchOptions["onRetry"] {
  return (reason, waitMs) => run.emit({ type: "step.retrying", label, reason, waitMs });
}

/** Searching and reading, each as a step that happens once a run. */
export class LiveWeb implements Omit<Web, "services" | "otherAddresses"> {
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
    return (await this.#results(run, query)).map((result) => ({
      url: addressToRead(result) ?? result.url,
      text: result.title,
    }));
  }

  async search(run: RunContext, query: string): Promise<SourceDocument[]> {
    const results = await this.#results(run, query);
    const outcomes = await Promise.allSettled(results.map((result) => this.#readResult(run, result)));
    // Gaps are raised in the order of the results, not of the pages' arrival.
    const documents = results.flatMap((result, at) => {
      const outcome = outcomes[at];
      if (outcome?.status === "fulfilled") return [outcome.value];
      if (!(outcome?.reason instanceof SourceError)) throw outcome?.reason;
      return withoutPage(run, result, outcome.reason);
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
        const { passages, links, ...page } = await this.#readPage(url, this.#fetchOptions(run, url, "page", signal));
        return { ...page, links: links.slice(0, MOST_LINKS), passages: passages.map(({ source: _, ...rest }) => rest) };
      },
    );
    return withSource(packed, packed.source);
  }

  async download(run: RunContext, address: string): Promise<Download> {
    const url = parse(address);
    const label = publicForm(url);
    const { packed, ...about } = await this.#once(
      run,
      { kind: "fetch", label, once: `file:${label}` },
      async ({ signal }) => {
        const { bytes, ...rest } = await this.#fetcher.fetch(url, this.#fetchOptions(run, url, "data", signal));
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
      if (!(error instanceof SourceError && [unreachable.code, searchFailed.code].includes(error.code))) throw error;
      this.#outages.set(step.once, error);
      throw new OutageError(error.code, error.message, error.hint, { values: error.values });
    };
    return run
      .step(step, (scope) => work(scope).catch(unjournalled))
      .catch((error: unknown) => {
        throw this.#outages.get(step.once) ?? error;
      });
  }

  #fetchOptions(run: RunContext, url: URL, purpose: FetchOptions["purpose"], signal: AbortSignal): FetchOptions {
    const usersHost = this.#usersAddresses.has(publicForm(url)) ? url.host : undefined;
    return { purpose, usersHost, signal, onRetry: retrying(run, publicForm(url)) };
  }

  async #readPage(url: URL, options: FetchOptions): Promise<SourceDocument> {
    const { services, env } = this.#setup;
    const service = services.find(({ id }) => id === "wikipedia");
    const article = service && articleAt(url, service);
    if (article) return readArticle(article, { ...options, service, env, hasFallback: false });

    const { url: uri, contentType, bytes } = await this.#fetcher.fetch(url, options);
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
      // A journal of format 1 holds the reason as text.
      const cause = typeof reason === "string" ? { code: searchFailed.code, message: reason } : reason;
      if (results.length > 0) run.warn(searchFallback.notice(run.request.lang, { service, cause }));
      else run.gap(reword(cause, run.request.lang, { advice: true }));
    }
    return results;
  }

  async #readResult(run: RunContext, result: SearchResult): Promise<SourceDocument> {
    const address = addressToRead(result);
    return address ? documentOf(result, await this.read(run, address)) : copyOf(result);
  }
}
