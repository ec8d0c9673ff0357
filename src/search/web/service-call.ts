import { z } from "zod";
import { FatalError, SourceError } from "../../core/errors.ts";
import { complaintIn, type HttpResponse, jsonOrUndefined, sendHttp } from "../../core/http.ts";
import type { Env } from "../../core/request.ts";
import { backoffMs, retryAfterMs, within } from "../../core/waiting.ts";
import { ACCEPTED_ENCODINGS, MB, readBody } from "./body.ts";
import { faultOf, isWorthRepeating, unreachable } from "./failures.ts";
import { hostOf, userAgent } from "./hosts.ts";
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

/** Throws where only the user can help. Without a key there is nothing for them to put right. */
function checkAccount(received: Received, service: Service): void {
  const { status, text } = received;
  const { id, key, keyName } = service;
  const said = `(${reasonOf(received, service)})`;
  if (id === "searxng" && status === 403) {
    const hint = "Add json to search.formats in the instance's settings.yml, or point SEARXNG_URL at one that has it.";
    throw new FatalError("search_refused", `The SearXNG instance does not give JSON ${said}.`, hint);
  }
  if (!key || status < 400) return;
  if ([402, 432, 433].includes(status) || NO_CREDIT.test(text)) {
    const hint = `Add credit to the account behind ${keyName}, or choose another service with --search.`;
    throw new FatalError("no_credit", `No credit is left for searching with ${id} ${said}.`, hint);
  }
  if (status === 401 || status === 403 || /SUBSCRIPTION_TOKEN_INVALID/.test(text)) {
    throw new FatalError(
      "bad_key",
      `The key for searching with ${id} was refused ${said}.`,
      `Set ${keyName} to a valid key.`,
    );
  }
}

/** The wait before another attempt, or undefined when there should be none. */
function waitAfter({ status, headers, text }: Received, attempt: number): number | undefined {
  const { code = "", retry_after_seconds: seconds } = Complaint.safeParse(jsonOrUndefined(text)).data?.error ?? {};
  const isThrottled = status === 429 || BUSY_CODES.test(code) || seconds !== undefined;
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
        service.down = {
          error: unreachable(`${service.name} could not be reached (${faultOf(error)}).`),
          until: Date.now() + 10_000,
        };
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
    const waitMs = waitAfter(received, attempt);
    if (waitMs === undefined || waitMs > (hasFallback ? 5000 : LONGEST_WAIT_MS)) {
      if (received.status === 407) throw unreachable(`${service.name} could not be reached (the proxy wants a login).`);
      const hint = `Try again later, check ${service.addressName}, or choose another service with --search.`;
      const error = new SourceError("search_failed", `${service.name} answered ${reason.replace(/\.$/, "")}.`, hint);
      if (waitMs !== undefined) service.down = { error, until: Date.now() + waitMs };
      throw error;
    }
    host.backOff(waitMs);
    onRetry(reason, waitMs);
  }
}
