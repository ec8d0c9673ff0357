import type { EncoderCall, Encoders } from "../../core/encoders.ts";
import {
  EMBEDDING_PATIENCE_MS,
  embedPassages,
  type Nearest,
  PASSAGES_AT_ONCE,
  type StoredVectors,
} from "../relevance/nearest.ts";
import { stretchesOf } from "../relevance/stretches.ts";
import type { Collection } from "./collection.ts";

export type Embedding = Pick<Nearest, "embedded" | "total">;

export interface EmbeddingCall extends EncoderCall {
  /** Asked before each batch, which it may hold up. The work ends when it says no. */
  mayGoOn?: () => boolean | Promise<boolean>;
}

/** Embeds the passages that have no vectors yet. Each batch is stored at once, so an interruption loses little. */
export async function embedCollection(
  collection: Collection,
  encoders: Encoders,
  { signal, onProgress, mayGoOn = () => true }: EmbeddingCall,
): Promise<Embedding> {
  const model = encoders.modelOf("embeddings");
  const { ids, total } = await collection.use(signal, ({ vectors }) => vectors.waiting(model));
  while (ids.length > 0 && (await mayGoOn())) {
    const next = ids.splice(0, PASSAGES_AT_ONCE);
    // A run or another process may have embedded some of them meanwhile.
    const batch = await collection.use(signal, async (index) => [
      ...(await index.passagesById(await index.vectors.lacking(model, next))),
    ]);
    const passages = batch.map(([, passage]) => passage);
    const vectors = await embedPassages(encoders, passages, { signal });
    const embedded = batch.map(([id, { text }], at) => ({ id, text, vectors: vectors[at] ?? [] }));
    await collection.use(signal, (index) => index.vectors.store(model, embedded));
    onProgress?.({ encoder: "embeddings", stage: "encode", done: total - ids.length, total });
  }
  return { embedded: total - ids.length, total };
}

/** A collection's vectors, as one run searches them. Its first search embeds what it can of the rest. */
export function storedVectors(collection: Collection, encoders: Encoders): StoredVectors {
  let embedding: Promise<Embedding> | undefined;

  function embedForAWhile(call: EncoderCall): Promise<Embedding> {
    const until = performance.now() + EMBEDDING_PATIENCE_MS;
    return embedCollection(collection, encoders, { ...call, mayGoOn: () => performance.now() < until });
  }

  return {
    async nearest(vector, limit, call): Promise<Nearest> {
      embedding ??= embedForAWhile(call);
      const progress = await embedding;
      const stretches = await collection.use(call.signal, async (index) => {
        const nearest = await index.vectors.nearest(encoders.modelOf("embeddings"), vector, limit);
        const passages = await index.passagesById(nearest.map(({ id }) => id));
        return nearest.flatMap(({ id, stretch, similarity }) => {
          const passage = passages.get(id);
          return passage ? [{ passage, text: stretchesOf(passage)[stretch] ?? passage.text, similarity }] : [];
        });
      });
      return { stretches, ...progress };
    },
  };
}
