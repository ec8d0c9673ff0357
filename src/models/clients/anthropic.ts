import { ChatAnthropic } from "@langchain/anthropic";
import { SystemMessage } from "@langchain/core/messages";
import type { Client, Connection } from "../chat.ts";
import { toLangChain } from "./langchain.ts";
import { throughSdk } from "./transport.ts";

const CACHED = { type: "ephemeral" } as const;
/** The signal limits the wait. With no timeout of its own, the SDK insists on streaming a long reply. */
const SDK_TIMEOUT_MS = 86_400_000;

export function connect(connection: Connection): Client {
  return ({ system, messages, schema, tools, mustAnswer, maxTokens, without }, scope) =>
    throughSdk(connection, scope, (fetch) => {
      const chat = new ChatAnthropic({
        model: connection.model,
        apiKey: connection.key ?? "unused",
        anthropicApiUrl: connection.baseUrl.replace(/\/v1$/, ""),
        maxTokens,
        maxRetries: 0,
        disableStreaming: true,
        clientOptions: { fetch, timeout: SDK_TIMEOUT_MS },
      });
      const instructions = new SystemMessage({ content: [{ type: "text", text: system, cache_control: CACHED }] });
      return chat.invoke([instructions, ...messages.map(toLangChain)], {
        signal: scope.signal,
        outputConfig: schema && !without.has("schema") ? { format: { type: "json_schema", schema } } : undefined,
        tools: tools?.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters })),
        tool_choice: tools && mustAnswer && !without.has("tool_choice") ? "none" : undefined,
        // Writing to the cache costs extra, so the whole prompt is marked only when another turn will follow.
        cache_control: tools && !mustAnswer ? CACHED : undefined,
      });
    });
}
