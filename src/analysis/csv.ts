import Papa from "papaparse";
import type { Cell, Column } from "../core/table.ts";

/** What a spreadsheet would run as a formula. Japanese Excel takes the full-width signs too. */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const PLAIN_NUMBER = /^[+-]?\d+(\.\d+)?$/;

function asText(text: string): string {
  return FORMULA.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
}

function field(cell: Cell, column: Column | undefined): string {
  if (cell === null) return "";
  // A double holds 15 digits for certain; beyond them lies the noise of sums such as 0.1 + 0.2.
  if (typeof cell === "number") return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)));
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  return column?.type === "datetime" ? cell.replace("T", " ") : asText(cell);
}

/** A column's name without the unit that it may end in. */
export function withoutUnit({ name, unit }: Pick<Column, "name" | "unit">): string {
  const [, bare, written] = /^(.+?)\s*[(（]([^()（）]+)[)）]$/.exec(name) ?? /^(.+) in (.+)$/.exec(name) ?? [];
  return bare && written?.normalize("NFKC") === unit?.normalize("NFKC") ? bare : name;
}

/** A column's name with its unit, unless the name already holds it. */
export function withUnit({ name, unit }: Pick<Column, "name" | "unit">): string {
  const holds = (text: string): boolean => name.normalize("NFKC").includes(text.normalize("NFKC"));
  if (!unit || holds(`(${unit})`) || (holds(unit) && /[^\p{L}]/u.test(unit))) return name;
  return /[^ -~]/.test(name) ? `${name}（${unit}）` : `${name} (${unit})`;
}

/** CSV that Excel opens correctly in any locale: UTF-8 with a byte order mark, and CRLF. */
export function toCsv({ columns, rows }: { columns: readonly Column[]; rows: readonly Cell[][] }): string {
  const header = columns.map((column) => asText(withUnit(column)));
  const records = rows.map((row) => row.map((cell, index) => field(cell, columns[index])));
  return `${Papa.BYTE_ORDER_MARK}${Papa.unparse([header, ...records])}\r\n`;
}
