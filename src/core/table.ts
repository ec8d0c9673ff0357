import type { SourceRef } from "./passage.ts";
import type { Notice } from "./result.ts";

export type ColumnType = "integer" | "number" | "date" | "datetime" | "boolean" | "text";

/** A label names its row, a period dates it, and a measure is a figure about it. */
export type ColumnRole = "label" | "measure" | "period";

export interface Column {
  name: string;
  type: ColumnType;
  /** As the source writes it: 百万円, %, mm. */
  unit: string | null;
  /** The readers give it, and `typed` works it out for any other table. */
  role?: ColumnRole;
}

/** Dates are ISO strings (YYYY-MM-DD, with THH:MM:SS for a datetime); a missing value is null. */
export type Cell = string | number | boolean | null;

/** The labels, in one column, of rows that stand for several others without being called totals. */
export interface Subtotals {
  column: string;
  labels: string[];
}

export interface Table {
  name: string;
  source: SourceRef;
  /** The title or caption above it. */
  title?: string;
  locator?: string;
  columns: Column[];
  rows: Cell[][];
  /** What the user and the analyst should know: an ambiguous date, a total row among the others. */
  notes: Notice[];
  subtotals?: Subtotals;
}

/** A table that says what its columns and rows are for. */
export interface TypedTable extends Table {
  columns: Required<Column>[];
  /** The places of the rows that stand for others: totals, subtotals, averages, regions among countries. */
  totals: number[];
}

/** What `inspect` says of a table. */
export interface TableProfile {
  name: string;
  rows: number;
  columns: (Column & { nulls: number; min: Cell; max: Cell; sum: number | null })[];
}

/** Where an analysis keeps each result as a `Table` in JSON, among the files that are stored and not delivered. */
export const STORED_RESULTS = "tables/results/";
