import { QUALIFIERS as ENGLISH } from "../../text/english/qualifiers.ts";
import { QUALIFIERS as JAPANESE } from "../../text/japanese/qualifiers.ts";
import { anyOf } from "../../text/pattern.ts";

export type Qualifier = keyof typeof ENGLISH;

const PATTERNS = (Object.keys(ENGLISH) as Qualifier[]).map((kind) => {
  const [english, japanese] = [ENGLISH[kind], JAPANESE[kind]].map((words) => anyOf(words.split(/\s+/)));
  return { kind, pattern: new RegExp(`\\b${english}\\b|${japanese}`) };
});

/** The ways in which some words take a statement back or limit it, in either language. */
export function qualifiersIn(text: string): Qualifier[] {
  const words = text
    .replace(/\bMay\b(?! \p{Ll}{3})|(?<=[Ii]n )May\b/gu, "")
    .toLowerCase()
    .replace(/n['’]t\b/g, " not");
  return PATTERNS.filter(({ pattern }) => pattern.test(words)).map(({ kind }) => kind);
}
