// Which sentences or rows of a passage to quote.
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Rated } from "../../core/relevance.ts";
import { type Segment, segmentsOf, sentencesOf } from "../../evidence/segments.ts";
import type { SearchQuestion } from "../../search/relevance/question.ts";
import { isAsGood, isRunnerUp } from "../../search/relevance/reranking.ts";
import { type Piece, piecesOf } from "../../search/relevance/stretches.ts";
import { bestStretch, WORDS_BEYOND_CHANCE } from "../../search/relevance/words.ts";
import { leansBack } from "../../text/discourse.ts";
import { queryTerms, termsOf } from "../../text/terms.ts";
import type { Job } from "../kit/workflow.ts";
import { type Find, type RatedEvidence, rankFor } from "./answers.ts";

/** Sentences that follow one another in a passage, or rows of one table. */
export interface Excerpt {
  evidence: LabelledEvidence;
  /** The one that was chosen, after those that it leans on; or the rows that were. */
  segments: Segment[];
  /** The sentences that go on from it, for where there is room. */
  following: Segment[];
}

const MOST_SENTENCES_BEFORE = 2;
const MOST_ROWS = 8;
const BYTES_OF_AN_ACCOUNT = 500;
const REPEATED_SHARE = 0.8;

/** A table's title matches a question well, and says nothing. */
function isCaption(segment: Segment, all: readonly Segment[]): boolean {
  if (segment.kind === "row" || /[.。!！]$/.test(segment.text)) return false;
  return all.some((other) => other.kind === "row" && other.table.caption.includes(segment.text));
}

function sentencesAround(evidence: LabelledEvidence, chosen: Segment): Excerpt {
  const sentences = sentencesOf(evidence);
  const at = sentences.findIndex(({ start }) => start === chosen.start);
  let from = at;
  while (from > 0 && at - from < MOST_SENTENCES_BEFORE && leansBack(sentences[from]?.text ?? "")) from--;

  const introduces = /[:：]$/.test(chosen.text);
  const following: Segment[] = [];
  let bytes = Buffer.byteLength(chosen.text);
  for (const next of sentences.slice(at + 1)) {
    bytes += Buffer.byteLength(next.text);
    const goesOn = introduces ? next.isListItem || following.length === 0 : next.block === chosen.block;
    if (!goesOn || bytes > BYTES_OF_AN_ACCOUNT) break;
    following.push(next);
  }
  const segments = sentences.slice(from, at + 1);
  return introduces
    ? { evidence, segments: [...segments, ...following], following: [] }
    : { evidence, segments, following };
}

function excerptAt(evidence: LabelledEvidence, best: Rated<Piece>, ranked: readonly Rated<Piece>[]): Excerpt {
  if (best.segment.kind === "sentence") return sentencesAround(evidence, best.segment);
  const rows = ranked.filter((piece) => piece.segment.block === best.segment.block && isAsGood(piece, best));
  const segments = rows.slice(0, MOST_ROWS).map(({ segment }) => segment);
  return { evidence, segments: segments.sort((a, b) => a.start - b.start), following: [] };
}

async function excerptsOfPassage(
  job: Job,
  question: SearchQuestion,
  passage: RatedEvidence,
  isBest: boolean,
): Promise<Excerpt[]> {
  const pieces = piecesOf(passage).filter(({ segment }) => !isCaption(segment, segmentsOf(passage)));
  // The reranker's time goes to the best passages, and to those in which words find nothing.
  const sharesWords = bestStretch(queryTerms(question.query), passage).held >= 2 * WORDS_BEYOND_CHANCE;
  const by = pieces.length > 1 && (isBest || !sharesWords) ? passage.ratedBy : "words";
  const ranked = await rankFor(job, question, pieces, { by });
  const [first, second] = ranked;
  if (!first) return [];
  // Where words are in doubt, a tie between sentences means little, and the room is better spent on another passage.
  const mayGiveTwo = isBest && (passage.ratedBy === "meaning" || passage.fit === "answers");
  const isClose =
    mayGiveTwo && second?.segment.kind === "sentence" && (isAsGood(second, first) || isRunnerUp(second, first));
  return (isClose ? [first, second] : [first]).map((piece) => excerptAt(passage, piece, ranked));
}

/** The parts of a find that answer, best first. After a hop comes the sentence that led to it. */
export async function excerptsOf(
  job: Job,
  question: SearchQuestion,
  { passage, via }: Find,
  isBest: boolean,
): Promise<Excerpt[]> {
  if (!via) return excerptsOfPassage(job, question, passage, isBest);
  const rest = `${via.name} ${via.open.join(" ")}`;
  const hop = await excerptsOfPassage(job, { text: rest, query: rest }, passage, isBest);
  const bridge =
    via.segment.kind === "row"
      ? { evidence: via.from, segments: [via.segment], following: [] }
      : { ...sentencesAround(via.from, via.segment), following: [] };
  return [...hop.slice(0, 1), bridge];
}

/** A sentence that says nothing new. One other figure makes it news, and perhaps a disagreement. */
export function repeats(segment: Segment, earlier: Segment): boolean {
  if (segment.kind === "row" || segment.text === earlier.text) return segment.text === earlier.text;
  const [terms, known] = [new Set(termsOf(segment.text)), new Set(termsOf(earlier.text))];
  const fresh = [...terms].filter((term) => !known.has(term));
  return fresh.length <= (1 - REPEATED_SHARE) * terms.size && !fresh.some((term) => /^\d/.test(term));
}
