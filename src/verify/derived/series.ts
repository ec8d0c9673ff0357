// A cell among its neighbours in time, whether a table has its periods in rows or in columns.
import { writtenCell } from "../../evidence/tables.ts";
import type { Period } from "../../text/periods.ts";
import { monthsOf } from "../../text/ranges.ts";
import type { TableIndex } from "../attribution/table-index.ts";
import type { CellPlace } from "../attribution/types.ts";

const DAYS_IN_A_MONTH = 31;

export function periodOf({ reading: { index }, row, column }: CellPlace): Period | undefined {
  const [ofRow, ofColumn] = [index.periods[row], index.measures.find(({ at }) => at === column)?.period];
  return ofRow && ofColumn ? { ...ofRow, ...ofColumn } : (ofRow ?? ofColumn);
}

/** A number that puts periods in order. */
function timeOf(period: Period | undefined): number {
  return period
    ? (monthsOf({ ...period, year: period.year ?? 0 })?.from ?? 0) + (period.day ?? 0) / (DAYS_IN_A_MONTH + 1)
    : Number.NaN;
}

/** Undefined unless both are dated, and differently. */
export function isBefore(first: CellPlace, second: CellPlace): boolean | undefined {
  const gap = timeOf(periodOf(second)) - timeOf(periodOf(first));
  return gap ? gap > 0 : undefined;
}

const seriesOfRows = new WeakMap<TableIndex, Map<string, number[]>>();

/** The dated rows that have the same labels as this one, in order of time. */
function rowsLike(index: TableIndex, row: number): number[] {
  const keyOf = (at: number): string =>
    index.labelColumns.map((column) => writtenCell(index.table, at, column)).join("\n");
  let series = seriesOfRows.get(index);
  if (!series) {
    series = new Map();
    const times = index.periods.map(timeOf);
    const dated = [...index.rowsByYear.values()].flat().sort((a, b) => (times[a] ?? 0) - (times[b] ?? 0));
    for (const at of dated) {
      const key = keyOf(at);
      if (!series.get(key)?.push(at)) series.set(key, [at]);
    }
    seriesOfRows.set(index, series);
  }
  return series.get(keyOf(row)) ?? [];
}

/** The cells that differ from this one only in their period, itself among them, in order of time. */
export function seriesThrough(cell: CellPlace): CellPlace[] {
  const { index } = cell.reading;
  const own = index.measures.find(({ at }) => at === cell.column);
  const columns = index.measures.filter(
    ({ period, needed }) => period && own?.period && needed.join() === own.needed.join(),
  );
  if (columns.length < 2) return rowsLike(index, cell.row).map((row) => ({ ...cell, row }));
  return columns.sort((a, b) => timeOf(a.period) - timeOf(b.period)).map(({ at }) => ({ ...cell, column: at }));
}

export function isSameCell(a: CellPlace, b: CellPlace): boolean {
  return a.reading.index === b.reading.index && a.row === b.row && a.column === b.column;
}

/** Whether one period follows another with none between them. Days count as doing so, since markets close. */
export function follows(later: CellPlace, earlier: CellPlace): boolean {
  const [to, from] = [later, earlier].map((cell) => {
    const period = periodOf(cell);
    return period && { ...monthsOf({ ...period, year: period.year ?? 0 }), day: period.day };
  });
  return to?.day !== undefined || (from?.to !== undefined && from.to + 1 === to?.from);
}

/** What a cell may have changed from: the one before it, and the one a year before. */
export function earlierCells(cell: CellPlace): { cell: CellPlace; isAdjacent: boolean }[] {
  const series = seriesThrough(cell);
  const at = series.findIndex((other) => isSameCell(other, cell));
  const previous = series[at - 1];
  if (!previous) return [];
  const time = timeOf(periodOf(cell));
  const yearBefore = series.slice(Math.max(0, at - 366), at - 1).find((other) => timeOf(periodOf(other)) === time - 12);
  const adjacent = { cell: previous, isAdjacent: follows(cell, previous) };
  return yearBefore ? [adjacent, { cell: yearBefore, isAdjacent: false }] : [adjacent];
}
