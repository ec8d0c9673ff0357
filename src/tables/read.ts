// From a grid to typed tables.
import { reword } from "../core/messages.ts";
import type { ReadOptions } from "../core/request.ts";
import type { Cell, TypedTable } from "../core/table.ts";
import { spellOut } from "./ditto.ts";
import { type Grid, isFilled, lineOf, textOf } from "./grid.ts";
import { findSections, type Section } from "./layout.ts";
import { footnotes, labelsCompleted, subtotalRows, sumRow } from "./notes.ts";
import { typed } from "./structure.ts";
import { findSubtotals, findSumRow } from "./subtotals.ts";
import { TableSurvey } from "./table-survey.ts";

/** How a table was read: what the options of the same names would override. */
export type TableFormat = Pick<ReadOptions, "encoding" | "delimiter" | "decimal" | "headerRow" | "headerRows">;

/** One of a grid's tables, which its file has yet to name. */
export interface GridTable extends Omit<TypedTable, "name" | "source"> {
  reading: TableFormat;
  /** Where its titles, header, data and footnotes stand in the grid. */
  section: Section;
  /** For each row, its place in the grid. */
  places: number[];
  /** For each row, its cells as they are written, with labels completed from the rows above. */
  readonly written: string[][];
}

export interface GridOptions extends ReadOptions {
  /** The language of the notes. */
  lang?: string;
  /** A total among dates or numbers stays, with null for its label. Otherwise it is left out, as SQL would add it in. */
  keepTotals?: boolean;
}

export function tableFormatOf(grid: Grid, section: Section, decimal: "." | ","): TableFormat {
  const { encoding, delimiter } = grid;
  const headerRow = grid.lines?.[section.headerStart] ?? section.headerStart + 1;
  const header = grid.isRecords ? {} : { headerRow, headerRows: section.headerEnd - section.headerStart };
  return { ...(encoding && { encoding }), ...(delimiter && { delimiter }), decimal, ...header };
}

function readSection(grid: Grid, section: Section, options: GridOptions): GridTable {
  const { lang = "en", keepTotals = false } = options;
  const { headerStart, headerEnd, dataEnd, shape } = section;
  const survey = new TableSurvey(grid, section, options);
  const filled = grid.rows.slice(headerEnd, dataEnd).flatMap((row, at) => (row.some(isFilled) ? headerEnd + at : []));
  const given = filled.map((at) => grid.rows[at] ?? []);
  const spelt = grid.isRecords ? undefined : spellOut(given, shape.stub, survey.nameOf(shape.stub));
  const body = spelt?.rows ?? given;
  for (const row of body) survey.add(row);
  const reader = survey.finish();

  const kept = body.flatMap((row, at) => (reader.isData(row) && (keepTotals || !reader.isStrayTotal(row)) ? at : []));
  const rows: Cell[][] = kept.map((at) => reader.read(body[at] ?? []));
  const subtotals = findSubtotals({ columns: reader.columns, rows });
  const table = typed({ columns: reader.columns, rows, ...(subtotals && { subtotals }) });
  const strays = keepTotals ? kept.flatMap((at, place) => (reader.isStrayTotal(body[at] ?? []) ? place : [])) : [];
  const sum = subtotals || reader.hasTotals ? undefined : findSumRow(table);
  const notes = [
    ...reader.notes,
    ...(subtotals ? [subtotalRows(subtotals.column, subtotals.labels)] : []),
    ...(sum === undefined ? [] : [sumRow(sum + 1, rows[sum]?.find((cell) => typeof cell === "string") ?? "")]),
    ...(spelt ? [labelsCompleted(spelt.example)] : []),
    ...footnotes(grid.rows.slice(dataEnd, section.end).map(lineOf)),
  ];
  let written: string[][] | undefined;
  return {
    title: survey.title,
    locator: grid.locate(headerStart, dataEnd - 1),
    ...table,
    totals: [...new Set([...table.totals, ...strays])].sort((a, b) => a - b),
    notes: [...notes.map((note) => note(lang)), ...(grid.notes ?? []).map((note) => reword(note, lang))],
    reading: tableFormatOf(grid, section, reader.decimal),
    section,
    places: kept.map((at) => filled[at] ?? 0),
    // Only evidence asks for these, and a data file may have millions.
    get written() {
      written ??= kept.map((at) => reader.places.map((column) => textOf(body[at]?.[column])));
      return written;
    },
  };
}

/** Every table in a grid, typed. One without rows is a stretch of titles or remarks. */
export function readGrid(grid: Grid, options: GridOptions = {}): GridTable[] {
  return findSections(grid, options).map((section) => readSection(grid, section, options));
}
