import { BudgetError } from "../../core/errors.ts";
import { reword } from "../../core/messages.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { BUILT_IN } from "../../tools/tool.ts";
import type { Job } from "../kit/workflow.ts";
import { ToolSession } from "../tool-use/session.ts";
import { useTools } from "../tool-use/use.ts";
import { equip } from "./equipment.ts";
import { executePrompt } from "./prompts.ts";
import type { SolveUpdate, StepAssignment } from "./state.ts";

/** The evidence of the steps that this one needs comes first, so that a small context keeps it. */
function earlierResults({ step, done, known }: StepAssignment, { run }: Job): string[] {
  const needed = new Set(done.filter(({ number }) => step.needs.includes(number)).flatMap(({ evidence }) => evidence));
  return run.ledger
    .label(known)
    .toSorted((a, b) => Number(needed.has(b.hash)) - Number(needed.has(a.hash)))
    .map(presentEvidence);
}

/** When a model gets nothing out of the tools and the run has nothing yet, code searches for the step's own words. */
async function searchInstead(
  session: ToolSession,
  { step, known }: StepAssignment,
  { run, sources }: Job,
): Promise<void> {
  if (!sources || known.length + session.evidence.length > 0) return;
  await session.call([{ id: "search", name: BUILT_IN.search, args: { query: step.task } }]).catch((error: unknown) => {
    if (!(error instanceof BudgetError)) throw error;
    run.gap(reword(error, run.request.lang, { advice: true }));
  });
}

export async function execute(assignment: StepAssignment, job: Job): Promise<SolveUpdate> {
  const { run } = job;
  const { step, wave, known, mostTurns } = assignment;
  const branch = { branch: String(step.number), title: step.task };
  run.emit({ type: "branch.started", ...branch });

  const { tools, pages, material } = await equip(job, known);
  const session = new ToolSession(run, tools, known, pages);
  const prompt = executePrompt(run.request, assignment, [...material, ...earlierResults(assignment, job)]);
  const progress = await useTools(job, "executor", session, prompt, mostTurns);
  await searchInstead(session, assignment, job);

  const { evidence, records: calls } = session;
  run.emit({ type: "branch.finished", ...branch, evidence: evidence.length, failed: false });
  return { evidence, done: [{ ...step, ...progress, wave, evidence, calls }] };
}
