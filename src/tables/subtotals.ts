// Finds the rows that add up others without being called totals.
import type { Cell, Subtotals, Table } from "../core/table.ts";
import { isTotalLabel, regionsAmong } from "./totals.ts";

type Body = Pick<Table, "columns" | "rows">;

const MOST_ROWS = 5000;
const MOST_COLUMNS = 12;
const MOST_PARTS = 60;
/** How likely it may be that some row of a table adds up its neighbours by chance. */
const MOST_CHANCE = 0.002;

/** A dated row is an entry, whatever it equals: a deposit may well be the sum of the later ones. */
function hasDates({ columns }: Body, row: readonly Cell[]): boolean {
  return columns.some(({ type }, at) => type.startsWith("date") && row[at] !== null);
}

/** A first or last row that adds up all the others, whatever it is called. */
export function findSumRow(body: Body): number | undefined {
  const { rows } = body;
  if (rows.length < 4) return undefined;
  const sums = (rows[0] ?? []).map((_, at) =>
    rows.reduce((sum, row) => sum + (typeof row[at] === "number" ? row[at] : 0), 0),
  );
  for (const at of [rows.length - 1, 0]) {
    const row = rows[at] ?? [];
    const figures = row.flatMap((cell, column) => (typeof cell === "number" && cell !== 0 ? { cell, column } : []));
    const adding = figures.filter(
      ({ cell, column }) => Math.abs((sums[column] ?? 0) / cell - 2) < 1e-4 && Math.abs(cell) > 10,
    );
    if (adding.length > 0 && adding.length >= figures.length / 2 && !hasDates(body, row)) return at;
  }
  return undefined;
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

/** Regions among countries or prefectures, and labels all of whose rows add up their neighbours. */
export function findSubtotals(body: Body): Subtotals | undefined {
  const { columns, rows } = body;
  const texts = columns.flatMap(({ name, type }, at) =>
    type === "text" && !/code|コード/i.test(name) ? { name, cells: rows.map((row) => String(row[at] ?? "")) } : [],
  );
  if (texts.length === 0) return undefined;
  const isSum = rows.length <= MOST_ROWS && !hasDates(body, rows[0] ?? []) ? addsUpNeighbours(body) : [];
  for (const { name, cells } of texts) {
    const values = [...new Set(cells)].filter(Boolean);
    const ofParts = new Set(cells.filter((_, at) => !isSum[at]));
    const labels = new Set([...regionsAmong(values), ...values.filter((value) => !ofParts.has(value))]);
    const named = [...labels].filter((label) => !isTotalLabel(label));
    if (named.length > 0) return { column: name, labels: named };
  }
  return undefined;
}
