import type { ReadOptions } from "../core/request.ts";
import { BodyShape, countCells } from "./body-shape.ts";
import { kindOf, NOTE_MARK } from "./cells.ts";
import { countFilled, firstText, type Grid, isFilled, nextFilled, type RawRow } from "./grid.ts";
import { findHeaderRows, numbersColumns, type RowRange } from "./header-rows.ts";
import { isTotalLabel } from "./totals.ts";

/** One table in a grid: titles from `start`, then its header, its data up to `dataEnd`, and footnotes up to `end`. */
export interface TableExtent {
  start: number;
  headerStart: number;
  headerEnd: number;
  dataEnd: number;
  end: number;
  shape: BodyShape;
}

const SAMPLE_ROWS = 150;

function givenHeader(grid: Grid, options: ReadOptions): RowRange | undefined {
  const { headerRow, headerRows } = options;
  if (headerRow === undefined) return headerRows === 0 ? [0, 0] : undefined;
  const found = grid.lines?.findIndex((line) => line >= headerRow) ?? headerRow - 1;
  const start = found < 0 ? grid.rows.length : found;
  return [start, start + (headerRows ?? 1)];
}

function declaredHeader(grid: Grid, shape: BodyShape): RowRange | undefined {
  const { headerRows, rows } = grid;
  if (headerRows === undefined) return undefined;
  const start = rows
    .slice(0, headerRows)
    .findIndex((row) => countCells(row) > 1 || !isFilled(row[0]) || shape.width === 1);
  // A last header row of one cell labels the first group of rows.
  const labelsGroup = headerRows > 1 && shape.width > 1 && rows[headerRows - 1]?.length === 1;
  return [Math.max(start, 0), labelsGroup ? headerRows - 1 : headerRows];
}

/** Where the footnotes under a table start. A last row that merely lacks its values is not one. */
export function findFooter(rows: RawRow[], from: number, end: number, shape: BodyShape): number {
  let footer = end;
  for (let at = end - 1; at >= from; at--) {
    const row = rows[at] ?? [];
    const filled = countFilled(row);
    if (filled === 0) {
      if (footer === at + 1 || shape.width > 1) footer = at;
      continue;
    }
    const column = row.findIndex(isFilled);
    const first = firstText(row);
    const isMarked = NOTE_MARK.test(first) || /[:：]$/.test(first);
    // A line of a legend, such as "E, use with caution", is a footnote if its heading turns up above it.
    if (filled === 2 && !isMarked && shape.width > 2 && shape.tally(row).values === 0) continue;
    if (filled > 1 && !(isMarked && filled <= 2 && (shape.width > 2 || shape.tally(row).labels > 0))) break;
    if (kindOf(row[column]) !== "text" || isTotalLabel(first)) break;
    const readsAsNote =
      shape.width > 1 &&
      ((row.length === 1 && first.length > 20) || /[:：。]|\w{3}\.$/.test(first) || first.length > 60);
    if (isMarked || readsAsNote || (shape.isValued(column) && shape.width > 1)) footer = at;
  }
  return footer;
}

/** Whether a row, after a gap, heads another table and does not repeat this one's header. */
function startsAnotherTable(row: RawRow, next: RawRow, shape: BodyShape): boolean {
  if (countCells(row) < 2 || NOTE_MARK.test(firstText(row)) || countFilled(next) < 2) return false;
  return shape.isHeading(row, next) && (shape.tally(row).values === 0 || shape.namesPeriods(row, next));
}

/** Where a table whose data starts at `from` gives way to the next. */
export function findEnd(rows: RawRow[], from: number, shape: BodyShape): number {
  let gap: number | undefined;
  for (let at = nextFilled(rows, from) + 1; at < rows.length; at++) {
    const row = rows[at] ?? [];
    const cells = countFilled(row);
    if (cells === 0) gap ??= at;
    else if (gap === undefined) continue;
    else if (NOTE_MARK.test(firstText(row)) && cells === 1) gap = at + 1;
    else if (startsAnotherTable(row, rows[at + 1] ?? [], shape)) return gap;
    else if (countCells(row) > 1) gap = undefined;
  }
  return rows.length;
}

/** Tells the titles, header, data and footnotes of the table at `start` apart. The user's word is for the first table. */
export function sectionAt(grid: Grid, start: number, options: ReadOptions, isFirst: boolean): TableExtent {
  const { rows } = grid;
  const given = isFirst ? givenHeader(grid, options) : undefined;
  const sampleStart = given?.[0] ?? start;
  const sample = rows.slice(sampleStart, sampleStart + SAMPLE_ROWS);
  const shape = new BodyShape(sample);
  const declared = isFirst ? declaredHeader(grid, shape) : undefined;
  const [headerStart = 0, foundEnd = 0] = given ?? declared ?? findHeaderRows(sample, shape).map((at) => at + start);
  const isNumbered =
    !grid.isRecords && foundEnd > headerStart && numbersColumns(rows[foundEnd] ?? [], rows[foundEnd + 1] ?? [], shape);
  const headerEnd = options.headerRows === undefined ? foundEnd + Number(isNumbered) : headerStart + options.headerRows;
  const end = grid.isRecords ? rows.length : findEnd(rows, headerEnd, shape);
  const dataEnd = grid.isRecords ? end : findFooter(rows, nextFilled(rows, headerEnd) + 1, end, shape);
  return { start, headerStart, headerEnd, dataEnd, end, shape };
}

export function firstSection(grid: Grid, options: ReadOptions): TableExtent | undefined {
  const start = nextFilled(grid.rows, 0);
  return start < grid.rows.length ? sectionAt(grid, start, options, true) : undefined;
}

/** The tables that stand one under another. */
export function findSections(grid: Grid, options: ReadOptions): TableExtent[] {
  const sections: TableExtent[] = [];
  for (let start = nextFilled(grid.rows, 0); start < grid.rows.length; ) {
    const section = sectionAt(grid, start, options, sections.length === 0);
    sections.push(section);
    start = nextFilled(grid.rows, section.end);
  }
  return sections;
}
