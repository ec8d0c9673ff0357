import type { IncomingHttpHeaders } from "node:http";
import { Gate } from "../core/waiting.ts";
import type { ModelSetting } from "./settings.ts";

const MINUTE_MS = 60_000;

/** An allowance that refills evenly over a minute. Callers may overdraw it, and then wait their debt off in turn. */
class Allowance {
  perMinute = Number.POSITIVE_INFINITY;
  #used = 0;
  #at = Date.now();

  /** Takes the amount, and gives the wait before it may be spent. A negative amount is given back. */
  take(amount: number): number {
    if (!Number.isFinite(this.perMinute)) return 0;
    const now = Date.now();
    this.#used = Math.max(0, Math.max(0, this.#used - ((now - this.#at) * this.perMinute) / MINUTE_MS) + amount);
    this.#at = now;
    return Math.ceil((Math.max(0, this.#used - this.perMinute) * MINUTE_MS) / this.perMinute);
  }

  /** The server's own count includes what other processes spent. */
  align(limit: number, remaining: number | undefined): void {
    this.take(0);
    this.#at = Date.now();
    this.perMinute = limit;
    if (remaining !== undefined) this.#used = Math.max(this.#used, limit - remaining);
  }
}

function stated(
  headers: IncomingHttpHeaders,
  what: "limit" | "remaining",
  of: "requests" | "tokens",
): number | undefined {
  const names = [
    `anthropic-ratelimit-input-${of}-${what}`,
    `anthropic-ratelimit-${of}-${what}`,
    `x-ratelimit-${what}-${of}`,
  ];
  return names.map((name) => Number(headers[name] || Number.NaN)).find((value) => value >= 0);
}

/** Keeps all requests to one model within its rate limits: those set by the user, or else those that it states. */
export class Pacer {
  readonly gate: Gate;
  readonly #setting: ModelSetting;
  readonly #allowances = { requests: new Allowance(), tokens: new Allowance() };
  #pausedUntil = 0;

  constructor(setting: ModelSetting) {
    this.#setting = setting;
    this.gate = new Gate(setting.concurrency ?? Number.POSITIVE_INFINITY);
    if (setting.requestsPerMinute) this.#allowances.requests.perMinute = setting.requestsPerMinute;
    if (setting.tokensPerMinute) this.#allowances.tokens.perMinute = setting.tokensPerMinute;
  }

  /** No single request can be larger than this. */
  get tokensPerMinute(): number {
    return this.#allowances.tokens.perMinute;
  }

  /** Books a request, and gives the wait before it may be sent. */
  book(tokens: number): number {
    const { requests, tokens: allowance } = this.#allowances;
    return Math.max(requests.take(1), allowance.take(tokens), this.#pausedUntil - Date.now());
  }

  /** Corrects a booking once the real size is known: by a negative amount when less was spent. */
  correct(tokens: number): void {
    this.#allowances.tokens.take(tokens);
  }

  /** Holds back every caller, after one of them was told to slow down. */
  pause(ms: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, Date.now() + ms);
  }

  limitTokens(perMinute: number): void {
    this.#allowances.tokens.align(Math.min(perMinute, this.tokensPerMinute), undefined);
  }

  observe(headers: IncomingHttpHeaders): void {
    const own = { requests: this.#setting.requestsPerMinute, tokens: this.#setting.tokensPerMinute };
    for (const of of ["requests", "tokens"] as const) {
      const limit = stated(headers, "limit", of);
      if (limit && limit <= (own[of] ?? limit)) this.#allowances[of].align(limit, stated(headers, "remaining", of));
    }
  }
}
