import { ChatAnthropic } from "@langchain/anthropic";
import { SystemMessage } from "@langchain/core/messages";
import { keySetting } from "../../core/http.ts";
import type { Client, Connection } from "../chat.ts";
import { withBoundThinking } from "./bound-thinking.ts";
import { replyOf, toLangChain } from "./langchain.ts";
import { throughSdk } from "./transport.ts";

const CACHED = { type: "ephemeral" } as const;
/** The signal limits the wait. */
const SDK_TIMEOUT_MS = 86_400_000;
/** A longer reply may take over ten minutes, for which Anthropic asks that it be streamed. */
const LONGEST_UNSTREAMED = 21_000;

type Effort = NonNullable<ChatAnthropic["outputConfig"]>["effort"];

export function connect(connection: Connection): Client {
  const workspace = keySetting("ANTHROPIC_WORKSPACE_ID", connection.env);
  const defaultHeaders = workspace ? { "anthropic-workspace-id": workspace } : undefined;

  return withBoundThinking(connection.model, (request, scope) =>
    throughSdk(connection, scope, async (fetch) => {
      const { system, messages, schema, tools, mustAnswer, maxTokens, reasoningEffort, without } = request;
      const streaming = maxTokens > LONGEST_UNSTREAMED;
      const chat = new ChatAnthropic({
        model: connection.model,
        apiKey: connection.key ?? "unused",
        anthropicApiUrl: connection.baseUrl.replace(/\/v1$/, ""),
        maxTokens,
        maxRetries: 0,
        streaming,
        disableStreaming: !streaming,
        clientOptions: { fetch, defaultHeaders, timeout: SDK_TIMEOUT_MS },
      });
      const format = schema && !without.has("schema") ? ({ type: "json_schema", schema } as const) : undefined;
      const instructions = new SystemMessage({ content: [{ type: "text", text: system, cache_control: CACHED }] });
      const message = await chat.invoke([instructions, ...messages.map(toLangChain)], {
        signal: scope.signal,
        outputConfig: format || reasoningEffort ? { format, effort: reasoningEffort as Effort } : undefined,
        tools: tools?.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters })),
        tool_choice: tools && mustAnswer && !without.has("tool_choice") ? "none" : undefined,
        // Writing to the cache costs extra, so the whole prompt is marked only when another turn will follow.
        cache_control: tools && !mustAnswer ? CACHED : undefined,
      });
      const reply = replyOf(message);
      const { stop_reason } = { ...message.additional_kwargs, ...message.response_metadata };
      if (streaming && !stop_reason) throw new Error("the reply broke off");
      return reply;
    }),
  );
}
