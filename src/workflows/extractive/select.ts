import type { Hit } from "../../core/sources.ts";
import { queryTerms, termsOf } from "../../text/terms.ts";
import { coverage, headTerms, isNamedIn, mentions, subjectOf, termSet, type Weights } from "./overlap.ts";

/** The share of a question, by weight, that one passage must hold for the sources to cover it. */
const ENOUGH_COVERAGE = 0.42;
/** A long question has words that no answer repeats, so so many telling words count as enough too. */
const ENOUGH_WEIGHT = 2.3;
const SHARE_OF_BEST_SCORE = 0.55;
const COVERAGE_WORTH_ADDING = 0.2;
const COVERAGE_UNDER_A_LEAD = 0.25;
const COVERAGE_ABOUT_A_LEAD = 0.05;
const MOST_SELECTED = 8;
const MOST_FROM_A_SOURCE = 4;
const MOST_FROM_A_LEAD = 2;

interface Candidate {
  hit: Hit;
  terms: Set<string>;
  covered: number;
}

function selectForQuestion(question: string, candidates: readonly Candidate[], weights: Weights): Candidate[] {
  const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  const enough = Math.min(ENOUGH_COVERAGE, ENOUGH_WEIGHT / total);
  const named = candidates.filter(({ hit }) => isNamedIn(question, hit));
  const [best] = candidates;
  if (!best || (named.length === 0 && candidates.every(({ covered }) => covered < enough))) return [];

  const anchors = [best, ...named.slice(0, 1)];
  const open = new Map([...weights].filter(([term]) => !best.terms.has(term)));
  const openShare = 1 - best.covered;
  const isClose = ({ hit }: Candidate): boolean => hit.score >= SHARE_OF_BEST_SCORE * best.hit.score;
  const addsToBest = ({ terms }: Candidate): boolean => coverage(open, terms) * openShare >= COVERAGE_WORTH_ADDING;
  const isLinked = ({ hit }: Candidate): boolean =>
    openShare > 0 &&
    anchors.some((anchor) => anchor.hit.source.uri !== hit.source.uri && isNamedIn(anchor.hit.text, hit));

  const taken = new Map<string, number>();
  const selected = candidates.filter((candidate) => {
    const { uri } = candidate.hit.source;
    const count = taken.get(uri) ?? 0;
    const earnsAPlace =
      count === 0 && (isLinked(candidate) || (addsToBest(candidate) && candidate.hit.score >= 0.35 * best.hit.score));
    if (count >= MOST_FROM_A_SOURCE || !(isClose(candidate) || named.includes(candidate) || earnsAPlace)) return false;
    taken.set(uri, count + 1);
    return true;
  });
  // What the question names, or the best passages do, keeps its place before what merely scores well.
  const isSure = (candidate: Candidate): boolean =>
    candidate === best ||
    ((named.includes(candidate) || isLinked(candidate)) &&
      selected.find(({ hit }) => hit.source.uri === candidate.hit.source.uri) === candidate);
  const kept = new Set([...new Set([...selected.filter(isSure), ...selected])].slice(0, MOST_SELECTED));
  return selected.filter((candidate) => kept.has(candidate));
}

function selectForLead(lead: string, candidates: readonly Candidate[]): Candidate[] {
  const names = lead.split(", ");
  const isAbout = ({ hit, covered }: Candidate): boolean =>
    covered >= COVERAGE_ABOUT_A_LEAD &&
    (isNamedIn(lead, hit) || names.some((name) => termsOf(name).length > 0 && mentions(termSet(subjectOf(hit)), name)));
  const speaksOf = ({ terms, covered }: Candidate): boolean =>
    covered >= ENOUGH_COVERAGE + 0.2 ||
    (covered >= COVERAGE_UNDER_A_LEAD && names.some((name) => mentions(terms, name)));
  const ordered = [...candidates.filter(isAbout), ...candidates.filter(speaksOf)];
  return ordered
    .filter((candidate, at) => ordered.findIndex(({ hit }) => hit.source.uri === candidate.hit.source.uri) === at)
    .slice(0, MOST_FROM_A_LEAD);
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
