import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { messageOf } from "../../core/errors.ts";
import { connectionFault } from "../../core/http.ts";
import type { ToolCall, ToolSpec } from "../../core/model.ts";
import { unlessAborted } from "../../core/waiting.ts";
import { type ChatReply, type ChatRequest, type Client, type Message, Refusal } from "../chat.ts";
import { isRecord, looseJson } from "../structured.ts";

type Signed = Pick<AIMessage, "content" | "additional_kwargs" | "response_metadata">;

const CUT = /^(length|max_tokens|max_output_tokens|model_context_window_exceeded)$/i;
const REFUSED = /^(refusal|content_filter|safety|recitation|schema_enforcement_failed)$/i;

/** Models that throw away a reply that is not whole JSON. Asked again, they give their raw text, which we can repair. */
const discardsReplies = new WeakSet<BaseChatModel>();

export function toLangChain(message: Message): BaseMessage {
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

/** How a reply ended, from any of the words that providers have for it. */
export function endingOf(...reasons: unknown[]): ChatReply["ending"] {
  if (reasons.some((reason) => REFUSED.test(String(reason)))) return "refused";
  return reasons.some((reason) => CUT.test(String(reason))) ? "cut" : "whole";
}

export function replyOf(message: AIMessage): ChatReply {
  const { content, additional_kwargs, response_metadata, usage_metadata: used } = message;
  const about: Record<string, unknown> = { ...additional_kwargs, ...response_metadata };
  const incomplete = (about.incomplete_details as { reason?: string } | null | undefined)?.reason;
  const reasons = [about.finish_reason, about.stop_reason, about.finishReason, about.done_reason, incomplete];
  const asked = [...(message.tool_calls ?? []), ...(message.invalid_tool_calls ?? [])];
  const calls = asked.map(({ id, name, args }) => toolCall(id, name ?? "", args));
  const { cache_read: cacheRead, cache_creation: cacheWrite } = used?.input_token_details ?? {};
  return {
    text: message.text,
    calls,
    raw: calls.length > 0 ? { langchain: { content, additional_kwargs, response_metadata } } : undefined,
    ending: about.refusal ? "refused" : endingOf(...reasons),
    usage: used && { input: used.input_tokens, output: used.output_tokens, cacheRead, cacheWrite },
  };
}

/** SDKs put the status and the body on their errors, under names of their own. */
function refusalFrom(thrown: unknown): unknown {
  if (connectionFault(thrown)) return thrown;
  const { status, status_code, statusCode, error, headers, name } = Object(thrown) as Record<string, unknown>;
  const code = Number(status ?? status_code ?? statusCode);
  const body = JSON.stringify({ message: messageOf(thrown), detail: error });
  if (code) return new Refusal(code, body, headers instanceof Headers ? Object.fromEntries(headers) : {});
  // With no status, only a fault of the connection is worth trying again.
  const isTransient = /connection|timeout|timed out|socket|fetch failed|ECONN|overloaded|rate limit/i.test(
    `${name} ${body}`,
  );
  return isTransient ? thrown : new Refusal(0, body);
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
    const { text, calls, ending, usage } = replyOf(result.raw);
    return { text: calls[0] ? JSON.stringify(calls[0].args) : text, calls: [], ending, usage };
  }

  // Not every model heeds the signal.
  return (request, { signal }) =>
    unlessAborted(
      send(request, signal).catch((error: unknown) => Promise.reject(refusalFrom(error))),
      signal,
    );
}
