import { ChatOllama, type ChatOllamaCallOptions } from "@langchain/ollama";
import type { Client, Connection } from "../chat.ts";
import { asFunctions, conversationOf, replyOf } from "./langchain.ts";
import { bearer, ollamaRoot, throughSdk } from "./transport.ts";

type ChatParameters = ReturnType<ChatOllama["invocationParams"]>;

/** Adds the settings that LangChain has no option for. */
class WholePromptOllama extends ChatOllama {
  effort: string | undefined;

  override invocationParams(options?: this["ParsedCallOptions"]): ChatParameters {
    const think = this.effort === "none" ? false : this.effort;
    // Otherwise a prompt that overflows silently loses its start.
    return { ...super.invocationParams(options), think, truncate: false, shift: false } as ChatParameters;
  }
}

/** Ollama's own API: its OpenAI-style one cannot set the context window, which is 4,096 tokens on most machines. */
export function connect(connection: Connection): Client {
  return (request, scope) =>
    throughSdk(connection, scope, async (fetch) => {
      const { schema, tools, mustAnswer, maxTokens, contextWindow, without } = request;
      const chat = new WholePromptOllama({
        model: connection.model,
        baseUrl: ollamaRoot(connection.baseUrl),
        // The window never varies, because Ollama loads the model again whenever it does.
        numCtx: contextWindow,
        numPredict: maxTokens,
        disableStreaming: true,
        fetch: (url, init) =>
          fetch(url, { ...init, headers: { "content-type": "application/json", ...bearer(connection) } }),
      });
      chat.effort = request.reasoningEffort;
      const options: ChatOllamaCallOptions = {
        signal: scope.signal,
        format: without.has("schema") ? undefined : schema,
        tools: tools && !mustAnswer ? asFunctions(tools) : undefined,
      };
      return replyOf(await chat.invoke(conversationOf(request), options));
    });
}
