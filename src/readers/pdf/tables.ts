import type { Grid } from "../../tables/grid.ts";
import { hasUnitNote } from "../../tables/units.ts";
import { isTableTitle } from "../content.ts";
import { findColumns, hasFigures, isFigure, isRow, isYears, middleOf, overlap, withSignsJoined } from "./columns.ts";
import { type Line, textOfLine } from "./lines.ts";
import { FEWEST_ROWS, findRegions, hasWallsOf, isBoxed, type Region } from "./regions.ts";
import { toRows } from "./rows.ts";

/** A table while it is put together. Its lines are moved, as if they all stood on one long page. */
interface OpenTable {
  regions: Region[];
  caption: string;
  lines: Line[];
}

export interface PdfTable {
  regions: Region[];
  grid: Grid;
}

const LONGEST_CAPTION = 80;
/** How many lines of a page's header, footer and notes may stand between the parts of a table. */
const MARGIN_LINES = 4;
const CONTINUED = /continued|cont['’]?d|続き|つづき/i;

/** The short lines just above a table: its title, and the line that gives its unit. */
function captionOf(lines: Line[], { start }: Region): string {
  const above = lines
    .slice(Math.max(0, start - 2), start)
    .map((line) => (hasFigures(line) ? "" : textOfLine(line)))
    .map((text) => (text.length <= LONGEST_CAPTION && !/[.。]$/.test(text) ? text : ""));
  const last = above.at(-1) ?? "";
  return (start === 2 || hasUnitNote(last) ? above.join(" ") : last).trim();
}

function formOf(text: string): string {
  return text.replace(/[\d０-９]+/g, "0");
}

/** Whether a page's lines stand at the same height on the page before or after it, but for their numbers. */
function areRunning(lines: Line[], otherPage: Line[]): boolean {
  return lines.every((line) =>
    otherPage.some((other) => Math.abs(other.y - line.y) < 2 && formOf(textOfLine(other)) === formOf(textOfLine(line))),
  );
}

/** A page's header and footer, which may be set in parts as a row is. Other pages repeat them, apart from the text. */
function findFurniture(lines: Line[], neighbours: Line[][]): Set<Line> {
  const downwards = lines.filter(({ isAside }) => !isAside).sort((a, b) => a.y - b.y);
  const ends = [downwards.slice(0, 3), downwards.slice(-3).reverse()];
  const furniture = ends.flatMap(([line, next, third]) => {
    if (!line || !next || !neighbours.some((page) => areRunning([line], page))) return [];
    const [gap, pitch] = [Math.abs(next.y - line.y), Math.abs((third ?? next).y - next.y)];
    const isApart =
      gap > 3.5 * line.size ||
      (line.cells.length !== next.cells.length && (gap > 1.5 * pitch || line.size < next.size - 0.5));
    return isApart ? line : [];
  });
  return new Set(furniture);
}

/** Whether lines without a header are further rows of a table: in its columns, with figures where it has figures. */
function areFurtherRows(table: OpenTable, further: Line[]): boolean {
  const lines = withSignsJoined([...table.lines.slice(-50), ...further]);
  const [earlier, rows] = [lines.slice(0, -further.length), lines.slice(-further.length).filter(isRow)];
  const columns = findColumns(earlier);
  const above = earlier.at(-1);
  const fits = (line: Line): boolean => {
    if (above && isBoxed(above) && hasWallsOf(line, above)) return true;
    const { cells } = line;
    const places = cells.map((cell) => columns.findIndex((column) => overlap(column, cell) > -cell.size / 2));
    return !places.includes(-1) && new Set(places).size === cells.length;
  };
  if (!rows.slice(0, 3).every(fits) || Math.abs((rows[0]?.size ?? 0) - (earlier.at(-1)?.size ?? 0)) > 1) return false;
  if (earlier.length === 1) return true;
  const last = earlier.findLast(isRow)?.cells ?? [];
  const first = rows[0]?.cells ?? [];
  if (!last.some(isFigure)) return !rows.some(hasFigures) || earlier.some(hasFigures);
  return first.some(isFigure) && (isYears(last) || !isYears(first));
}

/** A header may end in the number of its sheet, such as 2/4. */
function wordsOf(line: Line): string {
  return textOfLine(line).replace(/ \d+\/\d+$/, "");
}

/** Moves a line sideways as far as the header above it has moved, cell by cell. */
function alignWith(line: Line, header: Line, original: Line): Line {
  const cells = line.cells.map((cell) => {
    const overlaps = header.cells.map((name) => overlap(name, cell));
    const at = overlaps.indexOf(Math.max(...overlaps));
    const shift = middleOf(original.cells[at] ?? cell) - middleOf(header.cells[at] ?? cell);
    return { ...cell, left: cell.left + shift, right: cell.right + shift };
  });
  const shift = (cells[0]?.left ?? 0) - (line.cells[0]?.left ?? 0);
  return {
    ...line,
    cells,
    left: line.left + shift,
    right: line.right + shift,
    walls: line.walls?.map((x) => x + shift),
  };
}

/** The lines that a region adds to the table that the page before left open, or nothing if it is another table. */
function continuation(table: OpenTable, region: Region, pages: Line[][]): Line[] | undefined {
  const [page = [], before = []] = [pages[region.page], pages[region.page - 1]];
  const lines = page.slice(region.start, region.end);
  const above = page.slice(0, region.start);
  const under = before.slice(table.regions.at(-1)?.end).filter(({ isAside }) => !isAside);
  const caption = captionOf(page, region);
  const isAtTop = above.every(
    (line) => areRunning([line], before) || CONTINUED.test(textOfLine(line)) || hasUnitNote(textOfLine(line)),
  );

  const repeated = lines.findIndex((line, at) => !table.lines[at] || wordsOf(line) !== wordsOf(table.lines[at]));
  if (repeated > 0) {
    const [header, original] = [lines[repeated - 1], table.lines[repeated - 1]];
    // A title that differs only in a number, as in "Sales 2023" and "Sales 2024", starts another table.
    const isSame =
      caption === table.caption ||
      CONTINUED.test(caption) ||
      (isAtTop && formOf(caption) !== formOf(table.caption)) ||
      region.start === 0;
    if (!isSame || !header || !original) return undefined;
    const hasMoved = header.cells.length === original.cells.length;
    return lines.slice(repeated).map((line) => (hasMoved ? alignWith(line, header, original) : line));
  }
  const hasOwnTitle = above.some((line) => isTableTitle(textOfLine(line)) && !CONTINUED.test(textOfLine(line)));
  const isAtFoot = areRunning(under, page) || (under.length <= MARGIN_LINES && lines.some(hasFigures));
  return isAtTop && isAtFoot && !hasOwnTitle && areFurtherRows(table, lines) ? lines : undefined;
}

function extend(table: OpenTable, region: Region, lines: Line[]): void {
  const [last, previous] = [table.lines.at(-1), table.lines.at(-2)];
  const step = last ? Math.max(last.y - (previous?.y ?? last.y), 2 * last.size) : 0;
  const shift = last ? last.y + step - (lines[0]?.y ?? 0) : 0;
  table.regions.push(region);
  lines.forEach((line, at) => {
    // A page's end divides rows as a rule does.
    const rulesAbove = at === 0 && last ? [line] : line.rulesAbove;
    table.lines.push({ ...line, rulesAbove, y: line.y + shift, page: region.page });
  });
}

function toTable({ regions, caption, lines }: OpenTable): PdfTable {
  const { rows, firstLines } = toRows(lines);
  const pageOf = (row: number): number => (firstLines[row]?.page ?? 0) + 1;
  const locate = (first: number, last: number): string =>
    pageOf(last) > pageOf(first) ? `p. ${pageOf(first)}-${pageOf(last)}` : `p. ${pageOf(first)}`;
  return { regions, grid: { rows, caption, locate } };
}

/** The tables of a document. One that runs over pages is one table, however few rows a page holds of it. */
export function findTables(pages: Line[][]): PdfTable[] {
  const tables: OpenTable[] = [];
  let open: OpenTable | undefined;
  pages.forEach((lines, page) => {
    const furniture = findFurniture(lines, [pages[page - 1] ?? [], pages[page + 1] ?? []]);
    let last: OpenTable | undefined;
    for (const region of findRegions(lines, page, furniture)) {
      const own = lines.slice(region.start, region.end);
      const added = open && !last ? continuation(open, region, pages) : undefined;
      last = open && added ? open : { regions: [], caption: captionOf(lines, region), lines: [] };
      extend(last, region, added ?? own);
      if (!added) tables.push(last);
    }
    open = last;
  });
  return tables.filter(({ lines }) => lines.filter(isRow).length >= FEWEST_ROWS).map(toTable);
}
