import { type BodyShape, isCounting } from "./body-shape.ts";
import { NO_VALUE } from "./cells.ts";
import { type Grid, isFilled, lineOf, type RawCell, textOf, widthOf } from "./grid.ts";
import type { TableExtent } from "./layout.ts";
import { unitAlone, unitIn } from "./units.ts";

interface ColumnName {
  /** Empty where the header names nothing. */
  name: string;
  unit: string | null;
}

export interface Heading {
  /** The caption and the lines above the header. */
  titles: string[];
  labels: ColumnName[];
}

const CODE = /^(?:[A-Z]{1,4}[\d_-]{2,}[A-Z\d_-]*|[(（[]?[\d０-９]{1,3}[)）\]]?|[①-⑳])$/;
/** Year, month and day. */
const MOST_DATE_COLUMNS = 3;

/** Japanese tables space a name out to fill its cell: 総　数. */
function nameIn(cell: RawCell | undefined): string {
  const text = textOf(cell);
  return /^\p{Script=Han}(?: \p{Script=Han})+$/u.test(text) ? text.replaceAll(" ", "") : text;
}

/** A label over several columns stands in the first of them, unless the row spells it out in each. */
function fillSpans(levels: string[][]): string[][] {
  const filled = levels.map((level) => [...level]);
  filled.slice(0, -1).forEach((level, depth) => {
    if (level.some((label, at) => label && label === level[at - 1])) return;
    const hasLower = (at: number): boolean => levels.slice(depth + 1).some((lower) => lower[at]);
    const sameParent = (at: number): boolean => filled.slice(0, depth).every((upper) => upper[at] === upper[at - 1]);
    for (let at = 1; at < level.length; at++) {
      if (!level[at] && hasLower(at) && hasLower(at - 1) && sameParent(at)) level[at] = level[at - 1] ?? "";
    }
  });
  return filled;
}

function shareOf(level: string[], fits: (label: string) => unknown): number {
  const labels = level.filter(Boolean);
  return labels.filter(fits).length / labels.length;
}

/** Takes the units out of a row of them; what else it holds are names. */
function splitUnits(levels: string[][]): { names: string[][]; units: (string | null)[] } {
  const units: (string | null)[] = [];
  const names = levels.map((level, depth) => {
    const named = (at: number): boolean => levels.slice(0, depth).some((upper) => upper[at]);
    const underNames = level.filter((_, at) => named(at));
    if (depth === 0 || !(shareOf(underNames, unitAlone) >= 0.5)) return level;
    return level.map((label, at) => {
      const unit = unitAlone(label);
      if (unit) units[at] = unit;
      // Under a group's label, "人" and "%" are all that tells two columns apart.
      const isNeeded =
        !named(at) ||
        levels
          .slice(0, depth)
          .every(
            (upper) => upper[at] === upper[at - 1] || upper[at] === upper[at + 1] || (!upper[at + 1] && level[at + 1]),
          );
      return unit && !isNeeded ? "" : label;
    });
  });
  return { names, units };
}

function countNames(levels: string[][]): number {
  return new Set(levels[0]?.map((_, at) => levels.map((level) => level[at]).join("\n"))).size;
}

/** Rows that each have a label of their own (name, code, unit, last update): the first gives the names. */
function withoutAttributes(levels: string[][], stub: number): string[][] {
  const labelled = levels.filter((level) => level[stub]);
  if (new Set(labelled.map((level) => level[stub])).size < 3) return levels;
  return levels
    .filter((level) => !level[stub] || level === labelled[0] || /^(単位|units?)$/i.test(level[stub] ?? ""))
    .map((level) => (labelled.indexOf(level) > 0 ? level.with(stub, "") : level));
}

/** What a top row says of every column of figures, such as a station's name, is a title. */
function commonLabel(levels: string[][], shape: BodyShape): string | undefined {
  const [top = [], ...others] = levels;
  const labels = top.filter(Boolean);
  const coversAll = labels.length > 1 && labels.length >= shape.valuedColumns - MOST_DATE_COLUMNS && top.at(-1);
  const addsNothing =
    others.length > 0 &&
    countNames(others) === countNames(levels) &&
    top.every((label, at) => !label || others.some((other) => other[at]));
  return coversAll && addsNothing && new Set(labels).size === 1 ? labels[0] : undefined;
}

/** A row of codes or numbers adds nothing where the other rows name every column. */
function withoutCodes(levels: string[][]): string[][] {
  const codes = levels.findLast((level) => {
    const labels = level.filter(Boolean);
    return new Set(labels).size === labels.length && shareOf(level, (label) => CODE.test(label)) >= 0.7;
  });
  const others = levels.filter((level) => level !== codes);
  if (!codes || others.length === 0 || countNames(others) < countNames(levels)) return levels;
  return [codes.map((code, at) => (others.some((other) => other[at]) ? "" : code)), ...others];
}

/** Makes one name of each column's header cells, and finds its unit. */
export function readHeading(grid: Grid, { start, headerStart, headerEnd, shape }: TableExtent): Heading {
  const rows = grid.rows.slice(headerStart, headerEnd).filter((row) => row.some(isFilled));
  const width = widthOf(rows);
  const cells = rows.map((row, depth) =>
    Array.from({ length: width }, (_, at) => (depth > 0 && NO_VALUE.test(textOf(row[at])) ? "" : nameIn(row[at]))),
  );
  const { names, units } = splitUnits(shape.isValued(shape.stub) ? withoutAttributes(cells, shape.stub) : cells);
  const spanned = fillSpans(names.filter((level) => level.some(Boolean)));
  const common = commonLabel(spanned, shape);
  const levels = withoutCodes(common ? spanned.slice(1) : spanned);
  const above = grid.rows.slice(start, headerStart).filter((row) => !isCounting(row));
  const titles = [grid.caption ?? "", ...above.map(lineOf), common ?? ""];

  const parts = Array.from({ length: width }, (_, at) =>
    [...new Set(levels.map((level) => level[at] ?? ""))].filter(Boolean),
  );
  const whole = new Set(parts.map((names) => names.join(" ")));
  const labels = parts.map((names, at): ColumnName => {
    // Beside "Rain (mm)", the column "Rain (mm) Quality" is a remark on it, and is not in mm.
    const own = names.length > 1 && whole.has(names.slice(0, -1).join(" ")) ? names.slice(-1) : names;
    return { name: names.join(" "), unit: units[at] ?? own.map(unitIn).findLast(Boolean) ?? null };
  });
  return { titles: titles.filter(Boolean), labels };
}

/** Names that differ even where case is ignored, as in SQL: a second "sales" becomes "sales_2". */
export function uniqueNames(names: string[]): string[] {
  const wanted = new Set(names.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  return names.map((name) => {
    let unique = name;
    for (
      let copy = 2;
      taken.has(unique.toLowerCase()) || (unique !== name && wanted.has(unique.toLowerCase()));
      copy++
    ) {
      unique = `${name}_${copy}`;
    }
    taken.add(unique.toLowerCase());
    return unique;
  });
}
