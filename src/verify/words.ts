import { stemmer } from "stemmer";
import { ENGLISH_STOP_WORDS } from "../text/stop-words.ts";
import { scanMoves } from "./figures/direction.ts";
import { byStart, type Figure, masked, type Span } from "./figures/figure.ts";

/** A word that carries meaning: an English stem, a katakana word, or two neighbouring kanji. */
export interface Word extends Span {
  term: string;
  /** Written like a name: with a capital inside a sentence, in capitals, or with digits. */
  name: boolean;
}

/** All words for rising share one term, as do those for falling. */
export const MOVE_TERMS = { up: "↑", down: "↓" };

/** Hedges, connectives and talk about the text itself: a claim may add or drop them freely. */
const FILLERS = new Set(
  `according additionally addition almost along already although among approximately around article based besides
  finally first firstly furthermore however including include includes included instead later least less like many may
  meanwhile mention mentions mentioned more moreover most nearly nevertheless now number numbered over overall passage
  passages per respectively roughly said say says second several since stood still summary text therefore third through
  total totaled totalled under until well whereas fewer reached came amounted after before during between all any`.split(
    /\s+/,
  ),
);
const FILLERS_JA =
  /それぞれ|以上|以下|未満|程度|前後|一方|場合|時点|現在|具体的|一般的|合計|記録|上回|下回|突破|[超越]え|[あ当]たり|[にを]達|に[対関]し|に[つお]いて|によ[るりっ]|(?<!\p{sc=Han})[約計等的中際為事時的例及又](?!\p{sc=Han})/gu;
const TOKEN =
  /(\p{sc=Han}[\p{sc=Han}々]*)|([\p{sc=Katakana}][\p{sc=Katakana}ー]+)|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー])[\p{L}\d])+(?:[-.]\d+)*/gu;
const LONGEST_WORD = 40;

function termOf(word: string): string {
  const plain = word
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}|-/gu, "");
  return /\d/.test(plain) || plain.length > LONGEST_WORD ? plain : stemmer(plain);
}

function latinWord(text: string, word: string, start: number): Word[] {
  const lower = word.toLowerCase();
  const end = start + word.length;
  const opensSentence = !/[\p{L}\d,#][^.!?:"“]{0,3}$/u.test(text.slice(Math.max(0, start - 4), start));
  const isLetterName = /^[A-Z]$/.test(word) && word !== "I" && (!opensSentence || text[end] !== " ");
  const isAbbreviation = /^[A-Z]{2,5}$/.test(word);
  const isEmpty = ENGLISH_STOP_WORDS.has(lower) || FILLERS.has(lower) || word.length === 1;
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
  for (const { start, end, direction } of moves) words.push({ term: MOVE_TERMS[direction], start, end, name: false });
  for (const figure of figures) {
    if (figure.kind !== "quantity" || !figure.identifier) continue;
    words.push({ term: `#${figure.value}`, start: figure.start, end: figure.end, name: false });
  }
  return words.sort(byStart);
}

export function isJapanese(term: string): boolean {
  return /^[\p{sc=Han}\p{sc=Katakana}]/u.test(term);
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
