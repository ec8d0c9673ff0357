import { PbfWriter } from "pbf";

/** A tensor of the graph, by its name. */
export type Tensor = string;
type Data = Float32Array | Int8Array | BigInt64Array;
type Attributes = Record<string, number | number[] | { float: number }>;

/** Operators that the runtime adds to the standard. */
const RUNTIME_DOMAIN = "com.microsoft";
const RUNTIME_OPERATORS = ["Gelu", "DynamicQuantizeMatMul"];

// The numbers of onnx.proto.
const MODEL = { irVersion: 1, graph: 7, opset: 8 };
const OPSET = { domain: 1, version: 2 };
const GRAPH = { node: 1, name: 2, initializer: 5, input: 11, output: 12 };
const NODE = { input: 1, output: 2, operator: 4, attribute: 5, domain: 7 };
const ATTRIBUTE = { name: 1, float: 2, int: 3, ints: 8, type: 20 };
const ATTRIBUTE_TYPE = { float: 1, int: 2, ints: 7 };
const TENSOR = { dims: 1, type: 2, name: 8, data: 9 };
const ELEMENT = { float32: 1, int8: 3, int64: 7 };
const VALUE = { name: 1, type: 2, tensorType: 1, element: 1, shape: 2, dim: 1, size: 1, symbol: 2 };
const LENGTH_DELIMITED = 2;

/** A protocol buffer, as pieces: weights are large, and are copied only once, when the pieces are joined. */
type Pieces = Uint8Array[];

function written(write: (writer: PbfWriter) => void): Pieces {
  const writer = new PbfWriter();
  write(writer);
  return [writer.finish()];
}

const int = (field: number, value: number): Pieces => written((writer) => writer.writeVarintField(field, value));
const text = (field: number, value: string): Pieces => written((writer) => writer.writeStringField(field, value));

function nested(field: number, ...content: Pieces[]): Pieces {
  const pieces = content.flat();
  const head = written((writer) => {
    writer.writeTag(field, LENGTH_DELIMITED);
    writer.writeVarint(pieces.reduce((bytes, piece) => bytes + piece.length, 0));
  });
  return [...head, ...pieces];
}

function attribute(name: string, value: Attributes[string]): Pieces {
  const typed = (type: number, ...content: Pieces[]): Pieces =>
    nested(NODE.attribute, text(ATTRIBUTE.name, name), int(ATTRIBUTE.type, type), ...content);
  if (typeof value === "number") return typed(ATTRIBUTE_TYPE.int, int(ATTRIBUTE.int, value));
  if (Array.isArray(value)) return typed(ATTRIBUTE_TYPE.ints, ...value.map((item) => int(ATTRIBUTE.ints, item)));
  return typed(
    ATTRIBUTE_TYPE.float,
    written((writer) => writer.writeFloatField(ATTRIBUTE.float, value.float)),
  );
}

function declaration(field: number, name: string, element: number, shape?: (number | string)[]): Pieces {
  const dims = shape?.map((size) =>
    nested(VALUE.dim, typeof size === "string" ? text(VALUE.symbol, size) : int(VALUE.size, size)),
  );
  const type = nested(VALUE.tensorType, int(VALUE.element, element), dims ? nested(VALUE.shape, ...dims) : []);
  return nested(field, text(VALUE.name, name), nested(VALUE.type, type));
}

function elementOf(data: Data): number {
  if (data instanceof Float32Array) return ELEMENT.float32;
  return data instanceof Int8Array ? ELEMENT.int8 : ELEMENT.int64;
}

/** Writes an ONNX model, one operator after another. */
export class OnnxGraph {
  readonly #fields: Pieces[] = [];

  /** A size that is given by name differs from run to run. */
  input(name: string, element: keyof typeof ELEMENT, shape: (number | string)[]): Tensor {
    this.#fields.push(declaration(GRAPH.input, name, ELEMENT[element], shape));
    return name;
  }

  constant(data: Data, shape: number[]): Tensor {
    const name = this.#newName();
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const head = [text(TENSOR.name, name), int(TENSOR.type, elementOf(data)), ...shape.map((n) => int(TENSOR.dims, n))];
    this.#fields.push(nested(GRAPH.initializer, ...head, nested(TENSOR.data, [bytes])));
    return name;
  }

  integers(...values: number[]): Tensor {
    return this.constant(BigInt64Array.from(values, BigInt), [values.length]);
  }

  op(operator: string, inputs: Tensor[], attributes: Attributes = {}): Tensor {
    const name = this.#newName();
    this.#fields.push(
      nested(
        GRAPH.node,
        ...inputs.map((input) => text(NODE.input, input)),
        text(NODE.output, name),
        text(NODE.operator, operator),
        text(NODE.domain, RUNTIME_OPERATORS.includes(operator) ? RUNTIME_DOMAIN : ""),
        ...Object.entries(attributes).map(([key, value]) => attribute(key, value)),
      ),
    );
    return name;
  }

  serialize(output: Tensor): Buffer {
    return Buffer.concat([
      ...int(MODEL.irVersion, 8),
      ...nested(MODEL.opset, int(OPSET.version, 17)),
      ...nested(MODEL.opset, text(OPSET.domain, RUNTIME_DOMAIN), int(OPSET.version, 1)),
      ...nested(
        MODEL.graph,
        text(GRAPH.name, "encoder"),
        ...this.#fields,
        declaration(GRAPH.output, output, ELEMENT.float32),
      ),
    ]);
  }

  #newName(): string {
    return `t${this.#fields.length}`;
  }
}
