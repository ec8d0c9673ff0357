import type { Changes, RunDiff, Statistics, TableDiff } from "../../runs/history/diff.ts";
import { counted } from "../terminal.ts";
import { section } from "./views.ts";

/** Of each kind of change in a table. The JSON has them all. */
const ROWS_SHOWN = 20;

function tally({ added, removed, changed, unchanged }: Changes<unknown>): string {
  return `${added.length} added, ${removed.length} removed, ${changed.length} changed, ${unchanged} the same`;
}

function lines<T>({ added, removed, changed }: Changes<T>, describe: (item: T) => string, most?: number): string[] {
  const shown = [removed, added, changed].map((items) => items.slice(0, most).length).reduce((a, b) => a + b);
  const more = removed.length + added.length + changed.length - shown;
  return [
    ...removed.slice(0, most).map((item) => `- ${describe(item)}`),
    ...added.slice(0, most).map((item) => `+ ${describe(item)}`),
    ...changed.slice(0, most).flatMap(({ before, after }) => [`< ${describe(before)}`, `> ${describe(after)}`]),
    ...(more > 0 ? [`and ${counted(more, "more row")}; --json gives them all`] : []),
  ];
}

function describeStatistics({ column, before, after }: TableDiff["statistics"][number]): string[] {
  if (!before || !after) return [];
  const figure = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 12 });
  const moved = (Object.keys(before) as (keyof Statistics)[])
    .filter((name) => before[name] !== after[name])
    .map((name) => `${name} ${figure(before[name])} → ${figure(after[name])}`);
  return moved.length > 0 ? [`${column}: ${moved.join("; ")}`] : [];
}

function describeTable({ name, columns, rows, statistics }: TableDiff): string[] {
  if (!name.before) return ["", `${name.after}: a new table of ${counted(rows.added.length, "row")}`];
  if (!name.after) return ["", `${name.before}: gone, with its ${counted(rows.removed.length, "row")}`];
  const title = name.before === name.after ? name.after : `${name.before} → ${name.after}`;
  return section(title, [
    `rows: ${tally(rows)}`,
    ...lines(columns, (column) => `column ${column}`),
    ...lines(
      rows,
      (row) =>
        Object.entries(row)
          .map(([column, cell]) => `${column}: ${cell}`)
          .join(", "),
      ROWS_SHOWN,
    ),
    ...statistics.flatMap(describeStatistics),
  ]);
}

export function describeDiff({ before, after, claims, sources, tables }: RunDiff): string {
  return [
    `${before} → ${after}`,
    ...section("Claims", [tally(claims), ...lines(claims, ({ text, status }) => `${text} [${status}]`)]),
    ...section("Sources", [tally(sources), ...lines(sources, ({ title, uri }) => `${title} (${uri})`)]),
    ...tables.flatMap(describeTable),
  ].join("\n");
}
