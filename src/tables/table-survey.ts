import type { ReadOptions } from "../core/request.ts";
import type { Cell, Column } from "../core/table.ts";
import type { DateOrder } from "../text/dates.ts";
import type { Decimal } from "./cells.ts";
import { ColumnSurvey, type Habit, type Tally } from "./column-survey.ts";
import { type Grid, isFilled, type RawRow } from "./grid.ts";
import { type Heading, readHeading, uniqueNames } from "./header.ts";
import type { Section } from "./layout.ts";
import { extraCells, garbled, type Note, noHeader, totalRows, totalsLeftOut } from "./notes.ts";
import { isTotalLabel } from "./totals.ts";
import { unitIn } from "./units.ts";

/** Numbers that are no amounts, so that the unit in a table's title is not theirs. */
const NO_AMOUNT =
  /^(?:年|月|日|年度|年次|year|month|day|jahr|no\.?|#)$|^年 ?[月次度](?: |$)|西暦|和暦|コード|番号|順位|率|比$|割合|(?:\b|_)(?:code|id|rank|rate|ratio|share)$/i;

export interface RowReader {
  columns: Column[];
  notes: Note[];
  decimal: Decimal;
  /** Each cell of the file has its column, and is written as a database would write it. */
  isPlain: boolean;
  /** For each column, its place in the grid. */
  places: number[];
  hasTotals: boolean;
  /** Whether a row is neither blank nor the header again. */
  isData(row: RawRow): boolean;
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
  private readonly decimal: Decimal | undefined;
  private rows = 0;
  private skipped = 0;
  private readonly overlong = { count: 0, first: 0 };

  constructor(
    grid: Grid,
    section: Section,
    private readonly options: ReadOptions,
  ) {
    this.heading = readHeading(grid, section);
    this.surveys = this.heading.labels.map(({ name }) => new ColumnSurvey(name));
    this.headerRows = grid.isRecords ? [] : grid.rows.slice(section.headerStart, section.headerEnd);
    this.headerWidth = this.surveys.length;
    this.delimiter = grid.delimiter;
    this.decimal = grid.decimal;
  }

  get title(): string | undefined {
    return this.heading.titles.join(" / ") || undefined;
  }

  nameOf(column: number): string {
    return this.heading.labels[column]?.name ?? "";
  }

  private isData(row: RawRow): boolean {
    return (
      row.some(isFilled) &&
      !this.headerRows.some((header) => header.length > 1 && header.every((cell, at) => cell === row[at]))
    );
  }

  add(row: RawRow): void {
    if (!this.isData(row)) {
      if (row.some(isFilled)) this.skipped++;
      return;
    }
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
    while (this.surveys.length < row.length) this.surveys.push(new ColumnSurvey(""));
    for (let at = 0; at < row.length; at++) this.surveys[at]?.add(row[at] ?? "");
  }

  private habitOf<T extends Decimal | DateOrder>(given: T | undefined, usual: T, other: T): Habit<T> {
    if (given) return { choice: given, basis: "given" };
    const leans = new Set(this.surveys.map((survey) => Math.sign(survey.lean(usual, other))));
    if (leans.has(1) === leans.has(-1)) return { choice: usual, basis: "guessed" };
    return { choice: leans.has(1) ? usual : other, basis: "seen" };
  }

  finish(): RowReader {
    const { labels, titles } = this.heading;
    // Where the comma marks decimals, a semicolon separates the cells and the day comes first.
    const decimal: Habit<Decimal> = this.decimal
      ? { choice: this.decimal, basis: "seen" }
      : this.delimiter === ";"
        ? this.habitOf(this.options.decimal, ",", ".")
        : this.habitOf(this.options.decimal, ".", ",");
    const order =
      decimal.choice === ","
        ? this.habitOf(this.options.dateOrder, "dmy", "mdy")
        : this.habitOf(this.options.dateOrder, "mdy", "dmy");
    const kept = this.surveys.flatMap((survey, at) => (survey.isEmpty && !labels[at]?.name ? [] : { survey, at }));
    const names = uniqueNames(kept.map(({ at }, place) => labels[at]?.name || `column_${place + 1}`));
    const readers = kept.map(({ survey, at }, place) => {
      const name = names[place] ?? "";
      return { ...survey.decide(name, { decimal, order }), at, name, totals: survey.totals };
    });

    const commonUnit = titles.map(unitIn).findLast(Boolean) ?? null;
    const columns = readers.map(({ name, type, unit, at }): Column => {
      if (type !== "integer" && type !== "number") return { name, type, unit: null };
      const label = labels[at];
      return { name, type, unit: unit ?? label?.unit ?? (label?.name && !NO_AMOUNT.test(name) ? commonUnit : null) };
    });

    const withTotals = readers.filter(({ totals }) => totals.count > 0 && totals.count < this.rows);
    const isFirstToSayIt = ({ totals }: { totals: Tally }, at: number): boolean =>
      withTotals.findIndex((other) => other.totals.count === totals.count) === at;
    const dropping = withTotals.filter(({ type }) => type !== "text");
    const notes = [
      ...(this.headerWidth === 0 && this.options.headerRows !== 0 ? [noHeader] : []),
      ...(this.overlong.count > 0 ? [extraCells(this.overlong.count, this.overlong.first)] : []),
      ...withTotals
        .filter(isFirstToSayIt)
        .map(({ name, type, totals }) =>
          (type === "text" ? totalRows : totalsLeftOut)(name, totals.count, totals.examples),
        ),
      ...readers.flatMap((reader) => reader.notes),
      ...kept.flatMap(({ survey }, at) => (survey.garbled ? garbled(names[at] ?? "", survey.garbled) : [])).slice(0, 1),
    ];
    const isRegular = this.skipped + this.overlong.count === 0 && readers.length === this.surveys.length;
    return {
      columns,
      notes,
      decimal: decimal.choice,
      isPlain: isRegular && readers.every(({ isPlain }) => isPlain),
      places: readers.map(({ at }) => at),
      hasTotals: withTotals.length > 0,
      isData: (row) => this.isData(row),
      isStrayTotal: (row) => dropping.some(({ at }) => isTotalLabel(String(row[at] ?? ""))),
      read: (row) => readers.map(({ read, at }) => read(row[at] ?? "")),
    };
  }
}
