import { BudgetError, SourceError } from "../../core/errors.ts";
import { reword } from "../../core/messages.ts";
import type { Passage } from "../../core/passage.ts";
import type { RankOptions } from "../../core/relevance.ts";
import type { RunContext } from "../../core/run-context.ts";
import type { Hit } from "../../core/sources.ts";
import { queryFailed } from "../../search/messages.ts";
import { interleave } from "../../search/relevance/relevance.ts";
import { identityOf } from "../../search/relevance/stretches.ts";
import type { Job } from "./workflow.ts";

export { identityOf, interleave };

const HITS_PER_QUERY = 20;

/** Runs the queries side by side and merges their hits, less those `known`. It throws only if every query fails. */
export async function gather(
  { run, sources }: Job,
  queries: readonly string[],
  known: readonly string[] = [],
  { top = HITS_PER_QUERY, by }: RankOptions & { top?: number } = {},
): Promise<Hit[]> {
  if (!sources) return [];
  const searches = await Promise.allSettled(
    queries.map((query, index) => sources.search(run.branch(`query${index}`), query, top, { by })),
  );
  const lists = searches.flatMap((search) => (search.status === "fulfilled" ? [search.value] : []));

  const { lang } = run.request;
  for (const [index, search] of searches.entries()) {
    if (search.status === "fulfilled") continue;
    const error: unknown = search.reason;
    if (error instanceof BudgetError) {
      run.gap(reword(error, lang));
    } else if (error instanceof SourceError && lists.length > 0) {
      run.gap(queryFailed.notice(lang, { query: queries[index] ?? "", cause: reword(error, lang) }));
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
