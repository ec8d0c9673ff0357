import ort from "onnxruntime-node";
import { type DebertaConfig, firstPosition, type ModelConfig } from "./config.ts";
import type { Tokens } from "./tokenizer.ts";
import type { Weights } from "./weights.ts";

export type Inputs = Record<string, ort.Tensor>;

/** Near distances each have a row of their own, and far ones share rows, ever more of them. */
function rowOfDistance(distance: number, { position_buckets, max_position_embeddings }: DebertaConfig): number {
  const near = position_buckets / 2;
  const size = Math.abs(distance);
  const farShare = Math.log(size / near) / Math.log((max_position_embeddings - 1) / near);
  const bucket = size <= near ? size : near + Math.ceil(farShare * (near - 1));
  return Math.max(0, Math.min(position_buckets + Math.sign(distance) * bucket, 2 * position_buckets - 1));
}

function distanceInputs(length: number, config: DebertaConfig): Inputs {
  const [from, last] = [rowOfDistance(1 - length, config), rowOfDistance(length - 1, config)];
  // Each token's row of distances is a window on one falling run, from length - 1 to 1 - length.
  const falling = BigInt64Array.from({ length: 2 * length - 1 }, (_, at) =>
    BigInt(rowOfDistance(length - 1 - at, config) - from),
  );
  const rows = new BigInt64Array(length * length);
  for (let token = 0; token < length; token++) {
    rows.set(falling.subarray(length - 1 - token, 2 * length - 1 - token), token * length);
  }
  return {
    distanceRows: new ort.Tensor("int64", rows, [1, length, length]),
    distancesFrom: new ort.Tensor("int64", [BigInt(from)], [1]),
    distancesTo: new ort.Tensor("int64", [BigInt(last + 1)], [1]),
  };
}

/** What the graph takes for a sequence. The tokens' vectors are looked up here, in the file. */
export function inputsFor({ ids, types }: Tokens, config: ModelConfig, weights: Weights): Inputs {
  const width = config.hidden_size;
  const vectors = new Float32Array(ids.length * width);
  function add(table: string, rows: readonly number[]): void {
    const rowOf = weights.rowsOf(`embeddings.${table}_embeddings.weight`);
    for (const [token, row] of rows.entries()) {
      const vector = rowOf(row);
      for (let at = 0; at < width; at++) (vectors[token * width + at] as number) += vector[at] as number;
    }
  }

  add("word", ids);
  const tokens = new ort.Tensor("float32", vectors, [ids.length, width]);
  if (config.model_type === "deberta-v2") return { tokens, ...distanceInputs(ids.length, config) };
  add(
    "position",
    ids.map((_, token) => firstPosition(config) + token),
  );
  add("token_type", config.model_type === "bert" ? types : ids.map(() => 0));
  return { tokens };
}
