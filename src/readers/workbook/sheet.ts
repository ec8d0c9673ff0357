import { type CellObject, utils, type WorkSheet } from "@e965/xlsx";
import type { Notice } from "../../core/result.ts";
import { type Grid, isFilled, type RawCell, type RawRow, unmerge, widthOf } from "../../tables/grid.ts";
import { cleanText } from "../../text/clean.ts";
import type { CellMarkup, SheetMarkup } from "./markup.ts";
import { cellComments, hiddenColumns, hiddenRows, struckCells, uncomputedFormulas } from "./messages.ts";
import { isConcealed, numberInFormat, numberShownAs, textOfRuns } from "./shown.ts";

export interface Sheet {
  name: string;
  cells: WorkSheet;
  markup: SheetMarkup;
  /** Its days are counted from 1904. */
  is1904: boolean;
}

/** A number format can overrule the font's colour. */
const COLOURING = /\[(?:black|blue|cyan|green|magenta|red|yellow|color)/i;
const MOST_EXAMPLES = 5;
const LONGEST_COMMENT = 120;

function shownIn(cell: CellObject, { runs, format }: CellMarkup, is1904: boolean): RawCell {
  const { t: type, v: value, w: shown, z: ownFormat } = cell;
  if (type === "e") return shown ?? utils.format_cell(cell);
  if (typeof value === "boolean") return String(value);
  if (typeof value !== "number") return cleanText(runs ? textOfRuns(runs) : String(value ?? "")).trim();
  if (!Number.isFinite(value)) return "";
  // OpenDocument saves the text that each cell shows, and Excel only its format.
  if (shown !== undefined && format === undefined) return numberShownAs(value, shown);
  return numberInFormat(value, format ?? String(ownFormat ?? "General"), is1904);
}

/** A column that is folded into an outline is data like a folded row. Any other hidden one is not shown. */
function hiddenColumnsOf({ cells, markup }: Sheet): Set<number> {
  const hidden = (cells["!cols"] ?? []).flatMap((column, at) => (column?.hidden && !column.level ? at : []));
  return new Set([...hidden, ...markup.hiddenColumns]);
}

/** A sheet's cells as a person sees them, with notes of what was left out. */
export function sheetGrid(sheet: Sheet, countCells: (count: number) => void): Grid {
  const { name, cells, markup, is1904 } = sheet;
  const addressOf = (r: number, c: number): string => utils.encode_cell({ r, c });
  const [struck, comments]: [string[], string[]] = [[], []];
  const rows: RawRow[] = [];
  // Rows and cells that were never written are holes, which forEach passes over.
  (cells["!data"] as CellObject[][] | undefined)?.forEach((written, r) => {
    const row: RawRow = [];
    written.forEach((cell, c) => {
      const marks = markup.at(r, c) ?? {};
      const value = marks.uncomputed ? "" : shownIn(cell, marks, is1904);
      // A label that repeats the one above is often whitened for looks, and still holds for its row.
      const isWhite = marks.white && !markup.hasBackdrop && !(typeof value === "string" && value === rows[r - 1]?.[c]);
      const isLeftOut =
        value !== "" &&
        (marks.struck || (isWhite && !COLOURING.test(String(cell.z))) || isConcealed(value, String(cell.z ?? "")));
      if (isLeftOut || marks.runs?.some((run) => run.struck && run.text)) struck.push(addressOf(r, c));
      const comment = cleanText(cell.c?.map(({ t }) => t).join(" ") ?? "").replace(/\s+/g, " ");
      if (comment) comments.push(`${addressOf(r, c)} "${cleanText(comment.slice(0, LONGEST_COMMENT))}"`);
      if (value !== "" && !isLeftOut) row[c] = value;
    });
    countCells(row.length);
    if (row.length > 0) rows[r] = Array.from(row, (value) => value ?? "");
  });

  const merges = (cells["!merges"] ?? []).map(({ s, e }) => ({
    row: s.r,
    column: s.c,
    rows: e.r - s.r + 1,
    columns: e.c - s.c + 1,
  }));
  const whole = unmerge({ rows: Array.from(rows, (row) => row ?? []), merges, locate: () => undefined }).rows;
  const hidden = hiddenColumnsOf(sheet);
  const leftOut = [...hidden].filter((c) => whole.some((row) => isFilled(row[c])));
  const folded = whole.flatMap((row, r) =>
    row.length > 0 && (cells["!rows"]?.[r]?.hidden || markup.hiddenRows.has(r)) ? r + 1 : [],
  );

  const told = [
    [uncomputedFormulas, markup.uncomputed().map(([r, c]) => addressOf(r, c))],
    [struckCells, struck],
    [hiddenColumns, leftOut.map(utils.encode_col)],
    [hiddenRows, folded.map(String)],
    [cellComments, comments],
  ] as const;
  const notes = told.flatMap(([note, places]): Notice[] =>
    places.length > 0
      ? [note.notice("en", { sheet: name, count: places.length, examples: places.slice(0, MOST_EXAMPLES) })]
      : [],
  );
  const lastColumn = utils.encode_col(Math.max(1, widthOf(whole)) - 1);
  return {
    name,
    rows: leftOut.length > 0 ? whole.map((row) => row.filter((_, c) => !hidden.has(c))) : whole,
    decimal: ".",
    notes,
    locate: (first, last) => `${name}!A${first + 1}:${lastColumn}${last + 1}`,
  };
}
