import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { Passage, SourceRef, SourceTable } from "../../core/passage.ts";
import type { Notice } from "../../core/result.ts";
import { readDocument } from "../../readers/document.ts";
import { termLine } from "../../text/terms.ts";
import { headOf } from "../relevance/stretches.ts";
import { causeOf, type FoundFile } from "./scan.ts";

/** A file as the index keeps it: its passages with their terms, or why it could not be read. */
export interface IndexEntry extends FoundFile {
  source?: SourceRef;
  passages: (Omit<Passage, "source"> & { headTerms: string; terms: string })[];
  tables?: SourceTable[];
  skipped?: Notice;
  notes?: Notice[];
}

async function readEntry(file: FoundFile): Promise<IndexEntry> {
  const { path } = file;
  try {
    const read = await readDocument({ bytes: readFileSync(path), name: basename(path), uri: pathToFileURL(path).href });
    const passages = read.passages.map((passage) => {
      const { text, locator, heading, table } = passage;
      return { text, locator, heading, table, headTerms: termLine(headOf(passage)), terms: termLine(text) };
    });
    return { ...file, source: read.source, passages, tables: read.tables, notes: read.notes };
  } catch (error) {
    // Whatever one file does to its parser costs that file alone.
    return { ...file, passages: [], skipped: causeOf(error) };
  }
}

export async function readEntries(files: readonly FoundFile[]): Promise<IndexEntry[]> {
  const entries: IndexEntry[] = [];
  for (const file of files) entries.push(await readEntry(file));
  return entries;
}
