import type { Passage } from "../../core/passage.ts";
import { coverage, termSet } from "../../search/relevance/overlap.ts";
import { type Unit, unitsOf } from "../../search/relevance/units.ts";

/** Shares of a claim's words. */
const FAR = 0.15;
const NEAR = 0.3;

interface Quoted {
  quote: string;
  from: Passage;
}

function unitsUnder({ quote, from }: Quoted): Unit[] {
  const start = from.text.indexOf(quote);
  return unitsOf(from).filter((unit) => unit.start < start + quote.length && start < unit.start + unit.quote.length);
}

/**
 * Whether a judge passed over a sentence that speaks of the claim, to quote ones that do not, as a weak judge does.
 * A loose paraphrase or a translation is near to no sentence, so there the judge's choice stands.
 */
export function missesThePoint(claim: string, quotes: readonly Quoted[]): boolean {
  const words = new Map([...termSet(claim)].map((term) => [term, 1]));
  const shareIn = (units: readonly Unit[]): number =>
    coverage(words, ...units.flatMap(({ terms, header }) => [terms, termSet(header ?? "")]));
  if (shareIn(quotes.flatMap(unitsUnder)) >= FAR) return false;
  return quotes.some(({ from }) => unitsOf(from).some((unit) => shareIn([unit]) >= NEAR));
}
