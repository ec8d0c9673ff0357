import { ChatOpenAIResponses, type OpenAIClient } from "@langchain/openai";
import { z } from "zod";
import type { ChatReply, Client, Connection } from "../chat.ts";
import { asFunctions, conversationOf, replyOf } from "./langchain.ts";
import { throughSdk } from "./transport.ts";

type Response = OpenAIClient.Responses.Response;

const CacheWrites = z.object({ input_tokens_details: z.object({ cache_write_tokens: z.number() }) });

/** Leaves a reply's JSON to us. The SDK would parse every message, commentary too, and throw the whole reply away. */
class UnparsedResponses extends ChatOpenAIResponses {
  response: Response | undefined;

  // The signature is overloaded for streams, which are off.
  override async completionWithRetry(request: object, options?: OpenAIClient.RequestOptions): Promise<never> {
    const body = request as OpenAIClient.Responses.ResponseCreateParamsNonStreaming;
    const clientOptions = this._getClientOptions(options);
    this.response = await this.client.responses.create(body, clientOptions);
    return this.response as never;
  }
}

/** What LangChain's message does not tell: which text is the answer, and what was written to the cache. */
function completed(reply: ChatReply, response: Response | undefined): ChatReply {
  const parts = (response?.output ?? []).flatMap((item) =>
    item.type === "message" && item.phase !== "commentary" ? item.content : [],
  );
  const text = parts.map((part) => (part.type === "output_text" ? part.text : "")).join("");
  const cacheWrite = CacheWrites.safeParse(response?.usage).data?.input_tokens_details.cache_write_tokens;
  return { ...reply, text, usage: reply.usage && { ...reply.usage, cacheWrite } };
}

/** OpenAI's Responses API: its newer models do not take tools together with reasoning in chat completions. */
export function connect(connection: Connection): Client {
  return (request, scope) =>
    throughSdk(connection, scope, async (fetch) => {
      const { schema, tools, mustAnswer, maxTokens, reasoningEffort, without } = request;
      const chat = new UnparsedResponses({
        model: connection.model,
        apiKey: connection.key,
        maxTokens,
        maxRetries: 0,
        disableStreaming: true,
        modelKwargs: {
          // By default OpenAI keeps each request for a month. Reasoning must then travel with the conversation.
          store: false,
          include: tools && !without.has("encrypted_reasoning") ? ["reasoning.encrypted_content"] : undefined,
          reasoning: reasoningEffort && { effort: reasoningEffort },
          tool_choice: tools && mustAnswer && !without.has("tool_choice") ? "none" : undefined,
        },
        configuration: { baseURL: connection.baseUrl, fetch },
      });
      const format = schema && !without.has("schema") ? { name: "reply", strict: true, schema } : undefined;
      const message = await chat.invoke(conversationOf(request), {
        signal: scope.signal,
        response_format: format && { type: "json_schema", json_schema: format },
        tools: tools && asFunctions(tools),
        // Left unsaid, a tool may be made strict, and its optional arguments required.
        strict: false,
      });
      return completed(replyOf(message), chat.response);
    });
}
