// "Where was the ferry's designer born?" One passage names the designer, and another has the rest.
import type { Passage } from "../../core/passage.ts";
import { type Segment, segmentsOf } from "../../evidence/segments.ts";
import { queryTerms, termLine } from "../../text/terms.ts";
import { mentions, namesIn } from "./names.ts";
import { keywordsOf } from "./question.ts";
import { headOf, spelledOut } from "./stretches.ts";
import { shareHeld } from "./words.ts";

/** A name that a question does not hold, in a sentence or row that bears on it. */
export interface Lead<Item extends Passage = Passage> {
  name: string;
  from: Item;
  segment: Segment;
  /** The question's words that the passage leaves open. */
  open: string[];
}

/** What a source is about: its title without a qualifier, as in "Mercury (planet)", or a file's extension. */
function subjectOf({ source }: Passage): string {
  return source.title.replace(/\s*[(（].*[)）]$|, [^,\s]+$|\.[a-z]{2,4}$/, "");
}

/** Whether a text names the subject of a passage's source, word for word. */
export function isNamedIn(text: string, passage: Passage): boolean {
  const subject = termLine(subjectOf(passage));
  return subject !== "" && ` ${termLine(text)} `.includes(` ${subject} `);
}

/** The names in the passages, those of the first passage and of the sentences nearest to the question first. */
export function leadsIn<Item extends Passage>(query: string, passages: readonly Item[]): Lead<Item>[] {
  const terms = queryTerms(query);
  const leads = passages.flatMap((from) => {
    const open = keywordsOf(query).filter((word) => !mentions(`${headOf(from)}\n${from.text}`, word));
    if (open.length === 0) return [];
    return segmentsOf(from)
      .toSorted((a, b) => shareHeld(terms, spelledOut(b)) - shareHeld(terms, spelledOut(a)))
      .flatMap((segment) => namesIn(segment.text).map((name) => ({ name, from, segment, open })))
      .filter(({ name }) => termLine(name) !== "" && !mentions(query, name) && !mentions(subjectOf(from), name));
  });
  return leads.filter(({ name }, at) => leads.findIndex((lead) => lead.name === name) === at);
}

/** Whether a passage is from another source that is about the lead's name. */
export function isAbout({ name, from }: Lead, passage: Passage): boolean {
  return passage.source.uri !== from.source.uri && termLine(subjectOf(passage)) === termLine(name);
}

/** Whether a passage goes on from a lead: it is about the name, or holds it with words that were left open. */
export function goesOnFrom(lead: Lead, passage: Passage): boolean {
  if (isAbout(lead, passage)) return true;
  const text = `${headOf(passage)}\n${passage.text}`;
  if (passage.text === lead.from.text || !mentions(text, lead.name)) return false;
  return lead.open.filter((word) => mentions(text, word)).length >= lead.open.length / 2;
}
