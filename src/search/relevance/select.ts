import type { Hit } from "../../core/sources.ts";
import { detectLanguage } from "../../text/script.ts";
import { queryTerms, termsOf } from "../../text/terms.ts";
import { namesIn } from "./names.ts";
import { coverage, headTerms, isNamedIn, mentions, subjectOf, termSet, totalOf, type Weights } from "./overlap.ts";
import { asksOneThing, breadthOf } from "./question.ts";
import { unitsOf } from "./units.ts";

/** How much of a question of usual length one passage must hold. Japanese characters match by chance more often. */
const ENOUGH_COVERAGE = { en: 0.37, ja: 0.42 };
const USUAL_QUESTION_WEIGHT = 4;
const CLOSE_TO_THE_BEST = { narrow: 0.65, broad: 0.45 };
const NOT_FAR_FROM_THE_BEST = 0.35;
const COVERAGE_WORTH_ADDING = 0.2;
const COVERAGE_UNDER_A_LEADS_TITLE = 0.08;
const COVERAGE_BESIDE_A_NAME = 0.2;
const COVERAGE_BESIDE_A_LEAD = 0.25;
const COVERAGE_THAT_SPEAKS_FOR_ITSELF = 0.6;
const COVERAGE_THAT_SETTLES = 0.7;
const WORDS_BEYOND_CHANCE = { en: 2, ja: 4 };
const MOST_SELECTED = { narrow: 6, broad: 8 };
const MOST_FROM_A_SOURCE = 4;
const MOST_FROM_A_LEAD = 2;

interface Candidate {
  hit: Hit;
  terms: Set<string>;
  /** The share of the question that it holds. */
  covered: number;
  /** Whether it shares more with the question than a word or two by chance. */
  isOnTopic: boolean;
}

function firstOfEachSource(candidates: readonly Candidate[], count = 1): Candidate[] {
  return candidates.filter(
    ({ hit }, at) => candidates.slice(0, at).filter((other) => other.hit.source.uri === hit.source.uri).length < count,
  );
}

/** Whether some passage holds enough of the question. Words that meet in one sentence count double. */
function isCovered(question: string, candidates: readonly Candidate[], weights: Weights): boolean {
  // The longer a question, the more of its words no answer repeats.
  const leniency = (USUAL_QUESTION_WEIGHT / Math.max(2, totalOf(weights))) ** 0.25;
  const names = namesIn(question).map((name): Weights => queryTerms(name));
  const isAboutStrangers =
    names.length > 0 && !names.some((name) => candidates.some(({ terms }) => coverage(name, terms) >= 0.5));
  const usual = ENOUGH_COVERAGE[detectLanguage(question)] * leniency;
  const enough = isAboutStrangers ? COVERAGE_THAT_SPEAKS_FOR_ITSELF : usual;
  return candidates.some(({ hit, covered }) => {
    if (covered < enough) return false;
    const head = headTerms(hit);
    return unitsOf(hit).some(({ terms }) => covered + coverage(weights, head, terms) >= 2 * enough);
  });
}

function selectForQuestion(question: string, candidates: readonly Candidate[], weights: Weights): Candidate[] {
  const named = firstOfEachSource(candidates).filter(({ hit }) => isNamedIn(question, hit));
  if (named.length === 0 && !isCovered(question, candidates, weights)) return [];

  const breadth = breadthOf(question);
  const best = candidates.find(({ isOnTopic }) => isOnTopic) ?? (candidates[0] as Candidate);
  const scoring = (share: number): Candidate[] =>
    candidates.filter(
      ({ hit, isOnTopic }) =>
        (isOnTopic || hit.source.uri === best.hit.source.uri) && hit.score >= share * best.hit.score,
    );
  const close = firstOfEachSource(scoring(CLOSE_TO_THE_BEST[breadth]), MOST_FROM_A_SOURCE);
  const completing = scoring(NOT_FAR_FROM_THE_BEST).filter(
    ({ terms }) => coverage(weights, best.terms, terms) - best.covered >= COVERAGE_WORTH_ADDING,
  );
  const linked = firstOfEachSource(candidates).filter(
    ({ hit, isOnTopic }) =>
      best.covered < 1 &&
      (isOnTopic || breadth === "narrow") &&
      [best, ...named].some((anchor) => isNamedIn(anchor.hit.text, hit)),
  );
  const wanted = new Set([best, ...named, ...linked, ...close, ...firstOfEachSource(completing)]);
  const kept = [...wanted].slice(0, MOST_SELECTED[breadth]);
  return candidates.filter((candidate) => kept.includes(candidate));
}

function selectForLead(lead: string, candidates: readonly Candidate[]): Candidate[] {
  const names = lead.split(", ");
  const isAbout = ({ hit, covered }: Candidate): boolean =>
    isNamedIn(lead, hit) ||
    (covered >= COVERAGE_UNDER_A_LEADS_TITLE && names.some((name) => mentions(termSet(subjectOf(hit)), name)));
  const speaksOf = ({ terms, covered, isOnTopic }: Candidate): boolean =>
    isOnTopic &&
    covered >= (names.some((name) => mentions(terms, name)) ? COVERAGE_BESIDE_A_LEAD : COVERAGE_THAT_SPEAKS_FOR_ITSELF);
  return firstOfEachSource([...candidates.filter(isAbout), ...candidates.filter(speaksOf)]).slice(0, MOST_FROM_A_LEAD);
}

function measure(question: string, hits: readonly Hit[]): { candidates: Candidate[]; weights: Weights } {
  const words = queryTerms(question);
  const searched = new Map(hits.flatMap((hit) => Object.entries(hit.weights ?? {})));
  const weights = new Map([...words].map(([term, say]) => [term, searched.get(term) ?? say / 2]));
  const names = namesIn(question);
  const beyondChance = WORDS_BEYOND_CHANCE[detectLanguage(question)];

  const candidates = hits.map((hit): Candidate => {
    const terms = new Set([...headTerms(hit), ...termsOf(hit.text)]);
    const covered = coverage(weights, terms);
    const isOnTopic =
      covered >= COVERAGE_THAT_SPEAKS_FOR_ITSELF ||
      totalOf(new Map([...words].filter(([term]) => terms.has(term)))) >= beyondChance ||
      isNamedIn(question, hit) ||
      (covered >= COVERAGE_BESIDE_A_NAME && names.some((name) => mentions(terms, name)));
    return { hit, terms, covered, isOnTopic };
  });
  return { candidates, weights };
}

/**
 * The hits that bear on the question, best first; none when the sources do not cover it.
 * `via` is the lead that the search followed, and then a hit must speak of that lead.
 */
export function selectRelevant(question: string, hits: readonly Hit[], { via }: { via?: string } = {}): Hit[] {
  const { candidates, weights } = measure(question, hits);
  const selected = via ? selectForLead(via, candidates) : selectForQuestion(question, candidates, weights);
  return selected.map(({ hit }) => hit);
}

/** Whether the question asks for one fact, and one of the hits holds so much of it that the answer must be near. */
export function isPlainlyAnswered(question: string, hits: readonly Hit[]): boolean {
  return (
    asksOneThing(question) && measure(question, hits).candidates.some(({ covered }) => covered >= COVERAGE_THAT_SETTLES)
  );
}
