import type { InspectedTable, Inspection } from "../agent/inspect.ts";
import type { Cell } from "../core/table.ts";
import { columnsOf } from "../text/lines.ts";
import { counted } from "./terminal.ts";

const MOST_COLUMNS = 30;
const LINE_WIDTH = 100;
const SEPARATORS: Record<string, string> = { ",": "comma", ";": "semicolon", "\t": "tab" };

function clip(text: string, width: number): string {
  const letters = [...text.replace(/\s+/g, " ")];
  if (columnsOf(letters.join("")) <= width) return letters.join("");
  letters.splice(width);
  while (columnsOf(letters.join("")) >= width) letters.pop();
  return `${letters.join("")}…`;
}

function show(cell: Cell): string {
  return clip(String(cell ?? ""), 20);
}

function widthsOf(rows: string[][]): number[] {
  return (rows[0] ?? []).map((_, at) => Math.max(...rows.map((row) => columnsOf(row[at] ?? ""))));
}

function aligned(rows: string[][]): string[] {
  const widths = widthsOf(rows);
  const padded = (cell: string, at: number): string => cell + " ".repeat((widths[at] ?? 0) - columnsOf(cell));
  return rows.map((row) => `  ${row.map(padded).join("  ")}`.trimEnd());
}

function describeHeader(first: number | undefined, count: number | undefined): string | undefined {
  if (first === undefined || count === undefined) return undefined;
  if (count === 0) return "none";
  return count === 1 ? `line ${first}` : `lines ${first} to ${first + count - 1}`;
}

function readingLines({ title, locator, reading }: InspectedTable): string[] {
  const { encoding, delimiter, decimal, headerRow, headerRows } = reading;
  const facts = [
    ["Title", title && clip(title, 2 * LINE_WIDTH)],
    ["Place", delimiter ? undefined : locator],
    ["Encoding", encoding, "--encoding"],
    ["Separator", delimiter && (SEPARATORS[delimiter] ?? delimiter), "--delimiter"],
    ["Decimals", decimal && (decimal === "." ? "point" : "comma"), "--decimal"],
    ["Header", describeHeader(headerRow, headerRows), "--header-row, --header-rows"],
  ];
  return aligned(
    facts.flatMap(([label = "", value, flag]) =>
      value ? [[label, flag ? `${value.padEnd(14)}  ${flag}` : value]] : [],
    ),
  );
}

function columnLines({ columns }: InspectedTable, all: boolean): string[] {
  const shown = all ? columns : columns.slice(0, MOST_COLUMNS);
  const rows = shown.map(({ name, type, unit, nulls, min, max, sum }) => [
    all ? name : clip(name, 40),
    type,
    ...[unit, nulls, min, max, sum].map(show),
  ]);
  const more = columns.length - shown.length;
  return [
    ...aligned([["Column", "Type", "Unit", "Missing", "Min", "Max", "Sum"], ...rows]),
    ...(more > 0 ? [`  and ${counted(more, "more column")} (--all lists them)`] : []),
  ];
}

/** The first rows, with as many columns as fit on a line. */
function sampleLines({ columns, sample }: InspectedTable): string[] {
  const rows = [columns.map(({ name }) => name), ...sample].map((row) => row.map(show));
  const widths = widthsOf(rows);
  let fitting = 0;
  for (let room = LINE_WIDTH; fitting < widths.length; fitting++) {
    room -= (widths[fitting] ?? 0) + 2;
    if (room < 0) break;
  }
  return aligned(rows.map((row) => (fitting < row.length ? [...row.slice(0, fitting), "…"] : row)));
}

function describeTable(table: InspectedTable, all: boolean): string {
  const heading = `${table.name}: ${counted(table.rows, "row")}, ${counted(table.columns.length, "column")}`;
  const notes = table.notes.map(({ message }) => `  Note: ${message}`);
  return [[heading, ...readingLines(table)], columnLines(table, all), sampleLines(table), notes]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

/** Each table: how it was read, beside the flags that change that, then its columns, first rows and notes. */
export function describeInspection({ tables }: Inspection, all: boolean): string {
  return tables.map((table) => describeTable(table, all)).join("\n\n\n");
}
