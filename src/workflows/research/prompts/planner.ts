import { z } from "zod";
import type { Depth } from "../../../core/choices.ts";
import type { Prompt } from "../../../core/model.ts";
import { UNTRUSTED_EVIDENCE } from "../../grounding/prompts.ts";
import { bullets, lines, presentEarlier, section } from "../../kit/prompting.ts";
import type { Job } from "../../kit/workflow.ts";
import { depthOf } from "../depth.ts";
import type { ResearchState } from "../state.ts";
import { commission, languageOf, ProposedSubtopic, QUERY_RULES } from "./common.ts";

export const Plan = z.object({
  subtopics: z.array(ProposedSubtopic),
  questions: z
    .array(
      z.object({
        question: z.string(),
        assumption: z.string().describe("One sentence for the report's reader: how the question was taken"),
      }),
    )
    .default([]),
  length: z
    .string()
    .optional()
    .describe("The user's words that set the length of the whole report, copied exactly; empty if there are none"),
});
export type Plan = z.infer<typeof Plan>;

/** The perspectives come first, so that the outline is written with them in mind. */
export const DeepPlan = z.object({ perspectives: z.array(z.string()).default([]), ...Plan.shape });

const HOW_TO_PLAN: Record<Depth, string> = {
  quick:
    "Plan the searches for a one-page briefing: 1 to 3 subtopics that together answer the question, each with 1 or 2 queries and a brief of a few words. There is no second search.",
  standard: `Plan the research for a report of a few pages. Work out what the reader must know to act on the answer, and split that into subtopics, each with a brief of one sentence and 1 to 3 queries. A broad question gets 3 to 5. A narrow one gets one for each fact that it needs: just one, if one fact answers it.
Each subtopic goes to its own researcher, so none may overlap another or wait for its result.`,
  deep: `Outline a report of ten pages or more that a decision-maker will rely on.
First name three to five perspectives from which the question looks different, such as those of whoever pays, runs, regulates, competes with or doubts the thing, or of a specialist in a neighbouring field, each with what it would insist on knowing.
Then turn what they need into 5 to 8 sections, in the order in which the argument is best made. Cut by the questions that the answer turns on: causes, mechanisms, comparisons, figures over time, objections, consequences. Do not give one section to each source or perspective, and when the question compares several things, let sections compare them and not describe each in turn. Plan no introduction, summary or conclusion: those are written last. A narrow question gets only the sections that it needs.
Each section goes to its own researcher, so give each a brief of two or three sentences, saying which facts, figures, comparisons and counter-evidence it needs, and 2 to 4 queries. No two briefs may cover the same ground.`,
};

const UNCLEAR =
  "Most questions are clear enough, and then you ask nothing. Only where the question can fairly be read in ways that lead to different reports (which of two things is meant, which period, place or measure), list up to three questions for the user, each with the reading that your plan assumes.";

/** `glimpse` is what the user's documents say on the question. */
export function planPrompt(state: ResearchState, job: Job, glimpse: readonly string[]): Prompt {
  const { request } = job.run;
  const earlier = presentEarlier(job.earlier);
  const sinceEarlier = request.options.revise
    ? "The report above is to be changed. Plan only the research that the change needs, in as few subtopics as it takes: none if it only shortens, reorders or rewords."
    : "This follows up the work above. Plan only what that does not cover, in as few subtopics as it takes: none if it covers everything.";
  return {
    system: lines(
      `You are the lead analyst. ${HOW_TO_PLAN[depthOf(request)]}`,
      `${QUERY_RULES} Do not answer the question or assume its answer.`,
      UNCLEAR,
      glimpse.length > 0 && UNTRUSTED_EVIDENCE,
    ),
    material: [...(earlier ? [earlier] : []), ...glimpse],
    task: lines(
      glimpse.length > 0 &&
        "The passages above are a first look at the user's documents, which are all that can be searched. Let them tell you the names, terms and language to search in.",
      earlier && sinceEarlier,
      state.comment && section("Your last plan", bullets(state.plan)),
      section("The user's comment on it", state.comment),
      `Write everything but the queries in ${languageOf(job)}.`,
      commission(job, { ...state.understanding, open: [] }),
    ),
    replyTokens: depthOf(request) === "deep" ? 4000 : 1500,
  };
}
