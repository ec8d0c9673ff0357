import { isWorthAChart } from "../../analysis/charts/defaults.ts";
import { figureReplaced } from "../../analysis/charts/messages.ts";
import { toCsv } from "../../analysis/csv.ts";
import type { Analysis, ResultTable, Success, TableDescription, TableInfo } from "../../analysis/engine.ts";
import { NO_ROWS, presentOutcome } from "../../analysis/material.ts";
import { printResult, resultEvidence } from "../../analysis/results/evidence.ts";
import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { ResultFile } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import type { TableJob } from "../kit/table-session.ts";
import { type ChartSubject, drawCharts, soundFigures } from "./charting.ts";
import { workToRevise } from "./handover.ts";
import { uniqueName } from "./inputs.ts";
import { checkedName, checkedTitle, titleFromRequest } from "./own-words.ts";
import { creditFor } from "./reporting/method.ts";
import { scriptOf, wholeCode } from "./script.ts";
import type { AnalyzeState, ComputedTable, FailedCode } from "./state.ts";

/** Code that gave a result, with the tables that it read. A model's code has them profiled. */
interface Ran extends Pick<ComputedTable, "step" | "analysis"> {
  outcome: Success;
  read: (TableInfo | TableDescription)[];
}

const MOST_TABLES_OF_A_CELL = 4;
const SLOW_CODE_MS = 100;

/** What the sources call their tables and columns. A title may repeat the figures in these, as in 10年金利. */
function namesIn(read: readonly TableInfo[]): string {
  return read
    .flatMap(({ title, source, columns }) => [title, source.title, ...columns.map(({ name }) => name)])
    .join("\n");
}

/** A title may say when the data is from, though the result has no column of dates. */
function periodsIn({ read, outcome }: Ran): string {
  const spans = read
    .flatMap((table) => ("sample" in table ? table.columns : []))
    .flatMap((column) => (column.type.startsWith("date") ? [column.min, column.max] : []));
  const years = outcome.lineage.filters.join(" ").match(/\b(?:19|20)\d\d\b(?!\.)/g) ?? [];
  return [...spans.map((date) => String(date ?? "").slice(0, 10)), ...years].join("\n");
}

function problemWith(outcome: Success): string | undefined {
  if (outcome.tables.length === 0) {
    return `It gave no table. End the cell with a DataFrame. Its output was:\n${presentOutcome(outcome)}`;
  }
  if (outcome.tables.every(({ rows }) => rows.flat().every((cell) => cell === null))) return NO_ROWS;
  return undefined;
}

/** What a title may take its figures from: the tables of the same code, and the sources' names and dates. */
function basisOf(ran: Ran, grounds: readonly string[], lang: string): LabelledEvidence[] {
  const { tables, lineage } = ran.outcome;
  const texts = tables
    .slice(0, MOST_TABLES_OF_A_CELL)
    .filter(({ rows }) => rows.length > 0)
    .map((table) => printResult(table, lineage, lang).text);
  return [...texts, [namesIn(ran.read), periodsIn(ran), ...grounds].join("\n")].map((text, at) => ({
    kind: at < texts.length ? "table" : "passage",
    source: { uri: "query:title", title: "" },
    text,
    hash: "",
    label: `E${at + 1}`,
  }));
}

/** Stores files under one name, one for each kind: charts/sales.png and charts/sales.svg. */
async function saveFiles(
  run: RunContext,
  stem: string,
  contents: Record<string, string | Uint8Array>,
): Promise<ResultFile[]> {
  for (const [kind, content] of Object.entries(contents)) await run.files.put(`${stem}.${kind}`, content);
  return Object.keys(contents).map((kind) => ({ name: `${stem}.${kind}`, kind }));
}

/** One table of a result, and what its visit knows. */
interface Delivery extends Pick<ComputedTable, "name" | "index">, Pick<ChartSubject, "grounds" | "isBest"> {
  table: ResultTable;
  /** The run's evidence so far, in the order of its labels. */
  known: string[];
  background: readonly string[];
}

/** Makes the evidence, the charts and the files of one result table, all from the same rows. */
async function deliver(
  job: TableJob,
  ran: Ran,
  { known, background, index, ...delivery }: Delivery,
): Promise<ComputedTable> {
  const { run } = job;
  const { step, analysis, outcome, read } = ran;
  const { name, table, grounds } = delivery;
  const { lang, input } = run.request;
  const origin = [...new Set(outcome.lineage.tables.map(({ source }) => source.title))].join(", ") || "--sql";
  const credit = [...new Set(read.map((info) => creditFor(info, lang)))].join(", ") || origin;
  const basis = analysis.exempt ? [] : basisOf(ran, grounds, lang);
  const title =
    (analysis.exempt ? analysis.title : checkedTitle(run, analysis.title, basis)) ?? titleFromRequest(input);
  const source = {
    uri: `query:${name}`,
    title: inLanguage(lang, { en: `${title} (computed from ${origin})`, ja: `${title}（${origin} から計算）` }),
  };
  const focus = analysis.charts.flatMap(({ y, secondAxis }) => [...y, ...secondAxis]);
  const [evidence = ""] = await run.ledger.add([
    await resultEvidence(run, { ...table, focus }, { lineage: outcome.lineage, source, code: wholeCode(analysis) }),
  ]);

  const labelled = run.ledger.label([...new Set([...known, evidence])]);
  const citable = [evidence, ...background].flatMap((hash) => labelled.filter((item) => item.hash === hash));
  const subject = { ...delivery, analysis, title, credit, basis, citable };
  const figures = index === 0 ? soundFigures(run, outcome.figures, subject) : [];
  const isDrawnByCell = figures.length > 0 || (outcome.figures.length > 0 && index > 0);
  const { pictures, refusals } = isDrawnByCell ? { pictures: figures, refusals: [] } : await drawCharts(job, subject);
  const dropped = outcome.figures.length > 0 && !isDrawnByCell ? [figureReplaced.notice("en", {})] : [];

  const result: ComputedTable = { name, title, step, analysis, index, evidence, refusals, charts: [], files: [] };
  for (const [at, { png, svg, ...chart }] of pictures.entries()) {
    const stem = `charts/${name}${at > 0 ? `.${at + 1}` : ""}`;
    result.files.push(...(await saveFiles(run, stem, { png, svg })));
    result.charts.push({ ...chart, name: stem, faults: [...dropped, ...chart.faults] });
  }
  result.files.push(
    ...(await saveFiles(run, `data/${name}`, { csv: toCsv(table) })),
    ...(await saveFiles(run, `code/${name}`, {
      [analysis.engine === "sql" ? "sql" : "py"]: scriptOf(analysis, name, outcome),
    })),
  );
  return result;
}

/** The texts in which a real-world constant, such as a tax rate, counts as having a source. */
export async function constantsFrom(job: TableJob, state: AnalyzeState): Promise<string[]> {
  const { request, ledger } = job.run;
  const passages = ledger.label(state.evidence).filter(({ kind }) => kind === "passage");
  const earlier = (await workToRevise(job))?.requests ?? [];
  return [...earlier, request.input, request.options.instructions ?? "", ...passages.map(({ text }) => text)];
}

/** Loads Vega while slow code runs. Begun at once, that would hold up sending the code. A fault shows on drawing. */
function readyingCharts<T>(running: Promise<T>, lang: string): Promise<T> {
  const ready = async (): Promise<void> => (await import("../../analysis/charts/draw.ts")).rehearse(lang);
  const timer = setTimeout(() => ready().catch(() => {}), SLOW_CODE_MS);
  return running.finally(() => clearTimeout(timer));
}

/** Runs each analysis. One that fails, or whose figures have no source, comes back as a failure. */
export async function compute(
  job: TableJob,
  state: AnalyzeState,
  analyses: readonly Analysis[],
): Promise<{ results: ComputedTable[]; failures: FailedCode[] }> {
  const { run, session } = job;
  const { lang } = run.request;
  const { tables } = await (analyses.every(({ exempt }) => exempt) ? session.list(run) : session.describe(run));
  const grounds = await constantsFrom(job, state);
  const succeeded: Ran[] = [];
  const failures: FailedCode[] = [];

  for (const proposed of analyses) {
    const after = proposed.after?.filter((cell) => !failures.some(({ code }) => code === cell));
    const analysis = { ...proposed, after };
    const { step, outcome } = await readyingCharts(session.run(run, analysis, grounds), lang);
    const read = tables.filter(({ name }) => outcome.ok && outcome.lineage.tables.some((used) => used.name === name));
    const problem = outcome.ok ? problemWith(outcome) : outcome.message;
    if (!outcome.ok || problem) failures.push({ code: analysis.code, problem: problem ?? "" });
    else succeeded.push({ step, analysis, outcome, read });
  }

  // Where the request asks for a chart and no analysis describes one, the result that suits one best gets it.
  const suited =
    succeeded.find(({ analysis }) => analysis.charts.length > 0) ??
    succeeded.find(({ outcome }) => outcome.tables.slice(0, 1).some(isWorthAChart)) ??
    succeeded[0];
  const results: ComputedTable[] = [];
  for (const ran of succeeded) {
    const { analysis, outcome } = ran;
    for (const [index, table] of outcome.tables.slice(0, MOST_TABLES_OF_A_CELL).entries()) {
      if (table.rows.length === 0) continue;
      const wanted = checkedName(table.name === "result" ? analysis.name : table.name);
      const name = uniqueName(
        wanted,
        results.map((result) => result.name),
        "-",
      );
      const known = [...state.evidence, ...results.map(({ evidence }) => evidence)];
      const isBest = ran === suited && index === 0;
      results.push(
        await deliver(job, ran, { name, index, table, grounds, isBest, known, background: state.background }),
      );
    }
  }
  return { results, failures };
}
