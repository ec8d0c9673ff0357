import type { RunSummary } from "../../core/result.ts";
import type { Store } from "../../store/store.ts";

const PAGE = 500;

/** Neither case nor character width matters. The two databases fold these differently, so it is done here. */
const fold = (text: string): string => text.normalize("NFKC").toLowerCase();

/** Newest first. With `matching`, only the runs whose input holds each of its words. */
export async function listRuns(
  store: Store,
  { matching = "", limit, before }: { matching?: string; limit?: number; before?: string },
): Promise<RunSummary[]> {
  const words = fold(matching).split(/\s+/).filter(Boolean);
  if (words.length === 0) return store.list({ limit, before });
  const matches = ({ input }: RunSummary): boolean => {
    const text = fold(input);
    return words.every((word) => text.includes(word));
  };
  const found: RunSummary[] = [];
  for (let page = await store.list({ limit: PAGE, before }); ; ) {
    found.push(...page.filter(matches));
    if (page.length < PAGE || found.length >= (limit ?? Infinity)) return found.slice(0, limit);
    page = await store.list({ limit: PAGE, before: page.at(-1)?.id });
  }
}
