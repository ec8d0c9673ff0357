// Printed tables leave out of a row's label what the row above has said.
import { parseDate } from "../text/dates.ts";
import * as english from "../text/english/tables.ts";
import { ERA_LETTERS, ERAS } from "../text/japanese/figures.ts";
import * as japanese from "../text/japanese/tables.ts";
import { anyOf } from "../text/pattern.ts";
import { foldWidth } from "../text/width.ts";
import { yearIn } from "./cells.ts";
import { type RawRow, textOf } from "./grid.ts";
import { nameEndsIn } from "./structure.ts";
import { isTotalLabel } from "./totals.ts";

/** Is given a table's rows in order, and gives each with whole labels. A row that was whole is given back itself. */
export type Completer = (row: RawRow) => RawRow;

const ERA = anyOf(Object.keys(ERAS), Object.keys(ERA_LETTERS));
const PERIOD = new RegExp(`^(?<era>${ERA})?(?<year>元|\\d{1,4})(?<kind>年度?)?(?:(?<month>\\d\\d?)月)?$`);
const SHORT_PERIOD = /^(?<number>\d\d?)(?<kind>年度?|月)?$/;
const YEAR_NAME = /年|year/i;
const MOST_LEVELS = 3;

/** Spells out 平成29年, 30, 令和元年, 2; 2023年11月, 12月; and H29, R1 in a column of years. */
function periodCompleter(column: number, name: string): Completer {
  let last: { era: string; year: string; kind: string; month?: string } | undefined;
  return (row) => {
    const text = foldWidth(textOf(row[column])).replace(/\s/g, "");
    const { number, kind: unit } = SHORT_PERIOD.exec(text)?.groups ?? {};
    const { era = "", year = "", kind, month } = PERIOD.exec(text)?.groups ?? {};
    if (number && last && (last.month ? !unit?.startsWith("年") : unit !== "月")) {
      const century = last.era ? "" : last.year.slice(0, 2);
      const next = last.month ? { month: number } : { year: century + number.padStart(century.length, "0") };
      const [before, now] = [last.month ?? last.year.replace("元", "1"), next.month ?? next.year];
      if (Number(now) <= Number(before)) return row;
      last = { ...last, ...next };
    } else if (era ? kind || YEAR_NAME.test(name) : kind && year.length === 4) {
      last = { era: ERA_LETTERS[era] ?? era, year, kind: kind ?? "年", month };
      if (!ERA_LETTERS[era]) return row;
    } else return row;
    return row.with(column, `${last.era}${last.year}${last.kind}${last.month ? `${last.month}月` : ""}`);
  };
}

/** Repeats the labels above, in `levels` columns from `stub` on, as far as a row leaves them blank. */
function labelCompleter(stub: number, levels: number): Completer {
  let above: RawRow = [];
  return (row) => {
    const blanks = row.slice(stub, stub + levels + 1).findIndex((cell) => cell !== "");
    above = blanks > 0 ? row.map((cell, at) => (at >= stub && at < stub + blanks ? (above[at] ?? "") : cell)) : row;
    return above;
  };
}

function labelsIn(rows: readonly RawRow[], column: number): string[] {
  return rows.map((row) => textOf(row[column]));
}

function shortensPeriods(rows: readonly RawRow[], stub: number, name: string): boolean {
  const whole = rows.map(periodCompleter(stub, name));
  const isPeriod = (label: string): boolean => !label || isTotalLabel(label) || !!(yearIn(label) ?? parseDate(label));
  return whole.some((row, at) => row !== rows[at]) && labelsIn(whole, stub).every(isPeriod);
}

/** Whether a year, a day or a group's name stands once for the rows that the column after `levels` others tells apart. */
function headsGroups(rows: readonly RawRow[], stub: number, levels: number, name: string): boolean {
  const [labels, next] = [labelsIn(rows, stub), labelsIn(rows, stub + levels)];
  const written = labels.filter(Boolean);
  if (!labels[0] || labelsIn(rows, stub + levels - 1).every(Boolean)) return false;
  const whole = rows.map(labelCompleter(stub, levels)).map((row) => row.slice(stub, stub + levels + 1).map(textOf));
  const keys = new Set(whole.map(([first = "", ...others]) => [yearIn(first) ?? first, ...others].join("\n")));
  if (keys.size < rows.length || whole.some(([first]) => !first)) return false;

  const isMonthly =
    written.every((label) => yearIn(label) || isTotalLabel(label)) &&
    next.every((label) => /^(\d\d?月?|Q\d)?$/.test(foldWidth(label)));
  const areHeads =
    written.length > 1 && written.length <= labels.length * 0.6 && new Set(written).size === written.length;
  // Under each head come the same labels again, unless the header says that they are groups.
  const members = new Set(next).size <= next.length / 2 || nameEndsIn(name, english.GROUPS, japanese.GROUPS);
  return isMonthly || (areHeads && members && labels.every((label, at) => label || next[at]));
}

/** How a table that starts with these rows is to be completed: a maker of a completer for each pass over it. */
export function planCompletion(sample: readonly RawRow[], stub: number, name: string): (() => Completer) | undefined {
  const hasShortPeriods = shortensPeriods(sample, stub, name);
  const rows = hasShortPeriods ? sample.map(periodCompleter(stub, name)) : sample;
  const levels = Array.from({ length: MOST_LEVELS }, (_, at) => at + 1).find((count) =>
    headsGroups(rows, stub, count, name),
  );
  if (!hasShortPeriods && !levels) return undefined;
  return () => {
    const steps = [
      ...(hasShortPeriods ? [periodCompleter(stub, name)] : []),
      ...(levels ? [labelCompleter(stub, levels)] : []),
    ];
    return (row) => steps.reduce((whole, step) => step(whole), row);
  };
}
