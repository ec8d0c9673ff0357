// What the calls of pandas, NumPy and Python itself do to lineage. Literals given to any other call are parameters.
import { wordsIn } from "../../text/pattern.ts";
import {
  arithmetic,
  asNumber,
  capped,
  either,
  FLAG,
  MATHS,
  mapped,
  NOTHING,
  type Operator,
  SOURCED,
  series,
  total,
  UNKNOWN,
} from "../lineage/flow.ts";
import {
  EMPTY,
  flatten,
  isSourced,
  merge,
  plain,
  spread,
  tuple,
  type Value,
  withColumn,
  withoutUnits,
} from "./value.ts";

export interface PythonCall {
  name: string;
  /** The module's dotted name for a function, "" for a built-in; undefined for a method. */
  module: string | undefined;
  receiver: Value;
  args: Value[];
  keywords: ReadonlyMap<string, Value>;
  code: string;
}

const OPERATOR_METHODS: ReadonlyMap<string, Operator> = new Map([
  ...["add", "radd"].map((name) => [name, "+"] as const),
  ...["sub", "subtract", "rsub"].map((name) => [name, "-"] as const),
  ...["mul", "multiply", "rmul"].map((name) => [name, "*"] as const),
  ...["div", "divide", "truediv", "floordiv"].map((name) => [name, "/"] as const),
  ...["pow", "power"].map((name) => [name, "^"] as const),
]);

const namesOf = (list: string): ReadonlySet<string> => new Set(wordsIn(list));

/** Data out of nowhere: random numbers, parsed text, code in strings. */
const CONJURES =
  /^(eval|exec|ord|loads?|literal_eval|read_\w+|(load|genfrom)txt|from(string|buffer)|(load|make|fetch)_\w+|rvs)$/;
const CONTAINS = namesOf(`
  DataFrame Series Index from_dict from_records array asarray concat concatenate merge stack hstack vstack column_stack
  append extend update insert setdefault join combine_first list tuple set sorted reversed str repr format sum mean
  repeat tile`);
/** Of those, the ones whose further arguments are options, and the ones that hold nothing new when they are methods. */
const CONTAINS_FIRST = namesOf("DataFrame Series Index array asarray repeat tile sum mean");
const NOT_AS_METHODS = namesOf("sum mean stack repeat");
const TESTS = namesOf(
  "isin between isna isnull notna notnull contains startswith endswith eq ne lt le gt ge duplicated sign",
);
const COUNTS = namesOf("size count nunique value_counts cumcount ngroup rank crosstab");
const TOTALS = namesOf("sum mean cumsum");
/** What a module of random numbers offers that makes up no values. */
const SAMPLES = namesOf("seed choice permutation shuffle sample default_rng RandomState");
const RESHAPES = namesOf("rename agg aggregate melt pivot pivot_table set_index");
const MIXES = namesOf("stack unstack transpose to_numpy set_axis add_prefix add_suffix describe dot itertuples");
const LOSES_UNITS = namesOf(
  "pct_change corr cov var prod cumprod skew kurt agg aggregate describe apply transform map pipe",
);
const BEYOND_FLAGS = /\d{2}|[2-9]/;

export function operate(operator: Operator, left: Value, right: Value, code: string): Value {
  const flow = arithmetic(operator, flatten(left), flatten(right), code);
  const { columns } = merge([left, right]);
  return flow.sourced ? { flow, columns: withoutUnits({ flow, columns }).columns } : plain(flow);
}

export function resultOf(call: PythonCall): Value {
  const { name, module, receiver, args, keywords, code } = call;
  const isMethod = module === undefined;
  const operands = isMethod ? [receiver, ...args] : args;
  const [first = EMPTY, second = EMPTY, third = EMPTY] = operands;
  const named = (...names: string[]): Value[] => names.flatMap((key) => keywords.get(key) ?? []);
  const data = [...operands, ...keywords.values()].filter(isSourced);

  const operator = OPERATOR_METHODS.get(name);
  if (operator && operands.length === 2) return operate(operator, first, second, code);
  if (module?.includes("random") && !SAMPLES.has(name)) {
    return plain(UNKNOWN);
  }
  if (CONJURES.test(name) && !(isMethod && isSourced(receiver))) return plain(UNKNOWN);
  if (TESTS.has(name)) return plain(data.length > 0 ? FLAG : UNKNOWN);
  if (name === "len") return data.length > 0 ? plain(SOURCED) : EMPTY;
  if (COUNTS.has(name) && data.length > 0) return withoutUnits({ flow: SOURCED, columns: first.columns });
  const maths = MATHS.get(name === "log" ? "ln" : name);
  if (maths) return withoutUnits({ ...first, flow: mapped(asNumber(first.flow), maths) });

  switch (name) {
    case "assign":
    case "dict":
      return [...keywords].reduce((frame, [key, value]) => withColumn(frame, key, flatten(value)), first);
    case "DataFrame": {
      const names = keywords.get("columns")?.flow.texts ?? [];
      if (names.length !== first.items?.length) break;
      return first.items.reduce((frame, item, index) => withColumn(frame, names[index] ?? "", flatten(item)), EMPTY);
    }
    case "zip":
      return tuple(args);
    case "enumerate":
      return tuple([plain(FLAG), first]);
    case "range":
    case "arange":
      return plain(series(args.map(flatten), false));
    case "linspace":
      return merge(args.slice(0, 2));
    case "int":
    case "float":
    case "Decimal":
    case "to_numeric":
      return { ...first, flow: asNumber(first.flow) };
    case "eval":
      return merge([receiver, plain(BEYOND_FLAGS.test(second.flow.texts.join()) ? UNKNOWN : NOTHING)]);
    case "full":
    case "full_like":
      return merge([...args.slice(1, 2), ...named("fill_value")]);
    case "where":
    case "mask":
    case "select":
      return merge([...(isMethod ? [receiver] : [second]), third, ...named("other", "default")]);
    case "fillna":
    case "get":
      return merge([receiver, name === "get" ? third : second, ...named("value")]);
    case "replace":
      return merge([receiver, plain(flatten(args.at(-1) ?? EMPTY)), ...named("value")]);
    case "clip":
      return { ...first, flow: capped([...operands, ...named("lower", "upper")].map(flatten), code) };
    case "map":
    case "apply":
    case "transform":
    case "pipe":
      // A function among the arguments has been followed already, and a dict's values replace the data.
      if (!isMethod) return first;
      if (second.module === undefined && (isSourced(second) || second.flow.typed.length + second.columns.size > 0)) {
        return isSourced(second) ? second : plain(flatten(second));
      }
      break;
    case "cut":
    case "qcut":
      return plain(either([SOURCED, { ...NOTHING, texts: merge(named("labels")).flow.texts }]));
  }
  if (/^(max|min)(imum)?$/.test(name) && !isMethod) return plain(capped(args.map(flatten), code));
  if (TOTALS.has(name) && !first.flow.sourced && total(first.flow).sourced && first.flow.typed.length > 0) {
    return { flow: SOURCED, columns: first.columns };
  }
  if (CONTAINS.has(name) && !(isMethod && NOT_AS_METHODS.has(name))) {
    const parts = CONTAINS_FIRST.has(name) ? args.slice(0, 1) : operands;
    const kept = /^(merge|join)$/.test(name) && isSourced(first) ? operands.slice(0, 2) : parts;
    return merge([...kept, ...named("data"), ...(name === "format" ? keywords.values() : [])]);
  }
  if (data.length === 0) return isMethod || /^(round|abs|floor|ceil)$/.test(name) ? first : EMPTY;

  let result = merge([...new Set([...(isMethod ? [receiver] : []), ...data, ...named("fill_value")])]);
  const mentioned = [...args, ...keywords.values()].flatMap((arg) => [...arg.flow.texts, ...arg.columns.keys()]);
  if (RESHAPES.has(name)) result = spread(result, mentioned);
  if (MIXES.has(name) || name === "melt" || keywords.has("axis")) result = spread(result, [...result.columns.keys()]);
  const keepsUnits = isMethod ? !LOSES_UNITS.has(name) : /^(round|abs)$/.test(name);
  return keepsUnits ? result : withoutUnits(result);
}
