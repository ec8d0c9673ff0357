// What every search client gives, and the lenient parts that their replies are read with.
import { z } from "zod";
import type { SourceRef } from "../../core/passage.ts";

export const RESULTS = 5;

export interface Paper extends Pick<SourceRef, "authors" | "doi" | "retracted"> {
  /** Where its whole text is open to read. */
  fullText?: string;
}

/** One result of a search. */
export interface Found {
  url: string;
  title: string;
  /** What the service gave of the page: as text, or as HTML with the query's words marked. */
  text?: string;
  html?: string;
  date?: string;
  paper?: Paper;
}

export const words = z
  .string()
  .nullish()
  .catch(undefined)
  .transform((text) => text ?? "");

/** A list in which one malformed item costs only itself. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.array(z.unknown()).transform((items) => items.flatMap((each) => item.safeParse(each).data ?? []) as T[]);
}
