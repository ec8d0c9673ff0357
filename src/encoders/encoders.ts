import type { EncoderKind, Encoders } from "../core/encoders.ts";
import { EncoderError } from "../core/errors.ts";
import type { Env } from "../core/request.ts";
import { chooseModel } from "./catalog.ts";
import { Encoder } from "./encoder.ts";
import { encodersOff } from "./messages.ts";

const refuse = (): Promise<never> => Promise.reject(encodersOff.error(EncoderError, {}));

export const NO_ENCODERS: Encoders = {
  modelOf: () => "none",
  isAvailable: () => false,
  embed: refuse,
  rerank: refuse,
  entail: refuse,
};

/** An agent's encoders. All its runs share one copy of each. */
export class LocalEncoders {
  readonly each: Record<EncoderKind, Encoder>;

  constructor(env: Env) {
    const encoder = (kind: EncoderKind): Encoder => new Encoder(chooseModel(kind, env), env);
    this.each = { embeddings: encoder("embeddings"), reranker: encoder("reranker"), entailment: encoder("entailment") };
  }

  /** The encoders as one run has them: with those on disk alone, or fetching the others when it needs them. */
  open({ mayDownload }: { mayDownload: boolean }): Encoders {
    const { embeddings, reranker, entailment } = this.each;
    return {
      modelOf: (kind) => this.each[kind].choice.name,
      isAvailable: (kind) => !this.each[kind].obstacle(mayDownload),
      embed: (texts, call) =>
        embeddings.run(
          texts.map((text) => [text]),
          mayDownload,
          call,
        ),
      async rerank(query, texts, call) {
        const outputs = await reranker.run(
          texts.map((text) => [query, text]),
          mayDownload,
          call,
        );
        return outputs.map(([logit = 0]) => logit);
      },
      async entail(pairs, call) {
        const outputs = await entailment.run(
          pairs.map(({ premise, hypothesis }) => [premise, hypothesis]),
          mayDownload,
          call,
        );
        return outputs.map(([entailment = 0, neutral = 0, contradiction = 0]) => ({
          entailment,
          neutral,
          contradiction,
        }));
      },
    };
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.each).map((encoder) => encoder.close()));
  }
}
