import type { SourceDocument } from "../../src/core/passage.ts";
import type { Cell } from "../../src/core/table.ts";
import { readDocument } from "../../src/readers/document.ts";
import { readTables } from "../../src/readers/tables.ts";
import { sourceFile } from "./source-file.ts";

type File = Parameters<typeof sourceFile>;

export function read(...file: File): Promise<SourceDocument> {
  return readDocument(sourceFile(...file));
}

/** A file's paragraphs, a line each. */
export async function textIn(...file: File): Promise<string> {
  return (await read(...file)).passages.map(({ text }) => text.replace(/\n+/g, "\n")).join("\n");
}

/** Each table as its names, then its rows. */
export async function tablesIn(...file: File): Promise<Cell[][][]> {
  return (await readTables(sourceFile(...file))).map(({ columns, rows }) => [columns.map(({ name }) => name), ...rows]);
}

export function kindsLeftOut({ notes = [] }: SourceDocument): unknown {
  return notes.find(({ code }) => code === "text_left_out")?.values?.kinds;
}
