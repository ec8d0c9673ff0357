import { parseMarkdown } from "../../text/markdown.ts";
import { reopen } from "../grounding/reopen.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { aimFor } from "./length.ts";
import { evidenceInOrder, evidenceOf, materialOf } from "./material.ts";
import { notRevised } from "./messages.ts";
import { Revision, revisionPrompt } from "./prompts/writer.ts";
import { roomForEvidence, within } from "./reading.ts";
import type { ResearchState, ResearchUpdate } from "./state.ts";

function blocksOf(draft: string): string[] {
  return parseMarkdown(draft).children.map(({ position }) => draft.slice(position?.start.offset, position?.end.offset));
}

/** Blocks are numbered from 1, and 0 stands before the first. An edit that names none, or one already replaced, is left out. */
function edited(blocks: readonly string[], edits: Revision["edits"]): string {
  const slots = ["", ...blocks].map((text) => ({ text, isReplaced: false, added: [] as string[] }));
  for (const { action, first, last, markdown } of edits) {
    if (action === "insert_after") {
      slots[first]?.added.push(markdown);
      continue;
    }
    const range = first > 0 ? slots.slice(first, Math.max(first, last) + 1) : [];
    if (range.some(({ isReplaced }) => isReplaced)) continue;
    for (const [at, slot] of range.entries()) Object.assign(slot, { text: at === 0 ? markdown : "", isReplaced: true });
  }
  const pieces = slots.flatMap(({ text, added }) => [text, ...added]).map((piece) => piece.trim());
  return pieces.filter(Boolean).join("\n\n");
}

/** The writer gives edits, not the report again, so what it leaves alone costs nothing and cannot drift. */
export async function revise(state: ResearchState, job: Job): Promise<ResearchUpdate> {
  const { run, earlier } = job;
  const { lang, input } = run.request;
  const blocks = blocksOf(earlier ? reopen(earlier.result).draft : "");
  const found = state.findings.flatMap(({ evidence }) => evidence);
  // Where research was wanted and brought nothing, the earlier run's passages may still hold something.
  const fallback = state.findings.length > 0 ? within(roomForEvidence(job), evidenceInOrder(state, run)) : [];
  const material = materialOf(found.length > 0 ? evidenceOf(state, run, found) : fallback);
  const numbered = blocks.map((block, index) => `{${index + 1}}\n${block}`).join("\n\n");
  const aim = { ...aimFor(state, job), tokens: job.models.writer?.limits().longestReply ?? 0 };

  const { edits, missing } = await byModelOr(
    job,
    "writer",
    (model) => model.structured(run, revisionPrompt(state, job, numbered, material, aim), Revision),
    () => ({ edits: [], missing: [] }),
  );
  const draft = edited(blocks, edits);
  const isUnchanged = draft === edited(blocks, []);
  for (const point of isUnchanged && missing.length === 0 ? [input] : missing)
    run.gap(notRevised.notice(lang, { point }));
  return { draft };
}
