import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { DataInput } from "../analysis/engine.ts";
import { fileNameOf, isLargeCsv } from "../analysis/inputs.ts";
import { SourceError, UsageError } from "../core/errors.ts";
import { adviceOf, reword } from "../core/messages.ts";
import type { Env } from "../core/request.ts";
import type { Notice } from "../core/result.ts";
import { badAddress } from "../core/service-messages.ts";
import type { Download } from "../core/sources.ts";
import type { Cell, Column, Table, TableProfile } from "../core/table.ts";
import { notADataFile } from "../readers/data-messages.ts";
import { checkSize, type SourceFile } from "../readers/file.ts";
import { openDelimited } from "../readers/stream.ts";
import { readTables } from "../readers/tables.ts";
import type { TableFormat } from "../tables/table-reader.ts";
import type { Options } from "./options.ts";

const SAMPLE_ROWS = 5;

export interface InspectedTable extends TableProfile {
  title?: string;
  locator?: string;
  /** The encoding, separator and header lines that were used. */
  reading: TableFormat;
  /** The first rows. */
  sample: Cell[][];
  notes: Notice[];
}

export interface Inspection {
  tables: InspectedTable[];
  /** The notes of all the tables. */
  warnings: Notice[];
}

function profileColumn(values: Cell[]): Omit<TableProfile["columns"][number], keyof Column> {
  let [min, max, sum, nulls]: [Cell, Cell, number | null, number] = [null, null, null, 0];
  for (const value of values) {
    if (value === null) {
      nulls++;
      continue;
    }
    if (min === null || value < min) min = value;
    if (max === null || value > max) max = value;
    if (typeof value === "number") sum = (sum ?? 0) + value;
  }
  // The last digits of a long sum of fractions are noise.
  return { nulls, min, max, sum: sum === null || Number.isInteger(sum) ? sum : Number(sum.toPrecision(13)) };
}

function profileTable({ name, columns, rows }: Table): TableProfile {
  return {
    name,
    rows: rows.length,
    columns: columns.map(({ name, type, unit }, at) => ({
      name,
      type,
      unit,
      ...profileColumn(rows.map((row) => row[at] ?? null)),
    })),
  };
}

async function inMemory(file: SourceFile, { read, lang }: Options): Promise<InspectedTable[]> {
  return (await readTables(file, read, lang)).map((table) => {
    const { title, locator, reading, rows, notes } = table;
    return { ...profileTable(table), title, locator, reading, sample: rows.slice(0, SAMPLE_ROWS), notes };
  });
}

async function inDatabase(
  input: DataInput,
  reading: TableFormat,
  { lang, signal }: Options,
): Promise<InspectedTable[]> {
  const workspace = (await import("../analysis/workspace.ts")).openWorkspace({ inputs: [input], lang });
  const { tables, skipped } = await workspace.describe(signal).finally(() => workspace.close());
  if (skipped[0]) {
    const { code, message, values } = reword(skipped[0], lang ?? "en");
    throw new SourceError(code, message, adviceOf(skipped[0], lang ?? "en"), { values });
  }
  return tables.map(({ source: _, columns, sample, ...table }) => ({
    ...table,
    columns: columns.map(({ name, type, unit, nulls, min, max, sum }) => ({ name, type, unit, nulls, min, max, sum })),
    reading,
    sample: sample.slice(0, SAMPLE_ROWS),
  }));
}

async function inspectPath(path: string, options: Options): Promise<InspectedTable[]> {
  const found = await stat(path).catch(() => undefined);
  const name = basename(path);
  if (!found?.isFile()) throw notADataFile.error(UsageError, { name, exists: found !== undefined });
  const input = { path, read: options.read };
  if (/\.parquet$/i.test(name)) return inDatabase(input, {}, options);
  if (isLargeCsv(name, found.size)) {
    return inDatabase(input, (await openDelimited(path, options.read)).outline.reading, options);
  }
  checkSize(name, found.size);
  return inMemory({ bytes: await readFile(path), name, uri: pathToFileURL(path).href }, options);
}

async function fetchFile(address: string, env: Env, signal = new AbortController().signal): Promise<Download> {
  if (!URL.canParse(address)) throw badAddress.error(UsageError, { name: address });
  const url = new URL(address);
  const { Fetcher } = await import("../search/web/fetcher.ts");
  return new Fetcher(env).fetch(url, { purpose: "data", usersHost: url.host, signal, onRetry: () => {} });
}

async function inspectAddress(address: string, options: Options, env: Env): Promise<InspectedTable[]> {
  const download = await fetchFile(address, env, options.signal);
  const { bytes, url: uri, contentType } = download;
  if (new TextDecoder().decode(bytes.subarray(0, 4)) === "PAR1") return inDatabase({ download }, {}, options);
  return inMemory({ bytes, uri, contentType, name: fileNameOf(uri) }, options);
}

export async function inspect(place: string, options: Options, env: Env): Promise<Inspection> {
  const tables = await (/^https?:/i.test(place) ? inspectAddress(place, options, env) : inspectPath(place, options));
  const warnings = tables.flatMap(({ name, notes }) =>
    notes.map((note) => (tables.length > 1 ? { ...note, message: `${name}: ${note.message}` } : note)),
  );
  return { tables, warnings };
}
