import { OutageError, SourceError } from "../../core/errors.ts";
import type { Hit } from "../../core/sources.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { selectRelevant } from "../extractive/select.ts";
import { gather, identityOf, keep } from "../gathering.ts";
import { followNames } from "../retrieval.ts";
import { byModelOr } from "../stand-in.ts";
import { consultTools, notesFrom } from "../tool-use/use.ts";
import { branchOf, type Job } from "../workflow.ts";
import { soundNotes } from "./findings.ts";
import { Selection, selectPrompt, toolsPrompt } from "./prompts.ts";
import type { Assignment, Finding, ResearchUpdate } from "./state.ts";

const MOST_OFFERED = 10;
const MOST_SELECTED = 6;
const MOST_SURE = 2;

/** A later round follows a lead. A subtopic of the first is a question of its own, from a planner or the user. */
function selectByWords(question: string, { title, round }: Assignment, hits: Hit[]): Hit[] {
  if (round > 1) return selectRelevant(question, hits, { via: title });
  return [...new Set([...new Set([question, title])].flatMap((asked) => selectRelevant(asked, hits)))];
}

/**
 * What code is sure of for the user's own question: the best passages by their words, and in local documents, where a
 * search is free, what their names lead to. That often saves a round, and a small model overlooks the second hop.
 */
async function surePassages({ queries, known }: Assignment, hits: Hit[], job: Job): Promise<Hit[]> {
  const question = job.run.request.input;
  if (!queries.includes(question)) return [];
  const best = selectRelevant(question, hits).slice(0, MOST_SURE);
  return job.web.services.length > 0 ? best : [...best, ...(await followNames(branchOf(job, "names"), best, known))];
}

/** A model picks among the passages by id. It can add nothing: no text, and no address to fetch. */
async function select(assignment: Assignment, hits: Hit[], job: Job): Promise<{ selected: Hit[]; notes: string }> {
  const { run } = job;
  if (hits.length === 0) return { selected: [], notes: "" };

  return byModelOr(
    job,
    "researcher",
    async (model) => {
      const sure = await surePassages(assignment, hits, job);
      const offered = [...new Map([...sure, ...hits].map((hit) => [identityOf(hit), hit])).values()]
        .slice(0, MOST_OFFERED)
        .map((hit, index) => ({ ...hit, label: `E${index + 1}` }));
      const reply = await model.structured(
        run,
        selectPrompt(run.request, assignment, offered.map(presentEvidence)),
        Selection,
      );
      const labels = new Set(reply.evidence.join(" ").match(/\bE\d+\b/g));
      const selected = [...labels].flatMap((label) => offered.filter((hit) => hit.label === label));
      // A model that selects nothing has read the passages and found them beside the point, which words cannot tell.
      const added = selected.length > 0 ? sure : [];
      return { selected: [...selected.slice(0, MOST_SELECTED), ...added], notes: notesFrom(reply.notes) };
    },
    () => ({ selected: selectByWords(run.request.input, assignment, hits), notes: "" }),
  );
}

async function investigate(assignment: Assignment, job: Job): Promise<Omit<Finding, keyof Assignment>> {
  const question = job.run.request.input;
  try {
    const [{ hits, selected, notes }, called] = await Promise.all([
      gather(job, assignment.queries, assignment.known).then(async (hits) => ({
        hits,
        ...(await select(assignment, hits, job)),
      })),
      consultTools(branchOf(job, "tools"), toolsPrompt(job.run.request, assignment)),
    ]);
    const evidence = [...new Set([...(called?.evidence ?? []), ...(await keep(job.run, selected))])];
    const unmatched = !called && assignment.queries.includes(question) && selectRelevant(question, hits).length === 0;
    return { evidence, notes: soundNotes(job.run, [called?.notes, notes].join("\n"), evidence), unmatched };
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
