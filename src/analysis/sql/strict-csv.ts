import type { Column, ColumnType } from "../../core/table.ts";
import { identifier, literal } from "./quote.ts";

// The commonest of the readers' signs. Their full patterns, run on each cell, would double the time.
const MISSING = ["", "-", "N/A", "NULL", "NaN"];
const TOTALS = ["合計", "総計", "小計", "計", "総数", "Total", "TOTAL"];
const RARELY_MISSING = ["--", "―", "－", "...", "…", "#N/A", "n/a", "null"];
/** A larger file was written by a program, whose spelling does not change halfway. Its values still may. */
const EDITED_BY_HAND_UP_TO_BYTES = 100 * 2 ** 20;

interface Rule {
  readAs: "VARCHAR" | "DOUBLE";
  isOdd: string;
  value: string;
}

function timeRule(cell: string, type: string, hasOddLength: string): Rule {
  const value = `TRY_CAST(${cell} AS ${type})`;
  return { readAs: "VARCHAR", isOdd: `${hasOddLength} OR (${cell} IS NOT NULL AND ${value} IS NULL)`, value };
}

function isAmong(cell: string, words: readonly string[]): string {
  return `${cell} IN (${words.map(literal).join()})`;
}

function ruleOf(cell: string, type: ColumnType): Rule {
  switch (type) {
    case "integer":
      return { readAs: "DOUBLE", isOdd: `${cell} <> trunc(${cell}) OR abs(${cell}) >= 1e15`, value: `${cell}::BIGINT` };
    case "number":
      return { readAs: "DOUBLE", isOdd: "false", value: cell };
    case "date":
      return timeRule(cell, "DATE", `strlen(${cell}) <> 10`);
    case "datetime":
      return timeRule(cell, "TIMESTAMP", `strlen(${cell}) NOT IN (10, 19)`);
    case "boolean":
      return { readAs: "VARCHAR", isOdd: `lower(${cell}) NOT IN ('true', 'false')`, value: `${cell}::BOOLEAN` };
    case "text":
      return { readAs: "VARCHAR", isOdd: isAmong(cell, TOTALS), value: cell };
  }
}

/** Also doubts what a person might have typed: 007, padding, a second header. */
function warierRuleOf(cell: string, { name, type }: Column): Rule {
  const rule = ruleOf(cell, type);
  if (type === "number") return { ...rule, isOdd: `NOT isfinite(${cell})` };
  if (type === "integer") {
    const isOdd = `TRY_CAST(${cell} AS BIGINT)::VARCHAR IS DISTINCT FROM ${cell} OR strlen(${cell}) > 15`;
    return { ...rule, readAs: "VARCHAR", isOdd };
  }
  if (type !== "text") return rule;
  const isOdd = `${isAmong(cell, [name, ...TOTALS, ...RARELY_MISSING])} OR trim(${cell}) <> ${cell} OR prefix(${cell}, '="')`;
  return { ...rule, isOdd };
}

/**
 * A query over a CSV file that was judged clean by its two ends. Left to itself DuckDB would round a late 1.5 in a
 * column of integers. Here such a cell raises an error that names the file, as DuckDB's own errors do, and the readers
 * then take over. Only the columns that a query uses cost time.
 */
export function strictSelect(path: string, bytes: number, columns: readonly Column[], delimiter: string): string {
  const doubt = `error(${literal(`Not a plain value in file = ${path}\n`)})`;
  const types: string[] = [];
  const values = columns.map((column, index) => {
    const cell = `c${index}`;
    const rule = bytes > EDITED_BY_HAND_UP_TO_BYTES ? ruleOf(cell, column.type) : warierRuleOf(cell, column);
    types.push(`${cell}: '${rule.readAs}'`);
    return `CASE WHEN ${rule.isOdd} THEN ${doubt} ELSE ${rule.value} END AS ${identifier(column.name)}`;
  });
  return `SELECT ${values.join()} FROM read_csv(${literal(path)}, columns = {${types.join()}}, auto_detect = false,
    header = true, delim = ${literal(delimiter)}, quote = '"', escape = '"', nullstr = [${MISSING.map(literal).join()}],
    hive_partitioning = false)`;
}
