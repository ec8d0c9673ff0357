import { asksOneThing } from "../../search/relevance/question.ts";
import { isPlainlyAnswered } from "../../search/relevance/select.ts";
import { awaitApproval } from "../kit/approval.ts";
import { gather } from "../kit/gathering.ts";
import { presentEarlier } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { planOf, planPrompt } from "./prompts.ts";
import type { ResearchState, ResearchUpdate, Subtopic } from "./state.ts";
import { usableSubtopics } from "./subtopics.ts";

const MOST_SUBTOPICS = 5;

/** A search of local documents is free, and tells a question that one passage settles from one that needs a plan. */
async function seemsAnswered({ comment }: ResearchState, job: Job): Promise<boolean> {
  const { input, options } = job.run.request;
  if (comment || options.instructions || job.web.services.length > 0 || !asksOneThing(input)) return false;
  return isPlainlyAnswered(input, await gather(branchOf(job, "glance"), [input]));
}

function propose(state: ResearchState, job: Job): Promise<Subtopic[]> {
  const { run, earlier } = job;
  const question = run.request.input;
  const asAsked = [{ title: question, queries: [question] }];

  return byModelOr(
    job,
    "planner",
    async (model) => {
      const looksAnswered = await seemsAnswered(state, job);
      const { plan: rejected, comment } = state;
      const prompt = planPrompt(run.request, { earlier: presentEarlier(earlier), rejected, comment, looksAnswered });
      // A small model fills any list to its bound, whatever it is told.
      const { subtopics } = await model.structured(run, prompt, planOf(looksAnswered ? 1 : MOST_SUBTOPICS));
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
