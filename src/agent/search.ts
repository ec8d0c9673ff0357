import { z } from "zod";
import { UsageError } from "../core/errors.ts";
import type { WorkProgress } from "../core/event.ts";
import type { Fit } from "../core/relevance.ts";
import type { Notice } from "../core/result.ts";
import { checkDocs } from "../search/docs.ts";
import { emptyQuery, nothingToSearch } from "../search/messages.ts";
import { HybridRelevance } from "../search/relevance/relevance.ts";
import { searchAlone } from "../search/search-alone.ts";
import { detectLanguage } from "../text/script.ts";
import type { Assembly } from "./assembly.ts";
import { checkInputSize } from "./input-limits.ts";
import { Options, parseOptions } from "./options.ts";
import { searchFor } from "./request.ts";

const DEFAULT_TOP = 10;

export const SearchOptions = Options.pick({
  docs: true,
  search: true,
  encoders: true,
  embeddings: true,
  lang: true,
  signal: true,
}).extend({
  /** How many passages to give. */
  top: z.int().positive().max(1000).optional(),
  /** Told of each file that was skipped and each source that failed. */
  onNotice: z.custom<(notice: Notice) => void>((value) => typeof value === "function").optional(),
  /** Told how far an encoder's download or its long work has come. */
  onProgress: z.custom<(progress: WorkProgress) => void>((value) => typeof value === "function").optional(),
});
export type SearchOptions = z.input<typeof SearchOptions>;

export interface SearchHit {
  uri: string;
  title: string;
  text: string;
  /** Higher is better; comparable only within one search. */
  score: number;
  /** Whether it holds what was asked for, may hold it, or shows no sign of it. */
  fit: Fit;
  /** The page, line or cells: "p. 3", "L12". */
  locator?: string;
  heading?: string;
}

export async function search(parts: Assembly, query: string, given: SearchOptions = {}): Promise<SearchHit[]> {
  if (typeof query !== "string" || query.trim() === "") {
    throw emptyQuery.error(UsageError, {});
  }
  checkInputSize("search", query);
  const { top = DEFAULT_TOP, onNotice, onProgress, ...rest } = parseOptions(SearchOptions, given);
  const options = parts.withDefaults(rest);
  const { docs, lang = detectLanguage(query), signal } = options;
  checkDocs(docs);
  const web = parts.web({ docs, search: searchFor(options, "research") });
  const sources = parts.library.sourcesFor({ docs, web, relevance: new HybridRelevance(parts.encoders(options)) });
  if (!sources) throw nothingToSearch.error(UsageError, {});
  const hits = await searchAlone(sources, query, { top, lang, signal, onNotice, onProgress });
  return hits.map(({ source: { uri, title }, text, score, fit, locator, heading }) => ({
    uri,
    title,
    text,
    score,
    fit,
    locator,
    heading,
  }));
}
