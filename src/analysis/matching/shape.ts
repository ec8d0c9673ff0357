import type { Cell, ColumnRole } from "../../core/table.ts";
import { periodPartOf, roleOf } from "../../tables/structure.ts";
import { parseYear } from "../../text/periods.ts";
import type { Months } from "../../text/ranges.ts";
import { timesOf } from "../charts/time.ts";
import type { ColumnDescription, TableDescription } from "../engine.ts";
import { isNumeric } from "../results/columns.ts";
import { identifier } from "../sql/quote.ts";
import { monthOf } from "./period.ts";

/** Runs a query of our own and gives its rows. */
export type Probe = (sql: string) => Promise<Cell[][]>;

export interface TimeAxis {
  /** An expression: an integer for yearly data, else a DATE. */
  sql: string;
  grain: "day" | "month" | "year";
  span: Months;
  /** The first and last date of daily data. */
  days?: [string, string];
  /** The columns that it is made of. */
  columns: string[];
}

/** A table's columns by what they are for. */
export interface Shape {
  table: TableDescription;
  time: TimeAxis | undefined;
  measures: string[];
  dimensions: ColumnDescription[];
  /** In a wide table, the columns that each hold one year of its only measure. */
  yearColumns: string[];
}

const FEWEST_YEAR_COLUMNS = 3;
/** The name under which a wide table's years are gathered. */
export const UNPIVOTED_YEAR = "column_year";

function years(first: unknown, last: unknown): Months {
  return { from: Number.parseInt(String(first), 10) * 12, to: Number.parseInt(String(last), 10) * 12 + 11 };
}

/** The readers give each column its role. For a Parquet file it is worked out from the profile. */
function roleIn({ columns, sample }: TableDescription, column: ColumnDescription): ColumnRole {
  return (
    column.role ??
    roleOf(
      column,
      sample.map((row) => row[columns.indexOf(column)] ?? null),
    )
  );
}

function numbersMonths({ name, type, min, max, values }: ColumnDescription): boolean {
  if (periodPartOf(name) !== "month") return false;
  if (type === "integer") return Number(min) >= 1 && Number(max) <= 12;
  return values.length > 0 && values.every((value) => /^(0?[1-9]|1[0-2])月$/.test(value));
}

function timeAxisOf(table: TableDescription): TimeAxis | undefined {
  const { columns, sample } = table;
  const dated = columns.filter(
    (column) => column.min !== null && timesOf({ ...column, role: roleIn(table, column) }, [column.min, column.max]),
  );
  const date = dated.find(({ min }) => String(min).length > 4);
  if (date) {
    const name = identifier(date.name);
    const cells = [date.min, date.max, ...sample.map((row) => row[columns.indexOf(date)])].map(String);
    const monthly = cells.every((cell) => /^\d{4}-\d\d(-01)?$/.test(cell));
    const text = date.type === "text" && cells[0]?.length === 7 ? `${name} || '-01'` : name;
    const span = { from: monthOf(String(date.min)), to: monthOf(String(date.max)) };
    const sql = date.type === "date" ? name : `CAST(${text} AS DATE)`;
    if (monthly) return { sql, grain: "month", span, columns: [date.name] };
    const days: TimeAxis["days"] = [String(date.min).slice(0, 10), String(date.max).slice(0, 10)];
    return { sql, grain: "day", span, days, columns: [date.name] };
  }
  const [year] = dated;
  if (!year) return undefined;
  const sql = year.type === "integer" ? identifier(year.name) : `CAST(${identifier(year.name)} AS INTEGER)`;
  const span = years(year.min, year.max);
  const month = columns.find(numbersMonths);
  if (!month) return { sql, grain: "year", span, columns: [year.name] };
  const name = identifier(month.name);
  const number = month.type === "integer" ? name : `CAST(rtrim(${name}, '月') AS INTEGER)`;
  // Japan's fiscal year runs on to March.
  const calendarYear = year.name.includes("年度") ? `${sql} + if(${number} < 4, 1, 0)` : sql;
  return { sql: `make_date(${calendarYear}, ${number}, 1)`, grain: "month", span, columns: [year.name, month.name] };
}

/** What a wide table measures: an indicator column's only value, or else its title. */
function subjectOf({ columns, title }: TableDescription): string {
  const indicator = columns.find(({ name, values }) => values.length === 1 && !/code|コード/i.test(name));
  return indicator?.values[0] ?? title ?? "value";
}

/** What the rows are of: the first text column that varies and is not a code. */
export function mainCategory({ dimensions }: Shape): ColumnDescription | undefined {
  return dimensions.find(({ name, type, distinct }) => type === "text" && distinct > 1 && !/code|コード/i.test(name));
}

/** Tells whether two files of a stack cover some of the same time, as any two without dates do. */
export async function overlappingFiles(
  { table, time }: Shape,
  probe: Probe,
): Promise<(a: string, b: string) => boolean> {
  if (!table.stacked || !time || time.columns.length === 0) return () => true;
  const file = identifier(table.stacked.column);
  const rows = await probe(
    `SELECT ${file}, min(${time.sql}), max(${time.sql}) FROM ${identifier(table.name)} GROUP BY 1`,
  );
  const spans = new Map(rows.map(([name, first, last]) => [name, { first: String(first), last: String(last) }]));
  const precedes = (a: string, b: string): boolean => (spans.get(a)?.last ?? "") < (spans.get(b)?.first ?? "");
  return (a, b) => !precedes(a, b) && !precedes(b, a);
}

/** The profile of a year's and a month's column does not tell in which month the data starts and ends. */
async function withExactSpan(time: TimeAxis | undefined, table: string, probe: Probe): Promise<TimeAxis | undefined> {
  if (!time || time.columns.length < 2) return time;
  const [[first, last] = []] = await probe(`SELECT min(${time.sql}), max(${time.sql}) FROM ${identifier(table)}`);
  return first && last ? { ...time, span: { from: monthOf(String(first)), to: monthOf(String(last)) } } : time;
}

export async function shapeOf(table: TableDescription, probe: Probe): Promise<Shape> {
  const filled = table.columns.filter(({ nulls }) => nulls < table.rows);
  const yearColumns = filled
    .filter((column) => isNumeric(column) && /^\d{4}/.test(column.name) && parseYear(column.name) !== undefined)
    .map(({ name }) => name);
  if (yearColumns.length >= FEWEST_YEAR_COLUMNS) {
    const sorted = yearColumns.toSorted();
    const digits = yearColumns.every((name) => name.length === 4) ? UNPIVOTED_YEAR : `left(${UNPIVOTED_YEAR}, 4)`;
    const sql = `CAST(${digits} AS INTEGER)`;
    const time: TimeAxis = { sql, grain: "year", span: years(sorted[0], sorted.at(-1)), columns: [] };
    const dimensions = filled.filter(({ type }) => type === "text");
    return { table, time, measures: [subjectOf(table)], dimensions, yearColumns };
  }

  const time = await withExactSpan(timeAxisOf(table), table.name, probe);
  const others = filled.filter(({ name, type }) => !time?.columns.includes(name) && !type.startsWith("date"));
  const holdsAmounts = (column: ColumnDescription): boolean => isNumeric(column) && roleIn(table, column) === "measure";
  return {
    table,
    time,
    measures: others.filter(holdsAmounts).map(({ name }) => name),
    dimensions: others.filter((column) => !holdsAmounts(column)),
    yearColumns: [],
  };
}
