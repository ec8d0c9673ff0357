import type { LabelledEvidence } from "../../core/passage.ts";
import { termLine, termsOf } from "../../text/terms.ts";
import { namesIn } from "./names.ts";
import { headTerms, isNamedIn, mentions, subjectOf, termSet } from "./overlap.ts";
import { scorePassages } from "./scoring.ts";

export interface Lead {
  title: string;
  queries: string[];
}

const MOST_LEADS = 3;
const WORD = /[\p{sc=Latin}\d][\p{sc=Latin}\d.'’-]*|\p{sc=Han}+|[\p{sc=Katakana}ー]+/gu;

/** The question's words that a passage leaves open. */
function openWords(question: string, passage: LabelledEvidence): string[] {
  const held = new Set([...headTerms(passage), ...termsOf(passage.text)]);
  return (question.match(WORD) ?? []).filter((word) => termsOf(word).some((term) => !held.has(term)));
}

/** Names in the best sentences that the question does not hold: the rest of the answer may stand under them. */
export function findLeads(question: string, evidence: readonly LabelledEvidence[]): Lead[] {
  const asked = termSet(question);
  const passages = scorePassages(question, evidence);
  if (passages.some(({ covered }) => covered >= 0.95)) return [];

  const subjects = evidence.map((item) => termLine(subjectOf(item)));
  const names = new Map<string, { name: string; open: string; promise: number }>();
  for (const { evidence: item, units } of passages) {
    const open = openWords(question, item).join(" ");
    const trust = isNamedIn(question, item) ? 3 : 1;
    for (const [at, { quote, score }] of units.entries()) {
      for (const name of namesIn(quote)) {
        const key = termLine(name);
        if (!key || mentions(asked, name) || subjects.includes(key) || mentions(termSet(name), subjectOf(item)))
          continue;
        const promise = score * trust * (name.includes(" ") ? 1 : 0.9) * (at === 0 ? 1.1 : 1);
        if (promise > (names.get(key)?.promise ?? 0)) names.set(key, { name, open, promise });
      }
    }
  }
  const best = [...names.values()].sort((a, b) => b.promise - a.promise).slice(0, MOST_LEADS * 2);
  return best.slice(0, MOST_LEADS).map(({ open }, lead) => {
    const title = best.flatMap(({ name }, at) => (at % MOST_LEADS === lead ? [name] : [])).join(", ");
    return { title, queries: [`${title} ${open}`.trim()] };
  });
}
