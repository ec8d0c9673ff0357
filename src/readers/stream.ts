import { isAscii } from "node:buffer";
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { ReadOptions } from "../core/request.ts";
import type { Cell, Table } from "../core/table.ts";
import { type Grid, lineOf, type RawRow } from "../tables/grid.ts";
import { findFooter, findSections, type Section } from "../tables/layout.ts";
import { footnotes } from "../tables/notes.ts";
import { tableFormatOf } from "../tables/read.ts";
import { typed } from "../tables/structure.ts";
import { type RowReader, TableSurvey } from "../tables/table-survey.ts";
import { cleanText } from "../text/clean.ts";
import { brokenQuote, type Dialect, guessDialect, linesOf, parseRows, toGrid } from "./delimited.ts";
import { createDecoder, decodeText, detectEncoding, encodingNamed } from "./encoding.ts";
import { stemOf, tooLarge } from "./file.ts";
import { type FileTable, noTable } from "./tables.ts";

const END_BYTES = 256 * 1024;
const END_ROWS = 1000;
const CHUNK_BYTES = 256 * 1024;
const LONGEST_ROW = 8 * 1024 * 1024;
const MOST_FOOTER_ROWS = 200;
const MOST_STREAMED_BYTES = 8 * 1024 ** 3;

type TableOutline = Omit<Table, "rows"> & Pick<FileTable, "reading">;

/** A CSV or TSV file of any size, of which only the two ends have been read. */
export interface DelimitedFile extends TableOutline {
  /**
   * Both ends have one header line and values as a database writes them, so it can load the file, or its `text`, itself.
   * The types are those of the ends: a loader must refuse a value that does not fit, not round it, and then `scan`.
   */
  clean: boolean;
  /** The file piece by piece, decoded. */
  text(signal?: AbortSignal): AsyncGenerator<string>;
  /** Reads the file once through, holding none of it, so that the types and notes are true of every row. */
  scan(signal?: AbortSignal): Promise<ScannedFile>;
}

interface ScannedFile extends TableOutline {
  /** Reads the file again, and gives its rows, which all fit `columns`. */
  batches(signal?: AbortSignal): AsyncGenerator<Cell[][]>;
}

interface Layout {
  path: string;
  /** Unknown while all that was seen is ASCII. */
  encoding: string | undefined;
  dialect: Dialect;
  /** The file's first rows. */
  head: Grid;
  section: Section;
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

async function* readText(layout: Layout, signal?: AbortSignal): AsyncGenerator<string> {
  let decode = createDecoder(layout.encoding ?? "utf-8");
  let held = "";
  for await (const bytes of createReadStream(layout.path, { highWaterMark: CHUNK_BYTES, signal })) {
    if (layout.encoding === undefined && !isAscii(bytes)) {
      layout.encoding = detectEncoding(bytes);
      decode = createDecoder(layout.encoding);
    }
    const text: string = held + decode(bytes, true);
    // The other half of a CRLF may be in the next piece.
    held = text.endsWith("\r") ? "\r" : "";
    yield cleanText(text.slice(0, text.length - held.length).replace(/\r\n?/g, "\n"));
  }
  yield decode(new Uint8Array());
}

async function* readRows(layout: Layout, signal?: AbortSignal): AsyncGenerator<RawRow[]> {
  let pending = "";
  let line = 1;

  function take(more: boolean): RawRow[] {
    const { rows, length, brokenRow } = parseRows(pending, layout.dialect, more);
    if (brokenRow !== undefined) throw brokenQuote(basename(layout.path), linesOf(rows, line)[brokenRow]);
    for (let at = pending.indexOf("\n"); at >= 0 && at < length; at = pending.indexOf("\n", at + 1)) line++;
    pending = pending.slice(length);
    if (pending.length > LONGEST_ROW) throw brokenQuote(basename(layout.path), line);
    return rows;
  }

  for await (const text of readText(layout, signal)) {
    pending += text;
    yield take(true);
  }
  yield take(false);
}

/** The rows between the header and the footnotes, which are put into `footer`. */
async function* readBody(layout: Layout, footer: string[], signal?: AbortSignal): AsyncGenerator<RawRow[]> {
  let toSkip = layout.section.headerEnd;
  let held: RawRow[] = [];
  for await (const rows of readRows(layout, signal)) {
    held = held.concat(rows.slice(toSkip));
    toSkip = Math.max(0, toSkip - rows.length);
    yield held.splice(0, held.length - MOST_FOOTER_ROWS);
  }
  const end = findFooter(held, 1, held.length, layout.section.shape);
  footer.push(...held.slice(end).map(lineOf));
  yield held.slice(0, end);
}

function outline(layout: Layout, survey: TableSurvey, reader: RowReader, footer: string[], lang: string): TableOutline {
  const { path, head, section, encoding = "utf-8" } = layout;
  const sample = head.rows.slice(section.headerEnd, section.dataEnd).filter(reader.isData);
  return {
    name: stemOf(path),
    source: { uri: pathToFileURL(path).href, title: basename(path) },
    title: survey.title,
    locator: head.locate(section.headerStart, section.headerStart),
    columns: typed({ columns: reader.columns, rows: sample.map(reader.read) }).columns,
    notes: [...reader.notes, ...footnotes(footer)].map((note) => note(lang)),
    reading: tableFormatOf({ ...head, encoding }, section, reader.decimal),
  };
}

async function scan(layout: Layout, options: ReadOptions, lang: string, signal?: AbortSignal): Promise<ScannedFile> {
  const survey = new TableSurvey(layout.head, layout.section, options);
  const footer: string[] = [];
  for await (const rows of readBody(layout, footer, signal)) for (const row of rows) survey.add(row);
  const reader = survey.finish();
  return {
    ...outline(layout, survey, reader, footer, lang),
    async *batches(stop) {
      for await (const rows of readBody(layout, [], stop)) {
        const batch = rows.filter((row) => reader.isData(row) && !reader.isStrayTotal(row)).map(reader.read);
        if (batch.length > 0) yield batch;
      }
    },
  };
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

/** Works out a large CSV or TSV file's layout from its two ends. It is read as one table. */
export async function openDelimited(path: string, options: ReadOptions = {}, lang = "en"): Promise<DelimitedFile> {
  const name = basename(path);
  const ends = await readEnds(path);
  const telling = [ends.head, ends.tail].find((bytes) => !isAscii(bytes) || bytes.includes(0));
  const known = options.encoding === undefined ? telling && detectEncoding(telling) : encodingNamed(options.encoding);
  const encoding = known ?? "utf-8";
  const text = cleanText(decodeText({ bytes: ends.head, name }, encoding));
  const dialect = guessDialect(text, options.delimiter);
  const first = parseRows(text, dialect, !ends.isWhole);
  const head = toGrid(first.rows, dialect, encoding);
  const [section] = findSections(head, options);
  if (!section || section.dataEnd <= section.headerEnd) throw noTable(name);

  // UTF-16 cannot be entered at a line feed's byte, so its end stays unseen.
  const isUtf16 = encoding.startsWith("utf-16");
  const tailText = isUtf16 ? "" : cleanText(decodeText({ bytes: ends.tail, name }, encoding));
  const width = first.rows[section.headerEnd]?.length ?? 0;
  const last = parseTail(tailText, dialect, width);
  const body = [...first.rows.slice(section.headerEnd, section.headerEnd + END_ROWS), ...last.rows.slice(-END_ROWS)];
  if (body.at(-1)?.join() === "") body.pop();
  const end = findFooter(body, 1, body.length, section.shape);
  const survey = new TableSurvey(head, section, options);
  for (const row of body.slice(0, end)) survey.add(row);
  const reader = survey.finish();

  const hasOneHeader = section.headerStart === 0 && section.headerEnd === 1 && first.rows[0]?.length === width;
  const isRegular = end === body.length && body.every((row) => row.length === width && row.some(Boolean));
  const isStandard = dialect.quoteChar === '"' && dialect.delimiter.length === 1 && first.isVerbatim && last.isVerbatim;
  const layout: Layout = { path, encoding: known, dialect, head, section };
  return {
    ...outline(layout, survey, reader, body.slice(end).map(lineOf), lang),
    clean: !isUtf16 && hasOneHeader && isRegular && isStandard && reader.isPlain,
    text: (signal) => readText(layout, signal),
    scan: (signal) => scan(layout, options, lang, signal),
  };
}
