// What the judge and the repair are shown.
import type { LabelledEvidence } from "../../core/passage.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { estimateTokens } from "../../models/fit.ts";
import { previews } from "../../search/relevance/preview.ts";
import type { Grounds } from "../../verify/types.ts";
import { type Checked, evidenceFor } from "./rules.ts";

const FURTHER_TOKENS = 5000;

/** Numbered claims, each after the evidence that it rests on. A passage is written out only the first time. */
export function presentClaims(
  claims: readonly Checked[],
  grounds: Pick<Grounds, "evidence">,
  describe: (claim: Checked) => string,
): string[] {
  const shown = new Set<LabelledEvidence>();
  function introduce(own: LabelledEvidence[]): string[] {
    if (own.length === 0) return ["(No evidence is cited.)"];
    const lines = own.map((item) => (shown.has(item) ? `(Evidence ${item.label}: see above.)` : presentEvidence(item)));
    for (const item of own) shown.add(item);
    return lines;
  }

  const groups = new Map<string, string[]>();
  for (const [index, claim] of claims.entries()) {
    const group = groups.get(claim.against.join()) ?? introduce(evidenceFor(claim, grounds));
    groups.set(claim.against.join(), [...group, `Claim ${index + 1}: ${describe(claim)}`]);
  }
  return [...groups.values()].map((group) => group.join("\n"));
}

/**
 * A draft's summaries and comparisons rest on more than they cite: above all, on what its other sentences do.
 * Of what none of `claims` uses, the judge gets only the lines nearest to the `doubted` claims.
 */
export function furtherEvidence(
  others: readonly LabelledEvidence[],
  claims: readonly Checked[],
  doubted: readonly Checked[],
): LabelledEvidence[] {
  const uses = ({ label }: LabelledEvidence): number => claims.filter(({ against }) => against.includes(label)).length;
  const used = others.filter((item) => uses(item) > 0).toSorted((a, b) => uses(b) - uses(a));
  const unused = others.filter((item) => uses(item) === 0);
  let room = FURTHER_TOKENS;
  return [...used, ...previews(doubted.map(({ statement }) => statement.text).join("\n"), unused)].filter((item) => {
    const size = estimateTokens(item.text);
    if (size > room) return false;
    room -= size;
    return true;
  });
}
