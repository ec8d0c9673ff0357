import * as english from "../../text/english/questions.ts";
import * as japanese from "../../text/japanese/questions.ts";
import { anyOf } from "../../text/pattern.ts";
import { queryTerms, termsOf } from "../../text/terms.ts";
import { namesIn } from "./names.ts";

/** One thing that the user asks. */
export interface SearchQuestion {
  /** In the user's words. */
  text: string;
  /** What is searched for and rated: the text, and after it the subject that it takes from an earlier question. */
  query: string;
}

const JOINER = `${anyOf(japanese.JOINERS)}、?`;
const ASKS_IN_JAPANESE = anyOf(japanese.INTERROGATIVES);
const NEXT_QUESTION = new RegExp(
  [
    `(?<=[?？]|か。)\\s*(?:${JOINER}|(?:and|also),? )?(?=\\S)`,
    `(?<=か)、?${JOINER}(?!は)`,
    `,? and (?=${anyOf(english.INTERROGATIVES)}\\b)`,
    `(?<=${ASKS_IN_JAPANESE}.*)、(?=${ASKS_IN_JAPANESE})`,
    `(?<=${anyOf(japanese.ASKING_NOUNS)})と、?(?![はしな])`,
  ].join("|"),
  "i",
);
const PRONOUN = new RegExp(`\\b${anyOf(english.PRONOUNS)}\\b|^${anyOf(japanese.PRONOUNS)}`, "i");
const WORD = /[\p{sc=Latin}\d][\p{sc=Latin}\d.'’-]*|\p{sc=Han}+|[\p{sc=Katakana}ー]+/gu;
const MOST_QUESTIONS = 4;
const LONGEST_QUESTIONS = 1000;
/** With no more keywords than these, a question has no subject of its own: "What changed?", 費用は？ */
const FEW_KEYWORDS = 2;

/** A question's words, less its grammar. */
export function keywordsOf(question: string): string[] {
  const terms = queryTerms(question);
  return [...new Set(question.match(WORD))].filter((word) => termsOf(word).some((term) => terms.has(term)));
}

function leansOnAnother(question: string): boolean {
  return namesIn(question).length === 0 && (PRONOUN.test(question) || keywordsOf(question).length <= FEW_KEYWORDS);
}

function inTheLightOf(earlier: string, text: string): SearchQuestion {
  // "And in 2023?" replaces the earlier year.
  const subject = keywordsOf(earlier).filter((word) => !(/^\d/.test(word) && /\d/.test(text)));
  return { text, query: subject.length > 0 && leansOnAnother(text) ? `${text} (${subject.join(" ")})` : text };
}

/** "Why did it close, and what changed?" asks two things. `earlier` is the question that the input follows up. */
export function questionsIn(input: string, earlier = ""): SearchQuestion[] {
  const clauses = input.length > LONGEST_QUESTIONS ? [] : input.split(NEXT_QUESTION).map((clause) => clause.trim());
  const telling = clauses.filter((clause) => keywordsOf(clause).length > 0);
  const [opening = input, ...rest] = telling.length > 1 && telling.length <= MOST_QUESTIONS ? telling : [input];
  const first = inTheLightOf(earlier, opening);
  return [first, ...rest.map((clause) => inTheLightOf(first.query, clause))];
}
