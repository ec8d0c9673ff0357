export const ENCODER_KINDS = ["embeddings", "reranker", "entailment"] as const;
export type EncoderKind = (typeof ENCODER_KINDS)[number];

/** Does the premise bear the hypothesis out? A long premise loses its end; too long a hypothesis is neutral. */
export interface EntailmentPair {
  premise: string;
  hypothesis: string;
}

/** Probabilities, which sum to 1. */
export interface Entailment {
  entailment: number;
  neutral: number;
  contradiction: number;
}

/** How far a download (in bytes) or a long piece of work (in texts) has come. */
export interface EncoderProgress {
  encoder: EncoderKind;
  stage: "download" | "encode";
  done: number;
  total: number;
}

export interface EncoderCall {
  signal?: AbortSignal;
  onProgress?: (progress: EncoderProgress) => void;
}

/**
 * The local models that read language when no chat model does. Nothing is downloaded or loaded before a call needs
 * it. A call throws an EncoderError when its model is off, absent or has crashed; `encode` turns that into a warning.
 */
export interface Encoders {
  /** Where texts go to be embedded, when that is neither this machine nor a provider's own address. */
  readonly otherAddresses?: { embeddings: string };
  /** Names the model, so that vectors of different ones are never compared. */
  modelOf(kind: EncoderKind): string;
  /** False when a call would throw at once: encoders are off, or this one is not on disk and may not be fetched. */
  isAvailable(kind: EncoderKind): boolean;
  /** Vectors of length 1, so that a dot product is their cosine. */
  embed(texts: readonly string[], call?: EncoderCall): Promise<Float32Array[]>;
  /** How well each text answers the query, as a logit: above 0 is more likely than not. */
  rerank(query: string, texts: readonly string[], call?: EncoderCall): Promise<number[]>;
  entail(pairs: readonly EntailmentPair[], call?: EncoderCall): Promise<Entailment[]>;
}
