import type { Cell, Column } from "../../core/table.ts";
import type { ColumnDescription, TableDescription, TableInfo } from "../engine.ts";
import type { Staged } from "../staging.ts";
import type { DuckDb } from "./database.ts";
import { identifier } from "./quote.ts";

const SAMPLE_ROWS = 5;
const MOST_VALUES = 60;
const EXAMPLES = 8;
/** Exact counts of distinct values take memory in step with the rows. */
const EXACT_UP_TO_BYTES = 32 * 2 ** 20;

/** Profiles every column in one pass. */
export async function describe(
  database: DuckDb,
  table: TableInfo,
  { bytes }: Pick<Staged, "bytes">,
  signal?: AbortSignal,
): Promise<TableDescription> {
  const exact = bytes <= EXACT_UP_TO_BYTES;
  const from = `FROM ${identifier(table.name)}`;
  const measures = table.columns.map((column) => measuresOf(column, exact));
  const profile = await database.own(`SELECT count(*), ${measures.flat().join()} ${from}`, signal);
  const sample = await database.own(`${from} LIMIT ${SAMPLE_ROWS}`, signal);
  const [count, ...cells] = profile.rows[0] ?? [];
  const rows = Number(count);
  const columns = table.columns.map((column, index): ColumnDescription => {
    const own: Cell[] = cells.splice(0, measures[index]?.length);
    const [filled, min = null, max = null, sum = null, estimate, frequent] = own;
    const values: string[] = JSON.parse(String(frequent ?? "[]")) ?? [];
    const isComplete = column.type === "text" && values.length <= MOST_VALUES;
    return {
      ...column,
      nulls: rows - Number(filled),
      min,
      max,
      sum: sum === null ? null : Number(sum),
      distinct: isComplete ? values.length : Math.min(Number(estimate), Number(filled)),
      values: isComplete ? values.sort() : values.slice(0, EXAMPLES),
    };
  });
  return { ...table, rows, columns, sample: sample.rows };
}

function measuresOf({ name, type }: Column, exact: boolean): string[] {
  const column = identifier(name);
  const value = type === "text" ? `${column}::VARCHAR` : column;
  return [
    `count(${value})`,
    `min(${value})`,
    `max(${value})`,
    type === "integer" ? `sum(${value})` : type === "number" ? `fsum(${value})` : "NULL",
    // count(DISTINCT) sets up a hash table for each column, which for a few hundred columns takes gigabytes.
    exact ? `coalesce(list_unique(list(${value})), 0)` : `approx_count_distinct(${value})`,
    type === "text" ? `to_json(approx_top_k(${value}, ${MOST_VALUES + 1}))` : "NULL",
  ];
}
