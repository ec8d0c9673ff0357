import type { LabelledEvidence } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { interleave } from "../kit/gathering.ts";
import { describeSources } from "./independence.ts";
import type { Material } from "./prompts/writer.ts";
import type { ResearchState } from "./state.ts";

/** Some of the run's evidence, under its run-wide labels. */
export function evidenceOf(
  { evidence }: ResearchState,
  run: RunContext,
  hashes: readonly string[],
): LabelledEvidence[] {
  const byHash = new Map(run.ledger.label(evidence).map((item) => [item.hash, item]));
  return [...new Set(hashes)].flatMap((hash) => byHash.get(hash) ?? []);
}

/** Each researcher's best first, and an earlier run's last, so that a prompt that is shortened loses no subtopic whole. */
export function evidenceInOrder(state: ResearchState, run: RunContext): LabelledEvidence[] {
  return evidenceOf(state, run, [...interleave(state.findings.map(({ evidence }) => evidence)), ...state.evidence]);
}

export function materialOf(evidence: readonly LabelledEvidence[]): Material {
  return { passages: evidence.map(presentEvidence), aboutSources: describeSources(evidence) };
}
