import { inLanguage } from "../../core/language.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { previewFindings } from "./findings.ts";
import { Review, reviewPrompt } from "./prompts.ts";
import type { ResearchState, ResearchUpdate, Subtopic } from "./state.ts";
import { usableSubtopics } from "./subtopics.ts";

const DEFAULT_ROUNDS = 2;
const MOST_NEW_SUBTOPICS = 3;

function furtherSubtopics(state: ResearchState, job: Job): Promise<Subtopic[]> {
  const { run } = job;
  return byModelOr(
    job,
    "reviewer",
    async (model) => {
      const prompt = reviewPrompt(run.request, state.findings, previewFindings(state, run));
      const { enough, reason, subtopics } = await model.structured(run, prompt, Review);
      run.emit({ type: "verdict", accepted: enough, reason });
      return enough ? [] : usableSubtopics(subtopics, MOST_NEW_SUBTOPICS, state.findings);
    },
    () => [],
  );
}

/** The reviewer advises; the facts of the round decide whether it is even asked. */
export async function review(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run } = job;
  const latest = state.findings.filter((finding) => finding.round === state.round);
  const failed = latest.filter((finding) => finding.failure !== undefined);
  // With nothing to deliver, try once more and let a failure end the run, where a resume can take it up.
  if (failed.length > 0 && state.evidence.length === 0) {
    return { pending: failed.map(({ title, queries }) => ({ title, queries })), lastTry: true };
  }
  for (const { title, failure } of failed) {
    const message = inLanguage(run.request.lang, {
      en: `“${title}” could not be researched: ${failure}`,
      ja: `「${title}」は調査できませんでした: ${failure}`,
    });
    run.gap({ code: "researcher_failed", message });
  }

  const stalled = state.round > 1 && latest.every((finding) => finding.evidence.length === 0);
  if (stalled || state.round >= (run.request.options.rounds ?? DEFAULT_ROUNDS)) return { pending: [] };

  const pending = await furtherSubtopics(state, job);
  return {
    pending,
    round: state.round + 1,
    lastTry: false,
    plan: [...state.plan, ...pending.map(({ title }) => title)],
  };
}
