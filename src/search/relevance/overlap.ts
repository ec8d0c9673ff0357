import type { Passage } from "../../core/passage.ts";
import { termsOf } from "../../text/terms.ts";

/** How much each term of a question tells. */
export type Weights = ReadonlyMap<string, number>;

export function termSet(text: string): Set<string> {
  return new Set(termsOf(text));
}

export function headTerms({ source, heading }: Passage): Set<string> {
  return termSet(`${source.title}\n${heading ?? ""}`);
}

export function totalOf(weights: Weights): number {
  let total = 0;
  for (const weight of weights.values()) total += weight;
  return total;
}

/** The share of the question, by weight, that the sets of terms hold between them. */
export function coverage(weights: Weights, ...held: ReadonlySet<string>[]): number {
  let covered = 0;
  for (const [term, weight] of weights) if (held.some((terms) => terms.has(term))) covered += weight;
  return covered > 0 ? covered / totalOf(weights) : 0;
}

/** What a source is about: its title without a qualifier, as in "Mercury (planet)", or a file's extension. */
export function subjectOf({ source }: Passage): string {
  return source.title.replace(/\s*[(（].*[)）]$|, [^,\s]+$|\.[a-z]{2,4}$/, "");
}

/** Whether the terms hold all those of the name. */
export function mentions(terms: ReadonlySet<string>, name: string): boolean {
  const parts = termsOf(name);
  return parts.length > 0 && parts.every((part) => terms.has(part));
}

/** Whether a text names the subject of a passage's source, word for word. */
export function isNamedIn(text: string, passage: Passage): boolean {
  const [subject, terms] = [termsOf(subjectOf(passage)), termsOf(text)];
  return subject.length > 0 && terms.some((_, start) => subject.every((term, at) => terms[start + at] === term));
}
