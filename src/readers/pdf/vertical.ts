// Japanese is written vertically as squares, one under the other: each an upright character, or two digits.
import { columnsOf } from "../../text/lines.ts";
import { type Box, boxAround, type Glyph, holds } from "./drawing.ts";

/** Characters that stand side by side. */
type Run = [Glyph, ...Glyph[]];

const FEWEST_IN_A_COLUMN = 3;
const FEWEST_IN_PROSE = 8;

function toRuns(glyphs: Glyph[]): Run[] {
  const runs: Run[] = [];
  glyphs.forEach((glyph, at) => {
    const [last, { size }] = [glyphs[at - 1], glyph.pen];
    const isBeside =
      last && Math.abs(glyph.y - last.y) < 0.2 * size && Math.abs(glyph.x - last.x - last.length) < 0.3 * size;
    if (isBeside) runs.at(-1)?.push(glyph);
    else runs.push([glyph]);
  });
  return runs;
}

function isSquare(run: Run): boolean {
  const { angle, size } = run[0].pen;
  return Math.abs(angle) < 0.1 && run.length <= 3 && run.reduce((sum, { length }) => sum + length, 0) <= 1.25 * size;
}

function isWide([first]: Run): boolean {
  return columnsOf(first.text) > first.text.length;
}

function isUnder(run: Run | undefined, above: Run | undefined): boolean {
  if (!run || !above || !isSquare(run) || !isSquare(above)) return false;
  const [[{ x, y, pen }], [upper]] = [run, above];
  const step = (y - upper.y) / pen.size;
  return Math.abs(x - upper.x) < pen.size * 0.35 && step > 0.4 && step < 1.15;
}

/** The room around a column in which its ruby stands, and the last characters of its paragraph. */
function roomAround(column: Run[]): Box {
  const { left, top, right, bottom } = boxAround(column.map(([{ x, y }]) => [x, y]));
  const size = column[0]?.[0].pen.size ?? 0;
  const before = column.length >= FEWEST_IN_PROSE ? 2.5 * size : 0;
  return { left: left - before, right: right + 1.4 * size, top: top - 2 * size, bottom: bottom + size };
}

/** The squares of a page's vertical text. */
export function findVertical(glyphs: Glyph[]): Glyph[][] {
  const runs = toRuns(glyphs);
  const columns: Run[][] = [];
  for (let start = 0, end = 1; start < runs.length; start = end++) {
    while (isUnder(runs[end], runs[end - 1])) end++;
    const column = runs.slice(start, end);
    if (column.filter(isWide).length >= FEWEST_IN_A_COLUMN) columns.push(column);
  }
  const [rooms, squares] = [columns.map(roomAround), new Set(columns.flat())];
  const isByAColumn = ([{ x, y }]: Run): boolean => rooms.some((room) => holds(room, [x, y]));
  return runs.filter((run) => squares.has(run) || (isWide(run) && isSquare(run) && isByAColumn(run)));
}
