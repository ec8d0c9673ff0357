import type { ModelConfig } from "./config.ts";
import { OnnxGraph, type Tensor } from "./onnx.ts";
import type { Weights } from "./weights.ts";

export interface Design {
  /** mean: the average of the tokens' vectors. scores: what the classifier makes of the first token. */
  output: "mean" | "scores";
  /** Multiplies in 8 bits, which takes less than half the time and moves the results a little. */
  quantized: boolean;
}

// From [token, head, feature].
const BY_HEAD = [1, 0, 2];
const BY_HEAD_TRANSPOSED = [1, 2, 0];
/** Seven bits: without VNNI, x86 adds products in pairs in 16 bits, which the full range would overflow. */
const LARGEST_STEP = 63;

/** A matrix of [out, in] as whole steps of [in, out], with the size of a step for each output. */
function quantize(matrix: Float32Array, outputs: number, inputs: number): { steps: Int8Array; scales: Float32Array } {
  const steps = new Int8Array(matrix.length);
  const scales = new Float32Array(outputs);
  for (let out = 0; out < outputs; out++) {
    const row = matrix.subarray(out * inputs, (out + 1) * inputs);
    let largest = 0;
    for (let at = 0; at < inputs; at++) largest = Math.max(largest, Math.abs(row[at] as number));
    const scale = largest / LARGEST_STEP || 1;
    scales[out] = scale;
    for (let at = 0; at < inputs; at++) steps[at * outputs + out] = Math.floor((row[at] as number) / scale + 0.5);
  }
  return { steps, scales };
}

/** The graph of a BERT, RoBERTa or DeBERTa encoder over one sequence, whose inputs `inputsFor` makes. */
class Transformer {
  readonly #graph = new OnnxGraph();
  readonly #constants = new Map<string, Tensor>();
  readonly #config: ModelConfig;
  readonly #weights: Weights;
  readonly #design: Design;
  readonly #isDeberta: boolean;

  constructor(config: ModelConfig, weights: Weights, design: Design) {
    this.#config = config;
    this.#weights = weights;
    this.#design = design;
    this.#isDeberta = config.model_type === "deberta-v2";
  }

  build(): Buffer {
    const graph = this.#graph;
    const { hidden_size, num_hidden_layers } = this.#config;
    const isClassifier = this.#design.output === "scores";
    const distances = this.#isDeberta ? this.#distances() : undefined;
    const firstToken = (tokens: Tensor): Tensor => graph.op("Gather", [tokens, graph.integers(0)]);

    let tokens = this.#normalize(graph.input("tokens", "float32", ["length", hidden_size]), "embeddings.LayerNorm");
    for (let index = 0; index < num_hidden_layers; index++) {
      const layer = `encoder.layer.${index}`;
      let attended = this.#attend(tokens, `${layer}.attention.self`, distances);
      // A classifier reads the first token alone, so the others need not pass the rest of the last layer.
      if (isClassifier && index === num_hidden_layers - 1)
        [tokens, attended] = [firstToken(tokens), firstToken(attended)];
      tokens = this.#addBack(tokens, attended, `${layer}.attention.output`);
      const widened = graph.op("Gelu", [this.#linear(tokens, `${layer}.intermediate.dense`)]);
      tokens = this.#addBack(tokens, widened, `${layer}.output`);
    }
    return graph.serialize(isClassifier ? this.#classify(tokens) : graph.op("ReduceMean", [tokens], { axes: [0] }));
  }

  #attend(tokens: Tensor, name: string, distances: Distances | undefined): Tensor {
    const graph = this.#graph;
    const { hidden_size, num_attention_heads } = this.#config;
    const part = (role: string): string => `${name}.${role}${this.#isDeberta ? "_proj" : ""}`;
    const queries = this.#splitHeads(this.#linear(tokens, part("query")), BY_HEAD);
    const keys = this.#splitHeads(this.#linear(tokens, part("key")), BY_HEAD_TRANSPOSED);
    const values = this.#splitHeads(this.#linear(tokens, part("value")), BY_HEAD);

    const terms = [graph.op("MatMul", [queries, keys])];
    if (distances) {
      // These projections are of constants, so the runtime computes them once, as it loads.
      const inReach = (role: string, order: number[], axis: number): Tensor => {
        const projected = this.#splitHeads(this.#exactLinear(distances.vectors, part(role)), order);
        return graph.op("Slice", [projected, distances.from, distances.to, graph.integers(axis)]);
      };
      const toPositions = graph.op("MatMul", [queries, inReach("key", BY_HEAD_TRANSPOSED, 2)]);
      const fromPositions = graph.op("MatMul", [inReach("query", BY_HEAD, 1), keys]);
      terms.push(graph.op("GatherElements", [toPositions, distances.rows], { axis: 2 }));
      terms.push(graph.op("GatherElements", [fromPositions, distances.rows], { axis: 1 }));
    }
    const scale = ((hidden_size / num_attention_heads) * terms.length) ** -0.5;
    const sum = terms.reduce((total, term) => graph.op("Add", [total, term]));
    const shares = graph.op("Softmax", [graph.op("Mul", [sum, graph.constant(Float32Array.of(scale), [])])]);
    const byToken = graph.op("Transpose", [graph.op("MatMul", [shares, values])], { perm: BY_HEAD });
    return graph.op("Reshape", [byToken, graph.integers(-1, hidden_size)]);
  }

  #distances(): Distances {
    const graph = this.#graph;
    const rows = graph.input("distanceRows", "int64", [1, "length", "length"]);
    return {
      vectors: this.#normalize(this.#weight("encoder.rel_embeddings.weight"), "encoder.LayerNorm"),
      from: graph.input("distancesFrom", "int64", [1]),
      to: graph.input("distancesTo", "int64", [1]),
      rows: graph.op("Expand", [rows, graph.integers(this.#config.num_attention_heads, 1, 1)]),
    };
  }

  #classify(token: Tensor): Tensor {
    const [pooler, classifier] = this.#weights.has("classifier.out_proj.weight")
      ? ["classifier.dense", "classifier.out_proj"]
      : ["pooler.dense", "classifier"];
    const pooled = this.#graph.op(this.#isDeberta ? "Gelu" : "Tanh", [this.#exactLinear(token, pooler)]);
    return this.#exactLinear(pooled, classifier);
  }

  #addBack(tokens: Tensor, change: Tensor, name: string): Tensor {
    return this.#normalize(this.#graph.op("Add", [this.#linear(change, `${name}.dense`), tokens]), `${name}.LayerNorm`);
  }

  #splitHeads(tokens: Tensor, order: number[]): Tensor {
    const { hidden_size, num_attention_heads: heads } = this.#config;
    const split = this.#graph.op("Reshape", [tokens, this.#graph.integers(-1, heads, hidden_size / heads)]);
    return this.#graph.op("Transpose", [split], { perm: order });
  }

  #normalize(tokens: Tensor, name: string): Tensor {
    const inputs = [tokens, this.#weight(`${name}.weight`), this.#weight(`${name}.bias`)];
    return this.#graph.op("LayerNormalization", inputs, { epsilon: { float: this.#config.layer_norm_eps } });
  }

  #linear(tokens: Tensor, name: string): Tensor {
    if (!this.#design.quantized) return this.#exactLinear(tokens, name);
    const [outputs = 0, inputs = 0] = this.#weights.shape(`${name}.weight`);
    const { steps, scales } = quantize(this.#weights.whole(`${name}.weight`), outputs, inputs);
    const matrix = [this.#graph.constant(steps, [inputs, outputs]), this.#graph.constant(scales, [outputs])];
    const noZeroPoint = "";
    return this.#graph.op("DynamicQuantizeMatMul", [tokens, ...matrix, noZeroPoint, this.#weight(`${name}.bias`)]);
  }

  #exactLinear(tokens: Tensor, name: string): Tensor {
    return this.#graph.op("Gemm", [tokens, this.#weight(`${name}.weight`), this.#weight(`${name}.bias`)], {
      transB: 1,
    });
  }

  #weight(name: string): Tensor {
    const tensor =
      this.#constants.get(name) ?? this.#graph.constant(this.#weights.whole(name), this.#weights.shape(name));
    this.#constants.set(name, tensor);
    return tensor;
  }
}

/** DeBERTa attends by the distance between tokens: a vector for each, the range in use, and each pair's row in it. */
interface Distances {
  vectors: Tensor;
  from: Tensor;
  to: Tensor;
  rows: Tensor;
}

export function buildTransformer(config: ModelConfig, weights: Weights, design: Design): Buffer {
  return new Transformer(config, weights, design).build();
}
