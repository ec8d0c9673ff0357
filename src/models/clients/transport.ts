import type { IncomingHttpHeaders } from "node:http";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { z } from "zod";
import { bodyText, jsonOrUndefined, sendHttp } from "../../core/http.ts";
import { type ChatReply, type ChatScope, type Client, type Connection, Refusal } from "../chat.ts";
import { conversationOf, replyOf } from "./langchain.ts";

const Failure = z.object({ error: z.union([z.string().min(1), z.object({ code: z.unknown().optional() })]) });

interface Post {
  url: string;
  headers: Record<string, string>;
  body: string;
}

async function post(
  { url, headers, body }: Post,
  { env }: Connection,
  { role, signal, observe }: ChatScope,
): Promise<[string, IncomingHttpHeaders]> {
  const response = await sendHttp(new URL(url), { env, signal, headers: { ...headers, "x-uratori-role": role }, body });
  const text = await bodyText(response);
  observe(response.headers);
  if (response.status >= 300) throw new Refusal(response.status, text, response.headers);

  // Once a gateway has sent its 200, it can report a failure only in the body.
  const json = jsonOrUndefined(text);
  const failure = Failure.safeParse(json).data?.error;
  if (failure) {
    const code = typeof failure === "string" ? Number.NaN : Number(failure.code);
    throw new Refusal(code >= 400 && code < 600 ? code : 502, text, response.headers);
  }
  if (json === undefined && /html/.test(response.headers["content-type"] ?? "")) {
    throw new Refusal(404, "the address serves a web page, not a model");
  }
  return [text, response.headers];
}

/** Posts JSON to a path under the connection's address, and checks the reply's shape. */
export async function postJson<T>(
  connection: Connection,
  scope: ChatScope,
  {
    path,
    headers,
    body,
    shape,
  }: { path: string; headers?: Record<string, string>; body: unknown; shape: z.ZodType<T> },
): Promise<{ reply: T; headers: IncomingHttpHeaders }> {
  const url = new URL(connection.baseUrl);
  url.pathname = url.pathname.replace(/\/$/, "") + path;
  const credentials = headers ?? (connection.key ? { authorization: `Bearer ${connection.key}` } : {});
  const sent = {
    url: url.href,
    headers: { "content-type": "application/json", ...credentials },
    body: JSON.stringify(body),
  };
  const [text, received] = await post(sent, connection, scope);
  const parsed = shape.safeParse(jsonOrUndefined(text));
  if (!parsed.success) throw new Error("the reply was empty or malformed");
  return { reply: parsed.data, headers: received };
}

/** Lets a provider's SDK send through our transport, and throws what went wrong there rather than the SDK's wrapping. */
export async function throughSdk(
  connection: Connection,
  scope: ChatScope,
  invoke: (fetch: typeof globalThis.fetch) => Promise<AIMessage>,
): Promise<ChatReply> {
  let failure: unknown;
  try {
    const message = await invoke(async (url, init) => {
      const sent = {
        url: String(url),
        headers: Object.fromEntries(new Headers(init?.headers)),
        body: String(init?.body),
      };
      const [text] = await post(sent, connection, scope).catch((error: unknown) => {
        failure = error;
        throw error;
      });
      return new Response(text, { headers: { "content-type": "application/json" } });
    });
    return replyOf(message);
  } catch (error) {
    throw failure ?? error;
  }
}

/** Presents one request of a client of ours to LangChain's callbacks and tracers as a chat model's run. */
class TracedRequest extends BaseChatModel {
  readonly #connection: Connection;
  readonly #send: () => Promise<ChatReply>;

  constructor(connection: Connection, send: () => Promise<ChatReply>) {
    super({});
    this.#connection = connection;
    this.#send = send;
  }

  _llmType(): string {
    return "uratori";
  }

  override getLsParams(): ReturnType<BaseChatModel["getLsParams"]> {
    return { ls_model_type: "chat", ls_provider: this.#connection.provider, ls_model_name: this.#connection.model };
  }

  async _generate(): Promise<ChatResult> {
    const { text, calls, usage } = await this.#send();
    const usage_metadata = usage && {
      input_tokens: usage.input,
      output_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      input_token_details: { cache_read: usage.cacheRead, cache_creation: usage.cacheWrite },
    };
    const response_metadata = { model_name: this.#connection.model };
    const message = new AIMessage({ content: text, tool_calls: calls, usage_metadata, response_metadata });
    return { generations: [{ text, message }] };
  }
}

export function traced(connection: Connection, client: Client): Client {
  return async (request, scope) => {
    let sent: Promise<ChatReply> | undefined;
    const send = (): Promise<ChatReply> => (sent ??= client(request, scope));
    const runName = `${connection.provider}/${connection.model}`;
    await new TracedRequest(connection, send).invoke(conversationOf(request), { runName });
    return send();
  };
}
