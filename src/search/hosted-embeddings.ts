import type { EncoderCall, Encoders } from "../core/encoders.ts";
import { EncoderError, FatalError, UratoriError } from "../core/errors.ts";
import { reword } from "../core/messages.ts";
import type { Embedder } from "../models/embeddings.ts";
import { embeddingsFailed } from "./messages.ts";

const TEXTS_IN_A_REQUEST = 96;

/** The encoders, with a provider's model in place of the local one for embeddings. */
export function withEmbedder(local: Encoders, embedder: Embedder): Encoders {
  async function embed(texts: readonly string[], call?: EncoderCall): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    try {
      for (let from = 0; from < texts.length; from += TEXTS_IN_A_REQUEST) {
        vectors.push(...(await embedder.embed(texts.slice(from, from + TEXTS_IN_A_REQUEST), call)));
      }
      return vectors;
    } catch (error) {
      // A refused key fails the run, as the user must mend it. Through an outage, words go on.
      if (error instanceof FatalError || !(error instanceof UratoriError)) throw error;
      throw embeddingsFailed.error(EncoderError, { cause: reword(error, "en") }, error);
    }
  }
  return {
    ...local,
    otherAddresses: embedder.otherAddress ? { embeddings: embedder.otherAddress } : undefined,
    embed,
    modelOf: (kind) => (kind === "embeddings" ? embedder.model : local.modelOf(kind)),
    isAvailable: (kind) => kind === "embeddings" || local.isAvailable(kind),
  };
}
