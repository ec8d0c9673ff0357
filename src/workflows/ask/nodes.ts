import type { Model } from "../../core/model.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { assemble } from "../grounding/assemble.ts";
import { checkDraft } from "../grounding/ground.ts";
import { ungrounded } from "../grounding/ungrounded.ts";
import { groundOrExtract, nothingFound, saysSomething } from "../kit/delivery.ts";
import { writeDraft } from "../kit/drafting.ts";
import { materialFor } from "../kit/prompting.ts";
import { retrieve } from "../kit/retrieval.ts";
import { byModelOr } from "../kit/stand-in.ts";
import { isGrounded, type Job } from "../kit/workflow.ts";
import { notAccepted } from "./messages.ts";
import { Answer, answerPrompt, Review, reviewPrompt } from "./prompts.ts";
import type { AskState, AskUpdate } from "./state.ts";

const DEFAULT_TRIES = 3;
const PASSAGES_PER_TRY = 5;
const MOST_QUERIES = 3;

export async function search(state: AskState, job: Job): Promise<AskUpdate> {
  const known = [...(job.earlier?.evidence ?? []), ...state.evidence];
  if (!job.sources) return { evidence: known };
  if (!state.advice) await job.sources.open(job.run.branch("open"));
  const queries = state.advice?.queries ?? [job.run.request.input];
  const { evidence } = await retrieve(job, queries, known, PASSAGES_PER_TRY);
  return { evidence: [...known, ...evidence], searched: queries };
}

export async function answer(state: AskState, job: Job): Promise<AskUpdate> {
  const { run, models } = job;
  const grounded = isGrounded(job);
  const tries = state.tries + 1;
  if (grounded && state.evidence.length === 0) return { tries, declined: true };

  const prompt = answerPrompt(run.request, state, materialFor(job, state.evidence), grounded);
  async function byModel(model: Model): Promise<AskUpdate> {
    if (!grounded) return { draft: await writeDraft(run, model, prompt) };
    const reply = await model.structured(run, prompt, Answer);
    // A later try that finds nothing does not undo an earlier answer.
    return reply.found ? { draft: reply.answer.trim(), declined: false } : { declined: state.draft === "" };
  }
  // With no sources and no earlier answer, nothing could stand in.
  if (!grounded && !state.draft && models.writer) return { tries, ...(await byModel(models.writer)) };
  return { tries, ...(await byModelOr(job, "writer", byModel, () => ({}))) };
}

/** The reviewer and the judge read the answer at the same time, so a good one costs two round trips in all. */
export async function review(state: AskState, job: Job): Promise<AskUpdate> {
  const { run } = job;
  const { draft, declined } = state;
  const isLastTry = state.tries >= (run.request.options.rounds ?? DEFAULT_TRIES);
  if (!draft && (!declined || isLastTry)) return { advice: null };

  const evidence = run.ledger.label(state.evidence);
  const prompt = reviewPrompt(run.request, state, evidence.map(presentEvidence));
  const [verdict, checked] = await Promise.all([
    byModelOr(
      job,
      "reviewer",
      (model) => model.structured(run.branch("verdict"), prompt, Review),
      () => undefined,
    ),
    isGrounded(job) ? checkDraft(job, { draft, evidence, checked: state.checked }) : [],
  ]);
  if (!verdict) return { checked, advice: null };
  run.emit({ type: "verdict", accepted: verdict.complete, reason: verdict.complete ? "" : verdict.advice });

  const queries = job.sources
    ? verdict.queries.filter((query) => !state.searched.includes(query)).slice(0, MOST_QUERIES)
    : [];
  if (verdict.complete || (!draft && queries.length === 0)) return { checked, advice: null };
  if (!isLastTry) return { checked, advice: { text: verdict.advice, queries } };

  run.warn(notAccepted.notice(run.request.lang, {}));
  return { checked, advice: null };
}

export async function deliver({ draft, checked, ...state }: AskState, job: Job): Promise<AskUpdate> {
  const { run } = job;
  if (!isGrounded(job)) return { outcome: { found: true, ...ungrounded(run, draft) } };
  if (state.declined) return { outcome: nothingFound(job, state.searched) };

  const evidence = run.ledger.label(state.evidence);
  const parts = await groundOrExtract(job, { draft, evidence, checked }, { brief: true });
  const assembled = assemble(parts, evidence, run.request.lang);
  if (saysSomething(parts)) return { outcome: { found: true, ...assembled } };
  return { outcome: nothingFound(job, state.searched, assembled) };
}
