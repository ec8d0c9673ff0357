import { presentEvidence } from "../../evidence/present.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { depthOf, effortOf } from "./depth.ts";
import { named } from "./investigation.ts";
import { evidenceInOrder } from "./material.ts";
import { researcherFailed } from "./messages.ts";
import { Outline, outlinePrompt, Review, reviewPrompt } from "./prompts/reviewer.ts";
import type { Finding, PlannedSection, ResearchState, ResearchUpdate, Subtopic } from "./state.ts";
import { newQueries, newSubtopics, oneLine } from "./subtopics.ts";

const MOST_NEW_SUBTOPICS = 3;
const MOST_SECTIONS = 10;

async function furtherSubtopics(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run } = job;
  const pending = await byModelOr(
    job,
    "reviewer",
    async (model) => {
      const prompt = reviewPrompt(state, job, evidenceInOrder(state, run).map(presentEvidence));
      const { enough, reason, subtopics } = await model.structured(run, prompt, Review);
      run.emit({ type: "verdict", accepted: enough, reason });
      return enough ? [] : newSubtopics(subtopics, MOST_NEW_SUBTOPICS, state.findings);
    },
    () => [],
  );
  return { pending, plan: [...state.plan, ...pending.map(({ title }) => title)] };
}

/** The outline with what the latest researchers found for each section. Before there is one, the plan is the outline. */
function withFindings(outline: readonly PlannedSection[], latest: readonly Finding[]): PlannedSection[] {
  if (outline.length === 0) return latest.map(({ title, brief = "", evidence }) => ({ title, brief, evidence }));
  return outline.map((section) => {
    const found = latest.find(({ title }) => title === section.title)?.evidence ?? [];
    return { ...section, evidence: [...new Set([...section.evidence, ...found])] };
  });
}

/** The reviewer lays a deep report out anew from all the evidence, and says what each section lacks. */
async function layOut(
  state: ResearchState,
  job: Job,
  planned: PlannedSection[],
  canSearch: boolean,
): Promise<ResearchUpdate> {
  const { run } = job;
  const evidence = evidenceInOrder(state, run);
  const reply = await byModelOr<Outline | undefined>(
    job,
    "reviewer",
    (model) => model.structured(run, outlinePrompt(state, job, evidence.map(presentEvidence), canSearch), Outline),
    () => undefined,
  );
  const tried = state.findings.flatMap(({ queries }) => queries);
  const proposed = (reply?.sections ?? []).slice(0, MOST_SECTIONS).map((section) => ({
    title: oneLine(section.topic),
    brief: section.brief,
    evidence: named(section.evidence, evidence).map(({ hash }) => hash),
    lacks: section.lacks,
    queries: canSearch ? newQueries(section.queries, tried) : [],
  }));
  if (!reply || proposed.every((section) => section.evidence.length === 0)) return { outline: planned, pending: [] };

  const byTitle = new Map(proposed.map((section) => [section.title, section]));
  // An outline that the user approved is theirs.
  const sections = run.request.options.approve
    ? planned.map((section) => byTitle.get(section.title) ?? { ...section, lacks: "", queries: [] })
    : [...byTitle.values()];
  const pending = sections.flatMap(({ title, lacks, queries }): Subtopic[] =>
    queries.length > 0 ? [{ title, brief: lacks, queries }] : [],
  );
  const plan = sections.map(({ title }) => title);
  run.emit({ type: "verdict", accepted: pending.length === 0, reason: pending.map(({ brief }) => brief).join(" ") });
  run.emit({ type: "plan", items: plan });
  const outline = sections.map(({ title, brief, evidence }) => ({ title, brief, evidence }));
  return { thesis: reply.thesis, outline, pending, plan };
}

/** The reviewer advises; the facts of the round decide whether it is even asked. */
export async function review(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run } = job;
  const { lang, options } = run.request;
  const latest = state.findings.filter((finding) => finding.round === state.round);
  const failed = latest.filter((finding) => finding.failure !== undefined);
  // With nothing to deliver, try once more and let a failure end the run, where a resume can take it up.
  if (failed.length > 0 && state.evidence.length === 0) {
    return { pending: failed.map(({ title, brief, queries }) => ({ title, brief, queries })), lastTry: true };
  }
  for (const { title, failure } of latest)
    if (failure) run.gap(researcherFailed.notice(lang, { title, cause: failure }));

  const stalled = state.round > 1 && latest.every((finding) => finding.evidence.length === 0);
  const isExhausted = latest.every((finding) => finding.readAll);
  const canSearch = !stalled && !isExhausted && state.round < effortOf(run.request).rounds;
  const next = { round: state.round + 1, lastTry: false, pending: [] };
  if (depthOf(run.request) !== "deep" || options.revise || state.evidence.length === 0) {
    return { ...next, ...(canSearch && (await furtherSubtopics(state, job))) };
  }
  const outline = withFindings(state.outline, latest);
  const isLaidOut = state.outline.length > 0 && !canSearch;
  return { ...next, ...(isLaidOut ? { outline } : await layOut(state, job, outline, canSearch)) };
}
