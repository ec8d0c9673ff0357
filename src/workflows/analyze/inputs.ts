import { toCsv } from "../../analysis/csv.ts";
import { storedTable, type TableInput } from "../../analysis/session.ts";
import { FatalError } from "../../core/errors.ts";
import { readOptionsOf } from "../../core/request.ts";
import type { ResultFile } from "../../core/result.ts";
import type { Table } from "../../core/table.ts";
import type { TableJob } from "../kit/table-session.ts";
import { canSearch } from "../kit/workflow.ts";
import { earlierInputs, workToRevise } from "./handover.ts";
import { noTables } from "./messages.ts";
import type { AnalyzeState, AnalyzeUpdate } from "./state.ts";

const LONGEST_NAME = 40;

export function uniqueName(name: string, taken: readonly string[], separator: string): string {
  const isTaken = (candidate: string): boolean =>
    taken.some((other) => other.toLowerCase() === candidate.toLowerCase());
  let unique = name;
  for (let count = 2; isTaken(unique); count += 1) unique = `${name}${separator}${count}`;
  return unique;
}

function nameOf(stored: string): string {
  return stored.slice("tables/".length, -".json".length);
}

/**
 * Makes tables part of the run's data, wherever they came from: a page, prose, a tool's reply or an earlier run.
 * Each is also written as CSV under its name in SQL, so that the run's folder reproduces the results.
 */
export async function keepTables({ run, session }: TableJob, tables: readonly Table[]): Promise<TableInput[]> {
  if (tables.length === 0) return [];
  const taken = (await session.list(run)).tables.map(({ name }) => name);
  const inputs: TableInput[] = [];
  for (const table of tables) {
    const plain = table.name.replace(/[^\p{L}\p{N}]+/gu, "_").replace(/^_|_$/g, "");
    const name = uniqueName([...plain].slice(0, LONGEST_NAME).join("") || "data", taken, "_");
    taken.push(name);
    await run.files.put(`tables/${name}.json`, JSON.stringify({ ...table, name }));
    // A unit added to a header would rename a column that the query uses.
    const columns = table.columns.map((column) => ({ ...column, unit: null }));
    await run.files.put(`sources/${name}.csv`, toCsv({ ...table, columns }));
    inputs.push({ stored: `tables/${name}.json` });
  }
  return inputs;
}

/** The CSV files of those kept tables that the results read. */
export function sourceFiles(inputs: readonly TableInput[], used: readonly string[]): ResultFile[] {
  const names = inputs.flatMap((input) => ("stored" in input ? [nameOf(input.stored)] : []));
  return names.filter((name) => used.includes(name)).map((name) => ({ name: `sources/${name}.csv`, kind: "csv" }));
}

/** Opens the user's data and that of the run being followed up. */
export async function readData(_: AnalyzeState, job: TableJob): Promise<AnalyzeUpdate> {
  const { run, session } = job;
  const { options } = run.request;
  const { data = [] } = options;
  const earlier = await earlierInputs(job);
  const located = earlier.filter((input) => "location" in input);
  const known = located.map(({ location }) => location);
  // To name the earlier files again, as the server does, makes none of them new. To name only some is to choose them.
  const isChoice =
    data.every((location) => known.includes(location)) && known.some((location) => !data.includes(location));
  const inputs: TableInput[] = [
    ...[...new Set(data)].map((location) => ({
      location,
      read: readOptionsOf(options, location),
      carried: isChoice ? undefined : located.find((input) => input.location === location)?.carried,
    })),
    ...located.filter(({ location }) => !data.includes(location)),
  ];
  await session.load(job, inputs);
  const stored = earlier.filter((input) => "stored" in input);
  const files = { get: async (name: string) => job.earlier?.readFile(name) };
  const kept = await keepTables(job, await Promise.all(stored.map((input) => storedTable(files, input.stored))));
  inputs.push(...kept.map((input, at) => ({ ...input, carried: stored[at]?.carried })));
  await session.load(job, inputs);

  const { tables, skipped } = await session.list(run);
  if (tables.length === 0 && skipped.length > 0 && !canSearch(job)) {
    throw noTables.error(FatalError, { causes: skipped });
  }
  for (const notice of skipped) run.gap(notice);
  return { inputs, evidence: job.earlier?.evidence ?? [], background: (await workToRevise(job))?.background ?? [] };
}
