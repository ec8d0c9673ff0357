import type { Notice } from "../core/result.ts";
import type { Cell, ColumnType } from "../core/table.ts";
import { type DateOrder, type ParsedDate, parseDate } from "../text/dates.ts";
import { foldWidth } from "../text/width.ts";
import { type CellNumber, type DecimalMark, readNumber } from "./cells.ts";
import type { RawCell } from "./grid.ts";

/** Every way in which one cell can be read. */
export type Readings = Partial<Record<DecimalMark, CellNumber> & Record<DateOrder, ParsedDate>>;

/** How the table as a whole writes its numbers or dates, for the columns that do not show it themselves. */
export interface Habit<T> {
  choice: T;
  basis: "given" | "seen" | "guessed";
}

export interface ColumnReader {
  type: ColumnType;
  unit: string | null;
  notes: Notice[];
  /** Every value is written as a database would write it, but for thousands separators and signs for "missing". */
  isPlain: boolean;
  read(cell: RawCell): Cell;
  /** Of times that were brought to UTC. */
  readOffset?(cell: RawCell): Cell;
}

export const DATE_ORDERS = ["mdy", "dmy", "ymd"] as const;
/** With a year of two digits, which may as well be the first part as the last. */
export const SHORT_DATE = /^(\d\d?)\/\d\d?\/(\d\d?)(?![\d/])/;
export const PLAIN_INTEGER = /^-?(?:0|[1-9]\d{0,14})$/;
export const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d{1,3})?$/;
export const PLAIN_DATE = /^\d{4}(?:-\d\d?-|\/\d\d?\/)\d\d?(?:[T ]\d\d?:\d\d(?::\d\dZ?)?)?$/;
/** Days since 1900 from 1954 to 2064, which is how a spreadsheet's date looks once it has lost its format. */
export const SERIAL_DATE = /^[2-5]\d{4}$/;
const THREE_DECIMALS = /^-?[1-9]\d{0,2}\.\d{3}$/;
export const GROUPED = /^-?[1-9]\d{0,2}(?:,\d{3}){1,4}(?:\.\d+)?$/;
const DAY_NAME = /(?:^|[^a-z])(?:[Dd]ate|DATE|[Dd]atum|ymd|YMD)(?![a-z])|[a-z]Date$|日付|[^曜\d/り毎]日$/;
const COUNT_NAME = /\bto.date|\bytd|days|count|amount|[/(（]/i;
const PERIOD_NAME = /^(?:day|month|period|year.?month|ym|time.period)$|年月$|時点$/i;
const DIGITS_AS_DATE = /^((?:19|20)\d\d)(?:(\d\d)(\d\d)?|[.M](\d\d?))$/;
const GERMAN_DAY_NAME = /datum|[a-z]tag$|wertstellung|valuta/i;
const DAY_MS = 86_400_000;
const MOST_REMEMBERED = 20_000;

/** Reads one column's cells in every way, and remembers the results, since dates and labels come again and again. */
export class CellReader {
  /** The column's name says that plain digits, such as 20240105, may be dates. */
  readonly expectsDates: boolean;
  private readonly expectsDays: boolean;
  private readonly expectsMonths: boolean;
  private readonly isGerman: boolean;
  private readonly remembered = new Map<string, Readings>();

  constructor(columnName: string) {
    this.expectsDays = DAY_NAME.test(columnName) && !COUNT_NAME.test(columnName);
    this.expectsMonths = PERIOD_NAME.test(columnName);
    this.expectsDates = this.expectsDays || this.expectsMonths;
    this.isGerman = GERMAN_DAY_NAME.test(columnName);
  }

  private dateByName(text: string): ParsedDate | undefined {
    if (this.expectsDays && SERIAL_DATE.test(text)) {
      return parseDate(new Date(Date.UTC(1899, 11, 30) + Number(text) * DAY_MS).toISOString().slice(0, 10));
    }
    // Elsewhere 06.04.01 may as well start with the year.
    if (this.isGerman && /^\d\d\.\d\d\.\d\d$/.test(text)) return parseDate(text.replaceAll(".", "/"), { order: "dmy" });
    // What Excel makes of a month when it saves CSV. Elsewhere it may be a day.
    if (this.expectsMonths && /^[A-Z][a-z]{2}-\d\d$/.test(text)) return parseDate(`1-${text}`);
    const parts = this.expectsDates ? DIGITS_AS_DATE.exec(foldWidth(text)) : null;
    return parts ? parseDate(parts.slice(1).filter(Boolean).join("-")) : undefined;
  }

  private readAnew(cell: RawCell): Readings {
    const text = String(cell);
    const byName = this.dateByName(text);
    if (typeof cell === "number" || (PLAIN_NUMBER.test(text) && !THREE_DECIMALS.test(text))) {
      const number = { value: Number(text), unit: null };
      const withComma = typeof cell === "number" || !text.includes(".") ? number : undefined;
      return { ".": number, ",": withComma, dmy: byName, mdy: byName, ymd: byName };
    }
    if (GROUPED.test(text)) {
      const withComma = Number(text.replace(",", "."));
      const comma = Number.isNaN(withComma) ? undefined : { value: withComma, unit: null };
      return { ".": { value: Number(text.replaceAll(",", "")), unit: null }, ",": comma };
    }
    const date = byName ?? parseDate(text);
    if (!byName && (date?.order || SHORT_DATE.test(text))) {
      return Object.fromEntries(DATE_ORDERS.map((order) => [order, parseDate(text, { order })]));
    }
    const dates = { dmy: date, mdy: date, ymd: date };
    return date && !byName ? dates : { ".": readNumber(text, "."), ",": readNumber(text, ","), ...dates };
  }

  read(cell: RawCell): Readings {
    const isQuick = typeof cell === "number" || (!this.expectsDates && (PLAIN_NUMBER.test(cell) || GROUPED.test(cell)));
    if (isQuick) return this.readAnew(cell);
    const known = this.remembered.get(cell);
    if (known) return known;
    const readings = this.readAnew(cell);
    if (this.remembered.size < MOST_REMEMBERED) this.remembered.set(detached(cell), readings);
    return readings;
  }
}

/** A piece of a long string keeps all of it in memory; a copy does not. */
function detached(text: string): string {
  return Buffer.from(text).toString();
}
