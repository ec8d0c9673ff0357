import type { Deliverable } from "../../core/result.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { assemble } from "../grounding/assemble.ts";
import { groundsOf } from "../grounding/ground.ts";
import { printable } from "../grounding/rules.ts";
import { groundOrExtract, nothingFound, saysSomething } from "../kit/delivery.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { openPointsSection, reportUnanswered, splitOpenPoints } from "./open-points.ts";
import type { ResearchState, ResearchUpdate } from "./state.ts";

const WRITERS_TITLE = /^\s*# .*\n/;
const LONGEST_TITLE = 200;

function titleOf(question: string): string {
  const [line = ""] = question.trim().split("\n");
  // Cut at a word's end, so that no figure is cut in half.
  const title = line.length > LONGEST_TITLE ? `${line.slice(0, LONGEST_TITLE).replace(/[\w,.]+$/, "")}…` : line;
  return `# ${escapeMarkdown(title)}\n\n`;
}

function withoutAnswer({ findings }: ResearchState, job: Job, rejected?: Deliverable): ResearchUpdate {
  const queries = findings.flatMap((finding) => finding.queries);
  const outcome = nothingFound(job, queries, rejected);
  return { outcome: { ...outcome, text: titleOf(job.run.request.input) + outcome.text } };
}

export async function deliver(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run } = job;
  const { input, lang } = run.request;
  const evidence = run.ledger.label(state.evidence);
  if (evidence.length === 0) return withoutAnswer(state, job);

  const grounds = groundsOf(run, { evidence });
  const { body, points } = splitOpenPoints(state.draft.replace(WRITERS_TITLE, ""), lang);
  const [checked] = await Promise.all([
    groundOrExtract(job, { draft: body, evidence }),
    reportUnanswered(branchOf(job, "unanswered"), body, printable(points, grounds)),
  ]);
  if (!saysSomething(checked)) return withoutAnswer(state, job, assemble(checked, evidence, lang));

  const failed = state.findings.filter(({ failure }) => failure !== undefined).map(({ title }) => title);
  const parts = [titleOf(input), ...checked, openPointsSection(printable([...points, ...failed], grounds), lang)];
  return { outcome: { found: true, ...assemble(parts, evidence, lang) } };
}
