import { z } from "zod";
import type { Prompt } from "../../../core/model.ts";
import { UNTRUSTED_EVIDENCE } from "../../grounding/prompts.ts";
import { lines, section } from "../../kit/prompting.ts";
import type { Job } from "../../kit/workflow.ts";
import { TOOL_RULES } from "../../tool-use/session.ts";
import { depthOf } from "../depth.ts";
import type { Assignment } from "../state.ts";
import { commission, QUERY_RULES } from "./common.ts";

export const LastTurn = z.object({
  notes: z.string().describe("A few sentences, with no ids"),
  evidence: z.array(z.string()).describe("Ids of the passages to keep, the most useful first"),
  readAround: z.array(z.string()).default([]).describe("Ids of up to 3 passages whose neighbours you want too"),
});
export const ResearcherTurn = LastTurn.extend({ queries: z.array(z.string()).default([]) });
export type ResearcherTurn = z.infer<typeof LastTurn> & { queries?: string[] };

const SELECTING = `You are a researcher on a team. A writer will see only the passages that you keep, and may state nothing that they do not say.
Keep what a careful analyst would cite on your subtopic: facts, figures, dates, mechanisms, telling examples, and above all anything that qualifies or contradicts the rest. Keep a second source that says the same independently, since corroboration counts. Prefer the original to a retelling, and the newer to the older, but keep both where they differ. Leave out what only shares words with the subject. Keep none if none bears on it.
Where a useful passage breaks off, or leans on text before or after it, name it in "readAround".
In your notes say what these passages establish, where they disagree, and what the brief asks for that you have not seen.
${UNTRUSTED_EVIDENCE}`;

const FOLLOWING_LEADS = `You may search again. In "queries", give up to 4 that follow a name, term or event that the passages turned up, or that look for what is still missing: the other side of a dispute, the newer figure, the original source. ${QUERY_RULES} Give none once the brief is covered, or when searching has stopped turning up anything on it.`;

function describeAssignment({ title, brief, others = [] }: Assignment): string {
  return lines(
    section("Others are researching", others.join("; ")),
    section("Your brief", brief),
    `Your subtopic:\n${title}`,
  );
}

interface SoFar {
  notes: readonly string[];
  queries: readonly string[];
  kept: number;
  isLast: boolean;
}

export function turnPrompt(assignment: Assignment, job: Job, passages: readonly string[], soFar: SoFar): Prompt {
  const howMany =
    depthOf(job.run.request) === "deep"
      ? "Your subtopic becomes a section of a page or two, which can use 15 to 30 passages in all."
      : "The writer can use up to about 10 passages on your subtopic.";
  return {
    system: SELECTING,
    material: passages,
    task: lines(
      commission(job, assignment.understanding),
      section(`Your notes on earlier passages, of which you kept ${soFar.kept}`, soFar.notes.join("\n")),
      howMany,
      !soFar.isLast && `${FOLLOWING_LEADS}\nSearched so far: ${soFar.queries.join("; ")}`,
      describeAssignment(assignment),
    ),
    replyTokens: 1000,
  };
}

export function toolsPrompt(assignment: Assignment, job: Job): Prompt {
  return {
    system: `You are a researcher. Use the tools to get the facts and figures that a writer needs for your subtopic. Call none if none bears on it.
${TOOL_RULES}`,
    task: lines(commission(job, assignment.understanding), describeAssignment(assignment)),
  };
}
