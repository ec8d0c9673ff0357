// The entry of the DuckDB process. It starts with an empty environment, in a scratch folder.
import { readFileSync, rmSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import type * as DuckDb from "@duckdb/node-api";
import { messageOf } from "../../core/errors.ts";
import type { Cell, ColumnType } from "../../core/table.ts";
import { mentionsStatistics } from "../statistics/catalog.ts";
import type { OpenRequest, QueryRequest, Rows, SqlReply } from "./protocol.ts";
import { literal } from "./quote.ts";

// The package is CommonJS, and importing it would have Node parse each of its files twice.
const duckdb: typeof DuckDb = createRequire(import.meta.url)("@duckdb/node-api");

const PROFILE = resolve("profile.json");
const MEMORY_CHECK_MS = 20;
/** DuckDB's own limit is soft and leaves some allocations out, so it gets only this share of ours. */
const BUFFER_SHARE = 0.6;

const instance = await duckdb.DuckDBInstance.create(":memory:", {
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
  allow_community_extensions: "false",
});
const connection = await instance.connect();

async function open({ paths, memoryMb }: OpenRequest): Promise<SqlReply> {
  await connection.run(`
    SET memory_limit = '${Math.floor(memoryMb * BUFFER_SHARE)}MiB';
    SET temp_directory = ${literal(resolve("spill"))};
    SET max_temp_directory_size = '${memoryMb * 2}MiB';
    SET enable_external_file_cache = false;
    -- As a join, an IN list in a view would have its column read by every query.
    SET disabled_optimizers = 'in_clause';
    SET TimeZone = 'UTC';
    SET enable_profiling = 'json';
    SET profiling_output = ${literal(PROFILE)};
    SET allowed_directories = [${literal(resolve())}];
    SET allowed_paths = [${paths.map(literal).join()}];
    SET enable_external_access = false;
    SET lock_configuration = true`);
  // Queries run on DuckDB's own threads, so this one is free to watch.
  setInterval(() => {
    if (process.memoryUsage.rss() < memoryMb * 2 ** 20) return;
    writeSync(1, `${JSON.stringify({ over: "memoryMb" } satisfies SqlReply)}\n`);
    die();
  }, MEMORY_CHECK_MS);
  return { columns: [], rows: [] };
}

let hasStatistics = false;

async function query({ sql, maxRows, maxBytes }: QueryRequest): Promise<SqlReply> {
  if (!hasStatistics && mentionsStatistics(sql)) {
    await (await import("../statistics/install.ts")).installStatistics(duckdb, connection);
    hasStatistics = true;
  }
  rmSync(PROFILE, { force: true });
  const result = await connection.stream(sql);
  const types = result.columnTypes().map(typeOf);
  const rows: Cell[][] = [];
  let size = 0;
  for await (const chunk of result.yieldRows()) {
    const cells = chunk.map((row) => row.map((value, index) => cellOf(value, types[index])));
    size += JSON.stringify(cells).length;
    rows.push(...cells);
    if (rows.length > maxRows) return { over: "rows" };
    if (size > maxBytes) return { over: "outputMb" };
  }
  const columns = result.deduplicatedColumnNames().map((name, index) => ({ name, type: types[index] ?? "text" }));
  return { columns, rows, scan: scanOf() };
}

function typeOf({ typeId }: DuckDb.DuckDBType): ColumnType {
  const name = duckdb.DuckDBTypeId[typeId];
  if (/INT$|INTEGER|BIGNUM/.test(name)) return "integer";
  if (/FLOAT|DOUBLE|DECIMAL/.test(name)) return "number";
  if (name.startsWith("TIMESTAMP")) return "datetime";
  if (name === "DATE") return "date";
  return name === "BOOLEAN" ? "boolean" : "text";
}

function cellOf(value: DuckDb.DuckDBValue, type: ColumnType | undefined): Cell {
  if (value === null || typeof value === "boolean") return value;
  // An identifier too long for a double keeps its digits, as text.
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (type === "integer" || type === "number") {
    const number = Number(String(value));
    if (!Number.isFinite(number)) return null;
    // Sums of doubles differ in the last digits with the order of the threads: 0.30000000000000004 is 0.3.
    return Number.isInteger(number) ? number : Number(number.toPrecision(15));
  }
  if (value instanceof duckdb.DuckDBTimestampTZValue)
    return cellOf(new duckdb.DuckDBTimestampValue(value.micros), type);
  return type === "datetime" ? String(value).replace(" ", "T") : String(value);
}

interface PlanNode {
  type: string;
  intermediate_rows: number;
  extra_info: { Function?: string; Filters?: unknown };
  children?: PlanNode[];
}

/** Counts taken from the query's own profile save a second pass over a large file. */
function scanOf(): Rows["scan"] {
  let level: PlanNode[] | undefined;
  try {
    level = JSON.parse(readFileSync(PROFILE, "utf8")).operator;
  } catch {
    return undefined;
  }
  const upwards: PlanNode[] = [];
  for (; level?.[0]; level = level[0].children) {
    if (level.length > 1) return undefined;
    upwards.unshift(level[0]);
  }
  const [scan] = upwards;
  if (scan?.extra_info.Function !== "READ_CSV" || scan.extra_info.Filters) return undefined;
  const at = upwards.findIndex(({ type }) => !["TABLE_SCAN", "FILTER", "PROJECTION"].includes(type));
  const input = upwards[at - 1];
  if (!input || !/GROUP_BY|AGGREGATE/.test(upwards[at]?.type ?? "")) return undefined;
  return { read: scan.intermediate_rows, used: input.intermediate_rows };
}

/** An ordinary exit would wait for a running query. */
function die(): void {
  process.kill(process.pid, "SIGKILL");
}

createInterface({ input: process.stdin })
  .on("line", async (line) => {
    const request: OpenRequest | QueryRequest = JSON.parse(line);
    const reply = await (request.op === "open" ? open(request) : query(request)).catch((error) => ({
      error: messageOf(error),
    }));
    process.stdout.write(`${JSON.stringify(reply)}\n`);
  })
  .on("close", die);
