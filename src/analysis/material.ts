// Tables and outcomes as a model sees them.

import type { SourceRef } from "../core/passage.ts";
import type { Cell, Table } from "../core/table.ts";
import { presentEvidence } from "../evidence/present.ts";
import { withUnit } from "../tables/units.ts";
import type { ColumnDescription, Success, TableDescription } from "./engine.ts";
import { isResult } from "./stacking.ts";

const MOST_COLUMNS = 150;
const MOST_COLUMN_NAMES = 600;
const LONGEST_CELL = 80;
const LONGEST_OUTPUT = 3000;
const EXPLORED_ROWS = 30;
export const NO_ROWS = "It gave no rows. Check its filters against the columns' values and ranges.";

/** Text from a source, marked as such, under an id by which a model can choose it. */
export function quoteSource(label: string, source: SourceRef, text: string): string {
  return presentEvidence({ label, source, text });
}

function presentRows(rows: readonly Cell[][]): string[] {
  const short = (cell: Cell): Cell => (typeof cell === "string" ? cell.slice(0, LONGEST_CELL) : cell);
  return rows.map((row) => JSON.stringify(row.slice(0, MOST_COLUMNS).map(short)));
}

function presentColumn({ name, type, unit, nulls, min, max, distinct, values }: ColumnDescription): string {
  const range = type === "text" ? `${distinct} values: ${presentRows([values])}` : `${min} to ${max}`;
  return `- ${JSON.stringify(name)} ${type}${unit ? ` in ${unit}` : ""}, ${range}${nulls > 0 ? `, ${nulls} missing` : ""}`;
}

/** Past the columns that are described, a name is still enough to query one. */
function furtherColumns(columns: readonly ColumnDescription[]): string[] {
  const names = columns.slice(MOST_COLUMNS, MOST_COLUMN_NAMES).map(({ name }) => name.slice(0, LONGEST_CELL));
  const unnamed = columns.length > MOST_COLUMN_NAMES ? ` and ${columns.length - MOST_COLUMN_NAMES} more` : "";
  return names.length > 0 ? [`Further columns: ${JSON.stringify(names)}${unnamed}`] : [];
}

/** In a follow-up: which tables are new, which were carried over, and which are only results. */
function originOf(table: TableDescription, all: readonly TableDescription[]): string[] {
  if (!all.some(({ carried }) => carried)) return [];
  if (isResult(table)) return ["It is an earlier run's result. Prefer the source data, unless the request means this."];
  const members = all.filter(({ name }) => (table.stacked?.tables ?? [table.name]).includes(name));
  const lines = members.map(({ name, carried }) => {
    const when = carried ? `was given ${carried} ${carried === 1 ? "run" : "runs"} ago` : "is new with this request";
    return `${JSON.stringify(name)} ${when}.`;
  });
  const differ = new Set(members.map(({ carried }) => carried)).size > 1;
  return differ ? [...lines, "Where they cover the same rows, use the newer alone, unless asked otherwise."] : lines;
}

export function presentTables(tables: readonly TableDescription[]): string[] {
  const members = tables.flatMap(({ stacked }) => stacked?.tables ?? []);
  const shown = tables.filter(({ name }) => !members.includes(name));
  return shown.map((table, index) => {
    const { name, title, source, rows, columns, notes, subtotals, stacked, sample } = table;
    const text = [
      `Table ${JSON.stringify(name)}, ${rows} rows${title ? `: ${title}` : ""}`,
      ...(stacked
        ? [
            `It stacks the tables ${JSON.stringify(stacked.tables)}, which can be queried too. Check whether their rows may be added up.`,
          ]
        : []),
      ...originOf(table, tables),
      ...notes.map(({ message }) => `Note: ${message}`),
      ...(subtotals ? [`Subtotals in ${JSON.stringify(subtotals.column)}: ${presentRows([subtotals.labels])}`] : []),
      ...columns.slice(0, MOST_COLUMNS).map(presentColumn),
      ...furtherColumns(columns),
      "First rows:",
      ...presentRows(sample.slice(0, 3)),
    ];
    return quoteSource(`T${index + 1}`, source, text.join("\n"));
  });
}

/** Enough of a table that was found to tell what it holds, and for which period. */
export function previewTable({ title, source, columns, rows }: Table, label: string): string {
  const names = columns.map(withUnit);
  const shown = rows.length > 5 ? [...rows.slice(0, 3), ...rows.slice(-2)] : rows;
  const text = [`${title ?? "Table"}, ${rows.length} rows`, ...presentRows([names, ...shown])];
  return quoteSource(label, source, text.map((line) => line.slice(0, 500)).join("\n"));
}

/** What code gave, for whoever wrote it. Code that prints nothing still has its last expression's value. */
export function presentOutcome({ tables, printed, value }: Success): string {
  const text = [
    printed,
    ...(tables.length === 0 ? [value ?? ""] : []),
    ...tables.flatMap(({ columns, rows }) => [
      `${rows.length} rows`,
      ...presentRows([columns.map(({ name }) => name), ...rows.slice(0, EXPLORED_ROWS)]),
    ]),
  ];
  const output = text.filter(Boolean).join("\n").slice(0, LONGEST_OUTPUT);
  return quoteSource("output", { uri: "query:output", title: "output" }, output || "It ran, and gave no value.");
}
