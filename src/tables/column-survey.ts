import type { Notice } from "../core/result.ts";
import type { Cell } from "../core/table.ts";
import type { DateOrder } from "../text/dates.ts";
import * as english from "../text/english/tables.ts";
import * as japanese from "../text/japanese/tables.ts";
import { type DecimalMark, inOneSpelling, isMissing, NO_VALUE, yearIn } from "./cells.ts";
import { DateSurvey } from "./date-survey.ts";
import type { RawCell } from "./grid.ts";
import { ambiguousNumber, keptAsText, marksDropped, unreadValues } from "./messages.ts";
import {
  CellReader,
  type ColumnReader,
  GROUPED,
  type Habit,
  PLAIN_DATE,
  PLAIN_INTEGER,
  PLAIN_NUMBER,
  type Readings,
} from "./readings.ts";
import { nameEndsIn } from "./structure.ts";
import { isTotalLabel } from "./totals.ts";

const BOOLEAN = /^(?:true|false)$/i;
const CODE = /^(?:[0０][\d０-９]+|\d{16,}|\+\d{10,})$/;
const CLOCK_NAME = /^(?:month|day|hour|minute|月|日|時|分)$/i;
const WAYS = [".", ",", "dmy", "mdy", "ymd"] as const;
const MOST_EXAMPLES = 5;
const DOTTED = /^\d{1,4}\.\d{1,3}$/;
const MOST_REMEMBERED = 1000;

/** Tells versions and clauses, where 1.10 is not 1.1, from amounts. It sees a column's cells one by one. */
class NumberingSurvey {
  isNumbering = false;
  private readonly isNamedSo: boolean;
  private readonly seen = new Set<string>();
  private count = 0;

  /** `isFirst` says that the column stands where the rows' labels do. */
  constructor(
    name: string,
    private readonly isFirst: boolean,
  ) {
    this.isNamedSo = nameEndsIn(name, english.NUMBERINGS, japanese.NUMBERINGS);
  }

  add(text: string): void {
    if (this.isNumbering || (!this.isNamedSo && this.count++ >= MOST_REMEMBERED) || !DOTTED.test(text)) return;
    this.seen.add(text);
    const hasAll = (...texts: string[]): boolean => texts.every((other) => this.seen.has(other));
    const [major, short] = [text.split(".")[0], text.replace(/(?<=\.[1-9])0$/, "")];
    // Amounts with a fixed number of places never have both 3.9 and 3.10, and those without never end in 0.
    const countsOn =
      hasAll(`${major}.9`, `${major}.10`) && (this.isFirst || hasAll(`${major}.8`) || hasAll(`${major}.11`));
    this.isNumbering = this.isNamedSo || countsOn || (this.isFirst && hasAll(short, `${short}0`));
  }
}

/** A count, with the first few different values. */
export class Tally {
  count = 0;
  readonly examples: string[] = [];

  add(value: string): void {
    this.count++;
    if (this.examples.length < MOST_EXAMPLES && !this.examples.includes(value)) this.examples.push(value);
  }
}

/** Sees a column's cells one by one, and then says what type they all have. It keeps none of them. */
export class ColumnSurvey {
  /** Cells that hold something, signs for "missing" and the labels of totals aside. */
  private values = 0;
  private plainNumbers = 0;
  private booleans = 0;
  private hasFractions = false;
  private hasCodes = false;
  private isPlain = true;
  private isRespelt = false;
  private readonly words = new Tally();
  private readonly units = new Set<string>();
  private percentages = 0;
  /** Cells that can be read in this way. */
  private readonly fitting = { ".": 0, ",": 0, dmy: 0, mdy: 0, ymd: 0 };
  private readonly misfits = {
    ".": new Tally(),
    ",": new Tally(),
    dmy: new Tally(),
    mdy: new Tally(),
    ymd: new Tally(),
  };
  private readonly examples: { number?: string; marked?: string } = {};
  private readonly cells: CellReader;
  private readonly dates = new DateSurvey();
  private readonly numbering: NumberingSurvey;
  readonly totals = new Tally();
  /** Those of the totals' labels that stand where a row's label does. */
  readonly leadingTotals = new Tally();
  isEmpty = true;
  /** A cell with a character that could not be decoded. */
  garbled: string | undefined;

  constructor(
    private readonly name: string,
    isFirst: boolean,
  ) {
    this.numbering = new NumberingSurvey(name, isFirst);
    this.cells = new CellReader(name);
  }

  /** Above zero where more cells can be read the first way than the second. */
  lean<T extends DecimalMark | DateOrder>(one: T, other: T): number {
    return this.isText ? 0 : this.fitting[one] - this.fitting[other];
  }

  get hasUnits(): boolean {
    return this.units.size > 0;
  }

  private get isText(): boolean {
    const best = Math.max(
      this.plainNumbers + Math.max(this.fitting["."], this.fitting[","]),
      this.fitting.dmy,
      this.fitting.mdy,
      this.fitting.ymd,
    );
    return best < this.values / 2;
  }

  add(cell: RawCell, isLeading: boolean): void {
    if (cell === "") return;
    this.isEmpty = false;
    if (!this.cells.expectsDates && (typeof cell === "number" || PLAIN_INTEGER.test(cell))) {
      this.values++;
      this.plainNumbers++;
      this.hasFractions ||= typeof cell === "number" && !Number.isSafeInteger(cell);
      return;
    }
    const text = String(cell);
    if (isMissing(text)) return;
    const isTotal = isTotalLabel(text);
    if (isTotal) this.totals.add(text);
    if (isTotal && isLeading) this.leadingTotals.add(text);
    else this.addValue(cell);
  }

  private addValue(cell: RawCell): void {
    const text = String(cell);
    // Reading every cell of a column of names in every way would take most of the time.
    const isSettled = this.values > 500 && this.isText;
    this.values++;
    this.isRespelt ||= inOneSpelling(text) !== text;
    if (text.includes("\ufffd")) this.garbled ??= text;
    if (!/[\d０-９元]/.test(text)) {
      if (BOOLEAN.test(text)) this.booleans++;
      this.words.add(text);
    } else if (!isSettled) {
      this.addReadings(cell, this.cells.read(cell));
    }
  }

  private addReadings(cell: RawCell, readings: Readings): void {
    const text = String(cell);
    for (const way of WAYS) {
      if (readings[way]) this.fitting[way]++;
      else this.misfits[way].add(text);
    }
    const { ".": point, ",": comma, dmy, mdy, ymd } = readings;
    const isDate = Boolean(dmy ?? mdy ?? ymd);
    if (isDate) this.dates.add(text, readings);
    else if (typeof cell === "string") this.numbering.add(cell);
    const number = point ?? comma;
    if (point && comma && point.value !== comma.value) this.examples.number ??= text;
    else if (number && !Number.isSafeInteger(number.value)) this.hasFractions = true;
    if (number && (number.marked || /^[(（]/.test(text))) this.examples.marked ??= text;
    if (number?.unit) this.units.add(number.unit);
    if (number?.unit === "%") this.percentages++;
    this.hasCodes ||= typeof cell === "string" && CODE.test(text) && !CLOCK_NAME.test(this.name);
    this.isPlain &&= isDate ? PLAIN_DATE.test(text) : PLAIN_NUMBER.test(text) || GROUPED.test(text);
  }

  /** A few words among many values ("pending", "secret") stand for missing ones. */
  private fits(count: number): boolean {
    return (
      count > 0 &&
      count + this.words.count === this.values &&
      this.words.count <= Math.max(count / 9, count >= 4 ? 1 : 0)
    );
  }

  private wordNotes(column: string): Notice[] {
    const { count, examples } = this.words;
    return count > 0 ? [unreadValues.notice("en", { column, count, examples })] : [];
  }

  private pickDecimal(habit: Habit<DecimalMark>): Habit<DecimalMark> {
    const other = habit.choice === "." ? "," : ".";
    const lean = this.lean(habit.choice, other);
    return habit.basis === "given" || lean === 0 ? habit : { choice: lean > 0 ? habit.choice : other, basis: "seen" };
  }

  private asNumbers(name: string, { choice, basis }: Habit<DecimalMark>): ColumnReader {
    const notes = this.wordNotes(name);
    const { number: example, marked } = this.examples;
    const read = (cell: RawCell): number | null =>
      typeof cell === "number" || PLAIN_INTEGER.test(cell)
        ? Number(cell)
        : (this.cells.read(cell)[choice]?.value ?? null);
    if (example && basis === "guessed" && !(choice === "." && example.includes(","))) {
      // With no 950 beside 1.234, a point is nearly always what it seems.
      const isLikely = choice === "." && this.plainNumbers === 0;
      const guess = { column: name, example, read: String(read(example)), isLikely };
      notes.push(ambiguousNumber.notice("en", { ...guess, option: "decimal", choices: [".", ","] }));
    }
    if (marked) notes.push(marksDropped.notice("en", { column: name, example: marked, read: String(read(marked)) }));
    // A row of margins among rows of amounts does not make the amounts percentages.
    const isPartly = this.percentages > 0 && this.percentages <= this.values / 2;
    const unit = isPartly ? null : ([...this.units][0] ?? null);
    const type = this.hasFractions || example?.includes(choice) ? "number" : "integer";
    return { type, unit, notes, isPlain: this.isWrittenPlainly && choice === ".", read };
  }

  private get isWrittenPlainly(): boolean {
    return this.isPlain && this.words.count + this.totals.count === 0;
  }

  private asText(name: string, way: DecimalMark | DateOrder, fitting: number): ColumnReader {
    const odd = this.units.size > 1 ? [...this.units] : [...this.misfits[way].examples, ...this.words.examples];
    const isNearly = odd.length > 0 && !this.hasCodes && fitting >= this.values * 0.6 && fitting > 1;
    const notes = isNearly ? [keptAsText.notice("en", { column: name, examples: odd.slice(0, MOST_EXAMPLES) })] : [];
    const dashIsValue = this.words.examples.includes("+");
    const read = (cell: RawCell): Cell =>
      cell === "" || (!dashIsValue && NO_VALUE.test(String(cell))) ? null : inOneSpelling(String(cell));
    // A column that is empty so far may yet turn out to hold numbers.
    return { type: "text", unit: null, notes, isPlain: this.values > 0 && !dashIsValue && !this.isRespelt, read };
  }

  decide(name: string, habits: { decimal: Habit<DecimalMark>; order: Habit<DateOrder> }): ColumnReader {
    const decimal = this.pickDecimal(habits.decimal);
    const orders = this.dates.likelyOrders(habits.order, this.fitting, name);
    const [order = habits.order.choice] = orders;
    const [dates, numbers] = [this.fitting[order], this.plainNumbers + this.fitting[decimal.choice]];
    if (this.fits(dates)) {
      const reader = this.dates.reader(name, orders, (cell) => this.cells.read(cell));
      return { ...reader, notes: [...this.wordNotes(name), ...reader.notes], isPlain: this.isWrittenPlainly };
    }
    this.hasCodes ||= this.numbering.isNumbering;
    if (this.fits(numbers) && !this.hasCodes && this.units.size <= 1) return this.asNumbers(name, decimal);
    // In a table with a column for each year, a year without figures is still a column of numbers.
    if (this.values === 0 && yearIn(name)) return { ...this.asNumbers(name, decimal), type: "number", isPlain: false };
    if (this.booleans > 0 && this.booleans === this.values) {
      const read = (cell: RawCell): Cell => (BOOLEAN.test(String(cell)) ? String(cell).length === 4 : null);
      return { type: "boolean", unit: null, notes: [], isPlain: true, read };
    }
    return dates > numbers ? this.asText(name, order, dates) : this.asText(name, decimal.choice, numbers);
  }
}
