import type { IncomingHttpHeaders } from "node:http";
import { z } from "zod";
import { bodyText, jsonOrUndefined, sendHttp } from "../../core/http.ts";
import { type ChatScope, type Connection, ServiceError } from "../chat.ts";

const Failure = z.object({ error: z.union([z.string().min(1), z.object({ code: z.unknown().optional() })]) });

interface Post {
  url: URL;
  headers: Record<string, string>;
  body: string;
}

interface JsonPost<T> {
  /** Under the connection's address. */
  path: string;
  /** In place of the key as a bearer token. */
  headers?: Record<string, string>;
  body: unknown;
  shape: z.ZodType<T>;
}

async function post(
  { url, headers, body }: Post,
  { env }: Connection,
  { role, signal, observe, onAnswered }: ChatScope,
): Promise<{ text: string; headers: IncomingHttpHeaders }> {
  const response = await sendHttp(url, { env, signal, headers: { ...headers, "x-uratori-role": role }, body });
  const text = await bodyText(response);
  observe?.(response.headers);
  if (response.status >= 300) throw new ServiceError(response.status, text, response.headers);

  // Once a gateway has sent its 200, it can report a failure only in the body.
  const json = jsonOrUndefined(text);
  const failure = Failure.safeParse(json).data?.error;
  if (failure) {
    const code = typeof failure === "string" ? Number.NaN : Number(failure.code);
    throw new ServiceError(code >= 400 && code < 600 ? code : 502, text, response.headers);
  }
  if (json === undefined && /html/.test(response.headers["content-type"] ?? "")) {
    throw new ServiceError(404, "the address serves a web page, not a model");
  }
  if (text.trim()) onAnswered?.();
  return { text, headers: response.headers };
}

/** Users often give Ollama's address with the path of one of its APIs. */
export function ollamaRoot(baseUrl: string): string {
  return baseUrl.replace(/\/(v1|api)$/, "");
}

export function geminiPath({ baseUrl, model }: Connection, method: string): string {
  const version = /\/v1\w*$/.test(baseUrl) ? "" : "/v1beta";
  return `${version}/models/${encodeURIComponent(model.replace(/^models\//, ""))}:${method}`;
}

export function bearer({ key }: Connection): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}

/** Posts JSON, and checks the reply's shape. */
export async function postJson<T>(
  connection: Connection,
  scope: ChatScope,
  { path, headers = bearer(connection), body, shape }: JsonPost<T>,
): Promise<{ reply: T; headers: IncomingHttpHeaders }> {
  const url = new URL(connection.baseUrl);
  url.pathname = url.pathname.replace(/\/$/, "") + path;
  const sent = { url, headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(body) };
  const received = await post(sent, connection, scope);
  const parsed = shape.safeParse(jsonOrUndefined(received.text));
  if (!parsed.success) throw new Error("the reply was empty or malformed");
  return { reply: parsed.data, headers: received.headers };
}

/** Lets a provider's SDK send through our transport, and throws what went wrong there rather than the SDK's wrapping. */
export async function throughSdk<T>(
  connection: Connection,
  scope: ChatScope,
  invoke: (fetch: typeof globalThis.fetch) => Promise<T>,
): Promise<T> {
  let failure: unknown;
  const send: typeof globalThis.fetch = async (url, init) => {
    const headers = Object.fromEntries(new Headers(init?.headers));
    const sent = { url: new URL(String(url)), headers, body: String(init?.body) };
    const { text } = await post(sent, connection, scope).catch((error: unknown) => {
      failure = error;
      throw error;
    });
    return new Response(text, { headers: { "content-type": "application/json" } });
  };
  try {
    return await invoke(send);
  } catch (error) {
    throw failure ?? error;
  }
}
