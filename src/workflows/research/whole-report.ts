// A report that is drafted and checked in one piece.
import { reopen } from "../grounding/reopen.ts";
import { groundOrExtract } from "../kit/delivery.ts";
import { writeDraft } from "../kit/drafting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { takeCharts } from "./charts.ts";
import { finish, takeOpening } from "./finish.ts";
import { countSupport } from "./independence.ts";
import { aimFor } from "./length.ts";
import { evidenceInOrder, materialOf } from "./material.ts";
import { notAnswered } from "./messages.ts";
import { takeAsked } from "./open-points.ts";
import { reportPrompt } from "./prompts/writer.ts";
import { tokensOf } from "./reading.ts";
import type { ResearchState, ResearchUpdate } from "./state.ts";

/** Drafts the whole report in one reply. */
export async function write(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run } = job;
  // With nothing to write from, a model would write from memory.
  if (state.evidence.length === 0) return {};
  const draft = await byModelOr(
    job,
    "writer",
    (model) => {
      const evidence = evidenceInOrder(state, run);
      const aim = aimFor(state, job, { materialTokens: tokensOf(evidence) });
      return writeDraft(run, model, reportPrompt(state, job, materialOf(evidence), aim));
    },
    () => "",
  );
  return { draft };
}

/** The text up to its second heading. */
function summaryOf(draft: string): string {
  return draft.trimStart().split(/\n(?=#{1,2} )/)[0] ?? "";
}

/** Checks and delivers a report that was drafted or revised as a whole. */
export async function deliver(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run } = job;
  const evidence = run.ledger.label(state.evidence);
  if (evidence.length === 0) return finish(state, job, { parts: [] });

  const { body, ...opening } = takeOpening(state.draft, run.request.lang);
  const { draft: unmarked, asked } = takeAsked(body);
  const { draft, charts } = takeCharts(unmarked);
  const revised = run.request.options.revise ? job.earlier?.result : undefined;
  const [parts, support] = await Promise.all([
    groundOrExtract(job, { draft, evidence, checked: revised && reopen(revised).checked }),
    countSupport(branchOf(job, "support"), summaryOf(draft), evidence, revised?.claims),
  ]);
  // What the earlier version could not answer is still missing for as long as the report says so.
  const stillOpen = (revised?.gaps ?? [])
    .flatMap(({ code, values }) => (code === notAnswered.code && values ? String(values.point) : []))
    .filter((point) => draft.includes(point));
  return finish(state, job, { ...opening, parts, support, charts, unanswered: [...stillOpen, ...asked] });
}
