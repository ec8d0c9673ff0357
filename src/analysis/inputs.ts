// Chooses how each input gets into DuckDB.
import { access, constants, readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { pathToFileURL } from "node:url";
import { messageOf, SourceError } from "../core/errors.ts";
import { inLanguage } from "../core/language.ts";
import type { Notice } from "../core/result.ts";
import { checkSize, type SourceFile, stemOf } from "../readers/file.ts";
import { type DelimitedFile, openDelimited } from "../readers/stream.ts";
import { readTables } from "../readers/tables.ts";
import type { DataInput } from "./engine.ts";
import { strictSelects } from "./sql/strict-csv.ts";
import type { Stage, Staged } from "./staging.ts";

/** A larger CSV file is streamed, or read by DuckDB itself. */
const WHOLE_UP_TO_BYTES = 4 * 2 ** 20;
const DATA_FILE =
  /^[^.~].*\.([ct]sv|xls[xm]?|ods|json|jsonl|ndjson|parquet|x?html?|doc[xm]?|odt|rtf|ppt[xm]|eml|pdf)$/i;

export function isLargeCsv(name: string, bytes: number): boolean {
  return bytes > WHOLE_UP_TO_BYTES && /\.([ct]sv|txt)$/i.test(name);
}

export function nameOf(input: DataInput): string {
  if ("table" in input) return input.table.name;
  return "path" in input ? basename(input.path) : input.download.url;
}

export function skippedNotice(name: string, error: SourceError, lang: string): Notice {
  const reason = `${error.message} ${error.hint}`;
  const message = inLanguage(lang, {
    en: `${name} could not be read: ${reason}`,
    ja: `${name} を読み込めませんでした: ${reason}`,
  });
  return { code: error.code, message };
}

function unreadable(error: unknown): never {
  throw new SourceError("unreadable_file", messageOf(error), "Check the path and its permissions.", { cause: error });
}

/** A folder's data files, in a fixed order. Any other input stands for itself. */
export async function filesOf(input: DataInput): Promise<DataInput[]> {
  if (!("path" in input) || !(await stat(input.path).catch(unreadable)).isDirectory()) return [input];
  const names = (await readdir(input.path).catch(unreadable)).filter((name) => DATA_FILE.test(name)).sort();
  if (names.length === 0)
    throw new SourceError("no_table", "The folder holds no data file.", "Name the files themselves.");
  return names.map((name) => ({ ...input, path: join(input.path, name) }));
}

export async function stageInput(input: DataInput, stage: Stage, lang: string, signal: AbortSignal): Promise<Staged[]> {
  if ("table" in input) return [await stage.table(input.table, signal)];

  const stageFile = async (file: SourceFile): Promise<Staged[]> => {
    const source = { uri: file.uri, title: file.name };
    if (Buffer.from(file.bytes.subarray(0, 4)).toString() === "PAR1") {
      return [await stage.parquet(file.bytes, { name: stemOf(file.name), source })];
    }
    const staged: Staged[] = [];
    for (const { reading: _, totals: __, ...table } of await readTables(file, input.read, lang)) {
      staged.push(await stage.table(table, signal));
    }
    return staged;
  };
  if ("download" in input) {
    const { url, ...content } = input.download;
    return stageFile({ ...content, uri: url, name: fileNameOf(url) });
  }

  const path = await realpath(input.path).catch(unreadable);
  const [name, uri] = [basename(input.path), pathToFileURL(input.path).href];
  const identity = { name: stemOf(name), source: { uri, title: name } };
  if (/\.parquet$/i.test(name)) return [await stage.parquet(path, identity)];
  const { size } = await stat(path);
  if (isLargeCsv(name, size)) {
    await access(path, constants.R_OK).catch(unreadable);
    const file = await openDelimited(path, input.read, lang);
    return [await stageLarge({ ...file, ...identity }, { path, bytes: size }, stage, signal)];
  }
  checkSize(name, size);
  return stageFile({ bytes: await readFile(path).catch(unreadable), name, uri });
}

/** A clean file is left to DuckDB. Each way of reading it gives way to the next when it meets a cell that it doubts. */
async function stageLarge(
  { clean, text, scan, reading, ...info }: DelimitedFile,
  { path, bytes }: { path: string; bytes: number },
  stage: Stage,
  signal: AbortSignal,
): Promise<Staged> {
  const byReaders = async (stop?: AbortSignal): Promise<Staged> => {
    const { batches, reading: _, ...scanned } = await scan(stop);
    return stage.rows(batches(stop), { ...scanned, name: info.name, source: info.source }, stop);
  };
  if (!clean) return byReaders(signal);
  const file = await (reading.encoding === "utf-8" ? stage.readable(path, "csv") : stage.csv(text(signal), signal));
  const inTurn = async ([select, ...others]: string[], stop?: AbortSignal): Promise<Staged> =>
    select ? { info, file, bytes, select, reread: (later) => inTurn(others, later) } : byReaders(stop);
  return inTurn(strictSelects(file, bytes, info.columns, reading.delimiter ?? ","));
}

export function fileNameOf(url: string): string {
  const { pathname, hostname } = new URL(url);
  return percentDecoded(pathname.split("/").findLast(Boolean) ?? hostname);
}
