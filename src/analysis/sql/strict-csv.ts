import type { Column, ColumnType } from "../../core/table.ts";
import { NO_NUMBER, NO_VALUE, OTHER_SPELLING } from "../../tables/cells.ts";
import { GROUPED, PLAIN_DATE } from "../../tables/readings.ts";
import { LABEL_COLUMNS } from "../../tables/table-survey.ts";
import { identifier, literal } from "./quote.ts";

// The commonest of the readers' signs. Their full patterns, run on each cell, would double the time.
const MISSING = ["-", "N/A", "NULL", "NaN"];
const TOTALS = ["合計", "小計", "計", "総数", "Total"];
const RARER_TOTALS = ["総計", "全国", "TOTAL", "Subtotal", "Grand Total"];
const RARELY_MISSING = ["--", "―", "－", "...", "…", "#N/A", "n/a", "null"];
const ANY_SIGN = `${NO_VALUE.source}|(?i)${NO_NUMBER.source}`;
/** Checking how cells are spelt nearly doubles the time of a query, so in a larger file only the profile does it. */
const WARY_UP_TO_BYTES = 100 * 2 ** 20;

interface Rule {
  readAs: "VARCHAR" | "DOUBLE";
  isOdd: string;
  value: string;
}

function isAmong(cell: string, words: readonly string[]): string {
  return `${cell} IN (${words.map(literal).join()})`;
}

/** Reads a cell as text, and doubts it when it is not of the type, or when `isOdd` holds of the value. */
function castRule(cell: string, type: string, isOdd: (value: string) => string): Rule {
  const value = `TRY_CAST(${cell} AS ${type})`;
  return { readAs: "VARCHAR", isOdd: `coalesce(${isOdd(value)}, ${cell} IS NOT NULL)`, value };
}

function quickRule(cell: string, { name, type }: Column): Rule {
  const rules: Record<ColumnType, Rule> = {
    integer: {
      readAs: "DOUBLE",
      isOdd: `${cell} <> trunc(${cell}) OR abs(${cell}) >= 1e15`,
      value: `${cell}::BIGINT`,
    },
    number: { readAs: "DOUBLE", isOdd: `NOT isfinite(${cell})`, value: cell },
    date: castRule(cell, "DATE", (day) => `strlen(${cell}) > 10 OR ${day} < DATE '1000-01-01'`),
    datetime: castRule(
      cell,
      "TIMESTAMP",
      (time) => `NOT (isfinite(${time}) AND regexp_matches(${cell}, ${literal(PLAIN_DATE.source)}))`,
    ),
    boolean: { readAs: "VARCHAR", isOdd: `lower(${cell}) NOT IN ('true', 'false')`, value: `${cell}::BOOLEAN` },
    text: { readAs: "VARCHAR", isOdd: isAmong(cell, [name, ...MISSING]), value: cell },
  };
  return rules[type];
}

/** Sees numbers as they are written, and also doubts what a person might have typed: 007, padding, a second header. */
function waryRule(cell: string, column: Column): Rule {
  const rule = quickRule(cell, column);
  switch (column.type) {
    case "number":
      return castRule(cell, "DOUBLE", (number) => `NOT isfinite(${number})`);
    case "integer":
      return castRule(cell, "BIGINT", (number) => `${number}::VARCHAR <> ${cell} OR strlen(${cell}) > 15`);
    case "text": {
      const isWord = isAmong(cell, [column.name, ...TOTALS, ...RARER_TOTALS, ...RARELY_MISSING]);
      const isRespelt = `regexp_matches(${cell}, ${literal(OTHER_SPELLING)})`;
      return { ...rule, isOdd: `${isWord} OR trim(${cell}) <> ${cell} OR prefix(${cell}, '="') OR ${isRespelt}` };
    }
    default:
      return rule;
  }
}

/** An odd cell may yet be a sign for "missing", or a number with thousands separators. */
function secondLook(cell: string, type: ColumnType, doubt: string): string {
  if (type === "text") return doubt;
  const matches = (pattern: string): string => `regexp_matches(${cell}, ${literal(pattern)})`;
  const digits = `replace(${cell}, ',', '')`;
  const grouped: Partial<Record<ColumnType, string>> = {
    integer: `WHEN ${matches(GROUPED.source)} AND NOT contains(${cell}, '.') THEN ${digits}::BIGINT`,
    number: `WHEN ${matches(GROUPED.source)} THEN ${digits}::DOUBLE`,
  };
  return `CASE ${grouped[type] ?? ""} WHEN ${matches(ANY_SIGN)} THEN NULL ELSE ${doubt} END`;
}

/** The columns that give away a row that is no data: a total among dates, the header again, another table's header. */
function tellingColumns(columns: readonly Column[]): number[] {
  const typed = columns.flatMap(({ type }, at) => (type === "text" ? [] : at));
  return [...new Set([0, ...typed.filter((at, place) => at < LABEL_COLUMNS || place === 0)])];
}

/**
 * Queries over a CSV file that was judged clean by its two ends, the quickest first. Left to itself DuckDB would round
 * a late 1.5 in a column of integers. Here such a cell raises an error that names the file, as DuckDB's own errors do,
 * and the next query takes over, or at last the readers. A few telling columns are checked in every query, and the
 * others only when it uses them.
 */
export function strictSelects(path: string, bytes: number, columns: readonly Column[], delimiter: string): string[] {
  const doubt = `error(${literal(`Not a plain value in file = ${path}\n`)})`;

  function select(ruleOf: typeof quickRule, checked: readonly number[], signs = MISSING): string {
    const rules = columns.map((column, at) => ({ ...column, ...ruleOf(`c${at}`, column), cell: `c${at}` }));
    const values = rules.map(({ cell, type, readAs, isOdd, value }) => {
      const odd = readAs === "VARCHAR" ? secondLook(cell, type, doubt) : doubt;
      return `CASE WHEN ${isOdd} THEN ${odd} ELSE ${value} END`;
    });
    // A row that lacks its first cell may be blank, or a total.
    const blank = (checked.length === columns.length ? checked : [0]).map((at) => `c${at} IS NULL`).join(" AND ");
    const checks = checked.map((at) => {
      // Asking whether a value is missing has it checked. No label looks like 2024-01-05, which is quicker to see.
      const check = `CASE WHEN ${at === 0 ? blank : "false"} THEN ${doubt} ELSE ((${values[at]}) IS NULL)::INT < 2 END`;
      const looksPlain = `strlen(c${at}) = 10 AND contains(c${at}, '-') AND c${at} < '3'`;
      return columns[at]?.type === "date" ? `CASE WHEN ${looksPlain} THEN true ELSE ${check} END` : check;
    });
    return `SELECT ${values.map((value, at) => `${value} AS ${identifier(rules[at]?.name ?? "")}`).join()}
      FROM read_csv(${literal(path)}, columns = {${rules.map(({ cell, readAs }) => `${cell}: '${readAs}'`).join()}},
      auto_detect = false, header = true, delim = ${literal(delimiter)}, quote = '"', escape = '"',
      nullstr = [${["", ...signs].map(literal).join()}], hive_partitioning = false)
      WHERE ${checks.join(" AND ")}`;
  }

  const telling = tellingColumns(columns);
  // Looking for the signs in every cell takes a sixth of the time, and most programs leave a missing value empty.
  return [
    ...(bytes > WARY_UP_TO_BYTES ? [select(quickRule, telling, [])] : []),
    select(waryRule, telling),
    ...(telling.length < columns.length ? [select(waryRule, [...columns.keys()])] : []),
  ];
}
