import type { SourceRef } from "./passage.ts";
import type { Notice } from "./result.ts";

export type ColumnType = "integer" | "number" | "date" | "datetime" | "boolean" | "text";

export interface Column {
  name: string;
  type: ColumnType;
  /** As the source writes it: 百万円, %, mm. */
  unit: string | null;
}

/** Dates are ISO strings (YYYY-MM-DD, with THH:MM:SS for a datetime); a missing value is null. */
export type Cell = string | number | boolean | null;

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
}

/** What `inspect` says of a table. */
export interface TableProfile {
  name: string;
  rows: number;
  columns: (Column & { nulls: number; min: Cell; max: Cell; sum: number | null })[];
}
