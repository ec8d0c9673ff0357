import type { Line } from "./line.ts";
import type { Place, Source } from "./reading.ts";
import { because, doubt, type Objection } from "./reasons.ts";
import { isJapanese, isMove, spelled } from "./words.ts";

const MOST_LINES = 3;
/** The share of a claim's words that its sources must hold. */
const ENOUGH = 0.6;

/** The lines that hold most of the claim's words: the best one, then those that add most to it. */
export function nearestLines(claim: Line, sources: readonly Source[], known: readonly Place[]): Place[] {
  const all = sources.flatMap((source) =>
    source.lines.filter(({ isTitle }) => !isTitle).map((line) => ({ source, line })),
  );
  const chosen = known.filter(({ line }) => !line.isTitle);
  let wanted = [...claim.terms];
  for (let round = 0; round < MOST_LINES; round++) {
    wanted = wanted.filter((term) => !chosen.some(({ line }) => line.terms.has(term)));
    let best: { place: Place; score: number } | undefined;
    for (const place of all) {
      const added = wanted.filter((term) => place.line.terms.has(term)).length;
      const isKnown = chosen.some(({ source }) => source === place.source);
      const score = added + (isKnown ? 0.5 : 0) + 1 / (3 + place.line.terms.size);
      if (added >= Math.min(chosen.length + 1, 2) && score > (best?.score ?? 0)) best = { place, score };
    }
    if (!best) break;
    chosen.push(best.place);
  }
  return chosen;
}

function isFound(term: string, sources: readonly Source[]): boolean {
  return sources.some(({ terms, text }) => terms.has(term) || (isJapanese(term) && text.includes(term)));
}

/** Objects when the sources do not hold the claim's names, or enough of its other words. */
export function checkWording(claim: Line, sources: readonly Source[]): Objection | undefined {
  const terms = [...new Set(claim.words.map(({ term }) => term))];
  const absent = terms.filter((term) => !isFound(term, sources));
  const inJapanese = terms.some(isJapanese);
  const sharesLanguage = sources.some(({ text }) => /[ぁ-んァ-ヶ一-鿿]/.test(text) === inJapanese);
  const isEnough = 1 - absent.length / Math.max(1, terms.length) >= ENOUGH;
  if (!isEnough) return doubt(because(sharesLanguage ? "wording_not_found" : "other_language"));
  const names = claim.words
    .filter(({ name, term }) => name && !isMove(term) && absent.includes(term))
    .map(({ term }) => term);
  return names.length > 0 ? doubt(because("name_not_found", spelled(claim, names))) : undefined;
}
