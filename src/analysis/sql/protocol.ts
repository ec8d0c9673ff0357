// The messages between a workspace and its DuckDB process.
import type { Cell, ColumnType } from "../../core/table.ts";

export interface OpenRequest {
  op: "open";
  /** The only files that it may read, beside those in its working folder. */
  paths: string[];
  memoryMb: number;
}

export interface QueryRequest {
  op: "query";
  sql: string;
  maxRows: number;
  maxBytes: number;
}

export interface Rows {
  columns: { name: string; type: ColumnType }[];
  rows: Cell[][];
  /** Where the plan aggregated one whole CSV file: the rows that it read, and those that reached the aggregate. */
  scan?: { read: number; used: number };
}

export type SqlReply = Rows | { error: string } | { over: "memoryMb" | "rows" | "outputMb" };
