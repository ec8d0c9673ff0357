import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import { messageOf, UsageError } from "../../src/core/errors.ts";

const id = z.union([z.string(), z.number()]).transform(String);

export const Question = z.object({
  id,
  question: z.string(),
  answers: z.array(z.string()).min(1),
  docs: z.array(z.string()).min(1),
});
export type Question = z.infer<typeof Question>;

export const LabelledClaim = z.object({
  id,
  claim: z.string(),
  source: z.string(),
  supported: z.boolean(),
  origin: z.string().optional(),
});

export const DataQuestion = z.object({
  id,
  question: z.string(),
  constraints: z.string(),
  format: z.string(),
  table: z.string(),
  level: z.string(),
  answers: z.array(z.tuple([z.string(), z.string()])).min(1),
});
export type DataQuestion = z.infer<typeof DataQuestion>;

/** A JSON Lines file. One that does not exist holds nothing. */
export function readLines<T>(path: string, schema: z.ZodType<T>): T[] {
  if (!existsSync(path)) return [];
  return readFileSync(path, "utf8")
    .split("\n")
    .flatMap((line, index) => {
      try {
        return line.trim() ? [schema.parse(JSON.parse(line))] : [];
      } catch (error) {
        const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
        throw new UsageError("bad_line", `${path}:${index + 1}: ${cause}`, "See docs/evaluation.md for the layout.");
      }
    });
}

/** A seeded order that ignores the file's own, so a larger sample begins with the smaller one. */
export function shuffled<T extends { id: string }>(items: readonly T[], seed: number): T[] {
  return items
    .map((item) => ({ item, rank: createHash("sha256").update(`${seed}:${item.id}`).digest("hex") }))
    .sort((a, b) => a.rank.localeCompare(b.rank))
    .map(({ item }) => item);
}
