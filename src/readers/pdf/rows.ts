import type { RawRow } from "../../tables/grid.ts";
import { columnsOf, glueBetween, runsOn } from "../../text/lines.ts";
import { hasFigures, isFigure, overlap, placeLines, withSignsJoined } from "./columns.ts";
import { median } from "./drawing.ts";
import type { Extent, Fragment } from "./fragments.ts";
import type { Line } from "./lines.ts";

const SHORTEST_FULL_CELL = 12;

/** In a table with a rule between its rows, the lines that have one above them. */
function findRuledStarts(lines: Line[], columns: Extent[]): Set<Line> | undefined {
  const ruled = lines.filter(({ rulesAbove = [] }) =>
    rulesAbove.some((rule) => columns.some((column) => overlap(rule, column) > 0)),
  );
  const rows = lines.filter(hasFigures).length || lines.filter(({ cells }) => cells.length === columns.length).length;
  return ruled.length >= Math.max(2, 0.7 * (rows - 1)) ? new Set(ruled) : undefined;
}

/** Tells a table's rows from the further lines of a cell that wraps, and from a merged cell between its rows. */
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
      if (!this.#belongsTo(row, line, this.#lines[at + 1], starts.length === 1)) starts.push(at);
    });
    return starts;
  }

  #isWhole(line: Line): boolean {
    return line.cells.length > Math.max(this.#columns.length / 2, 1);
  }

  #belongsTo(row: Line[], line: Line, next: Line | undefined, isHeader: boolean): boolean {
    const above = row.at(-1);
    if (!above || this.#ruled?.has(line)) return false;
    const held = row.flatMap(({ cells }) => cells.filter(isFigure));
    const clashes = line.cells.some((cell) => isFigure(cell) && held.some((other) => overlap(cell, other) > 0));
    if (clashes || (hasFigures(line) && row.some(hasFigures))) return false;

    const step = line.y - above.y;
    if (step < Math.min(this.#pitch * 0.65, line.size * 1.4) || (this.#ruled && !isHeader)) return true;
    const words = line.cells.filter((cell) => !isFigure(cell));
    // An amount that is merged over two rows stands halfway between them.
    if (words.length === 0) return !this.#isWhole(line) && next !== undefined && next.y - above.y < 2.6 * line.size;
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

/** Puts a table's cells into rows and columns. `starts` holds each row's first line. */
export function toRows(tableLines: Line[]): { rows: RawRow[]; starts: number[] } {
  const lines = withSignsJoined(tableLines);
  const { placed, columns, groupLines } = placeLines(lines);
  const starts = new RowFinder(lines, columns).starts();
  const rows = starts.map((start, at) => {
    // A group's label and the names under it are two labels, not one that wraps.
    const glue = (text: string, part: string): string => (start < groupLines ? " " : glueBetween(text, part));
    const parts = placed.slice(start, starts[at + 1]);
    return columns.map((_, column) =>
      parts.reduce((text, row) => `${text}${glue(text, String(row[column]))}${row[column]}`.trim(), ""),
    );
  });
  return { rows, starts };
}
