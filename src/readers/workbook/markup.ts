// What SheetJS does not pass on, though it changes what a person sees. Each file format has a reader for it.

export interface Font {
  struck?: boolean;
  raised?: boolean;
}

/** A stretch of a cell's text in one font. */
export interface Run extends Font {
  text: string;
}

export interface CellMarkup {
  /** The whole cell is struck out. */
  struck?: boolean;
  /** All of it is white, and it has no fill. */
  white?: boolean;
  /** Its text by fonts, where some of it is struck or raised. */
  runs?: Run[];
  /** A number format that SheetJS does not know, or gets wrong. */
  format?: string;
  /** A formula that was saved without its value. */
  uncomputed?: boolean;
}

const MOST_COLUMNS = 16_384;

export class SheetMarkup {
  isHidden = false;
  /** A conditional format, a table style or a picture may colour cells that have no fill. */
  hasBackdrop = false;
  readonly hiddenRows = new Set<number>();
  readonly hiddenColumns = new Set<number>();
  private readonly cells = new Map<number, CellMarkup>();

  mark(row: number, column: number, markup: CellMarkup): void {
    this.cells.set(row * MOST_COLUMNS + column, { ...this.at(row, column), ...markup });
  }

  at(row: number, column: number): CellMarkup | undefined {
    return this.cells.get(row * MOST_COLUMNS + column);
  }

  /** The rows and columns of the formulas that have no value. */
  uncomputed(): [row: number, column: number][] {
    return [...this.cells].flatMap(([key, { uncomputed }]) =>
      uncomputed ? [[Math.floor(key / MOST_COLUMNS), key % MOST_COLUMNS]] : [],
    );
  }
}

/** Excel's built-in formats for East Asian dates and times are saved as a number alone. */
export function eastAsianFormat(id: number): string | undefined {
  if (id === 32 || id === 33) return "h:mm:ss";
  return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? "yyyy-mm-dd" : undefined;
}

/** The places of white in Excel's standard palette. */
export const WHITE_INDEXES = [1, 9];

export function isMarked({ struck, raised }: Font): boolean {
  return Boolean(struck || raised);
}

/** An element's or attribute's name without its prefix. */
export function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}
