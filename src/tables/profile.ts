import type { Cell, Column, Table, TableProfile } from "../core/table.ts";

function profileColumn(values: Cell[]): Omit<TableProfile["columns"][number], keyof Column> {
  let [min, max, sum, nulls]: [Cell, Cell, number | null, number] = [null, null, null, 0];
  for (const value of values) {
    if (value === null) {
      nulls++;
      continue;
    }
    if (min === null || value < min) min = value;
    if (max === null || value > max) max = value;
    if (typeof value === "number") sum = (sum ?? 0) + value;
  }
  // The last digits of a long sum of fractions are noise.
  return { nulls, min, max, sum: sum === null || Number.isInteger(sum) ? sum : Number(sum.toPrecision(13)) };
}

export function profileTable({ name, columns, rows }: Table): TableProfile {
  return {
    name,
    rows: rows.length,
    columns: columns.map(({ name, type, unit }, at) => ({
      name,
      type,
      unit,
      ...profileColumn(rows.map((row) => row[at] ?? null)),
    })),
  };
}
