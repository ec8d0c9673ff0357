// Finds which rows are the header, where neither the markup nor the user says.
import * as english from "../text/english/tables.ts";
import * as japanese from "../text/japanese/tables.ts";
import { anyOf } from "../text/pattern.ts";
import { type BodyShape, countCells, isCounting } from "./body-shape.ts";
import { kindOf, NO_VALUE, NOTE_MARK } from "./cells.ts";
import { countFilled, firstText, isFilled, lineOf, nextFilled, type RawRow, textOf } from "./grid.ts";
import { unitAlone } from "./units.ts";

/** From `start` up to `end`. They are equal when there is no header. */
export type RowRange = [start: number, end: number];

const MOST_HEADER_ROWS = 12;
const STANDS_FOR_A_VALUE = new RegExp(`[\\d０-９]|\\bnot? |${anyOf(english.STAND_INS, japanese.STAND_INS)}`, "i");
const ATTRIBUTE = new RegExp(`id$|^type$|${anyOf(english.SERIES_FACTS, japanese.SERIES_FACTS)}`, "i");

class HeaderFinder {
  constructor(
    private readonly rows: RawRow[],
    private readonly shape: BodyShape,
  ) {}

  private row(at: number): RawRow {
    return this.rows[at] ?? [];
  }

  private below(at: number): RawRow {
    return this.row(nextFilled(this.rows, at + 1));
  }

  private isHeading(at: number): boolean {
    return this.shape.isHeading(this.row(at), this.below(at));
  }

  /** Whether a row has something in the first column, where the data has its rows' labels. */
  private hasStub(row: RawRow): boolean {
    return isFilled(row[this.shape.stub]);
  }

  /** A title, a comment, a fact such as "Updated, 2024-01-05", or the columns' numbers high above their names. */
  private isPreamble(at: number): boolean {
    const [row, next] = [this.row(at), this.below(at)];
    const { shape } = this;
    const first = firstText(row);
    const lacksFirstName = shape.width === 2 && !this.hasStub(row) && countFilled(row) === 1 && countFilled(next) === 2;
    if (!shape.isWide(row)) return !lacksFirstName;
    if (/[:：]$/.test(first) && countFilled(row) < shape.width) return true;
    if (/^#(?:\s|#)/.test(first))
      return (
        firstText(next).startsWith("#") ||
        countFilled(row) !== shape.width ||
        this.isHeading(nextFilled(this.rows, at + 1))
      );
    if (isCounting(row)) return !this.hasStub(row) && (!shape.isWide(next) || isCounting(next));
    const isPair = countFilled(row) === 2 && shape.width > 2 && this.hasStub(row) && isFilled(row[shape.stub + 1]);
    return (
      isPair &&
      this.rows
        .slice(at, at + 6)
        .some((later, step) => countFilled(later) > 2 && (shape.valuedColumns === 0 || this.isHeading(at + step)))
    );
  }

  /** Whether the first full row is a header, and not already data. */
  private namesColumns(at: number): boolean {
    const { values, labels } = this.shape.tally(this.row(at));
    return values === 0 || labels > 0 || this.isHeading(at);
  }

  /** A header whose rows each name only some of the columns. */
  private sparseHeaderAbove(data: number): RowRange | undefined {
    const isPart = (at: number): boolean => countCells(this.row(at)) >= 2 && this.isHeading(at);
    const last = this.rows.findLastIndex((_, at) => at >= data - 4 && at < data && isPart(at));
    let start = last;
    while (start > 0 && isPart(start - 1)) start--;
    return last < 0 ? undefined : [start, last + 1];
  }

  /** Whether a row above the header names groups of its columns, and is no title. */
  private spansColumns(row: RawRow, below: RawRow): boolean {
    const first = firstText(row);
    if (!first || /[:：]$/.test(first) || NOTE_MARK.test(first)) return false;
    if (countCells(row) > 1) return !this.hasStub(row) || !this.hasStub(below) || leavesOpen(below, row);
    if (row.findIndex(isFilled) <= this.shape.stub || /単位|現在/.test(lineOf(row))) return false;
    return leavesOpen(below, row) || countFilled(below) === 1;
  }

  private isAttribute(row: RawRow): boolean {
    const stub = row[this.shape.stub];
    return this.shape.isValued(this.shape.stub) && kindOf(stub) === "text" && ATTRIBUTE.test(textOf(stub));
  }

  private continuesHeader(at: number, above: RawRow): boolean {
    const { shape } = this;
    const row = this.row(at);
    const hasStub = this.hasStub(row);
    const cells = row.filter((cell, column) => isFilled(cell) && shape.isValued(column)).map(textOf);
    const mayBeUnits = cells.some(unitAlone) || (cells.length > 0 && !hasStub && this.hasStub(this.below(at)));
    if (mayBeUnits && cells.every((cell) => unitAlone(cell) || NO_VALUE.test(cell))) return true;
    if (this.isAttribute(row)) return true;
    if (!this.isHeading(at) || (countCells(row) === 1 && hasStub)) return false;
    if (!hasStub || row[shape.stub] === above[shape.stub]) return true;
    if (isCounting(row)) return !this.hasStub(above) && new Set(above.filter(isFilled)).size === 1;
    if (leavesOpen(above, row) || row.some((cell, column) => isFilled(cell) && cell === above[column])) return true;

    // Under a complete header, "pending" or "about 5" in place of a number is data.
    if (shape.tally(row).labels < shape.valuedColumns) return isCounting(above);
    if (cells.length > 1) return new Set(cells).size > 1;
    const [word = ""] = cells;
    return !STANDS_FOR_A_VALUE.test(word) && !this.rows.slice(at + 1).some((later) => later.includes(word));
  }

  private extendDown(anchor: number): RowRange {
    let [start, end] = [anchor, anchor + 1];
    while (end - start < MOST_HEADER_ROWS) {
      const at = nextFilled(this.rows, end);
      if (at >= this.rows.length - 1 || !this.continuesHeader(at, this.row(end - 1))) break;
      // After a gap, a full row starts the header anew: what came before was a title.
      const row = this.row(at);
      const isFact = this.isAttribute(row) && this.isAttribute(this.row(end - 1));
      if (at > end && this.hasStub(row) && this.shape.isWide(row) && !isFact) start = at;
      end = at + 1;
    }
    return [start, end];
  }

  private extendUp([from, end]: RowRange): RowRange {
    let start = from;
    while (end - start < MOST_HEADER_ROWS && this.spansColumns(this.row(start - 1), this.row(start))) start--;
    return [start, end];
  }

  /** Sizes or terms such as 10, 20, 30 over all the columns of figures, where no row below rises so evenly. */
  private isScale(at: number): boolean {
    const risesEvenly = (row: RawRow): boolean => {
      const [first = 0, second = 0, ...others] = row
        .slice(this.shape.stub + 1)
        .filter(isFilled)
        .map(Number);
      return (
        second > first &&
        others.length > 0 &&
        others.every((number, step) => number === second + (step + 1) * (second - first))
      );
    };
    const below = this.rows.slice(at + 1).filter((row) => row.some(isFilled));
    return (
      kindOf(this.row(at)[this.shape.stub]) === "text" &&
      risesEvenly(this.row(at)) &&
      below.length > 1 &&
      !below.some(risesEvenly)
    );
  }

  find(): RowRange {
    const { shape } = this;
    const first = this.rows.findIndex((_, at) => at >= shape.from && !this.isPreamble(at));
    if (first < 0) return [0, 0];
    if (this.namesColumns(first)) return this.extendUp(this.extendDown(first));
    const sparse = this.sparseHeaderAbove(first);
    if (sparse) return sparse;
    // Numbers can be names too, where the corner above the rows' labels is empty.
    const hasEmptyCorner =
      !this.hasStub(this.row(first)) && this.hasStub(this.below(first)) && !shape.isValued(shape.stub);
    return hasEmptyCorner || this.isScale(first) ? this.extendUp([first, first + 1]) : [first, first];
  }
}

/** Whether a header's row leaves columns unnamed, or named alike, for another row to tell apart. */
function leavesOpen(row: RawRow, other: RawRow): boolean {
  const names = row.filter(isFilled);
  const first = row.findIndex(isFilled);
  return (
    new Set(names).size < names.length || other.some((cell, at) => at > first && isFilled(cell) && !isFilled(row[at]))
  );
}

/** Whether the row under a header only numbers its columns, as 1 2 3, (1) (2) (3) or ① ② ③ do. `next` is the data. */
export function numbersColumns(row: RawRow, next: RawRow, { stub }: BodyShape): boolean {
  const [label, nextLabel] = [textOf(row[stub]), textOf(next[stub])];
  const hasLetter = /^\(?[A-Za-z]\)?$/.test(label) && nextLabel.length > label.length;
  const cells = row
    .slice(hasLetter ? stub + 1 : stub)
    .filter(isFilled)
    .map(textOf);
  const numbers = cells.map((cell) => Number(cell.normalize("NFKC").replace(/^[([](\d+)[)\]]$/, "$1")));
  const [first = 0] = numbers;
  if (first < 1 || first > 2 || !numbers.every((number, at) => number === first + at)) return false;
  if (cells.length > 1 && cells.every((cell) => !/^\d+$/.test(cell))) return true;
  // Plain numbers may be data, unless the rows below have names where this one has none.
  return cells.length > 2 && kindOf(nextLabel) === "text" && (hasLetter || kindOf(label) !== "text");
}

export function findHeaderRows(rows: RawRow[], shape: BodyShape): RowRange {
  return new HeaderFinder(rows, shape).find();
}
