import type { LabelledEvidence } from "../../core/passage.ts";
import { termsOf } from "../../text/terms.ts";
import { namesIn } from "./names.ts";
import { headTerms, mentions, subjectOf, termSet } from "./overlap.ts";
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

  const subjects = evidence.map((item) => termsOf(subjectOf(item)).join(" "));
  const leads = new Map<string, Lead & { promise: number }>();
  for (const { evidence: item, units } of passages) {
    const open = openWords(question, item).join(" ");
    const trust = mentions(asked, subjectOf(item)) ? 1.5 : 1;
    for (const { quote, score } of units) {
      for (const name of namesIn(quote)) {
        const key = termsOf(name).join(" ");
        if (!key || mentions(asked, name) || subjects.includes(key) || mentions(termSet(name), subjectOf(item)))
          continue;
        const promise = score * trust * (name.includes(" ") ? 1 : 0.8);
        if (promise <= (leads.get(key)?.promise ?? 0)) continue;
        leads.set(key, { title: name, queries: [`${name} ${open}`.trim()], promise });
      }
    }
  }
  return [...leads.values()]
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MOST_LEADS)
    .map(({ title, queries }) => ({ title, queries }));
}
