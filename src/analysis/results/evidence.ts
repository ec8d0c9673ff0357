// A result as evidence. The verifier gets every typed cell; a model gets the text.
import { inLanguage } from "../../core/language.ts";
import type { Evidence, SourceRef } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import { sourceTable } from "../../tables/source-table.ts";
import type { Lineage } from "../engine.ts";
import { isPlainLabel } from "../lineage/labels.ts";
import { count, tableOf } from "./cells.ts";
import type { ResultData } from "./columns.ts";
import { highlights, mayCutRows } from "./highlights.ts";
import { tellingRows } from "./shape.ts";

const MOST_CELLS = 600;
const MOST_ROWS = 120;
const MOST_COLUMNS = 30;
const ROWS_AT_EACH_END = 10;

/** The places of the rows to print. Of a long result: its ends, the rows that matter, and others evenly spread. */
function printedPlaces(data: ResultData): number[] {
  const room = roomForRows(data);
  if (data.rows.length <= room) return [...data.rows.keys()];
  const telling = tellingRows(data);
  const every = Math.ceil((2 * data.rows.length) / room);
  const isNearEnd = (at: number): boolean => Math.min(at, data.rows.length - 1 - at) < ROWS_AT_EACH_END;
  return data.rows.flatMap((row, at) => (telling.has(row) || isNearEnd(at) || at % every === 0 ? at : []));
}

function roomForRows({ columns }: ResultData): number {
  return Math.min(MOST_ROWS, Math.floor(MOST_CELLS / columns.length));
}

/** The table or an excerpt of it, then the shape of all of it. `places` says which rows the text holds. */
export function printResult(
  whole: ResultData,
  lineage: Pick<Lineage, "tables">,
  lang: string,
): { text: string; places: number[] } {
  const data = { ...whole, columns: whole.columns.slice(0, MOST_COLUMNS) };
  const places = printedPlaces(data);
  const rows = places.map((at) => data.rows[at] ?? []);
  const isLong = data.rows.length > roomForRows(data);

  const all = count(data.rows.length);
  const used = lineage.tables.length === 1 ? lineage.tables[0]?.rowsUsed : null;
  const size = inLanguage(lang, {
    en: `The result has ${all} ${all === "1" ? "row" : "rows"}${used ? `, computed from ${count(used)} rows of data` : ""}.${isLong ? " The table above is an excerpt; what follows is of all rows." : ""}`,
    ja: `結果は ${all} 行です${used ? `（元データ ${count(used)} 行から計算）` : ""}。${isLong ? "上の表はその抜粋で、以下は全行についてです。" : ""}`,
  });
  const shape = data.rows.length > 1 ? highlights(data, lang, { full: true }) : [];
  return { text: [tableOf(data, rows), size, ...shape].join("\n\n"), places };
}

/** Enters a result's cells in the ledger, and gives the evidence that names them. */
export async function resultEvidence(
  run: RunContext,
  data: ResultData,
  { lineage, source, code }: { lineage: Lineage; source: SourceRef; code: string },
): Promise<Omit<Evidence, "hash">> {
  const { input, lang } = run.request;
  // The filters say what the rows are of, where the columns do not. One with a figure of its own could confirm it.
  const heading = lineage.filters.filter((filter) => isPlainLabel(filter, input)).join(", ") || undefined;
  const whole = sourceTable({ caption: "", columns: data.columns, rows: data.rows });
  await run.ledger.addTables([whole]);
  const { text, places } = printResult({ ...data, isCut: mayCutRows(code) }, lineage, lang);
  return { kind: "table", source, heading, text, derivation: code, table: { id: whole.id, rows: places } };
}
