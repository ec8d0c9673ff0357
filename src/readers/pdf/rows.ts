import { kindOf } from "../../tables/cells.ts";
import { isFilled, type Merge, type RawRow, unmerge } from "../../tables/grid.ts";
import { columnsOf, glueBetween, runsOn } from "../../text/lines.ts";
import { placeInBoxes } from "./boxes.ts";
import { hasFigures, isAmount, isFigure, overlap, placeLines, withSignsJoined } from "./columns.ts";
import { median } from "./drawing.ts";
import type { Extent, Fragment } from "./fragments.ts";
import type { Line } from "./lines.ts";

const SHORTEST_FULL_CELL = 12;
/** A table is ruled when so many of its rows have a rule above them. */
const RULED_SHARE = 0.7;

function hasRuleAbove({ rulesAbove = [], y, size }: Line, column: Extent): boolean {
  return rulesAbove.some((rule) => rule.y < y - size / 2 && overlap(rule, column) > 0);
}

/** In a table with a rule between its rows, the lines that have one above them. */
function findRuledStarts(lines: Line[], columns: Extent[]): Set<Line> | undefined {
  const ruled = lines.filter((line) => columns.some((column) => hasRuleAbove(line, column)));
  const rows = lines.filter(hasFigures).length || lines.filter(({ cells }) => cells.length === columns.length).length;
  return ruled.length >= Math.max(2, RULED_SHARE * (rows - 1)) ? new Set(ruled) : undefined;
}

/** Cells that are merged over two rows stand halfway between them. Both rows get their labels, and the first their amounts. */
function withMiddlesFolded(lines: Line[]): Line[] {
  const pitch = median(lines.slice(1).map((line, at) => line.y - (lines[at]?.y ?? 0)));
  const byPlace = (a: Fragment, b: Fragment): number => a.left - b.left;
  const firstFigures = lines.findIndex(({ cells }) => cells.some(isFigure));
  return lines.filter((line, at) => {
    const [above, below] = [lines[at - 1], lines[at + 1]];
    if (!above || !below || at < firstFigures) return true;
    const distance = below.y - above.y;
    const isBetween = distance > 1.4 * line.size && distance < Math.max(2.25 * line.size, 1.3 * pitch);
    const areRows =
      [above, below].every(hasFigures) || [above, below].every(({ cells }) => cells.length > line.cells.length);
    const isFree = line.cells.every((cell) =>
      [...above.cells, ...below.cells].every((other) => overlap(cell, other) <= 0),
    );
    if (!isBetween || !areRows || !isFree) return true;
    above.cells = [...above.cells, ...line.cells].sort(byPlace);
    below.cells = [...below.cells, ...line.cells.filter((cell) => !isFigure(cell) && !isAmount(cell))].sort(byPlace);
    below.rulesAbove = [...(line.rulesAbove ?? []), ...(below.rulesAbove ?? [])];
    return false;
  });
}

/** Where the rules between rows leave out a column, its one value is that of a merged cell. It moves to the top. */
function findMerges(rows: RawRow[], firstLines: Line[], columns: Extent[]): Merge[] {
  const isRuled = firstLines.map((line) => columns.some((column) => hasRuleAbove(line, column)));
  if (isRuled.filter(Boolean).length < RULED_SHARE * (rows.length - 1)) return [];
  return columns.flatMap((extent, column) => {
    const tops = firstLines.flatMap((line, at) => (at === 0 || !isRuled[at] || hasRuleAbove(line, extent) ? at : []));
    // A remark beside the table has no rules at all.
    if (!firstLines.some((line) => hasRuleAbove(line, extent))) return [];
    return tops.flatMap((row, at) => {
      const spanned = rows.slice(row, tops[at + 1]);
      const values = spanned.map((cells) => cells[column] ?? "").filter(isFilled);
      const [value] = values;
      const isRepeatedLabel = new Set(values).size === 1 && kindOf(value) === "text";
      if (spanned.length < 2 || value === undefined || (values.length > 1 && !isRepeatedLabel)) return [];
      for (const cells of spanned) cells[column] = cells === spanned[0] ? value : "";
      return { row, column, rows: spanned.length, columns: 1 };
    });
  });
}

/** Tells a table's rows from the further lines of a cell that wraps. */
class RowFinder {
  readonly #lines: Line[];
  readonly #columns: Extent[];
  /** From one row of figures to the next. */
  readonly #pitch: number;
  readonly #ruled: Set<Line> | undefined;
  /** Whether a label alone on its line heads a group of rows, as the first under the header then does. */
  readonly #hasGroups: boolean;

  constructor(lines: Line[], columns: Extent[]) {
    const figures = lines.filter(hasFigures);
    const firstRow = lines.findIndex((line, at) => at > 0 && hasFigures(line));
    this.#lines = lines;
    this.#columns = columns;
    this.#pitch = median(figures.slice(1).map((line, at) => line.y - (figures[at]?.y ?? 0)));
    this.#ruled = findRuledStarts(lines, columns);
    this.#hasGroups = firstRow > 1 && lines[firstRow - 1]?.cells.length === 1;
  }

  starts(): number[] {
    const starts: number[] = [];
    this.#lines.forEach((line, at) => {
      const row = this.#lines.slice(starts.at(-1), at);
      if (!this.#belongsTo(row, line, starts.length === 1)) starts.push(at);
    });
    return starts;
  }

  #isWhole(line: Line): boolean {
    return line.cells.length > Math.max(this.#columns.length / 2, 1);
  }

  #belongsTo(row: Line[], line: Line, isHeader: boolean): boolean {
    const above = row.at(-1);
    if (!above || this.#ruled?.has(line)) return false;
    const held = row.flatMap(({ cells }) => cells.filter(isFigure));
    const clashes = line.cells.some((cell) => isFigure(cell) && held.some((other) => overlap(cell, other) > 0));
    if (clashes || (hasFigures(line) && row.some(hasFigures))) return false;

    const step = line.y - above.y;
    if (step < Math.min(this.#pitch * 0.65, line.size * 1.4) || (this.#ruled && !isHeader)) return true;
    const words = line.cells.filter((cell) => !isFigure(cell));
    if (words.length === 0) return false;
    if (step > line.size * 1.6 || (this.#isWhole(line) && row.some((each) => this.#isWhole(each)))) return false;
    return words.every((cell) => this.#continues(cell, above, this.#hasGroups || this.#isWhole(line)));
  }

  /** Whether a cell reads as the rest of the one above it. */
  #continues(cell: Fragment, above: Line, mayBeLabel: boolean): boolean {
    const upper = above.cells.find((other) => overlap(other, cell) > 0);
    if (!upper || isFigure(upper)) return false;
    const column = this.#columns.find((each) => overlap(each, upper) > 0) ?? upper;
    const isFull = column.right - upper.right < cell.size && columnsOf(upper.text) >= SHORTEST_FULL_CELL;
    const startsInside = /^[(（]\D/.test(cell.text) || (runsOn(upper.text, cell.text) && !/^\p{Ll}/u.test(upper.text));
    return startsInside || (isFull && !mayBeLabel);
  }
}

/** Puts a table's cells into rows and columns. `firstLines` holds each row's first line. */
export function toRows(tableLines: Line[]): { rows: RawRow[]; firstLines: Line[] } {
  const lines = withMiddlesFolded(withSignsJoined(tableLines));
  const { placed, columns, groupLines } = placeInBoxes(lines) ?? placeLines(lines);
  const starts = new RowFinder(lines, columns).starts();
  const rows = starts.map((start, at) => {
    // A group's label and the names under it are two labels, not one that wraps.
    const glue = (text: string, part: string): string => (start < groupLines ? " " : glueBetween(text, part));
    const parts = placed.slice(start, starts[at + 1]);
    return columns.map((_, column) =>
      parts.reduce((text, row) => `${text}${glue(text, String(row[column]))}${row[column]}`.trim(), ""),
    );
  });
  const firstLines = starts.flatMap((start) => lines[start] ?? []);
  const merges = findMerges(rows, firstLines, columns);
  return { rows: unmerge({ rows, merges, locate: () => undefined }).rows, firstLines };
}
