// Which passages answer what the user asks, alone or two together.
import type { LabelledEvidence, Passage } from "../../core/passage.ts";
import type { Fit, RankOptions, Rated } from "../../core/relevance.ts";
import { bestHops, type Hop, type Lead, leadsIn, namedAmong } from "../../search/relevance/hops.ts";
import { missingFrom } from "../../search/relevance/names.ts";
import type { SearchQuestion } from "../../search/relevance/question.ts";
import { isAsGood, isClear } from "../../search/relevance/reranking.ts";
import { pieceOf } from "../../search/relevance/stretches.ts";
import { bestStretch, ENOUGH_WORDS, isSettled, WORDS_BEYOND_CHANCE } from "../../search/relevance/words.ts";
import { queryTerms } from "../../text/terms.ts";
import type { Job } from "../kit/workflow.ts";

export type RatedEvidence = Rated<LabelledEvidence>;

export interface Find {
  passage: RatedEvidence;
  /** The name, in another passage, that leads to this one. */
  via?: Lead<RatedEvidence>;
}

export interface Answer {
  question: SearchQuestion;
  fit: Fit;
  /** Best first. */
  finds: Find[];
}

/** A sentence and the passage that it leads to, as one text; or, with no hop, either alone. */
type Chain = Passage & { hop?: Hop<RatedEvidence> };

const MOST_BEFORE_HOPS = 3;
/** What holding a follow-up's own words adds to a score, so that the earlier subject does not outweigh them. */
const OWN_WORDS = 4;

/** A passage on the earlier subject rates well whatever a follow-up asks, so what is new in it decides the fit. */
function forFollowUp<Item extends Passage>({ text }: SearchQuestion, rated: Rated<Item>): Rated<Item> {
  const { held } = bestStretch(queryTerms(text), rated);
  function fitOf(): Fit {
    if (rated.fit === "unrelated" || isClear(rated)) return rated.fit;
    if (held >= ENOUGH_WORDS.toSettle && missingFrom(rated, text, []).length === 0) return "answers";
    return held === 0 && rated.ratedBy === "words" ? "unrelated" : "near";
  }
  return { ...rated, score: rated.score + OWN_WORDS * held, fit: fitOf() };
}

export async function rankFor<Item extends Passage>(
  { run, relevance }: Job,
  question: SearchQuestion,
  passages: readonly Item[],
  options?: RankOptions,
): Promise<Rated<Item>[]> {
  const ranked = await relevance.rank(run, question.query, passages, options);
  const rated = question.query === question.text ? ranked : ranked.map((one) => forFollowUp(question, one));
  const fits: Fit[] = ["answers", "near", "unrelated"];
  return rated.sort((a, b) => fits.indexOf(a.fit) - fits.indexOf(b.fit) || b.score - a.score);
}

/**
 * Rates each hop together with the sentence that leads to it. One is `leading` when the two say more than that
 * sentence does alone, and more than the best single passage.
 */
async function rateHops(
  job: Job,
  question: SearchQuestion,
  ranked: readonly RatedEvidence[],
): Promise<(Find & { fit: Fit; isLeading: boolean })[]> {
  const [best] = ranked;
  if (!best || isSettled(question.query, ranked)) return [];
  const leads = leadsIn(question.query, ranked);
  const hops = bestHops(
    question.query,
    leads.flatMap((via) => ranked.map((passage) => ({ passage, via }))),
  );
  if (hops.length === 0) return [];

  const terms = queryTerms(question.query);
  const chains = hops.map((hop): Chain => {
    const bridge = pieceOf(hop.via.from, hop.via.segment);
    return { ...bridge, text: `${bridge.text} ${bestStretch(terms, hop.passage).text}`, hop };
  });
  const bridges = hops.map(({ via }) => pieceOf(via.from, via.segment));
  const rated = await rankFor<Chain>(job, question, [best, ...chains, ...bridges], { by: best.ratedBy });
  const bestSingle = rated.find(({ hop }) => !hop);
  return rated.flatMap((chain) => {
    const isLeading = chain.fit !== "unrelated" && bestSingle !== undefined && !isAsGood(bestSingle, chain);
    return chain.hop ? [{ ...chain.hop, fit: chain.fit, isLeading }] : [];
  });
}

export async function answerAmong(
  job: Job,
  question: SearchQuestion,
  evidence: readonly LabelledEvidence[],
): Promise<Answer> {
  const ranked = await rankFor(job, question, evidence);
  const hops = await rateHops(job, question, ranked);
  const leading = hops.filter(({ isLeading }) => isLeading).slice(0, 1);
  const named = namedAmong(question.text, ranked);
  const rated = leading[0]?.fit ?? ranked[0]?.fit ?? "unrelated";
  // A source on the very subject may hold the answer, or a part of it.
  const fit = rated === "unrelated" && named.length > 0 ? "near" : rated;

  // Beside an answer, a passage that only shares some of the question's words is noise.
  const isNoise = (passage: RatedEvidence): boolean =>
    passage.fit === "unrelated" || (passage.fit === "near" && passage.ratedBy === "words" && fit === "answers");
  // A tool's reply or a query's result was asked for, whatever its words.
  const bearing = ranked.filter((passage, at) => at === 0 || passage.kind !== "passage" || !isNoise(passage));
  const sharesWords = (passage: RatedEvidence): boolean =>
    bestStretch(queryTerms(question.text), passage).held >= 2 * WORDS_BEYOND_CHANCE;
  const finds: Find[] = [
    ...leading,
    ...bearing.slice(0, MOST_BEFORE_HOPS).map((passage) => ({ passage })),
    ...named.map((passage) => ({ passage })),
    ...hops,
    ...bearing.map((passage) => ({ passage })),
    ...(fit === "near" ? ranked.filter(sharesWords) : []).map((passage) => ({ passage })),
  ];
  return {
    question,
    fit,
    finds: finds.filter(({ passage }, at) => finds.findIndex((find) => find.passage === passage) === at),
  };
}
