import { writeDraft } from "../kit/drafting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { aimFor } from "./length.ts";
import { evidenceInOrder, materialOf } from "./material.ts";
import { reportPrompt } from "./prompts/writer.ts";
import { tokensOf } from "./reading.ts";
import type { ResearchState, ResearchUpdate } from "./state.ts";

/** Drafts the whole report in one reply. */
export async function write(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run } = job;
  // With nothing to write from, a model would write from memory.
  if (state.evidence.length === 0) return {};
  const draft = await byModelOr(
    job,
    "writer",
    (model) => {
      const evidence = evidenceInOrder(state, run);
      const aim = aimFor(state, job, { materialTokens: tokensOf(evidence) });
      return writeDraft(run, model, reportPrompt(state, job, materialOf(evidence), aim));
    },
    () => "",
  );
  return { draft };
}
