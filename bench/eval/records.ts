import { appendFileSync, existsSync, mkdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Result } from "../../src/core/result.ts";
import { readLines } from "./data.ts";

export const TABLES = ["ask", "research", "check", "analyze"] as const;
export type TableName = (typeof TABLES)[number];

/** What came of one system on one case. A score that does not apply to its table is absent. */
const Outcome = z.object({
  seconds: z.number(),
  calls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  failure: z.string().optional(),
  text: z.string(),
  standIn: z.boolean().optional(),
  right: z.boolean().optional(),
  mentioned: z.boolean().optional(),
  abstained: z.boolean().optional(),
  characters: z.number().optional(),
  figures: z.number().optional(),
  sourceless: z.array(z.string()).optional(),
  sentences: z.number().optional(),
  removed: z.array(z.string()).optional(),
  verdict: z.enum(["supported", "unchecked", "unsupported"]).optional(),
  values: z.array(z.boolean()).optional(),
});
export type Outcome = z.infer<typeof Outcome>;

const Label = z.object({
  table: z.enum(TABLES),
  set: z.string(),
  id: z.string(),
  system: z.string(),
  model: z.string(),
  withheld: z.boolean().optional(),
  /** A claim's origin, or a question's level. */
  group: z.string().optional(),
  input: z.string(),
  expected: z.union([z.boolean(), z.array(z.string())]),
});
export type Label = z.infer<typeof Label>;

const Row = Label.extend(Outcome.shape);
export type Row = z.infer<typeof Row>;

function keyOf({ table, set, id, system, model, withheld }: Label): string {
  return JSON.stringify([table, set, id, system, model, withheld]);
}

/** The results so far: a JSON line for each trial, the last of which counts. */
export class Records {
  readonly #path: string;
  readonly #rows: Map<string, Row>;

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true });
    this.#path = join(folder, "results.jsonl");
    // A process that was killed may have left half a line.
    if (existsSync(this.#path)) truncateSync(this.#path, readFileSync(this.#path).lastIndexOf("\n") + 1);
    this.#rows = new Map(readLines(this.#path, Row).map((row) => [keyOf(row), row]));
  }

  get(label: Label): Row | undefined {
    return this.#rows.get(keyOf(label));
  }

  add(row: Row): void {
    appendFileSync(this.#path, `${JSON.stringify(row)}\n`);
    this.#rows.set(keyOf(row), row);
  }
}

/** What every run of the product records. `began` is a reading of `performance.now()`. */
export function outcomeOf({ usage, error, text, gaps }: Result, began: number): Outcome {
  const { calls, inputTokens, outputTokens } = usage;
  const standIn = gaps.some(({ code }) => code === "stand_in" || code === "draft_unconfirmed");
  const seconds = (performance.now() - began) / 1000;
  return { seconds, calls, inputTokens, outputTokens, failure: error?.message, text, standIn };
}
