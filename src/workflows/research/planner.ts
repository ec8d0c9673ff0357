import { awaitApproval } from "../kit/approval.ts";
import { presentEarlier } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { planOf, planPrompt } from "./prompts.ts";
import type { ResearchState, ResearchUpdate, Subtopic } from "./state.ts";
import { usableSubtopics } from "./subtopics.ts";

const MOST_SUBTOPICS = 5;

function propose(state: ResearchState, job: Job): Promise<Subtopic[]> {
  const { run, earlier } = job;
  const question = run.request.input;
  const asAsked = [{ title: question, queries: [question] }];

  return byModelOr(
    job,
    "planner",
    async (model) => {
      const { plan: rejected, comment } = state;
      const prompt = planPrompt(run.request, { earlier: presentEarlier(earlier), rejected, comment });
      const { subtopics } = await model.structured(run, prompt, planOf(MOST_SUBTOPICS));
      const [first, ...rest] = usableSubtopics(subtopics, MOST_SUBTOPICS);
      if (!first) return earlier ? [] : asAsked;
      // The user's own words are always searched, however far a planner strays from them.
      return [{ ...first, queries: [...new Set([question, ...first.queries])] }, ...rest];
    },
    () => asAsked,
  );
}

function adopt(pending: Subtopic[], { run }: Job): ResearchUpdate {
  const plan = pending.map((subtopic) => subtopic.title);
  run.emit({ type: "plan", items: plan });
  return { plan, pending, comment: "" };
}

export async function plan(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const [subtopics] = await Promise.all([propose(state, job), job.sources?.open(job.run.branch("open"))]);
  return { ...adopt(subtopics, job), evidence: job.earlier?.evidence ?? [] };
}

export async function approve(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { plan: edited, comment } = awaitApproval(job.run, state.plan);
  if (comment) return { comment };
  if (!edited) return {};
  const subtopicFor = (title: string): Subtopic =>
    state.pending.find((subtopic) => subtopic.title === title) ?? { title, queries: [title] };
  return adopt([...new Set(edited)].map(subtopicFor), job);
}
