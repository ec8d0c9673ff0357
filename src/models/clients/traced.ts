import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import type { ChatReply, Client, Connection } from "../chat.ts";
import { conversationOf } from "./langchain.ts";

/** Presents one request of a client of ours to LangChain's callbacks and tracers as a chat model's run. */
class TracedRequest extends BaseChatModel {
  readonly #connection: Connection;
  readonly #send: () => Promise<ChatReply>;

  constructor(connection: Connection, send: () => Promise<ChatReply>) {
    super({});
    this.#connection = connection;
    this.#send = send;
  }

  _llmType(): string {
    return "uratori";
  }

  override getLsParams(): ReturnType<BaseChatModel["getLsParams"]> {
    return { ls_model_type: "chat", ls_provider: this.#connection.provider, ls_model_name: this.#connection.model };
  }

  async _generate(): Promise<ChatResult> {
    const { text, calls, usage } = await this.#send();
    const usage_metadata = usage && {
      input_tokens: usage.input,
      output_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      input_token_details: { cache_read: usage.cacheRead, cache_creation: usage.cacheWrite },
    };
    const response_metadata = { model_name: this.#connection.model };
    const message = new AIMessage({ content: text, tool_calls: calls, usage_metadata, response_metadata });
    return { generations: [{ text, message }] };
  }
}

export function traced(connection: Connection, client: Client): Client {
  return async (request, scope) => {
    let sent: Promise<ChatReply> | undefined;
    const send = (): Promise<ChatReply> => (sent ??= client(request, scope));
    const runName = `${connection.provider}/${connection.model}`;
    await new TracedRequest(connection, send).invoke(conversationOf(request), { runName });
    return send();
  };
}
