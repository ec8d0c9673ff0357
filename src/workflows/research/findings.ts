import type { RunContext } from "../../core/run-context.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { interleave } from "../gathering.ts";
import type { ResearchState } from "./state.ts";

/** The evidence for a prompt: each researcher's best first, so that a small context loses no subtopic whole. */
export function presentFindings({ evidence, findings }: ResearchState, run: RunContext): string[] {
  const order = [...new Set([...interleave(findings.map((finding) => finding.evidence)), ...evidence])];
  return run.ledger
    .label(evidence)
    .toSorted((a, b) => order.indexOf(a.hash) - order.indexOf(b.hash))
    .map(presentEvidence);
}
