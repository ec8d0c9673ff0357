// CSV and TSV files of any size, which are never held whole.
import { isAscii } from "node:buffer";
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { basename } from "node:path";
import { SourceError } from "../core/errors.ts";
import type { ReadOptions } from "../core/request.ts";
import type { Cell } from "../core/table.ts";
import { type Band, bandGrid, findBands, rowIn } from "../tables/bands.ts";
import type { Grid } from "../tables/grid.ts";
import { findFooter, findSections } from "../tables/layout.ts";
import { type FoundTable, TableSplitter } from "../tables/splitter.ts";
import { type GridOptions, LAYOUT_ROWS, type TableOutline, TableReader } from "../tables/table-reader.ts";
import { cleanText } from "../text/clean.ts";
import { noTable } from "./data-messages.ts";
import { brokenQuote, type Dialect, guessDialect, linesOf, parseRows, toGrid } from "./delimited.ts";
import { createDecoder, decodeText, detectEncoding, encodingNamed } from "./encoding.ts";
import { tooLarge } from "./file.ts";

const END_BYTES = 256 * 1024;
const CHUNK_BYTES = 256 * 1024;
const LONGEST_ROW = 8 * 1024 * 1024;
const MOST_STREAMED_BYTES = 8 * 1024 ** 3;

/** A file of which only the two ends have been read. */
export interface DelimitedFile {
  /** Its first table, as far as the ends tell. */
  outline: TableOutline;
  /**
   * Both ends have one header line and values as a database writes them, so it can load the file, or its `text`, itself.
   * The types are those of the ends: a loader must refuse a value that does not fit, not round it, and then `scan`.
   */
  clean: boolean;
  /** The file piece by piece, decoded. */
  text(signal?: AbortSignal): AsyncGenerator<string>;
  /** Reads the file twice: once to find its tables and their types, and once for their rows. */
  scan(signal?: AbortSignal): AsyncGenerator<ScannedTable>;
}

/** Its batches must be taken before its outline, and before the next table. */
export interface ScannedTable {
  batches: AsyncGenerator<Cell[][]>;
  outline(): TableOutline;
}

interface Source {
  path: string;
  /** Unknown while all that was seen is ASCII. */
  encoding: string | undefined;
  dialect: Dialect;
}

async function readEnds(path: string): Promise<{ head: Buffer; tail: Buffer; isWhole: boolean }> {
  const handle = await open(path);
  try {
    const { size } = await handle.stat();
    if (size > MOST_STREAMED_BYTES) throw tooLarge(basename(path), size, MOST_STREAMED_BYTES);
    const readAt = async (position: number, length: number): Promise<Buffer> => {
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, position);
      return buffer.subarray(0, bytesRead);
    };
    if (size <= 2 * END_BYTES) return { head: await readAt(0, size), tail: Buffer.alloc(0), isWhole: true };
    const tail = await readAt(size - END_BYTES, END_BYTES);
    return { head: await readAt(0, END_BYTES), tail: tail.subarray(tail.indexOf("\n") + 1), isWhole: false };
  } finally {
    await handle.close();
  }
}

async function* readText(source: Source, signal?: AbortSignal): AsyncGenerator<string> {
  let decode = createDecoder(source.encoding ?? "utf-8");
  let held = "";
  for await (const bytes of createReadStream(source.path, { highWaterMark: CHUNK_BYTES, signal })) {
    if (source.encoding === undefined && !isAscii(bytes)) {
      source.encoding = detectEncoding(bytes);
      decode = createDecoder(source.encoding);
    }
    const text: string = held + decode(bytes, true);
    // The other half of a CRLF may be in the next piece.
    held = text.endsWith("\r") ? "\r" : "";
    yield cleanText(text.slice(0, text.length - held.length).replace(/\r\n?/g, "\n"));
  }
  yield decode(new Uint8Array());
}

/** The file's rows in batches, each with the line on which it starts. */
async function* readRows(source: Source, signal?: AbortSignal): AsyncGenerator<{ rows: string[][]; line: number }> {
  let pending = "";
  let next = 1;

  function take(more: boolean): { rows: string[][]; line: number } {
    const line = next;
    const { rows, length, brokenRow } = parseRows(pending, source.dialect, more);
    if (brokenRow !== undefined) throw brokenQuote(basename(source.path), linesOf(rows, line)[brokenRow]);
    for (let at = pending.indexOf("\n"); at >= 0 && at < length; at = pending.indexOf("\n", at + 1)) next++;
    pending = pending.slice(length);
    if (pending.length > LONGEST_ROW) throw brokenQuote(basename(source.path), next);
    return { rows, line };
  }

  for await (const text of readText(source, signal)) {
    pending += text;
    yield take(true);
  }
  yield take(false);
}

/** The second pass over one band of columns, whose tables follow one another down the file. */
async function* readBand(
  source: Source,
  band: Band,
  tables: FoundTable[],
  signal?: AbortSignal,
): AsyncGenerator<ScannedTable> {
  const file = readRows(source, signal);
  let [rows, first]: [string[][], number] = [[], 0];

  async function* batchesOf({ reader, from, to }: FoundTable): AsyncGenerator<Cell[][]> {
    for (;;) {
      const own = rows.slice(Math.max(0, from - first), Math.max(0, to - first));
      yield own.map((row) => reader.read(rowIn(row, band))?.cells).filter((cells) => cells !== undefined);
      const next = first + rows.length < to ? await file.next() : undefined;
      if (!next || next.done) return;
      [rows, first] = [next.value.rows, first + rows.length];
    }
  }

  try {
    for (const table of tables) {
      const outline = (): TableOutline => {
        const { reading, ...found } = table.reader.outline(table.footer);
        return { ...found, reading: { ...reading, encoding: source.encoding ?? "utf-8" } };
      };
      yield { batches: batchesOf(table), outline };
    }
  } finally {
    await file.return(undefined);
  }
}

async function* scan(
  source: Source,
  bands: Band[],
  options: GridOptions,
  signal?: AbortSignal,
): AsyncGenerator<ScannedTable> {
  const splitters = bands.map((band) => ({ band, splitter: new TableSplitter(options) }));
  for await (const { rows, line } of readRows(source, signal)) {
    const grid = toGrid(rows, source.dialect, source.encoding ?? "utf-8", line);
    for (const { band, splitter } of splitters) splitter.add(bandGrid(grid, band));
  }
  for (const { band, splitter } of splitters) yield* readBand(source, band, splitter.finish(), signal);
}

/** The last rows. The cut may have fallen inside a quoted cell, so they start where the quotes come out even. */
function parseTail(text: string, dialect: Dialect, width: number): ReturnType<typeof parseRows> {
  let parsed = parseRows(text, dialect);
  for (
    let [from, tries] = [0, 0];
    tries < 20 && (parsed.brokenRow !== undefined || parsed.rows[0]?.length !== width);
    tries++
  ) {
    from = text.indexOf("\n", from) + 1;
    parsed = parseRows(text.slice(from), dialect);
  }
  return parsed;
}

/** The first table as the head and the tail's rows tell of it, and whether they are all that a database expects. */
function readByEnds(
  head: Grid,
  tail: string[][],
  options: GridOptions,
): { outline: TableOutline; isPlain: boolean } | undefined {
  const [section] = findSections({ ...head, rows: head.rows.slice(0, LAYOUT_ROWS) }, options);
  if (!section) return undefined;
  const body = [...head.rows.slice(section.headerEnd, section.headerEnd + LAYOUT_ROWS), ...tail.slice(-LAYOUT_ROWS)];
  if (body.at(-1)?.join() === "") body.pop();
  const reader = new TableReader(head, section, options);
  for (const row of body) reader.look(row);
  for (const row of body) reader.read(row);

  const width = head.rows[0]?.length;
  const hasOneHeader = section.headerStart === 0 && section.headerEnd === 1;
  const isRegular = body.every((row) => row.length === width && row.some(Boolean));
  // A last row without its label may be a total.
  const endsPlainly = Boolean(body.at(-1)?.[0]) && findFooter(body, 1, body.length, section.shape) === body.length;
  return { outline: reader.outline([]), isPlain: hasOneHeader && isRegular && endsPlainly && reader.isPlain };
}

/** Works out a large CSV or TSV file's layout from its two ends. */
export async function openDelimited(path: string, read: ReadOptions = {}, lang = "en"): Promise<DelimitedFile> {
  const [name, options] = [basename(path), { ...read, lang }];
  const ends = await readEnds(path);
  const telling = [ends.head, ends.tail].find((bytes) => !isAscii(bytes));
  const known = read.encoding === undefined ? telling && detectEncoding(telling) : encodingNamed(read.encoding);
  const encoding = known ?? "utf-8";
  const text = cleanText(decodeText({ bytes: ends.head, name }, encoding));
  const dialect = guessDialect(text, read.delimiter);
  const first = parseRows(text, dialect, !ends.isWhole);
  const head = toGrid(first.rows, dialect, encoding);

  // UTF-16 cannot be entered at a line feed's byte, so its end stays unseen.
  const isUtf16 = encoding.startsWith("utf-16");
  const tailText = isUtf16 ? "" : cleanText(decodeText({ bytes: ends.tail, name }, encoding));
  const last = parseTail(tailText, dialect, first.rows.at(-1)?.length ?? 0);
  const byEnds = readByEnds(head, last.rows, options);
  if (!byEnds) throw noTable.error(SourceError, { name });

  const bands = findBands(head, read);
  const isStandard = dialect.quoteChar === '"' && dialect.delimiter.length === 1 && first.isVerbatim && last.isVerbatim;
  const source: Source = { path, encoding: known, dialect };
  return {
    outline: byEnds.outline,
    clean: !isUtf16 && isStandard && bands.length === 1 && byEnds.isPlain,
    text: (signal) => readText(source, signal),
    scan: (signal) => scan(source, bands, options, signal),
  };
}
