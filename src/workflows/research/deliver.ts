import { escapeMarkdown } from "../../text/markdown.ts";
import { citedLabels } from "../../verify/citations.ts";
import { groundOrExtract, nothingFound } from "../delivery.ts";
import { breadthOf } from "../extractive/question.ts";
import { assemble } from "../grounding/assemble.ts";
import { groundsOf } from "../grounding/ground.ts";
import { branchOf, type Job } from "../workflow.ts";
import { openPointsSection, printable, reportUnanswered, splitOpenPoints } from "./open-points.ts";
import type { ResearchState, ResearchUpdate } from "./state.ts";

const WRITERS_TITLE = /^\s*# .*\n/;
const LONGEST_TITLE = 200;

function titleOf(question: string): string {
  const [line = ""] = question.trim().split("\n");
  // Cut at a word's end, so that no figure is cut in half.
  const title = line.length > LONGEST_TITLE ? `${line.slice(0, LONGEST_TITLE).replace(/[\w,.]+$/, "")}…` : line;
  return `# ${escapeMarkdown(title)}\n\n`;
}

/** A small model answers from whatever it is shown. Where words see no link to a narrow question, it must at least cite. */
function isGuess({ draft, findings }: ResearchState, { run, earlier }: Job): boolean {
  if (earlier || breadthOf(run.request.input) === "broad") return false;
  return draft !== "" && citedLabels(draft).length === 0 && findings.some(({ unmatched }) => unmatched);
}

export async function deliver(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run } = job;
  const { input, lang } = run.request;
  const evidence = run.ledger.label(state.evidence);
  if (evidence.length === 0 || isGuess(state, job)) {
    const outcome = nothingFound(
      job,
      state.findings.flatMap((finding) => finding.queries),
    );
    return { outcome: { ...outcome, text: titleOf(input) + outcome.text } };
  }

  const grounds = groundsOf(run, { evidence });
  const { body, points } = splitOpenPoints(state.draft.replace(WRITERS_TITLE, ""), lang);
  const [checked] = await Promise.all([
    groundOrExtract(job, { draft: body, evidence }),
    reportUnanswered(branchOf(job, "unanswered"), body, printable(points, grounds)),
  ]);
  const failed = state.findings.filter(({ failure }) => failure !== undefined).map(({ title }) => title);
  const parts = [titleOf(input), ...checked, openPointsSection(printable([...points, ...failed], grounds), lang)];
  return { outcome: { found: true, ...assemble(parts, evidence, lang) } };
}
