import { z } from "zod";
import { inLanguage } from "../../../core/language.ts";
import type { Prompt } from "../../../core/model.ts";
import { CITING_RULES } from "../../grounding/prompts.ts";
import { bullets, lines, presentEarlier, section } from "../../kit/prompting.ts";
import type { Job } from "../../kit/workflow.ts";
import { depthOf } from "../depth.ts";
import type { Aim } from "../length.ts";
import { labelsIn } from "../messages.ts";
import { ASKED } from "../open-points.ts";
import type { PlannedSection, ResearchState } from "../state.ts";
import { commission, describeFindings, languageOf } from "./common.ts";

const CRAFT = `You are a senior analyst, writing in Markdown for a busy, intelligent reader who is new to the subject and will act on what you say.

How to write
- Organise by idea, never by source. Open each paragraph with its point, bear it out with specifics (names, figures, dates, mechanisms), and say what follows from it where that is not obvious. Explain why, not only what.
- Your value is in putting things side by side: what differs, what changed, what the cases share, what the exception shows. State the facts in sentences of their own, then your reading of them in another. Commit to a reading where the evidence allows one, and do not hedge every sentence.
- Write connected prose in paragraphs of three to six sentences, with one or two facts to a sentence. Name a sentence's subject instead of leaning on "it", "this" or "the former". Explain a term of art when you first use it. Keep bullets for things that really are a list.
- Where things are compared on several points, use a table, with short cells, units, ids in the cell that they bear out (not all at the row's end), and "—" where the sources are silent. The prose around it says what it shows, and does not repeat it.
- Where a table's figures are of one measure and one unit, over time or across three or more things, and their shape is the point, put ![A title that names the measure](chart) on a line of its own under it. Code draws the chart. Such a table has labels in its first column and only figures in the others.
- Weigh the sources. Prefer the original to a retelling and the newer to the older. Where figures for one thing differ by enough to matter, give both, each with its source and date; where they differ only in rounding, use one and say nothing. Attribute a forecast, an opinion or an interested party's claim to whoever made it, and date a figure that may have changed.
- Choose. A fact earns its place by bearing on the question, not by being in a source: leave out trivia, however well sourced. Say each thing once. No announcements of what follows, no recaps, no generalities that would fit any subject. The reader never sees your material, so do not speak of "the passages", "the evidence provided" or the researchers.`;

const ACCURACY = `What you may say\n${CITING_RULES}`;

const SUMMARY =
  "It must serve a reader who reads nothing else: the answer itself in the first sentence or two, then the findings that carry it, with their key figures, and the main caveat. Here, cite every source that bears a finding out, as they are counted.";

const TITLE =
  "a title as a professional report would have: it names the subject and scope, and is no question and no verdict";

function inTheLanguage(job: Job): string {
  const register = inLanguage(job.run.request.lang, {
    en: "",
    ja: " Unless told otherwise, use the plain written style (である調) and natural Japanese, not translationese. State your reading plainly where the facts before it carry it: 「と考えられる」 and its like at most once in a subsection.",
  });
  return `Write in ${languageOf(job)}, whatever the language of the evidence.${register}`;
}

function ofLength({ words, wasAsked }: Aim): string {
  return wasAsked
    ? `Length: ${words}, as the user asks. Reach it with substance. If the evidence cannot fill it, stop short: never pad.`
    : `Length: ${words}. Use it to explain and to give the specifics, and stop sooner if the question is answered or the evidence runs out. Never pad.`;
}

/** What a writer is given to write from. */
export interface Material {
  passages: string[];
  /** Who published what and when, and which texts are copies. */
  aboutSources: string;
}

function aboutSources({ aboutSources }: Material): string | undefined {
  return section("About the sources", aboutSources);
}

/** The whole report in one reply. */
export function reportPrompt(state: ResearchState, job: Job, material: Material, aim: Aim): Prompt {
  const labels = labelsIn(job.run.request.lang);
  const earlier = presentEarlier(job.earlier);
  const isQuick = depthOf(job.run.request) === "quick";
  return {
    system: lines(CRAFT, ACCURACY),
    material: earlier ? [...material.passages, earlier] : material.passages,
    task: lines(
      aboutSources(material),
      !isQuick && section("The researchers' notes (guidance, not evidence)", describeFindings(state.findings)),
      `Write the report, in this form unless the user's instructions ask for another:
- "# " and ${TITLE}.
- "## ${labels.summary}". ${SUMMARY} If that says all there is to say, stop there.
- A "## " section for each main point, under a heading that names its subject.${isQuick ? "" : `\n- "## ${labels.conclusion}": what the findings mean for the reader, and what you would advise or watch. It is no second summary.`}
- Only if something that matters is open, "## ${labels.unknown}": a short list, in sentences such as "The sources do not say …". Begin an item with ${ASKED} if the question asks for it outright and the report cannot answer it.`,
      ofLength(aim),
      commission(job, state.understanding),
      inTheLanguage(job),
    ),
    replyTokens: aim.tokens,
  };
}

export function sectionPrompt(
  state: ResearchState,
  job: Job,
  own: PlannedSection,
  material: Material,
  aim: Aim,
): Prompt {
  const outline = state.outline.map(({ title, brief }) =>
    title === own.title ? `${title} (yours)` : `${title}: ${brief}`,
  );
  return {
    system: lines(CRAFT, ACCURACY),
    material: material.passages,
    task: lines(
      aboutSources(material),
      commission(job, state.understanding),
      section("The editor's reading of all the evidence (guidance, not evidence)", state.thesis),
      section("The report's sections, which colleagues are writing at the same time", bullets(outline)),
      `Your section is "${own.title}".`,
      section("The editor's brief for it", own.brief),
      `Write that section's body, without its heading. Begin with its main finding. The reader has come through the sections before it, so give no background to the whole subject, and leave to the other sections whatever their briefs name, even if your passages mention it. Use "### " subheadings if it has distinct parts. End on its last point, with no summing up.
If something that the brief needs is not in the passages, do not say so in the body: list it last, under "## ${labelsIn(job.run.request.lang).unknown}".`,
      ofLength(aim),
      inTheLanguage(job),
    ),
    replyTokens: aim.tokens,
  };
}

export const Framing = z.object({
  repeats: z.array(z.object({ drop: z.int(), sameAs: z.int() })),
  title: z.string(),
  summary: z.string().describe("Markdown, with no heading"),
  conclusion: z.string().describe("Markdown, with no heading"),
  open: z.array(z.object({ point: z.string(), asked: z.boolean() })),
});
export type Framing = z.infer<typeof Framing>;

/** `sections` have been checked, and each of their sentences carries a number. */
export function framingPrompt(state: ResearchState, job: Job, sections: readonly string[], aim: Aim): Prompt {
  const fruitless = [...state.findings.filter(({ round }) => round === 1), ...state.outline].filter(
    ({ evidence }) => evidence.length === 0,
  );
  const open = [
    ...state.sections.flatMap(({ open }) => open),
    ...fruitless.map(({ title }) => `Nothing was found on: ${title}`),
  ];
  return {
    system: lines(CRAFT, ACCURACY),
    material: sections.map((text) => `<evidence>\n${text}\n</evidence>`),
    task: lines(
      section("What the sections' writers could not establish", bullets(open)),
      commission(job, state.understanding),
      `Above is the body of the report, checked sentence by sentence. You are its editor, and finish it. Use only facts that it states, and cite them by the ids that they carry there, such as [E1]. The numbers in braces are only for "repeats".
- repeats: its sections were written apart. Where a sentence only says again what another says, give the one to drop, and the one that stays. Keep the one that is more at home. Drop none that adds a fact, or that its paragraph needs in order to make sense.
- title: ${TITLE}.
- summary: ${SUMMARY} A short paragraph, and then four to six findings as bullets.
- conclusion: what the sections show together that none shows alone, what that means for the reader, and what you would advise or watch. It is no second summary.
- open: of what the writers could not establish, the few points that matter to the answer and that no section answers, in sentences such as "The sources do not say …". Set "asked" only if the question asks for the point outright.`,
      `The summary and the conclusion together: ${aim.words}, and less if the body is short.`,
      inTheLanguage(job),
    ),
    replyTokens: aim.tokens + 2000,
  };
}

export const Revision = z.object({
  edits: z.array(
    z.object({
      action: z.enum(["replace", "insert_after"]),
      first: z.int().describe("The number of a block"),
      last: z.int().describe("The last block that is replaced; otherwise the same number"),
      markdown: z.string().describe("Empty to delete"),
    }),
  ),
  missing: z.array(z.string()).describe("Each change that was asked for and that the evidence does not allow"),
});
export type Revision = z.infer<typeof Revision>;

export function revisionPrompt(state: ResearchState, job: Job, blocks: string, material: Material, aim: Aim): Prompt {
  return {
    system: lines(CRAFT, ACCURACY),
    material: [`The report, in numbered blocks:\n\n${blocks}`, ...material.passages],
    task: lines(
      aboutSources(material),
      commission(job, state.understanding),
      `Change the report as the user asks, and no further. Give edits to its blocks: those that you do not name stay as they are. Every sentence of the report has been checked, and one that you keep word for word, with its ids, needs no checking again. So shorten by cutting before you reword. You may restate what the report says, citing the same ids. Keep it one report: bring the summary, the conclusion and the open points into line with what you change.`,
      aim.wasAsked && `The whole report is then to be ${aim.words}.`,
      inTheLanguage(job),
    ),
    replyTokens: aim.tokens,
  };
}
