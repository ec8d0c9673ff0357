import { BudgetError, SourceError } from "../../core/errors.ts";
import { inLanguage } from "../../core/language.ts";
import type { Passage } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import type { Hit } from "../../core/sources.ts";
import type { Job } from "./workflow.ts";

const HITS_PER_QUERY = 20;

export function identityOf({ source, text }: Passage): string {
  return `${source.uri}\n${text}`;
}

/** The first of each list, then the second of each, and so on. */
export function interleave<T>(lists: readonly (readonly T[])[]): T[] {
  const longest = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length: longest }, (_, rank) => lists.flatMap((list) => list.slice(rank, rank + 1))).flat();
}

/** Runs the queries side by side and merges their hits, less those `known`. It throws only if every query fails. */
export async function gather(
  { run, sources }: Job,
  queries: readonly string[],
  known: readonly string[] = [],
): Promise<Hit[]> {
  if (!sources) return [];
  const searches = await Promise.allSettled(
    queries.map((query, index) => sources.search(run.branch(`query${index}`), query, HITS_PER_QUERY)),
  );
  const lists = searches.flatMap((search) => (search.status === "fulfilled" ? [search.value] : []));

  for (const [index, search] of searches.entries()) {
    if (search.status === "fulfilled") continue;
    const error: unknown = search.reason;
    if (error instanceof BudgetError) {
      run.gap({ code: "budget", message: error.message });
    } else if (error instanceof SourceError && lists.length > 0) {
      const message = inLanguage(run.request.lang, {
        en: `The search for “${queries[index]}” failed: ${error.message}`,
        ja: `「${queries[index]}」の検索に失敗しました: ${error.message}`,
      });
      run.gap({ code: "search_failed", message });
    } else {
      throw error;
    }
  }

  const seen = new Set(run.ledger.label(known).map(identityOf));
  return interleave(lists).filter((hit) => !seen.has(identityOf(hit)) && seen.add(identityOf(hit)));
}

/** Enters passages in the ledger, and gives their hashes. */
export function keep(run: RunContext, passages: readonly Passage[]): Promise<string[]> {
  return run.ledger.add(passages.map((passage) => ({ ...passage, kind: "passage" })));
}
