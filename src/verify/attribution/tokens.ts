// Sentences and labels are compared as tokens: a stemmed word, a number, or one Japanese character.
import { stemmer } from "stemmer";
import { SAME_WORDS } from "../../text/english/amounts.ts";
import { ORDINALS } from "../../text/english/figures.ts";
import { PLAIN_KANA } from "../../text/japanese/amounts.ts";
import { anyOf } from "../../text/pattern.ts";
import { covers, type Span } from "../../text/spans.ts";
import { foldWidth } from "../../text/width.ts";
import { wordsFrom } from "../values/vocabulary.ts";

export interface Token extends Span {
  /** A number's is "#" and its value, however it is spelled: 1, 1st, first. */
  key: string;
  script: "latin" | "number" | "kanji" | "hiragana" | "katakana";
}

/** What a name is matched by: a word, two neighbouring characters, or a number with what it counts. */
export interface Term extends Span {
  key: string;
}

const TOKEN = new RegExp(
  [
    /(?<number>\d+(?:,\d{3})*(?:\.\d+)?)(?:(?:st|nd|rd|th)\b| to(?= \d))?/,
    /(?<kanji>[\p{sc=Han}々])|(?<hiragana>\p{sc=Hiragana})|(?<katakana>[\p{sc=Katakana}ー])/u,
    /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);
const FIRST_SPELLING = new Map(SAME_WORDS.flatMap((words) => words.map((word) => [word, words[0] ?? word])));
const PLAIN_KANA_RUN = new RegExp(`^${anyOf(PLAIN_KANA)}{1,8}$`);
const LONGEST_WORD = 40;

export function keyOfWord(word: string): string {
  const lower = word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  const place = ORDINALS.indexOf(lower) + 1;
  if (place > 0) return `#${place}`;
  return lower.length > LONGEST_WORD ? lower : stemmer(FIRST_SPELLING.get(lower) ?? lower);
}

export function tokensOf(text: string): Token[] {
  return Array.from(foldWidth(text).matchAll(TOKEN), ({ 0: word, index: start, groups = {} }): Token => {
    const end = start + word.length;
    if (groups.number) {
      const key = `#${Number(groups.number.replaceAll(",", ""))}`;
      return { key, script: "number", start, end: word.endsWith(" to") ? end - " to".length : end };
    }
    const script = (["kanji", "hiragana", "katakana"] as const).find((name) => groups[name]);
    if (script) return { key: word, script, start, end };
    const key = keyOfWord(word);
    return { key, script: key.startsWith("#") ? "number" : "latin", start, end };
  });
}

export function isJapanese({ script }: Token): boolean {
  return script !== "latin" && script !== "number";
}

/** Whether two tokens are written together, or with one space or hyphen between them. */
function areNeighbours(first: Token | undefined, second: Token | undefined): boolean {
  return first !== undefined && second !== undefined && second.start - first.end <= 1;
}

/** The の between two nouns. */
function isLink(tokens: readonly Token[], at: number): boolean {
  return tokens[at]?.key === "の" && tokens[at - 1]?.script !== "hiragana" && tokens[at + 1]?.script !== "hiragana";
}

function pairAt(tokens: readonly Token[], at: number): Term | undefined {
  const [first, second] = [tokens[at], tokens[at + 1]];
  if (!first || !second || first.end !== second.start || !isJapanese(first) || !isJapanese(second)) return undefined;
  if (isLink(tokens, at) || isLink(tokens, at + 1)) return undefined;
  return { key: first.key + second.key, start: first.start, end: second.end };
}

/** "10年", "10-year", "10Y" and "y10" go by the number and the first letter beside it; "Class 1" by the word before. */
function numberTerms(tokens: readonly Token[], at: number): Term[] {
  const [before, number, after] = [tokens[at - 1], tokens[at] as Token, tokens[at + 1]];
  const terms: Term[] = [];
  if (after && after.script !== "number" && areNeighbours(number, after)) {
    terms.push({ key: number.key + after.key[0], start: number.start, end: after.end });
    if (after.script === "latin") terms.push({ key: after.key + number.key, start: number.start, end: after.end });
  }
  if (before && before.script !== "number" && areNeighbours(before, number)) {
    const key = /^[a-z]$/.test(before.key) ? number.key + before.key : before.key + number.key;
    terms.push({ key, start: before.start, end: number.end });
  }
  return terms;
}

/** Every term that a sentence could be matched by. */
export function termsOfSentence(tokens: readonly Token[]): Term[] {
  return tokens.flatMap((token, at) =>
    token.script === "number" ? [token, ...numberTerms(tokens, at)] : [token, ...[pairAt(tokens, at) ?? []].flat()],
  );
}

/** The terms that make up a name. A character stands alone only where it has no neighbour. */
export function termsOfName(tokens: readonly Token[]): Term[] {
  const numbers = tokens.flatMap((token, at) =>
    token.script === "number" ? (numberTerms(tokens, at)[0] ?? token) : [],
  );
  const rest = tokens.filter((token) => !numbers.some((number) => covers(number, token)));
  const words = rest.flatMap((token, at): Term[] => {
    if (!isJapanese(token)) return [token];
    const pair = pairAt(rest, at);
    return pair ? [pair] : pairAt(rest, at - 1) || isLink(rest, at) ? [] : [token];
  });
  return [...numbers, ...words];
}

/** The A of "Plan A" is no article, and "only" adds nothing to a figure, but much to a name. */
function plainWords(text: string): Span[] {
  return wordsFrom("PLAIN_WORDS", text).filter(({ start, end }) => {
    const word = text.slice(start, end);
    if (/^(?:only|just)$/i.test(word)) return /^ \p{Sc}?\d/u.test(text.slice(end, end + 3));
    return start === 0 || word !== "A";
  });
}

/** The words that tell what a text is about: no grammar, and no numbers. */
export function topicTerms(text: string, tokens: readonly Token[] = tokensOf(text)): Term[] {
  const plain = plainWords(text);
  const words = tokens.filter(({ script }) => script !== "hiragana" && script !== "number");
  return termsOfName(words).filter((term) => !plain.some((word) => covers(word, term)));
}

export function keysOf(terms: readonly Term[]): Set<string> {
  return new Set(terms.map(({ key }) => key));
}

/** Of tokens that nothing accounts for, those that say something: not "was", 約 or でした. */
export function telling(tokens: readonly Token[], text: string): Token[] {
  const plain = plainWords(text);
  const rest = tokens.filter((token) => !plain.some((word) => covers(word, token)));
  const runs: Token[][] = [];
  for (const token of rest) {
    const last = runs.at(-1)?.at(-1);
    if (token.script === "hiragana" && last?.script === "hiragana" && last.end === token.start)
      runs.at(-1)?.push(token);
    else runs.push([token]);
  }
  return runs.filter((run) => !PLAIN_KANA_RUN.test(run.map(({ key }) => key).join(""))).flat();
}
