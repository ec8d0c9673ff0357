// What a request says of its charts and its report, as far as its words tell.
import * as english from "../text/english/analysis.ts";
import * as japanese from "../text/japanese/analysis.ts";
import { anyOf, literally } from "../text/pattern.ts";
import { foldWidth } from "../text/width.ts";
import type { ChartType, ColourName } from "./charts/description.ts";

/** Matches a phrase of either language. */
export function phrases(inEnglish: readonly string[], inJapanese: readonly string[]): RegExp {
  return new RegExp(`\\b${anyOf(inEnglish)}(?![a-z])|${anyOf(inJapanese)}`, "i");
}

/** A pattern for each key of two lists of phrases. */
export function phrasesByKey<Key extends string>(
  inEnglish: Record<Key, string[]>,
  inJapanese: Record<Key, string[]>,
): Record<Key, RegExp> {
  const keys = Object.keys(inEnglish) as Key[];
  return Object.fromEntries(keys.map((key) => [key, phrases(inEnglish[key], inJapanese[key])])) as Record<Key, RegExp>;
}

export type ChartOption = keyof typeof english.CHART_OPTIONS;

/** Each wish has the words in which it was made. */
export type Wish = { words: string } & (
  | { kind: "type"; type: ChartType | "other" }
  | { kind: "option"; option: ChartOption }
  | { kind: "colour"; colour: ColourName }
);

const TYPES = {
  ...phrasesByKey(english.CHART_TYPES, japanese.CHART_TYPES),
  other: phrases(english.OTHER_CHARTS, japanese.OTHER_CHARTS),
};
const OPTIONS = phrasesByKey(english.CHART_OPTIONS, japanese.CHART_OPTIONS);
const COLOURS = phrasesByKey(english.COLOURS, japanese.COLOURS);
const CHART = phrases(english.CHART, japanese.CHART);
const WHY = phrases(english.WHY, japanese.WHY);
const DECLINED_BEFORE = new RegExp(`\\b${anyOf(english.DECLINING)} (?:an? |the |any |as an? )?$`, "i");
const DECLINED_AFTER = new RegExp(`^[はをも]?${anyOf(japanese.DECLINING)}`);

/** Phrases about the report's form. They do not change which figures are meant. */
export const FORM_PHRASES = [OPTIONS, TYPES, { CHART }].flatMap((patterns) => Object.values(patterns));
/** So are these, unless the data uses their words: sales in Red, returns by reason. */
export const FORM_UNLESS_NAMES = [...Object.values(COLOURS), WHY];

function holds(text: string, word: string): boolean {
  return new RegExp(`(?<![a-z])${literally(word.replace(/s$/, ""))}s?(?![a-z])`, "i").test(text);
}

function isDeclined(text: string, { index, 0: words }: RegExpExecArray): boolean {
  return DECLINED_BEFORE.test(text.slice(0, index)) || DECLINED_AFTER.test(text.slice(index + words.length));
}

/** A colour that stands in the `data`, a text of its names and values, is no wish. */
export function wishesIn(request: string, data = ""): Wish[] {
  let rest = foldWidth(request);
  const found = <Key extends string>(patterns: Record<Key, RegExp>): [Key, string][] =>
    (Object.entries(patterns) as [Key, RegExp][]).flatMap(([key, pattern]): [Key, string][] => {
      const match = pattern.exec(rest);
      if (!match || isDeclined(rest, match)) return [];
      // A stacked bar chart is no second wish for a bar chart.
      rest = rest.replace(pattern, " ");
      return [[key, match[0]]];
    });
  return [
    ...found(OPTIONS).map(([option, words]): Wish => ({ kind: "option", option, words })),
    ...found(TYPES).map(([type, words]): Wish => ({ kind: "type", type, words })),
    ...found(COLOURS)
      .filter(([, words]) => !holds(data, words.replace(/^in |[でに色]$/i, "")))
      .map(([colour, words]): Wish => ({ kind: "colour", colour, words })),
  ];
}

/** The type that a request names first, of those that can be drawn. */
export function chartTypeIn(request: string): ChartType | undefined {
  return wishesIn(request).flatMap((wish) => (wish.kind === "type" && wish.type !== "other" ? wish.type : []))[0];
}

export function asksForChart(request: string): boolean {
  const match = CHART.exec(request);
  return (match !== null && !isDeclined(request, match)) || chartTypeIn(request) !== undefined;
}

/** Not where the word is a column's: 理由別の件数. */
export function asksWhy(request: string, columns: readonly string[]): boolean {
  return [...request.matchAll(new RegExp(WHY, "gi"))].some(([word]) => !holds(columns.join(" "), word));
}
