// What every report gets once its text is checked: a title, charts, counts of sources, footnotes, and its gaps.
import type { LabelledEvidence } from "../../core/passage.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { stripCitations } from "../../verify/statements/citations.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import { assemble, isClaim, markdownOf, type TextPart } from "../grounding/assemble.ts";
import { groundsOf } from "../grounding/ground.ts";
import { printable } from "../grounding/rules.ts";
import { nothingFound, saysSomething } from "../kit/delivery.ts";
import type { Job } from "../kit/workflow.ts";
import { type ChartRequest, withCharts } from "./charts.ts";
import { checkLength } from "./length.ts";
import { labelsIn, notAnswered } from "./messages.ts";
import type { ResearchState, ResearchUpdate } from "./state.ts";

const LONGEST_TITLE = 200;

interface Opening {
  /** The writer's, not yet checked. */
  title?: string;
  /** How an earlier version of the report said that the question was understood. */
  understood?: string;
}

interface CheckedReport extends Opening {
  parts: readonly TextPart[];
  /** How many independent sources bear a sentence out, by its text. */
  support?: ReadonlyMap<string, number>;
  charts?: readonly ChartRequest[];
  /** What the question asks for and the sources leave open. */
  unanswered?: readonly string[];
}

function understoodPrefix(lang: string): string {
  return `> **${labelsIn(lang).understood}** `;
}

/** Takes off what stands above a draft's first section. */
export function takeOpening(draft: string, lang: string): Opening & { body: string } {
  const rest = draft.trim().split("\n");
  const take = (prefix: string): string | undefined => {
    while (rest[0]?.trim() === "") rest.shift();
    return rest[0]?.startsWith(prefix) ? rest.shift() : undefined;
  };
  const [heading, understood] = [take("# "), take(understoodPrefix(lang))];
  return { title: heading && splitStatements(heading)[0]?.text, understood, body: rest.join("\n") };
}

function questionAsTitle(question: string): string {
  const [line = ""] = question.trim().split("\n");
  // Cut at a word's end, so that no figure is cut in half.
  return line.length > LONGEST_TITLE ? `${line.slice(0, LONGEST_TITLE).replace(/[\w,.]+$/, "")}…` : line;
}

/** The title, and what was assumed. They are held to the evidence that is cited, as only that travels with a report. */
function openingOf(state: ResearchState, job: Job, report: CheckedReport, cited: LabelledEvidence[]): TextPart[] {
  const { run, earlier } = job;
  const { input, lang, options } = run.request;
  const grounds = groundsOf(run, { evidence: cited });
  const sourced = (texts: string[]): string[] =>
    printable(texts.map((text) => stripCitations(text).trim()).filter(Boolean), grounds);
  const question = (options.revise && earlier?.result.input) || input;
  const [title = questionAsTitle(question)] = sourced([report.title ?? ""]);
  const assumed = sourced(state.understanding.open.map(({ assumption }) => assumption))
    .map(escapeMarkdown)
    .filter((assumption) => !report.understood?.includes(assumption))
    .join(" ");
  const understood = [report.understood ?? (assumed && understoodPrefix(lang).trim()), assumed].join(" ").trim();
  return [`# ${escapeMarkdown(title)}\n\n`, ...(understood ? [{ computed: understood }, "\n\n"] : [])];
}

function withSupport({ parts, support }: CheckedReport): TextPart[] {
  return parts.map((part) => {
    const count = isClaim(part) && part.status === "supported" ? (support?.get(part.text) ?? 0) : 0;
    return isClaim(part) && count > 1 ? { ...part, independentSources: count } : part;
  });
}

export async function finish(state: ResearchState, job: Job, report: CheckedReport): Promise<ResearchUpdate> {
  const { run } = job;
  const { input, lang } = run.request;
  const evidence = run.ledger.label(state.evidence);
  if (!saysSomething(report.parts)) {
    const queries = state.findings.flatMap((finding) => finding.queries);
    const outcome = nothingFound(job, queries, assemble(report.parts, evidence, lang));
    return { outcome: { ...outcome, text: `# ${escapeMarkdown(questionAsTitle(input))}\n\n${outcome.text}` } };
  }

  const labels = new Set(report.parts.filter(isClaim).flatMap(({ quotes }) => quotes.map(({ label }) => label)));
  const cited = evidence.filter(({ label }) => labels.has(label));
  for (const asked of report.unanswered ?? []) {
    const [point = input] = printable([asked], groundsOf(run, { evidence }));
    run.gap(notAnswered.notice(lang, { point }));
  }
  checkLength(state, job, report.parts.map(markdownOf).join(""));

  const charted = await withCharts(job, withSupport(report), report.charts ?? [], cited);
  const parts = [...openingOf(state, job, report, cited), ...charted.parts];
  return { outcome: { found: true, ...assemble(parts, evidence, lang), files: charted.files } };
}
