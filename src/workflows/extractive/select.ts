import type { Hit } from "../../core/sources.ts";
import { detectLanguage } from "../../text/script.ts";
import { queryTerms, termsOf } from "../../text/terms.ts";
import { coverage, headTerms, isNamedIn, mentions, subjectOf, termSet, totalOf, type Weights } from "./overlap.ts";
import { unitsOf } from "./units.ts";

/** How much of a question of usual length one passage must hold. Japanese characters match by chance more often. */
const ENOUGH_COVERAGE = { en: 0.37, ja: 0.42 };
const USUAL_QUESTION_WEIGHT = 4;
const CLOSE_TO_THE_BEST = 0.65;
const NOT_FAR_FROM_THE_BEST = 0.35;
const COVERAGE_WORTH_ADDING = 0.2;
const COVERAGE_BESIDE_A_LEAD = 0.25;
const COVERAGE_WITHOUT_THE_LEAD = 0.65;
const MOST_SELECTED = 6;
const MOST_FROM_A_SOURCE = 4;
const MOST_FROM_A_LEAD = 2;

interface Candidate {
  hit: Hit;
  terms: Set<string>;
  covered: number;
}

function firstOfEachSource(candidates: readonly Candidate[], count = 1): Candidate[] {
  return candidates.filter(
    ({ hit }, at) => candidates.slice(0, at).filter((other) => other.hit.source.uri === hit.source.uri).length < count,
  );
}

/** Whether some passage holds enough of the question. Words that meet in one sentence count double. */
function isCovered(question: string, candidates: readonly Candidate[], weights: Weights): boolean {
  // The longer a question, the more of its words no answer repeats.
  const enough =
    ENOUGH_COVERAGE[detectLanguage(question)] * (USUAL_QUESTION_WEIGHT / Math.max(2, totalOf(weights))) ** 0.25;
  return candidates.some(({ hit, covered }) => {
    const head = headTerms(hit);
    return (
      covered >= enough && unitsOf(hit).some(({ terms }) => covered + coverage(weights, head, terms) >= 2 * enough)
    );
  });
}

function selectForQuestion(question: string, candidates: readonly Candidate[], weights: Weights): Candidate[] {
  const [best] = candidates;
  const named = firstOfEachSource(candidates).filter(({ hit }) => isNamedIn(question, hit));
  if (!best || (named.length === 0 && !isCovered(question, candidates, weights))) return [];

  const scoring = (share: number): Candidate[] => candidates.filter(({ hit }) => hit.score >= share * best.hit.score);
  const close = firstOfEachSource(scoring(CLOSE_TO_THE_BEST), MOST_FROM_A_SOURCE);
  const completing = firstOfEachSource(
    scoring(NOT_FAR_FROM_THE_BEST).filter(
      ({ terms }) => coverage(weights, best.terms, terms) - best.covered >= COVERAGE_WORTH_ADDING,
    ),
  );
  const linked = firstOfEachSource(candidates).filter(
    ({ hit }) => best.covered < 1 && [best, ...named].some((anchor) => isNamedIn(anchor.hit.text, hit)),
  );
  const kept = [...new Set([best, ...named, ...linked, ...close, ...completing])].slice(0, MOST_SELECTED);
  return candidates.filter((candidate) => kept.includes(candidate));
}

function selectForLead(lead: string, candidates: readonly Candidate[]): Candidate[] {
  const names = lead.split(", ");
  const isAbout = ({ hit }: Candidate): boolean =>
    isNamedIn(lead, hit) || names.some((name) => mentions(termSet(subjectOf(hit)), name));
  const speaksOf = ({ terms, covered }: Candidate): boolean =>
    covered >= (names.some((name) => mentions(terms, name)) ? COVERAGE_BESIDE_A_LEAD : COVERAGE_WITHOUT_THE_LEAD);
  return firstOfEachSource([...candidates.filter(isAbout), ...candidates.filter(speaksOf)]).slice(0, MOST_FROM_A_LEAD);
}

/**
 * The hits that bear on the question, best first; none when the sources do not cover it.
 * `via` is the lead that the search followed, and then a hit must speak of that lead.
 */
export function selectRelevant(question: string, hits: readonly Hit[], { via }: { via?: string } = {}): Hit[] {
  const searched = new Map(hits.flatMap((hit) => Object.entries(hit.weights ?? {})));
  const weights = new Map([...queryTerms(question)].map(([term, say]) => [term, searched.get(term) ?? say / 2]));
  const candidates = hits.map((hit): Candidate => {
    const terms = new Set([...headTerms(hit), ...termsOf(hit.text)]);
    return { hit, terms, covered: coverage(weights, terms) };
  });
  const selected = via ? selectForLead(via, candidates) : selectForQuestion(question, candidates, weights);
  return selected.map(({ hit }) => hit);
}
