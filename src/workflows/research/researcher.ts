import { OutageError, SourceError } from "../../core/errors.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { consultTools } from "../tool-use/use.ts";
import { soundNotes } from "./findings.ts";
import { toolsPrompt } from "./prompts.ts";
import { select } from "./selection.ts";
import type { Assignment, Finding, ResearchUpdate } from "./state.ts";

async function investigate(assignment: Assignment, job: Job): Promise<Omit<Finding, keyof Assignment>> {
  try {
    const [{ evidence: selected, notes }, called] = await Promise.all([
      select(assignment, job),
      consultTools(branchOf(job, "tools"), toolsPrompt(job.run.request, assignment)),
    ]);
    const evidence = [...new Set([...(called?.evidence ?? []), ...selected])];
    return {
      evidence,
      notes: soundNotes(job.run, [called?.notes, notes].join("\n"), evidence),
    };
  } catch (error) {
    if (assignment.lastTry || !(error instanceof SourceError || error instanceof OutageError)) throw error;
    return { evidence: [], notes: "", failure: error.message };
  }
}

export async function research(assignment: Assignment, job: Job): Promise<ResearchUpdate> {
  const { title, queries, round } = assignment;
  const branch = `${round}:${title}`;
  job.run.emit({ type: "branch.started", branch, title });
  const found = await investigate(assignment, job);
  job.run.emit({
    type: "branch.finished",
    branch,
    title,
    evidence: found.evidence.length,
    failed: found.failure !== undefined,
  });
  return { evidence: found.evidence, findings: [{ title, queries, round, ...found }] };
}
