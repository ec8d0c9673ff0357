// Models of a few kilobytes, in the files and layouts of the real ones, and their arithmetic done plainly.
type Family = "bert" | "xlm-roberta" | "deberta-v2";
type Matrix = number[][];

const [WIDTH, HEADS, LAYERS, POSITIONS, BUCKETS] = [16, 2, 2, 24, 8];
const WORDS = ["[UNK]", "[CLS]", "[SEP]", ..."the ferry pier runs rests late at dawn".split(" ")];

const special = (id: string, type_id = 0) => ({ SpecialToken: { id, type_id } });
const single = [special("[CLS]"), { Sequence: { id: "A", type_id: 0 } }, special("[SEP]")];
const TOKENIZER = {
  added_tokens: WORDS.slice(0, 3).map((content, id) => ({ id, content, special: true, normalized: false })),
  normalizer: null,
  decoder: null,
  pre_tokenizer: { type: "WhitespaceSplit" },
  post_processor: {
    type: "TemplateProcessing",
    single,
    pair: [...single, { Sequence: { id: "B", type_id: 1 } }, special("[SEP]", 1)],
  },
  model: { type: "WordPiece", unk_token: "[UNK]", vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])) },
};

const dot = (a: number[], b: number[]) => a.reduce((sum, value, at) => sum + value * b[at]!, 0);
const plus = (a: number[], b: number[]) => a.map((value, at) => value + b[at]!);

export function softmax(values: number[]): number[] {
  const total = values.reduce((sum, value) => sum + Math.exp(value), 0);
  return values.map((value) => Math.exp(value) / total);
}

/** x times the normal distribution's integral up to x, by the midpoint rule. */
function gelu(x: number): number {
  let area = 0;
  for (let step = 0.5; step < 400; step++) area += Math.exp(-(((step * x) / 400) ** 2) / 2) * (x / 400);
  return x * (0.5 + area / Math.sqrt(2 * Math.PI));
}

/** Values are multiples of 1/256, which 16 bits hold exactly. */
function halfBits(value: number): number {
  if (value === 0) return 0;
  const exponent = Math.floor(Math.log2(Math.abs(value)));
  return (value < 0 ? 0x8000 : 0) | ((exponent + 15) << 10) | ((Math.abs(value) / 2 ** exponent - 1) * 1024);
}

function safetensors(tensors: Map<string, Matrix>, prefix: string, dtype: "F16" | "F32"): Buffer {
  const header: Record<string, unknown> = { __metadata__: { format: "pt" } };
  const data: Buffer[] = [];
  for (const [name, rows] of tensors) {
    const values = dtype === "F32" ? Float32Array.from(rows.flat()) : Uint16Array.from(rows.flat(), halfBits);
    const start = Buffer.concat(data).length;
    const shape = /bias|LayerNorm/.test(name) ? [rows[0]!.length] : [rows.length, rows[0]!.length];
    header[name.startsWith("classifier") ? name : prefix + name] = {
      dtype,
      shape,
      data_offsets: [start, start + values.byteLength],
    };
    data.push(Buffer.from(values.buffer));
  }
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...data]);
}

/** With no labels, a bare encoder. Weights are drawn as the arithmetic first asks for them. */
export function tinyModel(family: Family, labels: string[] = []) {
  const isDeberta = family === "deberta-v2";
  const tensors = new Map<string, Matrix>();
  let seed = 13;
  function weights(name: string, height: number, width: number, centre = 0): Matrix {
    const draw = () => {
      seed = (seed * 48271) % 2147483647;
      return centre + ((seed % 193) - 96) / 256;
    };
    if (!tensors.has(name))
      tensors.set(
        name,
        Array.from({ length: height }, () => Array.from({ length: width }, draw)),
      );
    return tensors.get(name)!;
  }
  function linear(x: number[], name: string, width = WIDTH): number[] {
    return plus(
      weights(`${name}.weight`, width, x.length).map((row) => dot(row, x)),
      weights(`${name}.bias`, 1, width)[0]!,
    );
  }
  function normalize(x: number[], name: string): number[] {
    const centred = x.map((value) => value - x.reduce((a, b) => a + b) / WIDTH);
    const spread = Math.sqrt(dot(centred, centred) / WIDTH + 1e-5);
    const [gain] = weights(`${name}.weight`, 1, WIDTH, 1);
    return plus(
      centred.map((value, at) => (value / spread) * gain![at]!),
      weights(`${name}.bias`, 1, WIDTH)[0]!,
    );
  }
  function distanceVector(distance: number): number[] {
    const [size, near] = [Math.abs(distance), BUCKETS / 2];
    const far = Math.ceil((Math.log(size / near) / Math.log((POSITIONS - 1) / near)) * (near - 1)) + near;
    const row = BUCKETS + Math.sign(distance) * (size > near ? far : size);
    return normalize(weights("encoder.rel_embeddings.weight", 2 * BUCKETS, WIDTH)[row]!, "encoder.LayerNorm");
  }
  function attend(tokens: Matrix, from: number, head: number, layer: string): number[] {
    const size = WIDTH / HEADS;
    const as = (role: string, x: number[]) =>
      linear(x, `${layer}.attention.self.${role}${isDeberta ? "_proj" : ""}`).slice(head * size, (head + 1) * size);
    const query = as("query", tokens[from]!);
    const scores = tokens.map((token, to) => {
      if (!isDeberta) return dot(query, as("key", token)) / Math.sqrt(size);
      const [key, distance] = [as("key", token), distanceVector(from - to)];
      return (
        (dot(query, key) + dot(query, as("key", distance)) + dot(as("query", distance), key)) / Math.sqrt(3 * size)
      );
    });
    return softmax(scores)
      .map((share, to) => as("value", tokens[to]!).map((value) => value * share))
      .reduce(plus);
  }

  /** The mean of the tokens' vectors, or the logits. */
  function compute(first: string, second?: string): number[] {
    const firstWords = ["[CLS]", ...first.split(" "), "[SEP]"];
    let tokens = [...firstWords, ...(second ? [...second.split(" "), "[SEP]"] : [])].map((word, at) => {
      const parts = [weights("embeddings.word_embeddings.weight", WORDS.length, WIDTH)[WORDS.indexOf(word)]!];
      if (!isDeberta) {
        const [position, type] = family === "bert" ? [at, Number(at >= firstWords.length)] : [at + 2, 0];
        parts.push(weights("embeddings.position_embeddings.weight", POSITIONS, WIDTH)[position]!);
        parts.push(weights("embeddings.token_type_embeddings.weight", 2, WIDTH)[type]!);
      }
      return normalize(parts.reduce(plus), "embeddings.LayerNorm");
    });
    for (let index = 0; index < LAYERS; index++) {
      const layer = `encoder.layer.${index}`;
      tokens = tokens.map((token, at, all) => {
        const attended = Array.from({ length: HEADS }, (_, head) => attend(all, at, head, layer)).flat();
        const x = normalize(
          plus(token, linear(attended, `${layer}.attention.output.dense`)),
          `${layer}.attention.output.LayerNorm`,
        );
        const wide = linear(x, `${layer}.intermediate.dense`, 2 * WIDTH).map(gelu);
        return normalize(plus(x, linear(wide, `${layer}.output.dense`)), `${layer}.output.LayerNorm`);
      });
    }
    if (labels.length === 0) return tokens.reduce(plus).map((sum) => sum / tokens.length);
    const [pooler, classifier] =
      family === "xlm-roberta" ? ["classifier.dense", "classifier.out_proj"] : ["pooler.dense", "classifier"];
    return linear(linear(tokens[0]!, pooler).map(isDeberta ? gelu : Math.tanh), classifier, labels.length);
  }

  compute("the ferry", "runs");
  const config = {
    model_type: family,
    hidden_size: WIDTH,
    num_attention_heads: HEADS,
    num_hidden_layers: LAYERS,
    max_position_embeddings: POSITIONS,
    layer_norm_eps: 1e-5,
    hidden_act: "gelu",
    pad_token_id: 1,
    id2label: { ...labels },
    ...(isDeberta && { position_buckets: BUCKETS, position_biased_input: false, share_att_key: true }),
  };
  const prefix =
    labels.length === 0 ? "" : { bert: "bert.", "xlm-roberta": "roberta.", "deberta-v2": "deberta." }[family];
  const files = {
    "config.json": Buffer.from(JSON.stringify(config)),
    "tokenizer.json": Buffer.from(JSON.stringify(TOKENIZER)),
    "model.safetensors": safetensors(tensors, prefix, isDeberta ? "F16" : "F32"),
  };
  return { files, compute };
}
