import type { Passage } from "../core/passage.ts";
import type { Fit } from "../core/relevance.ts";
import type { Hit } from "../core/sources.ts";
import { queryTerms, termsOf } from "../text/terms.ts";
import { coverage, headTerms, termSet } from "./relevance/overlap.ts";

/** What one body of passages offers a query, and how common the query's terms are in it. */
export interface Candidates {
  passages: Passage[];
  /** How many passages the body has, matching or not. */
  total: number;
  /** How many of them hold each term. */
  holding: Map<string, number>;
}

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

const profiles = new WeakMap<Passage, Profile>();

/** The share of a question's words that a passage must hold. */
const ENOUGH_WORDS = { answers: 0.7, near: 0.35 };

function fitByWords(query: string, passage: Passage): Fit {
  const held = coverage(queryTerms(query), headTerms(passage), termSet(passage.text));
  if (held >= ENOUGH_WORDS.answers) return "answers";
  return held >= ENOUGH_WORDS.near ? "near" : "unrelated";
}

/** The title and headings above a passage, which are searched as part of it. */
export function headOf({ source, heading }: Passage): string {
  return heading?.startsWith(source.title) ? heading : `${source.title}\n${heading ?? ""}`;
}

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
export function candidatesAmong(passages: readonly Passage[], query: ReadonlyMap<string, number>): Candidates {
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
export function rank(text: string, query: ReadonlyMap<string, number>, bodies: readonly Candidates[]): Hit[] {
  const weights = weigh(query, bodies);
  const sequence = termsOf(text);
  const asked = new Set(sequence);
  const pairs = new Set(sequence.slice(1).map((term, at) => `${sequence[at]} ${term}`));
  const passages = bodies.flatMap((body) => body.passages);
  const usualLength = passages.reduce((sum, passage) => sum + profileOf(passage).body.length, 1) / passages.length;
  const shown = Object.fromEntries([...weights].map(([term, weight]) => [term, Number(weight.toFixed(3))]));

  return passages
    .map((passage): Hit => {
      const { counts, body, title } = profileOf(passage);
      const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * body.length) / usualLength);
      const named = [...title].every((term) => asked.has(term));
      let score = PHRASE_BONUS * phraseWeight(body, weights, pairs);
      for (const [term, weight] of weights) {
        const count = counts.get(term) ?? 0;
        score += (weight * count * (SATURATION + 1)) / (count + damping);
        if (named && title.has(term)) score += TITLE_BONUS * weight;
      }
      return { ...passage, score, fit: fitByWords(text, passage), ratedBy: "words", weights: shown };
    })
    .sort((a, b) => b.score - a.score || a.source.uri.localeCompare(b.source.uri));
}
