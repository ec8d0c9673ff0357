import { QUALIFIERS as ENGLISH } from "../../text/english/qualifiers.ts";
import { QUALIFIERS as JAPANESE } from "../../text/japanese/qualifiers.ts";
import { anyOf } from "../../text/pattern.ts";

export type Qualifier = keyof typeof ENGLISH;

const PATTERNS = (Object.keys(ENGLISH) as Qualifier[]).map((kind) => {
  const [english, japanese] = [ENGLISH[kind], JAPANESE[kind]].map((words) => anyOf(words.split(/\s+/)));
  return { kind, pattern: new RegExp(`\\b${english}\\b|${japanese}`, "g") };
});

/** In characters: an English qualifier governs the few words after it, and a Japanese one those before it. */
const REACH = { after: 24, before: 12 };

/** The text without what only looks like a qualifier: the month of May, and the れば of "according to". */
function wordsOf(text: string): string {
  return text
    .replace(/\bMay\b(?! \p{Ll}{3})|(?<=[Ii]n )May\b/gu, "")
    .replaceAll("によれば", "によると")
    .toLowerCase()
    .replace(/n['’]t\b/g, " not");
}

/** The ways in which some words take a statement back or limit it, in either language. */
export function qualifiersIn(text: string): Qualifier[] {
  const words = wordsOf(text);
  return PATTERNS.filter(({ pattern }) => words.search(pattern) >= 0).map(({ kind }) => kind);
}

export function hasQualifier(text: string, ...kinds: Qualifier[]): boolean {
  return qualifiersIn(text).some((kind) => kinds.includes(kind));
}

/** What a text says under one kind of qualifier: the "retire this summer" of "he might retire this summer". */
export function wordsUnder(kind: Qualifier, text: string): string[] {
  const words = wordsOf(text);
  const matches = PATTERNS.flatMap((one) => (one.kind === kind ? [...words.matchAll(one.pattern)] : []));
  return matches.map(({ 0: word, index }) =>
    /^[a-z]/.test(word)
      ? words.slice(index + word.length, index + word.length + REACH.after)
      : words.slice(Math.max(0, index - REACH.before), index),
  );
}
