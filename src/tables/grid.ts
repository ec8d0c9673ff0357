/** A cell as a file holds it. Only a spreadsheet or JSON holds true numbers; an empty cell is "". */
export type RawCell = string | number;
export type RawRow = RawCell[];

/** Rows as they stand in a file, a sheet or a page's table: titles, header and footnotes are not yet told apart. */
export interface Grid {
  rows: RawRow[];
  /** A sheet's name, or the key of a JSON array. */
  name?: string;
  caption?: string;
  /** How many rows the markup declares to be the header. */
  headerRows?: number;
  /** The first row holds the keys of JSON records, and every other row is data. */
  isRecords?: boolean;
  /** Where the rows from `first` to `last`, counted from 0, stand in the file. */
  locate: (first: number, last: number) => string | undefined;
  /** The line on which each row starts, where that is not simply its place. */
  lines?: number[];
  /** Columns that a sheet does not show. One that has no name either is left out. */
  hiddenColumns?: number[];
  /** Of a text file. */
  encoding?: string;
  delimiter?: string;
}

export function textOf(cell: RawCell | undefined): string {
  return cell === undefined ? "" : String(cell).replace(/\s+/g, " ").trim();
}

export function isFilled(cell: RawCell | undefined): boolean {
  return cell !== undefined && cell !== "";
}

export function countFilled(row: RawRow): number {
  return row.reduce<number>((count, cell) => count + (cell === "" ? 0 : 1), 0);
}

/** The first row from `from` on that is not blank, or the number of rows. */
export function nextFilled(rows: RawRow[], from: number): number {
  let at = from;
  while (at < rows.length && !rows[at]?.some(isFilled)) at++;
  return at;
}

export function firstText(row: RawRow): string {
  return textOf(row.find(isFilled));
}

export function lineOf(row: RawRow): string {
  return row.filter(isFilled).map(textOf).join(" ");
}

export function widthOf(rows: RawRow[]): number {
  return rows.reduce((widest, row) => Math.max(widest, row.length), 0);
}
