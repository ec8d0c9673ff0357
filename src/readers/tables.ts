import { SourceError } from "../core/errors.ts";
import type { ReadOptions } from "../core/request.ts";
import type { Table } from "../core/table.ts";
import { spellOut } from "../tables/ditto.ts";
import { type Grid, lineOf } from "../tables/grid.ts";
import { uniqueNames } from "../tables/header.ts";
import { findSections, type Section } from "../tables/layout.ts";
import { footnotes, labelsCompleted, subtotalRows } from "../tables/notes.ts";
import { findSubtotals, findSumRow, type Subtotals } from "../tables/subtotals.ts";
import { TableSurvey } from "../tables/table-survey.ts";
import { readDelimitedGrid } from "./delimited.ts";
import { encodingNamed } from "./encoding.ts";
import { blame, encodingOf, formatOf, type SourceFile, stemOf } from "./file.ts";
import { readJsonGrids } from "./json.ts";

/** How a table was read: what the options of the same names would override. */
export type Reading = Pick<ReadOptions, "encoding" | "delimiter" | "decimal" | "headerRow" | "headerRows">;

export interface FileTable extends Table {
  reading: Reading;
  subtotals?: Subtotals;
}

async function readGrids(file: SourceFile, options: ReadOptions): Promise<Grid[]> {
  const encoding = options.encoding === undefined ? undefined : encodingNamed(options.encoding);
  switch (formatOf(file)) {
    case "xlsx":
      return (await import("./xlsx.ts")).readXlsxGrids(file);
    case "html":
      return (await import("./html/html.ts")).readHtmlGrids(file, encoding);
    case "docx":
      return (await import("./docx.ts")).readDocxGrids(file);
    case "pdf":
      return (await import("./pdf/pdf.ts")).readPdfGrids(file);
    case "json":
      return readJsonGrids(file, encoding);
    case "markdown":
      return (await import("./text/markdown-tables.ts")).readMarkdownGrids(file, encoding);
    default:
      return [readDelimitedGrid(file, encoding ?? encodingOf(file), options)];
  }
}

export function readingOf(grid: Grid, section: Section, decimal: "." | ","): Reading {
  const { encoding, delimiter } = grid;
  const headerRow = grid.lines?.[section.headerStart] ?? section.headerStart + 1;
  const header = grid.isRecords ? {} : { headerRow, headerRows: section.headerEnd - section.headerStart };
  return { ...(encoding && { encoding }), ...(delimiter && { delimiter }), decimal, ...header };
}

function readSection(
  grid: Grid,
  section: Section,
  options: ReadOptions,
  lang: string,
): Omit<FileTable, "name" | "source"> {
  const survey = new TableSurvey(grid, section, options);
  const written = grid.rows.slice(section.headerEnd, section.dataEnd);
  const spelt = grid.isRecords ? undefined : spellOut(written, section.shape.stub, survey.nameOf(section.shape.stub));
  const body = spelt?.rows ?? written;
  for (const row of body) survey.add(row);
  const reader = survey.finish();
  const rows = body.map(reader.read).filter((row) => row !== undefined);

  const footer = grid.rows.slice(section.dataEnd, section.end).map(lineOf);
  const knowsTotals = reader.notes.some((note) => note(lang).code === "total_row");
  const table = { columns: reader.columns, rows };
  const subtotals = findSubtotals(table);
  const notes = [
    ...reader.notes,
    ...(subtotals ? [subtotalRows(subtotals.column, subtotals.labels)] : knowsTotals ? [] : findSumRow(table)),
    ...(spelt ? [labelsCompleted(spelt.example)] : []),
    ...footnotes(footer),
  ];
  return {
    title: survey.title,
    locator: grid.locate(section.headerStart, section.dataEnd - 1),
    ...table,
    ...(subtotals && { subtotals }),
    notes: notes.map((note) => note(lang)),
    reading: readingOf(grid, section, reader.decimal),
  };
}

/** A cover sheet or a page of remarks, which must not take the file's name from the data. */
function isProse({ columns }: Pick<Table, "columns">): boolean {
  return columns.length === 1 && columns[0]?.type === "text";
}

export function noTable(fileName: string): SourceError {
  return new SourceError(
    "no_table",
    `No table with data was found in ${fileName}.`,
    "Check that it has rows under its header, or give the header's line with --header-row.",
  );
}

/**
 * Every table in a file, typed. The first is named after the file's stem, the others `stem_Sheet` or `stem_2`.
 * `lang` is the language of the notes. Throws a SourceError when the file cannot be read or has no table.
 */
export async function readTables(file: SourceFile, options: ReadOptions = {}, lang = "en"): Promise<FileTable[]> {
  const found = (await readGrids(file, options).catch((error) => blame(file, error)))
    .flatMap((grid) =>
      findSections(grid, options).map((section) => ({ grid, table: readSection(grid, section, options, lang) })),
    )
    .filter(({ table }) => table.rows.length > 0)
    .sort((a, b) => Number(isProse(a.table)) - Number(isProse(b.table)));
  if (found.length === 0) throw noTable(file.name);

  const stem = stemOf(file.name) || "table";
  const names = uniqueNames(found.map(({ grid }, at) => (at === 0 ? stem : `${stem}_${grid.name ?? at + 1}`)));
  const source = { uri: file.uri, title: file.name };
  return found.map(({ table }, at) => ({ name: names[at] ?? stem, source, ...table }));
}
