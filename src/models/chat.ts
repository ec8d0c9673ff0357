import type { IncomingHttpHeaders } from "node:http";
import type { Role } from "../core/choices.ts";
import type { ToolCall, ToolReply, ToolSpec } from "../core/model.ts";
import type { Env } from "../core/request.ts";

export type JsonSchema = Record<string, unknown>;

export type ChatMessage =
  | { role: "user"; text: string }
  | { role: "assistant"; reply: ToolReply }
  | { role: "tool"; call: ToolCall; text: string };

/** Parts of a request that some servers refuse, and that a client can do without. */
export type Feature = "schema" | "max_tokens" | "tool_choice" | "system" | "reasoning" | "encrypted_reasoning";

/** One request, in no provider's dialect. */
export interface ChatRequest {
  system: string;
  messages: ChatMessage[];
  schema?: JsonSchema;
  tools?: readonly ToolSpec[];
  mustAnswer?: boolean;
  maxTokens: number;
  contextWindow: number;
  reasoningEffort?: string;
  without: ReadonlySet<Feature>;
}

export interface TokenUsage {
  /** Includes the cached tokens. */
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

export interface ChatReply extends ToolReply {
  /** cut: it ran out of room. malformed: the provider disowns it. refused: the model or provider would not answer. */
  ending: "whole" | "cut" | "malformed" | "refused";
  /** The provider's reason for a refusal. */
  refusal?: string;
  usage?: TokenUsage;
  /** Where the service itself says what the request cost. */
  costUsd?: number;
}

export type Caller = Role | "embeddings";

export interface ChatScope {
  role: Caller;
  signal: AbortSignal;
  /** Takes the headers of every response, for the rate limits that they state. */
  observe?(headers: IncomingHttpHeaders): void;
  /** The service has done the work, and will bill it whether or not the reply can be read. */
  onAnswered?(): void;
}

/** Sends one request, once. It throws a ServiceError when the service answers with an error. */
export type Client = (request: ChatRequest, scope: ChatScope) => Promise<ChatReply>;

/** Where a provider's model is served. */
export interface Connection {
  provider: string;
  model: string;
  baseUrl: string;
  key: string | undefined;
  env: Env;
}

/** A service's error reply. The status is 0 when a user's own model gave none. */
export class ServiceError extends Error {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;

  constructor(status: number, body: string, headers: IncomingHttpHeaders = {}) {
    super(body);
    this.status = status;
    this.headers = headers;
  }
}
