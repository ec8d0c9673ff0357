// Both languages' words around an amount, as patterns.
import * as english from "../../text/english/amounts.ts";
import * as japanese from "../../text/japanese/amounts.ts";
import { anyOf } from "../../text/pattern.ts";
import type { Span } from "../../text/spans.ts";
import type { Direction } from "./figure.ts";

type List = {
  [Name in keyof typeof english & keyof typeof japanese]: (typeof english)[Name] extends string[] ? Name : never;
}[keyof typeof english & keyof typeof japanese];

/** English words stand whole, also in snake_case; Japanese ones may be part of a longer word. */
export function eitherOf(inEnglish: readonly string[], inJapanese: readonly string[]): string {
  return `(?:(?<![a-z])${anyOf(inEnglish)}(?![a-z])|${anyOf(inJapanese)})`;
}

const LISTS = { english: { ...english }, japanese: { ...japanese } };
const sourceOf = (list: List): string => eitherOf(LISTS.english[list], LISTS.japanese[list]);
const patterns = new Map<List, RegExp>();

/** Where the words of a list stand in a text. */
export function wordsFrom(list: List, text: string): Span[] {
  const pattern = patterns.get(list) ?? new RegExp(sourceOf(list), "gi");
  patterns.set(list, pattern);
  return Array.from(text.matchAll(pattern), ({ 0: word, index }) => ({ start: index, end: index + word.length }));
}

export function says(list: List, text: string): boolean {
  return wordsFrom(list, text).length > 0;
}

const MOVES = new RegExp(`${sourceOf("NO_MOVEMENT")}|(${sourceOf("RISING")})(?!-)|(${sourceOf("FALLING")})`, "gi");

export interface Move extends Span {
  direction: Direction;
}

/** The words that say that something went up or down. */
export function scanMoves(text: string): Move[] {
  return [...text.matchAll(MOVES)].flatMap(({ 0: word, 1: up, 2: down, index }): Move[] =>
    (up ?? down) ? [{ start: index, end: index + word.length, direction: up ? "up" : "down" }] : [],
  );
}
