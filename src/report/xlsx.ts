// A workbook with a sheet for each result, and one for the sources.
import { type CellObject, utils, type WorkSheet, write } from "@e965/xlsx";
import { inLanguage } from "../core/language.ts";
import type { Result } from "../core/result.ts";
import type { Cell, Column, Table } from "../core/table.ts";
import { roleOf } from "../tables/structure.ts";
import { withUnit } from "../tables/units.ts";
import { columnsOf } from "../text/lines.ts";
import type { ReportInput } from "./input.ts";

const LONGEST_SHEET_NAME = 31;
const LONGEST_TEXT = 32_767;
const WIDTHS = { least: 10, most: 60, rowsMeasured: 200 };
const DAY = 86_400_000;
const DAY_ZERO = Date.UTC(1899, 11, 30);
/** Excel takes 1900 for a leap year, so its days before that March are off by one. They stay text. */
const FIRST_SOUND_DAY = 61;
const DATE_FORMATS: Partial<Record<Column["type"], string>> = { date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss" };

/** Large amounts are grouped, and keep their hidden digits. With no format, Excel shows 123456789012 as 1.23457E+11. */
function formatOf(column: Column, values: readonly Cell[]): string | undefined {
  const numbers = values.filter((value) => typeof value === "number");
  if (!numbers.some((value) => Math.abs(value) >= 1000)) return DATE_FORMATS[column.type];
  if (!numbers.every(Number.isInteger)) return "#,##0.00";
  return roleOf(column, values) === "measure" ? "#,##0" : "0";
}

/** Text is always text, so none of it is ever run as a formula. */
function cellOf(cell: Cell, format?: string): CellObject | null {
  if (cell === null) return null;
  if (typeof cell !== "string") return { t: typeof cell === "number" ? "n" : "b", v: cell, z: format };
  const day = format?.startsWith("yyyy")
    ? (Date.parse(format === DATE_FORMATS.date ? cell : `${cell}Z`) - DAY_ZERO) / DAY
    : Number.NaN;
  return day >= FIRST_SOUND_DAY ? { t: "n", v: day, z: format } : { t: "s", v: cell.slice(0, LONGEST_TEXT) };
}

function sheetOf(header: readonly string[], rows: readonly Cell[][], columns: readonly Column[] = []): WorkSheet {
  const formats = columns.map((column, at) =>
    formatOf(
      column,
      rows.map((row) => row[at] ?? null),
    ),
  );
  const cells = [
    header.map((name) => cellOf(name)),
    ...rows.map((row) => row.map((cell, at) => cellOf(cell, formats[at]))),
  ];
  const sheet = utils.aoa_to_sheet(cells);
  const measured = cells.slice(0, WIDTHS.rowsMeasured);
  const widthOf = (cell?: CellObject | null): number => (cell ? columnsOf(utils.format_cell({ ...cell })) + 3 : 0);
  sheet["!cols"] = header.map((_, at) => ({
    wch: Math.min(WIDTHS.most, Math.max(WIDTHS.least, ...measured.map((row) => widthOf(row[at])))),
  }));
  return sheet;
}

function sourcesSheet({ sources, gaps, lang }: Result, sheets: ReadonlyMap<string, string>): WorkSheet {
  const header = inLanguage(lang, {
    en: ["Source", "Sheet or address", "Published"],
    ja: ["出典", "シートまたは場所", "公開日"],
  });
  const rows = sources.map(({ title, uri, publishedAt }): Cell[] => [
    title,
    sheets.get(uri) ?? uri.replace(/^local:\//, ""),
    publishedAt ?? null,
  ]);
  // A workbook is passed on without its report, so it says what is missing too.
  const missing =
    gaps.length > 0
      ? [[], [inLanguage(lang, { en: "Missing", ja: "不足している点" })], ...gaps.map(({ message }) => [message])]
      : [];
  return sheetOf(header, [...rows, ...missing]);
}

export async function renderXlsx({ result, readResult }: ReportInput): Promise<Uint8Array> {
  const names = result.files.flatMap(({ name }) => /^data\/(.+)\.csv$/.exec(name)?.[1] ?? []);
  const tables = (await Promise.all(names.map(async (name) => readResult?.(name)))).filter(
    (table): table is Table => table !== undefined,
  );
  const book = utils.book_new();
  const append = (sheet: WorkSheet, wanted: string): string => {
    const isTaken = (name: string): boolean =>
      [...book.SheetNames, "History"].some((other) => other.toLowerCase() === name.toLowerCase());
    let name = wanted.slice(0, LONGEST_SHEET_NAME);
    for (let count = 2; isTaken(name); count += 1) name = `${wanted.slice(0, LONGEST_SHEET_NAME - 4)}-${count}`;
    return utils.book_append_sheet(book, sheet, name);
  };
  const sheets = new Map<string, string>();
  for (const { name, columns, rows, source } of tables) {
    const sheet = sheetOf(columns.map(withUnit), rows, columns);
    sheets.set(source.uri, append({ ...sheet, "!autofilter": { ref: sheet["!ref"] ?? "A1" } }, name));
  }
  append(sourcesSheet(result, sheets), inLanguage(result.lang, { en: "Sources", ja: "出典" }));
  return write(book, { type: "buffer", bookType: "xlsx", compression: true });
}
