import { isCounting } from "./body-shape.ts";
import { NO_VALUE } from "./cells.ts";
import { type Grid, isFilled, lineOf, textOf, widthOf } from "./grid.ts";
import type { Section } from "./layout.ts";
import { unitAlone, unitIn } from "./units.ts";

export interface Label {
  /** Empty where the header names nothing. */
  name: string;
  unit: string | null;
}

export interface Heading {
  /** The caption and the lines above the header. */
  titles: string[];
  labels: Label[];
}

const CODE = /^[A-Z]{1,4}[\d_-]{2,}[A-Z\d_-]*$/;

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

function namesAll(levels: string[][], width: number): number {
  return new Set(Array.from({ length: width }, (_, at) => levels.map((level) => level[at]).join("\n"))).size;
}

/** Makes one name of each column's header cells, and finds its unit. */
export function readHeading(grid: Grid, section: Section): Heading {
  const rows = grid.rows.slice(section.headerStart, section.headerEnd).filter((row) => row.some(isFilled));
  const width = widthOf(rows);
  const titles = [
    grid.caption ?? "",
    ...grid.rows
      .slice(section.start, section.headerStart)
      .filter((row) => !isCounting(row))
      .map(lineOf),
  ];
  const cells = rows.map((row, depth) =>
    Array.from({ length: width }, (_, at) => (depth > 0 && NO_VALUE.test(textOf(row[at])) ? "" : textOf(row[at]))),
  );
  const { names, units } = splitUnits(cells);

  let levels = fillSpans(names.filter((level) => level.some(Boolean)));
  for (const level of levels.toReversed()) {
    const others = levels.filter((other) => other !== level);
    if (others.length === 0 || namesAll(others, width) < namesAll(levels, width)) continue;
    const labels = level.filter((label, at) => label && others.some((other) => other[at] && other[at] !== label));
    // What is said of every column (a station, "as of") is a title; a row of codes or numbers adds nothing to names.
    const isCommon =
      new Set(labels).size === 1 &&
      labels.length > 1 &&
      labels.length >= section.shape.valuedColumns - 1 &&
      level === levels[0] &&
      new Set(level.filter(Boolean)).size === 1;
    const isCodes =
      shareOf(level, (label) => CODE.test(label) || /^[(（]?\d{1,3}[)）]?$/.test(label)) >= 0.7 &&
      new Set(labels).size === labels.length;
    if (isCommon) titles.push(labels[0] ?? "");
    if (isCommon || isCodes)
      levels = others.map((other) =>
        other.map((label, at) => label || (others.some((any) => any[at]) ? "" : (level[at] ?? ""))),
      );
  }

  const parts = Array.from({ length: width }, (_, at) =>
    [...new Set(levels.map((level) => level[at] ?? ""))].filter(Boolean),
  );
  const whole = new Set(parts.map((names) => names.join(" ")));
  const labels = parts.map((names, at): Label => {
    // Beside "Rain (mm)", the column "Rain (mm) Quality" is a remark on it, and is not in mm.
    const own = whole.has(names[0] ?? "") ? names.slice(-1) : names;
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
