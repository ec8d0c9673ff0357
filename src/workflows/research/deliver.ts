import type { RootContent } from "mdast";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import { escapeMarkdown, parseMarkdown } from "../../text/markdown.ts";
import { splitStatements } from "../../verify/statements.ts";
import { groundOrExtract, nothingFound } from "../delivery.ts";
import { assemble } from "../grounding/assemble.ts";
import { groundsOf } from "../grounding/ground.ts";
import { inventsNothing } from "../grounding/rules.ts";
import type { Job } from "../workflow.ts";
import { labelsIn } from "./labels.ts";
import type { ResearchState, ResearchUpdate } from "./state.ts";

const LONGEST_TITLE = 200;

function titleOf(question: string): string {
  const [line = ""] = question.trim().split("\n");
  // Cut at a word's end, so that no figure is cut in half.
  const title = line.length > LONGEST_TITLE ? `${line.slice(0, LONGEST_TITLE).replace(/[\w,.]+$/, "")}…` : line;
  return `# ${escapeMarkdown(title)}\n\n`;
}

/** Takes out the writer's title, and its list of what is not known: that states no facts, so it is not marked. */
function divide(draft: string, unknownHeading: string): { body: string; unknowns: string } {
  const headings = parseMarkdown(draft).children.filter((node) => node.type === "heading");
  const start = (node?: RootContent): number => node?.position?.start.offset ?? draft.length;
  const end = (node?: RootContent): number => node?.position?.end.offset ?? draft.length;
  const at = headings.findIndex((node) =>
    draft.slice(start(node), end(node)).toLowerCase().includes(unknownHeading.toLowerCase()),
  );
  const [heading, next] = at < 0 ? [] : headings.slice(at);
  const body = draft.slice(0, start(heading)) + draft.slice(start(next));
  return { body: body.replace(/^\s*# .*\n/, ""), unknowns: draft.slice(end(heading), start(next)) };
}

function unknownsSection(run: RunContext, state: ResearchState, written: string, evidence: LabelledEvidence[]): string {
  const grounds = groundsOf(run, { evidence });
  const items = [
    ...splitStatements(written)
      .map((statement) => statement.text)
      .filter((text) => !/^(none|nothing|n\/a|(特に)?なし)\W*$/i.test(text)),
    ...state.findings.filter((finding) => finding.failure !== undefined).map((finding) => finding.title),
  ];
  const lines = [...new Set(items)]
    .map((item) => `- ${escapeMarkdown(item)}\n`)
    .filter((line) => inventsNothing(splitStatements(line), grounds));
  return lines.length > 0 ? `\n\n## ${labelsIn(run.request.lang).unknown}\n\n${lines.join("")}` : "";
}

export async function deliver(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run } = job;
  const { input, lang } = run.request;
  const evidence = run.ledger.label(state.evidence);
  if (evidence.length === 0) {
    const outcome = nothingFound(
      job,
      state.findings.flatMap((finding) => finding.queries),
    );
    return { outcome: { ...outcome, text: titleOf(input) + outcome.text } };
  }
  const { body, unknowns } = divide(state.draft, labelsIn(lang).unknown);
  const parts = [
    titleOf(input),
    ...(await groundOrExtract(job, { draft: body, evidence })),
    unknownsSection(run, state, unknowns, evidence),
  ];
  return { outcome: { found: true, ...assemble(parts, evidence, lang) } };
}
