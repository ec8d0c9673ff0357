import type { EncoderCall, Encoders } from "../../core/encoders.ts";
import type { Passage } from "../../core/passage.ts";
import { headedText, stretchesOf } from "./stretches.ts";

/** How long a run waits for passages to be embedded. The rest are found by their words. */
export const EMBEDDING_PATIENCE_MS = 10_000;
export const PASSAGES_AT_ONCE = 16;

/** The stretches nearest to a query's meaning, and how many of the passages searched have been embedded. */
export interface Nearest {
  stretches: { passage: Passage; text: string; similarity: number }[];
  embedded: number;
  total: number;
}

export interface StoredVectors {
  nearest(vector: Float32Array, limit: number, call: EncoderCall): Promise<Nearest>;
}

/** A vector for each stretch of each passage. One part of a table means much the same as the next, so it gets one. */
export async function embedPassages(
  encoders: Encoders,
  passages: readonly Passage[],
  { signal }: EncoderCall,
): Promise<Float32Array[][]> {
  const texts = passages.map((passage) => stretchesOf(passage).slice(0, passage.table ? 1 : undefined));
  const vectors = await encoders.embed(texts.flat(), { signal });
  return texts.map(({ length }) => vectors.splice(0, length));
}

function dot(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
}

/** The vectors of pages and given texts, which no index keeps. */
export class PassingVectors {
  readonly #encoders: Encoders;
  readonly #vectors = new Map<string, Float32Array[]>();
  #patienceMs = EMBEDDING_PATIENCE_MS;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(encoders: Encoders) {
    this.#encoders = encoders;
  }

  async nearest(
    passages: readonly Passage[],
    vector: Float32Array,
    limit: number,
    call: EncoderCall,
  ): Promise<Nearest> {
    // Searches that run side by side wait for one another, so that nothing is embedded twice.
    const embedding = this.#turn.then(() => this.#embed(passages, call));
    this.#turn = embedding.catch(() => {});
    await embedding;

    const embedded = passages.filter((passage) => this.#vectors.has(headedText(passage)));
    const stretches = embedded.flatMap((passage) => {
      const texts = stretchesOf(passage);
      const vectors = this.#vectors.get(headedText(passage)) ?? [];
      return vectors.map((one, at) => ({ passage, text: texts[at] ?? "", similarity: dot(one, vector) }));
    });
    stretches.sort((a, b) => b.similarity - a.similarity);
    return { stretches: stretches.slice(0, limit), embedded: embedded.length, total: passages.length };
  }

  async #embed(passages: readonly Passage[], call: EncoderCall): Promise<void> {
    const waiting = passages.filter((passage) => !this.#vectors.has(headedText(passage)));
    while (waiting.length > 0 && this.#patienceMs > 0) {
      const [batch, began] = [waiting.splice(0, PASSAGES_AT_ONCE), performance.now()];
      const vectors = await embedPassages(this.#encoders, batch, call);
      for (const [at, passage] of batch.entries()) this.#vectors.set(headedText(passage), vectors[at] ?? []);
      this.#patienceMs -= performance.now() - began;
    }
  }
}
