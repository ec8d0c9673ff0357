// What a value is made of, as far as lineage cares, and how that carries through a computation.
import { distinctBy } from "../../core/lists.ts";

/** A number that was typed into the code, or computed from such numbers alone. */
export interface Typed {
  /** NaN when it cannot be told. */
  value: number;
  /** The literals that it was computed from. */
  parts: number[];
}

/** A typed number that was combined with data. `Site` is the place in the code. */
export interface Constant<Site> extends Typed {
  role: "factor" | "divisor" | "term" | "cap";
  site: Site;
}

export interface Flow<Site> {
  /** On some row it depends on a source's cells or row count. */
  sourced: boolean;
  /** Typed numbers that can come out as the value itself. */
  typed: Typed[];
  /** Typed text that can come out as the value, or within it. */
  texts: string[];
  constants: Constant<Site>[];
  unit: string | null;
}

export const NOTHING: Flow<never> = { sourced: false, typed: [], texts: [], constants: [], unit: null };
export const SOURCED: Flow<never> = { ...NOTHING, sourced: true };
export const UNKNOWN: Flow<never> = { ...NOTHING, typed: [{ value: Number.NaN, parts: [] }] };

/** Past this many, a set of typed numbers is no longer followed one by one. */
const MOST_TYPED = 400;

export function typedNumbers(...values: number[]): Flow<never> {
  return { ...NOTHING, typed: values.map((value) => ({ value, parts: [value] })) };
}

/** The outcome of a test. Whatever it is multiplied by is the value. */
export const FLAG: Flow<never> = typedNumbers(0, 1);

/** A value that is one or another of these, as from CASE or UNION. */
export function either<Site>(flows: readonly Flow<Site>[]): Flow<Site> {
  const units = new Set(flows.filter((flow) => flow.sourced).map((flow) => flow.unit));
  return {
    sourced: flows.some((flow) => flow.sourced),
    typed: distinct(flows.flatMap((flow) => flow.typed)),
    texts: [...new Set(flows.flatMap((flow) => flow.texts))],
    constants: [...new Set(flows.flatMap((flow) => flow.constants))],
    unit: units.size === 1 ? ([...units][0] ?? null) : null,
  };
}

function distinct(typed: readonly Typed[]): Typed[] {
  return distinctBy(typed, (item) => item.value);
}

/** The same value read as a number: '39894' is then as good as 39894, and '2024年' or 'FY2024' can yield its year. */
export function asNumber<Site>(flow: Flow<Site>): Flow<Site> {
  const values = flow.texts.flatMap((text) => {
    const runs = text.replaceAll(",", "").match(/-?\d+(\.\d+)?(e[-+]?\d+)?/gi) ?? [];
    return runs.length > 1 ? [Number.NaN] : runs.map(Number);
  });
  return { ...flow, texts: [], typed: distinct([...flow.typed, ...typedNumbers(...values).typed]) };
}

/** A function of one value. Applied to typed numbers alone, it gives typed numbers. */
export function mapped<Site>(flow: Flow<Site>, apply: (value: number) => number): Flow<Site> {
  if (flow.sourced) return flow;
  return { ...flow, typed: distinct(flow.typed.map(({ value, parts }) => ({ value: apply(value), parts }))) };
}

export const MATHS: ReadonlyMap<string, (value: number) => number> = new Map([
  ["sqrt", Math.sqrt],
  ["cbrt", Math.cbrt],
  ["exp", Math.exp],
  ["ln", Math.log],
  ["log2", Math.log2],
  ["log10", Math.log10],
]);

/** The sum or mean over a source's rows. Of flags or scores it counts rows; of other literals it is they in disguise. */
export function total<Site>(flow: Flow<Site>): Flow<Site> {
  const values = asNumber(flow).typed.map(({ value }) => value);
  const counts = isOrdinal(values) || values.every((value) => value === 0 || value === 100);
  return counts && !flow.sourced ? SOURCED : flow;
}

/** The greatest or the least of data and typed limits. */
export function capped<Site>(args: readonly Flow<Site>[], site: Site): Flow<Site> {
  const data = args.filter((flow) => flow.sourced);
  const caps = either(args.filter((flow) => !flow.sourced).map(asNumber)).typed;
  if (data.length === 0 || caps.some(({ value }) => Number.isNaN(value))) return either(args);
  return either([
    ...data,
    { ...NOTHING, constants: caps.map((cap): Constant<Site> => ({ ...cap, role: "cap", site })) },
  ]);
}

/** A range, as for a calendar or a row of bins to join the data to. */
export function series<Site>(args: readonly Flow<Site>[], inclusive: boolean): Flow<Site> {
  if (args.some((flow) => flow.sourced)) return either(args.filter((flow) => flow.sourced));
  if (args.every((flow) => flow.typed.length === 0)) return NOTHING;
  if (args.some((flow) => flow.typed.length !== 1)) return UNKNOWN;
  const values = args.map((flow) => flow.typed[0]?.value ?? Number.NaN);
  const [start = 0, stop = 0, step = 1] = values.length === 1 ? [0, ...values] : values;
  const length = inclusive ? Math.floor((stop - start) / step) + 1 : Math.ceil((stop - start) / step);
  if (!(length <= MOST_TYPED)) return UNKNOWN;
  return typedNumbers(...Array.from({ length }, (_, index) => start + index * step));
}

const OPERATIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "^": (a, b) => a ** b,
} satisfies Record<string, (a: number, b: number) => number>;

export type Operator = keyof typeof OPERATIONS;

export function arithmetic<Site>(operator: Operator, first: Flow<Site>, second: Flow<Site>, site: Site): Flow<Site> {
  const [left, right] = [asNumber(first), asNumber(second)];
  if (!left.sourced && !right.sourced) return folded(operator, left, right);

  const only = (flow: Flow<Site>, value: number): boolean =>
    !flow.sourced && flow.typed.length > 0 && flow.typed.every((item) => item.value === value);
  // The data is named, but has no say in the result.
  if ((operator === "*" && only(right, 0)) || (operator !== "+" && operator !== "-" && only(left, 0))) {
    return typedNumbers(0);
  }
  if (operator === "^" && (only(right, 0) || only(left, 1))) return typedNumbers(1);

  const additive = operator === "+" || operator === "-";
  const data = either([left, right].filter((flow) => flow.sourced));
  const fixed = [left, right].find((flow) => !flow.sourced)?.typed ?? [];
  const divides = (operator === "/" || operator === "%") && left.sourced;
  const role = additive ? "term" : divides ? "divisor" : "factor";
  const known = fixed.filter(({ value }) => !Number.isNaN(value));
  return {
    ...data,
    typed: distinct([...data.typed, ...fixed.filter((item) => !known.includes(item))]),
    constants: [...data.constants, ...known.map((item): Constant<Site> => ({ ...item, role, site }))],
    // A difference of two percentages is in points.
    unit: additive && fixed.length === 0 && !(operator === "-" && /[%％]/.test(data.unit ?? "")) ? data.unit : null,
  };
}

function folded<Site>(operator: Operator, left: Flow<Site>, right: Flow<Site>): Flow<Site> {
  if (left.typed.length * right.typed.length > MOST_TYPED) return UNKNOWN;
  // One side is a date or an interval, which the other only shifts.
  if (left.typed.length === 0 || right.typed.length === 0) return either([left, right]);
  const typed = left.typed.flatMap((a) =>
    right.typed.map((b) => ({
      value: Number(OPERATIONS[operator](a.value, b.value).toPrecision(12)),
      parts: [...new Set([...a.parts, ...b.parts])],
    })),
  );
  return { ...NOTHING, typed: distinct(typed) };
}

/** 0 or 1 onwards without a hole, as in flags, ranks, scores and sort keys. */
export function isOrdinal(values: readonly number[]): boolean {
  const steps = [...new Set(values.filter((value) => value !== 0 && value !== -1))].sort((a, b) => a - b);
  return steps.every((value, index) => value === index + 1);
}

/** At most two significant digits, or a quarter of a power of ten's multiple: 80, 1500, 0.05, 125. */
export function isRound(value: number): boolean {
  return /^(\d\d?|\d[27]5)$/.test(
    Math.abs(value)
      .toExponential()
      .replace(/\.|e.*/g, ""),
  );
}
