// How a sentence hangs on the one before it.
import * as english from "./english/discourse.ts";
import * as japanese from "./japanese/discourse.ts";
import { anyOf } from "./pattern.ts";

const CONNECTIVE = new RegExp(
  [
    `^${anyOf(english.CONNECTIVES)},\\s+`,
    `^${anyOf(english.CONJUNCTIONS)}\\s+`,
    `^${anyOf(japanese.CONNECTIVES)}、`,
    `^${anyOf(japanese.CONJUNCTIONS)}、?`,
  ].join("|"),
);
const BACK_REFERENCE = new RegExp(`^(?:${anyOf(english.BACK_REFERENCES)}\\b|${anyOf(japanese.BACK_REFERENCES)})`);

/** For a sentence that is shown without the one before it: drops the word that only joined them. */
export function withoutConnective(sentence: string): string {
  const rest = sentence.replace(CONNECTIVE, "");
  return rest === sentence ? sentence : rest.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
}

/** Whether a sentence's subject or time stands in the one before it: "It …", "However, they …", 同社は…. */
export function pointsBack(sentence: string): boolean {
  const opening = withoutConnective(sentence);
  return BACK_REFERENCE.test(opening) || english.LATE_BACK_REFERENCE.test(opening);
}

/** Whether a sentence points back, or opens with a connective. */
export function leansBack(sentence: string): boolean {
  return CONNECTIVE.test(sentence) || pointsBack(sentence);
}
