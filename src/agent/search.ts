import { z } from "zod";
import { UsageError } from "../core/errors.ts";
import type { Notice } from "../core/result.ts";
import { checkDocs } from "../search/docs.ts";
import { searchAlone } from "../search/search-alone.ts";
import { detectLanguage } from "../text/script.ts";
import type { Assembly } from "./assembly.ts";
import { checkInputSize } from "./input-limits.ts";
import { Options, parseOptions } from "./options.ts";
import { searchFor } from "./request.ts";

const DEFAULT_TOP = 10;

export const SearchOptions = Options.pick({ docs: true, search: true, lang: true, signal: true }).extend({
  /** How many passages to give. */
  top: z.int().positive().max(1000).optional(),
  /** Told of each file that was skipped and each source that failed. */
  onNotice: z.custom<(notice: Notice) => void>((value) => typeof value === "function").optional(),
});
export type SearchOptions = z.input<typeof SearchOptions>;

export interface SearchHit {
  uri: string;
  title: string;
  text: string;
  /** Higher is better; comparable only within one search. */
  score: number;
  /** The page, line or cells: "p. 3", "L12". */
  locator?: string;
  heading?: string;
}

export async function search(parts: Assembly, query: string, given: SearchOptions = {}): Promise<SearchHit[]> {
  if (typeof query !== "string" || query.trim() === "") {
    throw new UsageError("empty_input", "There is nothing to search for: the query is empty.", "Give a few words.");
  }
  checkInputSize("search", query);
  const { top = DEFAULT_TOP, onNotice, ...rest } = parseOptions(SearchOptions, given);
  const options = parts.withDefaults(rest);
  const { docs, lang = detectLanguage(query), signal } = options;
  checkDocs(docs);
  const sources = parts.library.sourcesFor({ docs, web: parts.web({ docs, search: searchFor(options, "research") }) });
  if (!sources) {
    throw new UsageError("needs_sources", "There are no sources to search.", "Add --docs PATH, or --search auto.");
  }
  const hits = await searchAlone(sources, query, { top, lang, signal, onNotice });
  return hits.map(({ source: { uri, title }, text, score, locator, heading }) => ({
    uri,
    title,
    text,
    score,
    locator,
    heading,
  }));
}
