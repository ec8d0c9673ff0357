import type { Model } from "../../core/model.ts";
import { rulesAgainst } from "../grounding/ground.ts";
import { writeDraft } from "../kit/drafting.ts";
import { inLines, missedMeasures } from "../kit/measures.ts";
import { materialFor } from "../kit/prompting.ts";
import { retrieve } from "../kit/retrieval.ts";
import { byModelOr } from "../kit/stand-in.ts";
import { isGrounded, type Job } from "../kit/workflow.ts";
import { Critique, critiquePrompt, draftPrompt } from "./prompts.ts";
import { isAccepted, type WriteState, type WriteUpdate } from "./state.ts";

const MOST_PASSAGES = 12;

export async function search({ queries }: WriteState, job: Job): Promise<WriteUpdate> {
  const known = job.earlier?.evidence ?? [];
  await job.sources?.open(job.run.branch("open"));
  const { evidence } = await retrieve(job, queries, known, MOST_PASSAGES);
  return { evidence: [...known, ...evidence] };
}

export async function draft(state: WriteState, job: Job): Promise<WriteUpdate> {
  const { run, models } = job;
  const grounded = isGrounded(job);
  if (grounded && state.evidence.length === 0) return { current: "" };

  const prompt = draftPrompt(run.request, state, materialFor(job, state.evidence), grounded);
  const byModel = async (model: Model): Promise<string> =>
    inLines(await writeDraft(run, model, prompt), state.measures);
  // With no sources and no earlier draft, nothing could stand in.
  if (!grounded && state.attempts.length === 0 && models.writer) return { current: await byModel(models.writer) };
  return { current: await byModelOr(job, "writer", byModel, () => "") };
}

export async function critique(state: WriteState, job: Job): Promise<WriteUpdate> {
  const { run } = job;
  const { problems } = await byModelOr(
    job,
    "reviewer",
    (model) => model.structured(run, critiquePrompt(run.request, state), Critique),
    () => ({ problems: [] }),
  );
  const adviceOf = (wanted: string): string[] =>
    problems.filter(({ severity }) => severity === wanted).map(({ advice }) => advice);
  const unsourced = isGrounded(job)
    ? rulesAgainst(run, { draft: state.current, evidence: run.ledger.label(state.evidence) })
    : [];

  const attempt = {
    draft: state.current,
    failed: [...missedMeasures(state.current, state.measures, run.request.lang), ...unsourced],
    mustFix: adviceOf("must_fix"),
    niceToHave: adviceOf("nice_to_have"),
  };
  run.emit({
    type: "verdict",
    accepted: isAccepted(attempt),
    reason: [...attempt.failed, ...attempt.mustFix].join("; "),
  });
  return { attempts: [attempt] };
}
