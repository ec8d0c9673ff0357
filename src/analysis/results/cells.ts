import type { Cell, Column } from "../../core/table.ts";
import { withUnit } from "../../tables/units.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { measuresOf, type ResultData, valuesOf } from "./columns.ts";

const LONGEST_CELL = 120;
/** Beside a column of names, such a column may list unlike things: a count, an error, a p-value. */
const MIXED_COLUMN = /^(?:value|result|値|結果)$/i;

/** Writes a column's cells for a reader: amounts with separators and one number of decimals. The CSV has them whole. */
export function cellWriter(data: ResultData, column: Column): (cell: Cell) => string {
  if (!measuresOf(data).includes(column)) {
    const cells = valuesOf(data, column).filter((cell) => cell !== null);
    const monthly = column.type === "date" && cells.length > 1 && cells.every((cell) => String(cell).endsWith("-01"));
    return (cell) => {
      const text = String(cell ?? "–");
      if (monthly) return text.slice(0, 7);
      if (column.type === "datetime") return text.replace("T", " ");
      return text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL).replace(/[\w,.]{1,20}$/, "")}…` : text;
    };
  }
  const isMixed =
    MIXED_COLUMN.test(column.name) &&
    !column.unit &&
    data.columns.every((other) => other === column || other.type === "text");
  return isMixed ? (cell) => amountWriter([cell])(cell) : amountWriter(valuesOf(data, column));
}

function amountWriter(cells: readonly Cell[]): (cell: Cell) => string {
  const values = cells.filter((cell) => typeof cell === "number");
  const largest = values.reduce((max, value) => Math.max(max, Math.abs(value)), 0);
  const most = Math.max(2, Math.min(12, 3 - Math.floor(Math.log10(largest || 1))));
  const isExact = (digits: number): boolean =>
    values.every((value) => Math.abs(value - Number(value.toFixed(digits))) <= Math.abs(value) * 1e-13);
  const digits = [0, 1, 2, 3].find(isExact) ?? most;
  const format = new Intl.NumberFormat("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  // A p-value beside a large statistic must not be written as zero.
  const vanishes = (value: number): boolean => value !== 0 && Math.abs(value) < Math.max(10 ** -digits / 2, 1e-6);
  return (cell) => (typeof cell !== "number" ? "–" : vanishes(cell) ? cell.toPrecision(3) : format.format(cell));
}

export function count(value: number): string {
  return value.toLocaleString("en-US");
}

export function markdownTable(header: readonly string[], rows: readonly string[][], right: readonly boolean[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const rule = line(right.map((isRight) => (isRight ? "--:" : "---")));
  return [line(header.map(escapeMarkdown)), rule, ...rows.map((row) => line(row.map(escapeMarkdown)))].join("\n");
}

/** The given rows of a result, formatted as they are when it is shown whole. */
export function tableOf(data: ResultData, rows: readonly Cell[][]): string {
  const writers = data.columns.map((column) => cellWriter(data, column));
  return markdownTable(
    data.columns.map(withUnit),
    rows.map((row) => writers.map((write, index) => write(row[index] ?? null))),
    data.columns.map((column) => measuresOf(data).includes(column)),
  );
}
