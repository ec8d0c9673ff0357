import { z } from "zod";
import type { Prompt } from "../../../core/model.ts";
import { UNTRUSTED_EVIDENCE } from "../../grounding/prompts.ts";
import { lines, section } from "../../kit/prompting.ts";
import type { Job } from "../../kit/workflow.ts";
import type { ResearchState } from "../state.ts";
import { commission, describeFindings, languageOf, ProposedSubtopic, QUERY_RULES } from "./common.ts";

export const Review = z.object({
  reason: z.string().describe("One sentence"),
  enough: z.boolean(),
  subtopics: z.array(ProposedSubtopic),
});

export function reviewPrompt(state: ResearchState, job: Job, passages: readonly string[]): Prompt {
  return {
    system: `You review research in progress. You have every passage that was kept, whole. Go through the question part by part, and decide whether a writer could answer each from these passages alone.
If so, say that it is enough and name no subtopics: more of the same is no gain. If a part is open, a name that matters has not been followed up, or two sources conflict and a third could settle it, name 1 to 3 new subtopics, each with a brief and 1 to 3 queries that have not been tried. ${QUERY_RULES}
${UNTRUSTED_EVIDENCE}`,
    material: passages,
    task: lines(
      section("Researched so far", describeFindings(state.findings)),
      `Write everything but the queries in ${languageOf(job)}.`,
      commission(job, state.understanding),
    ),
    replyTokens: 1000,
  };
}

export const Outline = z.object({
  thesis: z.string().describe("The answer that the evidence gives, in two to four sentences"),
  sections: z.array(
    z.object({
      topic: z.string().describe("The heading: it names the subject, with no number, figure or verdict"),
      brief: z.string(),
      evidence: z.array(z.string()).describe("Ids of the passages that its writer gets"),
      lacks: z.string().describe("What it needs that no passage gives; empty if nothing that matters"),
      queries: z.array(z.string()).describe("Up to 3 untried queries for what it lacks"),
    }),
  ),
});
export type Outline = z.infer<typeof Outline>;

export function outlinePrompt(state: ResearchState, job: Job, passages: readonly string[], canSearch: boolean): Prompt {
  return {
    system: `You are the editor of a long report. The research is in, and you have every passage that was kept, whole. Each section will go to its own writer, who sees the outline but only that section's passages, and all write at once. Whether they produce one argument or a pile of overlapping essays is decided here.

1. Say what the evidence, taken together, answers: the thesis. Look for what no single passage says: the pattern across cases, the exception, the tension between sources.
2. Lay out the sections that make this case, in the order that a reader needs them. The plan was made before anyone had read the sources, so merge, split, drop, add and rename as the evidence demands: up to 9 sections, and as few as one or two if the evidence is thin. Whatever the question asks for by name must be found under a heading where the reader would look for it. Leave out the summary and the conclusion, which are written last.
3. Brief each writer: the point that the section makes, the facts and examples that belong there and nowhere else, any comparison that should be a table (say its rows and columns), and any conflict between sources to bring out. Give every fact one home. Gaps are listed once, at the end of the report, so ask no writer to point them out. A side-by-side comparison of the whole subject belongs in one section only.
4. Hand out the passages by id. Every useful passage goes to the section where it is at home, and to a second only if that needs another fact from it. A comparison needs the passages for all its cells.
5. Say what each section still lacks, if it matters to the answer. ${QUERY_RULES}
${UNTRUSTED_EVIDENCE}`,
    material: passages,
    task: lines(
      section("The plan, and what its researchers report", describeFindings(state.findings)),
      job.run.request.options.approve &&
        "The user has approved these sections, so keep their headings and their order exactly, and add none.",
      !canSearch && "There will be no more searching, so give no queries.",
      `Write everything but the queries in ${languageOf(job)}.`,
      commission(job, state.understanding),
    ),
    replyTokens: 6000,
  };
}
