// Relevance by words alone. It finds the reranker's candidates, and stands in for it offline.
import type { Passage } from "../../core/passage.ts";
import type { Fit, Rated } from "../../core/relevance.ts";
import { segmentsOf } from "../../evidence/segments.ts";
import { queryTerms, termsOf } from "../../text/terms.ts";
import { missingFrom } from "./names.ts";
import { headOf, stretchesOf } from "./stretches.ts";

/** What one body of passages offers a query, and how common the query's terms are in it. */
export interface Candidates<Item extends Passage = Passage> {
  passages: Item[];
  /** How many passages the body has, matching or not. */
  total: number;
  /** How many of them hold each term. */
  holding: Map<string, number>;
}

type Scored = Passage & { score: number };

interface Profile {
  counts: Map<string, number>;
  body: readonly string[];
  title: Set<string>;
}

const SATURATION = 0.9;
const LENGTH_PENALTY = 0.5;
const HEADING_COUNT = 2;
const PHRASE_BONUS = 0.25;
const TITLE_BONUS = 0.4;
/** A handful of passages says little about which words are rare, so some unseen ones are assumed beside them. */
const UNSEEN_PASSAGES = 20;

/** The share of a query's words that one stretch must hold. */
export const ENOUGH_WORDS = { toSettle: 0.9, toAnswer: 0.7, toBeNear: 0.45 };
/** So few passages are all shown, in whatever order. */
const MOST_UNDER_A_HEADING = 2;
/** With less, a passage was found by chance, as by a number in another language. */
export const WORDS_BEYOND_CHANCE = 0.15;

const profiles = new WeakMap<Passage, Profile>();

function profileOf(passage: Passage): Profile {
  let profile = profiles.get(passage);
  if (profile) return profile;
  const body = termsOf(passage.text);
  const counts = new Map(termsOf(headOf(passage)).map((term) => [term, HEADING_COUNT]));
  for (const term of body) counts.set(term, (counts.get(term) ?? 0) + 1);
  // "Mercury (planet)" is named by "Mercury".
  profile = { counts, body, title: new Set(termsOf(passage.source.title.replace(/\s*\(.*\)$/, ""))) };
  profiles.set(passage, profile);
  return profile;
}

/** Searches passages that are in no index: fetched pages, and texts given directly. */
export function candidatesAmong<Item extends Passage>(
  passages: readonly Item[],
  query: ReadonlyMap<string, number>,
): Candidates<Item> {
  const holding = new Map<string, number>();
  const terms = [...query.keys()];
  const matching = passages.filter((passage) => {
    const { counts } = profileOf(passage);
    const held = terms.filter((term) => counts.has(term));
    for (const term of held) holding.set(term, (holding.get(term) ?? 0) + 1);
    return held.length > 0;
  });
  return { passages: matching, total: passages.length, holding };
}

function weigh(query: ReadonlyMap<string, number>, bodies: readonly Candidates[]): Map<string, number> {
  const total = bodies.reduce((sum, body) => sum + body.total, UNSEEN_PASSAGES);
  const rarity = (holding: number): number => Math.log((total + 1) / Math.max(holding, 1));
  return new Map(
    [...query].map(([term, say]) => {
      const holding = bodies.reduce((sum, body) => sum + (body.holding.get(term) ?? 0), 0);
      return [term, (say * rarity(holding)) / rarity(0)];
    }),
  );
}

/** The weight of the query's terms that follow one another in the passage as they do in the query. */
function phraseWeight(body: readonly string[], weights: ReadonlyMap<string, number>, pairs: Set<string>): number {
  const found = new Map<string, number>();
  for (let at = 1; at < body.length; at++) {
    const weight = weights.get(body[at] as string);
    if (!weight) continue;
    const pair = `${body[at - 1]} ${body[at]}`;
    if (pairs.has(pair)) found.set(pair, weight);
  }
  return [...found.values()].reduce((sum, weight) => sum + weight, 0);
}

/** Orders the candidates of all bodies on one scale: BM25, and more for the query's phrases and a title that it names. */
export function orderByWords<Item extends Passage>(
  query: string,
  bodies: readonly Candidates<Item>[],
): (Item & Scored)[] {
  const weights = weigh(queryTerms(query), bodies);
  const sequence = termsOf(query);
  const asked = new Set(sequence);
  const pairs = new Set(sequence.slice(1).map((term, at) => `${sequence[at]} ${term}`));
  const passages = bodies.flatMap((body) => body.passages);
  const usualLength = passages.reduce((sum, passage) => sum + profileOf(passage).body.length, 1) / passages.length;

  function scoreOf(passage: Passage): number {
    const { counts, body, title } = profileOf(passage);
    const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * body.length) / usualLength);
    const named = [...title].every((term) => asked.has(term));
    let score = PHRASE_BONUS * phraseWeight(body, weights, pairs);
    for (const [term, weight] of weights) {
      const count = counts.get(term) ?? 0;
      score += (weight * count * (SATURATION + 1)) / (count + damping);
      if (named && title.has(term)) score += TITLE_BONUS * weight;
    }
    return score;
  }
  return passages
    .map((passage) => ({ ...passage, score: scoreOf(passage) }))
    .sort((a, b) => b.score - a.score || a.source.uri.localeCompare(b.source.uri));
}

/** The share of a query's words, by their say, that a text holds. */
export function shareHeld(query: ReadonlyMap<string, number>, text: string): number {
  const terms = new Set(termsOf(text));
  let [held, total] = [0, 0];
  for (const [term, say] of query) {
    total += say;
    if (terms.has(term)) held += say;
  }
  return held > 0 ? held / total : 0;
}

/** The stretch of a passage that holds most of a query's words. */
export function bestStretch(query: ReadonlyMap<string, number>, passage: Passage): { text: string; held: number } {
  return stretchesOf(passage)
    .map((text) => ({ text, held: shareHeld(query, text) }))
    .reduce((best, next) => (next.held > best.held ? next : best));
}

/** Whether one of the passages holds the whole query, so that no encoder need read them. */
export function isSettled(query: string, passages: readonly Rated[]): boolean {
  const terms = queryTerms(query);
  const holdsAll = (text: string): boolean => shareHeld(terms, text) >= ENOUGH_WORDS.toSettle;
  // Every passage under "Acme > Founding" holds "Who founded Acme?", so there only a sentence of the best one tells.
  if (passages.filter((one) => holdsAll(headOf(one))).length > MOST_UNDER_A_HEADING) {
    return passages
      .slice(0, 1)
      .some((best) => best.fit === "answers" && segmentsOf(best).some(({ text }) => holdsAll(text)));
  }
  return passages.some((one) => one.fit === "answers" && bestStretch(terms, one).held >= ENOUGH_WORDS.toSettle);
}

/** Rates passages that `orderByWords` gave. */
export function rateByWords<Item extends Scored>(query: string, passages: readonly Item[]): Rated<Item>[] {
  const terms = queryTerms(query);
  function fitOf(passage: Passage): Fit {
    const { held } = bestStretch(terms, passage);
    if (held < ENOUGH_WORDS.toBeNear) return "unrelated";
    return held >= ENOUGH_WORDS.toAnswer && missingFrom(passage, query, passages).length === 0 ? "answers" : "near";
  }
  return passages.map((passage) => ({ ...passage, fit: fitOf(passage), ratedBy: "words" }));
}

/** A passage that shares no word with the query. */
export function unmatched<Item extends Passage>(passage: Item): Rated<Item> {
  return { ...passage, score: 0, fit: "unrelated", ratedBy: "words" };
}

/** All the passages, best first. */
export function rankByWords<Item extends Passage>(query: string, passages: readonly Item[]): Rated<Item>[] {
  const candidates = candidatesAmong(passages, queryTerms(query));
  const matching = new Set(candidates.passages);
  const others = passages.filter((passage) => !matching.has(passage));
  return [...rateByWords(query, orderByWords(query, [candidates])), ...others.map(unmatched)];
}
