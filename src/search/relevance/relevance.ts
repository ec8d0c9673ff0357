import { createHash } from "node:crypto";
import type { EncoderCall, EncoderKind, Encoders } from "../../core/encoders.ts";
import { distinctBy } from "../../core/lists.ts";
import type { Passage } from "../../core/passage.ts";
import type { RankOptions, Rated, Relevance } from "../../core/relevance.ts";
import type { RunContext } from "../../core/run-context.ts";
import { encode } from "../../encoders/encode.ts";
import { queryTerms } from "../../text/terms.ts";
import { notAllEmbedded } from "../messages.ts";
import { type Nearest, PassingVectors, type StoredVectors } from "./nearest.ts";
import { type Candidate, Reranker, rateByMeaning } from "./reranking.ts";
import { identityOf, stretchesOf } from "./stretches.ts";
import { bestStretch, isSettled, rankByWords, unmatched, WORDS_BEYOND_CHANCE } from "./words.ts";

/** So few stretches are all given to the reranker, which spares the embeddings' download. */
export const FEW_STRETCHES = 32;
export const MOST_CANDIDATES = 18;

/** Where to look for passages near a query's meaning. */
export interface Haystack {
  /** Passages in no index, which are embedded for this run alone. */
  loose: readonly Passage[];
  stored?: StoredVectors;
}

/** The first of each list, then the second of each, and so on. */
export function interleave<T>(lists: readonly (readonly T[])[]): T[] {
  const longest = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length: longest }, (_, rank) => lists.flatMap((list) => list.slice(rank, rank + 1))).flat();
}

function candidatesByWords(query: string, passages: readonly Passage[]): Candidate[] {
  const terms = queryTerms(query);
  return passages.slice(0, MOST_CANDIDATES).flatMap((passage, at) => {
    const { text, held } = bestStretch(terms, passage);
    return held >= WORDS_BEYOND_CHANCE ? [{ at, text }] : [];
  });
}

function everyStretch(passages: readonly Passage[]): Candidate[] {
  return passages.flatMap((passage, at) => stretchesOf(passage).map((text) => ({ at, text })));
}

/** Reading a few texts takes long only while the encoder starts. Its download still gets a bar. */
function withoutBar({ signal, onProgress }: EncoderCall = {}): EncoderCall {
  return { signal, onProgress: (progress) => progress.stage === "download" && onProgress?.(progress) };
}

function areFew({ loose, stored }: Haystack): boolean {
  return !stored && loose.length <= FEW_STRETCHES && loose.flatMap(stretchesOf).length <= FEW_STRETCHES;
}

function distinct(candidates: readonly Candidate[]): Candidate[] {
  return distinctBy(candidates, (one) => `${one.at} ${one.text}`);
}

/** Words and embeddings find candidates, and the reranker orders them. Each run has its own. */
export class HybridRelevance implements Relevance {
  readonly encoders: Encoders;
  readonly #hasReader: boolean;
  readonly #passing: PassingVectors;
  readonly #reranker: Reranker;

  /** With `hasReader`, a chat model reads what is found, and encoders that are absent are not worth a warning. */
  constructor(encoders: Encoders, { hasReader = false }: { hasReader?: boolean } = {}) {
    this.encoders = encoders;
    this.#hasReader = hasReader;
    this.#passing = new PassingVectors(encoders);
    this.#reranker = new Reranker(encoders);
  }

  async rank<Item extends Passage>(
    run: RunContext,
    query: string,
    passages: readonly Item[],
    { by }: RankOptions = {},
  ): Promise<Rated<Item>[]> {
    const byWords = rankByWords(query, passages);
    if (by === "words" || passages.length === 0 || isSettled(query, byWords)) return byWords;
    // With nothing stored, no passage is added to the caller's own.
    return this.byMeaning(run, query, byWords, { loose: byWords }) as Promise<Rated<Item>[]>;
  }

  /** Whether it is worth trying an encoder, if only to say that it cannot be had. */
  get triesMeaning(): boolean {
    return this.#tries("reranker") || this.#tries("embeddings");
  }

  /** Ranks again what words have ranked, with whatever the haystack holds near the query's meaning. */
  async byMeaning(scope: RunContext, query: string, byWords: readonly Rated[], haystack: Haystack): Promise<Rated[]> {
    if (!this.triesMeaning) return [...byWords];
    const run = scope.branch("meaning");
    const passages = [...byWords];
    const places = new Map(passages.map((passage, at) => [identityOf(passage), at]));
    function placeOf(passage: Passage): number {
      const at = places.get(identityOf(passage)) ?? passages.push(unmatched(passage)) - 1;
      places.set(identityOf(passage), at);
      return at;
    }

    const isFew = this.encoders.isAvailable("reranker") && areFew(haystack);
    const near = isFew ? [] : await this.#nearest(run, query, haystack);
    const found = interleave([
      candidatesByWords(query, byWords),
      near.map(({ passage, text }) => ({ at: placeOf(passage), text })),
    ]);
    if (isFew) haystack.loose.forEach(placeOf);
    const others = everyStretch(passages.slice(0, FEW_STRETCHES));
    const candidates = distinct([...found, ...others]).slice(0, isFew ? FEW_STRETCHES : MOST_CANDIDATES);
    if (candidates.length === 0) return [];

    const scores = await this.#step(run, "reranker", query, candidates, (call) =>
      this.#reranker.score(query, candidates, withoutBar(call)),
    );
    if (scores) return rateByMeaning(query, passages, candidates, scores);
    if (near.length === 0) return [...byWords];
    const order = [...new Set([...found.map(({ at }) => at), ...passages.keys()])];
    return order.map((at, place) => ({ ...(passages[at] as Rated), score: 1 / (1 + place) }));
  }

  async #nearest(run: RunContext, query: string, { loose, stored }: Haystack): Promise<Nearest["stretches"]> {
    const found = await this.#step(run, "embeddings", query, [], async (call): Promise<Nearest> => {
      const [vector = new Float32Array()] = await this.encoders.embed([query], withoutBar(call));
      const [indexed, passing] = [
        await stored?.nearest(vector, MOST_CANDIDATES, call),
        await this.#passing.nearest(loose, vector, MOST_CANDIDATES, call),
      ];
      return {
        stretches: [...(indexed?.stretches ?? []), ...passing.stretches]
          .sort((a, b) => b.similarity - a.similarity)
          .slice(0, MOST_CANDIDATES),
        embedded: (indexed?.embedded ?? 0) + passing.embedded,
        total: (indexed?.total ?? 0) + passing.total,
      };
    });
    if (found && found.embedded < found.total) run.warn(notAllEmbedded.notice(run.request.lang, {}));
    return found?.stretches ?? [];
  }

  #tries(kind: EncoderKind): boolean {
    return !this.#hasReader || this.encoders.isAvailable(kind);
  }

  async #step<T>(
    run: RunContext,
    kind: EncoderKind,
    query: string,
    candidates: readonly Candidate[],
    work: (call: EncoderCall) => Promise<T>,
  ): Promise<T | undefined> {
    if (!this.#tries(kind)) return undefined;
    // Scores go by place, so a resumed run may have them back only for the same candidates.
    const digest = createHash("sha256").update(JSON.stringify(candidates)).digest("base64url");
    return encode(run, { label: query, request: { encoder: kind, digest } }, work);
  }
}
