// A result's columns: what they are for, and how their names and units are written.
import type { Cell, Column } from "../../core/table.ts";
import { typed } from "../../tables/structure.ts";
import { unitIn } from "../../tables/units.ts";
import { scanNumerals } from "../../text/numerals.ts";

export interface ResultData {
  columns: Column[];
  rows: Cell[][];
  /** The names of the columns that matter most, where not all can be described: those that a chart shows. */
  focus?: readonly string[];
  /** The rows may be only the first of more, as a top ten is, so their extremes need not be the data's. */
  isCut?: boolean;
}

const CURRENCY = /^((?:US)?[$¥€£￥])( .+)?$/;
const measures = new WeakMap<ResultData, Column[]>();

export function isNumeric({ type }: Column): boolean {
  return type === "integer" || type === "number";
}

export function valuesOf(data: ResultData, column: Column): Cell[] {
  const index = data.columns.indexOf(column);
  return data.rows.map((row) => row[index] ?? null);
}

/** The columns of amounts, as opposed to years, codes and the like that happen to be numbers. */
export function measuresOf(data: ResultData): Column[] {
  if (!measures.has(data)) {
    const { columns } = typed(data);
    const found = data.columns.filter((column, at) => isNumeric(column) && columns[at]?.role === "measure");
    measures.set(data, found);
  }
  return measures.get(data) ?? [];
}

/** The columns that name or date the rows. */
export function keysOf(data: ResultData): Column[] {
  return data.columns.filter((column) => !measuresOf(data).includes(column));
}

function scaleOf(unit: string): number {
  const scales = (unit.match(/[A-Za-z]+|[^A-Za-z\s]+/g) ?? []).map(
    (word) => scanNumerals(/^\w/.test(word) ? `1 ${word.replace(/s$/, "")}` : `1${word}`)[0]?.scale ?? 0,
  );
  return Math.max(0, ...scales);
}

/** A name may put its source's unit in other words, as mm/day or yen, but it cannot change the scale. */
export function unitOf(name: string, inherited: string | null): string | null {
  const own = unitIn(name);
  return own && (!inherited || scaleOf(own) === scaleOf(inherited)) ? own : inherited;
}

/** A written number with its unit in its place: -$5, 12 kg, 3%, 40万円. */
export function amountWithUnit(amount: string, unit: string | null): string {
  // An index's base, 2020 = 100, is no word to follow a number.
  if (!unit || unit.includes("=")) return amount;
  const [, currency, scale = ""] = CURRENCY.exec(unit) ?? [];
  if (currency) return `${amount.startsWith("-") ? "-" : ""}${currency}${amount.replace(/^-/, "")}${scale}`;
  return /^[A-Za-z]/.test(unit) ? `${amount} ${unit}` : `${amount}${unit}`;
}
