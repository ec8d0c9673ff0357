import { inLanguage } from "../../../core/language.ts";
import type { LabelledEvidence, Passage, SourceDocument } from "../../../core/passage.ts";
import type { RunContext } from "../../../core/run-context.ts";
import type { Cell, Column, Table } from "../../../core/table.ts";
import { presentEvidence } from "../../../evidence/present.ts";
import { parseDate } from "../../../text/dates.ts";
import { parseNumber } from "../../../text/numbers.ts";
import { verifyStatement } from "../../../verify/verify.ts";
import { gather, interleave, keep } from "../../kit/gathering.ts";
import { byModelOr } from "../../kit/stand-in.ts";
import { branchOf, type Job } from "../../kit/workflow.ts";
import { plainLines } from "../own-words.ts";
import { Extraction, extractionPrompt } from "../prompts.ts";
import type { AnalyzeState } from "../state.ts";
import { relevanceTo } from "./links.ts";

type ExtractedRow = Extraction["rows"][number];

interface CheckedRow extends Pick<ExtractedRow, "label" | "series"> {
  value: number;
  passage: LabelledEvidence;
}

const MOST_PASSAGES = 24;
const YEAR = /^(\d{4})年?$/;

function squeeze(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s*_]/g, "");
}

/** A row stands only if its passage holds its quote, label, series and value, and the verifier lets them go together. */
function checkRow(
  run: RunContext,
  row: ExtractedRow,
  unit: string | null,
  passages: readonly LabelledEvidence[],
): CheckedRow[] {
  const passage = passages.find(({ text }) => squeeze(text).includes(squeeze(row.quote)));
  const value = parseNumber(row.value)?.value;
  if (!passage || value === undefined || !squeeze(row.quote).includes(squeeze(row.value))) return [];
  const around = squeeze([passage.source.title, passage.heading, passage.text].join(" "));
  const names = [row.label, row.series ?? ""];
  if (!row.label.trim() || !names.every((name) => around.includes(squeeze(name)))) return [];

  const text = `${names.join(" ").trim()}: ${row.value}${unit && !row.value.includes(unit) ? ` ${unit}` : ""}`;
  const ruling = verifyStatement(
    { text, span: [0, text.length], form: "sentence", cites: [passage.label], links: [], context: "" },
    { evidence: [passage], input: "", lang: run.request.lang },
  );
  // A figure that the verifier could only compute is not one that the source states.
  return ruling.status === "unsupported" || ruling.calculation
    ? []
    : [{ label: row.label, series: row.series, value, passage }];
}

function labelCells(labels: readonly string[]): { type: Column["type"]; cells: Cell[] } {
  const years = labels.map((label) => YEAR.exec(label.normalize("NFKC").trim())?.[1]);
  if (years.every(Boolean)) return { type: "integer", cells: years.map(Number) };
  const dates = labels.map((label) => parseDate(label)?.iso.slice(0, 10) ?? null);
  return dates.every(Boolean) ? { type: "date", cells: dates } : { type: "text", cells: [...labels] };
}

function toTable(run: RunContext, reply: Extraction, rows: [CheckedRow, ...CheckedRow[]]): Table {
  const { lang } = run.request;
  const words = inLanguage(lang, {
    en: { year: "year", label: "item", series: "series", value: "value", source: "source" },
    ja: { year: "年", label: "項目", series: "系列", value: "値", source: "出典" },
  });
  const known = rows.map(({ passage }) => passage.text).join("\n");
  const plain = (name: string | null): string | undefined => plainLines(run, [name ?? ""], known)[0];
  const labels = labelCells(rows.map(({ label }) => label));
  const text = (name: string): Column => ({ name, type: "text", unit: null });
  const labelName = labels.type === "integer" ? words.year : (plain(reply.labelName) ?? words.label);
  const measure = plain(reply.measureName) ?? words.value;
  const unit = reply.unit && squeeze(known).includes(squeeze(reply.unit)) ? reply.unit : null;
  const hasSeries = rows.some(({ series }) => series);
  const titles = [...new Set(rows.map(({ passage }) => passage.source.title))];
  const message = inLanguage(lang, {
    en: `The rows were copied from the text of ${titles.join(", ")}, and each cell was checked against it.`,
    ja: `${titles.join("、")} の本文から抜き出した値で、各セルを原文と照合しています。`,
  });
  return {
    name: "extracted",
    source: rows[0].passage.source,
    columns: [
      { ...text(labelName), type: labels.type },
      ...(hasSeries ? [text(words.series)] : []),
      { name: measure === labelName ? words.value : measure, type: "number", unit },
      text(words.source),
    ],
    rows: rows.map(({ series, value, passage }, index) => [
      labels.cells[index] ?? null,
      ...(hasSeries ? [series] : []),
      value,
      passage.source.title,
    ]),
    notes: [{ code: "from_prose", message }],
  };
}

/** Passages with figures, from the user's documents and the pages already opened, the most relevant first. */
async function passagesFor(state: AnalyzeState, job: Job, pages: readonly SourceDocument[]): Promise<Passage[]> {
  const relevance = relevanceTo(state, job);
  const read = pages
    .flatMap(({ passages }) => passages)
    .map((passage) => ({ passage, score: relevance(`${passage.heading ?? ""} ${passage.text}`) }));
  const own = job.run.request.options.docs?.length ? await gather(branchOf(job, "prose"), state.searches) : [];
  return interleave<Passage>([own, read.sort((a, b) => b.score - a.score).map(({ passage }) => passage)])
    .filter(({ text }) => /\p{N}/u.test(text))
    .slice(0, MOST_PASSAGES);
}

/** The last resort: a model copies figures out of sentences, and code checks each cell before it is loaded. */
export async function rowsFromProse(
  state: AnalyzeState,
  job: Job,
  pages: readonly SourceDocument[],
): Promise<{ table: Table; evidence: string[] } | undefined> {
  const { run } = job;
  if (!job.models.researcher) return undefined;
  const hashes = new Set(await keep(run, await passagesFor(state, job, pages)));
  const passages = run.ledger.label([...hashes].filter((hash) => !state.evidence.includes(hash)));
  if (passages.length === 0) return undefined;
  const prompt = extractionPrompt(run.request, state, passages.map(presentEvidence));
  const reply = await byModelOr(
    job,
    "researcher",
    (model) => model.structured(run, prompt, Extraction),
    () => undefined,
  );
  if (!reply) return undefined;

  const checked = reply.rows.flatMap((row) => checkRow(run, row, reply.unit, passages));
  const dropped = reply.rows.length - checked.length;
  if (dropped > 0) {
    const message = inLanguage(run.request.lang, {
      en: `${dropped} of the rows that were copied from prose did not agree with their source, and were left out.`,
      ja: `本文から抜き出した行のうち ${dropped} 行は、原文と一致しなかったため除きました。`,
    });
    run.warn({ code: "rows_dropped", message });
  }
  const [first, ...rest] = new Map(
    checked.map((row) => [JSON.stringify([row.label, row.series, row.value]), row]),
  ).values();
  return (
    first && { table: toTable(run, reply, [first, ...rest]), evidence: checked.map(({ passage }) => passage.hash) }
  );
}
