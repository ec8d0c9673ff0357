import type { Notice } from "../core/result.ts";
import { kindOf, type RawCell, yearIn } from "./cells.ts";

export type { RawCell };
export type RawRow = RawCell[];

/** Cells that are shown as one. Its value stands in the first of them. */
export interface Merge {
  row: number;
  column: number;
  rows: number;
  columns: number;
}

/** Rows as they stand in a file, a sheet or a page's table: titles, header and footnotes are not yet told apart. */
export interface Grid {
  rows: RawRow[];
  /** A sheet's name, or the key of a JSON array. */
  name?: string;
  caption?: string;
  /** How many rows the markup declares to be the header. */
  headerRows?: number;
  /** The first row holds the keys of JSON records, and every other row is data. */
  isRecords?: boolean;
  /** Where the rows from `first` to `last`, counted from 0, stand in the file. */
  locate: (first: number, last: number) => string | undefined;
  /** The line on which each row starts, where that is not simply its place. */
  lines?: number[];
  /** The decimal mark of the numbers that its reader wrote as text, with their units. */
  decimal?: "." | ",";
  /** What its reader left out, in English. */
  notes?: Notice[];
  /** `unmerge` applies these. */
  merges?: Merge[];
  /** Of a text file. */
  encoding?: string;
  delimiter?: string;
}

export function textOf(cell: RawCell | undefined): string {
  return cell === undefined ? "" : String(cell).replace(/\s+/g, " ").trim();
}

export function isFilled(cell: RawCell | undefined): boolean {
  return cell !== undefined && cell !== "";
}

export function countFilled(row: RawRow): number {
  return row.reduce<number>((count, cell) => count + (cell === "" ? 0 : 1), 0);
}

/** The first row from `from` on that is not blank, or the number of rows. */
export function nextFilled(rows: RawRow[], from: number): number {
  let at = from;
  while (at < rows.length && !rows[at]?.some(isFilled)) at++;
  return at;
}

export function firstText(row: RawRow): string {
  return textOf(row.find(isFilled));
}

export function lineOf(row: RawRow): string {
  return row.filter(isFilled).map(textOf).join(" ");
}

export function widthOf(rows: RawRow[]): number {
  return rows.reduce((widest, row) => Math.max(widest, row.length), 0);
}

/** Whether a merged cell is an amount, which must count once. A year, or a number that leads its rows, is a label. */
function isAmount(value: RawCell, { column, rows }: Merge, row: RawRow): boolean {
  const leadsItsRows = rows > 1 && row.findIndex(isFilled) === column && /^\d+$/.test(String(value));
  return kindOf(value) === "number" && yearIn(value) === undefined && !leadsItsRows;
}

/** Repeats each merged label in the cells that it covers. An amount stays in its first cell, and so does a title. */
export function unmerge({ merges = [], ...grid }: Grid): Grid {
  const rows = [...grid.rows];
  const width = widthOf(rows);
  for (const merge of merges.toSorted((a, b) => a.row - b.row)) {
    const first = rows[merge.row] ?? [];
    const value = first[merge.column] ?? "";
    const isInHeader = merge.row < (grid.headerRows ?? 0);
    if (value === "" || (!isInHeader && isAmount(value, merge, first))) continue;
    const isAlone = countFilled(first) === 1;
    if (isAlone && merge.columns > 1 && merge.column === 0) continue;
    const end = isAlone ? merge.column + 1 : Math.min(merge.column + merge.columns, Math.max(width, merge.column + 1));
    for (let at = merge.row; at < Math.min(merge.row + merge.rows, rows.length); at++) {
      const row = rows[at] ?? [];
      rows[at] = Array.from({ length: Math.max(row.length, end) }, (_, column) =>
        column >= merge.column && column < end ? value : (row[column] ?? ""),
      );
    }
  }
  return { ...grid, rows };
}
