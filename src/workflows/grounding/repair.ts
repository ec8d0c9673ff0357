import { z } from "zod";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Proposal } from "../../verify/types.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { presentClaims } from "./material.ts";
import { proposalsOf, Repair, repairPrompt } from "./prompts.ts";
import type { Checked } from "./rules.ts";

const MOST_REPAIRS = 25;
const Repairs = z.object({ repairs: z.array(Repair) });

export interface Repaired {
  draft: string;
  /** Where the writer says that figures come from, by the Markdown of their sentence. */
  proposals: Map<string, Proposal[]>;
}

/** A repair may change words, but not the structure around them. */
function fitsInPlace(sentence: string, original: string): boolean {
  const cells = (line: string): number => line.split("|").length;
  return sentence !== "" && !/\n|^(#|[-*>] )/.test(sentence) && cells(sentence) === cells(original);
}

/** Asks the writer once for new versions of the failing sentences alone, and gives the draft with those in place. */
export async function repair(
  job: Job,
  draft: string,
  claims: readonly Checked[],
  evidence: readonly LabelledEvidence[],
): Promise<Repaired> {
  const failing = claims
    .filter(
      ({ statement, ruling, against }) =>
        ruling.status === "unsupported" && statement.form !== "code" && against.length > 0,
    )
    .slice(0, MOST_REPAIRS);
  if (failing.length === 0) return { draft, proposals: new Map() };

  const material = presentClaims(failing, { evidence }, ({ statement, ruling }) => {
    const reasons = ruling.problems.map(({ message }) => message).join("; ");
    return `${draft.slice(...statement.span)}\nWhy it failed: ${reasons}`;
  });
  const { repairs } = await byModelOr(
    job,
    "writer",
    (model) => model.structured(job.run, repairPrompt(material, failing.length, job.run.request.lang), Repairs),
    () => ({ repairs: [] }),
  );

  const repaired: Repaired = { draft, proposals: new Map() };
  for (const [index, { statement }] of [...failing.entries()].reverse()) {
    const [start, end] = statement.span;
    const { sentence, bindings = [] } = repairs.find(({ claim }) => claim === index + 1) ?? {};
    const written = sentence?.trim() ?? "";
    if (!fitsInPlace(written, draft.slice(start, end))) continue;
    repaired.draft = repaired.draft.slice(0, start) + written + repaired.draft.slice(end);
    if (bindings.length > 0) repaired.proposals.set(written, proposalsOf(bindings));
  }
  return repaired;
}
