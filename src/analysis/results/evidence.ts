import { inLanguage } from "../../core/language.ts";
import type { ChartData } from "../charts/description.ts";
import type { Lineage } from "../engine.ts";
import { tableOf } from "./cells.ts";
import { highlights, tellingRows } from "./highlights.ts";

const MOST_CELLS = 600;
const MOST_COLUMNS = 30;

export function count(value: number): string {
  return value.toLocaleString("en-US");
}

/** A result as evidence: its table, or for a long one the rows that matter, and what code computed from all of it. */
export function resultText(whole: ChartData, lineage: Lineage, lang: string): string {
  const data = { columns: whole.columns.slice(0, MOST_COLUMNS), rows: whole.rows };
  const room = Math.min(120, Math.floor(MOST_CELLS / data.columns.length));
  const isLong = data.rows.length > room;
  const telling = isLong ? tellingRows(data) : undefined;
  const rows = data.rows.filter(
    (row, index) => !telling || telling.has(row) || index < room / 4 || index >= data.rows.length - room / 4,
  );

  const all = count(data.rows.length);
  const used = lineage.tables.length === 1 ? lineage.tables[0]?.rowsUsed : null;
  const size = inLanguage(lang, {
    en: `The result has ${all} ${all === "1" ? "row" : "rows"}${used ? `, computed from ${count(used)} rows of data` : ""}.${isLong ? " The table above is an excerpt." : ""}`,
    ja: `結果は ${all} 行です${used ? `（元データ ${count(used)} 行から計算）` : ""}。${isLong ? "上の表はその抜粋です。" : ""}`,
  });
  return [tableOf(data, rows), size, ...highlights(data, lang)].join("\n\n");
}
