// Tables that stand side by side, each in its own band of columns.
import type { ReadOptions } from "../core/request.ts";
import { kindOf, yearIn } from "./cells.ts";
import { type Grid, isFilled, type RawRow, textOf, widthOf } from "./grid.ts";
import { readHeading } from "./header.ts";
import { firstSection } from "./layout.ts";
import { sideBySide } from "./messages.ts";

export interface Band extends Pick<Grid, "caption" | "notes"> {
  from: number;
  /** Infinite for the last. */
  to: number;
}

const SAMPLE_ROWS = 150;
const MOST_CUTS = 100;
const WHOLE: Band = { from: 0, to: Infinity };

export function rowIn(row: RawRow, { from, to }: Band): RawRow {
  if (from === 0 && to === Infinity) return row;
  const cells = row.slice(from, to);
  return cells.slice(0, cells.findLastIndex(isFilled) + 1);
}

export function bandGrid(grid: Grid, band: Band): Grid {
  if (band === WHOLE) return grid;
  const notes = [...(band.notes ?? []), ...(grid.notes ?? [])];
  return { ...grid, rows: grid.rows.map((row) => rowIn(row, band)), caption: band.caption ?? grid.caption, notes };
}

/** The titles of the table that a band starts with, if it is one: it has a header, labels first, and figures. */
function titlesOfTable(sample: Grid, band: Band, options: ReadOptions): string[] | undefined {
  const grid = bandGrid(sample, band);
  const section = firstSection(grid, options);
  if (!section || section.headerEnd === section.headerStart) return undefined;
  const body = grid.rows.slice(section.headerEnd, section.dataEnd);
  const { stub } = section.shape;
  const labels = body.map((row) => row[stub] ?? "").filter(isFilled);
  const naming = labels.filter(
    (cell) => kindOf(cell) === "date" || yearIn(cell) || (kindOf(cell) === "text" && /\p{L}/u.test(String(cell))),
  );
  const hasFigures = body.some((row) => row.some((cell, at) => at > stub && kindOf(cell) === "number"));
  const isNamed =
    band.from === 0 ||
    (new Set(naming).size > 1 && naming.length > labels.length / 2 && labels.length > body.length / 3);
  return hasFigures && isNamed ? readHeading(grid, section).titles : undefined;
}

/** The columns at which a table may start: after an empty one, or where the header's names begin again. */
function cutsIn(sample: Grid, options: ReadOptions): number[] {
  const isUsed = Array.from({ length: widthOf(sample.rows) }, (_, at) => sample.rows.some((row) => isFilled(row[at])));
  const first = isUsed.indexOf(true);
  const afterGaps = isUsed.flatMap((used, at) => (at > first && used && !isUsed[at - 1] ? at : []));
  if (afterGaps.length > 0) return afterGaps;
  const beginsAgain = (row: RawRow, at: number): boolean =>
    at > first + 1 &&
    row[at] === row[first] &&
    row[at + 1] === row[first + 1] &&
    row[at] !== row[at + 1] &&
    kindOf(row[at]) === "text";
  if (!sample.rows.some((row) => row.some((_, at) => beginsAgain(row, at)))) return [];
  const section = firstSection(sample, options);
  const header =
    section && section.headerEnd > section.headerStart ? (sample.rows[section.headerEnd - 1] ?? []).map(textOf) : [];
  return header.flatMap((_, at) => (beginsAgain(header, at) ? at : []));
}

/** A grid's bands from left to right, by its first rows. An empty column between groups of figures parts nothing. */
export function findBands(grid: Grid, options: ReadOptions): Band[] {
  if (grid.isRecords || grid.headerRows !== undefined) return [WHOLE];
  const sample = { ...grid, rows: grid.rows.slice(0, SAMPLE_ROWS) };
  const cuts = cutsIn(sample, options).slice(0, MOST_CUTS);
  const starts = [0];
  cuts.forEach((cut, at) => {
    const sides = [
      { from: cut, to: cuts[at + 1] ?? Infinity },
      { from: starts.at(-1) ?? 0, to: cut },
    ];
    if (sides.every((side) => titlesOfTable(sample, side, options))) starts.push(cut);
  });
  if (starts.length === 1) return [WHOLE];

  const bands = starts.map((from, at): Band => ({ from, to: starts[at + 1] ?? Infinity }));
  const titles = bands.map((band) => titlesOfTable(sample, band, options) ?? []);
  return bands.map((band, at) => ({
    ...band,
    // The title at the top left is also that of a table that has none of its own.
    ...(titles[at]?.length === 0 && { caption: titles[0]?.join(" / ") }),
    notes: [sideBySide.notice("en", { count: bands.length, place: at + 1 })],
  }));
}
