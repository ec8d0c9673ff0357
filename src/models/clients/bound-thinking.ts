import { createHash } from "node:crypto";
import type { ChatMessage, Client } from "../chat.ts";

/**
 * Claude signs its thinking together with all that came before it, and refuses a request in which that has changed.
 * Fitting a prompt or asking again can change it. So each reply notes what it followed, and goes back without its
 * thinking when it now follows something else.
 */
export function withBoundThinking(model: string, client: Client): Client {
  return async (request, scope) => {
    const messages: ChatMessage[] = [];
    const soFar = (): string =>
      createHash("sha256")
        .update(JSON.stringify([model, request.system, request.tools, messages.map(essenceOf)]))
        .digest("hex");

    for (const message of request.messages) {
      const isStale = message.role === "assistant" && Object(message.reply.raw).follows !== soFar();
      messages.push(isStale ? { ...message, reply: { ...message.reply, raw: undefined } } : message);
    }
    const reply = await client({ ...request, messages }, scope);
    return reply.raw ? { ...reply, raw: { ...reply.raw, follows: soFar() } } : reply;
  };
}

function essenceOf(message: ChatMessage): unknown {
  if (message.role !== "assistant") return message.text;
  const { text, calls, raw } = message.reply;
  return [text, calls.map(({ id }) => id), raw !== undefined];
}
