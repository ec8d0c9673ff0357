import { z } from "zod";
import {
  DATE_ORDERS,
  DECIMAL_MARKS,
  DEPTHS,
  ENCODER_MODES,
  ENGINES,
  FORMATS,
  ROLES,
  SEARCH_SERVICES,
  WORKFLOWS,
} from "./choices.ts";

/** Keys and services' addresses, by the names that they have in the environment. */
export type Env = Readonly<Record<string, string | undefined>>;

export const Budget = z.strictObject({
  maxCalls: z.int().positive().optional(),
  maxTokens: z.int().positive().optional(),
  maxCostUsd: z.number().positive().optional(),
  timeoutSeconds: z.number().positive().optional(),
});
export type Budget = z.infer<typeof Budget>;

/** A path, an address, or a text given directly. */
export const Doc = z.union([z.string().min(1), z.object({ title: z.string(), text: z.string() })]);
export type Doc = z.infer<typeof Doc>;

/** The user's word on how a data file is laid out, where guessing goes wrong. */
export const ReadOptions = z.strictObject({
  encoding: z.string().optional(),
  delimiter: z.string().min(1).optional(),
  decimal: z.enum(DECIMAL_MARKS).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  /** The first line of the header, counted from 1. */
  headerRow: z.int().positive().optional(),
  /** How many lines the header takes; 0 when there is none. */
  headerRows: z.int().nonnegative().optional(),
});
export type ReadOptions = z.infer<typeof ReadOptions>;

/** The options that are stored with a run, so that it resumes with its own settings. They hold no secret. */
export const RunOptions = z.strictObject({
  docs: z.array(Doc).optional(),
  data: z.array(z.string().min(1)).optional(),
  read: ReadOptions.optional(),
  /** The same for single files, by their names. It goes before `read`. */
  readFor: z.record(z.string(), ReadOptions).optional(),
  search: z.enum(SEARCH_SERVICES).optional(),
  model: z.string().optional(),
  roles: z.partialRecord(z.enum(ROLES), z.string()).optional(),
  rounds: z.int().positive().max(50).optional(),
  depth: z.enum(DEPTHS).optional(),
  /** Whether the local encoders may be used. */
  encoders: z.enum(ENCODER_MODES).optional(),
  /** PROVIDER/NAME of a model for embeddings, in place of the local one. The documents' text is sent to it. */
  embeddings: z.string().min(1).optional(),
  lang: z
    .string()
    .regex(/^[a-z]{2,3}(-\w+)*$/i, "must be a language code, such as ja or en")
    .optional(),
  instructions: z.string().optional(),
  /** Standing instructions, added to every prompt of a role. */
  roleInstructions: z.partialRecord(z.enum(ROLES), z.string()).optional(),
  strict: z.boolean().optional(),
  budget: Budget.optional(),
  sql: z.string().optional(),
  engine: z.enum(ENGINES).optional(),
  /** Lets generated Python run where there is no sandbox. */
  unsandboxed: z.boolean().optional(),
  approve: z.boolean().optional(),
  after: z.string().optional(),
  /** With `after`: delivers that run's report again, changed as the input asks. */
  revise: z.boolean().optional(),
  out: z.string().optional(),
  formats: z.array(z.enum(FORMATS)).optional(),
});
export type RunOptions = z.infer<typeof RunOptions>;

/** The last part of a path, an address or an upload's id. */
export function fileNameIn(location: string): string {
  return location.split(/[/\\]/).findLast(Boolean) ?? location;
}

/** How one of a run's `data` is to be read. */
export function readOptionsOf(
  { read, readFor }: Pick<RunOptions, "read" | "readFor">,
  location: string,
): ReadOptions | undefined {
  const own = readFor?.[fileNameIn(location)];
  return own ? { ...read, ...own } : read;
}

export const RunRequest = z.object({
  workflow: z.enum(WORKFLOWS),
  input: z.string(),
  /** The deliverable's language: the option, or else that of the input. */
  lang: z.string(),
  /** YYYY-MM-DD, fixed at the start so that a resumed run sends the same prompts. */
  today: z.string(),
  options: RunOptions,
  /** The names of the tools and MCP servers that it began with, and must be given again to go on. */
  tools: z.array(z.string()).optional(),
});
export type RunRequest = z.infer<typeof RunRequest>;

/** The user's answer to a paused plan. With no field, the plan is accepted as it is. */
export const Approval = z.strictObject({
  /** The edited plan, an item a line. */
  plan: z.array(z.string().min(1)).min(1).optional(),
  /** Sends the plan back to the planner. */
  comment: z.string().min(1).optional(),
  /** To the pause's questions, in their order. An empty one leaves its assumption standing. */
  answers: z.array(z.string()).optional(),
  /** Goes on with the plan that a comment or answers lead to, and does not pause again. */
  proceed: z.boolean().optional(),
});
export type Approval = z.infer<typeof Approval>;
