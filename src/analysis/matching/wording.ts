import * as english from "../../text/english/analysis.ts";
import * as japanese from "../../text/japanese/analysis.ts";
import { anyOf, literally } from "../../text/pattern.ts";
import type { Span } from "../../text/spans.ts";
import { foldWidth } from "../../text/width.ts";

const ENGLISH_FILLER = new Set(english.FILLER);
const JAPANESE_FILLER = new RegExp(anyOf(japanese.FILLER), "g");
const WORD = /\d[\d,.]*\d|\d|\p{Script=Latin}+|\p{Script=Han}+|[\p{Script=Katakana}ー]+|\p{L}+|[<>=≤≥≠%/÷×]/gu;
const HIRAGANA = /\p{Script=Hiragana}+/gu;
const QUALIFIER = new RegExp(anyOf(japanese.QUALIFIERS));
const TAKEN = "\0";

const EXCLUDING_BEFORE = new RegExp(`\\b${anyOf(english.EXCLUDING)}(?: (?:in|at|from|for|the))* $`, "i");
const EXCLUDING_AFTER = new RegExp(`^\\0* ?${anyOf(japanese.EXCLUDING)}`);
const LIST_JOINT = /^(?:,? (?:and|or|nor) (?:the )?|, ?|[と、・や]|および|及び)$/i;

/** A request, from which each phrase is struck out as it is understood. What is left was not understood. */
export class RequestText {
  readonly original: string;
  #rest: string;

  constructor(request: string) {
    this.original = foldWidth(request);
    this.#rest = this.original;
  }

  /** The request with what has been taken blanked out, so that places in it stay the same. */
  get rest(): string {
    return this.#rest;
  }

  strike({ start, end }: Span): void {
    this.#rest = this.#rest.slice(0, start) + TAKEN.repeat(end - start) + this.#rest.slice(end);
  }

  /** Takes every match, and gives where each stood. */
  takeAll(pattern: RegExp): Span[] {
    const matches = [...this.#rest.matchAll(new RegExp(pattern, `${pattern.flags}g`))];
    const spans = matches.map(({ index, 0: words }) => ({ start: index, end: index + words.length }));
    for (const span of spans) this.strike(span);
    return spans;
  }

  take(pattern: RegExp): RegExpExecArray | undefined {
    const match = pattern.exec(this.#rest) ?? undefined;
    if (match) this.strike({ start: match.index, end: match.index + match[0].length });
    return match;
  }

  /** Takes a name where it stands as a whole: 4年 is not in 2024年, nor the code AND in "Japan and Germany". */
  takeName(name: string): Span[] {
    if (!this.#rest.toLowerCase().includes(name.toLowerCase().replace(/y$/, ""))) return [];
    // One kanji is no name within a longer word: 東 in 東京.
    if (/^\p{sc=Han}$/u.test(name))
      return this.takeAll(new RegExp(`(?<!(?![各全毎])\\p{sc=Han})${name}(?!(?![別毎])\\p{sc=Han})`, "u"));
    // A sentence may open with "A" and mean no shop of that name.
    const before = name === "A" ? "(?<![A-Za-z0-9])(?!^A [a-z])" : /^\w/.test(name) ? "(?<![A-Za-z0-9])" : "";
    const plural = /[a-z]$/.test(name) ? literally(name).replace(/y$/, "(?:y|ie)").concat("(?:e?s)?") : literally(name);
    const after = /\w$/.test(name) ? "(?![A-Za-z0-9])" : "";
    return this.takeAll(new RegExp(before + plural + after, /^[A-Z]{1,3}$/.test(name) ? "" : "i"));
  }

  /** Those of the items, given in their order, that the request leaves out: "except A and B", AとBを除く. */
  takeExcluded<Item extends Span>(items: readonly Item[]): Item[] {
    const lists: Item[][] = [];
    for (const [index, item] of items.entries()) {
      const goesOn =
        index > 0 && LIST_JOINT.test(this.#rest.slice(items[index - 1]?.end, item.start).replaceAll(TAKEN, ""));
      if (goesOn) lists.at(-1)?.push(item);
      else lists.push([item]);
    }
    return lists.flatMap((list) => {
      const [start = 0, end = 0] = [list[0]?.start, list.at(-1)?.end];
      const before = EXCLUDING_BEFORE.exec(this.#rest.slice(0, start))?.[0].length ?? 0;
      const after = EXCLUDING_AFTER.exec(this.#rest.slice(end))?.[0] ?? "";
      // What stands between an item and 除く must not be another item: 大阪東京を除く.
      const isOwn = !items.some((other) => other.start >= end && other.start < end + after.length);
      if (before === 0 && !(after && isOwn)) return [];
      this.strike({ start: start - before, end: end + after.length });
      return list;
    });
  }

  /** The words that have not been taken, and might change the answer. */
  leftover(): string[] {
    const words = this.#rest
      .replace(JAPANESE_FILLER, TAKEN)
      .replace(HIRAGANA, (run, at: number, text: string) => {
        // Where no word stands before it, a run is a name: すしの売上.
        const isName = /^$|[、,]/.test(text.charAt(at - 1)) && /^.{2,}[のとを]$/.test(run);
        return isName || QUALIFIER.test(run) ? ` ${run} ` : " ";
      })
      .match(WORD);
    const isFiller = (word: string): boolean => ENGLISH_FILLER.has(word) || ENGLISH_FILLER.has(word.replace(/s$/, ""));
    return [...new Set(words)].filter((word) => !isFiller(word.toLowerCase()));
  }
}
