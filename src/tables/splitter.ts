// What `findSections` does for a whole grid, for rows that come in batches and cannot all be held.
import { type Grid, nextFilled, type RawRow } from "./grid.ts";
import { findEnd, findFooter, sectionAt, type TableExtent } from "./layout.ts";
import { type GridOptions, TableReader } from "./table-reader.ts";

/** A table whose rows have had their first pass. They are the file's rows from `from` up to `to`. */
export interface FoundTable {
  reader: TableReader;
  from: number;
  to: number;
  footer: RawRow[];
}

/** This many rows are held back, as they may turn out to be a header, footnotes or the next table's titles. */
const HELD_ROWS = 400;

export class TableSplitter {
  private readonly found: FoundTable[] = [];
  private held: Grid = { rows: [], lines: [], locate: () => undefined };
  /** How many rows came before those that are held. */
  private passed = 0;
  private open: (Pick<FoundTable, "reader" | "from"> & Pick<TableExtent, "shape">) | undefined;

  constructor(private readonly options: GridOptions) {}

  add(batch: Grid): void {
    const { rows, lines = [] } = this.held;
    this.held = { ...batch, rows: rows.concat(batch.rows), lines: lines.concat(batch.lines ?? []) };
    while (this.held.rows.length > 2 * HELD_ROWS) this.advance(false);
  }

  finish(): FoundTable[] {
    while (this.held.rows.length > 0) this.advance(true);
    return this.found;
  }

  private take(count: number): RawRow[] {
    this.passed += count;
    this.held.lines?.splice(0, count);
    return this.held.rows.splice(0, count);
  }

  private openTable(): void {
    const start = nextFilled(this.held.rows, 0);
    this.take(start);
    if (start > 0) return;
    const [rows, lines] = [this.held.rows.slice(0, 2 * HELD_ROWS), this.held.lines?.slice(0, 2 * HELD_ROWS)];
    const head = { ...this.held, rows, lines, locate: (first: number): string => `L${lines?.[first]}` };
    const section = sectionAt(head, 0, this.options, this.found.length === 0);
    this.take(Math.min(section.headerEnd, rows.length));
    this.open = { reader: new TableReader(head, section, this.options), from: this.passed, shape: section.shape };
  }

  private advance(isLast: boolean): void {
    if (!this.open) {
      this.openTable();
      return;
    }
    const { reader, from, shape } = this.open;
    const { rows } = this.held;
    const end = findEnd(rows, 0, shape);
    const endsHere = isLast || end < rows.length;
    const dataEnd = endsHere ? findFooter(rows, nextFilled(rows, 0) + 1, end, shape) : rows.length - HELD_ROWS;
    for (const row of this.take(dataEnd)) reader.look(row);
    if (!endsHere) return;
    this.found.push({ reader, from, to: this.passed, footer: this.take(end - dataEnd) });
    this.open = undefined;
  }
}
