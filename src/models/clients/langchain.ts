import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { z } from "zod";
import { messageOf } from "../../core/errors.ts";
import { connectionFault } from "../../core/http.ts";
import type { ToolCall, ToolSpec } from "../../core/model.ts";
import { unlessAborted } from "../../core/waiting.ts";
import { type ChatMessage, type ChatReply, type ChatRequest, type Client, ServiceError } from "../chat.ts";
import { isRecord, looseJson } from "../structured.ts";
import { withBoundThinking } from "./bound-thinking.ts";

type Signed = Pick<AIMessage, "content" | "additional_kwargs" | "response_metadata">;

const CUT =
  /^(length|max_tokens|max_output_tokens|model_context_window_exceeded|reasoning_deadline_exceeded|incomplete)$/i;
const REFUSED = /^(refusal|content_filter|safety|recitation|blocklist|prohibited_content|spii|language)$/i;
const MALFORMED = /^(schema_enforcement_failed|malformed_\w+|unexpected_tool_call|too_many_tool_calls|other)$/i;

const StopDetails = z.object({ category: z.string().nullish(), explanation: z.string().nullish() });

/** Models that throw away a reply that is not whole JSON. Asked again, they give their raw text, which we can repair. */
const discardsReplies = new WeakSet<BaseChatModel>();

export function toLangChain(message: ChatMessage): BaseMessage {
  if (message.role === "user") return new HumanMessage(message.text);
  if (message.role === "tool") {
    return new ToolMessage({ content: message.text, tool_call_id: message.call.id, name: message.call.name });
  }
  const { text, calls, raw } = message.reply;
  const signed = (raw as { langchain?: Signed } | undefined)?.langchain;
  return new AIMessage({ content: text, ...signed, tool_calls: calls.map((call) => ({ ...call, type: "tool_call" })) });
}

export function conversationOf({ system, messages }: ChatRequest): BaseMessage[] {
  return [new SystemMessage(system), ...messages.map(toLangChain)];
}

export function asFunctions(tools: readonly ToolSpec[]): { type: "function"; function: ToolSpec }[] {
  return tools.map(({ name, description, parameters }) => ({
    type: "function",
    function: { name, description, parameters },
  }));
}

/** A tool call, whether its arguments came as an object or as JSON that may need repair. */
export function toolCall(id: string | null | undefined, name: string, args: unknown): ToolCall {
  const value = typeof args === "string" ? looseJson(args) : args;
  return { id: id || `call_${crypto.randomUUID().slice(0, 8)}`, name, args: isRecord(value) ? { ...value } : {} };
}

/** How a reply ended, from any of the words that providers have for it. `refusal` is their account of one. */
export function endingOf(reasons: unknown[], refusal?: unknown): Pick<ChatReply, "ending" | "refusal"> {
  const words = reasons.map(String);
  const refused = refusal || words.find((word) => REFUSED.test(word));
  if (refused) return { ending: "refused", refusal: String(refused) };
  if (words.some((word) => MALFORMED.test(word))) return { ending: "malformed" };
  return { ending: words.some((word) => CUT.test(word)) ? "cut" : "whole" };
}

export function replyOf(message: AIMessage): ChatReply {
  const { content, additional_kwargs, response_metadata, usage_metadata: used } = message;
  const about: Record<string, unknown> = { ...additional_kwargs, ...response_metadata };
  const incomplete = (about.incomplete_details as { reason?: string } | null | undefined)?.reason;
  const reasons = [
    about.finish_reason,
    about.stop_reason,
    about.finishReason,
    about.done_reason,
    incomplete,
    about.status,
  ];
  const { category, explanation } =
    (about.stop_reason === "refusal" && StopDetails.safeParse(about.stop_details).data) || {};
  const asked = [...(message.tool_calls ?? []), ...(message.invalid_tool_calls ?? [])];
  const calls = asked.map(({ id, name, args }) => toolCall(id, name ?? "", args));
  const { cache_read: cacheRead, cache_creation: cacheWrite } = used?.input_token_details ?? {};
  return {
    text: message.text,
    calls,
    raw: calls.length > 0 ? { langchain: { content, additional_kwargs, response_metadata } } : undefined,
    ...endingOf(reasons, [category, explanation].filter(Boolean).join(": ") || about.refusal),
    usage: used && { input: used.input_tokens, output: used.output_tokens, cacheRead, cacheWrite },
  };
}

/** SDKs put the status and the body on their errors, under names of their own. */
function serviceErrorFrom(thrown: unknown): unknown {
  if (connectionFault(thrown)) return thrown;
  const { status, status_code, statusCode, error, headers, name } = Object(thrown) as Record<string, unknown>;
  const code = Number(status ?? status_code ?? statusCode);
  const body = JSON.stringify({ message: messageOf(thrown), detail: error });
  if (code) return new ServiceError(code, body, headers instanceof Headers ? Object.fromEntries(headers) : {});
  // With no status, only a fault of the connection is worth trying again.
  const isTransient = /connection|timeout|timed out|socket|fetch failed|ECONN|overloaded|rate limit/i.test(
    `${name} ${body}`,
  );
  return isTransient ? thrown : new ServiceError(0, body);
}

/** The user's own model keeps its own settings, such as its limit on output. Only retrying is taken over. */
export function ownClient(chat: BaseChatModel): Client {
  async function send(request: ChatRequest, signal: AbortSignal): Promise<ChatReply> {
    const { schema, tools, mustAnswer, without } = request;
    const messages = conversationOf(request);
    const options = { signal, maxRetries: 0 };
    if (tools) {
      if (!chat.bindTools) throw new Error("it has no bindTools, so it cannot call tools");
      const choice = mustAnswer && !without.has("tool_choice") ? { tool_choice: "none" } : {};
      return replyOf(await chat.bindTools(asFunctions(tools), choice).invoke(messages, options));
    }
    const wantsRawText = without.has("schema") || (discardsReplies.has(chat) && request.messages.length > 1);
    if (!schema || !chat.bindTools || wantsRawText) return replyOf(await chat.invoke(messages, options));

    const structured = chat.withStructuredOutput(schema, { name: "reply", includeRaw: true });
    const result = await structured.invoke(messages, options).catch((error: unknown) => {
      if (!(error instanceof SyntaxError || /could not parse/i.test(messageOf(error)))) throw error;
      discardsReplies.add(chat);
    });
    if (!result) return { text: "", calls: [], ending: "whole" };
    if (!AIMessage.isInstance(result.raw)) return { text: JSON.stringify(result), calls: [], ending: "whole" };
    const { text, calls, raw: _, ...rest } = replyOf(result.raw);
    return { ...rest, text: calls[0] ? JSON.stringify(calls[0].args) : text, calls: [] };
  }

  // Not every model heeds the signal.
  const client: Client = (request, { signal }) =>
    unlessAborted(
      send(request, signal).catch((error: unknown) => Promise.reject(serviceErrorFrom(error))),
      signal,
    );
  return chat._llmType() === "anthropic" ? withBoundThinking(String(Object(chat).model), client) : client;
}
