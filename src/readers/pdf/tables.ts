import type { RawRow } from "../../tables/grid.ts";
import { hasUnitNote } from "../../tables/units.ts";
import { glueBetween, LIST_ITEM } from "../text/wrapping.ts";
import { type Fragment, type Line, median, textOfLine } from "./lines.ts";

/** The lines of a page from `start` up to `end`, which form a table. */
interface Region {
  start: number;
  end: number;
}

type Span = Pick<Fragment, "left" | "right">;

const FEWEST_ROWS = 3;
const LONGEST_CAPTION = 80;

function isRow(line: Line | undefined): boolean {
  if (!line || line.cells.length < 2) return false;
  const marker = line.cells[0]?.text ?? "";
  return line.cells.length > 2 || LIST_ITEM.exec(`${marker} `)?.[0].trim() !== marker.trim();
}

function follows(line: Line, above: Line): boolean {
  return line.y > above.y && line.y - above.y < 3.5 * Math.max(line.size, above.size);
}

/** Runs of lines that have several cells. One short line between rows, such as a group's label, does not end a run. */
export function findRegions(lines: Line[]): Region[] {
  const regions: Region[] = [];
  for (let start = 0; start < lines.length; start++) {
    if (!isRow(lines[start])) continue;
    let end = start + 1;
    for (let at = end; at <= end + 1; at++) {
      const [line, above] = [lines[at], lines[at - 1]];
      if (!line || !above || !follows(line, above)) break;
      if (isRow(line)) end = at + 1;
      else if (line.right - line.left > (above.right - above.left) / 2 || isCaption(line)) break;
    }
    if (lines.slice(start, end).filter(isRow).length >= FEWEST_ROWS) regions.push({ start, end });
    start = end - 1;
  }
  return regions;
}

function isCaption(line: Line): boolean {
  return /^(Table\b|図?表\s*[\d０-９]|第.{1,3}表)/.test(textOfLine(line));
}

/** The short lines just above a table: its title, and the line that gives its unit. */
export function captionOf(lines: Line[], { start }: Region): string {
  const above = lines
    .slice(Math.max(0, start - 2), start)
    .map((line) => (hasFigures(line) ? "" : textOfLine(line)))
    .map((text) => (text.length <= LONGEST_CAPTION && !/[.。]$/.test(text) ? text : ""));
  const last = above.at(-1) ?? "";
  return (start === 2 || hasUnitNote(last) ? above.join(" ") : last).trim();
}

function overlap(a: Span, b: Span): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}

/** Columns grow from the fullest rows; a cell that lies across two columns is a header, and shapes neither. */
function findColumns(lines: Line[]): Span[] {
  const columns: Span[] = [];
  const usual = median(lines.filter(hasFigures).map(countFigures));
  const body = lines.filter((line) => hasFigures(line) && countFigures(line) >= usual / 2);
  const rows = (body.length >= 2 ? body : lines.filter(isRow)).toSorted((a, b) => b.cells.length - a.cells.length);
  for (const cell of rows.flatMap(({ cells }) => cells)) {
    const [column, second] = columns.filter((span) => overlap(span, cell) > 0);
    if (!column) columns.push({ left: cell.left, right: cell.right });
    else if (!second)
      Object.assign(column, { left: Math.min(column.left, cell.left), right: Math.max(column.right, cell.right) });
  }
  return columns.sort((a, b) => a.left - b.left);
}

function countFigures(line: Line): number {
  return line.cells.filter(({ text }) => /\d/.test(text) && !/\p{L}/u.test(text)).length;
}

function hasFigures(line: Line): boolean {
  return isRow(line) && countFigures(line) > 0;
}

/** A header's words may stand so close that they were read as one cell; then each goes to the column under it. */
function splitAcross(cell: Fragment, columns: Span[]): Fragment[] {
  const covered = columns.filter((column) => overlap(column, cell) > 0).length;
  const words = [...cell.text.matchAll(/\S+/g)];
  if (covered < 2 || words.length < covered) return [cell];
  const letter = (cell.right - cell.left) / cell.text.length;
  return words.map(({ 0: text, index }) => {
    const left = cell.left + index * letter;
    return { ...cell, text, left, right: left + text.length * letter };
  });
}

function place(cells: Fragment[], columns: Span[]): RawRow {
  const row = columns.map(() => "");
  for (const cell of cells) {
    const overlaps = columns.map((column) => overlap(column, cell));
    const at = overlaps.indexOf(Math.max(...overlaps));
    row[at] = `${row[at]} ${cell.text}`.trim();
  }
  return row;
}

function middleOf({ left, right }: Span): number {
  return (left + right) / 2;
}

/** Every run of neighbouring columns, as its first and its last. */
function runsOf(count: number): [first: number, last: number][] {
  return Array.from({ length: count }, (_, first) =>
    Array.from({ length: count - first }, (_, length): [number, number] => [first, first + length]),
  ).flat();
}

/**
 * A label over a group of columns is centred on them. It takes the widest such run in which no name comes twice;
 * where all names differ, of the columns that are nearer to it than to another label.
 */
function placeGroups(labels: Fragment[], columns: Span[], names: RawRow): RawRow {
  const row = columns.map(() => "");
  const namesRepeat = new Set(names).size < names.length;
  for (const label of labels) {
    const isFree = (column: Span, at: number): boolean => {
      const distance = (cell: Span): number => Math.abs(middleOf(cell) - middleOf(column));
      const yieldsTo = (other: Span): boolean =>
        namesRepeat ? overlap(other, column) > Math.max(0, overlap(label, column)) : distance(other) < distance(label);
      return !row[at] && !labels.some(yieldsTo);
    };
    const free = columns.map(isFree);
    const offCentre = ([first, last]: [number, number]): number =>
      Math.abs(middleOf({ left: columns[first]?.left ?? 0, right: columns[last]?.right ?? 0 }) - middleOf(label));
    const runs = runsOf(columns.length)
      .filter(
        ([first, last]) =>
          !free.slice(first, last + 1).includes(false) &&
          new Set(names.slice(first, last + 1)).size === last + 1 - first,
      )
      .sort((a, b) => offCentre(a) - offCentre(b));
    const centred = runs.filter((run) => offCentre(run) < 1.5 * label.size).sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
    const [first, last] = centred[0] ?? runs[0] ?? [0, -1];
    row.fill(label.text.trim(), first, last + 1);
  }
  return row;
}

/** A column's figures may keep to one side of it; with its name it shows its whole width. */
function widen(columns: Span[], names: Fragment[]): Span[] {
  return columns.map((column) => {
    const name = names.find((cell) => overlap(cell, column) > 0) ?? column;
    return { left: Math.min(column.left, name.left), right: Math.max(column.right, name.right) };
  });
}

/** The lines that start a row. One that stands much closer than rows do is the rest of a cell that wraps. */
function findRowStarts(lines: Line[]): number[] {
  const figures = lines.filter(hasFigures);
  const pitch = median(figures.slice(1).map((line, at) => line.y - (figures[at]?.y ?? 0)));
  const starts: number[] = [];
  lines.forEach((line, at) => {
    const isClose = line.y - (lines[at - 1]?.y ?? -Infinity) < Math.min(pitch * 0.65, line.size * 1.4);
    if (!isClose || (hasFigures(line) && lines.slice(starts.at(-1), at).some(hasFigures))) starts.push(at);
  });
  return starts;
}

/** Puts a region's cells into rows and columns. `starts` holds each row's first line. */
export function toRows(lines: Line[]): { rows: RawRow[]; starts: number[] } {
  const columns = findColumns(lines);
  const cells = lines.map((line) =>
    isRow(line) ? line.cells.flatMap((cell) => splitAcross(cell, columns)) : line.cells,
  );
  const firstFull = lines.findIndex((line) => line.cells.length > columns.length / 2);
  const names = cells[firstFull] ?? [];
  const placed = lines.map((line, at) =>
    at < firstFull && !hasUnitNote(textOfLine(line))
      ? placeGroups(line.cells, widen(columns, names), place(names, columns))
      : place(cells[at] ?? [], columns),
  );
  const starts = findRowStarts(lines);
  const rows = starts.map((start, at) => {
    // A group's label and the names under it are two labels, not one that wraps.
    const glue = (text: string, part: string): string => (start < firstFull ? " " : glueBetween(text, part));
    const parts = placed.slice(start, starts[at + 1]);
    return columns.map((_, column) =>
      parts.reduce((text, row) => `${text}${glue(text, String(row[column]))}${row[column]}`.trim(), ""),
    );
  });
  return { rows, starts };
}
