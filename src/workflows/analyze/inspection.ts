import Papa from "papaparse";
import { timesOf } from "../../analysis/charts/time.ts";
import type { ResultTable } from "../../analysis/engine.ts";
import { measuresOf, valuesOf } from "../../analysis/results/columns.ts";
import { asksForChart } from "../../analysis/wishes.ts";
import type { Notice } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import { isClaim } from "../grounding/assemble.ts";
import type { TableJob } from "../kit/table-session.ts";
import type { Job } from "../kit/workflow.ts";
import { unmetWishes } from "./charting.ts";
import { analysisFailed, chartFault, noChart, noCsv, noReasons, notDrawn, tooFewPoints } from "./messages.ts";
import type { AnalyzeState, ComputedTable, Need } from "./state.ts";

/** What code found on opening one result's files. */
export interface FileCheck {
  result: ComputedTable;
  /** Rows that its CSV file parses to; 0 when it does not. */
  rows: number;
  points: number;
  /** Charts whose PNG and SVG both open. */
  charts: ComputedTable["charts"];
}

const PNG_START = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");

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
  const measures = measuresOf(table);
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

export function inspect({ run, session }: TableJob, { results, need }: AnalyzeState): Promise<FileCheck[]> {
  return Promise.all(
    results.map(async (result) => {
      const table = (await session.recall(run, result)).tables[result.index] ?? { name: "", columns: [], rows: [] };
      const opened = await Promise.all(result.charts.map(({ name }) => opens(run, name)));
      return {
        result,
        rows: await csvRows(run, `data/${result.name}.csv`),
        points: countPoints(table, need.kind),
        charts: result.charts.filter((_, index) => opened[index]),
      };
    }),
  );
}

/** What was asked of the charts and is not in them. */
function chartGaps({ request, ledger }: RunContext, inspected: readonly FileCheck[]): Notice[] {
  const { lang } = request;
  const input = [...new Set(inspected.map(({ result }) => result.analysis.request ?? request.input))].join("\n");
  const charts = inspected.flatMap((each) => each.charts);
  const refusals = inspected.flatMap(({ result }) => result.refusals);
  if (inspected.length === 0 || refusals.length > 0) return refusals;
  if (charts.length === 0 && asksForChart(input)) return [noChart.notice(lang, {})];
  const words = unmetWishes(input, charts, ledger.label(inspected.map(({ result }) => result.evidence)));
  return words.length > 0 ? [notDrawn.notice(lang, { words })] : [];
}

/** Faults that the analyst can mend. */
export function faultsIn(run: RunContext, inspected: readonly FileCheck[]): string[] {
  const inFiles = inspected.flatMap(({ result, rows, charts }) => [
    ...(rows === 0 ? [`data/${result.name}.csv does not open, or has no rows.`] : []),
    ...charts.flatMap(({ name, faults, notes }) => [
      ...(faults.length > 0 ? [chartFault.notice("en", { file: `${name}.png`, faults }).message] : []),
      ...notes
        .filter(isClaim)
        .flatMap(({ text, markdown, problems }) =>
          markdown === null ? `“${text}”: ${problems.map(({ message }) => message).join("; ")}` : [],
        ),
    ]),
  ]);
  return [...chartGaps(run, inspected).map(({ message }) => message), ...inFiles];
}

export function shortfall(inspected: readonly FileCheck[], { points: needed }: Need, lang: string): Notice | undefined {
  const found = Math.max(...inspected.map(({ points }) => points));
  return inspected.length === 0 || needed === null || found >= needed
    ? undefined
    : tooFewPoints.notice(lang, { needed, found });
}

/** All that was asked for and is missing, as things stand. */
export function openGaps({ run, sources }: Job, state: AnalyzeState, inspected: readonly FileCheck[]): Notice[] {
  const { lang } = run.request;
  const lacksReasons = state.reasons.length > 0 && state.background.length === 0 && inspected.length > 0;
  return [
    ...state.missing,
    shortfall(inspected, state.need, lang),
    state.failures.length > 0 && analysisFailed.notice(lang, {}),
    inspected.some(({ rows }) => rows === 0) && noCsv.notice(lang, {}),
    lacksReasons && noReasons.notice(lang, { searched: sources !== undefined }),
    ...chartGaps(run, inspected),
  ].flatMap((gap) => gap || []);
}
