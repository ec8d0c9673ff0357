import Papa from "papaparse";
import type { Cell, Column } from "../core/table.ts";
import { withUnit } from "../tables/units.ts";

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

/** CSV that Excel opens correctly in any locale: UTF-8 with a byte order mark, and CRLF. */
export function toCsv({ columns, rows }: { columns: readonly Column[]; rows: readonly Cell[][] }): string {
  const header = columns.map((column) => asText(withUnit(column)));
  const records = rows.map((row) => row.map((cell, index) => field(cell, columns[index])));
  return `${Papa.BYTE_ORDER_MARK}${Papa.unparse([header, ...records])}\r\n`;
}
