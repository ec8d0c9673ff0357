import type { z } from "zod";
import type { Role } from "../core/choices.ts";
import { BudgetError, UnusableReplyError } from "../core/errors.ts";
import type { Model, ModelLimits, Prompt, ToolReply, ToolTurn } from "../core/model.ts";
import type { RunContext } from "../core/run-context.ts";
import { withoutHalfCharacter } from "../text/clean.ts";
import { type CallReply, ModelCall, REPLY_SHARE } from "./call.ts";
import type { ChatMessage, JsonSchema } from "./chat.ts";
import type { Endpoint } from "./endpoint.ts";
import { explain } from "./explain.ts";
import type { UnfittedPrompt } from "./fit.ts";
import { cutReply, emptyReply, malformedReply, promptShortened, unusableReply } from "./messages.ts";
import { portableSchema, portableTool, readStructured, withoutReasoning } from "./structured.ts";

const REPLY_TOKENS = { structured: 2000, text: 4000, tools: 2000 };
/** Current hosted models all write this much in one reply, besides their reasoning. */
const USUAL_LONGEST_REPLY = 24_000;
const MOST_CONTINUATIONS = 2;
const LONGEST_ECHO = 1500;
const CONTINUE = "Your reply was cut off. Continue exactly where it stopped, repeating nothing and adding no remark.";

function exchange(said: string, answer: string): ChatMessage[] {
  return [
    { role: "assistant", reply: { text: said, calls: [] } },
    { role: "user", text: answer },
  ];
}

function messagesOf({ reply, results }: ToolTurn): ChatMessage[] {
  const answers = reply.calls.map(
    (call, at): ChatMessage => ({ role: "tool", call, text: results[at] || "(no output)" }),
  );
  return [{ role: "assistant", reply }, ...answers];
}

/** For asking again after a reply, or the reasoning before it, ran out of room. */
function roomier(draft: UnfittedPrompt): UnfittedPrompt {
  return { ...draft, replyTokens: draft.replyTokens * 2, reasoningTokens: draft.reasoningTokens * 2 };
}

/** Joins a continuation, without the words that it repeats. */
function spliced(head: string, tail: string): string {
  if (head.length >= 40 && tail.startsWith(head.slice(0, 200))) return tail.length > head.length ? tail : head;
  for (let length = Math.min(head.length, tail.length, 1000); length >= 12; length--) {
    if (head.endsWith(tail.slice(0, length))) return head + tail.slice(length);
  }
  return head + tail;
}

/** The second try at a structured reply. */
function corrected(draft: UnfittedPrompt, answer: CallReply, problem: string): UnfittedPrompt {
  const said = withoutHalfCharacter(answer.text.slice(0, LONGEST_ECHO));
  const complaint = `That reply could not be used. ${problem}\nReply again, with only the JSON object.`;
  return {
    ...(answer.ending === "cut" ? roomier(draft) : draft),
    later: exchange(said.trim() || "(nothing)", complaint),
  };
}

function readAnswer<T>({ text, ending }: CallReply, schema: z.ZodType<T>): { value: T } | { problem: string } {
  // Repair would close JSON that was cut off, and pass half an answer as the whole.
  if (ending === "cut") return { problem: "It was cut off. Be briefer." };
  return ending === "malformed" ? { problem: "It did not follow the schema." } : readStructured(text, schema);
}

/** Whether a reply says or calls something. A call that was cut off has lost part of its arguments. */
function isUsable({ text, calls, ending }: CallReply, { tools, mustAnswer }: UnfittedPrompt): boolean {
  if (ending === "malformed" || (ending === "cut" && tools)) return false;
  return text.trim() !== "" || (calls.length > 0 && !mustAnswer);
}

export function roleModel(role: Role, endpoint: Endpoint): Model {
  const { name, access } = endpoint;

  function draftOf({ request }: RunContext, prompt: Prompt, replyTokens: number, schema?: JsonSchema): UnfittedPrompt {
    // Some servers enforce a schema without showing it to the model, and some ignore it.
    const format = schema && `Reply with one JSON object and nothing else. Its JSON Schema:\n${JSON.stringify(schema)}`;
    const parts = [prompt.system, request.options.roleInstructions?.[role], `Today is ${request.today}.`, format];
    return {
      system: parts.filter(Boolean).join("\n\n"),
      material: prompt.material ?? [],
      task: prompt.task,
      later: [],
      schema,
      replyTokens: prompt.replyTokens ?? replyTokens,
      reasoningTokens: endpoint.setting.reasoningTokens,
    };
  }

  /** The reply is journalled as it came, usable or not, so that a resumed run never pays for it again. */
  async function ask(run: RunContext, draft: UnfittedPrompt): Promise<CallReply> {
    const { system, material, task, later, tools } = draft;
    const request = { model: name, system, material, task, later, tools: tools?.map((tool) => tool.name) };
    const step = { kind: "model", label: role, request, closing: role === "writer" || role === "judge" } as const;
    const answer = await run.step(step, (scope) => new ModelCall(role, endpoint, draft, run, scope).answer());
    if (answer.shortened > 0) run.warn(promptShortened.notice(run.request.lang, { role, model: name }));
    // Asking again would be refused again.
    if (answer.ending === "refused")
      throw explain({ kind: "filtered", reason: answer.refusal ?? "refusal" }, role, endpoint);
    return { ...answer, text: withoutReasoning(answer.text) };
  }

  function unusable({ text, ending }: CallReply): UnusableReplyError {
    const fault = ending === "cut" ? cutReply : ending === "whole" && !text.trim() ? emptyReply : malformedReply;
    return unusableReply.error(UnusableReplyError, { role, model: name, fault: fault.notice("en", {}) });
  }

  /** A reply that says or calls something, asked for twice if need be. */
  async function askForAnything(run: RunContext, draft: UnfittedPrompt): Promise<CallReply> {
    const first = await ask(run, draft);
    if (isUsable(first, draft)) return first;

    const nudge = draft.mustAnswer ? "Call no more tools. Answer now, in words." : "Do not leave your reply empty.";
    const nudged =
      draft.later.length > 0
        ? { later: [...draft.later, { role: "user", text: nudge } as const] }
        : { task: `${draft.task}\n\n${nudge}` };
    const second = await ask(run, first.ending === "cut" ? roomier(draft) : { ...draft, ...nudged });
    if (!isUsable(second, draft)) throw unusable(second);
    return second;
  }

  return {
    name,
    otherAddress: access && !access.atOwnAddress ? new URL(access.baseUrl).origin : undefined,

    limits(): ModelLimits {
      const { contextWindow } = endpoint.listing();
      const { maxOutputTokens: most, reasoningTokens } = endpoint.setting;
      const output = most ? Math.max(most - reasoningTokens, most / 2) : USUAL_LONGEST_REPLY;
      return { contextTokens: contextWindow, longestReply: Math.floor(Math.min(output, contextWindow * REPLY_SHARE)) };
    },

    cost: (tokens) => endpoint.listing().pricing?.(tokens) ?? null,

    async structured<T>(run: RunContext, prompt: Prompt, schema: z.ZodType<T>): Promise<T> {
      const draft = draftOf(run, prompt, REPLY_TOKENS.structured, portableSchema(schema));
      const answer = await ask(run, draft);
      const first = readAnswer(answer, schema);
      if ("value" in first) return first.value;

      const again = await ask(run, corrected(draft, answer, first.problem));
      const second = readAnswer(again, schema);
      if ("value" in second) return second.value;
      throw unusable(again);
    },

    async text(run, prompt): Promise<{ text: string; truncated: boolean }> {
      const draft = draftOf(run, prompt, REPLY_TOKENS.text);
      let { text, ending } = await askForAnything(run, draft);
      for (let turn = 0; ending === "cut" && turn < MOST_CONTINUATIONS; turn++) {
        const more = await ask(run, { ...draft, later: exchange(text, CONTINUE) }).catch((error: unknown) => {
          if (error instanceof BudgetError || error instanceof UnusableReplyError) return undefined;
          throw error;
        });
        if (!more?.text.trim() || more.ending === "malformed") break;
        text = spliced(text, more.text);
        ending = more.ending;
      }
      return { text: text.trim(), truncated: ending === "cut" };
    },

    async withTools(run, prompt, { tools, turns, mustAnswer }): Promise<ToolReply> {
      const { text, calls, raw } = await askForAnything(run, {
        ...draftOf(run, prompt, REPLY_TOKENS.tools),
        later: turns.flatMap(messagesOf),
        tools: tools.length > 0 ? tools.map(portableTool) : undefined,
        mustAnswer,
      });
      return mustAnswer ? { text: text.trim(), calls: [] } : { text: text.trim(), calls, raw };
    },
  };
}
