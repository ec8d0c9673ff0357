import { inLanguage } from "../../../core/language.ts";
import type { LabelledEvidence, Passage, SourceDocument } from "../../../core/passage.ts";
import type { RunContext } from "../../../core/run-context.ts";
import type { Cell, Column, Table } from "../../../core/table.ts";
import { presentEvidence } from "../../../evidence/present.ts";
import { parseDate } from "../../../text/dates.ts";
import { parseNumber } from "../../../text/numbers.ts";
import { parseYear } from "../../../text/periods.ts";
import { proveEach } from "../../grounding/ground.ts";
import { gather, interleave, keep } from "../../kit/gathering.ts";
import { byModelOr } from "../../kit/stand-in.ts";
import { branchOf, type Job } from "../../kit/workflow.ts";
import { copiedFromProse, rowsDropped } from "../messages.ts";
import { plainLines } from "../own-words.ts";
import { Extraction, extractionPrompt } from "../prompts.ts";
import type { AnalyzeState } from "../state.ts";

type ExtractedRow = Extraction["rows"][number];

interface CheckedRow extends Pick<ExtractedRow, "label" | "series"> {
  value: number;
  passage: LabelledEvidence;
}

const MOST_PASSAGES = 24;

function squeeze(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s*_]/g, "");
}

/** A row with its passage, if that holds its quote, label, series and value. */
function locate(
  row: ExtractedRow,
  passages: readonly LabelledEvidence[],
): (ExtractedRow & { passage: LabelledEvidence })[] {
  const passage = passages.find(({ text }) => squeeze(text).includes(squeeze(row.quote)));
  if (!passage || !row.label.trim() || !squeeze(row.quote).includes(squeeze(row.value))) return [];
  const around = squeeze([passage.source.title, passage.heading, passage.text].join(" "));
  return [row.label, row.series ?? ""].every((name) => around.includes(squeeze(name))) ? [{ ...row, passage }] : [];
}

/** Whether the quote holds the row's names and no other number, so that its value can be nobody else's. */
function isPlainInQuote({ quote, label, series, value }: ExtractedRow): boolean {
  const pieces = [value, label, series ?? ""].map(squeeze);
  const rest = pieces.reduce((text, piece) => text.replace(piece, " "), squeeze(quote));
  return pieces.every((piece) => squeeze(quote).includes(piece)) && !/\d/.test(rest);
}

/** A row stands where its quote leaves no doubt, or where it is proved like a sentence. */
async function checkRows(
  job: Job,
  { rows, unit }: Extraction,
  passages: readonly LabelledEvidence[],
): Promise<CheckedRow[]> {
  const located = rows.flatMap((row) => locate(row, passages));
  const doubtful = located.filter((row) => !isPlainInQuote(row));
  const sentences = doubtful.map(({ label, series, value, passage }) => ({
    text: `${[label, series].filter(Boolean).join(" ")}: ${value}${unit && !value.includes(unit) ? ` ${unit}` : ""}`,
    evidence: [passage],
  }));
  const rulings = sentences.length > 0 ? await proveEach(branchOf(job, "rows"), sentences) : [];
  return located.flatMap((row) => {
    const [value, ruling] = [parseNumber(row.value)?.value, rulings[doubtful.indexOf(row)]];
    // A figure that the verifier could only compute is not one that the source states.
    const stands = !ruling || (ruling.status === "supported" && !ruling.calculation);
    return stands && value !== undefined ? [{ ...row, value }] : [];
  });
}

function labelCells(labels: readonly string[]): { type: Column["type"]; cells: Cell[] } {
  const years = labels.map((label) => parseYear(label)?.year);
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
    notes: [copiedFromProse.notice(lang, { titles })],
  };
}

/** Passages with figures, from the user's documents and the pages already opened, the most relevant first. */
async function passagesFor(state: AnalyzeState, job: Job, pages: readonly SourceDocument[]): Promise<Passage[]> {
  const read = await job.relevance.rank(
    job.run,
    job.run.request.input,
    pages.flatMap(({ passages }) => passages),
  );
  const own = job.run.request.options.docs?.length ? await gather(branchOf(job, "prose"), state.searches) : [];
  return interleave<Passage>([own, read])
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

  const checked = await checkRows(job, reply, passages);
  const dropped = reply.rows.length - checked.length;
  if (dropped > 0) run.warn(rowsDropped.notice(run.request.lang, { count: dropped }));
  const [first, ...rest] = new Map(
    checked.map((row) => [JSON.stringify([row.label, row.series, row.value]), row]),
  ).values();
  return (
    first && { table: toTable(run, reply, [first, ...rest]), evidence: checked.map(({ passage }) => passage.hash) }
  );
}
