import { z } from "zod";
import { type ChatMessage, type ChatRequest, type Client, type Connection, ServiceError } from "../chat.ts";
import { withBoundThinking } from "./bound-thinking.ts";
import { asFunctions, endingOf, toolCall } from "./langchain.ts";
import { traced } from "./traced.ts";
import { postJson } from "./transport.ts";

const count = z.number().nonnegative().nullish();
const Choice = z.object({
  finish_reason: z.string().nullish(),
  error: z.unknown().optional(),
  message: z.object({
    content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
    refusal: z.string().nullish(),
    tool_calls: z
      .array(
        z.looseObject({ id: z.string().nullish(), function: z.object({ name: z.string(), arguments: z.unknown() }) }),
      )
      .nullish(),
    reasoning_content: z.unknown().optional(),
    reasoning_details: z.unknown().optional(),
    thinking_blocks: z.unknown().optional(),
  }),
});
const Completion = z.object({
  choices: z.tuple([Choice], z.unknown()),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      cost: count.catch(undefined),
      prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
    })
    .nullish(),
});

function toWire(message: ChatMessage): object {
  if (message.role === "user") return { role: "user", content: message.text };
  if (message.role === "tool") return { role: "tool", tool_call_id: message.call.id, content: message.text };
  const { text, calls, raw } = message.reply;
  const toolCalls = calls.map(({ id, name, args }) => ({
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  }));
  const reasoning = (raw as { reasoning?: object } | undefined)?.reasoning;
  return { role: "assistant", content: text, ...reasoning, tool_calls: calls.length > 0 ? toolCalls : undefined };
}

function isClaude({ provider, model }: Connection): boolean {
  return provider !== "openai" && /claude/i.test(model);
}

function messagesOf(connection: Connection, { system, messages, without }: ChatRequest): object[] {
  const [first, ...rest] = messages;
  if (without.has("system") && first?.role === "user") {
    return [{ ...first, text: `${system}\n\n${first.text}` }, ...rest].map(toWire);
  }
  // Gateways hand Anthropic's cache marks on.
  const content = isClaude(connection)
    ? [{ type: "text", text: system, cache_control: { type: "ephemeral" } }]
    : system;
  return [{ role: "system", content }, ...messages.map(toWire)];
}

function bodyOf(connection: Connection, request: ChatRequest): object {
  const { schema, tools, mustAnswer, maxTokens, without } = request;
  const enforced = schema && !without.has("schema");
  const offered = tools && !(mustAnswer && without.has("tool_choice"));
  return {
    model: connection.model,
    messages: messagesOf(connection, request),
    // Ollama and older servers read only the first name, and OpenAI's reasoning models take only the second.
    [without.has("max_tokens") ? "max_completion_tokens" : "max_tokens"]: maxTokens,
    response_format: enforced
      ? { type: "json_schema", json_schema: { name: "reply", strict: true, schema } }
      : undefined,
    tools: offered ? asFunctions(tools) : undefined,
    tool_choice: offered && mustAnswer ? "none" : undefined,
    reasoning_effort: offered && without.has("reasoning") ? "none" : request.reasoningEffort,
    provider: connection.provider === "openrouter" && enforced ? { require_parameters: true } : undefined,
  };
}

/**
 * The dialect of llama.cpp, vLLM, LM Studio, Azure, OpenRouter and LiteLLM. LangChain's client for it drops the signed
 * reasoning that gateways want back, and throws away a structured reply that was cut off, with its usage.
 */
export function connect(connection: Connection): Client {
  const client = traced(connection, async (request, scope) => {
    const body = bodyOf(connection, request);
    const { reply, headers } = await postJson(connection, scope, {
      path: "/chat/completions",
      body,
      shape: Completion,
    });
    const [{ message, finish_reason, error }] = reply.choices;
    if (finish_reason === "error" || error)
      throw new ServiceError(502, JSON.stringify({ error: error ?? "generation failed" }));

    const { content, refusal, tool_calls, ...reasoning } = message;
    const calls = (tool_calls ?? []).map((call) => toolCall(call.id, call.function.name, call.function.arguments));
    const { prompt_tokens: input, completion_tokens: output, prompt_tokens_details: cache, cost } = reply.usage ?? {};
    const [cacheRead, cacheWrite] = [cache?.cached_tokens ?? 0, cache?.cache_write_tokens ?? 0];
    return {
      text: Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? ""),
      calls,
      raw: calls.length > 0 ? { reasoning } : undefined,
      ...endingOf([finish_reason], refusal),
      usage: input ? { input, output: output ?? 0, cacheRead, cacheWrite } : undefined,
      costUsd: cost ?? (Number(headers["x-litellm-response-cost"]) || undefined),
    };
  });
  return isClaude(connection) ? withBoundThinking(connection.model, client) : client;
}
