import type { z } from "zod";
import type { Role } from "./choices.ts";
import type { RunContext } from "./run-context.ts";

/** A prompt in three parts, the most stable first, so that providers' caches hit. */
export interface Prompt {
  /** The role's instructions: the same for every call of its kind. */
  system: string;
  /** Evidence and the like, the most important first. Items are dropped from the end until the prompt fits. */
  material?: readonly string[];
  /** What is asked this time. Never cut. */
  task: string;
  /** Room to leave for the reply, not counting any reasoning. */
  replyTokens?: number;
}

export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema of the arguments. */
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  args: Record<string, unknown>;
}

export interface ToolReply {
  text: string;
  calls: ToolCall[];
  /** What the provider wants back unchanged on the next turn, such as signed reasoning. */
  raw?: unknown;
}

/** An earlier turn of a tool-calling conversation; `results` answer `reply.calls` in order. */
export interface ToolTurn {
  reply: ToolReply;
  results: string[];
}

/** In tokens. They stay the same for a whole run, so work may be planned by them. */
export interface ModelLimits {
  /** For prompt and reply together. */
  contextTokens: number;
  /** The most that `replyTokens` can usefully be. Prose that needs more is continued in further requests. */
  longestReply: number;
}

/**
 * One role's model. Each method goes through `run.step`, adds today's date and the role's standing instructions,
 * fits the prompt, paces and retries. It throws a FatalError, an OutageError, a BudgetError or an UnusableReplyError.
 */
export interface Model {
  /** PROVIDER/NAME */
  readonly name: string;
  /** Where its requests go, without credentials, when that is not the provider's own address. */
  readonly otherAddress?: string;
  limits(): ModelLimits;
  /** What so many tokens would cost in US dollars, or null where the price is unknown. */
  cost(tokens: { input: number; output: number }): number | null;
  /** A reply that passes `schema`: one that does not is asked for once more. */
  structured<T>(run: RunContext, prompt: Prompt, schema: z.ZodType<T>): Promise<T>;
  /** Prose. A reply that was cut off is continued; `truncated` says that it is still not whole. */
  text(run: RunContext, prompt: Prompt): Promise<{ text: string; truncated: boolean }>;
  /** The next turn of a tool-calling conversation. With `mustAnswer`, the model may call no more tools. */
  withTools(
    run: RunContext,
    prompt: Prompt,
    conversation: { tools: readonly ToolSpec[]; turns: readonly ToolTurn[]; mustAnswer?: boolean },
  ): Promise<ToolReply>;
}

/** A role that is absent has no model. */
export type Models = Partial<Record<Role, Model>>;

/** By provider, where requests go when that is not its own address. */
export function otherAddressesOf(models: Models): Record<string, string> {
  const entries = Object.values(models).map(({ name, otherAddress }) => [name.split("/")[0], otherAddress]);
  return Object.fromEntries(entries.filter(([, address]) => address));
}
