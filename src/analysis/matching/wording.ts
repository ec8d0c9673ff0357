import { literally } from "../../text/pattern.ts";
import { ENGLISH_STOP_WORDS, JAPANESE_STOP_WORDS } from "../../text/stop-words.ts";
import { foldWidth } from "../../text/width.ts";

/** Words that ask for an analysis without saying of what. */
const ENGLISH_FILLER = new Set(
  `chart graph plot draw show give make create produce display visualize visualise analyze analyse analysis compare
  comparison versus vs csv png file table report data dataset please per all every across between during summarize
  summarise summary overview breakdown break down calculate compute list value figure line bar want need see get
  instead now same look like export`.split(/\s+/),
);
const JAPANESE_FILLER =
  /グラフ化?|チャート化?|データ|レポート|ファイル|可視化|図示|比較|分析|集計|作成|出力|表示|計算|算出|一覧|概要|内訳|傾向|結果|今度|全体|[作見示描教出比調知願]+(?=\p{Script=Hiragana})|[別毎各]/gu;
const TAKEN = "\0";

/** A request, from which each phrase is struck out as it is understood. What is left was not understood. */
export class Wording {
  readonly original: string;
  #rest: string;

  constructor(request: string) {
    this.original = foldWidth(request);
    this.#rest = this.original;
  }

  take(pattern: RegExp): RegExpExecArray | undefined {
    const match = pattern.exec(this.#rest);
    if (!match) return undefined;
    const { index, 0: words } = match;
    this.#rest = this.#rest.slice(0, index) + TAKEN.repeat(words.length) + this.#rest.slice(index + words.length);
    return match;
  }

  /** Takes a name where it stands as a whole: 4年 is not in 2024年, nor the code AND in "Japan and Germany". */
  takeName(name: string): RegExpExecArray | undefined {
    if (!this.#rest.toLowerCase().includes(name.toLowerCase().replace(/y$/, ""))) return undefined;
    const before = /^\w/.test(name) ? "(?<![A-Za-z0-9])" : "";
    const plural = /[a-z]$/.test(name) ? literally(name).replace(/y$/, "(?:y|ie)").concat("(?:e?s)?") : literally(name);
    const after = /\w$/.test(name) ? "(?![A-Za-z0-9])" : "";
    return this.take(new RegExp(before + plural + after, /^[A-Z]{1,3}$/.test(name) ? "" : "i"));
  }

  /** The words with a meaning of their own that have not been taken. */
  leftover(): string[] {
    const words = this.#rest
      .replace(JAPANESE_FILLER, " ")
      .match(
        /\d[\d,.]*\d|\d|\p{Script=Latin}+|\p{Script=Han}{2,}|[\p{Script=Katakana}ー]{2,}|(?<=^|[\s、])\p{Script=Hiragana}{3,}(?=[のとを])/gu,
      );
    const isEmpty = (word: string): boolean =>
      [word, word.replace(/s$/, "")].some(
        (form) => ENGLISH_STOP_WORDS.has(form) || ENGLISH_FILLER.has(form) || JAPANESE_STOP_WORDS.has(form),
      );
    return [...new Set(words)].filter((word) => !isEmpty(word.toLowerCase()));
  }
}
