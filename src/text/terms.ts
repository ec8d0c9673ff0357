import { stemmer } from "stemmer";
import { ENGLISH_STOP_WORDS } from "./english/stop-words.ts";
import { JAPANESE_STOP_WORDS } from "./japanese/stop-words.ts";

const [UNKNOWN, OTHER, LETTER, DIGIT, HIRAGANA, KATAKANA, KANJI] = [0, 1, 2, 3, 4, 5, 6];
const KINDS: [RegExp, number][] = [
  [/\p{Script=Han}/u, KANJI],
  [/\p{Script=Hiragana}/u, HIRAGANA],
  [/[\p{Script=Katakana}ー]/u, KATAKANA],
  [/\d/, DIGIT],
  [/(?!\p{Variation_Selector})[\p{L}\p{M}]/u, LETTER],
];
const NUMBER = /\d+(?:,\d{3}(?!\d))*(?:\.\d+)?/y;
const LONGEST_WORD = 48;
const MOST_WORDS_REMEMBERED = 200_000;
const MOST_CHARACTERS_REMEMBERED = 200_000;
const SPACE = 0x20;

const kinds = new Uint8Array(0x110000);
const stems = new Map<string, string>();

function kindOf(codePoint: number): number {
  if (kinds[codePoint] === UNKNOWN) {
    const character = String.fromCodePoint(codePoint);
    kinds[codePoint] = KINDS.find(([pattern]) => pattern.test(character))?.[1] ?? OTHER;
  }
  return kinds[codePoint] as number;
}

/** Empty for a stop word, unless capitals make it a name: US, IT, WHO. */
function stemOf(word: string): string {
  let stem = stems.get(word);
  if (stem !== undefined) return stem;
  if (word.length > LONGEST_WORD) return "";
  const plain = word
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
  stem = ENGLISH_STOP_WORDS.has(plain) && !/^[A-Z]{2,3}$/.test(word) ? "" : stemmer(plain);
  if (stems.size >= MOST_WORDS_REMEMBERED) stems.clear();
  // A slice keeps its whole text alive, so the key is a copy.
  stems.set([...word].join(""), stem);
  return stem;
}

// Terms are written here as UTF-16: making a string of each would cost more than indexing it.
let units = new Uint16Array(1 << 14);
let written = 0;

function write(text: string, from: number, to: number): void {
  if (written + to - from >= units.length) {
    const larger = new Uint16Array(2 * (written + to - from));
    larger.set(units);
    units = larger;
  }
  for (let at = from; at < to; at++) units[written++] = text.charCodeAt(at);
  units[written++] = SPACE;
}

/**
 * A text's terms in order, with spaces between: the stems of words, numbers without their commas, each pair of
 * neighbouring Japanese characters, and each kanji alone, so that both 株価 and 円 can be found.
 */
export function termLine(original: string): string {
  const text = original.normalize("NFKC");
  let japaneseBefore = -1;
  written = 0;
  for (let at = 0; at < text.length; ) {
    const codePoint = text.codePointAt(at) as number;
    const kind = kindOf(codePoint);
    let end = at + (codePoint > 0xffff ? 2 : 1);
    if (kind >= HIRAGANA) {
      if (japaneseBefore >= 0) write(text, japaneseBefore, end);
      if (kind === KANJI) write(text, at, end);
    } else if (kind === LETTER) {
      while (end < text.length && kindOf(text.charCodeAt(end)) === LETTER) end++;
      const stem = stemOf(text.slice(at, end));
      if (stem) write(stem, 0, stem.length);
    } else if (kind === DIGIT) {
      NUMBER.lastIndex = at;
      NUMBER.test(text);
      end = NUMBER.lastIndex;
      const number = text.slice(at, end).replaceAll(",", "");
      write(number, 0, Math.min(number.length, LONGEST_WORD));
    }
    japaneseBefore = kind >= HIRAGANA ? at : -1;
    at = end;
  }
  return Buffer.from(units.buffer).toString("utf16le", 0, 2 * Math.max(0, written - 1));
}

// Ranking, selecting and quoting all ask about the same few passages.
const recent = new Map<string, readonly string[]>();
let recentCharacters = 0;

export function termsOf(text: string): readonly string[] {
  let terms = recent.get(text);
  if (terms) return terms;
  const line = termLine(text);
  terms = line ? line.split(" ") : [];
  recentCharacters += text.length + 1;
  if (recentCharacters > MOST_CHARACTERS_REMEMBERED) {
    recent.clear();
    recentCharacters = 0;
  } else {
    recent.set(text, terms);
  }
  return terms;
}

/** Words that make a sentence a request or a question, and that its answer would not repeat. */
const ASKING = new RegExp(
  [
    /\bhow (?:many|much|long|often|old|far)\b|\b(?:what|which) (?:kind|type|sort|year)s?(?: of)?\b/,
    /\bthe (?:name|term) (?:of|for)\b|\ban example of\b|\b(?:called|happen(?:s|ed)?|please)\b/,
    /^\s*(?:tell me|explain|describe|summari[sz]e|compare|list|give(?: me)?|(?:an? )?overview of)\b(?=\s+\S)/,
    /(?:教えて|調べて|(?:説明|要約|比較|調査|解説)(?:して|せよ))(?:下さい|ください)?|知りたい|と(?:呼ば|呼ぶ|呼ん|言う|言い|言わ)/,
    /(?<!幾)何(?:年|月|日|人|歳|回|個|名|度|という)?|誰|の名[前称]/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gi",
);
/** Terms that say what is wanted of a subject. An answer may use them, but they are no sign of the subject itself. */
const FRAMING = new Set([
  ...termsOf("cause change difference effect example impact kind main many most name reason refer term type use"),
  ..."理由 原因 要因 背景 経緯 概要 特徴 影響 変化 変 違".split(" "),
]);
const LONGEST_QUERY = 2000;
let segmenter: Intl.Segmenter | undefined;

/** The pairs in those words of a query that are written in hiragana and are not grammar: りんご, さいたま. */
function hiraganaWordTerms(query: string): Set<string> {
  const terms = new Set<string>();
  for (const [piece] of query.matchAll(/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}ー]{2,200}/gu)) {
    segmenter ??= new Intl.Segmenter("ja", { granularity: "word" });
    for (const { segment, index } of segmenter.segment(piece)) {
      if (!/^\p{Script=Hiragana}{2,}$/u.test(segment) || JAPANESE_STOP_WORDS.has(segment)) continue;
      // Two characters after another are mostly the ending of a verb.
      if (segment.length > 2 || index === 0) for (const term of termsOf(segment)) terms.add(term);
    }
  }
  return terms;
}

/** A Japanese word yields several terms, which share the say that an English word has alone. */
function sayOf(term: string, compounds: string, hiraganaWords: ReadonlySet<string>): number {
  const [first, second] = [...term].map((character) => kindOf(character.codePointAt(0) as number));
  if (FRAMING.has(term)) return 0.3;
  if (first === LETTER || first === DIGIT) return 1;
  if (second === undefined) return compounds.includes(term) ? 0.2 : 0.6;
  if (first !== second) return first === KANJI || second === KANJI ? 0.1 : 0;
  if (first === KANJI) return 0.7;
  return first === KATAKANA || hiraganaWords.has(term) ? 0.4 : 0;
}

// One query is held against many passages in a row.
let lastQuery: { text: string; terms: ReadonlyMap<string, number> } | undefined;

/** The terms to look for, in the query's order, each with its say: 1 for a whole word, less for a part of one. */
export function queryTerms(query: string): ReadonlyMap<string, number> {
  if (lastQuery?.text !== query) lastQuery = { text: query, terms: weighQuery(query) };
  return lastQuery.terms;
}

function weighQuery(original: string): Map<string, number> {
  const whole = original.slice(0, LONGEST_QUERY).normalize("NFKC");
  const query = whole.replace(ASKING, " ");
  const hiraganaWords = hiraganaWordTerms(query);
  const compounds = query.match(/\p{Script=Han}{2,}/gu)?.join("") ?? "";
  const weighed = termsOf(query).map((term) => [term, sayOf(term, compounds, hiraganaWords)] as const);
  const telling = weighed.filter(([, say]) => say > 0);
  return new Map(telling.length > 0 ? telling : termsOf(whole).map((term) => [term, 1]));
}
