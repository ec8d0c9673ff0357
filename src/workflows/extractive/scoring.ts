import type { LabelledEvidence } from "../../core/passage.ts";
import { queryTerms } from "../../text/terms.ts";
import { coverage, headTerms, termSet } from "./overlap.ts";
import { marksOfAnAnswer } from "./question.ts";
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

/** The parts of a score: the question's words in the sentence, with the one before and the headings, and in the passage. */
const SHARES = { own: 0.5, inContext: 0.2, passage: 0.3 };
const FITS_THE_QUESTION = 1.2;
/** The search knew the whole collection, so its order counts for something. */
const FIRST_PLACE_BONUS = 0.2;
/** A title, a label or a menu's item matches well and says nothing. */
const IS_A_FRAGMENT = 0.6;

function isFragment({ quote, header, isListItem }: Unit): boolean {
  return !header && !isListItem && quote.length < 60 && !/[.。!！:：\d]/.test(quote);
}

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
  const marks = marksOfAnAnswer(question);

  return passages.map(({ item, head, units }, place) => {
    const header = termSet(units.find((unit) => unit.header)?.header ?? "");
    const covered = coverage(weights, head, header, ...units.map((unit) => unit.terms));
    const scored = units.map((unit, at): ScoredUnit => {
      const own = unit.header ? coverage(weights, unit.terms, header) : coverage(weights, unit.terms);
      const before = unit.header ? unit : (units[at - 1] ?? unit);
      const inContext = coverage(weights, unit.terms, before.terms, head, header);
      let score = SHARES.own * own + SHARES.inContext * inContext + SHARES.passage * covered;
      if (marks.some((mark) => mark.test(unit.quote))) score *= FITS_THE_QUESTION;
      if (isFragment(unit)) score *= IS_A_FRAGMENT;
      return { ...unit, score: score * (1 + FIRST_PLACE_BONUS / (place + 1)) };
    });
    return { evidence: item, units: scored, covered };
  });
}
