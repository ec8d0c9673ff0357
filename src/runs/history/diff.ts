import type { CitedSource, Claim } from "../../core/result.ts";
import type { ReportInput } from "../../report/input.ts";
import { type Csv, numberIn, readCsv } from "./csv.ts";

export interface Changes<T> {
  added: T[];
  removed: T[];
  changed: { before: T; after: T }[];
  unchanged: number;
}

export interface Statistics {
  count: number;
  sum: number;
  mean: number;
  min: number;
  max: number;
}

export interface TableDiff {
  /** The file's name in each run; null in a run that has no such table. */
  name: { before: string | null; after: string | null };
  columns: Changes<string>;
  /** Compared on the columns that both have. */
  rows: Changes<Record<string, string>>;
  /** For each column of numbers. */
  statistics: { column: string; before: Statistics | null; after: Statistics | null }[];
}

export interface RunDiff {
  before: string;
  after: string;
  claims: Changes<Pick<Claim, "text" | "status">>;
  sources: Changes<Omit<CitedSource, "id">>;
  tables: TableDiff[];
}

type Key<T> = (item: T) => string;

/** Pairs items that have the same key, in order, and gives those that are left over on each side. */
function pair<T>(before: readonly T[], after: readonly T[], key: Key<T>): Omit<Changes<T>, "unchanged"> {
  const unpaired = new Map<string, number[]>();
  for (let index = before.length - 1; index >= 0; index--) {
    const name = key(before[index] as T);
    const indexes = unpaired.get(name) ?? [];
    unpaired.set(name, indexes);
    indexes.push(index);
  }
  const changed: Changes<T>["changed"] = [];
  const added: T[] = [];
  for (const item of after) {
    const index = unpaired.get(key(item))?.pop();
    if (index === undefined) added.push(item);
    else changed.push({ before: before[index] as T, after: item });
  }
  const left = new Set([...unpaired.values()].flat());
  return { changed, added, removed: before.filter((_, index) => left.has(index)) };
}

/** Items are unchanged when their `content` is the same, and of the rest, changed when their `identity` is. */
function compare<T>(
  before: readonly T[],
  after: readonly T[],
  identity: Key<T>,
  content: Key<T> = JSON.stringify,
): Changes<T> {
  const same = pair(before, after, content);
  return { ...pair(same.removed, same.added, identity), unchanged: same.changed.length };
}

/** Null unless every cell that is filled holds a number. */
function statisticsOf({ header, rows }: Csv, column: string): Statistics | null {
  const at = header.indexOf(column);
  const values = rows.flatMap((row) => (row[at] ? [numberIn(row[at]) ?? Number.NaN] : []));
  const sum = values.reduce((a, b) => a + b, 0);
  if (values.length === 0 || Number.isNaN(sum)) return null;
  const rounded = (value: number): number => Number(value.toPrecision(15));
  const [min, max] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  return { count: values.length, sum: rounded(sum), mean: rounded(sum / values.length), min, max };
}

interface NamedCsv extends Csv {
  name: string | null;
}

function diffTable(before: NamedCsv, after: NamedCsv): TableDiff {
  const columns = [...new Set([...before.header, ...after.header])];
  const shared = columns.filter((column) => before.header.includes(column) && after.header.includes(column));
  const statistics = columns
    .map((column) => ({ column, before: statisticsOf(before, column), after: statisticsOf(after, column) }))
    .filter((column) => column.before || column.after);
  // A row is known by its labels: the text columns, and the first even when it holds numbers, such as years.
  const labels = shared.filter((column, at) => at === 0 || !statistics.some((numeric) => numeric.column === column));
  const records = ({ header, rows }: Csv): Record<string, string>[] =>
    rows.map((row) => Object.fromEntries(header.map((column, at) => [column, row[at] ?? ""])));
  const cells =
    (names: readonly string[]): Key<Record<string, string>> =>
    (row) =>
      JSON.stringify(names.length > 0 ? names.map((name) => row[name]) : row);
  return {
    name: { before: before.name, after: after.name },
    columns: compare(before.header, after.header, String),
    rows: compare(records(before), records(after), cells(labels), cells(shared)),
    statistics,
  };
}

function diffTables(before: ReportInput, after: ReportInput): TableDiff[] {
  const tablesOf = ({ files }: ReportInput): NamedCsv[] =>
    [...files].filter(([name]) => name.endsWith(".csv")).map(([name, content]) => ({ name, ...readCsv(content) }));
  const byName = pair(tablesOf(before), tablesOf(after), ({ name }) => String(name));
  // A model may give the same table another name.
  const byHeader = pair(byName.removed, byName.added, ({ header }) => JSON.stringify(header));
  const none = { name: null, header: [], rows: [] };
  return [
    ...[...byName.changed, ...byHeader.changed].map((tables) => diffTable(tables.before, tables.after)),
    ...byHeader.removed.map((table) => diffTable(table, none)),
    ...byHeader.added.map((table) => diffTable(none, table)),
  ];
}

export function diffRuns(before: ReportInput, after: ReportInput): RunDiff {
  const claimsOf = ({ result }: ReportInput): RunDiff["claims"]["added"] =>
    result.claims.filter(({ span }) => span).map(({ text, status }) => ({ text, status }));
  const sourcesOf = ({ result }: ReportInput): RunDiff["sources"]["added"] =>
    result.sources.map(({ id: _, ...source }) => source);
  return {
    before: before.result.id,
    after: after.result.id,
    // The same words around other figures are one claim that has changed.
    claims: compare(claimsOf(before), claimsOf(after), ({ text }) =>
      text.normalize("NFKC").replace(/\d+([.,]\d+)*/g, "#"),
    ),
    sources: compare(sourcesOf(before), sourcesOf(after), ({ uri }) => uri),
    tables: diffTables(before, after),
  };
}
