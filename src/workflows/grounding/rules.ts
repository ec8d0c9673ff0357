import type { LabelledEvidence } from "../../core/passage.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { weigh } from "../../verify/ruling.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import type { Grounds, Proposal, Ruling, Statement } from "../../verify/types.ts";
import { hasFigure } from "../../verify/values/scan.ts";
import { verifyStatement } from "../../verify/verify.ts";
import { unknownCitation } from "./messages.ts";

export interface Checked {
  statement: Statement;
  ruling: Ruling;
  /** The labels of the evidence that it was checked against, which the judge and the repair are shown. */
  against: string[];
  /** The sources that its writer proposed for its figures. */
  proposals?: readonly Proposal[];
}

const labelled = new WeakMap<Grounds["evidence"], Map<string, LabelledEvidence>>();

/** The evidence that a claim is checked against, and nothing else. */
export function evidenceFor(
  { against }: Pick<Checked, "against">,
  { evidence }: Pick<Grounds, "evidence">,
): LabelledEvidence[] {
  const byLabel = labelled.get(evidence) ?? new Map(evidence.map((item) => [item.label, item]));
  labelled.set(evidence, byLabel);
  return [...new Set(against)].flatMap((label) => byLabel.get(label) ?? []);
}

export function checkAgainst(statement: Statement, grounds: Grounds, labels: readonly string[]): Checked {
  const evidence = evidenceFor({ against: [...labels] }, grounds);
  const ruling = verifyStatement(statement, { ...grounds, evidence });
  return { statement, ruling, against: evidence.map(({ label }) => label), proposals: grounds.proposals };
}

/** Checks a statement against what it cites. Where that lacks what other evidence has, code changes the citation. */
export function checkByRules(statement: Statement, grounds: Grounds): Checked {
  const asCited = checkAgainst(statement, grounds, statement.cites);
  const { status, values } = asCited.ruling;
  // Where its figures are in what it cites, the citation is right, and only its meaning is left to read.
  const isWellCited = status === "unchecked" && values.outcome === "proved" && values.figures.length > 0;
  if (status === "supported" || isWellCited) return asCited;

  const nearest = verifyStatement(statement, grounds).quotes.map(({ label }) => label);
  const recited = checkAgainst(statement, grounds, nearest);
  if (recited.ruling.status === "supported") return recited;
  if (asCited.against.length > 0) {
    if (asCited.ruling.status === "unchecked") return asCited;
    // That a figure also stands elsewhere does not undo a cell that holds another value.
    const isRefuted = asCited.ruling.values.outcome === "refuted" && !asCited.ruling.values.unbound;
    const better = isRefuted || recited.ruling.status === "unsupported" ? asCited : recited;
    return { ...better, against: [...new Set([...asCited.against, ...recited.against])] };
  }
  if (statement.cites.length === 0 || recited.ruling.values.figures.some(({ binding }) => binding)) return recited;

  const problems = [
    unknownCitation.notice(grounds.lang, { labels: statement.cites.join(", ") }),
    ...recited.ruling.links.problems,
  ];
  return { ...recited, ruling: weigh({ ...recited.ruling, links: { outcome: "refuted", problems } }) };
}

/** With no citation and no figure to go by, the evidence that the rules find is only that with the nearest words. */
export function restsOnGuess({ cites, text }: Statement): boolean {
  return cites.length === 0 && !hasFigure(text);
}

/** Whether a line that the run itself adds, such as a subtopic's title, is free of sourceless figures and links. */
export function inventsNothing(statements: readonly Statement[], grounds: Grounds): boolean {
  return statements.every((statement) => verifyStatement(statement, grounds).status !== "unsupported");
}

/** The list items that may be printed: each once, and none with a sourceless figure or link. */
export function printable(items: readonly string[], grounds: Grounds): string[] {
  return [...new Set(items)].filter((item) => inventsNothing(splitStatements(`- ${escapeMarkdown(item)}`), grounds));
}
