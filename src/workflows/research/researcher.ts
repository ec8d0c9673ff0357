import { OutageError, SourceError } from "../../core/errors.ts";
import { gather, keep } from "../kit/gathering.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { consultTools } from "../tool-use/use.ts";
import { soundNotes } from "./findings.ts";
import { toolsPrompt } from "./prompts.ts";
import { select } from "./selection.ts";
import type { Assignment, Finding, ResearchUpdate } from "./state.ts";

async function investigate(assignment: Assignment, job: Job): Promise<Omit<Finding, keyof Assignment>> {
  try {
    const [{ selected, notes, unmatched }, called] = await Promise.all([
      gather(job, assignment.queries, assignment.known).then((hits) => select(assignment, hits, job)),
      consultTools(branchOf(job, "tools"), toolsPrompt(job.run.request, assignment)),
    ]);
    const evidence = [...new Set([...(called?.evidence ?? []), ...(await keep(job.run, selected))])];
    return {
      evidence,
      notes: soundNotes(job.run, [called?.notes, notes].join("\n"), evidence),
      // What the passages' words show says nothing of a tool's reply.
      unmatched: !called && unmatched,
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
