import type { LookupAddress } from "node:dns";
import type { IncomingHttpHeaders } from "node:http";
import type { LookupFunction } from "node:net";
import { unescape as percentDecoded } from "node:querystring";
import type { Readable } from "node:stream";
import type { Dispatcher } from "undici";
import { UsageError } from "./errors.ts";
import { isListedHost } from "./hosts.ts";
import type { Env } from "./request.ts";
import { badAddress, malformedKey } from "./service-messages.ts";

const CONNECT_TIMEOUT_MS = 5000;
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_\w+|E(HOST|NET)UNREACH|UND_ERR_(CONNECT_TIMEOUT|PRX\w*))$/;
const BAD_TLS = /CERT|_SSL_|_TLS_|UNABLE_TO_VERIFY|^EPROTO$/;

interface HttpRequest {
  env: Env;
  signal: AbortSignal;
  headers?: Record<string, string>;
  /** Makes the request a POST. */
  body?: string;
  /** Connects to these addresses, whatever the name resolves to by then. A proxy resolves names by itself. */
  pinned?: readonly LookupAddress[];
}

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: Readable;
}

/** The proxy that the environment names for this address. This machine is always reached directly. */
export function proxyFor(url: URL, env: Env): string | undefined {
  if (/^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname)) return undefined;
  if (isListedHost(url, env.no_proxy || env.NO_PROXY)) return undefined;
  const secure = url.protocol === "https:" ? env.https_proxy || env.HTTPS_PROXY : undefined;
  const proxy = secure || env.http_proxy || env.HTTP_PROXY;
  return proxy ? (proxy.includes("://") ? proxy : `http://${proxy}`) : undefined;
}

/** A service's address from the environment, without a closing slash. */
export function addressSetting(name: string, value: string): string {
  if (!/^https?:\/\//i.test(value.trim()) || !URL.canParse(value)) {
    throw badAddress.error(UsageError, { name });
  }
  return value.trim().replace(/\/+$/, "");
}

/** A key from the environment, checked to be fit for a header. */
export function keySetting(name: string, env: Env): string | undefined {
  const key = env[name]?.trim() || undefined;
  if (key && /[^ -~]/.test(key)) throw malformedKey.error(UsageError, { name });
  return key;
}

/** Why no connection came about (no such host, refused, a bad certificate, the proxy), if that is the error. */
export function connectionFault(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = String((error as NodeJS.ErrnoException).code);
  if (UNREACHABLE.test(code) || BAD_TLS.test(code)) return code;
  if (/^Proxy (response|Authentication)/.test(error.message)) return error.message;
  return connectionFault(error instanceof AggregateError ? error.errors[0] : error.cause);
}

/** Kept by proxy, or under "" for none, so that connections are used again. */
const dispatchers = new Map<string, Dispatcher>();

async function dispatcherFor(url: URL, { env, pinned = [] }: HttpRequest): Promise<Dispatcher> {
  const { Agent, ProxyAgent } = await import("undici");
  const connect = { timeout: CONNECT_TIMEOUT_MS, autoSelectFamily: true };
  const proxy = proxyFor(url, env) ?? "";
  const [first] = pinned;
  if (first && !proxy) {
    const lookup: LookupFunction = (_name, { all }, found) =>
      all ? found(null, [...pinned]) : found(null, first.address, first.family);
    // With no pipelining, the connection closes after its one request.
    return new Agent({ connect: { ...connect, lookup }, pipelining: 0 });
  }
  const dispatcher =
    dispatchers.get(proxy) ??
    (proxy ? new ProxyAgent({ uri: proxy, proxyTunnel: false, proxyTls: connect }) : new Agent({ connect }));
  dispatchers.set(proxy, dispatcher);
  return dispatcher;
}

/** A name and password in an address are sent as a browser sends them. */
function loginOf({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64")}` };
}

/**
 * One request, through the user's proxy if there is one. Redirects are left to the caller, and once connected only
 * the signal limits the wait: `fetch` gives up after 300 seconds, which a long reply often needs.
 */
export async function sendHttp(url: URL, request: HttpRequest): Promise<HttpResponse> {
  const { signal, headers, body } = request;
  const response = await (await dispatcherFor(url, request)).request({
    origin: url.origin,
    path: url.pathname + url.search,
    method: body === undefined ? "GET" : "POST",
    headers: { ...loginOf(url), ...headers },
    body,
    signal,
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  // Discarding a body unread raises an error on it, which must not end the process.
  return { status: response.statusCode, headers: response.headers, body: response.body.on("error", () => {}) };
}

export async function bodyText({ body }: HttpResponse): Promise<string> {
  return Buffer.concat(await body.toArray()).toString();
}

export function jsonOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The sentence meant for people in an error's JSON, wherever the service put it. */
export function complaintIn(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  if (typeof value !== "object" || value === null) return undefined;
  const { error, message, detail, info } = value as Record<string, unknown>;
  return complaintIn(error) ?? complaintIn(message) ?? complaintIn(detail) ?? complaintIn(info);
}
