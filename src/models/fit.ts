import type { ToolSpec } from "../core/model.ts";
import { withoutHalfCharacter } from "../text/clean.ts";
import type { ChatMessage, JsonSchema } from "./chat.ts";

/** Everything that a role would like to send, before it is fitted. */
export interface UnfittedPrompt {
  system: string;
  material: readonly string[];
  task: string;
  /** What has been said since the task. */
  later: readonly ChatMessage[];
  schema?: JsonSchema;
  tools?: readonly ToolSpec[];
  mustAnswer?: boolean;
  replyTokens: number;
  reasoningTokens: number;
}

interface Fitted {
  messages: ChatMessage[];
  tokens: number;
  /** Items of material and tools' results that were left out or cut short. */
  shortened: number;
}

const MESSAGE_OVERHEAD = 12;
const SMALLEST_PIECE = 120;

/** Errs on the high side for current tokenizers, which differ too much for any one of them to be worth loading. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isLetterOrSpace = code === 32 || ((code | 32) >= 97 && (code | 32) <= 122);
    tokens += isLetterOrSpace ? 0.27 : code < 0x800 ? 0.75 : 1;
  }
  return Math.ceil(tokens);
}

/** The start of the text, still closed by the tag that closed it. */
function cut(text: string, tokens: number): string {
  if (estimateTokens(text) <= tokens) return text;
  const ending = ` […]${/\n<\/\w+>$/.exec(text.slice(-40))?.[0] ?? ""}`;
  let kept = text;
  for (let size = estimateTokens(kept); kept && size > tokens - 20; size = estimateTokens(kept)) {
    kept = kept.slice(0, Math.max(0, Math.floor((kept.length * (tokens - 20)) / size) - 1));
  }
  return withoutHalfCharacter(kept) + ending;
}

function sizeOf(messages: readonly ChatMessage[]): number {
  const textOf = (message: ChatMessage): string =>
    message.role === "assistant" ? message.reply.text + JSON.stringify(message.reply.calls) : message.text;
  return messages.reduce((sum, message) => sum + MESSAGE_OVERHEAD + estimateTokens(textOf(message)), 0);
}

/** Cuts the longest results of tools first, so that the short ones stay whole. */
function fitResults(later: readonly ChatMessage[], room: number): readonly ChatMessage[] {
  let fitted = later;
  for (let cap = room; sizeOf(fitted) > room && cap >= SMALLEST_PIECE; cap = Math.floor(cap * 0.8)) {
    fitted = later.map((message) => {
      const text = message.role === "tool" ? cut(message.text, cap) : undefined;
      return message.role === "tool" && text !== undefined && text !== message.text ? { ...message, text } : message;
    });
  }
  return fitted;
}

function fitMaterial(material: readonly string[], room: number): string[] {
  const kept: string[] = [];
  let left = room;
  for (const item of material) {
    left -= estimateTokens(item) + 2;
    if (left < 0) break;
    kept.push(item);
  }
  // A model that is asked about material must see some, or it would answer from memory.
  return kept.length === 0 && material[0] ? [cut(material[0], Math.max(room - 2, SMALLEST_PIECE))] : kept;
}

/** Shortens the draft to `room` tokens. The instructions and the task stay whole, so the result may be larger. */
export function fit(draft: UnfittedPrompt, room: number): Fitted {
  const { system, material, task, schema, tools } = draft;
  const fixed = estimateTokens(system + JSON.stringify([schema, tools])) + MESSAGE_OVERHEAD;
  const free = room - fixed - sizeOf([{ role: "user", text: task }]);
  const materialShare = Math.min(free / 3, estimateTokens(material.join("\n\n")));
  const later = fitResults(draft.later, Math.max(Math.floor(free - materialShare), SMALLEST_PIECE));
  const kept = fitMaterial(material, free - sizeOf(later));

  const messages: ChatMessage[] = [{ role: "user", text: [...kept, task].join("\n\n") }, ...later];
  const shortened =
    material.filter((item, at) => item !== kept[at]).length +
    later.filter((item, at) => item !== draft.later[at]).length;
  return { messages, tokens: fixed + sizeOf(messages), shortened };
}
