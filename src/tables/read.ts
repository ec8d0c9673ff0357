// From a grid to typed tables.
import type { TypedTable } from "../core/table.ts";
import { bandGrid, findBands } from "./bands.ts";
import type { Grid } from "./grid.ts";
import { findSections, type TableExtent } from "./layout.ts";
import { type GridOptions, type TableOutline, TableReader } from "./table-reader.ts";
import { findTotals } from "./totals.ts";

/** One of a grid's tables, which its file has yet to name. */
export interface GridTable extends TableOutline, Pick<TypedTable, "rows" | "totals"> {
  /** The grid, or its own columns of it where tables stand side by side. */
  grid: Grid;
  /** Where its titles, header, data and footnotes stand in the grid. */
  section: TableExtent;
  /** For each row, its place in the grid. */
  places: number[];
  /** For each row, its cells as they are written, with labels completed from the rows above. */
  readonly written: string[][];
}

function readSection(grid: Grid, section: TableExtent, options: GridOptions): GridTable {
  const reader = new TableReader(grid, section, options);
  const body = grid.rows.slice(section.headerEnd, section.dataEnd);
  for (const row of body) reader.look(row);
  const read = body.flatMap((row, at) => {
    const found = reader.read(row);
    return found ? { ...found, place: section.headerEnd + at } : [];
  });
  const table = {
    ...reader.outline(grid.rows.slice(section.dataEnd, section.end)),
    rows: read.map(({ cells }) => cells),
  };
  const labelled = new Set(findTotals(table));
  let written: string[][] | undefined;
  return {
    ...table,
    totals: read.flatMap(({ isStrayTotal }, at) => (isStrayTotal || labelled.has(at) ? at : [])),
    grid,
    section,
    places: read.map(({ place }) => place),
    // Only evidence asks for these, and a data file may have millions.
    get written() {
      written ??= read.map((row) => reader.written(row));
      return written;
    },
  };
}

/** Every table in a grid, typed, from left to right and then down. One without rows is a stretch of remarks. */
export function readGrid(whole: Grid, options: GridOptions = {}): GridTable[] {
  return findBands(whole, options).flatMap((band) => {
    const grid = bandGrid(whole, band);
    return findSections(grid, options).map((section) => readSection(grid, section, options));
  });
}
