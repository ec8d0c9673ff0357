import { builtFile } from "../../core/built-file.ts";
import { Child, inherited } from "../child.ts";
import type { EngineLimits, TableInfo } from "../engine.ts";
import { overLimit, ProgramError } from "../limits.ts";
import type { OpenRequest, QueryRequest, Rows, SqlReply } from "./protocol.ts";

/** Starting, loading and profiling are our own work, which a tight limit on generated code must not cut short. */
const OWN_WORK = { seconds: 600, rows: 100_000, outputMb: 64 };
const LONGEST_ERROR = 1200;

/** One DuckDB process. It starts at once, and `open` then shuts it off from everything but the data. */
export class DuckDb {
  private readonly child: Child;
  private readonly limits: EngineLimits;

  constructor(folder: string, limits: EngineLimits) {
    this.limits = limits;
    this.child = new Child({
      command: process.execPath,
      args: [builtFile("sql-process.js")],
      env: inherited(["SystemRoot"], process.env),
      cwd: folder,
    });
  }

  get alive(): boolean {
    return this.child.alive;
  }

  async open(paths: string[], signal?: AbortSignal): Promise<void> {
    await this.call({ op: "open", paths, memoryMb: this.limits.memoryMb }, { ...this.limits, ...OWN_WORK }, signal);
  }

  /** Runs a statement that we wrote. */
  own(sql: string, signal?: AbortSignal): Promise<Rows> {
    return this.query(sql, signal, { ...this.limits, ...OWN_WORK });
  }

  /** Runs a query that has passed the guard, within the limits. */
  query(sql: string, signal?: AbortSignal, limits = this.limits): Promise<Rows> {
    return this.call({ op: "query", sql, maxRows: limits.rows, maxBytes: limits.outputMb * 2 ** 20 }, limits, signal);
  }

  close(): Promise<void> {
    return this.child.kill();
  }

  private async call(request: OpenRequest | QueryRequest, limits: EngineLimits, signal?: AbortSignal): Promise<Rows> {
    const reply = (await this.child.call(request, { limits, signal })) as SqlReply;
    if ("rows" in reply) return reply;
    if ("error" in reply && !reply.error.startsWith("Out of Memory")) throw new QueryError(reply.error);
    await this.close();
    throw overLimit("over" in reply ? reply.over : "memoryMb", limits);
  }
}

/** DuckDB's own complaint. The process lives on. */
export class QueryError extends ProgramError {
  private readonly fullText: string;

  constructor(message: string) {
    super("error", message.slice(0, LONGEST_ERROR));
    this.fullText = message;
  }

  /** Whether it could not read this CSV file as it was told to. */
  concerns(file: string): boolean {
    return this.fullText.includes(`file = ${file}\n`);
  }
}

/** What a query runs against. */
export interface QueryContext {
  database: DuckDb;
  tables: readonly TableInfo[];
  /** Row counts by table, filled in as they become known. */
  counts: Map<string, number>;
  signal: AbortSignal | undefined;
}
