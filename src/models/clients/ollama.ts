import { z } from "zod";
import type { ChatRequest, Client, Connection, Message } from "../chat.ts";
import { asFunctions, endingOf, toolCall } from "./langchain.ts";
import { postJson, traced } from "./transport.ts";

const Chat = z.object({
  message: z.object({
    content: z.string().default(""),
    tool_calls: z
      .array(z.object({ id: z.string().optional(), function: z.object({ name: z.string(), arguments: z.unknown() }) }))
      .nullish(),
  }),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().default(0),
});

function toWire(message: Message): object {
  if (message.role === "user") return { role: "user", content: message.text };
  if (message.role === "tool") return { role: "tool", tool_name: message.call.name, content: message.text };
  const calls = message.reply.calls.map(({ name, args }) => ({ function: { name, arguments: args } }));
  return { role: "assistant", content: message.reply.text, tool_calls: calls };
}

function bodyOf(model: string, request: ChatRequest): object {
  const { system, messages, schema, tools, mustAnswer, maxTokens, contextWindow, without } = request;
  return {
    model,
    messages: [{ role: "system", content: system }, ...messages.map(toWire)],
    stream: false,
    format: without.has("schema") ? undefined : schema,
    tools: tools && !mustAnswer ? asFunctions(tools) : undefined,
    // The window never varies, because Ollama loads the model again whenever it does.
    options: { num_ctx: contextWindow, num_predict: maxTokens },
    // Otherwise a prompt that overflows silently loses its start.
    truncate: false,
    shift: false,
  };
}

/** Ollama's own API: its OpenAI-style one cannot set the context window, which is 4,096 tokens on most machines. */
export function connect(connection: Connection): Client {
  const root = { ...connection, baseUrl: connection.baseUrl.replace(/\/(v1|api)$/, "") };
  return traced(connection, async (request, scope) => {
    const body = bodyOf(connection.model, request);
    const { reply } = await postJson(root, scope, { path: "/api/chat", body, shape: Chat });
    const { message, done_reason, prompt_eval_count: input, eval_count: output } = reply;
    return {
      text: message.content,
      calls: (message.tool_calls ?? []).map((call) => toolCall(call.id, call.function.name, call.function.arguments)),
      ending: endingOf(done_reason),
      usage: input ? { input, output } : undefined,
    };
  });
}
