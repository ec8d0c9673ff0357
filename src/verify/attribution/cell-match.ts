// Whether one cell bears a figure out, whatever the sentence names.
import { agrees, clash, comesClose, keepsBound, sideOf, signOf, valueIn } from "../values/compare.ts";
import type { Figure, Quantity } from "../values/figure.ts";
import { conversion, measures, PERCENT } from "../values/units.ts";
import { says, scanMoves } from "../values/vocabulary.ts";
import { amountAt, figuresAt, labelsOf } from "./cell-values.ts";
import type { Suits } from "./subject.ts";
import type { CellPlace, TableReading } from "./types.ts";

export const isRatio = (figure: Quantity): boolean => measures(figure, "percent") || measures(figure, "point");

/** Whether a cell's labels or its table's say that it is a change, which a figure such as "rose 5%" must be. */
function holdsChange(cell: CellPlace, held: Quantity): boolean {
  const labels = `${labelsOf(cell)}\n${cell.reading.index.table.caption}`;
  return measures(held, "point") || held.role === "change" || says("CHANGES", labels) || scanMoves(labels).length > 0;
}

/** A cell's figure in the ways that it may be meant: 0.25 as 25%, 3.2 under "Growth" as a rise. */
function sensesOf(claim: Quantity, held: Quantity, cell: CellPlace): Quantity[] {
  // Under "Decrease" or "Loss", what a positive number means is for a reader to say.
  const isPlainChange =
    holdsChange(cell, held) && scanMoves(labelsOf(cell)).every(({ direction }) => direction === "up");
  const sense: Quantity =
    isPlainChange && claim.role !== "level" && !held.negative && !held.direction ? { ...held, direction: "up" } : held;
  if (!isRatio(claim) || held.unit || held.noun || (held.value > 1 && !held.isRate)) return [sense];
  const unit = measures(claim, "point") ? { dimensions: ["point"], factor: 1 } : PERCENT;
  return [sense, { ...sense, value: Number((held.value * 100).toPrecision(15)), unit }];
}

/** Most cells are ruled out by their size alone, before their labels are read. */
function isFarFrom(claim: Quantity, held: Quantity): boolean {
  if (sideOf(claim) !== 0 || claim.range || claim.value === 0) return false;
  const value = valueIn(claim, held) ?? held.value;
  const reach = Math.max(claim.step, claim.value * (claim.bound === "exact" ? 0.06 : 0.3));
  return [1, 100, 10 ** claim.scale].every((factor) => Math.abs(value * factor - claim.value) > reach);
}

/** How a cell bears a figure out: as it stands, or in a way that needs a reader. */
export function matchInCell(
  cell: CellPlace,
  claim: Figure,
  isNamed = true,
): { figure: Figure; isExact: boolean } | undefined {
  const isComputed = !cell.reading.index.table.written;
  for (const held of figuresAt(cell)) {
    if (claim.kind === "period" || held.kind === "period") {
      if (agrees(claim, held)) return { figure: held, isExact: !clash(claim, held) };
      continue;
    }
    if (isFarFrom(claim, held)) continue;
    // A whole number with no unit is a count, unless the sentence says that its column has the percentage.
    if (!isNamed && isRatio(claim) && !held.unit && !held.isRate && Number.isInteger(held.value)) continue;
    for (const figure of sensesOf(claim, held, cell)) {
      const value = valueIn(claim, figure);
      // A writer rounds a result as it was printed, which was rounded already.
      const reach = isComputed ? 0.55 * claim.step : 0;
      const isKept =
        keepsBound(claim, figure) ||
        (value !== undefined && claim.step < 1 && sideOf(claim) === 0 && Math.abs(value - claim.value) < reach);
      const difference = clash(claim, figure);
      if (difference === "opposite" || difference === "per") continue;
      if (agrees(claim, figure) || isKept) {
        const isUnsaidChange = claim.role === "change" && !measures(claim, "times") && !holdsChange(cell, held);
        return { figure, isExact: !difference && !isUnsaidChange && !(signOf(claim) < 0 && !signOf(figure)) };
      }
      const isPoints =
        measures(claim, "point") && measures(figure, "percent") && agrees({ ...claim, unit: PERCENT }, figure);
      if (isPoints || comesClose(claim, figure)) return { figure, isExact: false };
    }
  }
  return undefined;
}

/** Judges whether a column could hold this figure, by its cell in a row. */
export function suitsFor(claim: Quantity, reading: TableReading): (row: number | undefined) => Suits {
  return (row = 0) =>
    (column) => {
      const held = amountAt({ reading, row, column });
      if (!held) return "maybe";
      const factor = conversion(held, claim);
      if (factor === undefined) return isRatio(claim) && isRatio(held) ? "maybe" : "no";
      if (claim.role === "change" && !holdsChange({ reading, row, column }, held)) return "maybe";
      const isPlainNumber = !held.unit && !held.isRate;
      if (isRatio(claim) || measures(claim, "times")) return isPlainNumber ? "maybe" : "yes";
      return !claim.unit && isRatio(held) ? "maybe" : "yes";
    };
}
