import type { ReadOptions } from "../core/request.ts";
import type { Notice } from "../core/result.ts";
import type { Cell, Column } from "../core/table.ts";
import type { DateOrder } from "../text/dates.ts";
import type { DecimalMark } from "./cells.ts";
import { ColumnSurvey, type Tally } from "./column-survey.ts";
import { unitsFromTitles } from "./column-units.ts";
import { type Grid, isFilled, type RawRow } from "./grid.ts";
import { type Heading, readHeading, uniqueNames } from "./header.ts";
import type { TableExtent } from "./layout.ts";
import { extraCells, garbled, noHeader, totalRows } from "./messages.ts";
import type { ColumnReader, Habit } from "./readings.ts";
import { isTotalLabel } from "./totals.ts";

/** A row's label stands in one of this many first columns, unless the first is blank. */
export const LABEL_COLUMNS = 3;

/** A column's reader, with its place in the grid. */
type Placed = ColumnReader & { at: number; name: string; survey: ColumnSurvey };

export interface RowReader {
  columns: Column[];
  notes: Notice[];
  decimal: DecimalMark;
  /** Each cell of the file has its column, and is written as a database would write it. */
  isPlain: boolean;
  /** For each column, its place in the grid. */
  places: number[];
  hasTotals: boolean;
  /** Whether a row is a total among dates or numbers, whose column has no room for its label. */
  isStrayTotal(row: RawRow): boolean;
  read(row: RawRow): Cell[];
}

/** Sees a table's rows one by one, and then says how to read them. It serves whole files and streams alike. */
export class TableSurvey {
  private readonly heading: Heading;
  private readonly surveys: ColumnSurvey[];
  private readonly headerRows: RawRow[];
  private readonly headerWidth: number;
  private readonly delimiter: string | undefined;
  private readonly decimal: DecimalMark | undefined;
  private rows = 0;
  private readonly stub: number;
  private readonly expectsHeader: boolean;
  private readonly overlong = { count: 0, first: 0 };

  constructor(
    grid: Grid,
    section: TableExtent,
    private readonly options: ReadOptions,
  ) {
    this.heading = readHeading(grid, section);
    this.surveys = this.heading.labels.map(({ name }, at) => new ColumnSurvey(name, at === section.shape.stub));
    this.headerRows = grid.isRecords ? [] : grid.rows.slice(section.headerStart, section.headerEnd);
    this.headerWidth = this.surveys.length;
    this.delimiter = grid.delimiter;
    this.stub = section.shape.stub;
    this.expectsHeader = (options.headerRows ?? grid.headerRows) !== 0;
    this.decimal = grid.decimal;
  }

  get title(): string | undefined {
    return this.heading.titles.join(" / ") || undefined;
  }

  nameOf(column: number): string {
    return this.heading.labels[column]?.name ?? "";
  }

  /** Whether a row is neither blank nor the header again. */
  isData(row: RawRow): boolean {
    return (
      row.some(isFilled) &&
      !this.headerRows.some((header) => header.length > 1 && header.every((cell, at) => cell === row[at]))
    );
  }

  private isLeading(row: RawRow, at: number): boolean {
    return at < this.stub + LABEL_COLUMNS || !isFilled(row[this.stub]);
  }

  add(row: RawRow): void {
    this.rows++;
    if (
      this.delimiter &&
      this.headerWidth > 0 &&
      row.length > this.headerWidth &&
      row.slice(this.headerWidth).some(isFilled)
    ) {
      this.overlong.count++;
      this.overlong.first ||= this.rows;
    }
    while (this.surveys.length < row.length) this.surveys.push(new ColumnSurvey("", false));
    for (let at = 0; at < row.length; at++) this.surveys[at]?.add(row[at] ?? "", this.isLeading(row, at));
  }

  private habitOf<T extends DecimalMark | DateOrder>(given: T | undefined, usual: T, other: T): Habit<T> {
    if (given) return { choice: given, basis: "given" };
    const leans = new Set(this.surveys.map((survey) => Math.sign(survey.lean(usual, other))));
    if (leans.has(1) === leans.has(-1)) return { choice: usual, basis: "guessed" };
    return { choice: leans.has(1) ? usual : other, basis: "seen" };
  }

  private habits(): { decimal: Habit<DecimalMark>; order: Habit<DateOrder> } {
    const given = this.options;
    // Where the comma marks decimals, a semicolon separates the cells and the day comes first.
    const decimal =
      this.delimiter === ";" ? this.habitOf(given.decimal, ",", ".") : this.habitOf(given.decimal, ".", ",");
    const order =
      decimal.choice === ","
        ? this.habitOf(given.dateOrder, "dmy", "mdy")
        : this.habitOf(given.dateOrder, "mdy", "dmy");
    return { decimal, order };
  }

  private readers(habits: ReturnType<TableSurvey["habits"]>): Placed[] {
    const kept = this.surveys.flatMap((survey, at) => (survey.isEmpty && !this.nameOf(at) ? [] : { survey, at }));
    const names = uniqueNames(kept.map(({ at }, place) => this.nameOf(at) || `column_${place + 1}`));
    const own = kept.map(({ survey, at }, place): Placed => {
      const name = names[place] ?? "";
      return {
        ...survey.decide(
          name,
          this.decimal && survey.hasUnits ? { ...habits, decimal: { choice: this.decimal, basis: "seen" } } : habits,
        ),
        at,
        name,
        survey,
      };
    });
    const offsets = own.flatMap(({ readOffset, ...times }): Placed[] =>
      readOffset
        ? [{ ...times, name: `${times.name}_offset`, type: "text", unit: null, notes: [], read: readOffset }]
        : [],
    );
    return [...own, ...offsets];
  }

  private columns(readers: readonly Placed[]): Column[] {
    const { labels, titles } = this.heading;
    const isNumeric = ({ type }: Placed): boolean => type === "integer" || type === "number";
    const titled = unitsFromTitles(
      titles,
      readers.map((reader) => (isNumeric(reader) ? this.nameOf(reader.at) : "")),
    );
    const names = uniqueNames(readers.map(({ name }) => name));
    return readers.map((reader, place) => ({
      name: names[place] ?? reader.name,
      type: reader.type,
      unit: reader.unit ?? (isNumeric(reader) ? (labels[reader.at]?.unit ?? titled[place] ?? null) : null),
    }));
  }

  private layoutNotes(readers: readonly Placed[]): Notice[] {
    const { count, first } = this.overlong;
    const { name, survey } = readers.find((reader) => reader.survey.garbled) ?? {};
    return [
      this.headerWidth === 0 && this.expectsHeader && noHeader.notice("en", { option: "headerRow" }),
      count > 0 && extraCells.notice("en", { count, row: first, option: "delimiter" }),
      name && garbled.notice("en", { column: name, examples: [survey?.garbled ?? ""], option: "encoding" }),
    ].filter((note) => typeof note === "object");
  }

  finish(): RowReader {
    const habits = this.habits();
    const readers = this.readers(habits);
    const totalsIn = ({ type, survey }: Placed): Tally => (type === "text" ? survey.totals : survey.leadingTotals);
    const withTotals = readers.filter((reader) => totalsIn(reader).count > 0 && totalsIn(reader).count < this.rows);
    const dropping = withTotals.filter(({ type }) => type !== "text");
    // Two columns that label the same rows get one note.
    const totalNotes = withTotals.flatMap((reader, at) => {
      const { count, examples } = totalsIn(reader);
      if (withTotals.findIndex((other) => totalsIn(other).count === count) < at) return [];
      const kind = reader.type === "text" ? "labelled" : "left_out";
      return totalRows.notice("en", { kind, labelColumn: reader.name, labels: examples, count });
    });
    return {
      columns: this.columns(readers),
      notes: [...this.layoutNotes(readers), ...totalNotes, ...readers.flatMap(({ notes }) => notes)],
      decimal: habits.decimal.choice,
      isPlain:
        this.overlong.count === 0 && readers.length === this.surveys.length && readers.every(({ isPlain }) => isPlain),
      places: readers.map(({ at }) => at),
      hasTotals: withTotals.length > 0,
      isStrayTotal: (row) => dropping.some(({ at }) => this.isLeading(row, at) && isTotalLabel(String(row[at] ?? ""))),
      read: (row) => readers.map(({ read, at }) => read(row[at] ?? "")),
    };
  }
}
