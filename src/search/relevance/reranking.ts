import type { EncoderCall, Encoders } from "../../core/encoders.ts";
import type { Passage } from "../../core/passage.ts";
import type { Fit, Rated, Rating } from "../../core/relevance.ts";
import { detectLanguage } from "../../text/script.ts";
import { queryTerms } from "../../text/terms.ts";
import { missingFrom } from "./names.ts";
import { shareHeld } from "./words.ts";

/** A stretch for the reranker to read, and the place of its passage among those being ranked. */
export interface Candidate {
  at: number;
  text: string;
}

const ENOUGH = { toBeClear: 4, toAnswer: 0.5, toBeNear: -3 };
/** A stretch that also holds most of the query's own words gains. */
const WORDS = { countFrom: 0.5, worth: 5 };
/** The reranker rates a pair in Japanese about this much higher, whether it answers or not. */
const JAPANESE_EXCESS = 1;
const READ_AT_ONCE = 6;
const LONGEST_QUERY = 600;

/** Whether the reranker has no doubt. */
export function isClear({ ratedBy, score }: Rating): boolean {
  return ratedBy === "meaning" && score >= ENOUGH.toBeClear;
}

/** Whether one rating is no worse than another of the same ranking, but for noise. */
export function isAsGood(one: Rating, other: Rating): boolean {
  return one.ratedBy === "meaning" ? one.score >= other.score - 1 : one.score >= 0.9 * other.score;
}

/** Whether one that answers is near enough to the best to be quoted beside it. */
export function isRunnerUp(one: Rating, best: Rating): boolean {
  return (
    one.fit === "answers" && (one.ratedBy === "meaning" ? one.score >= best.score - 3 : one.score >= 0.6 * best.score)
  );
}

function scoreOf(query: string, text: string, logit: number): number {
  const gain = WORDS.worth * Math.max(0, shareHeld(queryTerms(query), text) - WORDS.countFrom);
  const isJapanese = detectLanguage(query) === "ja" && detectLanguage(text) === "ja";
  return logit + gain - (isJapanese ? JAPANESE_EXCESS : 0);
}

export class Reranker {
  readonly #encoders: Encoders;
  /** A run rates the same stretches when it searches, when it follows names and when it quotes. */
  readonly #scores = new Map<string, number>();

  constructor(encoders: Encoders) {
    this.#encoders = encoders;
  }

  /** Reads the candidates in order, a few at a time, until one clearly answers and the list is running dry. */
  async score(query: string, candidates: readonly Candidate[], call: EncoderCall): Promise<number[]> {
    const scores: number[] = [];
    while (scores.length < candidates.length) {
      const texts = candidates.slice(scores.length, scores.length + READ_AT_ONCE).map(({ text }) => text);
      const batch = await this.#read(query, texts, call);
      scores.push(...batch);
      const isDry = batch.filter((score) => score < ENOUGH.toAnswer).length >= batch.length / 2;
      if (isDry && Math.max(...scores) >= ENOUGH.toBeClear) break;
    }
    return scores;
  }

  async #read(query: string, texts: readonly string[], call: EncoderCall): Promise<number[]> {
    const keyOf = (text: string): string => `${query}\n${text}`;
    const unread = texts.filter((text) => !this.#scores.has(keyOf(text)));
    const logits = await this.#encoders.rerank(query.slice(0, LONGEST_QUERY), unread, call);
    for (const [at, text] of unread.entries()) this.#scores.set(keyOf(text), scoreOf(query, text, logits[at] ?? 0));
    return texts.map((text) => this.#scores.get(keyOf(text)) ?? 0);
  }
}

/** A passage about another year, code or name reads much like the answer, and is not. */
function rate(query: string, passage: Passage, read: number, others: readonly Passage[]): { score: number; fit: Fit } {
  if (read < ENOUGH.toAnswer) return { score: read, fit: read < ENOUGH.toBeNear ? "unrelated" : "near" };
  if (missingFrom(passage, query, others).length === 0) return { score: read, fit: "answers" };
  return { score: ENOUGH.toAnswer - 1 / (1 + read), fit: "near" };
}

/** The passages that were read, each rated by its best stretch, and after them the others in their order. */
export function rateByMeaning<Item extends Passage>(
  query: string,
  passages: readonly Item[],
  candidates: readonly Candidate[],
  scores: readonly number[],
): Rated<Item>[] {
  const best = new Map<number, number>();
  for (const [place, { at }] of candidates.slice(0, scores.length).entries()) {
    best.set(at, Math.max(best.get(at) ?? -Infinity, scores[place] ?? -Infinity));
  }
  const unread = { score: Math.min(...scores, ENOUGH.toBeNear) - 1, fit: "unrelated" } as const;
  return [...new Set([...candidates.map(({ at }) => at), ...passages.keys()])]
    .map((at): Rated<Item> => {
      const [passage, read] = [passages[at] as Item, best.get(at)];
      return {
        ...passage,
        ...(read === undefined ? unread : rate(query, passage, read, passages)),
        ratedBy: "meaning",
      };
    })
    .sort((a, b) => b.score - a.score);
}
