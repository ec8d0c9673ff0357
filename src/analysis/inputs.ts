// Chooses how each input gets into DuckDB.
import { access, constants, readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { pathToFileURL } from "node:url";
import { SourceError } from "../core/errors.ts";
import { reword } from "../core/messages.ts";
import type { Notice } from "../core/result.ts";
import { folderWithoutData, noTable, unreadableFile } from "../readers/data-messages.ts";
import { checkSize, type SourceFile, stemOf } from "../readers/file.ts";
import { type DelimitedFile, openDelimited } from "../readers/stream.ts";
import { readTables } from "../readers/tables.ts";
import { isProse } from "../tables/structure.ts";
import type { TableOutline } from "../tables/table-reader.ts";
import type { DataInput, TableInfo } from "./engine.ts";
import { strictSelects } from "./sql/strict-csv.ts";
import type { Stage, Staged } from "./staging.ts";

/** A larger CSV file is streamed, or read by DuckDB itself. */
const WHOLE_UP_TO_BYTES = 4 * 2 ** 20;
const DATA_FILE =
  /^[^.~].*\.([ct]sv|xls[xm]?|ods|json|jsonl|ndjson|parquet|x?html?|doc[xm]?|odt|rtf|ppt[xm]|ppsx|eml|pdf)$/i;

export function isLargeCsv(name: string, bytes: number): boolean {
  return bytes > WHOLE_UP_TO_BYTES && /\.([ct]sv|txt)$/i.test(name);
}

export function nameOf(input: DataInput): string {
  if ("table" in input) return input.table.name;
  return "path" in input ? basename(input.path) : input.download.url;
}

/** Why an input was left out. A reader's own messages name the file, and any other is given its name. */
export function skippedNotice(name: string, error: SourceError, lang: string): Notice {
  const notice = reword(error, lang, { advice: true });
  return notice.message.includes(name) ? notice : { ...notice, message: `${name}: ${notice.message}` };
}

export function unreadable(error: NodeJS.ErrnoException): never {
  throw unreadableFile.error(SourceError, { name: basename(error.path ?? ""), reason: error.code ?? "" }, error);
}

/** A folder's data files, in a fixed order. Any other input stands for itself. */
export async function filesOf(input: DataInput): Promise<DataInput[]> {
  if (!("path" in input) || !(await stat(input.path).catch(unreadable)).isDirectory()) return [input];
  const names = (await readdir(input.path).catch(unreadable)).filter((name) => DATA_FILE.test(name)).sort();
  if (names.length === 0) throw folderWithoutData.error(SourceError, { name: basename(input.path) });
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
    return stageLarge(file, { path, bytes: size, identity }, stage, signal);
  }
  checkSize(name, size);
  return stageFile({ bytes: await readFile(path).catch(unreadable), name, uri });
}

/** A clean file is left to DuckDB. Each way of reading it gives way to the next when it meets a cell that it doubts. */
async function stageLarge(
  { clean, text, scan, outline }: DelimitedFile,
  { path, bytes, identity }: { path: string; bytes: number; identity: Pick<TableInfo, "name" | "source"> },
  stage: Stage,
  signal: AbortSignal,
): Promise<Staged[]> {
  const infoOf = ({ reading: _, ...table }: TableOutline): TableInfo => ({ ...table, ...identity });
  const byReaders = async (stop?: AbortSignal): Promise<Staged[]> => {
    const staged: Staged[] = [];
    for await (const table of scan(stop))
      staged.push(await stage.rows(table.batches, () => infoOf(table.outline()), stop));
    const tables = staged.filter(({ rows }) => rows).sort((a, b) => Number(isProse(a.info)) - Number(isProse(b.info)));
    if (tables.length === 0) throw noTable.error(SourceError, { name: identity.source.title });
    return tables.map((table, at) =>
      at === 0 ? table : { ...table, info: { ...table.info, name: `${identity.name}_${at + 1}` } },
    );
  };
  if (!clean) return byReaders(signal);
  const { encoding, delimiter = "," } = outline.reading;
  const file = await (encoding === "utf-8" ? stage.readable(path, "csv") : stage.csv(text(signal), signal));
  const inTurn = async ([select, ...others]: string[], stop?: AbortSignal): Promise<Staged[]> =>
    select
      ? [{ info: infoOf(outline), file, bytes, select, reread: (later) => inTurn(others, later) }]
      : byReaders(stop);
  return inTurn(strictSelects(file, outline.columns, delimiter));
}

export function fileNameOf(url: string): string {
  const { pathname, hostname } = new URL(url);
  return percentDecoded(pathname.split("/").findLast(Boolean) ?? hostname);
}
