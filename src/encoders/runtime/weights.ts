import { openSync, readSync } from "node:fs";
import { z } from "zod";

const Entry = z.object({
  dtype: z.enum(["F32", "F16"]),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});
type Entry = z.infer<typeof Entry>;

/** A classifier's file puts the family's name before its encoder's tensors, and a bare encoder's does not. */
const FAMILY = /^(bert|roberta|deberta)\./;
/** The tables of positions and of token types are this small, and every token needs a row of each. */
const MOST_ROWS_KEPT = 1024;
const MOST_HEADER_BYTES = 100e6;

/** The value of each IEEE 754 half-precision bit pattern. */
const HALVES = Float32Array.from({ length: 2 ** 16 }, (_, bits) => {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 0x1f, (bits & 0x3ff) / 0x400];
  if (exponent === 0x1f) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return exponent === 0 ? sign * fraction * 2 ** -14 : sign * (1 + fraction) * 2 ** (exponent - 15);
});

/** A safetensors file, read piece by piece: the table of word embeddings is most of it, and is never loaded. */
export class Weights {
  readonly #file: number;
  readonly #dataStart: number;
  readonly #kept = new Map<string, Float32Array>();
  readonly #entries: Map<string, unknown>;

  constructor(path: string) {
    this.#file = openSync(path, "r");
    const headerBytes = Number(this.#fill(new BigUint64Array(1), 0)[0]);
    if (headerBytes > MOST_HEADER_BYTES) throw new Error("model.safetensors is damaged");
    const header: object = JSON.parse(this.#fill(Buffer.alloc(headerBytes), 8).toString());
    this.#dataStart = 8 + headerBytes;
    this.#entries = new Map(Object.entries(header).map(([name, entry]) => [name.replace(FAMILY, ""), entry]));
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  shape(name: string): number[] {
    return this.#entry(name).shape;
  }

  whole(name: string): Float32Array {
    const entry = this.#entry(name);
    return this.#read(
      entry,
      0,
      entry.shape.reduce((count, size) => count * size, 1),
    );
  }

  /** Reads single rows of a matrix. */
  rowsOf(name: string): (row: number) => Float32Array {
    const entry = this.#entry(name);
    const [height = 0, width = 0] = entry.shape;
    if (height <= MOST_ROWS_KEPT && !this.#kept.has(name)) this.#kept.set(name, this.whole(name));
    const kept = this.#kept.get(name);
    return (row) => {
      if (row >= height) throw new Error(`${name} has no row ${row}`);
      return kept?.subarray(row * width, (row + 1) * width) ?? this.#read(entry, row * width, width);
    };
  }

  #entry(name: string): Entry {
    const entry = Entry.safeParse(this.#entries.get(name));
    if (!entry.success) throw new Error(`model.safetensors has no ${name} in 16 or 32 bits`);
    return entry.data;
  }

  #read({ dtype, data_offsets: [offset] }: Entry, from: number, count: number): Float32Array {
    const values = new Float32Array(count);
    if (dtype === "F32") return this.#fill(values, this.#dataStart + offset + from * 4);
    const halves = this.#fill(new Uint16Array(count), this.#dataStart + offset + from * 2);
    for (let at = 0; at < count; at++) values[at] = HALVES[halves[at] as number] as number;
    return values;
  }

  #fill<T extends NodeJS.TypedArray>(array: T, position: number): T {
    const read = readSync(this.#file, array, 0, array.byteLength, position);
    if (read < array.byteLength) throw new Error("model.safetensors is cut short");
    return array;
  }
}
