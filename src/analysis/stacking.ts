// Files of one shape, such as one for each month, are also offered as one table.
import type { Column } from "../core/table.ts";
import { uniqueNames } from "../tables/header.ts";
import type { TableInfo } from "./engine.ts";
import { isNumeric } from "./results/columns.ts";
import { identifier, literal } from "./sql/quote.ts";
import { groupBy } from "./statistics/samples.ts";

export interface Stack {
  info: TableInfo;
  /** The query that its view stands for. */
  select: string;
}

/** Whether a table is an earlier run's result, and so no source. */
export function isResult({ source }: TableInfo): boolean {
  return source.uri.startsWith("query:");
}

function shapeOf({ columns }: TableInfo): string {
  return JSON.stringify(columns.map((column) => [column.name, isNumeric(column) || column.type, column.unit]).sort());
}

function lastOf(names: readonly string[]): string {
  return uniqueNames([...names]).at(-1) ?? "";
}

function stackOf(first: TableInfo, members: readonly TableInfo[], name: string): Stack {
  const column = lastOf([...first.columns.map((each) => each.name), "file"]);
  const hasFractions = (own: Column): boolean =>
    members.some(({ columns }) => columns.some((other) => other.name === own.name && other.type === "number"));
  const columns = first.columns.map((own): Column => (hasFractions(own) ? { ...own, type: "number" } : own));
  const notes = new Map(members.flatMap((member) => member.notes).map((note) => [note.message, note]));
  const subtotals = members.flatMap((member) => member.subtotals ?? []);
  const [{ column: labelled = "" } = {}] = subtotals;
  const labels = subtotals.filter((each) => each.column === labelled).flatMap((each) => each.labels);
  const selects = members.map(
    (member) => `SELECT *, ${literal(member.name)} AS ${identifier(column)} FROM ${identifier(member.name)}`,
  );
  return {
    info: {
      name,
      source: { uri: first.source.uri, title: members.map(({ source }) => source.title).join(", ") },
      columns: [...columns, { name: column, type: "text", unit: null, role: "label" }],
      notes: [...notes.values()],
      ...(labelled && { subtotals: { column: labelled, labels: [...new Set(labels)] } }),
      stacked: { tables: members.map((member) => member.name), column },
    },
    select: selects.join(" UNION ALL BY NAME "),
  };
}

/** A stack for each set of tables that have the same columns and units, and each come from a file of their own. */
export function stacksOf(tables: readonly TableInfo[]): Stack[] {
  const taken = tables.map(({ name }) => name);
  const fromSources = tables.filter((table) => !isResult(table));
  return [...groupBy(fromSources, shapeOf).values()].flatMap((members) => {
    const [first, second] = members;
    if (!first || !second || new Set(members.map(({ source }) => source.uri)).size < members.length) return [];
    taken.push(lastOf([...taken, "all_files"]));
    return [stackOf(first, members, taken.at(-1) ?? "")];
  });
}
