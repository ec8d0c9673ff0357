import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { UratoriError } from "../../core/errors.ts";
import type { Preview } from "../../core/preview.ts";
import type { ReadOptions } from "../../core/request.ts";
import type { Result } from "../../core/result.ts";
import { noTable } from "../../readers/data-messages.ts";
import { readDocument } from "../../readers/document.ts";
import { formatOfName } from "../../readers/file.ts";
import { type InspectedTable, inspect } from "../inspect.ts";

/** An error loses its class on the way from a thread, so it travels as a value. */
export type PreviewReply = { preview: Preview } | { failure: NonNullable<Result["error"]> };

const OPENING_CHARACTERS = 240;
const DATA_FORMATS = ["csv", "json", "workbook", "parquet"];

async function tablesIn(path: string, read: ReadOptions): Promise<InspectedTable[]> {
  try {
    return (await inspect(path, { read }, {})).tables;
  } catch (error) {
    if (error instanceof UratoriError && error.code === noTable.code) return [];
    throw error;
  }
}

/** Any text can be cut at its commas. It is a table only if that gives columns of values. */
function holdsValues({ columns }: InspectedTable): boolean {
  return columns.length > 1 && columns.some(({ type }) => type !== "text");
}

function shown({ name, title, locator, rows, columns, sample, notes }: InspectedTable): Preview["tables"][number] {
  return {
    name,
    title,
    locator,
    rows,
    columns: columns.map(({ name, type, unit }) => ({ name, type, unit })),
    sample,
    notes,
  };
}

async function previewOf(path: string, read: ReadOptions): Promise<Preview> {
  const name = basename(path);
  const format = formatOfName(name) ?? "parquet";
  const isData = DATA_FORMATS.includes(format);
  const data = isData ? await tablesIn(path, read) : [];
  if (data.length > 0) return { kind: "data", tables: data.map(shown), notes: [] };

  const file = { bytes: await readFile(path), name, uri: pathToFileURL(path).href };
  const { passages, tables: own = [], notes = [] } = await readDocument(file);
  // Reading a long document a second time is worth it only if it may have tables. Plain text does not list its own.
  const mayHaveTables = own.length > 0 || format === "text" || format === "markdown";
  const found = !isData && mayHaveTables ? await tablesIn(path, read).catch(() => []) : [];
  const tables = format === "text" ? found.filter(holdsValues) : found;
  const characters = passages.reduce((sum, { text }) => sum + text.length, 0);
  const opening = passages.find(({ table }) => !table)?.text.slice(0, OPENING_CHARACTERS) ?? "";
  return { kind: "document", text: { characters, opening }, tables: tables.map(shown), notes };
}

export async function readForPreview(path: string, read: ReadOptions): Promise<PreviewReply> {
  try {
    return { preview: await previewOf(path, read) };
  } catch (error) {
    if (!(error instanceof UratoriError)) throw error;
    const { code, message, hint, values } = error;
    return { failure: { code, message, hint, values } };
  }
}
