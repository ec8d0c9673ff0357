import type { ReadOptions } from "../../core/request.ts";
import { BodyShape, countCells, isCounting } from "./body-shape.ts";
import { isTotalLabel, kindOf, NO_VALUE } from "./cells.ts";
import { countFilled, type Grid, isFilled, lineOf, type RawRow, textOf } from "./grid.ts";
import { unitAlone } from "./units.ts";

/** One table in a grid: titles from `start`, then its header, its data up to `dataEnd`, and footnotes up to `end`. */
export interface Section {
  start: number;
  headerStart: number;
  headerEnd: number;
  dataEnd: number;
  end: number;
  shape: BodyShape;
}

const SAMPLE_ROWS = 150;
const MOST_HEADER_ROWS = 8;
const NOTE_MARK =
  /^[(（]?(?:注|※|備考|資料|出典|出所|[*＊†#©]|[_=-]{4}|```|\d{1,2}\)|(?:foot)?notes?\b|sources?\b|quelle|copyright|generated|exported|end of)/i;

const STANDS_FOR_A_VALUE = /[\d０-９]|inf|pending|tb[ad]|unknown|missing|\bnot? |不明|不詳|未|非公|秘匿|なし|欠/i;

function nextFilled(rows: RawRow[], from: number): number {
  let at = from;
  while (at < rows.length && countFilled(rows[at] ?? []) === 0) at++;
  return at;
}

function isHeadingAt(rows: RawRow[], at: number, shape: BodyShape): boolean {
  return shape.isHeading(rows[at] ?? [], rows[nextFilled(rows, at + 1)] ?? []);
}

/** Whether a header's row leaves columns unnamed, or named alike, for another row to tell apart. */
function leavesOpen(row: RawRow, other: RawRow): boolean {
  const names = row.filter(isFilled);
  const first = row.findIndex(isFilled);
  return (
    new Set(names).size < names.length || other.some((cell, at) => at > first && isFilled(cell) && !isFilled(row[at]))
  );
}

/** The first full row of the header, or undefined when the data comes first. */
function findAnchor(rows: RawRow[], shape: BodyShape): number | undefined {
  let anchor: number | undefined;
  for (let at = shape.from; at < rows.length; at++) {
    const row = rows[at] ?? [];
    const next = rows[nextFilled(rows, at + 1)] ?? [];
    const lacksFirstName = shape.width === 2 && !isFilled(row[0]) && isFilled(row[1]) && countFilled(next) === 2;
    if (
      !(shape.isWide(row) || lacksFirstName) ||
      (/^# |[:：]$/.test(String(row.find(isFilled))) && countFilled(row) < shape.width)
    )
      continue;
    // A row that only numbers the columns is the header when nothing better follows it.
    if (isCounting(row) && (!shape.isWide(next) || isCounting(next))) {
      if (countFilled(rows[at - 1] ?? []) === 0 || isCounting(rows[at - 1] ?? [])) continue;
    }
    if (shape.valuedColumns === 0) {
      if (countFilled(row) >= shape.width || !isFilled(row[0])) return at;
      anchor ??= at;
      continue;
    }
    const isPair = countFilled(row) === 2 && shape.width > 2 && isFilled(row[0]) && isFilled(row[1]);
    const { values, labels } = shape.tally(row);
    if (isHeadingAt(rows, at, shape) || (labels > 0 && labels === values) || (values === 0 && !isPair)) {
      if (!isPair) return at;
      anchor ??= at;
    } else if (
      !isPair ||
      !rows
        .slice(at, at + 6)
        .some((_, step) => isHeadingAt(rows, at + step, shape) && countFilled(rows[at + step] ?? []) > 2)
    ) {
      return (
        anchor ?? (lacksFirstName || (!isFilled(row[0]) && isFilled(next[0]) && !shape.isValued(0)) ? at : undefined)
      );
    }
  }
  return anchor;
}

/** Whether a row above the header names groups of its columns, and is no title. */
function spansColumns(row: RawRow, below: RawRow): boolean {
  const first = row.findIndex(isFilled);
  const tableStart = below.findIndex(isFilled);
  if (first < 0 || /[:：]$/.test(String(row[first])) || NOTE_MARK.test(String(row[first]))) return false;
  if (countCells(row) === 1) return first > tableStart && leavesOpen(below, row) && !/単位|現在/.test(lineOf(row));
  return first > 0 || tableStart > 0 || leavesOpen(below, row);
}

function continuesHeader(rows: RawRow[], at: number, above: RawRow, shape: BodyShape): boolean {
  const row = rows[at] ?? [];
  const cells = row.filter((cell, column) => isFilled(cell) && shape.isValued(column)).map(textOf);
  const { values, labels } = shape.tally(row);
  const hasUnits = cells.some((cell) => unitAlone(cell)) || (!isFilled(row[0]) && isFilled(rows[at + 1]?.[0]));
  if (hasUnits && cells.length > 0 && cells.every((cell) => unitAlone(cell) || NO_VALUE.test(cell))) return true;
  if (!isHeadingAt(rows, at, shape) || (countCells(row) === 1 && isFilled(row[0]))) return false;
  if (isCounting(row))
    return (
      !isFilled(row[0]) ||
      row[0] === above[0] ||
      (!isFilled(above[0]) && !isCounting(above) && new Set(above.filter(isFilled)).size === 1)
    );
  if (leavesOpen(above, row) || row.some((cell, column) => isFilled(cell) && cell === above[column])) return true;
  if (values > 0 || !isFilled(row[0])) return isCounting(above) || !isFilled(row[0]);
  // Under a complete header, "pending" or "about 5" in place of a number is data.
  if (labels > 1) return new Set(cells).size > 1 && labels === shape.valuedColumns;
  const recurs = rows.slice(at + 1).some((later) => later.includes(cells[0] ?? ""));
  return shape.valuedColumns === 1 && !recurs && !STANDS_FOR_A_VALUE.test(cells[0] ?? "");
}

function findHeaderEnd(rows: RawRow[], anchor: number, shape: BodyShape): [start: number, end: number] {
  let [start, end] = [anchor, anchor + 1];
  for (
    let at = nextFilled(rows, end);
    at < rows.length - 1 && end - start < MOST_HEADER_ROWS;
    at = nextFilled(rows, end)
  ) {
    const row = rows[at] ?? [];
    if (!continuesHeader(rows, at, rows[end - 1] ?? [], shape)) break;
    // After a gap, a full row starts the header anew: what came before was a title.
    if (at > end && isFilled(row[0]) && shape.isWide(row)) start = at;
    end = at + 1;
  }
  return [start, end];
}

function findHeader(rows: RawRow[], shape: BodyShape): [start: number, end: number] {
  const anchor = findAnchor(rows, shape);
  if (anchor === undefined) {
    const first = rows.findIndex((row, at) => at >= shape.from && shape.isWide(row));
    const above = rows[first - 1] ?? [];
    // A header that names only some of its columns.
    if (countCells(above) >= 2 && isHeadingAt(rows, first - 1, shape)) return [first - 1, first];
    return [Math.max(first, 0), Math.max(first, 0)];
  }
  let [start, end] = findHeaderEnd(rows, anchor, shape);
  while (start > 0 && end - start < MOST_HEADER_ROWS && spansColumns(rows[start - 1] ?? [], rows[start] ?? [])) start--;
  return [start, end];
}

function givenHeader(grid: Grid, options: ReadOptions): [start: number, end: number] | undefined {
  const { headerRow, headerRows } = options;
  if (headerRow === undefined) return headerRows === 0 ? [0, 0] : undefined;
  const found = grid.lines?.findIndex((line) => line >= headerRow) ?? headerRow - 1;
  const start = found < 0 ? grid.rows.length : found;
  return [start, start + (headerRows ?? 1)];
}

function declaredHeader(grid: Grid, shape: BodyShape): [start: number, end: number] | undefined {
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
    const first = textOf(row[column]);
    const isMarked = NOTE_MARK.test(first) || /[:：]$/.test(first);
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
export function startsAnotherTable(row: RawRow, next: RawRow, shape: BodyShape): boolean {
  if (countCells(row) < 2 || NOTE_MARK.test(String(row.find(isFilled))) || countFilled(next) < 2) return false;
  return shape.isHeading(row, next) && (shape.tally(row).values === 0 || shape.namesPeriods(row, next));
}

function findEnd(rows: RawRow[], from: number, shape: BodyShape): number {
  let gap: number | undefined;
  for (let at = nextFilled(rows, from) + 1; at < rows.length; at++) {
    const row = rows[at] ?? [];
    const cells = countFilled(row);
    if (cells === 0) gap ??= at;
    else if (gap === undefined) continue;
    else if (NOTE_MARK.test(String(row.find(isFilled))) && cells === 1) gap = at + 1;
    else if (startsAnotherTable(row, rows[at + 1] ?? [], shape)) return gap;
    else if (countCells(row) > 1) gap = undefined;
  }
  return rows.length;
}

/** Tells titles, header, data and footnotes apart, for each of the tables that stand one under another. */
export function findSections(grid: Grid, options: ReadOptions): Section[] {
  const { rows } = grid;
  const sections: Section[] = [];
  for (let start = nextFilled(rows, 0); start < rows.length; ) {
    const given = sections.length === 0 ? givenHeader(grid, options) : undefined;
    const sampleStart = given?.[0] ?? start;
    const sample = rows.slice(sampleStart, sampleStart + SAMPLE_ROWS);
    const shape = new BodyShape(sample);
    const declared = sections.length === 0 ? declaredHeader(grid, shape) : undefined;
    const [headerStart = 0, foundEnd = 0] = given ?? declared ?? findHeader(sample, shape).map((at) => at + start);
    const headerEnd = options.headerRows === undefined ? foundEnd : headerStart + options.headerRows;
    const end = grid.isRecords ? rows.length : findEnd(rows, headerEnd, shape);
    const dataEnd = grid.isRecords ? end : findFooter(rows, nextFilled(rows, headerEnd) + 1, end, shape);
    sections.push({ start, headerStart, headerEnd, dataEnd, end, shape });
    start = nextFilled(rows, end);
  }
  return sections;
}
