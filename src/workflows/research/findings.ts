import type { RunContext } from "../../core/run-context.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { splitStatements } from "../../verify/statements.ts";
import { verifyStatement } from "../../verify/verify.ts";
import { interleave } from "../gathering.ts";
import { groundsOf } from "../grounding/ground.ts";
import { unknownNames } from "../grounding/rules.ts";
import type { ResearchState } from "./state.ts";

/** Doubts that any honest summary raises. */
const MERE_REWORDING = ["wording_not_found", "sources_joined", "other_language"];

/** A researcher's notes, less any sentence with a name or figure that its evidence lacks: writers copy from notes. */
export function soundNotes(run: RunContext, notes: string, evidence: readonly string[]): string {
  const grounds = groundsOf(run, { evidence: run.ledger.label(evidence) });
  return splitStatements(notes)
    .filter((statement) => {
      const codes = verifyStatement(statement, grounds).problems.map(({ code }) => code);
      if (!codes.every((code) => MERE_REWORDING.includes(code))) return false;
      // The rules stop at the wording, before they come to names.
      return !codes.includes("wording_not_found") || unknownNames(statement.text, grounds).length === 0;
    })
    .map((statement) => statement.text)
    .join(" ");
}

/** The evidence for a prompt: each researcher's best first, so that a small context loses no subtopic whole. */
export function presentFindings({ evidence, findings }: ResearchState, run: RunContext): string[] {
  const order = [...new Set([...interleave(findings.map((finding) => finding.evidence)), ...evidence])];
  return run.ledger
    .label(evidence)
    .toSorted((a, b) => order.indexOf(a.hash) - order.indexOf(b.hash))
    .map(presentEvidence);
}
