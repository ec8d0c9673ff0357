import type { Passage } from "../../core/passage.ts";
import { termLine, termsOf } from "../../text/terms.ts";
import { namesIn } from "./names.ts";
import { headTerms, isNamedIn, mentions, subjectOf, termSet } from "./overlap.ts";
import { scorePassages } from "./scoring.ts";

interface Lead {
  /** The names that it follows, with commas between. */
  title: string;
  queries: string[];
}

const MOST_LEADS = 3;
const NAMES_IN_A_LEAD = 2;
const FULLY_COVERED = 0.95;
/** "Where was X born?" goes on from the source about X, and most often from its opening sentence. */
const BONUS = { sourceIsNamed: 3, openingSentence: 1.1, severalWords: 1.1 };
const WORD = /[\p{sc=Latin}\d][\p{sc=Latin}\d.'’-]*|\p{sc=Han}+|[\p{sc=Katakana}ー]+/gu;

/** The question's words that a passage leaves open. */
function openWords(question: string, passage: Passage): string {
  const held = new Set([...headTerms(passage), ...termsOf(passage.text)]);
  return (question.match(WORD) ?? []).filter((word) => termsOf(word).some((term) => !held.has(term))).join(" ");
}

/** Names in the best sentences that the question does not hold: the rest of the answer may stand under them. */
export function findLeads(question: string, evidence: readonly Passage[]): Lead[] {
  const passages = scorePassages(question, evidence);
  if (passages.some(({ covered }) => covered >= FULLY_COVERED)) return [];

  const asked = termSet(question);
  const subjects = evidence.map((item) => termLine(subjectOf(item)));
  const names = new Map<string, { name: string; passage: Passage; promise: number }>();
  for (const { evidence: passage, units } of passages) {
    const trust = isNamedIn(question, passage) ? BONUS.sourceIsNamed : 1;
    for (const [at, { quote, score }] of units.entries()) {
      for (const name of namesIn(quote)) {
        const key = termLine(name);
        const isKnown = mentions(asked, name) || subjects.includes(key) || mentions(termSet(name), subjectOf(passage));
        if (!key || isKnown) continue;
        const promise =
          score * trust * (at === 0 ? BONUS.openingSentence : 1) * (/ /.test(name) ? BONUS.severalWords : 1);
        if (promise > (names.get(key)?.promise ?? 0)) names.set(key, { name, passage, promise });
      }
    }
  }
  const best = [...names.values()].sort((a, b) => b.promise - a.promise).slice(0, MOST_LEADS * NAMES_IN_A_LEAD);
  return best.slice(0, MOST_LEADS).map(({ passage }, lead) => {
    const title = best.flatMap(({ name }, at) => (at % MOST_LEADS === lead ? [name] : [])).join(", ");
    return { title, queries: [`${title} ${openWords(question, passage)}`.trim()] };
  });
}
