// Where a table begins and ends on a page.
import { kindOf } from "../../tables/cells.ts";
import { isTableTitle } from "../content.ts";
import { hasFigures, isFigure, isRow, isYears, overlap } from "./columns.ts";
import type { Fragment } from "./fragments.ts";
import { type Line, stepTo, textOfLine } from "./lines.ts";

/** The lines of a page from `start` up to `end`, which may be a table or part of one. Pages count from 0. */
export interface Region {
  page: number;
  start: number;
  end: number;
}

export const FEWEST_ROWS = 3;

function follows(line: Line, above: Line): boolean {
  return line.y > above.y && stepTo(line, above) < 3.5 * Math.max(line.size, above.size);
}

/** Whether a line stands between the upright rules of a table. */
export function isBoxed(line: Line | undefined): boolean {
  return new Set(line?.walls).size > 2;
}

export function hasWallsOf({ walls = [] }: Line, other: Line): boolean {
  return (other.walls ?? []).every((x) => walls.some((own) => Math.abs(own - x) < 1));
}

function isRuledOtherwise(line: Line, row: Line): boolean {
  return isBoxed(line) && isBoxed(row) && !hasWallsOf(line, row) && !hasWallsOf(row, line);
}

/** Whether a line names the columns anew under some rows of figures: it has words or years where they have amounts. */
function isNewHeader({ cells, left }: Line, rows: Line[]): boolean {
  const [earlier, last] = rows.filter(hasFigures).slice(-2);
  if (!earlier || !last || isYears(last.cells) || !isYears(cells) || left > (last.cells.find(isFigure)?.left ?? 0))
    return false;
  const isName = (cell: Fragment): boolean =>
    isFigure(cell) || (/\p{L}/u.test(cell.text) && kindOf(cell.text) !== "missing");
  const wordy = [earlier, last].flatMap((row) => row.cells.filter((cell) => !isFigure(cell)));
  return cells.slice(1).every(isName) && cells.some((cell) => wordy.every((other) => overlap(cell, other) <= 0));
}

/** A ruled table ends with its rules: after the last line of a cell that wraps, and before a remark that is set in parts. */
function endOfRules(lines: Line[], start: number, end: number): number {
  const boxed = lines.slice(start, end).findLastIndex(isBoxed) + 1;
  const last = lines[start + boxed - 1];
  if (!last || boxed < FEWEST_ROWS) return end;
  const remarks = lines.slice(start + boxed, end).filter(isRow);
  if (remarks.length > 0) return remarks.length === 1 && !remarks.some(hasFigures) ? start + boxed : end;
  // Rules that divide no cells are a frame around the page.
  if (!last.walls?.some((x) => x > last.left && x < last.right)) return end;
  const outside = lines.slice(end).findIndex((line) => line.y < last.y || isRow(line) || !hasWallsOf(line, last));
  return outside < 0 ? lines.length : end + outside;
}

/** Runs of lines that have several cells. A short line between rows is a group's label, unless another table follows. */
export function findRegions(lines: Line[], page: number, furniture: ReadonlySet<Line>): Region[] {
  const regions: Region[] = [];
  for (let start = 0; start < lines.length; start++) {
    const first = lines[start];
    // A label over several columns may be alone on its line, between the table's rules.
    if (!first || !(isRow(first) || isBoxed(first)) || furniture.has(first)) continue;
    let end = start + 1;
    for (let at = end; at <= end + 2; at++) {
      const [line, above, row] = [lines[at], lines[at - 1], lines[end - 1]];
      if (!line || !above || !row || !follows(line, above) || furniture.has(line)) break;
      const isApart = stepTo(line, above) > 1.6 * line.size && at > end + 1;
      const startsAnother = (): boolean =>
        isRuledOtherwise(line, row) || (isRow(line) && isNewHeader(line, lines.slice(start, end)));
      if (at > end && !isBoxed(above) && startsAnother()) break;
      if (isRow(line) && !isApart) end = at + 1;
      else if (isApart || line.right - line.left > (row.right - row.left) * 0.6 || isTableTitle(textOfLine(line)))
        break;
    }
    end = endOfRules(lines, start, end);
    regions.push({ page, start, end });
    start = end - 1;
  }
  return regions;
}
