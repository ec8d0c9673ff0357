import { OutageError, SourceError } from "../../core/errors.ts";
import { reword } from "../../core/messages.ts";
import type { Notice } from "../../core/result.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { consultTools } from "../tool-use/use.ts";
import { Investigation } from "./investigation.ts";
import { toolsPrompt } from "./prompts/researcher.ts";
import type { Assignment, Finding, ResearchUpdate } from "./state.ts";

/** A source or a model that is out of reach costs only what this researcher had still to find. */
async function investigate(assignment: Assignment, job: Job): Promise<Finding> {
  const { title, brief, round } = assignment;
  const investigation = new Investigation(assignment, job);
  let failure: Notice | undefined;
  const noteFailure = (error: unknown): undefined => {
    if (assignment.lastTry || !(error instanceof SourceError || error instanceof OutageError)) throw error;
    failure = reword(error, "en");
  };
  const [called] = await Promise.all([
    consultTools(branchOf(job, "tools"), toolsPrompt(assignment, job)).catch(noteFailure),
    investigation.carryOut().catch(noteFailure),
  ]);
  const { evidence, notes, queries, readAll } = investigation;
  return {
    title,
    brief,
    round,
    queries,
    evidence: [...new Set([...(called?.evidence ?? []), ...evidence])],
    notes: [called?.notes, ...notes].filter(Boolean).join(" "),
    readAll: readAll && !called,
    failure,
  };
}

export async function research(assignment: Assignment, job: Job): Promise<ResearchUpdate> {
  const { title, round } = assignment;
  const branch = `${round}:${title}`;
  job.run.emit({ type: "branch.started", branch, title });
  const finding = await investigate(assignment, job);
  const { evidence, failure } = finding;
  job.run.emit({ type: "branch.finished", branch, title, evidence: evidence.length, failed: failure !== undefined });
  return { evidence, findings: [finding] };
}
