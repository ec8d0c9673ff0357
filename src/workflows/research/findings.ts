import type { LabelledEvidence } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { previews } from "../../search/relevance/preview.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import { verifyStatement } from "../../verify/verify.ts";
import { groundsOf } from "../grounding/ground.ts";
import { unknownNames } from "../grounding/rules.ts";
import { interleave } from "../kit/gathering.ts";
import type { ResearchState } from "./state.ts";
import { wordsOf } from "./subtopics.ts";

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

/** Each researcher's best first, so that a small context loses no subtopic whole. */
function inOrder({ evidence, findings }: ResearchState, run: RunContext): LabelledEvidence[] {
  const order = [...new Set([...interleave(findings.map((finding) => finding.evidence)), ...evidence])];
  return run.ledger.label(evidence).toSorted((a, b) => order.indexOf(a.hash) - order.indexOf(b.hash));
}

export function presentFindings(state: ResearchState, run: RunContext): string[] {
  return inOrder(state, run).map(presentEvidence);
}

/** Each passage cut down to what its researcher was looking for. */
export function previewFindings(state: ResearchState, run: RunContext): string[] {
  return inOrder(state, run)
    .flatMap((item) => {
      const finders = state.findings.filter(({ evidence }) => evidence.includes(item.hash));
      return previews([run.request.input, ...finders.map(wordsOf)].join("\n"), [item]);
    })
    .map(presentEvidence);
}
