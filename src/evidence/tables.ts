// The tables behind a run's evidence, each whole however it was cut into passages.
import type { LabelledEvidence, Passage, PlaceInTable, SourceTable } from "../core/passage.ts";
import { printedTable } from "../tables/source-table.ts";
import { type PrintedTable, printedTablesOf, type Row } from "./segments.ts";

/** Gives the whole table that a passage names, if it is at hand. */
export type TableLookup = (id: string) => SourceTable | undefined;

/** What one item of evidence shows of a table. */
export interface TableView {
  item: LabelledEvidence;
  table: SourceTable;
  /** False when `table` is only what the item prints of a larger one, as in a run's folder. */
  isWhole: boolean;
  /** The header's line, verbatim. */
  header: string;
  /** The rows that it prints, by their place in the table. */
  rows: ReadonlyMap<number, Row>;
  columns: readonly number[];
}

/** The printed rows by their place in the whole table. None, if the passage does not say where they stand. */
function placedRows({ rows }: PrintedTable, part: PlaceInTable | undefined, table: SourceTable): Map<number, Row> {
  const firstRow = part?.firstRow ?? (rows.length === table.rows.length ? 0 : undefined);
  const places = part?.rows ?? (firstRow === undefined ? [] : rows.map((_, at) => firstRow + at));
  return new Map(places.flatMap((place, at) => (rows[at] ? [[place, rows[at]] as const] : [])));
}

/** The one reader of a table that came as text. */
function viewOfText(item: LabelledEvidence, { caption, header, rows }: PrintedTable): TableView {
  const table = printedTable({ caption, header: header?.cells ?? [], rows: rows.map(({ cells }) => cells) });
  const columns = [...table.columns.keys()];
  return { item, table, isWhole: !item.table, header: header?.text ?? "", rows: new Map(rows.entries()), columns };
}

function findViews(item: LabelledEvidence, table: SourceTable | undefined): TableView[] {
  const printed = printedTablesOf(item);
  if (!table) return printed.map((one) => viewOfText(item, one));
  const columns = item.table?.columns ?? [...table.columns.keys()];
  const views = printed.map((one): TableView => {
    const rows = placedRows(one, item.table, table);
    return rows.size > 0
      ? { item, table, isWhole: true, header: one.header?.text ?? "", rows, columns }
      : viewOfText(item, one);
  });
  const unprinted: TableView = { item, table, isWhole: true, header: "", rows: new Map(), columns };
  return views.some((view) => view.table === table) ? views : [unprinted, ...views];
}

const viewed = new WeakMap<LabelledEvidence, { whole: SourceTable | undefined; views: TableView[] }>();

/** The tables that an item shows. They are found once for each item. */
export function viewsOf(item: LabelledEvidence, lookup?: TableLookup): readonly TableView[] {
  const whole = item.table && lookup?.(item.table.id);
  const known = viewed.get(item);
  if (known && known.whole === whole) return known.views;
  const views = findViews(item, whole);
  viewed.set(item, { whole, views });
  return views;
}

/** Each table in the evidence once, as the views of it. */
export function tablesOf(evidence: readonly LabelledEvidence[], lookup?: TableLookup): [TableView, ...TableView[]][] {
  const tables = new Map<SourceTable, [TableView, ...TableView[]]>();
  for (const view of evidence.flatMap((item) => viewsOf(item, lookup))) {
    const views = tables.get(view.table);
    if (views) views.push(view);
    else tables.set(view.table, [view]);
  }
  return [...tables.values()];
}

/** A cell as its source writes it. A computed number is given to six digits. */
export function writtenCell({ rows, written, columns }: SourceTable, row: number, column: number): string {
  const cell = written?.[row]?.[column] ?? rows[row]?.[column] ?? "";
  if (typeof cell !== "number" || columns[column]?.role !== "measure") return String(cell);
  const digits = Math.abs(cell) < 1000 ? { maximumSignificantDigits: 6 } : { maximumFractionDigits: 2 };
  return cell.toLocaleString("en-US", digits);
}

const MOST_KEYS = 4;

/** A passage of one row of a table: its labels and one of its cells. It stands in for one that was not retrieved. */
export function excerptOf({ item, table }: TableView, row: number, column: number): Passage {
  const keys = [...table.columns.keys()].filter((at) => table.columns[at]?.role !== "measure").slice(0, MOST_KEYS);
  const columns = [...new Set([...keys, column])].sort((a, b) => a - b);
  const line = (cellAt: (at: number) => string): string =>
    `| ${columns.map((at) => cellAt(at).replaceAll("|", "\\|")).join(" | ")} |`;
  const lines = [
    line((at) => {
      const { name = "", unit } = table.columns[at] ?? {};
      return unit && !`${name} ${table.caption}`.includes(unit) ? `${name} (${unit})` : name;
    }),
    line(() => "---"),
    line((at) => writtenCell(table, row, at)),
  ];
  return {
    source: item.source,
    heading: item.heading,
    text: `${table.caption}\n\n${lines.join("\n")}`.trim(),
    locator: table.locators?.[row] || item.locator,
    table: { id: table.id, firstRow: row, columns },
  };
}
