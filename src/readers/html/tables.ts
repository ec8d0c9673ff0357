import { countFilled, type Grid, type RawRow } from "../../tables/grid.ts";
import { hasUnitNote } from "../../tables/units.ts";
import { attribute, inlineText, select } from "./dom.ts";

const WIDEST_SPAN = 200;
const LONGEST_CAPTION = 120;

function rowsOf(table: Element): Element[] {
  const rows = select(table, "tr").filter((row) => row.closest("table") === table);
  const inFoot = (row: Element): boolean => row.parentElement?.localName === "tfoot";
  return [...rows.filter((row) => !inFoot(row)), ...rows.filter(inFoot)];
}

function cellsOf(row: Element): Element[] {
  return Array.from(row.children).filter((cell) => /^t[dh]$/.test(cell.localName));
}

/** Whether the table holds data, and does not merely lay the page out. */
export function isDataTable(table: Element): boolean {
  if (attribute(table, "role") === "presentation" || table.querySelector("h1,h2")) return false;
  const rows = rowsOf(table).map(cellsOf);
  if (rows.length < 2) return false;
  const hasHeader = rows.some((cells) => cells.some((cell) => cell.localName === "th"));
  if (table.querySelector("table")) return hasHeader;
  if (rows.some((cells) => cells.some((cell) => (cell.textContent?.length ?? 0) > 3000))) return false;
  return hasHeader || rows.some((cells) => cells.length > 1);
}

/** A cell that spans others is repeated in each, unless it is alone in its row, as a title or a footnote is. */
function spreadCells(rows: Element[][]): RawRow[] {
  const grid: RawRow[] = rows.map(() => []);
  rows.forEach((cells, top) => {
    const isAlone = cells.length === 1 && grid[top]?.length === 0;
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const text = inlineText(cell);
      const width = isAlone ? 1 : Math.min(Number.parseInt(attribute(cell, "colspan"), 10) || 1, WIDEST_SPAN);
      const height = Number.parseInt(attribute(cell, "rowspan"), 10) || 1;
      for (const row of grid.slice(top, top + height)) {
        for (let column = left; column < left + width; column++) row[column] = text;
      }
      left += width;
    }
  });
  return grid.map((row) => Array.from(row, (cell) => cell ?? ""));
}

/** The caption, and a heading, title or unit line just above the table. */
function captionOf(table: Element): string {
  const caption = Array.from(table.children).find((child) => child.localName === "caption");
  const lines = caption ? [inlineText(caption)] : [];
  let outer = table;
  while (!outer.previousElementSibling && outer.parentElement) outer = outer.parentElement;
  let before = outer.previousElementSibling;
  for (let steps = 0; before && steps < 2; steps++, before = before.previousElementSibling) {
    const text = before.localName === "table" ? "" : inlineText(before);
    const isTitle = /^h[1-6]$/.test(before.localName) || /^(Table|図?表|別表|第.{1,3}表)/.test(text);
    if (text.length > LONGEST_CAPTION || !(hasUnitNote(text) || (isTitle && !caption))) break;
    lines.unshift(text);
    if (isTitle) break;
  }
  return lines.join(" ");
}

function countHeaderRows(rows: Element[][]): number | undefined {
  const isHeader = (cells: Element[]): boolean =>
    cells.every((cell, at) => cell.localName === "th" || cell.closest("thead") || (at === 0 && !inlineText(cell)));
  const count = rows.findIndex((cells) => !isHeader(cells));
  if (count > 0 && rows.slice(0, count).some((cells) => cells.length > 1)) return count;
  // Rows that each start with their own label, as in a company profile, have no header above them.
  const pairs = rows.filter((cells) => cells.length > 1);
  return pairs.every((cells) => cells.length === 2 && cells[0]?.localName === "th" && cells[1]?.localName === "td") &&
    pairs.length > 0
    ? 0
    : undefined;
}

export function gridOf(table: Element): Grid {
  const cells = rowsOf(table).map(cellsOf);
  const spread = spreadCells(cells);
  const hasText = (_: unknown, at: number): boolean => countFilled(spread[at] ?? []) > 0;
  return {
    rows: spread.filter(hasText),
    headerRows: countHeaderRows(cells.filter(hasText)),
    caption: captionOf(table),
    locate: () => undefined,
  };
}

export function findGrids(document: Document): Grid[] {
  return select(document, "table")
    .filter(isDataTable)
    .map((table, at) => ({ ...gridOf(table), locate: () => `#${at + 1}` }));
}
