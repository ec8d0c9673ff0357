// What the search clients share: the form of a result, lenient parts to read replies with, and keyword queries.
import { z } from "zod";
import type { SourceRef } from "../../core/passage.ts";
import { FILLER } from "../../text/english/questions.ts";
import { anyOf } from "../../text/pattern.ts";

export const RESULTS = 5;

export interface Paper extends Pick<SourceRef, "authors" | "doi" | "retracted"> {
  /** Where its whole text is open to read. */
  fullText?: string;
}

/** One result of a search. */
export interface WebHit {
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
/** Wikipedia's limit. */
const LONGEST_QUERY = 300;
const MOST_ALTERNATIVES = 12;
const QUESTION_WORD = new RegExp(`^(?:\\p{Script=Hiragana}+|何|${anyOf(FILLER)})$`, "iu");

/** Runs of Japanese words stay together, so that a name is not searched for as its parts. */
function keywordsOf(query: string): string[] {
  const segments = [...new Intl.Segmenter("ja", { granularity: "word" }).segment(query.slice(0, LONGEST_QUERY))];
  const kept = segments.map(({ segment, isWordLike }) => (isWordLike && !QUESTION_WORD.test(segment) ? segment : " "));
  return kept.join("").match(/\S+/g) ?? [];
}

/** For a service that wants every term in a result, which a long query rarely allows: all keywords, and then any. */
export function wideningQueries(query: string): string[] {
  const keywords = keywordsOf(query);
  const queries = [keywords.join(" "), keywords.slice(0, MOST_ALTERNATIVES).join(" OR ")];
  return [...new Set(queries.map((terms) => (terms || query).slice(0, LONGEST_QUERY)))];
}
