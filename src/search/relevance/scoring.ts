import type { Passage } from "../../core/passage.ts";
import { queryTerms } from "../../text/terms.ts";
import { namesIn } from "./names.ts";
import { coverage, headTerms, termSet } from "./overlap.ts";
import { breadthOf, marksOfAnAnswer } from "./question.ts";
import { type Unit, unitsOf } from "./units.ts";

export interface ScoredUnit extends Unit {
  score: number;
}

interface ScoredPassage<Item extends Passage> {
  evidence: Item;
  units: ScoredUnit[];
  /** The share of the question that it holds. */
  covered: number;
}

/** The parts of a score: the question's words in the sentence, with the one before and the headings, and in the passage. */
const SHARES = { own: 0.5, inContext: 0.2, passage: 0.3 };
/** A broad question has few words of its own, so the look of an answer counts for more. */
const FITS_THE_QUESTION = { narrow: 1.2, broad: 1.35 };
const OF_A_NAME = 1.5;
const OF_ANOTHER_CLAUSE = 0.25;
const MERELY_NEARBY = 0.5;
/** The search knew the whole collection, so its order counts for something. */
const FIRST_PLACE_BONUS = 0.2;
/** A title, a caption or a menu's item matches well and says nothing. */
const IS_A_FRAGMENT = 0.7;

export function isFragment({ quote, header, isListItem }: Unit): boolean {
  return !header && !isListItem && !/[.。!！:：]/.test(quote) && (quote.length > 60 || !/\d/.test(quote));
}

/** Scores every sentence and row of the evidence by how well it answers the question, or one clause of it. */
export function scorePassages<Item extends Passage>(
  question: string,
  evidence: readonly Item[],
  clause: string = question,
): ScoredPassage<Item>[] {
  const passages = evidence.map((item) => ({ item, units: unitsOf(item) }));
  const all = passages.flatMap(({ units }) => units);
  const inNames = termSet(namesIn(question).join("\n"));
  const inClause = queryTerms(clause);
  // Among passages on one subject, the words that few sentences hold are the ones that lead to the answer.
  const weights = new Map(
    [...queryTerms(question)].map(([term, say]) => {
      const holding = all.filter((unit) => unit.terms.has(term)).length;
      const rarity = Math.log(1 + (all.length + 10) / (holding + 2));
      return [term, say * rarity * (inNames.has(term) ? OF_A_NAME : 1) * (inClause.has(term) ? 1 : OF_ANOTHER_CLAUSE)];
    }),
  );
  const marks = marksOfAnAnswer(clause);
  const bonus = FITS_THE_QUESTION[breadthOf(question)];
  const fit = (text: string): number => (marks.some((mark) => mark.test(text)) ? bonus : 1);

  return passages.map(({ item, units }, place) => {
    const head = headTerms(item);
    const section = item.heading?.split(" > ").findLast((heading) => heading !== item.source.title) ?? "";
    const sectionTerms = termSet(section);
    const header = termSet(units.find((unit) => unit.header)?.header ?? "");
    const covered = coverage(weights, head, header, ...units.map((unit) => unit.terms));
    const standing = fit(section) * (1 + FIRST_PLACE_BONUS / (place + 1));

    const scored = units.map((unit, at): ScoredUnit => {
      const own = coverage(weights, unit.terms, unit.header ? header : sectionTerms);
      const before = units[at - 1];
      const goesOn = before?.block === unit.block && !unit.header;
      const inContext = coverage(weights, unit.terms, goesOn ? before.terms : head, head, header);
      let score = SHARES.own * own + SHARES.inContext * inContext + SHARES.passage * covered;
      if (own === 0 && !(goesOn && coverage(weights, before.terms) > 0)) score *= MERELY_NEARBY;
      if (isFragment(unit)) score *= IS_A_FRAGMENT;
      return { ...unit, score: score * fit(unit.quote) * standing };
    });
    return { evidence: item, units: scored, covered };
  });
}
