import { kindOf, yearIn } from "../../tables/cells.ts";
import type { RawRow } from "../../tables/grid.ts";
import { hasUnitNote } from "../../tables/units.ts";
import { isYear } from "../../text/labels.ts";
import { LIST_ITEM } from "../../text/lines.ts";
import { median } from "./drawing.ts";
import type { Extent, Fragment } from "./fragments.ts";
import { type Line, textOfLine } from "./lines.ts";

const SIGN = /^(?:[-−–－△▲+]|[$¥￥€£])$/;

export function isRow(line: Line | undefined): boolean {
  if (!line || line.cells.length < 2) return false;
  const marker = line.cells[0]?.text ?? "";
  return line.cells.length > 2 || LIST_ITEM.exec(`${marker} `)?.[0].trim() !== marker.trim();
}

export function overlap(a: Extent, b: Extent): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}

/** Columns grow from the fullest rows; a cell that lies across two columns is a header, and shapes neither. */
export function findColumns(lines: Line[]): Extent[] {
  const columns: Extent[] = [];
  const usual = median(lines.filter(hasFigures).map(countFigures));
  const start = lines.findIndex(({ cells }) => !isYears(cells));
  const body = lines.slice(Math.max(start, 0)).filter((line) => hasFigures(line) && countFigures(line) >= usual / 2);
  const rows = (body.length >= 2 ? body : lines.filter(isRow)).toSorted((a, b) => b.cells.length - a.cells.length);
  for (const cell of rows.flatMap(({ cells }) => cells)) {
    const [column, second] = columns.filter((span) => overlap(span, cell) > 0);
    if (!column) columns.push({ left: cell.left, right: cell.right });
    else if (!second)
      Object.assign(column, { left: Math.min(column.left, cell.left), right: Math.max(column.right, cell.right) });
  }
  return withoutFalseGaps(
    columns.sort((a, b) => a.left - b.left),
    rows,
  );
}

/** A wide space in a few cells, as in "01　Cereals", divides no columns: more rows run across it than keep it. */
function withoutFalseGaps(columns: Extent[], rows: Line[]): Extent[] {
  const joined: Extent[] = [];
  for (const column of columns) {
    const last = joined.at(-1);
    const sides = rows.map(({ cells }) =>
      [last, column].map((side) => side && cells.find((cell) => overlap(cell, side) > 0)),
    );
    const across = sides.filter(([one, other]) => one && one === other && !/\s/.test(one.text)).length;
    const apart = sides.filter(([one, other]) => one && other && one !== other).length;
    if (last && across > Math.max(apart, 2)) last.right = column.right;
    else joined.push(column);
  }
  return joined;
}

export function isFigure({ text }: Fragment): boolean {
  return /\d/.test(text) && !/\p{L}/u.test(text);
}

/** With its unit or without. */
export function isAmount({ text }: Fragment): boolean {
  return kindOf(text) === "number" && yearIn(text) === undefined;
}

/** Whether cells have no figures but years, as a header's do. */
export function isYears(cells: Fragment[]): boolean {
  return cells.filter(isFigure).every(({ text }) => isYear(Number(text)));
}

function countFigures(line: Line): number {
  return line.cells.filter(isFigure).length;
}

export function hasFigures(line: Line): boolean {
  return isRow(line) && countFigures(line) > 0;
}

/** A header's words may stand so close that they were read as one cell; then each goes to the column under it. */
function splitAcross(cell: Fragment, columns: Extent[]): Fragment[] {
  const covered = columns.filter((column) => overlap(column, cell) > 0).length;
  const words = [...cell.text.matchAll(/\S+/g)];
  if (covered < 2 || words.length < covered) return [cell];
  const letter = (cell.right - cell.left) / cell.text.length;
  return words.map(({ 0: text, index }) => {
    const left = cell.left + index * letter;
    return { ...cell, text, left, right: left + text.length * letter };
  });
}

function place(cells: Fragment[], columns: Extent[]): RawRow {
  // A centred name may be nearer to the next column than to its own figures.
  const keepsToItsOwn = (cell: Fragment, own: number): boolean =>
    columns.every((column, at) => at === own || overlap(column, cell) <= 0);
  if (cells.length === columns.length && cells.every(keepsToItsOwn)) return cells.map(({ text }) => text.trim());
  const row = columns.map(() => "");
  for (const cell of cells) {
    const overlaps = columns.map((column) => overlap(column, cell));
    const at = overlaps.indexOf(Math.max(...overlaps));
    row[at] = `${row[at]} ${cell.text}`.trim();
  }
  return row;
}

export function middleOf({ left, right }: Extent): number {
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
function placeGroups(labels: Fragment[], columns: Extent[], names: RawRow): RawRow {
  const row = columns.map(() => "");
  const namesRepeat = new Set(names).size < names.length;
  for (const label of labels) {
    const isFree = (column: Extent, at: number): boolean => {
      const distance = (cell: Extent): number => Math.abs(middleOf(cell) - middleOf(column));
      const yieldsTo = (other: Extent): boolean =>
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
function widen(columns: Extent[], names: Fragment[]): Extent[] {
  return columns.map((column) => {
    const name = names.find((cell) => overlap(cell, column) > 0) ?? column;
    return { left: Math.min(column.left, name.left), right: Math.max(column.right, name.right) };
  });
}

/**
 * Statistics set a minus or a currency sign at the left of its cell, and the figure at the right. A dash that means
 * "none" differs in having a column of its own: some line has one cell over it and another over the figure.
 */
export function withSignsJoined(lines: Line[]): Line[] {
  const isSign = (cell: Fragment): boolean => SIGN.test(cell.text);
  const verdicts = new Map<string, boolean>();
  function standsAlone(sign: Fragment, figure: Fragment): boolean {
    const key = `${Math.round(sign.left)} ${Math.round(figure.left)}`;
    const verdict =
      verdicts.get(key) ??
      lines.some(({ cells }) => {
        const own = cells.find((cell) => !isSign(cell) && overlap(cell, sign) > 0);
        return own && own.right < figure.left && cells.some((cell) => cell !== own && overlap(cell, figure) > 0);
      });
    verdicts.set(key, verdict);
    return verdict;
  }
  return lines.map((line) => {
    const cells: Fragment[] = [];
    for (const cell of line.cells.toReversed()) {
      const figure = cells[0];
      const isItsSign = figure && isSign(cell) && /^[-−△▲(]?[\d０-９.]/.test(figure.text) && !standsAlone(cell, figure);
      if (isItsSign) cells[0] = { ...figure, text: cell.text + figure.text, left: cell.left };
      else cells.unshift(cell);
    }
    return { ...line, cells };
  });
}

/** Each line's cells in their columns. The first `groupLines` hold labels over groups of columns. */
export interface Placement {
  placed: RawRow[];
  columns: Extent[];
  groupLines: number;
}

export function placeLines(lines: Line[]): Placement {
  const columns = findColumns(lines);
  const cells = lines.map((line) =>
    isRow(line) ? line.cells.flatMap((cell) => splitAcross(cell, columns)) : line.cells,
  );
  const groupLines = lines.findIndex((line) => line.cells.length > columns.length / 2);
  const names = cells[groupLines] ?? [];
  const placed = lines.map((line, at) =>
    at < groupLines && !hasUnitNote(textOfLine(line))
      ? placeGroups(line.cells, widen(columns, names), place(names, columns))
      : place(cells[at] ?? [], columns),
  );
  return { placed, columns, groupLines };
}
