import { createRequire } from "node:module";
import { SourceError } from "../../core/errors.ts";
import { type HttpResponse, sendHttp } from "../../core/http.ts";
import type { Env } from "../../core/request.ts";
import type { Download } from "../../core/sources.ts";
import { backoffMs, Gate, retryAfterMs, within } from "../../core/waiting.ts";
import { checkAddress, type Resolver } from "./guard.ts";
import { hostOf, ROBOT_NAME, userAgent } from "./hosts.ts";
import * as messages from "./messages.ts";
import { ACCEPTED_ENCODINGS, faultOf, isWorthRepeating, MB, readBody } from "./responses.ts";

interface Robots {
  isDisallowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
}

// The package's own declarations do not describe its CommonJS export.
const parseRobots = createRequire(import.meta.url)("robots-parser") as (url: string, text: string) => Robots;

const LIMITS = {
  robots: { maxBytes: 1 * MB, timeoutMs: 10_000 },
  page: { maxBytes: 25 * MB, timeoutMs: 30_000 },
  data: { maxBytes: 64 * MB, timeoutMs: 180_000 },
};
const MAX_HTML_BYTES = 5 * MB;
const MOST_REDIRECTS = 8;
const MOST_ATTEMPTS = 3;
const LONGEST_WAIT_MS = 15_000;

const everywhere = new Gate(16);

export interface FetchOptions {
  purpose: keyof typeof LIMITS;
  /** The host of the address that the user gave, if this fetch began with one. It alone may be private. */
  usersHost: string | undefined;
  signal: AbortSignal;
  onRetry(reason: string, waitMs: number): void;
}

interface Received extends Pick<HttpResponse, "status" | "headers"> {
  bytes: Buffer;
}

/** Some sites answer 200 with nothing in it when they are asked too often. */
function isBlank({ status, bytes }: Received): boolean {
  return status < 300 && bytes.length < 2048 && !/\S/.test(bytes.toString("latin1").replace(/<[^>]*>/g, ""));
}

/** The address as it may be shown and stored: without a password or a fragment. */
export function publicForm(url: URL): string {
  return Object.assign(new URL(url), { username: "", password: "", hash: "" }).href;
}

/** Fetches addresses for one run, within the address guard, robots.txt and the limits on hosts and sizes. */
export class Fetcher {
  readonly #env: Env;
  readonly #resolve: Resolver | undefined;
  readonly #robots = new Map<string, Promise<Robots>>();

  constructor(env: Env, resolve?: Resolver) {
    this.#env = env;
    this.#resolve = resolve;
  }

  async fetch(address: URL, options: FetchOptions): Promise<Download> {
    const { url, status, headers, bytes } = await this.#follow(address, options);
    if (status >= 300) throw messages.pageFailed.error(SourceError, { status });
    if (isBlank({ status, headers, bytes })) throw messages.pageEmpty.error(SourceError, {});
    return { url: publicForm(url), contentType: String(headers["content-type"] ?? ""), bytes };
  }

  async #follow(address: URL, options: FetchOptions): Promise<Received & { url: URL }> {
    // A data file that the user named is their own download, not a robot's.
    const heedsRobots = options.purpose === "page" || (options.purpose === "data" && !options.usersHost);
    let url = address;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const gapMs = heedsRobots && /^https?:$/.test(url.protocol) ? await this.#permission(url, options) : 0;
      const received = await this.#persist(url, options, gapMs);
      const location = String(received.headers.location ?? "");
      if (![301, 302, 303, 307, 308].includes(received.status) || !location) return { ...received, url };
      // Headers are read as Latin-1, and servers put UTF-8 in this one.
      const target = Buffer.from(location, "latin1").toString();
      if (!URL.canParse(target, url)) break;
      url = new URL(target, url);
    }
    throw messages.badRedirects.error(SourceError, {});
  }

  /** Throws if robots.txt forbids the address, and gives the gap that it asks for between requests. */
  async #permission(url: URL, options: FetchOptions): Promise<number> {
    const key = `${url.origin} ${url.host === options.usersHost}`;
    const pending = this.#robots.get(key) ?? this.#readRobots(url, options);
    this.#robots.set(key, pending);
    const robots = await pending.catch((error: unknown) => {
      this.#robots.delete(key);
      throw error;
    });
    if (robots.isDisallowed(publicForm(url), ROBOT_NAME)) {
      throw messages.robotsDisallowed.error(SourceError, { host: url.host });
    }
    return Math.min((robots.getCrawlDelay(ROBOT_NAME) ?? 0) * 1000, LONGEST_WAIT_MS);
  }

  /** As RFC 9309 has it: no file allows everything, and a server that fails to give it allows nothing. */
  async #readRobots(url: URL, options: FetchOptions): Promise<Robots> {
    const file = new URL("/robots.txt", url);
    const received = await this.#follow(file, { ...options, purpose: "robots" }).catch((error: unknown) => {
      if (error instanceof SourceError && error.code === messages.badRedirects.code) return undefined;
      throw error;
    });
    if (received && received.status >= 500) {
      throw messages.robotsFailed.error(SourceError, { host: url.host, status: received.status });
    }
    return parseRobots(publicForm(file), received?.bytes.toString() ?? "");
  }

  /** One address, asked again after a pause while the host seems overloaded. */
  async #persist(url: URL, options: FetchOptions, gapMs: number): Promise<Received> {
    const { signal, purpose, onRetry } = options;
    const host = hostOf(url);
    const exchange = (): Promise<Received> =>
      everywhere.pass(signal, () =>
        within(LIMITS[purpose].timeoutMs, signal, (limited) => this.#exchange(url, options, limited)),
      );

    for (let attempt = 1; ; attempt++) {
      const outcome = await host.visit(signal, exchange, gapMs).catch((error: unknown) => {
        signal.throwIfAborted();
        if (error instanceof SourceError) throw error;
        if (attempt < MOST_ATTEMPTS && isWorthRepeating(error)) return faultOf(error);
        throw messages.unreachable.error(SourceError, { names: [url.host], fault: faultOf(error) });
      });
      let waitMs = backoffMs(attempt);
      if (typeof outcome !== "string") {
        const isBusy =
          [408, 429, 500, 502, 503, 504].includes(outcome.status) || (purpose !== "robots" && isBlank(outcome));
        waitMs = retryAfterMs(outcome.headers) ?? waitMs;
        if (!isBusy || attempt === MOST_ATTEMPTS || waitMs > LONGEST_WAIT_MS) return outcome;
      }
      host.backOff(waitMs);
      onRetry(
        typeof outcome === "string" ? outcome : isBlank(outcome) ? "an empty page" : `HTTP ${outcome.status}`,
        waitMs,
      );
    }
  }

  async #exchange(url: URL, { purpose, usersHost }: FetchOptions, signal: AbortSignal): Promise<Received> {
    const env = this.#env;
    const pinned = await checkAddress(url, { env, isUsers: url.host === usersHost, resolve: this.#resolve });
    const accept = purpose === "page" ? "text/html,application/pdf;q=0.9,*/*;q=0.8" : "*/*";
    const sent = { "user-agent": userAgent(env), accept, "accept-encoding": ACCEPTED_ENCODINGS };
    const response = await sendHttp(url, { env, signal, headers: sent, pinned });
    const { status, headers } = response;
    const type = String(headers["content-type"]);
    const isMedia = purpose === "page" && /^(image|audio|video|font)\//.test(type);
    if (status >= 300 || isMedia) {
      response.body.destroy();
      if (status >= 300) return { status, headers, bytes: Buffer.alloc(0) };
      throw messages.notADocument.error(SourceError, { type });
    }
    const maxBytes = Math.min(LIMITS[purpose].maxBytes, /html/.test(type) ? MAX_HTML_BYTES : Number.POSITIVE_INFINITY);
    return { status, headers, bytes: await readBody(response, maxBytes, { startWillDo: purpose === "robots" }) };
  }
}
