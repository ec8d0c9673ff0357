import { stemmer } from "stemmer";
import { ENGLISH_STOP_WORDS, JAPANESE_STOP_WORDS } from "../text/stop-words.ts";
import { scanMoves } from "./values/direction.ts";
import { byStart, type Figure, masked, type Span } from "./values/figure.ts";
import { BASE_FORMS, FILLERS, FILLERS_JA } from "./vocabulary.ts";

/** A word that carries meaning: an English stem, a katakana word, or two neighbouring kanji. */
export interface Word extends Span {
  term: string;
  /** Written like a name: with a capital inside a sentence, in capitals, or with digits. */
  name: boolean;
}

/** All words for rising share one term, as do those for falling. */
export const MOVE_TERMS = { up: "↑", down: "↓" };

/** The term of a number that names something. */
export const numberTerm = (value: number): string => `#${value}`;

const TOKEN =
  /(\p{sc=Han}[\p{sc=Han}々]*)|([\p{sc=Katakana}][\p{sc=Katakana}ー]+)|\b(?:[A-Z]\.){2,4}|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー])[\p{L}\d])+(?:[-.]\d+)*/gu;
/** A noun in hiragana can be told from grammar only where it opens a phrase or fills a cell: みかんは, さいたま市. */
const HIRAGANA_NOUN = /(?<=^|[、「 ]|[^ぁ-ん]の)[ぁ-ん]{2,6}?(?=[はがをの市町(」])|^[ぁ-ん]{2,6}$/g;
/** One letter is a word where it stands for a statistic: t = 2.7, p値, "Pearson r". */
const AFTER_A_SYMBOL = /^(?:$|値|[ -](?:value|stat)| ?[=<>≤≥])/;
const LONGEST_WORD = 40;

function termOf(word: string): string {
  const plain = word
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}|-|\.(?!\d)/gu, "");
  return /\d/.test(plain) || plain.length > LONGEST_WORD ? plain : stemmer(BASE_FORMS.get(plain) ?? plain);
}

function latinWord(text: string, word: string, start: number): Word[] {
  const lower = word.toLowerCase();
  const end = start + word.length;
  const opensSentence = !/[\p{L}\d,#][^.!?:"“]{0,3}$/u.test(text.slice(Math.max(0, start - 4), start));
  const isLetterName = /^[A-Z]$/.test(word) && word !== "I" && (!opensSentence || text[end] !== " ");
  const isAbbreviation = /^(?:[A-Z]\.?){2,5}$/.test(word);
  if (/^[a-z]$/.test(word) && AFTER_A_SYMBOL.test(text.slice(end, end + 8)))
    return [{ term: word, start, end, name: false }];
  const isEmpty =
    ENGLISH_STOP_WORDS.has(lower) || (FILLERS.has(lower) && (word === lower || opensSentence)) || word.length === 1;
  if (isEmpty && !isLetterName && !isAbbreviation) return [];
  const name =
    isAbbreviation ||
    /\d/.test(word) ||
    (word !== lower && (!opensSentence || /^ [A-Z]/.test(text.slice(end, end + 2))));
  return [{ term: termOf(word), start, end, name }];
}

function kanjiPairs(run: string, start: number): Word[] {
  return Array.from({ length: Math.max(1, run.length - 1) }, (_, index) => ({
    term: run.slice(index, index + 2),
    start: start + index,
    end: start + Math.min(run.length, index + 2),
    name: false,
  }));
}

/** The words of a text that went through `plain`, in order, leaving out its figures unless they name something. */
export function scanWords(text: string, figures: readonly Figure[]): Word[] {
  const unfigured = masked(text, figures, "#");
  const moves = scanMoves(unfigured);
  const rest = masked(unfigured, moves, "#").replace(FILLERS_JA, (filler) => "#".repeat(filler.length));
  const words = [...rest.matchAll(TOKEN)].flatMap(({ 0: word, 1: kanji, 2: katakana, index }): Word[] => {
    if (kanji) return kanjiPairs(word, index);
    if (katakana) return [{ term: word.replace(/ー$/, ""), start: index, end: index + word.length, name: false }];
    return latinWord(rest, word, index);
  });
  for (const { 0: term, index } of rest.matchAll(HIRAGANA_NOUN)) {
    if (!JAPANESE_STOP_WORDS.has(term) && !/^[こそあど]/.test(term))
      words.push({ term, start: index, end: index + term.length, name: false });
  }
  for (const { start, end, direction } of moves) words.push({ term: MOVE_TERMS[direction], start, end, name: false });
  for (const figure of figures) {
    if (figure.kind !== "quantity" || !figure.identifier) continue;
    words.push({ term: numberTerm(figure.value), start: figure.start, end: figure.end, name: false });
  }
  return words.sort(byStart);
}

export function isJapanese(term: string): boolean {
  return /^[\p{sc=Han}\p{sc=Katakana}\p{sc=Hiragana}]/u.test(term);
}

export function isMove(term: string): boolean {
  return term === MOVE_TERMS.up || term === MOVE_TERMS.down;
}

/** The first stretch of a line that holds these terms, as it is written. */
export function spelled({ text, words }: { text: string; words: readonly Word[] }, terms: readonly string[]): string {
  const first = words.findIndex(({ term }) => terms.includes(term));
  let last = first;
  while (terms.includes(words[last + 1]?.term ?? "") && (words[last + 1]?.start ?? 0) <= (words[last]?.end ?? 0) + 1)
    last++;
  return first < 0 ? "" : text.slice(words[first]?.start, words[last]?.end);
}
