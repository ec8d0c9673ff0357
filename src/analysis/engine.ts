// What the workflows know of the two engines. `openWorkspace` in ./workspace.ts gives a Workspace.
import type { EngineName } from "../core/choices.ts";
import type { SourceRef } from "../core/passage.ts";
import type { Env, ReadOptions } from "../core/request.ts";
import type { Notice } from "../core/result.ts";
import type { Download } from "../core/sources.ts";
import type { Cell, Column, Subtotals, Table, TableProfile } from "../core/table.ts";
import type { ChartDescription } from "./charts/description.ts";
import { STATISTICS_GUIDE } from "./statistics/catalog.ts";

/** A local file or folder of files, what an address gave, or a table that was already read. */
export type DataInput = Pick<TableInfo, "carried"> &
  ({ path: string; read?: ReadOptions } | { download: Download; read?: ReadOptions } | { table: Table });

export interface EngineLimits {
  /** For one query or cell, loading aside. */
  seconds: number;
  memoryMb: number;
  /** In one result table. */
  rows: number;
  /** Of one outcome: its tables, printed text and figures together. */
  outputMb: number;
}

export interface WorkspaceOptions {
  inputs?: readonly DataInput[];
  /** The language of notices. English by default. */
  lang?: string;
  /** Where URATORI_PYTHON and the like are looked up. Generated code never sees it. */
  env?: Env;
  /** Lets Python run where there is no sandbox. */
  unsandboxed?: boolean;
  limits?: Partial<EngineLimits>;
}

/** What is known of a table without a pass over its rows. */
export interface TableInfo {
  /** Unique in the workspace: its name in SQL, and its key in Python's `tables`. */
  name: string;
  source: SourceRef;
  title?: string;
  locator?: string;
  columns: Column[];
  notes: Notice[];
  subtotals?: Subtotals;
  /** Of a table that holds the rows of several files of one shape: their tables, and the column that names them. */
  stacked?: { tables: string[]; column: string };
  /** Of a table that a follow-up took over: how many runs ago it was given or computed. */
  carried?: number;
}

export type ColumnDescription = TableProfile["columns"][number] & {
  /** How many different values it holds; an estimate in a large table. */
  distinct: number;
  /** Of a text column: every value when there are at most 60, else the most frequent few. Otherwise empty. */
  values: string[];
};

export interface TableDescription extends TableInfo {
  rows: number;
  columns: ColumnDescription[];
  /** The first rows. */
  sample: Cell[][];
}

export interface Catalog<T extends TableInfo> {
  tables: T[];
  /** One for each input that could not be read, with the reason. */
  skipped: Notice[];
}

export interface Program {
  engine: EngineName;
  /** One SELECT, or a Python cell. Cells share their variables for as long as the process lives. */
  code: string;
  /** No model wrote it, so its literals are not questioned. The sandbox and the limits still hold. */
  exempt?: boolean;
  /** The request and the evidence: a real-world constant that stands in none of them becomes an assumption. */
  grounds?: readonly string[];
}

/** Code that an analyst wants run, and what to make of its result. */
export interface Analysis {
  name: string;
  title: string;
  engine: EngineName;
  code: string;
  /** Python cells that ran before it, whose variables it may use. */
  after?: string[];
  /** Written by the user or by our own code, so its literals are not questioned. */
  exempt?: boolean;
  charts: ChartDescription[];
  /** The words that say how to draw it, where those are not the run's request: an item of an edited plan. */
  request?: string;
  /** What our own code knows a reader must be told, such as that the first month is incomplete. */
  notes?: string[];
  /** Choices that no WHERE shows: the columns taken from a table with one for each year. */
  filters?: string[];
}

export interface ResultTable {
  /** "result" for a query or a cell's last expression; otherwise the name given to Python's `save(name, frame)`. */
  name: string;
  /** A unit is the source column's, where the computation keeps it, or else the one in the column's name. */
  columns: Column[];
  rows: Cell[][];
}

/** How an outcome follows from the sources, read from the code's syntax tree. */
export interface Lineage {
  /** The tables read. `rowsUsed` passed the filters; it is null where that cannot be told. */
  tables: { name: string; source: SourceRef; rows: number; rowsUsed: number | null }[];
  /** Fragments of code, such as `year = 2024`. */
  filters: string[];
  /** Such as `avg(rate)`. */
  aggregations: string[];
  /** Such as `date_trunc('month', day)`. */
  groups: string[];
  /** Real-world constants with no source, which the report must print. */
  assumptions: { value: number; expression: string }[];
}

/** What code found in a drawn figure. */
interface FigureFacts {
  title: string;
  /** Every text drawn but the ticks: titles, labels, legends, annotations. */
  texts: string[];
  /** Points, bars, wedges and cells drawn. */
  marks: number;
  /** Whether each plot that has axes labels both. */
  axesLabelled: boolean;
  /** Characters that the font lacks. */
  missingGlyphs: string[];
  /** Texts that run over the picture's edge. */
  clipped: string[];
}

export interface DrawnFigure {
  /** Base64. */
  png: string;
  svg: string;
  facts: FigureFacts;
}

export interface Success {
  ok: true;
  /** Exactly one for a query. */
  tables: ResultTable[];
  lineage: Lineage;
  /** What Python printed. */
  printed: string;
  /** The cell's last expression as Python shows it, or null. */
  value: string | null;
  /** Where that expression starts in the cell's code. */
  valueAt?: number;
  /** Drawn by matplotlib. */
  figures: DrawnFigure[];
}

export interface Failure {
  ok: false;
  /** invented: figures typed into the code. refused: not one SELECT over the tables. limit: time, memory or output. */
  reason: "error" | "invented" | "refused" | "limit";
  /** In English, for whoever wrote the code: what went wrong and what to do instead. */
  message: string;
}

/** Survives JSON, so it can be a step's result. */
export type EngineOutcome = Success | Failure;

/**
 * Tables and the processes that compute on them. Nothing is read or started until it is needed, and the same inputs in
 * the same order give the same names, so a resumed run simply opens another. Calls run one after another. An aborted
 * signal kills the process and rejects with its reason; the workspace stays usable.
 */
export interface Workspace {
  add(inputs: readonly DataInput[]): void;
  /** Names and columns only: cheap even for a very large file. */
  list(signal?: AbortSignal): Promise<Catalog<TableInfo>>;
  /** With a profile of each column, which takes a pass over the rows. */
  describe(signal?: AbortSignal): Promise<Catalog<TableDescription>>;
  /** Faults of the code are a Failure. Throws a FatalError when Python or its sandbox is missing. */
  run(program: Program, signal?: AbortSignal): Promise<EngineOutcome>;
  /** A table as a gzipped CSV file. */
  pack(table: string, signal?: AbortSignal): Promise<Uint8Array>;
  close(): Promise<void>;
}

/** What a model must know to write for each engine; it belongs in the prompt. */
export const ENGINE_GUIDES: Record<EngineName, string> = {
  sql: [
    "Write one DuckDB SELECT over the tables listed. CTEs, windows, UNPIVOT and PIVOT … IN (…) are available; files and the network are not.",
    "Put double quotes around table and column names.",
    "Every figure in the result must be computed from the tables' columns or row counts: never type data into the query.",
    "Literals are fine in filters, bins, labels, rounding and unit conversion. A rate that you supply yourself is printed as an assumption.",
    STATISTICS_GUIDE,
  ].join("\n"),
  python: [
    'Write one Python cell. `tables["name"]` is a pandas DataFrame; `pd`, `np` and `plt` are imported; SciPy and scikit-learn work if installed. There are no other files and no network.',
    "End the cell with the DataFrame that answers the request, or call `save(name, frame)` for each of several.",
    "Open matplotlib figures are collected after the cell: label both axes, plot only the result, and do not call savefig or set fonts. A figure is dropped if its title or notes hold a number that is in no result.",
    "Every figure in a result must be computed from the tables: never type data into the code, and do not use random data.",
    "Literals are fine in filters, bins, labels, rounding, unit conversion and statistical parameters. A rate that you supply yourself is printed as an assumption.",
  ].join("\n"),
};
