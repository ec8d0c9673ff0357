import { inLanguage } from "../../core/language.ts";
import type { Deliverable } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { assemble, markdownOf } from "../grounding/assemble.ts";
import { ungrounded } from "../grounding/ungrounded.ts";
import { groundOrExtract, nothingFound } from "../kit/delivery.ts";
import { missedMeasures } from "../kit/measures.ts";
import { bullets } from "../kit/prompting.ts";
import { isGrounded, type Job } from "../kit/workflow.ts";
import { criterionUnmet, noDraftAccepted } from "./messages.ts";
import { isAccepted, type ReviewedDraft, type WriteState, type WriteUpdate } from "./state.ts";

const HISTORY = { name: "history.md", kind: "history" };

const LABELS = {
  en: {
    title: "Drafts as they were written, before verification",
    draft: "Draft",
    chosen: " (chosen)",
    failed: "Measured",
    mustFix: "Must fix",
    niceToHave: "Nice to have",
  },
  ja: {
    title: "下書きの履歴（検証前）",
    draft: "下書き",
    chosen: "（採用）",
    failed: "計測",
    mustFix: "要修正",
    niceToHave: "任意",
  },
};

/** What code measured outweighs what the critic thought. Of equals, the later draft has had more lessons. */
function bestOf(attempts: readonly ReviewedDraft[]): ReviewedDraft | undefined {
  return attempts
    .toReversed()
    .toSorted((a, b) => a.failed.length - b.failed.length || a.mustFix.length - b.mustFix.length)[0];
}

function history(attempts: readonly ReviewedDraft[], best: ReviewedDraft | undefined, lang: string): string {
  const labels = inLanguage(lang, LABELS);
  const entries = attempts.map((attempt, index) => {
    const findings = (["failed", "mustFix", "niceToHave"] as const).flatMap((kind) =>
      attempt[kind].map((finding) => `${labels[kind]}: ${escapeMarkdown(finding)}`),
    );
    const heading = `## ${labels.draft} ${index + 1}${attempt === best ? labels.chosen : ""}`;
    return `${heading}\n\n${attempt.draft.replace(/^/gm, "    ")}\n\n${bullets(findings)}`.trimEnd();
  });
  return `${[`# ${labels.title}`, ...entries].join("\n\n")}\n`;
}

/** Measured again at the end, since verification may have taken sentences out. */
function reportMisses(run: RunContext, text: string, { measures }: WriteState): void {
  const { lang } = run.request;
  for (const missed of missedMeasures(text, measures, lang)) {
    run.gap(criterionUnmet.notice(lang, { criterion: missed }));
  }
}

async function verified(draft: string, state: WriteState, job: Job): Promise<Deliverable> {
  const { run } = job;
  if (!isGrounded(job)) {
    reportMisses(run, draft, state);
    return ungrounded(run, draft);
  }
  const evidence = run.ledger.label(state.evidence);
  const parts = await groundOrExtract(job, { draft, evidence });
  reportMisses(run, parts.map(markdownOf).join(""), state);
  return assemble(parts, evidence, run.request.lang);
}

export async function deliver(state: WriteState, job: Job): Promise<WriteUpdate> {
  const { run } = job;
  if (isGrounded(job) && state.evidence.length === 0) return { outcome: nothingFound(job, state.queries) };

  const best = bestOf(state.attempts);
  if (best && !isAccepted(best)) run.warn(noDraftAccepted.notice(run.request.lang, {}));
  await run.files.put(HISTORY.name, history(state.attempts, best, run.request.lang));
  return { outcome: { found: true, files: [HISTORY], ...(await verified(best?.draft ?? "", state, job)) } };
}
