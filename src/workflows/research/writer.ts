import { writeDraft } from "../kit/drafting.ts";
import { presentEarlier } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { presentFindings } from "./findings.ts";
import { writePrompt } from "./prompts.ts";
import type { ResearchState, ResearchUpdate } from "./state.ts";

export async function write(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run } = job;
  // With nothing to write from, a model would write from memory.
  if (state.evidence.length === 0) return {};
  const prompt = writePrompt(run.request, state.findings, presentFindings(state, run), presentEarlier(job.earlier));
  return {
    draft: await byModelOr(
      job,
      "writer",
      (model) => writeDraft(run, model, prompt),
      () => "",
    ),
  };
}
