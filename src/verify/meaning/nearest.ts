// Which sentences and rows of the evidence a statement is about. Shared words find them, and prove nothing.
import { distinctBy } from "../../core/lists.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import { type Segment, segmentsOf } from "../../evidence/segments.ts";
import { queryTerms, termsOf } from "../../text/terms.ts";
import type { Quote } from "../types.ts";

/** A segment, with the evidence that it stands in. */
export interface Place {
  item: LabelledEvidence;
  segment: Segment;
}

const MOST_PLACES = 3;
/** What a further segment must add to be worth reading: more than one word. */
const LEAST_GAIN = 1.2;

const terms = new WeakMap<Segment, ReadonlySet<string>>();

function termsIn(segment: Segment): ReadonlySet<string> {
  const header = segment.kind === "row" ? (segment.table.header?.text ?? "") : "";
  const found = terms.get(segment) ?? new Set([...termsOf(segment.text), ...termsOf(header)]);
  terms.set(segment, found);
  return found;
}

export function placesIn(evidence: readonly LabelledEvidence[]): Place[] {
  return evidence.flatMap((item) => segmentsOf(item).map((segment) => ({ item, segment })));
}

export function quoteOf({ item, segment }: Place): Quote {
  return { label: item.label, quote: segment.text };
}

/** The segments that quotes were taken from. */
export function placesOf(quotes: readonly Quote[], evidence: readonly LabelledEvidence[]): Place[] {
  const places = quotes.flatMap(({ label, quote }) => {
    const item = evidence.find((one) => one.label === label);
    const start = item?.text.indexOf(quote) ?? -1;
    if (!item || start < 0) return [];
    const under = segmentsOf(item).filter((one) => one.start < start + quote.length && start < one.end);
    return under.map((segment) => ({ item, segment }));
  });
  return distinctBy(places, (place) => place.segment);
}

/** The sentence before, in the same passage. */
export function placeBefore({ item, segment }: Place): Place | undefined {
  const segments = segmentsOf(item);
  const before = segments[segments.indexOf(segment) - 1];
  return before?.kind === "sentence" ? { item, segment: before } : undefined;
}

/** The `known` places, and then each that adds most to the words of the text that they hold. */
export function nearestPlaces(
  text: string,
  evidence: readonly LabelledEvidence[],
  known: readonly Place[] = [],
): Place[] {
  const all = placesIn(evidence);
  const chosen = [...known];
  let wanted = [...queryTerms(text)];
  while (chosen.length < MOST_PLACES) {
    wanted = wanted.filter(([term]) => !chosen.some(({ segment }) => termsIn(segment).has(term)));
    let best: { place: Place; score: number } | undefined;
    for (const place of all) {
      const held = termsIn(place.segment);
      const gain = wanted.reduce((sum, [term, weight]) => sum + (held.has(term) ? weight : 0), 0);
      if (gain === 0 || (chosen.length > 0 && gain < LEAST_GAIN)) continue;
      // Of equals, one in a passage that is quoted already, and then the shorter.
      const score = gain + (chosen.some(({ item }) => item === place.item) ? 0.5 : 0) + 1 / (10 + held.size);
      if (score > (best?.score ?? 0)) best = { place, score };
    }
    if (!best) break;
    chosen.push(best.place);
  }
  return chosen;
}
