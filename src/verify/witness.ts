import type { Cell } from "./line.ts";
import type { Place, Source } from "./reading.ts";
import { compareTimes, type Scoped } from "./scope.ts";

/** A figure of a source. */
export interface Witness extends Place, Scoped {}

const LONGEST_LABEL = 2;
const witnesses = new WeakMap<Source, Witness[]>();

export function witnessesOf(source: Source): Witness[] {
  const found =
    witnesses.get(source) ??
    source.lines.flatMap((line) => line.figures.map((scoped) => ({ ...scoped, source, line })));
  witnesses.set(source, found);
  return found;
}

/** The cell that holds this figure and no more. */
export function cellOf({ line, figure }: Witness): Cell | undefined {
  return line.cells?.find(({ measure }) => measure?.figure === figure);
}

export function holds({ own, carried, line }: Witness, term: string): boolean {
  return own.has(term) || carried.has(term) || line.background.has(term);
}

export function inOneDocument(a: Place, b: Place): boolean {
  return a.source.evidence.source.uri === b.source.evidence.source.uri;
}

export function termsFor({ own, carried }: Scoped): string[] {
  return [...new Set([...own, ...carried])];
}

/** How well a source's figure fits what the claim says of its own, for ranking. */
export function fit(claim: Scoped, witness: Witness): number {
  let score = 2 * compareTimes(claim.when, witness.when) - (witness.line.isTitle ? 0.5 : 0);
  for (const term of claim.own) score += holds(witness, term) ? 1 : witness.line.terms.has(term) ? 0.5 : 0;
  for (const term of claim.carried) score += holds(witness, term) ? 0.5 : 0;
  return score;
}

/** The share of the claim's words that the source says of its figure. */
export function shareHeld(claim: Scoped, witness: Witness): number {
  const all = termsFor(claim);
  const known = all.filter((term) => witness.source.terms.has(term));
  // A table or a label has few words, so a claim adds its own: "residents", "stands at".
  const addsOne = all.length - known.length === 1 && (known.length > 1 || witness.line.terms.size <= LONGEST_LABEL);
  const terms = witness.line.cells || addsOne ? known : all;
  return terms.filter((term) => holds(witness, term)).length / Math.max(1, terms.length);
}
