import type { Cell, Table, TableProfile } from "../../core/table.ts";

function profileColumn(values: Cell[]): Omit<TableProfile["columns"][number], "name" | "type" | "unit"> {
  const present = values.filter((value) => value !== null);
  const [first = null] = present;
  const numbers = present.filter((value) => typeof value === "number");
  const sum = numbers.reduce((total, value) => total + value, 0);
  return {
    nulls: values.length - present.length,
    min: first === null ? null : present.reduce((least, value) => (value < least ? value : least)),
    max: first === null ? null : present.reduce((most, value) => (value > most ? value : most)),
    // The last digits of a long sum of fractions are noise.
    sum: numbers.length === 0 ? null : Number.isInteger(sum) ? sum : Number(sum.toPrecision(13)),
  };
}

export function profileTable({ name, columns, rows }: Table): TableProfile {
  return {
    name,
    rows: rows.length,
    columns: columns.map((column, at) => ({ ...column, ...profileColumn(rows.map((row) => row[at] ?? null)) })),
  };
}
