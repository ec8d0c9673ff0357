import type { LookupAddress } from "node:dns";
import type { IncomingHttpHeaders, RequestOptions } from "node:http";
import type { Readable } from "node:stream";
import type { Dispatcher } from "undici";
import { UsageError } from "./errors.ts";
import type { Env } from "./request.ts";

const CONNECT_TIMEOUT_MS = 5000;
const UNREACHABLE =
  /^(ECONNREFUSED|ENOTFOUND|EAI_\w+|E(HOST|NET)UNREACH|CONNECT_TIMEOUT|UND_ERR_(CONNECT_TIMEOUT|PRX\w*))$/;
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

/** Whether the host is one of the list's names or lies under one, in the manner of NO_PROXY. */
export function isListedHost(url: URL, list: string | undefined): boolean {
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  const names = [url.hostname, `${url.hostname}:${port}`, url.hostname.replace(/^\[|\]$/g, "")];
  return (list?.toLowerCase().match(/[^\s,]+/g) ?? []).some((entry) => {
    const listed = entry.replace(/^\*?\./, "");
    return listed === "*" || names.some((name) => name === listed || name.endsWith(`.${listed}`));
  });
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
    throw new UsageError("bad_address", `${name} is not a web address.`, "It must start with http:// or https://.");
  }
  return value.trim().replace(/\/+$/, "");
}

/** A key from the environment, checked to be fit for a header. */
export function keySetting(name: string, env: Env): string | undefined {
  const key = env[name]?.trim() || undefined;
  if (key && /[^ -~]/.test(key)) {
    throw new UsageError("bad_key", `${name} holds a line break or a non-ASCII character.`, "Copy the key again.");
  }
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

const proxyAgents = new Map<string, Dispatcher>();

async function throughProxy(url: URL, proxy: string, { signal, headers, body }: HttpRequest): Promise<HttpResponse> {
  const { ProxyAgent, request } = await import("undici");
  const dispatcher =
    proxyAgents.get(proxy) ??
    new ProxyAgent({ uri: proxy, proxyTunnel: false, proxyTls: { timeout: CONNECT_TIMEOUT_MS } });
  proxyAgents.set(proxy, dispatcher);
  const method = body === undefined ? "GET" : "POST";
  const response = await request(url, { dispatcher, method, headers, body, signal, headersTimeout: 0, bodyTimeout: 0 });
  // Discarding a body unread raises an error on it, which must not end the process.
  return { status: response.statusCode, headers: response.headers, body: response.body.on("error", () => {}) };
}

async function directly(url: URL, { signal, headers, body, pinned }: HttpRequest): Promise<HttpResponse> {
  const { request } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const options: RequestOptions = { method: body === undefined ? "GET" : "POST", headers, signal };
  const first = pinned?.[0];
  if (first) {
    options.agent = false;
    options.lookup = (_name, { all }, found) =>
      all ? found(null, [...pinned]) : found(null, first.address, first.family);
  }
  return new Promise((resolve, reject) => {
    const outgoing = request(url, options, (response) =>
      resolve({ status: response.statusCode ?? 0, headers: response.headers, body: response }),
    );
    outgoing.on("error", reject).once("socket", (socket) => {
      if (!socket.connecting) return;
      const giveUp = (): unknown =>
        outgoing.destroy(Object.assign(new Error("no connection"), { code: "CONNECT_TIMEOUT" }));
      const timer = setTimeout(giveUp, CONNECT_TIMEOUT_MS);
      socket.setKeepAlive(true, 30_000);
      for (const event of ["connect", "close"]) socket.once(event, () => clearTimeout(timer));
    });
    outgoing.end(body);
  });
}

/**
 * One request, through the user's proxy if there is one. Redirects are left to the caller, and once connected only
 * the signal limits the wait: `fetch` gives up after 300 seconds, which a local model often needs.
 */
export function sendHttp(url: URL, request: HttpRequest): Promise<HttpResponse> {
  const proxy = proxyFor(url, request.env);
  return proxy ? throughProxy(url, proxy, request) : directly(url, request);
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
