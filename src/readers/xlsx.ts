import ExcelJS from "exceljs";
import { type Grid, type RawCell, widthOf } from "../tables/grid.ts";
import { cleanText } from "../text/clean.ts";
import { damaged, type SourceFile } from "./file.ts";

import { checkUnpackedSize } from "./zip.ts";

const DAY_MS = 86_400_000;
const DAYS_BEFORE_1970 = { 1900: 25_569, 1904: 24_107 };

function dateText(date: Date): string {
  if (Number.isNaN(date.getTime())) return "";
  const iso = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString();
  // A time without a date is counted from the last days of 1899.
  if (iso.startsWith("1899-12-3")) return iso.slice(11, 19);
  return iso.slice(0, 19).replace("T00:00:00", "");
}

/** Hours worked and the like, which the format [h]:mm lets run past a day. */
function elapsedText(date: Date, epoch: 1900 | 1904): string {
  const hours = Math.floor((date.getTime() + DAYS_BEFORE_1970[epoch] * DAY_MS + 500) / 3_600_000);
  return `${hours}${new Date(date.getTime() + 500).toISOString().slice(13, 19)}`;
}

/** A number as its format shows it, where that changes the meaning: a date, a percentage, a code. */
function formatted(value: number, format: string, epoch: 1900 | 1904): RawCell {
  const codes = format.replace(/"[^"]*"|\[[^\]]*\]|\\./g, "");
  if (/[yd]|^g+e/i.test(codes) && !/general|標準/i.test(codes)) {
    return dateText(new Date((value - DAYS_BEFORE_1970[epoch]) * DAY_MS));
  }
  if (codes.includes("%")) return `${Number((value * 100).toPrecision(15))}%`;
  if (/^00+$/.test(codes) && Number.isInteger(value) && value >= 0) return String(value).padStart(codes.length, "0");
  // Excel shows 15 digits; the rest is noise from binary fractions.
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

function plainValue(value: ExcelJS.CellValue, format: string, epoch: 1900 | 1904): RawCell {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return formatted(value, format, epoch);
  if (typeof value !== "object") return cleanText(String(value)).trim();
  if (value instanceof Date) return /\[h+\]/i.test(format) ? elapsedText(value, epoch) : dateText(value);
  if ("richText" in value) return plainValue(value.richText.map(({ text }) => text).join(""), format, epoch);
  if ("error" in value) return value.error;
  return "text" in value ? plainValue(value.text, format, epoch) : "";
}

/** A merged label holds for every cell under it. A merged amount counts once, and so does a title across the sheet. */
function repeats(cell: ExcelJS.Cell, value: RawCell, isAlone: boolean): boolean {
  if (cell.master.row === cell.row && isAlone) return false;
  return typeof value === "string" || cell.fullAddress.col === 1 || /^(19|20)\d\d$/.test(String(value));
}

function readRow(row: ExcelJS.Row, epoch: 1900 | 1904): RawCell[] {
  const cells: ExcelJS.Cell[] = [];
  row.eachCell((cell) => cells.push(cell));
  const isAlone = cells.every((cell) => cell.master === cells[0]);
  const values: RawCell[] = [];
  for (const cell of cells) {
    const { master } = cell;
    const stored = master.type === ExcelJS.ValueType.Formula ? master.result : master.value;
    const value = plainValue(stored, master.numFmt ?? "", epoch);
    if (master === cell || repeats(cell, value, isAlone)) values[cell.fullAddress.col - 1] = value;
  }
  return Array.from(values, (value) => value ?? "");
}

function sheetGrid(sheet: ExcelJS.Worksheet, epoch: 1900 | 1904): Grid {
  const sparse: RawCell[][] = [];
  sheet.eachRow((row, number) => {
    sparse[number - 1] = readRow(row, epoch);
  });
  const rows = Array.from(sparse, (row) => row ?? []);
  const lastColumn = sheet.getColumn(Math.max(1, widthOf(rows))).letter;
  const hiddenColumns = (sheet.columns ?? []).flatMap(({ hidden, width }, at) => (hidden || width === 0 ? at : []));
  return {
    name: sheet.name,
    rows,
    hiddenColumns,
    locate: (first, last) => `${sheet.name}!A${first + 1}:${lastColumn}${last + 1}`,
  };
}

/** Every sheet, the hidden ones last. A formula gives the value that was last saved with it. */
export async function readXlsxGrids(file: SourceFile): Promise<Grid[]> {
  checkUnpackedSize(file);
  const workbook = new ExcelJS.Workbook();
  const ignoreNodes = ["dataValidations", "conditionalFormatting", "drawing", "picture", "tableParts"];
  await workbook.xlsx.load(new Uint8Array(file.bytes).buffer, { ignoreNodes }).catch((cause) => {
    throw damaged(file, "XLSX", cause);
  });
  const epoch = workbook.properties?.date1904 ? 1904 : 1900;
  return workbook.worksheets
    .toSorted((a, b) => Number(a.state !== "visible") - Number(b.state !== "visible"))
    .map((sheet) => sheetGrid(sheet, epoch));
}
