import type { Column, ColumnType } from "../../core/table.ts";
import { COMMON_NO_VALUES, NO_NUMBER, NO_VALUE, OTHER_SPELLING, RARER_NO_VALUES } from "../../tables/cells.ts";
import { GROUPED, PLAIN_DATE } from "../../tables/readings.ts";
import { LABEL_COLUMNS } from "../../tables/table-survey.ts";
import { COMMON_TOTALS } from "../../tables/totals.ts";
import { identifier, literal } from "./quote.ts";

const ANY_SIGN = `${NO_VALUE.source}|(?i)${NO_NUMBER.source}`;
/** Padding, Excel's ="007", and other spellings of a label. One pattern takes less time than a test for each. */
const TO_BE_TIDIED = `^(?:\\pZ|=")|\\pZ$|${OTHER_SPELLING}`;

interface Rule {
  isOdd: string;
  value: string;
}

function isAmong(cell: string, words: readonly string[]): string {
  return `${cell} IN (${words.map(literal).join()})`;
}

function matches(cell: string, pattern: string): string {
  return `regexp_matches(${cell}, ${literal(pattern)})`;
}

/** Reads a cell as text, and doubts it when it is not of the type, or when `isOdd` holds of the value. */
function castRule(cell: string, type: string, isOdd: (value: string) => string): Rule {
  const value = `TRY_CAST(${cell} AS ${type})`;
  return { isOdd: `coalesce(${isOdd(value)}, ${cell} IS NOT NULL)`, value };
}

/** Sees each cell as it is written, and doubts what the readers would take otherwise: 007, padding, a second header. */
function ruleFor(cell: string, { name, type }: Column): Rule {
  const rules: Record<ColumnType, Rule> = {
    integer: castRule(cell, "BIGINT", (number) => `${number}::VARCHAR <> ${cell} OR strlen(${cell}) > 15`),
    number: castRule(cell, "DOUBLE", (number) => `NOT isfinite(${number})`),
    date: castRule(cell, "DATE", (day) => `strlen(${cell}) > 10 OR ${day} < DATE '1000-01-01'`),
    datetime: castRule(cell, "TIMESTAMP", (time) => `NOT (isfinite(${time}) AND ${matches(cell, PLAIN_DATE.source)})`),
    boolean: { isOdd: `lower(${cell}) NOT IN ('true', 'false')`, value: `${cell}::BOOLEAN` },
    // The readers' full patterns, run on each cell, would double the time.
    text: {
      isOdd: `${isAmong(cell, [name, ...COMMON_TOTALS, ...COMMON_NO_VALUES, ...RARER_NO_VALUES])} OR ${matches(cell, TO_BE_TIDIED)}`,
      value: cell,
    },
  };
  return rules[type];
}

/** An odd cell may yet be a sign for "missing", or a number with thousands separators. */
function secondLook(cell: string, type: ColumnType, doubt: string): string {
  if (type === "text") return doubt;
  const digits = `replace(${cell}, ',', '')`;
  const grouped: Partial<Record<ColumnType, string>> = {
    integer: `WHEN ${matches(cell, GROUPED.source)} AND NOT contains(${cell}, '.') THEN ${digits}::BIGINT`,
    number: `WHEN ${matches(cell, GROUPED.source)} THEN ${digits}::DOUBLE`,
  };
  return `CASE ${grouped[type] ?? ""} WHEN ${matches(cell, ANY_SIGN)} THEN NULL ELSE ${doubt} END`;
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
export function strictSelects(path: string, columns: readonly Column[], delimiter: string): string[] {
  const doubt = `error(${literal(`Not a plain value in file = ${path}\n`)})`;

  function select(checked: readonly number[], signs = COMMON_NO_VALUES): string {
    const rules = columns.map((column, at) => ({ ...column, ...ruleFor(`c${at}`, column), cell: `c${at}` }));
    const values = rules.map(
      ({ cell, type, isOdd, value }) => `CASE WHEN ${isOdd} THEN ${secondLook(cell, type, doubt)} ELSE ${value} END`,
    );
    // A row that lacks its first cell may be blank, or a total.
    const blank = (checked.length === columns.length ? checked : [0]).map((at) => `c${at} IS NULL`).join(" AND ");
    const checks = checked.map((at) => {
      // Asking whether a value is missing has it checked. No label looks like 2024-01-05, which is quicker to see.
      const check = `CASE WHEN ${at === 0 ? blank : "false"} THEN ${doubt} ELSE ((${values[at]}) IS NULL)::INT < 2 END`;
      const looksPlain = `strlen(c${at}) = 10 AND contains(c${at}, '-') AND c${at} < '3'`;
      return columns[at]?.type === "date" ? `CASE WHEN ${looksPlain} THEN true ELSE ${check} END` : check;
    });
    return `SELECT ${values.map((value, at) => `${value} AS ${identifier(rules[at]?.name ?? "")}`).join()}
      FROM read_csv(${literal(path)}, columns = {${rules.map(({ cell }) => `${cell}: 'VARCHAR'`).join()}},
      auto_detect = false, header = true, delim = ${literal(delimiter)}, quote = '"', escape = '"',
      nullstr = [${["", ...signs].map(literal).join()}], hive_partitioning = false)
      WHERE ${checks.join(" AND ")}`;
  }

  const telling = tellingColumns(columns);
  // Looking for the signs in every cell takes a sixth of the time, and most programs leave a missing value empty.
  return [
    select(telling, []),
    select(telling),
    ...(telling.length < columns.length ? [select([...columns.keys()])] : []),
  ];
}
