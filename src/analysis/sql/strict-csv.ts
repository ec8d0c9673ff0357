import type { Column, ColumnType } from "../../core/table.ts";
import { identifier, literal } from "./quote.ts";

// The commonest of the readers' signs. Their full patterns, run on each cell, would double the time.
const MISSING = ["", "-", "--", "―", "－", "...", "…", "N/A", "#N/A", "n/a", "NULL", "null", "NaN"];
const TOTALS = ["合計", "総計", "小計", "計", "総数", "Total", "TOTAL", "Subtotal"];

/** How to read a cell of each type, and when to doubt it. */
const RULES: Record<ColumnType, (cell: string, name: string) => { isOdd: string; value: string }> = {
  integer: (cell) => ({
    isOdd: `TRY_CAST(${cell} AS BIGINT)::VARCHAR IS DISTINCT FROM ${cell} OR strlen(${cell}) > 15`,
    value: `${cell}::BIGINT`,
  }),
  number: (cell) => ({ isOdd: `NOT isfinite(${cell})`, value: cell }),
  date: (cell) => timeRule(cell, "DATE", "10"),
  datetime: (cell) => timeRule(cell, "TIMESTAMP", "10, 19"),
  boolean: (cell) => ({ isOdd: `lower(${cell}) NOT IN ('true', 'false')`, value: `${cell}::BOOLEAN` }),
  text: (cell, name) => ({
    isOdd: `${cell} < '!' OR suffix(${cell}, ' ') OR prefix(${cell}, '　') OR suffix(${cell}, '　') OR prefix(${cell}, '="')
      OR ${cell} IN (${[name, ...TOTALS].map(literal).join()})`,
    value: cell,
  }),
};

function timeRule(cell: string, type: string, lengths: string): { isOdd: string; value: string } {
  const value = `TRY_CAST(${cell} AS ${type})`;
  return { isOdd: `strlen(${cell}) NOT IN (${lengths}) OR (${cell} IS NOT NULL AND ${value} IS NULL)`, value };
}

/**
 * A query over a CSV file that was judged clean by its two ends. Left to itself DuckDB would round a late 1.5 in a
 * column of integers and turn a late 007 into 7. Here such a cell raises an error that names the file, as DuckDB's own
 * errors do, and the readers then take over. Only the columns that a query uses cost time.
 */
export function strictSelect(path: string, columns: readonly Column[], delimiter: string): string {
  const doubt = `error(${literal(`Not a plain value in file = ${path}\n`)})`;
  const values = columns.map(({ name, type }, index) => {
    const { isOdd, value } = RULES[type](`c${index}`, name);
    return `CASE WHEN ${isOdd} THEN ${doubt} ELSE ${value} END AS ${identifier(name)}`;
  });
  const types = columns.map(({ type }, index) => `c${index}: '${type === "number" ? "DOUBLE" : "VARCHAR"}'`);
  return `SELECT ${values.join()} FROM read_csv(${literal(path)}, columns = {${types.join()}}, auto_detect = false,
    header = true, delim = ${literal(delimiter)}, quote = '"', escape = '"', nullstr = [${MISSING.map(literal).join()}],
    hive_partitioning = false)`;
}
