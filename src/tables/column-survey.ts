import type { Cell, ColumnType } from "../core/table.ts";
import type { DateOrder } from "../text/dates.ts";
import { type Decimal, isMissing, NO_VALUE, yearIn } from "./cells.ts";
import type { RawCell } from "./grid.ts";
import {
  ambiguousDate,
  ambiguousNumber,
  keptAsText,
  marksDropped,
  type Note,
  serialDates,
  unreadValues,
} from "./notes.ts";
import {
  CellReader,
  GROUPED,
  PLAIN_DATE,
  PLAIN_INTEGER,
  PLAIN_NUMBER,
  type Readings,
  SERIAL_DATE,
} from "./readings.ts";
import { isTotalLabel } from "./totals.ts";

/** How the table as a whole writes its numbers or dates, for the columns that do not show it themselves. */
export interface Habit<T> {
  choice: T;
  basis: "given" | "seen" | "guessed";
}

interface ColumnReader {
  type: ColumnType;
  unit: string | null;
  notes: Note[];
  /** Every value is written as a database would write it, but for thousands separators and signs for "missing". */
  isPlain: boolean;
  read(cell: RawCell): Cell;
}

const BOOLEAN = /^(?:true|false)$/i;
const CODE = /^(?:[0０][\d０-９]+|\d{16,}|\+\d{10,})$/;
const CLOCK_NAME = /^(?:month|day|hour|minute|月|日|時|分)$/i;
const WAYS = [".", ",", "dmy", "mdy"] as const;
const MOST_EXAMPLES = 5;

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
  private hasTimes = false;
  private hasCodes = false;
  private isPlain = true;
  private readonly words = new Tally();
  private readonly units = new Set<string>();
  /** Cells that can be read in this way. */
  private readonly fitting = { ".": 0, ",": 0, dmy: 0, mdy: 0 };
  private readonly misfits = { ".": new Tally(), ",": new Tally(), dmy: new Tally(), mdy: new Tally() };
  private readonly examples: { number?: string; date?: string; marked?: string; serial?: string } = {};
  private readonly cells: CellReader;
  readonly totals = new Tally();
  isEmpty = true;
  /** A cell with a character that could not be decoded. */
  garbled: string | undefined;

  constructor(private readonly name: string) {
    this.cells = new CellReader(name);
  }

  /** Above zero where more cells can be read the first way than the second. */
  lean<T extends Decimal | DateOrder>(one: T, other: T): number {
    return this.isText ? 0 : this.fitting[one] - this.fitting[other];
  }

  private get isText(): boolean {
    const best = Math.max(
      this.plainNumbers + Math.max(this.fitting["."], this.fitting[","]),
      this.fitting.dmy,
      this.fitting.mdy,
    );
    return best < this.values / 2;
  }

  add(cell: RawCell): void {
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
    if (isTotalLabel(text)) this.totals.add(text);
    else this.addValue(cell);
  }

  private addValue(cell: RawCell): void {
    const text = String(cell);
    // Reading every cell of a column of names in every way would take most of the time.
    const isSettled = this.values > 500 && this.isText;
    this.values++;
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
    const { ".": point, ",": comma, dmy, mdy } = readings;
    const number = point ?? comma;
    if (point && comma && point.value !== comma.value) this.examples.number ??= text;
    else if (number && !Number.isSafeInteger(number.value)) this.hasFractions = true;
    if (dmy && mdy && dmy.iso !== mdy.iso) this.examples.date ??= text;
    if (number && (number.marked || /^[(（]/.test(text))) this.examples.marked ??= text;
    if (dmy && SERIAL_DATE.test(text)) this.examples.serial ??= text;
    if (number?.unit) this.units.add(number.unit);
    this.hasTimes ||= (dmy ?? mdy)?.precision === "time";
    this.hasCodes ||= typeof cell === "string" && CODE.test(text) && !CLOCK_NAME.test(this.name);
    this.isPlain &&= dmy ? PLAIN_DATE.test(text) : PLAIN_NUMBER.test(text) || GROUPED.test(text);
  }

  /** A few words among many values ("pending", "secret") stand for missing ones. */
  private fits(count: number): boolean {
    return (
      count > 0 &&
      count + this.words.count === this.values &&
      this.words.count <= Math.max(count / 9, count >= 4 ? 1 : 0)
    );
  }

  private wordNotes(name: string): Note[] {
    return this.words.count > 0 ? [unreadValues(name, this.words.count, this.words.examples)] : [];
  }

  private pick<T extends Decimal | DateOrder>(habit: Habit<T>, other: T): Habit<T> {
    const lean = this.lean(habit.choice, other);
    return habit.basis === "given" || lean === 0 ? habit : { choice: lean > 0 ? habit.choice : other, basis: "seen" };
  }

  private asDates(name: string, { choice, basis }: Habit<DateOrder>): ColumnReader {
    const notes = this.wordNotes(name);
    const { date: example, serial } = this.examples;
    const isoOf = (cell: RawCell): string | undefined => this.cells.read(cell)[choice]?.iso;
    if (example && basis === "guessed") {
      notes.push(ambiguousDate(name, example, isoOf(example)?.slice(0, 10) ?? "", choice === "dmy" ? "mdy" : "dmy"));
    }
    if (serial) notes.push(serialDates(name, serial, isoOf(serial) ?? ""));
    const read = (cell: RawCell): Cell => {
      const iso = isoOf(cell);
      return iso && this.hasTimes && iso.length === 10 ? `${iso}T00:00:00` : (iso ?? null);
    };
    return { type: this.hasTimes ? "datetime" : "date", unit: null, notes, isPlain: this.isWrittenPlainly, read };
  }

  private asNumbers(name: string, { choice, basis }: Habit<Decimal>): ColumnReader {
    const notes = this.wordNotes(name);
    const { number: example, marked } = this.examples;
    const read = (cell: RawCell): number | null =>
      typeof cell === "number" || PLAIN_INTEGER.test(cell)
        ? Number(cell)
        : (this.cells.read(cell)[choice]?.value ?? null);
    if (example && basis === "guessed" && !(choice === "." && example.includes(","))) {
      notes.push(ambiguousNumber(name, example, read(example) ?? 0, choice === "." ? "," : "."));
    }
    if (marked) notes.push(marksDropped(name, marked, read(marked) ?? 0));
    const type = this.hasFractions || example?.includes(choice) ? "number" : "integer";
    return { type, unit: [...this.units][0] ?? null, notes, isPlain: this.isWrittenPlainly && choice === ".", read };
  }

  private get isWrittenPlainly(): boolean {
    return this.isPlain && this.words.count + this.totals.count === 0;
  }

  private asText(name: string, way: Decimal | DateOrder, fitting: number): ColumnReader {
    const odd = this.units.size > 1 ? [...this.units] : [...this.misfits[way].examples, ...this.words.examples];
    const isNearly = odd.length > 0 && !this.hasCodes && fitting >= this.values * 0.6 && fitting > 1;
    const notes = isNearly ? [keptAsText(name, odd.slice(0, MOST_EXAMPLES))] : [];
    const dashIsValue = this.words.examples.includes("+");
    const read = (cell: RawCell): Cell =>
      cell === "" || (!dashIsValue && NO_VALUE.test(String(cell))) ? null : String(cell);
    // A column that is empty so far may yet turn out to hold numbers.
    return { type: "text", unit: null, notes, isPlain: this.values > 0 && !dashIsValue, read };
  }

  decide(name: string, habits: { decimal: Habit<Decimal>; order: Habit<DateOrder> }): ColumnReader {
    const decimal = this.pick(habits.decimal, habits.decimal.choice === "." ? "," : ".");
    const usual = /^\d\d?\.\d\d?\./.test(this.examples.date ?? "") && habits.order.basis === "guessed";
    const habit: Habit<DateOrder> = usual ? { choice: "dmy", basis: "seen" } : habits.order;
    const order = this.pick(habit, habit.choice === "dmy" ? "mdy" : "dmy");
    const [dates, numbers] = [this.fitting[order.choice], this.plainNumbers + this.fitting[decimal.choice]];
    if (this.fits(dates)) return this.asDates(name, order);
    if (this.fits(numbers) && !this.hasCodes && this.units.size <= 1) return this.asNumbers(name, decimal);
    // In a table with a column for each year, a year without figures is still a column of numbers.
    if (this.values === 0 && yearIn(name)) return { ...this.asNumbers(name, decimal), type: "number", isPlain: false };
    if (this.booleans > 0 && this.booleans === this.values) {
      const read = (cell: RawCell): Cell => (BOOLEAN.test(String(cell)) ? String(cell).length === 4 : null);
      return { type: "boolean", unit: null, notes: [], isPlain: true, read };
    }
    return dates > numbers ? this.asText(name, order.choice, dates) : this.asText(name, decimal.choice, numbers);
  }
}
