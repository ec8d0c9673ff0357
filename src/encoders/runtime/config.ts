import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

const Common = z.object({
  hidden_size: z.int(),
  num_attention_heads: z.int(),
  num_hidden_layers: z.int(),
  max_position_embeddings: z.int(),
  layer_norm_eps: z.number(),
  hidden_act: z.literal("gelu"),
  id2label: z.record(z.string(), z.string()).default({}),
});

const Bert = Common.extend({
  model_type: z.enum(["bert", "roberta", "xlm-roberta"]),
  pad_token_id: z.int().default(0),
  position_embedding_type: z.literal("absolute").optional(),
});

/** DeBERTa v3. Its older relatives share the type's name, and are refused by the fields in which they differ. */
const Deberta = Common.extend({
  model_type: z.literal("deberta-v2"),
  position_buckets: z.int().positive(),
  position_biased_input: z.literal(false),
  share_att_key: z.literal(true),
  conv_kernel_size: z.literal(0).optional(),
});
export type DebertaConfig = z.infer<typeof Deberta>;

const ModelConfig = z.discriminatedUnion("model_type", [Bert, Deberta]);
export type ModelConfig = z.infer<typeof ModelConfig>;

export function readConfig(folder: string): ModelConfig {
  const config = ModelConfig.safeParse(JSON.parse(readFileSync(join(folder, "config.json"), "utf8")));
  if (config.success) return config.data;
  const fields = config.error.issues.map(({ path }) => path.join(".")).join(", ");
  throw new Error(`config.json describes no BERT, RoBERTa or DeBERTa v3 model: see its ${fields}`);
}

/** RoBERTa numbers its positions from after the padding token. */
export function firstPosition(config: ModelConfig): number {
  return config.model_type === "roberta" || config.model_type === "xlm-roberta" ? config.pad_token_id + 1 : 0;
}
