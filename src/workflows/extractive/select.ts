import type { Hit } from "../../core/sources.ts";
import { queryTerms } from "../../text/terms.ts";
import { coverage, headTerms, mentions, subjectOf, termSet } from "./overlap.ts";

const ENOUGH_COVERAGE = 0.45;
const MOST_SELECTED = 7;
const MOST_FROM_A_LEAD = 2;

interface Candidate {
  hit: Hit;
  head: Set<string>;
  body: Set<string>;
  covered: number;
}

function selectForQuestion(question: string, candidates: Candidate[]): Candidate[] {
  const asked = termSet(question);
  const isNamed = ({ hit }: Candidate): boolean => mentions(asked, subjectOf(hit));
  const [best] = candidates;
  if (!best || !candidates.some((c) => c.covered >= ENOUGH_COVERAGE || isNamed(c))) return [];
  return candidates.filter((c) => isNamed(c) || c.hit.score >= 0.5 * best.hit.score).slice(0, MOST_SELECTED);
}

function selectForLead(lead: string, candidates: Candidate[]): Candidate[] {
  const named = termSet(lead);
  const about = candidates.filter(({ hit, head }) => mentions(head, lead) && mentions(named, subjectOf(hit)));
  const others = candidates.filter((c) => mentions(new Set([...c.head, ...c.body]), lead) && c.covered >= 0.2);
  return [...new Set([...about.slice(0, 1), ...others])].slice(0, MOST_FROM_A_LEAD);
}

/**
 * The hits that bear on the question, best first; none when the sources do not cover it.
 * `via` is the lead that the search followed, and then a hit must speak of that lead.
 */
export function selectRelevant(question: string, hits: readonly Hit[], options: { via?: string } = {}): Hit[] {
  const known = new Map(Object.entries(hits[0]?.weights ?? {}));
  const weights = new Map([...queryTerms(question)].map(([term, say]) => [term, known.get(term) ?? say / 2]));
  const candidates = hits.map((hit): Candidate => {
    const [head, body] = [headTerms(hit), termSet(hit.text)];
    return { hit, head, body, covered: coverage(weights, head, body) };
  });
  const selected = options.via ? selectForLead(options.via, candidates) : selectForQuestion(question, candidates);
  return selected.map(({ hit }) => hit);
}
