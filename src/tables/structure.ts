// What each column of a table is for.
import type { Cell, Column, ColumnRole, Table, TypedTable } from "../core/table.ts";
import * as english from "../text/english/tables.ts";
import * as japanese from "../text/japanese/tables.ts";
import { isYear } from "../text/labels.ts";
import { parsePeriod } from "../text/periods.ts";
import { foldWidth } from "../text/width.ts";
import { isMissing, kindOf } from "./cells.ts";
import { findTotals, isTotalLabel } from "./totals.ts";

type Body = Pick<Table, "columns" | "rows" | "subtotals">;

export type PeriodPart = keyof typeof english.PERIOD_NAMES;

const SAMPLE_ROWS = 1000;
const LONGEST_STEP_OF_YEARS = 10;
const MOST_CLASSES = 24;

/** A column's name as lower-case words, without what stands in brackets: "orderID (new)" is "order id". */
export function plainName(name: string): string {
  return foldWidth(name)
    .replace(/[([【].*?[)\]】]/g, " ")
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[^\0-\x7f])(?=[A-Za-z])|[_.]/g, " ")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** Whether a column's name ends in one of the English words or the Japanese endings. */
export function nameEndsIn(name: string, words: readonly string[], endings: readonly string[]): boolean {
  const plain = plainName(name);
  return words.includes(plain.split(" ").at(-1) ?? "") || endings.some((ending) => plain.endsWith(ending));
}

/** The part of a date that a column's numbers are, by its name: "fiscal_year", 月. */
export function periodPartOf(name: string): PeriodPart | undefined {
  const plain = plainName(name);
  const parts = Object.keys(english.PERIOD_NAMES) as PeriodPart[];
  return parts.find((part) => [english, japanese].some(({ PERIOD_NAMES }) => PERIOD_NAMES[part].includes(plain)));
}

/** Whether a column's numbers name things, by its name: "store_id", 順位, "Pclass". */
export function namesThings(name: string): boolean {
  return nameEndsIn(name, [...english.IDENTIFIERS, ...english.CLASSES], [...japanese.IDENTIFIERS, ...japanese.CLASSES]);
}

function stepsOf(numbers: readonly number[]): number[] {
  return numbers.slice(1).map((number, at) => number - (numbers[at] ?? 0));
}

/** 2015, 2020, 2025 are years whatever their header says, and 1987, 2003 are under "Year founded". */
function holdsYears(name: string, numbers: readonly number[]): boolean {
  if (numbers.length === 0 || !numbers.every(isYear)) return false;
  if (/year|jahr|founded|date|年|西暦|設立/i.test(name) && !/\d|per|\/|年[間平収額]|[前昨]年/.test(name)) return true;
  const [step = 0, ...others] = stepsOf([...new Set(numbers)]);
  return others.length > 0 && Math.abs(step) <= LONGEST_STEP_OF_YEARS && others.every((other) => other === step);
}

function roleOfText(name: string, cells: readonly Cell[], isFirst: boolean): ColumnRole {
  const texts = [...new Set(cells.map(String))].filter((text) => !isMissing(text) && !isTotalLabel(text));
  if (texts.length === 0) return "label";
  if (texts.every((text) => parsePeriod(text) || (periodPartOf(name) && /^\d\d?$/.test(text)))) return "period";
  // Figures in several units stay text, and so do codes, which are digits alone.
  const figures = texts.filter((text) => kindOf(text) === "number");
  const areCodes = figures.length === texts.length && figures.every((text) => /^\+?[\d.]+$/.test(text));
  return !isFirst && !areCodes && !namesThings(name) && figures.length > texts.length / 2 ? "measure" : "label";
}

/** What a column is for, by its name, its type and some of its values. */
export function roleOf({ name, type }: Column, values: readonly Cell[], isFirst = false): ColumnRole {
  const cells = values.filter((cell) => cell !== null);
  if (type === "date" || type === "datetime") return "period";
  if (type === "boolean") return "label";
  if (type === "text") return roleOfText(name, cells, isFirst);
  if (cells.every(Number.isInteger) && (periodPartOf(name) || holdsYears(name, cells.map(Number)))) return "period";
  return namesThings(name) ? "label" : "measure";
}

/** Classes 1, 2, 3 or ages 20, 30, 40: evenly spaced numbers that tell apart rows whose other labels are alike. */
function numbersTheRows(rows: readonly Cell[][], column: number, keys: readonly number[]): boolean {
  const countDistinct = (columns: readonly number[]): number =>
    new Set(rows.map((row) => JSON.stringify(columns.map((at) => row[at])))).size;
  const values = [...new Set(rows.map((row) => Number(row[column])))].sort((a, b) => a - b);
  const isEven = values.every(Number.isInteger) && new Set(stepsOf(values)).size === 1;
  const isClass = keys.length === 0 ? values.length > 2 : values.length <= Math.min(MOST_CLASSES, rows.length / 2);
  return isEven && isClass && countDistinct(keys) < rows.length && countDistinct([...keys, column]) === rows.length;
}

/** A table with the role of each column and the places of its total rows. Roles that it already has are kept. */
export function typed<T extends Body>(table: T): T & Pick<TypedTable, "columns" | "totals"> {
  const totals = findTotals(table);
  const isTotal = new Set(totals);
  const sample = table.rows.slice(0, SAMPLE_ROWS).filter((_, at) => !isTotal.has(at));
  const valuesAt = (at: number): Cell[] => sample.map((row) => row[at] ?? null);
  const roles = table.columns.map((column, at) => column.role ?? roleOf(column, valuesAt(at), at === 0));

  const first = roles.indexOf("measure");
  const keys = roles.flatMap((role, at) => (role === "measure" ? [] : at));
  const mayBeClass = first < roles.lastIndexOf("measure") && !table.columns[first]?.role;
  if (mayBeClass && numbersTheRows(sample, first, keys)) roles[first] = "label";
  return { ...table, columns: table.columns.map((column, at) => ({ ...column, role: roles[at] ?? "label" })), totals };
}

/** A cover sheet or a page of remarks, which must not take the file's name from the data. */
export function isProse({ columns }: Pick<Table, "columns">): boolean {
  return columns.length === 1 && columns[0]?.type === "text";
}
