import { join } from "node:path";
import ort from "onnxruntime-node";
import type { EncoderKind } from "../../core/encoders.ts";
import { firstPosition, type ModelConfig, readConfig } from "./config.ts";
import { type Inputs, inputsFor } from "./inputs.ts";
import { Tokenizer } from "./tokenizer.ts";
import { buildTransformer, type Design } from "./transformer.ts";
import { Weights } from "./weights.ts";

/** One text, or the two of a pair. */
export type EncoderInput = readonly [string, string?];
/** What an encoder's process answers to a list of inputs. */
export type EncoderReply = { outputs: Float32Array[] } | { error: string };

const MOST_TOKENS = 512;

/** Search bears a little noise. Quantising the entailment model changes its labels. */
const DESIGNS: Record<EncoderKind, Design> = {
  embeddings: { output: "mean", quantized: true },
  reranker: { output: "scores", quantized: true },
  entailment: { output: "scores", quantized: false },
};

const VERDICTS = ["entailment", "neutral", "contradiction"];

function toLengthOne(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

/** Probabilities in the order of VERDICTS. A model with two labels has "not_entailment", which counts as neutral. */
function toVerdicts(logits: Float32Array, { id2label }: ModelConfig): Float32Array {
  const odds = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
  const total = odds.reduce((sum, value) => sum + value);
  const verdicts = new Float32Array(VERDICTS.length);
  for (const [index, value] of odds.entries()) {
    const named = VERDICTS.indexOf(id2label[index]?.toLowerCase() ?? "");
    (verdicts[named < 0 ? VERDICTS.indexOf("neutral") : named] as number) += value / total;
  }
  return verdicts;
}

function checkKind(kind: EncoderKind, { id2label }: ModelConfig): void {
  const labels = Object.values(id2label).map((label) => label.toLowerCase());
  if (kind === "entailment" && !labels.includes("entailment")) throw new Error("it has no label named entailment");
  if (kind === "reranker" && labels.length !== 1) throw new Error("it does not give one score for a pair");
}

/** Each stage leaves a copy of the weights behind, which an idle process would not collect by itself. */
function startSession(graph: Buffer, threads: number): Promise<ort.InferenceSession> {
  globalThis.gc?.();
  return ort.InferenceSession.create(graph, { intraOpNumThreads: threads });
}

/** A model from a folder of config.json, tokenizer.json and model.safetensors, ready to run. */
export class LoadedModel {
  private constructor(
    private readonly kind: EncoderKind,
    private readonly config: ModelConfig,
    private readonly weights: Weights,
    private readonly tokenizer: Tokenizer,
    readonly session: ort.InferenceSession,
  ) {}

  static async load(kind: EncoderKind, folder: string, threads: number): Promise<LoadedModel> {
    const config = readConfig(folder);
    checkKind(kind, config);
    const weights = new Weights(join(folder, "model.safetensors"));
    const session = await startSession(buildTransformer(config, weights, DESIGNS[kind]), threads);
    globalThis.gc?.();
    const mostTokens = Math.min(MOST_TOKENS, config.max_position_embeddings - firstPosition(config));
    return new LoadedModel(kind, config, weights, new Tokenizer(folder, mostTokens), session);
  }

  /** What the runtime is given; nothing for a hypothesis too long to be read whole, which is not to be confirmed. */
  prepare([first, second]: EncoderInput): Inputs | undefined {
    const tokens = this.tokenizer.encode(first, second);
    return this.kind === "entailment" && tokens.isSecondCut ? undefined : inputsFor(tokens, this.config, this.weights);
  }

  /** A vector of length 1, a logit, or the probabilities of entailment, neutral and contradiction. */
  async encode(input: EncoderInput): Promise<Float32Array> {
    const inputs = this.prepare(input);
    if (!inputs) return Float32Array.from(VERDICTS, (verdict) => Number(verdict === "neutral"));
    const output = Object.values(await this.session.run(inputs))[0]?.data as Float32Array;
    if (!output.every(Number.isFinite)) throw new Error("its output is not a number");
    if (this.kind === "embeddings") return toLengthOne(output);
    return this.kind === "entailment" ? toVerdicts(output, this.config) : output;
  }
}
