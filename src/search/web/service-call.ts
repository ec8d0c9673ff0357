import { z } from "zod";
import { FatalError, SourceError } from "../../core/errors.ts";
import { complaintIn, type HttpResponse, jsonOrUndefined, sendHttp } from "../../core/http.ts";
import type { Env } from "../../core/request.ts";
import { badKey, dailyQuota, noCredit } from "../../core/service-messages.ts";
import { backoffMs, retryAfterMs, within } from "../../core/waiting.ts";
import { hostOf, userAgent } from "./hosts.ts";
import * as messages from "./messages.ts";
import { ACCEPTED_ENCODINGS, faultOf, isWorthRepeating, MB, readBody } from "./responses.ts";
import type { Service } from "./services.ts";

const TIMEOUT_MS = 20_000;
const MOST_ATTEMPTS = { throttled: 5, failing: 3 };
const LONGEST_WAIT_MS = 60_000;
/** Wikimedia allows three requests at once. */
const AT_ONCE = 3;
const NO_CREDIT = /not enough credits|QUOTA_LIMITED/i;
const BUSY_CODES = /^(maxlag|ratelimited|cirrussearch-too-busy-error)$/;

const Complaint = z.object({
  error: z.object({ code: z.string().optional(), retry_after_seconds: z.number().optional() }),
});

interface ServiceRequest<T> {
  url: URL;
  headers?: Record<string, string>;
  body?: object;
  shape: z.ZodType<T>;
}

export interface ServiceScope {
  service: Service;
  env: Env;
  signal: AbortSignal;
  /** Whether another service can be asked instead, so that a long wait is not worth it. */
  hasFallback: boolean;
  onRetry(reason: string, waitMs: number): void;
}

type Received = Pick<HttpResponse, "status" | "headers"> & { text: string };

function reasonOf({ status, text }: Received, { key }: Service): string {
  const words = complaintIn(jsonOrUndefined(text)) ?? (status < 300 ? "but not with search results" : "");
  return `HTTP ${status} ${key ? words.replaceAll(key, "[key]") : words}`.replace(/\s+/g, " ").trim().slice(0, 200);
}

/** OpenAlex says 429 both when asked too fast and when the day's budget is spent. */
function isDaySpent({ status, headers, text }: Received): boolean {
  const left = headers["x-ratelimit-remaining-usd"] ?? headers["x-ratelimit-remaining"];
  return status === 429 && (Number(left) === 0 || /budget|daily/i.test(text));
}

/** Throws where only the user can help. Without a key there is nothing for them to put right. */
function checkAccount(received: Received, service: Service): void {
  const { status, text } = received;
  const { id, key, keyName = "" } = service;
  const said = reasonOf(received, service);
  const account = { service: messages.searchingWith.notice("en", { service: id }), said, keyName };
  if (id === "searxng" && status === 403) throw messages.searchRefused.error(FatalError, { said });
  if (id === "openalex" && isDaySpent(received)) throw dailyQuota.error(FatalError, account);
  if (!key || status < 400 || isTooFast(received, service)) return;
  if ([402, 432, 433].includes(status) || NO_CREDIT.test(text)) throw noCredit.error(FatalError, account);
  if ([401, 403].includes(status) || /SUBSCRIPTION_TOKEN_INVALID/.test(text)) throw badKey.error(FatalError, account);
}

function isTooFast({ status, text }: Received, { id }: Service): boolean {
  if (NO_CREDIT.test(text)) return false;
  return status === 429 || (id === "openalex" && status === 403 && !/\bkey\b|api_key/i.test(text));
}

/** The wait before another attempt, or undefined when there should be none. */
function waitAfter(received: Received, service: Service, attempt: number): number | undefined {
  const { status, headers, text } = received;
  const { code = "", retry_after_seconds: seconds } = Complaint.safeParse(jsonOrUndefined(text)).data?.error ?? {};
  const isThrottled = isTooFast(received, service) || BUSY_CODES.test(code) || seconds !== undefined;
  const isFailing = status >= 500 || status === 408 || (status < 300 && !text.trim());
  if (attempt >= (isThrottled ? MOST_ATTEMPTS.throttled : isFailing ? MOST_ATTEMPTS.failing : 0)) return undefined;
  return retryAfterMs(headers) ?? (seconds === undefined ? backoffMs(attempt) : seconds * 1000);
}

/** One request to a search service, repeated while the service is busy. */
export async function callService<T>(
  { url, headers, body, shape }: ServiceRequest<T>,
  scope: ServiceScope,
): Promise<T> {
  const { service, env, signal, hasFallback, onRetry } = scope;
  const host = hostOf(url, AT_ONCE);
  const common = { accept: "application/json", "accept-encoding": ACCEPTED_ENCODINGS, "user-agent": userAgent(env) };
  const sent = { ...common, ...(body && { "content-type": "application/json" }), ...headers };
  const outOfReach = (fault: string): SourceError =>
    messages.unreachable.error(SourceError, { names: [service.name], fault });
  const exchange = async (limited: AbortSignal): Promise<Received> => {
    const response = await sendHttp(url, { env, signal: limited, headers: sent, body: body && JSON.stringify(body) });
    return { status: response.status, headers: response.headers, text: (await readBody(response, 32 * MB)).toString() };
  };

  for (let attempt = 1; ; attempt++) {
    const received = await host.visit(signal, async () => {
      // Requests that were queued behind one that found no connection need not each wait to find none.
      if (service.down && service.down.until > Date.now()) throw service.down.error;
      return within(TIMEOUT_MS, signal, exchange).catch((error: unknown) => {
        signal.throwIfAborted();
        if (error instanceof SourceError) throw error;
        if (attempt < MOST_ATTEMPTS.failing && isWorthRepeating(error)) return faultOf(error);
        service.down = { error: outOfReach(faultOf(error)), until: Date.now() + 10_000 };
        throw service.down.error;
      });
    });
    if (typeof received === "string") {
      host.backOff(backoffMs(attempt));
      continue;
    }

    const parsed = received.status < 300 ? shape.safeParse(jsonOrUndefined(received.text)) : undefined;
    if (parsed?.success) return parsed.data;
    checkAccount(received, service);
    const reason = reasonOf(received, service);
    const waitMs = waitAfter(received, service, attempt);
    if (waitMs === undefined || waitMs > (hasFallback ? 5000 : LONGEST_WAIT_MS)) {
      if (received.status === 407) throw outOfReach("the proxy wants a login");
      const cause = messages.serviceAnswered.notice("en", { service: service.name, said: reason.replace(/\.$/, "") });
      const error = messages.searchFailed.error(SourceError, { cause });
      if (waitMs !== undefined) service.down = { error, until: Date.now() + waitMs };
      throw error;
    }
    host.backOff(waitMs);
    onRetry(reason, waitMs);
  }
}
