// A deep report's sections, each written and checked on its own.
import { escapeMarkdown } from "../../text/markdown.ts";
import { markdownOf, type TextPart } from "../grounding/assemble.ts";
import { groundParts } from "../grounding/ground.ts";
import { omit } from "../grounding/parts.ts";
import { writeDraft } from "../kit/drafting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { takeCharts } from "./charts.ts";
import { aimFor } from "./length.ts";
import { evidenceOf, materialOf } from "./material.ts";
import { splitOpenPoints } from "./open-points.ts";
import { sectionPrompt } from "./prompts/writer.ts";
import { tokensOf } from "./reading.ts";
import type { PlannedSection, ResearchState, ResearchUpdate, WrittenSection } from "./state.ts";

/** Of the report's length. The summary and the conclusion have the rest. */
export const BODY_SHARE = 0.87;
/** What a section usually takes: it is written, read by the judge in a few batches, repaired and read again. */
const USUAL = { calls: 6, readings: 4, outputTokens: 6000 };

export function sectionsToWrite({ outline }: ResearchState): PlannedSection[] {
  return outline.filter(({ evidence }) => evidence.length > 0);
}

/** Under the outline's heading, whatever headings the writer gave it. */
function underHeading(title: string, body: string): string {
  const text = body
    .trim()
    .replace(/^#{1,2} .*\n+/, "")
    .replace(/^#{1,2} /gm, "### ");
  return `## ${escapeMarkdown(title)}\n\n${text}\n`;
}

function provedText(parts: readonly TextPart[]): string {
  const proved = omit(parts, ({ kind, status }) => kind === "fact" && status !== "supported");
  return proved.map(markdownOf).join("").trim();
}

async function writeSection(state: ResearchState, job: Job, section: PlannedSection): Promise<WrittenSection> {
  const { run } = job;
  const { title } = section;
  const all = sectionsToWrite(state);
  const evidence = evidenceOf(state, run, section.evidence);
  // Length follows evidence, but less than in proportion.
  const weightOf = (one: PlannedSection): number => Math.sqrt(one.evidence.length);
  const share = (BODY_SHARE * weightOf(section)) / all.reduce((sum, one) => sum + weightOf(one), 0);
  const aim = aimFor(state, job, { share, materialTokens: tokensOf(evidence) });
  const written = await byModelOr(
    job,
    "writer",
    (model) => writeDraft(run, model, sectionPrompt(state, job, section, materialOf(evidence), aim)),
    () => "",
  );
  if (!written) return { title, parts: [], open: [], charts: [] };

  const { body, points } = splitOpenPoints(written, run.request.lang);
  const { draft, charts } = takeCharts(underHeading(title, body));
  const parts = await groundParts(job, { draft, evidence });
  const text = provedText(parts);
  if (text) run.emit({ type: "section", index: all.indexOf(section), total: all.length, title, text });
  return { title, parts, open: points, charts };
}

/** How many sections the budget can see through. Starting more would leave all of them half checked. */
function affordable(state: ResearchState, job: Job, waiting: readonly PlannedSection[]): number {
  const sizes = waiting.map((section) => tokensOf(evidenceOf(state, job.run, section.evidence)));
  const tokens = { input: USUAL.readings * Math.max(...sizes), output: USUAL.outputTokens };
  const left = job.run.budgetLeft();
  const times = Math.min(
    left.calls / USUAL.calls,
    left.tokens / (tokens.input + tokens.output),
    left.costUsd / (job.models.writer?.cost(tokens) || Number.MIN_VALUE),
  );
  return Math.max(1, Math.floor(times));
}

/** All at once, unless the budget is tight. They share one node, so that their steps keep their keys either way. */
export async function writeSections(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const waiting = sectionsToWrite(state);
  const sections: WrittenSection[] = [];
  while (waiting.length > 0) {
    const started = waiting
      .splice(0, affordable(state, job, waiting))
      .map((section, index) => writeSection(state, branchOf(job, `section${sections.length + index}`), section));
    sections.push(...(await Promise.all(started)));
  }
  return { sections };
}
