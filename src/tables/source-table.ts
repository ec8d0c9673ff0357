// Typed tables as evidence keeps them.
import { createHash } from "node:crypto";
import type { SourceTable } from "../core/passage.ts";
import type { Table } from "../core/table.ts";
import { splitRow } from "../text/lines.ts";
import { type GridTable, readGrid } from "./read.ts";
import { typed } from "./structure.ts";

type Content = Omit<SourceTable, "id">;

/** Gives a table the id by which its passages name it. */
export function withId({ caption, columns, rows, totals, written, locators }: Content): SourceTable {
  const described = columns.map(({ name, unit, role }) => ({ name, unit, role }));
  const content = { caption, columns: described, rows, totals, written, locators };
  return { id: createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 32), ...content };
}

/** Of a query's result. */
export function sourceTable({ caption, ...table }: Pick<Table, "columns" | "rows"> & { caption: string }): SourceTable {
  return withId({ caption, ...typed(table) });
}

/** SQL needs a name of its own for each column. A source does not, and evidence shows the source's. */
function withWrittenNames(columns: GridTable["columns"]): GridTable["columns"] {
  const names = new Set(columns.map(({ name }) => name));
  return columns.map((column, at) => {
    const repeated = column.name.replace(/_\d+$/, "");
    const name = column.name === `column_${at + 1}` ? "" : names.has(repeated) ? repeated : column.name;
    return { ...column, name };
  });
}

/** Of a table that a reader found. `locate` says where a row of its grid stands in the file. */
export function sourceTableOf(table: GridTable, locate: (row: number) => string | undefined): SourceTable {
  const { title = "", columns, rows, totals, written, places } = table;
  const locators = places.map((place) => locate(place) ?? "");
  return withId({ caption: title, columns: withWrittenNames(columns), rows, totals, written, locators });
}

/** The cells of a line of a Markdown table, without their markup. */
export function markdownCells(line: string): string[] {
  return splitRow(line).map((cell) => cell.replace(/\\(?=\W|_)|\*\*|`/g, "").trim());
}

/** Of a table in a text, whose header and rows are already told apart. Each row keeps its place. */
export function printedTable(
  { caption, header, rows }: { caption: string; header: readonly string[]; rows: readonly string[][] },
  locate: (row: number) => string | undefined = () => undefined,
): SourceTable {
  // A column without a name would be left out where it is empty, and would not count as part of the header.
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), header.length);
  const names = Array.from({ length: width }, (_, at) => header[at] || `column_${at + 1}`);
  const grid = { rows: [names, ...rows], caption, headerRows: 1, isRecords: true, locate: () => undefined };
  const [read] = readGrid(grid, { keepTotals: true, headerRow: 1, headerRows: 1 });
  const typedRows = new Map(read?.places.map((place, at) => [place - 1, read.rows[at]]));
  return withId({
    caption,
    columns: withWrittenNames(read?.columns ?? []),
    rows: rows.map((_, at) => typedRows.get(at) ?? []),
    totals: read?.totals.map((at) => (read.places[at] ?? 0) - 1) ?? [],
    written: [...rows],
    locators: rows.map((_, at) => locate(at) ?? ""),
  });
}
