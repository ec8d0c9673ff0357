// Finds the rows that add up others without being called totals.
import type { Cell, Column, Subtotals, Table } from "../core/table.ts";
import { isTotalLabel, regionsAmong } from "./totals.ts";

type Body = Pick<Table, "columns" | "rows">;

const MOST_ROWS = 5000;
const MOST_COLUMNS = 12;
const MOST_PARTS = 60;
/** How likely it may be that some row of a table adds up its neighbours by chance. */
const MOST_CHANCE = 0.002;

/** A dated row is an entry, whatever it equals: a deposit may well be the sum of the later ones. */
function hasDates({ columns }: Pick<Body, "columns">, row: readonly Cell[]): boolean {
  return columns.some(({ type }, at) => type.startsWith("date") && row[at] !== null);
}

/** A column's figures in steps of its last significant digit: 1,200 and 350 are 120 and 35. */
function inSteps(figures: readonly number[]): number[] {
  const isStep = (step: number): boolean =>
    figures.every((figure) => Math.abs(figure / step - Math.round(figure / step)) < 1e-6);
  const step = [1e6, 1e5, 1e4, 1e3, 100, 10, 1, 0.1, 0.01].find(isStep) ?? 0.001;
  return figures.map((figure) => Math.round(figure / step));
}

/** How likely a row is to come as near to the sums of `count` others by chance. 1 when it is not near. */
function chanceOf(row: readonly number[], sums: readonly number[], count: number): number {
  let [chance, figures, adding] = [1, 0, 0];
  row.forEach((figure, at) => {
    if (figure === 0) return;
    figures++;
    // Each part may have been rounded.
    const miss = Math.abs(figure - (sums[at] ?? 0));
    if (miss > count / 2) return;
    adding++;
    chance *= Math.min(1, ((2 * miss + 1) * count) / Math.abs(figure));
  });
  return adding > figures / 2 ? chance : 1;
}

/** The rows that add up those just before them. A sum then stands for its parts, so sums of sums are found too. */
function sumsAfterParts(rows: readonly number[][]): number[][] {
  const open: number[][] = [];
  const countParts = (row: number[]): number => {
    let sums = open.at(-1) ?? [];
    for (let count = 2; count <= Math.min(open.length, MOST_PARTS); count++) {
      sums = sums.map((sum, at) => sum + (open.at(-count)?.[at] ?? 0));
      if (chanceOf(row, sums, count) * rows.length < MOST_CHANCE) return count;
    }
    return 0;
  };
  return rows.filter((row) => {
    if (!row.some(Boolean)) return false;
    const count = countParts(row);
    open.splice(open.length - count, count, row);
    return count > 0;
  });
}

/** For each row, whether it adds up its neighbours above or below. */
function addsUpNeighbours({ columns, rows }: Body): boolean[] {
  const steps = columns
    .flatMap(({ type }, at) => (type === "integer" || type === "number" ? at : []))
    .slice(-MOST_COLUMNS)
    .map((at) => inSteps(rows.map((row) => Number(row[at]))));
  const figures = rows.map((_, at) => steps.map((column) => column[at] ?? 0));
  const [below, above] = [sumsAfterParts(figures), sumsAfterParts(figures.toReversed())];
  const sums = new Set(below.length >= above.length ? below : above);
  return figures.map((row) => sums.has(row));
}

/** Sees a table's rows one by one, and holds no more of them than the search for subtotals can use. */
export class TotalsSearch {
  readonly firstRows: Cell[][] = [];
  private count = 0;
  private last: Cell[] = [];
  private readonly sums: number[];
  /** The different values of each column of labels, as long as they are few. */
  private readonly labels: { name: string; at: number; values: Set<string> }[];

  constructor(private readonly columns: Column[]) {
    this.sums = columns.map(() => 0);
    this.labels = columns.flatMap(({ name, type }, at) =>
      type === "text" && !/code|コード/i.test(name) ? { name, at, values: new Set<string>() } : [],
    );
  }

  add(row: Cell[]): void {
    if (this.count++ < MOST_ROWS) this.firstRows.push(row);
    this.last = row;
    row.forEach((cell, at) => {
      if (typeof cell === "number") this.sums[at] = (this.sums[at] ?? 0) + cell;
    });
    for (const { at, values } of this.labels) if (row[at] && values.size < MOST_ROWS) values.add(String(row[at]));
  }

  /** Regions among countries or prefectures, and labels all of whose rows add up their neighbours. */
  subtotals(): Subtotals | undefined {
    const body = { columns: this.columns, rows: this.firstRows };
    const isSearched = this.labels.length > 0 && this.count <= MOST_ROWS && !hasDates(body, body.rows[0] ?? []);
    const isSum = isSearched ? addsUpNeighbours(body) : [];
    for (const { name, at, values } of this.labels) {
      const ofParts = new Set(body.rows.map((row, place) => (isSum[place] ? null : row[at])));
      const sums = isSearched ? [...values].filter((value) => !ofParts.has(value)) : [];
      const labels = [...new Set([...regionsAmong([...values]), ...sums])].filter((label) => !isTotalLabel(label));
      if (labels.length > 0) return { column: name, labels };
    }
    return undefined;
  }

  /** A last or first row that adds up all the others, whatever it is called. Rows are counted from 1. */
  sumRow(): { row: number; labels: string[] } | undefined {
    const addsUp = (row: Cell[]): boolean => {
      const figures = row.flatMap((cell, at) => (typeof cell === "number" && cell !== 0 ? { cell, at } : []));
      const adding = figures.filter(
        ({ cell, at }) => Math.abs((this.sums[at] ?? 0) / cell - 2) < 1e-4 && Math.abs(cell) > 10,
      );
      return adding.length > 0 && adding.length >= figures.length / 2 && !hasDates({ columns: this.columns }, row);
    };
    const found = this.count < 4 ? undefined : [this.last, this.firstRows[0] ?? []].find(addsUp);
    const labels = found?.filter((cell) => typeof cell === "string").slice(0, 1);
    return labels && { row: found === this.last ? this.count : 1, labels };
  }
}
