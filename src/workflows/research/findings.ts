import type { LabelledEvidence } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { previews } from "../../search/relevance/preview.ts";
import { isSourced } from "../../verify/ruling.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import { verifyStatement } from "../../verify/verify.ts";
import { groundsOf } from "../grounding/ground.ts";
import { unknownNames } from "../grounding/rules.ts";
import { interleave } from "../kit/gathering.ts";
import type { ResearchState } from "./state.ts";
import { wordsOf } from "./subtopics.ts";

/** A researcher's notes, less any sentence with a name or figure that its evidence lacks: writers copy from notes. */
export function soundNotes(run: RunContext, notes: string, evidence: readonly string[]): string {
  const grounds = groundsOf(run, { evidence: run.ledger.label(evidence) });
  return splitStatements(notes)
    .filter((statement) => isSourced(verifyStatement(statement, grounds)))
    .filter((statement) => unknownNames(statement.text, grounds).every((name) => !/^[A-Z]/.test(name)))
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
