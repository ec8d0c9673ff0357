import Papa from "papaparse";
import { isMeasure, valuesOf } from "../../analysis/charts/description.ts";
import { timesOf } from "../../analysis/charts/time.ts";
import type { ResultTable } from "../../analysis/engine.ts";
import { PIE_CHART } from "../../analysis/matching/vocabulary.ts";
import { inLanguage } from "../../core/language.ts";
import type { Notice } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import type { TableJob } from "../kit/table-session.ts";
import type { AnalyzeState, Computed, Need } from "./state.ts";

/** What code found on opening one result's files. */
export interface Inspection {
  result: Computed;
  /** Rows that its CSV file parses to; 0 when it does not. */
  rows: number;
  points: number;
  hasAmounts: boolean;
  /** Charts whose PNG and SVG both open. */
  charts: Computed["charts"];
}

const PNG_START = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");
const ASKS_FOR_CHART = /チャート|グラフ|図|可視化|chart|graph|plot|visuali[sz]/i;

async function csvRows(run: RunContext, name: string): Promise<number> {
  const text = new TextDecoder().decode(await run.files.get(name)).replace(/\r\n$/, "");
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: "," });
  return errors.length > 0 ? 0 : Math.max(0, data.length - 1);
}

async function opens(run: RunContext, stem: string): Promise<boolean> {
  const [png, svg] = await Promise.all(["png", "svg"].map((kind) => run.files.get(`${stem}.${kind}`)));
  if (!png || !svg) return false;
  return (
    PNG_START.equals(png.subarray(0, PNG_START.length)) && /<\/svg>\s*$/.test(Buffer.from(svg.subarray(-20)).toString())
  );
}

/** Dates or items that have a value. Twelve rows for six months of two series are six points. */
function countPoints(table: ResultTable, kind: Need["kind"]): number {
  const measures = table.columns.filter((column) => isMeasure(table, column));
  const at = measures.map((column) => table.columns.indexOf(column));
  const filled = {
    ...table,
    rows: table.rows.filter((row) => at.length === 0 || at.some((index) => row[index] !== null)),
  };
  const keys = table.columns.filter((column) => !measures.includes(column));
  const dates = keys.filter((column) => timesOf(column, valuesOf(filled, column)));
  if (kind !== "series") return filled.rows.length === 1 ? Math.max(1, measures.length) : filled.rows.length;
  // A year and a month may stand in two columns.
  const parts =
    dates.length > 0 ? keys.filter((column) => dates.includes(column) || column.type === "integer") : keys.slice(0, 1);
  if (parts.length === 0) return filled.rows.length;
  return new Set(filled.rows.map((row) => parts.map((column) => row[table.columns.indexOf(column)]).join())).size;
}

export function inspect({ run, session }: TableJob, { results, need }: AnalyzeState): Promise<Inspection[]> {
  return Promise.all(
    results.map(async (result) => {
      const table = (await session.recall(run, result)).tables[result.index] ?? { name: "", columns: [], rows: [] };
      const opened = await Promise.all(result.charts.map(({ name }) => opens(run, name)));
      return {
        result,
        rows: await csvRows(run, `data/${result.name}.csv`),
        points: countPoints(table, need.kind),
        hasAmounts: table.columns.some((column) => isMeasure(table, column)),
        charts: result.charts.filter((_, index) => opened[index]),
      };
    }),
  );
}

/** Faults that the analyst can mend. */
export function faultsIn(inspected: readonly Inspection[]): string[] {
  const noChart = inspected.every(({ charts }) => charts.length === 0);
  return inspected.flatMap(({ result, rows, charts, hasAmounts }) => [
    ...(rows === 0 ? [`data/${result.name}.csv does not open, or has no rows.`] : []),
    ...(noChart && hasAmounts
      ? [`No chart could be drawn of "${result.name}". Give one row for each date or item.`]
      : []),
    ...charts.flatMap(({ name, faults }) => faults.map((fault) => `${name}.png has ${fault}.`)),
  ]);
}

export function shortfall(
  inspected: readonly Inspection[],
  { points: needed }: Need,
  lang: string,
): Notice | undefined {
  const found = Math.max(...inspected.map(({ points }) => points));
  if (inspected.length === 0 || needed === null || found >= needed) return undefined;
  const message = inLanguage(lang, {
    en: `The request needs ${needed} data points, and the data has ${found}. The rest was not filled in.`,
    ja: `必要なデータは ${needed} 点ですが、得られたのは ${found} 点です。不足分は補っていません。`,
  });
  return { code: "too_few_points", message };
}

/** All that was asked for and is missing, as things stand. */
export function openGaps({ request }: RunContext, state: AnalyzeState, inspected: readonly Inspection[]): Notice[] {
  const { lang, input } = request;
  const gap = (applies: boolean, code: string, versions: { en: string; ja: string }): Notice[] =>
    applies ? [{ code, message: inLanguage(lang, versions) }] : [];
  const wantsChart = ASKS_FOR_CHART.test(input) || inspected.some(({ hasAmounts, rows }) => hasAmounts && rows > 1);
  return [
    ...state.missing,
    ...[shortfall(inspected, state.need, lang) ?? []].flat(),
    ...gap(state.failures.length > 0, "analysis_failed", {
      en: "Part of the analysis gave no result. `uratori runs show` lists the code that was tried.",
      ja: "分析の一部で結果が得られませんでした。試したコードは `uratori runs show` で確認できます。",
    }),
    ...gap(
      inspected.some(({ rows }) => rows === 0),
      "no_csv",
      {
        en: "A result's CSV file does not open.",
        ja: "結果の CSV ファイルを開けません。",
      },
    ),
    ...gap(
      PIE_CHART.test(input) &&
        inspected.length > 0 &&
        inspected.every(({ result }) => result.analysis.engine === "sql"),
      "no_chart",
      {
        en: "A pie chart needs --engine python and a model. Another type stands in.",
        ja: "円グラフには --engine python とモデルが必要なため、別の種類のチャートで示します。",
      },
    ),
    ...gap(wantsChart && inspected.length > 0 && inspected.every(({ charts }) => charts.length === 0), "no_chart", {
      en: "No chart could be drawn. It takes numbers, with one row for each date or item.",
      ja: "チャートを描けませんでした。日付や項目ごとに 1 行の数値が必要です。",
    }),
  ];
}
