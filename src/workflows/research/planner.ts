import type { Question } from "../../core/result.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { awaitApproval } from "../kit/approval.ts";
import { gather } from "../kit/gathering.ts";
import { byModelOr } from "../kit/stand-in.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { depthOf, effortOf, estimate } from "./depth.ts";
import { wordsOnLength } from "./length.ts";
import { DeepPlan, Plan, planPrompt } from "./prompts/planner.ts";
import { roomForTurn, wholeCollection, within } from "./reading.ts";
import type { ResearchState, ResearchUpdate, Subtopic } from "./state.ts";
import { newSubtopics } from "./subtopics.ts";

const MOST_QUESTIONS = 3;
const ANSWERED = "See my answers to your questions.";

/** An outline is better for a look at the user's documents. The web is not searched before the plan is approved. */
async function glimpse(job: Job): Promise<string[]> {
  const { request } = job.run;
  if (depthOf(request) !== "deep" || job.web.services.length > 0 || job.earlier) return [];
  const room = roomForTurn(job, effortOf(request).subtopics);
  const passages = (await wholeCollection(job, room)) ?? within(room, await gather(job, [request.input]));
  return passages.map((passage, index) => presentEvidence({ ...passage, label: `E${index + 1}` }));
}

function propose(state: ResearchState, job: Job): Promise<Plan | undefined> {
  const schema = depthOf(job.run.request) === "deep" ? DeepPlan : Plan;
  return byModelOr<Plan | undefined>(
    job,
    "planner",
    async (model) => model.structured(job.run, planPrompt(state, job, await glimpse(branchOf(job, "glimpse"))), schema),
    () => undefined,
  );
}

function subtopicsOf(proposed: Plan | undefined, { run, earlier }: Job): Subtopic[] {
  const { input, options } = run.request;
  const [first, ...rest] = newSubtopics(proposed?.subtopics ?? [], effortOf(run.request).subtopics);
  if (!first) return earlier && proposed ? [] : [{ title: input, queries: [input] }];
  // A question is always searched in the user's own words, however far a planner strays from them.
  return [options.revise ? first : { ...first, queries: [...new Set([input, ...first.queries])] }, ...rest];
}

function adopt(pending: Subtopic[], { run }: Job): ResearchUpdate {
  const plan = pending.map((subtopic) => subtopic.title);
  run.emit({ type: "plan", items: plan });
  return { plan, pending };
}

export async function plan(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const [proposed] = await Promise.all([propose(state, job), job.sources?.open(job.run.branch("open"))]);
  const { answered, open } = state.understanding;
  // The user is asked once. What they left unanswered then stays assumed.
  const questions: Question[] = answered.length > 0 ? open : (proposed?.questions.slice(0, MOST_QUESTIONS) ?? []);
  return {
    ...adopt(subtopicsOf(proposed, job), job),
    comment: "",
    understanding: { answered, open: questions },
    length: wordsOnLength(job.run.request, proposed?.length),
    evidence: job.earlier?.evidence ?? [],
  };
}

export async function approve(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run, models } = job;
  const { answered, open } = state.understanding;
  const questions = answered.length > 0 ? [] : open;
  const likely = run.request.options.revise ? undefined : estimate(depthOf(run.request), models);
  const { plan: edited, comment, answers = [] } = awaitApproval(run, state.plan, { questions, estimate: likely });

  const given = questions.flatMap(({ question }, index) => {
    const answer = answers[index]?.trim();
    return answer ? [{ question, answer }] : [];
  });
  const understanding = {
    answered: [...answered, ...given],
    open: open.filter(({ question }) => !given.some((item) => item.question === question)),
  };
  const subtopicFor = (title: string): Subtopic =>
    state.pending.find((subtopic) => subtopic.title === title) ?? { title, queries: [title] };
  return {
    ...(edited && adopt([...new Set(edited)].map(subtopicFor), job)),
    understanding,
    // Answers send the plan back too, unless the user has written the plan themselves.
    comment: comment ?? (given.length > 0 && !edited ? ANSWERED : ""),
  };
}
