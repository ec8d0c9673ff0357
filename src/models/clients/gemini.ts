import { z } from "zod";
import type { ChatRequest, Client, Connection, Message } from "../chat.ts";
import { toolCall } from "./langchain.ts";
import { postJson, traced } from "./transport.ts";

const count = z.number().default(0);
const Part = z.looseObject({
  text: z.string().optional(),
  thought: z.boolean().optional(),
  functionCall: z.looseObject({ id: z.string().optional(), name: z.string(), args: z.unknown().optional() }).optional(),
});
type Part = z.infer<typeof Part>;

const Generated = z.object({
  candidates: z
    .array(
      z.object({
        content: z.object({ parts: z.array(Part).optional() }).optional(),
        finishReason: z.string().optional(),
      }),
    )
    .optional(),
  usageMetadata: z
    .object({
      promptTokenCount: count,
      candidatesTokenCount: count,
      thoughtsTokenCount: count,
      cachedContentTokenCount: count,
    })
    .optional(),
});

/** The model's own parts go back unchanged, since they carry the signatures of its reasoning. */
function partsOf(message: Message): Part[] {
  if (message.role === "user") return [{ text: message.text }];
  if (message.role === "tool")
    return [{ functionResponse: { name: message.call.name, response: { output: message.text } } }];
  const { text, calls, raw } = message.reply;
  const rebuilt = [...(text ? [{ text }] : []), ...calls.map(({ name, args }) => ({ functionCall: { name, args } }))];
  return (raw as { parts?: Part[] } | undefined)?.parts ?? rebuilt;
}

function bodyOf({ system, messages, schema, tools, mustAnswer, maxTokens, without }: ChatRequest): object {
  const contents: { role: string; parts: Part[] }[] = [];
  if (without.has("system")) contents.push({ role: "user", parts: [{ text: system }] });
  for (const message of messages) {
    const role = message.role === "assistant" ? "model" : "user";
    // The results of parallel calls must share one turn.
    if (contents.at(-1)?.role !== role) contents.push({ role, parts: [] });
    contents.at(-1)?.parts.push(...partsOf(message));
  }
  const json = schema && !without.has("schema") && { responseMimeType: "application/json", responseJsonSchema: schema };
  const declared = tools?.map(({ name, description, parameters }) => ({
    name,
    description,
    parametersJsonSchema: parameters,
  }));
  return {
    systemInstruction: without.has("system") ? undefined : { parts: [{ text: system }] },
    contents,
    generationConfig: { maxOutputTokens: maxTokens, ...json },
    tools: declared && [{ functionDeclarations: declared }],
    toolConfig: declared && mustAnswer ? { functionCallingConfig: { mode: "NONE" } } : undefined,
  };
}

/** LangChain's package for Gemini takes no `fetch`, so it could not go through the user's proxy. */
export function connect(connection: Connection): Client {
  const version = /\/v1\w*$/.test(connection.baseUrl) ? "" : "/v1beta";
  const path = `${version}/models/${encodeURIComponent(connection.model.replace(/^models\//, ""))}:generateContent`;
  const headers = connection.key ? { "x-goog-api-key": connection.key } : undefined;

  return traced(connection, async (request, scope) => {
    const { reply } = await postJson(connection, scope, { path, headers, body: bodyOf(request), shape: Generated });
    const [candidate] = reply.candidates ?? [];
    const parts = candidate?.content?.parts ?? [];
    const calls = parts.flatMap(({ functionCall: call }) => (call ? [toolCall(call.id, call.name, call.args)] : []));
    // A blocked prompt has no candidate at all.
    const reason = candidate ? (candidate.finishReason ?? "STOP") : "BLOCKED";
    const used = reply.usageMetadata;
    return {
      text: parts.map((part) => (part.thought ? "" : (part.text ?? ""))).join(""),
      calls,
      raw: calls.length > 0 ? { parts } : undefined,
      ending: reason === "STOP" ? "whole" : reason === "MAX_TOKENS" ? "cut" : "refused",
      usage: used && {
        input: used.promptTokenCount,
        output: used.candidatesTokenCount + used.thoughtsTokenCount,
        cacheRead: used.cachedContentTokenCount,
      },
    };
  });
}
