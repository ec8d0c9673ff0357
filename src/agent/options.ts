import type { Callbacks } from "@langchain/core/callbacks/manager";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { z } from "zod";
import { ROLES } from "../core/choices.ts";
import { UsageError } from "../core/errors.ts";
import { type Env, RunOptions } from "../core/request.ts";
import { ModelSettings } from "../models/settings.ts";
import { Retention } from "../runs/history/prune.ts";
import { McpServer, UserTools } from "../tools/settings.ts";

const ModelChoice = z.union(
  [
    z.string().min(1),
    z.custom<BaseChatModel>((value) => typeof (value as BaseChatModel | null)?.invoke === "function"),
  ],
  "must be PROVIDER/NAME or a LangChain chat model",
);

/** The options of one call. Models given as objects, tools, the signal and the callbacks are not stored with the run. */
export const Options = RunOptions.extend({
  model: ModelChoice.optional(),
  roles: z.partialRecord(z.enum(ROLES), ModelChoice).optional(),
  tools: UserTools.optional(),
  /** How long one call to a user's or an MCP tool may take. */
  toolTimeoutSeconds: z.number().positive().max(86_400).optional(),
  signal: z.instanceof(AbortSignal).optional(),
  callbacks: z.custom<Callbacks>().optional(),
});
export type Options = z.input<typeof Options>;

/** The constructor's options: defaults for every call, and what belongs to the agent as a whole. */
export const AgentOptions = Options.extend({
  /** Where the database and the indexes live, or ":memory:". */
  home: z.string().min(1).optional(),
  /** Keys and addresses, in place of `process.env`. */
  env: z.custom<Env>((value) => typeof value === "object").optional(),
  /** Removes older runs automatically. */
  keep: Retention.refine(({ days, runs }) => (days ?? runs) && runs !== 0, "needs days or runs, above 0").optional(),
  mcpServers: z.record(z.string(), McpServer).optional(),
  modelSettings: ModelSettings.optional(),
});
export type AgentOptions = z.input<typeof AgentOptions>;

/** Validates options, and leaves out those set to undefined so that they replace nothing. */
export function parseOptions<T extends object>(schema: z.ZodType<T>, value: unknown, where = "the options"): T {
  const parsed = schema.safeParse(value);
  if (parsed.success)
    return Object.fromEntries(Object.entries(parsed.data).filter(([, item]) => item !== undefined)) as T;
  const causes = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new UsageError(
    "bad_option",
    `Cannot use ${where}: ${causes.join("; ")}`,
    "See docs/settings.md for every option.",
  );
}
