// A table with upright rules between all its columns needs no guess at them, however its text is aligned.
import type { RawRow } from "../../tables/grid.ts";
import { isAmount, overlap, type Placement } from "./columns.ts";
import type { Extent, Fragment } from "./fragments.ts";
import type { Line } from "./lines.ts";

/** In points. It keeps a box apart from its neighbour. */
const INSET = 1.5;

/** Each cell as wide as its box, if every cell of the line has a box to itself. The outer rules may be missing. */
function boxesOf({ cells, walls = [] }: Line, table: Extent): Fragment[] | undefined {
  const boxes = cells.map((cell) => ({
    ...cell,
    left: Math.max(table.left, ...walls.filter((x) => x < cell.left + INSET)) + INSET,
    right: Math.min(table.right, ...walls.filter((x) => x >= cell.left + INSET)) - INSET,
  }));
  return boxes.every(({ right }, at) => right + 2 * INSET > (cells[at]?.right ?? 0) && right !== boxes[at + 1]?.right)
    ? boxes
    : undefined;
}

/** A label holds for each column that it spans, unless it is a line across the table. An amount counts once. */
function place(boxes: Fragment[], columns: Extent[]): RawRow {
  const row = columns.map(() => "");
  for (const box of boxes) {
    const spanned = columns.flatMap((column, at) => (overlap(column, box) > 0 ? at : []));
    const isOnce = isAmount(box) || spanned.length === columns.length;
    for (const at of isOnce ? spanned.slice(0, 1) : spanned) row[at] = `${row[at]} ${box.text}`.trim();
  }
  return row;
}

export function placeInBoxes(lines: Line[]): Placement | undefined {
  const table = {
    left: lines.reduce((least, { left }) => Math.min(least, left), Infinity) - INSET,
    right: lines.reduce((most, { right }) => Math.max(most, right), -Infinity) + INSET,
  };
  const boxed = lines.map((line) => boxesOf(line, table));
  if (!boxed.every((boxes) => boxes !== undefined)) return undefined;
  const columns: Extent[] = [];
  for (const box of boxed.flat().sort((a, b) => a.right - a.left - (b.right - b.left)))
    if (columns.every((column) => overlap(column, box) <= 0)) columns.push(box);
  columns.sort((a, b) => a.left - b.left);
  return { placed: boxed.map((boxes) => place(boxes, columns)), columns, groupLines: 0 };
}
