// What lineage knows of a Python value: a flow, and for a frame or a dict the flows of the parts that have names.
import { isYear } from "../../text/labels.ts";
import { either, type Flow, isOrdinal, NOTHING } from "../lineage/flow.ts";
import type { Node } from "./tree.ts";

/** A constant's site is its source code. */
export type PythonFlow = Flow<string>;

export interface Value {
  /** What every part of it is made of. */
  flow: PythonFlow;
  columns: ReadonlyMap<string, PythonFlow>;
  /** A tuple's items, or those of each row of a zip, for unpacking. */
  items?: readonly Value[];
  /** The dotted name of a module or of something imported from one. */
  module?: string;
  /** A `def` or a lambda. */
  definition?: Node;
}

export function plain(flow: PythonFlow): Value {
  return { flow, columns: new Map() };
}

export const EMPTY: Value = plain(NOTHING);

export function isSourced({ flow, columns }: Value): boolean {
  return flow.sourced || [...columns.values()].some((column) => column.sourced);
}

/** One column or one number, whatever frame it was taken from. A frame's columns all count. */
export function flatten(value: Value): PythonFlow {
  return isSeries(value) ? value.flow : spread(value, [...value.columns.keys()]).flow;
}

/** A series remembers the columns beside it, since reset_index() brings its keys back. */
const SERIES = "\0series";

function isSeries({ columns }: Value): boolean {
  return columns.has(SERIES);
}

/** One column, by name. */
export function pick(value: Value, name: string): Value {
  const columns = new Map([...value.columns, [SERIES, NOTHING]]);
  columns.delete(name);
  return { flow: columnOf(value, name), columns };
}

export function only({ flow, columns }: Value, names: readonly string[]): Value {
  return { flow, columns: new Map([...columns].filter(([name]) => names.includes(name))) };
}

export function columnOf(value: Value, name: string): PythonFlow {
  const own = value.columns.get(name);
  if (!own) return { ...value.flow, sourced: isSourced(value) };
  return { ...either([own, value.flow]), sourced: own.sourced, unit: own.unit };
}

export function withColumn(value: Value, name: string, flow: PythonFlow): Value {
  return { flow: value.flow, columns: new Map([...value.columns, [name, flow]]) };
}

/** After a reshaping the columns named may be anywhere. Sort keys and years among them are let go. */
export function spread(value: Value, names: readonly string[]): Value {
  const moved = names.flatMap((name) => value.columns.get(name) ?? []);
  const loose = moved.map((flow) => {
    const values = flow.typed.map((typed) => typed.value);
    return isOrdinal(values) || values.every(isYear) ? { ...flow, typed: [] } : flow;
  });
  return { flow: either([value.flow, ...loose]), columns: value.columns };
}

/** One or another of these, or all of them in one container. */
export function merge(values: readonly Value[]): Value {
  const columns = new Map<string, PythonFlow>();
  for (const [name, flow] of values.flatMap((value) => [...value.columns])) {
    columns.set(name, either([columns.get(name) ?? NOTHING, flow]));
  }
  if (values.some((value) => value.columns.size > 0 && !isSeries(value))) columns.delete(SERIES);
  const [items, ...others] = values.flatMap((value) => (value.items ? [value.items] : []));
  const isTuple = items && values.every((value) => value.items?.length === items.length || isBlank(value));
  return {
    flow: either(values.map(({ flow }) => flow)),
    columns,
    items: isTuple ? items.map((item, index) => merge([item, ...others.map((row) => row[index] ?? EMPTY)])) : undefined,
  };
}

function isBlank({ flow, columns }: Value): boolean {
  return !flow.sourced && flow.typed.length + flow.texts.length + columns.size === 0;
}

export function tuple(items: readonly Value[]): Value {
  return { ...merge(items), items };
}

export function withoutUnits({ flow, columns }: Value): Value {
  const bare = [...columns].map(([name, column]): [string, PythonFlow] => [name, { ...column, unit: null }]);
  return { flow: { ...flow, unit: null }, columns: new Map(bare) };
}
