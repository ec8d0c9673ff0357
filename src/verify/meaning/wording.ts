import { detectLanguage } from "../../text/script.ts";
import type { Line } from "../line.ts";
import type { Place, Source, SourceLine } from "../reading.ts";
import { because, doubt, type Objection } from "../reasons.ts";
import { isJapanese, isMove, spelled, type Word } from "../words.ts";

const MOST_LINES = 3;
/** The share of a claim's words that its sources must hold. */
const ENOUGH = 0.45;
/** The share of its pairs of neighbouring words that they must hold within a sentence. */
const TOGETHER = 0.2;
const SHORT_CLAIM = 4;
const MOST_NEW_WORDS = 7;
const ROOT_LENGTH = 5;
/** The most words, and the largest share of a claim's, that an unrelated document may be taken to hold by chance. */
const CHANCE = { words: 2, share: 0.3 };

/** Whether a further document has nothing in common with the claim but the few plain words that one line `adds`. */
function isChance(claim: Line, adds: readonly string[], source: Source, chosen: readonly Place[]): boolean {
  if (adds.length > CHANCE.words || adds.length > CHANCE.share * claim.terms.size) return false;
  const { uri } = source.evidence.source;
  if (chosen.length === 0 || chosen.some((place) => place.source.evidence.source.uri === uri)) return false;
  return claim.words.every(({ term, name }) => (adds.includes(term) ? !name : !source.terms.has(term)));
}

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
      const adds = wanted.filter((term) => place.line.terms.has(term));
      const isKnown = chosen.some(({ source }) => source === place.source);
      const score = adds.length + (isKnown ? 0.5 : 0) + 1 / (3 + place.line.terms.size);
      const isBetter = adds.length >= Math.min(chosen.length + 1, 2) && score > (best?.score ?? 0);
      if (isBetter && !isChance(claim, adds, place.source, chosen)) best = { place, score };
    }
    if (!best) break;
    chosen.push(best.place);
  }
  return chosen;
}

/** In another form, too: a word with the same first letters, or a kanji pair that two words only share by chance. */
function isFound({ term, name }: Word, sources: readonly Source[]): boolean {
  if (sources.some(({ terms }) => terms.has(term))) return true;
  if (/^\p{sc=Han}/u.test(term)) return [...term].every((kanji) => sources.some(({ text }) => text.includes(kanji)));
  if (isJapanese(term)) return sources.some(({ text }) => text.includes(term.slice(0, ROOT_LENGTH)));
  const root = term.slice(0, ROOT_LENGTH);
  return (
    !name &&
    root.length === ROOT_LENGTH &&
    sources.some(({ terms }) => [...terms].some((other) => other.startsWith(root)))
  );
}

/** Chinese for China, or the initials of a name that is written out. */
function isVariant(name: Word, claim: Line, sources: readonly Source[]): boolean {
  const written = claim.text.slice(name.start, name.end).replaceAll(".", "");
  if (/^[A-Z]{2,6}s?$/.test(written)) {
    const initials = [...written.replace(/s$/, "")].join("[a-z]{1,20}[ -](?:(?:of|and|for|the) ){0,2}");
    return sources.some(({ text }) => new RegExp(`\\b${initials}`).test(text));
  }
  const root = /^([A-Z][a-z]{3,}?)(?:ese|ian|ean|an|ish|n|i)s?$/.exec(written)?.[1];
  return root !== undefined && sources.some(({ text }) => text.toLowerCase().includes(root.toLowerCase()));
}

/** Each two neighbouring words of the claim, and whether one sentence of the sources holds both. */
function neighbours({ words }: Line, sources: readonly Source[]): { first: Word; second: Word; together: boolean }[] {
  const holds = ({ terms, background, text }: SourceLine, { term }: Word): boolean =>
    terms.has(term) || background.has(term) || (isJapanese(term) && text.includes(term));
  return words.slice(1).map((second, index) => {
    const first = words[index] as Word;
    const together = sources.some(({ lines }) => lines.some((line) => holds(line, first) && holds(line, second)));
    return { first, second, together };
  });
}

export function whyNotFound(claim: Line, sources: readonly Source[]): "wording_not_found" | "other_language" {
  const inJapanese = detectLanguage(claim.text) === "ja";
  const sharesLanguage = sources.some(({ evidence }) => /[ぁ-んァ-ヶ一-鿿]/.test(evidence.text) === inJapanese);
  return sharesLanguage ? "wording_not_found" : "other_language";
}

/** Objects when the sources do not hold the claim's names, or enough of its other words. */
export function checkWording(claim: Line, sources: readonly Source[], confirmedFigures: number): Objection | undefined {
  // Two confirmed figures show a rise or a fall without the word for it.
  const telling = claim.words.filter(({ term }) => confirmedFigures < 2 || !isMove(term));
  const words = [...new Map(telling.map((word) => [word.term, word])).values()];
  const absent = words.filter((word) => !isFound(word, sources));
  const code = whyNotFound(claim, sources);
  const found = words.length - absent.length;
  const weight = found + (found > 0 ? confirmedFigures : 0);
  const isEnough =
    absent.length === 0 || (weight > 1 && weight >= ENOUGH * (weight + absent.length) && code !== "other_language");
  // Two kanji say about half of what an English word does.
  const added = absent.reduce((sum, { term }) => sum + (isJapanese(term) ? 0.5 : 1), 0);
  if (!isEnough || added > MOST_NEW_WORDS) return doubt(because(code));

  const names = absent.filter((word) => word.name && !isVariant(word, claim, sources)).map(({ term }) => term);
  if (names.length > 0) return doubt(because("name_not_found", spelled(claim, names)));
  if (claim.cells) return undefined;

  // Words that are all there, but never together, may have been said of other things.
  const pairs = neighbours(claim, sources);
  const broken = pairs.find(
    ({ first, second, together }) =>
      !together &&
      [first, second].every((word) => word.name && !absent.some(({ term }) => term === word.term)) &&
      /^ (?:of |the )?$/.test(claim.text.slice(first.end, second.start)),
  );
  if (broken) return doubt(because("name_not_found", claim.text.slice(broken.first.start, broken.second.end)));
  const linked = pairs.filter(({ together }) => together).length + confirmedFigures;
  return pairs.length >= SHORT_CLAIM && linked < TOGETHER * pairs.length
    ? doubt(because("wording_not_found"))
    : undefined;
}

/** Objects when the claim's wording is found only by putting several documents together. */
export function checkJoining(claim: Line, sources: readonly Source[], confirmedFigures: number): Objection | undefined {
  const uriOf = ({ evidence }: Source): string => evidence.source.uri;
  const documents = [...new Set(sources.map(uriOf))].map((uri) => sources.filter((source) => uriOf(source) === uri));
  if (claim.cells || documents.length < 2) return undefined;
  const standsInOne = documents.some((document) => !checkWording(claim, document, confirmedFigures));
  return standsInOne ? undefined : doubt(because("sources_joined"));
}
