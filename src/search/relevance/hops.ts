// "Where was the ferry's designer born?" One passage names the designer, and another has the rest.
import type { Passage } from "../../core/passage.ts";
import { type Segment, segmentsOf } from "../../evidence/segments.ts";
import { queryTerms, termLine } from "../../text/terms.ts";
import { mentions, namesIn } from "./names.ts";
import { keywordsOf } from "./question.ts";
import { interleave } from "./relevance.ts";
import { headedText, headOf, identityOf, spelledOut } from "./stretches.ts";
import { shareHeld } from "./words.ts";

/** A name that a question does not hold, in a sentence or row that bears on it. */
export interface Lead<Item extends Passage = Passage> {
  name: string;
  from: Item;
  segment: Segment;
  /** The question's words that the passage leaves open. */
  open: string[];
}

/** A passage that goes on from a lead. */
export interface Hop<Item extends Passage = Passage> {
  passage: Item;
  via: Lead<Item>;
}

const BEST_BRIDGES = 2;
const MOST_BRIDGES = 4;
const MOST_HOPS = 6;
const HOPS_FROM_A_NAME = 2;
/** What a source about the name itself is worth, and a lead from a named source, beside the share of words held. */
const BONUS = { aboutTheName: 0.25, fromNamedSource: 0.2 };

/** What a source is about: its title without a qualifier, as in "Mercury (planet)", or a file's extension. */
function subjectOf({ source }: Passage): string {
  return source.title.replace(/\s*[(（].*[)）]$|, [^,\s]+$|\.[a-z]{2,4}$/, "");
}

/** Whether a question names the subject of a passage's source, word for word and as a name. */
function isNamedIn(question: string, passage: Passage): boolean {
  const subject = termLine(subjectOf(passage));
  if (subject === "" || !` ${termLine(question)} `.includes(` ${subject} `)) return false;
  return namesIn(question).some((name) => mentions(subjectOf(passage), name) || termLine(name) === subject);
}

/** The best passage of each source that the question names. */
export function namedAmong<Item extends Passage>(question: string, ranked: readonly Item[]): Item[] {
  const named = ranked.filter((passage) => isNamedIn(question, passage));
  return named.filter((passage) => passage === named.find(({ source }) => source.uri === passage.source.uri));
}

function leadsFrom<Item extends Passage>(query: string, from: Item): Lead<Item>[] {
  const terms = queryTerms(query);
  const open = keywordsOf(query).filter((word) => !mentions(headedText(from), word));
  if (open.length === 0) return [];
  const leads = segmentsOf(from)
    .toSorted((a, b) => shareHeld(terms, spelledOut(b)) - shareHeld(terms, spelledOut(a)))
    .flatMap((segment) => namesIn(segment.text).map((name) => ({ name, from, segment, open })))
    .filter(({ name }) => termLine(name) !== "" && !mentions(query, name) && !mentions(subjectOf(from), name));
  return leads.filter(({ name }, at) => leads.findIndex((lead) => lead.name === name) === at);
}

/** The passages that a question starts from: the best, those of sources that it names, and one for each other name. */
export function bridgesIn<Item extends Passage>(query: string, ranked: readonly Item[]): Item[] {
  const holding = namesIn(query).flatMap((name) => ranked.find((passage) => mentions(headedText(passage), name)) ?? []);
  const bridges = new Set([...ranked.slice(0, BEST_BRIDGES), ...namedAmong(query, ranked), ...holding, ...ranked]);
  return [...bridges].slice(0, MOST_BRIDGES);
}

/** The names in those passages, the likeliest first. */
export function leadsIn<Item extends Passage>(query: string, ranked: readonly Item[]): Lead<Item>[] {
  return interleave(bridgesIn(query, ranked).map((bridge) => leadsFrom(query, bridge)));
}

/** How much of the question a lead's sentence and a passage hold between them; 0 if the passage does not go on from it. */
function promiseOf(query: string, { passage, via }: Hop): number {
  const text = headedText(passage);
  if (passage.text === via.from.text || !mentions(text, via.name)) return 0;
  const isAbout = passage.source.uri !== via.from.source.uri && termLine(subjectOf(passage)) === termLine(via.name);
  if (!isAbout && !via.open.some((word) => mentions(text, word))) return 0;
  const held = shareHeld(queryTerms(query), `${headOf(via.from)}\n${via.segment.text}\n${text}`);
  return held + (isAbout ? BONUS.aboutTheName : 0) + (isNamedIn(query, via.from) ? BONUS.fromNamedSource : 0);
}

/** Of the passages that might go on from each lead, the few that promise most, each once. */
export function bestHops<Item extends Passage>(query: string, candidates: readonly Hop<Item>[]): Hop<Item>[] {
  const promising = candidates
    .map((hop) => ({ hop, promise: promiseOf(query, hop) }))
    .filter(({ promise }) => promise > 0)
    .sort((a, b) => b.promise - a.promise);
  const hops: Hop<Item>[] = [];
  for (const { hop } of promising) {
    const isNew = hops.every(({ passage }) => identityOf(passage) !== identityOf(hop.passage));
    if (isNew && hops.filter(({ via }) => via.name === hop.via.name).length < HOPS_FROM_A_NAME) hops.push(hop);
  }
  return hops.slice(0, MOST_HOPS);
}
