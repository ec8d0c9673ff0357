// Reads one table in two passes over its rows, and holds only the first of them. Whole files and streams share it,
// so that a file's size changes nothing in its table.
import { reword } from "../core/messages.ts";
import type { ReadOptions } from "../core/request.ts";
import type { Cell, TypedTable } from "../core/table.ts";
import { type Completer, planCompletion } from "./ditto.ts";
import { type Grid, lineOf, type RawRow, textOf } from "./grid.ts";
import type { TableExtent } from "./layout.ts";
import { footnotes, labelsCompleted, shortened, totalRows } from "./messages.ts";
import { typed } from "./structure.ts";
import { TotalsSearch } from "./subtotals.ts";
import { type RowReader, TableSurvey } from "./table-survey.ts";

/** How a table was read: what the options of the same names would override. */
export type TableFormat = Pick<ReadOptions, "encoding" | "delimiter" | "decimal" | "headerRow" | "headerRows">;

/** All of a table but its rows, and the name that its file gives it. */
export interface TableOutline extends Omit<TypedTable, "name" | "source" | "rows" | "totals"> {
  reading: TableFormat;
}

export interface GridOptions extends ReadOptions {
  /** The language of the notes. */
  lang?: string;
  /** A total among dates or numbers stays, with null for its label. Otherwise it is left out, as SQL would add it in. */
  keepTotals?: boolean;
}

export interface ReadRow {
  cells: Cell[];
  /** As it is written, with its labels completed. */
  whole: RawRow;
  isStrayTotal: boolean;
}

/** Whether labels are to be completed is settled on this many rows. */
export const LAYOUT_ROWS = 1000;
const LONGEST_FOOTNOTES = 600;

const asItIs: Completer = (row) => row;

export class TableReader {
  private readonly survey: TableSurvey;
  private first: RawRow[] | undefined = [];
  private newCompleter = (): Completer => asItIs;
  private complete = asItIs;
  /** By blank rows, or by the header again. */
  private isBroken = false;
  private completed: string | undefined;
  private settled: { reader: RowReader; totals: TotalsSearch } | undefined;

  constructor(
    private readonly grid: Grid,
    private readonly section: TableExtent,
    private readonly options: GridOptions,
  ) {
    this.survey = new TableSurvey(grid, section, options);
  }

  /** The first pass, which settles the types. */
  look(row: RawRow): void {
    if (!this.survey.isData(row)) {
      this.isBroken = true;
      return;
    }
    if (!this.first) this.survey.add(this.complete(row));
    else if (this.first.push(row) === LAYOUT_ROWS) this.settleLabels(this.first);
  }

  private settleLabels(first: RawRow[]): void {
    const { stub } = this.section.shape;
    const plan = this.grid.isRecords ? undefined : planCompletion(first, stub, this.survey.nameOf(stub));
    this.newCompleter = plan ?? this.newCompleter;
    [this.first, this.complete] = [undefined, this.newCompleter()];
    for (const row of first) {
      const whole = this.complete(row);
      if (whole !== row) this.completed ??= textOf(whole.find((cell, at) => cell !== row[at]));
      this.survey.add(whole);
    }
  }

  private settle(): { reader: RowReader; totals: TotalsSearch } {
    if (this.settled) return this.settled;
    if (this.first) this.settleLabels(this.first);
    const reader = this.survey.finish();
    this.complete = this.newCompleter();
    this.settled = { reader, totals: new TotalsSearch(reader.columns) };
    return this.settled;
  }

  /** Each cell that was seen is written as a database would write it, and means what it says. */
  get isPlain(): boolean {
    return this.settle().reader.isPlain && !this.isBroken && this.completed === undefined;
  }

  /** The second pass. Gives nothing for a row that is no data: a blank one, the header again, a total left out. */
  read(row: RawRow): ReadRow | undefined {
    const { reader, totals } = this.settle();
    if (!this.survey.isData(row)) return undefined;
    const whole = this.complete(row);
    const isStrayTotal = reader.isStrayTotal(whole);
    if (isStrayTotal && !this.options.keepTotals) return undefined;
    const cells = reader.read(whole);
    if (!isStrayTotal) totals.add(cells);
    return { cells, whole, isStrayTotal };
  }

  /** A row's cells as they are written, one for each column. */
  written({ whole }: Pick<ReadRow, "whole">): string[] {
    return this.settle().reader.places.map((column) => textOf(whole[column]));
  }

  /** After the second pass. `footer` are the rows under the table. */
  outline(footer: readonly RawRow[]): TableOutline {
    const { grid, section, options, completed } = this;
    const { reader, totals } = this.settle();
    const subtotals = totals.subtotals();
    const sum = subtotals || reader.hasTotals ? undefined : totals.sumRow();
    // A rule of underscores says nothing.
    const remarks = footer.map(lineOf).filter((line) => /[\p{L}\d]/u.test(line));
    const notes = [
      ...reader.notes,
      subtotals &&
        totalRows.notice("en", { kind: "subtotals", labelColumn: subtotals.column, labels: subtotals.labels }),
      sum && totalRows.notice("en", { kind: "sum", ...sum }),
      completed !== undefined && labelsCompleted.notice("en", { example: completed }),
      remarks.length > 0 && footnotes.notice("en", { text: shortened(remarks.join(" "), LONGEST_FOOTNOTES) }),
      ...(grid.notes ?? []),
    ];
    const { encoding, delimiter } = grid;
    const headerRow = grid.lines?.[section.headerStart] ?? section.headerStart + 1;
    const header = grid.isRecords ? {} : { headerRow, headerRows: section.headerEnd - section.headerStart };
    return {
      title: this.survey.title,
      locator: grid.locate(section.headerStart, section.dataEnd - 1),
      columns: typed({ columns: reader.columns, rows: totals.firstRows, subtotals }).columns,
      ...(subtotals && { subtotals }),
      notes: notes.flatMap((note) => (note ? reword(note, options.lang ?? "en", { advice: true }) : [])),
      reading: { ...(encoding && { encoding }), ...(delimiter && { delimiter }), decimal: reader.decimal, ...header },
    };
  }
}
