import { z } from "zod";
import { languageName } from "../../core/language.ts";
import type { Prompt } from "../../core/model.ts";
import type { RunRequest } from "../../core/request.ts";
import { PREVIEW_NOTE } from "../../search/relevance/preview.ts";
import { CITING_RULES, UNTRUSTED_EVIDENCE } from "../grounding/prompts.ts";
import { lines, listOf, section } from "../kit/prompting.ts";
import { TOOL_RULES } from "../tool-use/prompts.ts";
import { labelsIn } from "./labels.ts";
import type { Finding, Subtopic } from "./state.ts";

const QUERY_RULES =
  "A query is a few keywords for a search engine, and names its subject in full. Where good sources are likely to be in another language (Japanese or English), add a query in that language.";

const Proposal = z.object({ topic: z.string(), queries: listOf(z.string(), 3) });
export type ProposedSubtopics = z.infer<typeof Proposal>[];

export function planOf(most: number): z.ZodType<{ subtopics: ProposedSubtopics }> {
  return z.object({ subtopics: listOf(Proposal, most) });
}

export function planPrompt(
  request: RunRequest,
  extra: { earlier?: string; rejected: string[]; comment: string },
): Prompt {
  return {
    system: `You plan research. Split the question into 3 to 5 subtopics that together answer it. Each goes to its own researcher, who sees no other, so they must be independent and must not overlap.
For a broad question consider history, structure, uses, problems and outlook, where those fit. A narrow one gets only a subtopic for each fact that it needs: just one, if one fact answers it.
Give each subtopic a short title and 1 to 3 queries. ${QUERY_RULES} Do not answer the question or assume its answer.`,
    material: extra.earlier ? [extra.earlier] : [],
    task: lines(
      extra.earlier &&
        "This follows up the work above. Plan only what that does not cover, in as few subtopics as it takes: none if it covers everything.",
      section("The user's instructions", request.options.instructions),
      extra.comment && section("Your last plan", extra.rejected.join("\n")),
      section("The user's comment on it", extra.comment),
      `Write the titles in ${languageName(request.lang)}.`,
      section("Question", request.input),
    ),
    replyTokens: 600,
  };
}

export const Selection = z.object({
  notes: z
    .string()
    .describe("One to three sentences: what the useful passages establish, and any name or lead to follow. No ids"),
  evidence: listOf(z.string(), 6, "Ids of up to 6 useful passages, the most useful first"),
});

export function selectPrompt(request: RunRequest, subtopic: Subtopic, passages: readonly string[]): Prompt {
  return {
    system: `You are a researcher. From the passages that a search found, select those that a writer needs for your subtopic or for the question itself: passages with facts, figures or dates on the matter, passages that disagree with others, and passages that name something to look up next. Leave out repeats and passages about something else. Select none if none bears on it.
${PREVIEW_NOTE}
${UNTRUSTED_EVIDENCE}`,
    material: passages,
    task: lines(section("Question", request.input), section("Your subtopic", subtopic.title)),
    replyTokens: 350,
  };
}

export function toolsPrompt(request: RunRequest, subtopic: Subtopic): Prompt {
  return {
    system: `You are a researcher. Use the tools to get the facts and figures that a writer needs for your subtopic. Call none if none bears on it.
${TOOL_RULES}`,
    task: lines(section("Question", request.input), section("Your subtopic", subtopic.title)),
  };
}

export const Review = z.object({
  reason: z.string().describe("One sentence"),
  enough: z.boolean(),
  subtopics: listOf(Proposal, 3),
});

function describe({ title, queries, evidence, notes }: Finding): string {
  return `- ${title} (searched: ${queries.join("; ")}): ${evidence.length > 0 ? notes || "see the evidence" : "nothing found"}`;
}

export function reviewPrompt(request: RunRequest, findings: readonly Finding[], passages: readonly string[]): Prompt {
  return {
    system: `You review research in progress. Decide whether the evidence is enough to answer every part of the question.
If it is, say so and name no subtopics. If not, name 1 to 3 new subtopics that would close the gap, each with 1 to 3 queries that have not been tried. Follow names that the evidence has turned up. ${QUERY_RULES}
${PREVIEW_NOTE}
${UNTRUSTED_EVIDENCE}`,
    material: passages,
    task: lines(
      section("Researched so far", findings.map(describe).join("\n")),
      `Write the reason and any titles in ${languageName(request.lang)}.`,
      section("Question", request.input),
    ),
    replyTokens: 450,
  };
}

export function writePrompt(
  request: RunRequest,
  findings: readonly Finding[],
  passages: readonly string[],
  earlier?: string,
): Prompt {
  const labels = labelsIn(request.lang);
  return {
    system: `You write research reports in Markdown, from the evidence given and nothing else. Explain, compare and conclude; do not merely list. Let the length follow the question and the evidence.
${CITING_RULES}`,
    material: earlier ? [...passages, earlier] : passages,
    task: lines(
      section("The researchers' notes (guidance, not evidence)", findings.map(describe).join("\n")),
      `Write no title. Begin with "## ${labels.summary}", which answers the question in a few sentences. Give each main point a heading of its own, with a table where several things are compared. Then write "## ${labels.conclusion}". Where the summary says all there is to say, write no main points and no conclusion. If the evidence leaves part of the question open, list that last, under "## ${labels.unknown}".`,
      section("The user's instructions, which come before that outline", request.options.instructions),
      section("Question", request.input),
      `Write the report in ${languageName(request.lang)}, whatever the language of the evidence, citing evidence ids after every fact.`,
    ),
    replyTokens: 3000,
  };
}

export const Shortfall = z.object({
  missing: listOf(z.int(), 10, "The numbers of the open points that the question itself asks for"),
});

export function shortfallPrompt(request: RunRequest, report: string, open: readonly string[]): Prompt {
  return {
    system:
      "You judge whether a report answers its question. Its writer has listed the points that the sources leave open. Name those that the question asks for outright and the report does not answer. A caveat, or a detail that would only be good to have, is not one: name none if the question is answered.",
    material: [`Report:\n${report}`],
    task: lines(
      section("Open points", open.map((point, index) => `${index + 1}. ${point}`).join("\n")),
      section("Question", request.input),
    ),
    replyTokens: 100,
  };
}
