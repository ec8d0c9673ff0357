import { ChatOpenAIResponses } from "@langchain/openai";
import type { Client, Connection } from "../chat.ts";
import { asFunctions, conversationOf } from "./langchain.ts";
import { throughSdk } from "./transport.ts";

/** OpenAI's Responses API: its newer models do not take tools together with reasoning in chat completions. */
export function connect(connection: Connection): Client {
  return (request, scope) =>
    throughSdk(connection, scope, (fetch) => {
      const { schema, tools, mustAnswer, maxTokens, without } = request;
      const chat = new ChatOpenAIResponses({
        model: connection.model,
        apiKey: connection.key,
        maxTokens,
        maxRetries: 0,
        disableStreaming: true,
        // As a call option, this choice would be dropped.
        modelKwargs: tools && mustAnswer && !without.has("tool_choice") ? { tool_choice: "none" } : {},
        configuration: { baseURL: connection.baseUrl, fetch },
      });
      const format = schema && !without.has("schema") ? { name: "reply", strict: true, schema } : undefined;
      return chat.invoke(conversationOf(request), {
        signal: scope.signal,
        response_format: format && { type: "json_schema", json_schema: format },
        tools: tools && asFunctions(tools),
      });
    });
}
