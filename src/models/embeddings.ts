import { z } from "zod";
import type { Env } from "../core/request.ts";
import { backoffMs, wait, within } from "../core/waiting.ts";
import type { ChatScope, Connection } from "./chat.ts";
import { geminiPath, ollamaRoot, postJson } from "./clients/transport.ts";
import { diagnose, LONGEST_WAIT_MS, mayPass } from "./diagnose.ts";
import { explain } from "./explain.ts";
import { resolveModel } from "./providers.ts";

const TIMEOUT_MS = 300_000;
const MOST_RETRIES = 4;

const Vector = z.array(z.number()).min(1);
const OpenAiReply = z.object({ data: z.array(z.object({ index: z.number().default(0), embedding: Vector })) });
const GeminiReply = z.object({ embeddings: z.array(z.object({ values: Vector })) });
const OllamaReply = z.object({ embeddings: z.array(Vector) });

type Dialect = (texts: readonly string[], connection: Connection, scope: ChatScope) => Promise<number[][]>;

const openAi: Dialect = async (input, connection, scope) => {
  const body = { model: connection.model, input, encoding_format: "float" };
  const { reply } = await postJson(connection, scope, { path: "/embeddings", body, shape: OpenAiReply });
  return reply.data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding);
};

const gemini: Dialect = async (texts, connection, scope) => {
  const model = `models/${connection.model.replace(/^models\//, "")}`;
  const { reply } = await postJson(connection, scope, {
    path: geminiPath(connection, "batchEmbedContents"),
    headers: connection.key ? { "x-goog-api-key": connection.key } : undefined,
    body: { requests: texts.map((text) => ({ model, content: { parts: [{ text }] } })) },
    shape: GeminiReply,
  });
  return reply.embeddings.map(({ values }) => values);
};

const ollama: Dialect = async (input, connection, scope) => {
  const root = { ...connection, baseUrl: ollamaRoot(connection.baseUrl) };
  const body = { model: connection.model, input };
  return (await postJson(root, scope, { path: "/api/embed", body, shape: OllamaReply })).reply.embeddings;
};

const DIALECTS: Record<string, Dialect> = { openai: openAi, gemini, openrouter: openAi, litellm: openAi, ollama };

/** A provider's model for embeddings. */
export interface Embedder {
  /** Its name, with its address where that is not the provider's own, so that different models' vectors never mix. */
  readonly model: string;
  /** Where its requests go, without credentials, when that is not the provider's own address. */
  readonly otherAddress?: string;
  /** One request, for up to 100 texts. Vectors have length 1. It throws as a chat model does. */
  embed(texts: readonly string[], call?: { signal?: AbortSignal }): Promise<Float32Array[]>;
}

function unit(vector: readonly number[]): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return Float32Array.from(vector, (value) => value / length);
}

/** Throws a UsageError for a provider that has no embeddings, or whose key is missing. */
export function createEmbedder(name: string, env: Env): Embedder {
  const { access, connection } = resolveModel(name, env, Object.keys(DIALECTS));
  const dialect = DIALECTS[connection.provider] ?? openAi;
  const otherAddress = access.atOwnAddress ? undefined : new URL(access.baseUrl).origin;

  async function request(texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]> {
    const vectors = await dialect(texts, connection, { role: "embeddings", signal });
    if (vectors.length !== texts.length) throw new Error(`${vectors.length} vectors came for ${texts.length} texts`);
    return vectors.map(unit);
  }

  async function embed(texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]> {
    for (let failures = 1; ; failures++) {
      try {
        return await within(TIMEOUT_MS, signal, (limited) => request(texts, limited));
      } catch (error) {
        signal.throwIfAborted();
        const diagnosis = diagnose(error);
        const retries = diagnosis.kind === "unreachable" ? 1 : MOST_RETRIES;
        const waitMs = ("waitMs" in diagnosis ? diagnosis.waitMs : undefined) ?? backoffMs(failures);
        if (!mayPass(diagnosis) || failures > retries || waitMs > LONGEST_WAIT_MS) {
          throw explain(diagnosis, "embeddings", { name, access, env });
        }
        await wait(waitMs, signal);
      }
    }
  }

  return {
    model: otherAddress ? `${name} at ${otherAddress}` : name,
    otherAddress,
    embed: async (texts, { signal = new AbortController().signal } = {}) =>
      texts.length > 0 ? embed(texts, signal) : [],
  };
}
