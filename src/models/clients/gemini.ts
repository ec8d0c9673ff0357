import { z } from "zod";
import type { ChatMessage, ChatRequest, Client, Connection } from "../chat.ts";
import { endingOf, toolCall } from "./langchain.ts";
import { traced } from "./traced.ts";
import { geminiPath, postJson } from "./transport.ts";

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
  promptFeedback: z.object({ blockReason: z.string().optional() }).optional(),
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
function partsOf(message: ChatMessage, before: Part[]): Part[] {
  if (message.role === "user") return [{ text: message.text }];
  if (message.role === "tool") {
    // Where Gemini gave the call an id, it ignores a result that lacks it.
    const id = before.find(({ functionCall }) => functionCall?.id === message.call.id)?.functionCall?.id;
    return [{ functionResponse: { id, name: message.call.name, response: { output: message.text } } }];
  }
  const { text, calls, raw } = message.reply;
  const rebuilt = [...(text ? [{ text }] : []), ...calls.map(({ name, args }) => ({ functionCall: { name, args } }))];
  return (raw as { parts?: Part[] } | undefined)?.parts ?? rebuilt;
}

function bodyOf(request: ChatRequest): object {
  const { system, messages, schema, tools, mustAnswer, maxTokens, reasoningEffort, without } = request;
  const contents: { role: string; parts: Part[] }[] = [];
  if (without.has("system")) contents.push({ role: "user", parts: [{ text: system }] });
  for (const message of messages) {
    const role = message.role === "assistant" ? "model" : "user";
    // The results of parallel calls must share one turn.
    if (contents.at(-1)?.role !== role) contents.push({ role, parts: [] });
    contents.at(-1)?.parts.push(...partsOf(message, contents.at(-2)?.parts ?? []));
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
    generationConfig: {
      maxOutputTokens: maxTokens,
      thinkingConfig: reasoningEffort && { thinkingLevel: reasoningEffort },
      ...json,
    },
    tools: declared && [{ functionDeclarations: declared }],
    toolConfig: declared && mustAnswer ? { functionCallingConfig: { mode: "NONE" } } : undefined,
  };
}

/** LangChain's package for Gemini takes no `fetch`, so it could not use a proxy, and it does not echo a call's id. */
export function connect(connection: Connection): Client {
  const path = geminiPath(connection, "generateContent");
  const headers = connection.key ? { "x-goog-api-key": connection.key } : undefined;

  return traced(connection, async (request, scope) => {
    const { reply } = await postJson(connection, scope, { path, headers, body: bodyOf(request), shape: Generated });
    const [candidate] = reply.candidates ?? [];
    const parts = candidate?.content?.parts ?? [];
    const calls = parts.flatMap(({ functionCall: call }) => (call ? [toolCall(call.id, call.name, call.args)] : []));
    const used = reply.usageMetadata;
    return {
      text: parts.map((part) => (part.thought ? "" : (part.text ?? ""))).join(""),
      calls,
      raw: calls.length > 0 ? { parts } : undefined,
      ...endingOf([candidate?.finishReason], reply.promptFeedback?.blockReason),
      usage: used && {
        input: used.promptTokenCount,
        output: used.candidatesTokenCount + used.thoughtsTokenCount,
        cacheRead: used.cachedContentTokenCount,
      },
    };
  });
}
