import { type Kind, kindOf, yearIn } from "./cells.ts";
import { countFilled, firstText, isFilled, type RawCell, type RawRow } from "./grid.ts";
import { hasUnitNote } from "./units.ts";

const MOST_PAIRS = 12;

/** Rows between blank ones, from `start` up to `end`. */
interface RowBlock {
  start: number;
  end: number;
  /** Its rows of two cells or more, by kind. */
  rows: Kind[][];
  width: number;
  /** A row starts with a key, such as "Title:". */
  hasKeys: boolean;
}

interface ValuedColumn {
  kind: "number" | "date";
  holdsYears: boolean;
  /** Its numbers end in a word, such as 円. Where they do not, one that does (0歳, 10年) is a name. */
  holdsQuantities: boolean;
}

function endsInWord(cell: RawCell | undefined): boolean {
  return typeof cell === "string" && /\p{L}$/u.test(cell);
}

function isValue(kind: Kind | undefined): boolean {
  return kind === "number" || kind === "date";
}

/** A row's cells, not counting a note of the unit: a title with such a note beside it is still one line. */
export function countCells(row: RawRow): number {
  const filled = row.filter(isFilled);
  return filled.length === 2 && /単位|unit/i.test(String(filled[1])) && hasUnitNote(String(filled[1]))
    ? 1
    : filled.length;
}

/** 1, 2, 3, …: the columns' numbers, or ages or months as their names. */
export function isCounting(row: RawRow): boolean {
  const numbers = row.filter((cell) => kindOf(cell) === "number").map(Number);
  return numbers.length >= 4 && numbers.every((number, at) => number === (numbers[0] ?? 0) + at);
}

function findRuns(rows: RawRow[]): RowBlock[] {
  const runs: RowBlock[] = [];
  rows.forEach((row, at) => {
    if (countFilled(row) === 0) return;
    const last = runs.at(-1);
    const run = last?.end === at ? last : { start: at, end: at, rows: [], width: 0, hasKeys: false };
    if (run !== last) runs.push(run);
    run.end = at + 1;
    run.hasKeys ||= /[:：]$/.test(firstText(row));
    run.width = Math.max(run.width, countCells(row));
    if (countCells(row) >= 2 && !isCounting(row)) run.rows.push(row.map(kindOf));
  });
  return runs;
}

function startsWithLabels(run: RowBlock): boolean {
  return run.rows.length >= 2 && run.rows[0]?.some(isValue) === false;
}

/** Lines such as "Source, BOJ" and "Updated, 2024-01-05" above a table, unlike a small table of two columns. */
function isMetadata(run: RowBlock): boolean {
  if (run.width > (run.hasKeys ? 4 : 2) || run.rows.length > MOST_PAIRS) return false;
  const kinds = new Set(run.rows.slice(1).map((row) => row.findLast((kind) => kind !== "empty")));
  kinds.delete("missing");
  return !startsWithLabels(run) || run.rows.length < 3 || kinds.size > 1 || kinds.has("text");
}

/** What the first table among some rows looks like, which tells its header and footnotes from its data. */
export class BodyShape {
  /** How many cells a full row has. */
  readonly width: number;
  /** Where to start looking for the header. */
  readonly from: number;
  /** The table's first column, which need not be the sheet's. */
  readonly stub: number;
  /** The columns of numbers and of dates. */
  private readonly valued = new Map<number, ValuedColumn>();

  constructor(rows: RawRow[]) {
    const runs = findRuns(rows);
    const hasValues = (run: RowBlock): boolean => run.rows.filter((row) => row.some(isValue)).length >= 2;
    const outweighs = (later: RowBlock, run: RowBlock): boolean =>
      later.start > run.start &&
      later.rows.length >= 2 &&
      (later.width > Math.max(run.width, 2) || startsWithLabels(later));
    const tables = runs.filter((run) => !(isMetadata(run) && runs.some((later) => outweighs(later, run))));
    const main = tables.find(hasValues);
    const sample = main?.rows ?? tables.flatMap((run) => run.rows);
    this.from = tables[0]?.start ?? 0;

    this.stub = sample.length > 0 ? Math.min(...sample.map((row) => row.findIndex((kind) => kind !== "empty"))) : 0;

    const counts = sample.map((row) => row.filter((kind) => kind !== "empty").length).sort((a, b) => a - b);
    this.width = counts[Math.floor(counts.length * 0.6)] ?? Math.max(1, ...runs.map((run) => run.width));
    const body = (this.width === 1 ? rows.map((row) => row.map(kindOf)) : sample).filter((row) => row.some(isValue));
    const isTextTable = this.width === 1 ? body.length < rows.length / 4 : body.length < sample.length / 8;
    for (let column = 0; !isTextTable && body.some((row) => column < row.length); column++) {
      const count = (kind: Kind): number => body.filter((row) => row[column] === kind).length;
      const [numbers, dates] = [count("number"), count("date")];
      if (numbers + dates <= count("text")) continue;
      const figures = rows
        .slice(main?.start, main?.end)
        .map((row) => row[column] ?? "")
        .filter((cell) => kindOf(cell) === "number");
      this.valued.set(column, {
        kind: dates > numbers ? "date" : "number",
        holdsYears: figures.filter(yearIn).length >= figures.length * 0.7,
        holdsQuantities: figures.filter(endsInWord).length > figures.length / 2,
      });
    }
  }

  get valuedColumns(): number {
    return this.valued.size;
  }

  isValued(column: number): boolean {
    return this.valued.has(column);
  }

  isWide(row: RawRow): boolean {
    const cells = countCells(row);
    // A header may lack the name of its first column.
    return cells > this.width / 2 && (cells >= 2 || this.width === 1);
  }

  /** Of the cells in the columns of numbers and dates, how many hold one, and how many hold something else. */
  tally(row: RawRow): { values: number; labels: number } {
    let [values, labels] = [0, 0];
    for (const [column, expected] of this.valued) {
      const kind = kindOf(row[column]);
      const isName = kind === "number" && !expected.holdsQuantities && endsInWord(row[column]);
      if ((kind === expected.kind && !isName) || kind === "missing") values++;
      else if (kind !== "empty") labels++;
    }
    return { values, labels };
  }

  /** Years in order, or 1, 2, 3, …, over columns whose own values are not like that. */
  namesPeriods(row: RawRow, next: RawRow): boolean {
    const years = row.filter((cell, column) => this.valued.has(column) && kindOf(cell) === "number").map(yearIn);
    if (isCounting(row) && !isCounting(next)) return true;
    if (years.length === 0 || years.includes(undefined)) return false;
    if (this.tally(row).labels > 0 && years.length === 1 && yearIn(row.find(isFilled) ?? "")) return false;
    const steps = years.slice(1).map((year = 0, at) => Math.sign(year - (years[at] ?? 0)));
    const inOrder = !(steps.includes(1) && steps.includes(-1)) || new Set(years).size < years.length;
    const isUsual = row.every((cell, column) => yearIn(cell) === undefined || this.valued.get(column)?.holdsYears);
    return inOrder && !isUsual;
  }

  /** Whether a row has words, or periods, where the data has its numbers and dates. */
  isHeading(row: RawRow, next: RawRow): boolean {
    const { values, labels } = this.tally(row);
    return labels > values || this.namesPeriods(row, next);
  }
}
