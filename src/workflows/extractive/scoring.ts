import type { LabelledEvidence } from "../../core/passage.ts";
import { queryTerms } from "../../text/terms.ts";
import { coverage, headTerms, termSet } from "./overlap.ts";
import { type Unit, unitsOf } from "./units.ts";

export interface ScoredUnit extends Unit {
  score: number;
}

export interface ScoredPassage {
  evidence: LabelledEvidence;
  units: ScoredUnit[];
  /** The share of the question that it holds. */
  covered: number;
}

/** What a kind of question looks like, and what a sentence that answers it tends to hold. */
const EXPECTATIONS: [question: RegExp, answer: RegExp][] = [
  [
    /\bhow (?:many|much|long|old|far|large|big)\b|\bpercent|いくつ|いくら|何[人個回件台円歳%％]|どの?れ?[くぐ]らい/i,
    /(?<![\d,.])(?!(?:1\d|20)\d\d\b)\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|hundred|thousand|million)\b/i,
  ],
  [
    /^when\b|\bwhen (?:did|was|were|is|will)\b|\b(?:what|which) (?:year|date)|いつ|何[年月日]/i,
    /\b(?:1\d|20)\d\d|\d[年月]|century|世紀/,
  ],
  [
    /\bwhy\b|\bcaus|\breason|なぜ|どうして|理由|原因|要因/i,
    /\b(?:because|due to|owing to|caus|reason|result|led to|so that|in order to|blame|driven by)|ため|理由|原因|要因|により|ことから|背景/i,
  ],
];

/** Scores every sentence and row of the evidence by how well it answers the question. */
export function scorePassages(question: string, evidence: readonly LabelledEvidence[]): ScoredPassage[] {
  const passages = evidence.map((item) => ({ item, head: headTerms(item), units: unitsOf(item) }));
  const all = passages.flatMap(({ units }) => units);
  // Among passages on one subject, the words that few sentences hold are the ones that lead to the answer.
  const weights = new Map(
    [...queryTerms(question)].map(([term, say]) => {
      const holding = all.filter((unit) => unit.terms.has(term)).length;
      return [term, say * Math.log(1 + (all.length + 10) / (holding + 2))];
    }),
  );
  const expected = EXPECTATIONS.filter(([kind]) => kind.test(question)).map(([, answer]) => answer);

  return passages.map(({ item, head, units }, place) => {
    const header = termSet(units.find((unit) => unit.header)?.header ?? "");
    const covered = coverage(weights, head, header, ...units.map((unit) => unit.terms));
    const scored = units.map((unit, at): ScoredUnit => {
      const own = coverage(weights, unit.terms, unit.header ? header : unit.terms);
      const before = unit.header ? unit : (units[at - 1] ?? unit);
      const inContext = coverage(weights, unit.terms, before.terms, head, header);
      const fit = expected.some((answer) => answer.test(unit.quote)) ? 1.2 : 1;
      const match = 0.5 * own + 0.2 * inContext + 0.3 * covered;
      return { ...unit, score: match * fit * (1 + 0.2 / (place + 1)) };
    });
    return { evidence: item, units: scored, covered };
  });
}
