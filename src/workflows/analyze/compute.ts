import type { Analysis } from "../../analysis/analysis.ts";
import { isMeasure } from "../../analysis/charts/description.ts";
import { faultsOf } from "../../analysis/charts/facts.ts";
import { toCsv } from "../../analysis/csv.ts";
import type { Figure, ResultTable, Success, TableDescription, TableInfo } from "../../analysis/engine.ts";
import { chartTypeIn } from "../../analysis/matching/vocabulary.ts";
import { NO_ROWS, presentOutcome } from "../../analysis/material.ts";
import { resultText } from "../../analysis/results/evidence.ts";
import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { ResultFile } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import type { TableJob } from "../kit/table-session.ts";
import { uniqueName } from "./inputs.ts";
import { checkedName, checkedTitle, titleFromRequest } from "./own-words.ts";
import { creditFor } from "./reporting/method.ts";
import { scriptOf, wholeCode } from "./script.ts";
import type { AnalyzeState, Computed, FailedCode } from "./state.ts";

interface Picture {
  title: string;
  svg: string;
  png: Uint8Array;
  faults: string[];
}

/** Code that gave a result, with the tables that it read. A model's code has them profiled. */
interface Ran extends Pick<Computed, "step" | "analysis"> {
  outcome: Success;
  read: (TableInfo | TableDescription)[];
}

const DROPPED_FIGURE = "a stand-in for the cell's figure, which was empty or showed a number that is in no result";
const MOST_CANDIDATES = 3;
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

function isWorthAChart(table: ResultTable): boolean {
  return table.rows.length > 1 && table.columns.some((column) => isMeasure(table, column));
}

function problemWith(outcome: Success): string | undefined {
  if (outcome.tables.length === 0) {
    return `It gave no table. End the cell with a DataFrame. Its output was:\n${presentOutcome(outcome)}`;
  }
  if (outcome.tables.every(({ rows }) => rows.flat().every((cell) => cell === null))) return NO_ROWS;
  return undefined;
}

/** matplotlib's figures, less those with no marks or with a text that the result does not bear out. */
function soundFigures(
  run: RunContext,
  figures: readonly Figure[],
  title: string,
  evidence: LabelledEvidence[],
): Picture[] {
  const holds = (text: string): boolean => !/\d|:\/\//.test(text) || checkedTitle(run, text, evidence) !== undefined;
  return figures
    .filter(({ facts }) => facts.marks > 0 && facts.texts.every(holds))
    .map(({ png, svg, facts }) => ({
      title: checkedTitle(run, facts.title, evidence) ?? title,
      svg,
      png: Buffer.from(png, "base64"),
      faults: faultsOf({ ...facts, overlapping: [] }),
    }));
}

async function saveFiles(
  run: RunContext,
  { name, analysis }: Pick<Computed, "name" | "analysis">,
  { table, outcome }: { table: ResultTable; outcome: Success },
  pictures: Picture[],
): Promise<Pick<Computed, "charts" | "files">> {
  const files: ResultFile[] = [];
  const save = async (stem: string, kind: string, content: string | Uint8Array): Promise<void> => {
    files.push({ name: `${stem}.${kind}`, kind });
    await run.files.put(`${stem}.${kind}`, content);
  };
  const charts: Computed["charts"] = [];
  for (const [index, { title, png, svg, faults }] of pictures.entries()) {
    const stem = `charts/${name}${index > 0 ? `.${index + 1}` : ""}`;
    await save(stem, "png", png);
    await save(stem, "svg", svg);
    charts.push({ name: stem, title, faults });
  }
  await save(`data/${name}`, "csv", toCsv(table));
  await save(`code/${name}`, analysis.engine === "sql" ? "sql" : "py", scriptOf(analysis, name, outcome));
  return { charts, files };
}

/** Makes the evidence, the chart and the files of one result table, all from the same rows. */
async function deliver(
  run: RunContext,
  ran: Ran,
  { name, index, table, isCharted }: Pick<Computed, "name" | "index"> & { table: ResultTable; isCharted: boolean },
): Promise<Computed> {
  const { step, analysis, outcome, read } = ran;
  const made = { name, step, analysis, index };
  const { lang, input } = run.request;
  const text = resultText(table, outcome.lineage, lang);
  const origin = [...new Set(outcome.lineage.tables.map(({ source }) => source.title))].join(", ") || "--sql";
  const credit = [...new Set(read.map((info) => creditFor(info, lang)))].join(", ") || origin;
  const uri = `query:${name}`;
  const others = outcome.tables
    .slice(0, MOST_TABLES_OF_A_CELL)
    .filter((other) => other !== table && other.rows.length > 0);
  const texts = [text, ...others.map((other) => resultText(other, outcome.lineage, lang))];
  const basis = [...texts, `${namesIn(read)}\n${periodsIn(ran)}`].map((each, at): LabelledEvidence => {
    return {
      kind: at < texts.length ? "table" : "passage",
      source: { uri, title: origin },
      text: each,
      hash: "",
      label: `E${at + 1}`,
    };
  });
  const check = (title: string): string | undefined => (analysis.exempt ? title : checkedTitle(run, title, basis));
  const title = check(analysis.title) ?? titleFromRequest(input);

  let pictures = index === 0 ? soundFigures(run, outcome.figures, title, basis) : [];
  const drawnByCell = outcome.figures.length > 0 && index > 0;
  if (pictures.length === 0 && !drawnByCell && isCharted) {
    const { drawChart } = await import("../../analysis/charts/draw.ts");
    const candidates = analysis.charts
      .slice(0, MOST_CANDIDATES)
      .map((chart) => ({ ...chart, title: check(chart.title) ?? title }));
    // A model has read the request, and knows which of its results the type was meant for.
    const type = analysis.exempt ? chartTypeIn(input) : undefined;
    const chart = await drawChart(table, { candidates, type, title, source: credit, notes: analysis.notes, lang });
    const dropped = outcome.figures.length > 0 ? [DROPPED_FIGURE] : [];
    pictures = chart
      ? [{ ...chart, title: chart.description.title, faults: [...dropped, ...faultsOf(chart.facts)] }]
      : [];
  }

  const source = {
    uri,
    title: inLanguage(lang, { en: `${title} (computed from ${origin})`, ja: `${title}（${origin} から計算）` }),
  };
  const [evidence = ""] = await run.ledger.add([{ kind: "table", source, text, derivation: wholeCode(analysis) }]);
  return { ...made, title, evidence, ...(await saveFiles(run, made, { table, outcome }, pictures)) };
}

/** The texts in which a real-world constant, such as a tax rate, counts as having a source. */
export function constantsFrom({ request, ledger }: RunContext, state: AnalyzeState): string[] {
  const passages = ledger.label(state.evidence).filter(({ kind }) => kind === "passage");
  return [request.input, request.options.instructions ?? "", ...passages.map(({ text }) => text)];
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
): Promise<{ results: Computed[]; failures: FailedCode[] }> {
  const { run, session } = job;
  const { lang } = run.request;
  const { tables } = await (analyses.every(({ exempt }) => exempt) ? session.list(run) : session.describe(run));
  const succeeded: Ran[] = [];
  const failures: FailedCode[] = [];

  for (const proposed of analyses) {
    const after = proposed.after?.filter((cell) => !failures.some(({ code }) => code === cell));
    const analysis = { ...proposed, after };
    const { step, outcome } = await readyingCharts(session.run(run, analysis, constantsFrom(run, state)), lang);
    const read = tables.filter(({ name }) => outcome.ok && outcome.lineage.tables.some((used) => used.name === name));
    const problem = outcome.ok ? problemWith(outcome) : outcome.message;
    if (!outcome.ok || problem) failures.push({ code: analysis.code, problem: problem ?? "" });
    else succeeded.push({ step, analysis, outcome, read });
  }

  // One row of statistics makes a poor chart, so code draws it only where there is nothing else to draw.
  const hasBetter = succeeded.some(({ outcome }) => outcome.tables.slice(0, 1).some(isWorthAChart));
  const results: Computed[] = [];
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
      const isCharted = table.rows.length > 1 || analysis.charts.length > 0 || !hasBetter;
      results.push(await deliver(run, ran, { name, index, table, isCharted }));
    }
  }
  return { results, failures };
}
