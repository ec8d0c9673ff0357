import { otherNameOf } from "../../tables/totals.ts";
import { SYNONYMS } from "../../text/bilingual/synonyms.ts";
import * as english from "../../text/english/analysis.ts";
import * as japanese from "../../text/japanese/analysis.ts";
import { either } from "../../text/pattern.ts";
import { foldWidth } from "../../text/width.ts";
import { phrases, phrasesByKey } from "../wishes.ts";

export function synonymsOf(word: string): string[] {
  const folded = word.toLowerCase();
  return SYNONYMS.find((group) => group.includes(folded) || group.includes(folded.replace(/s$/, ""))) ?? [folded];
}

/** A word, and what it may be the plural of. */
export function singularsOf(word: string): string[] {
  return [
    ...new Set([word, word.replace(/ies$/i, "y"), word.replace(/(?<=...)e?s$/i, ""), word.replace(/(?<=...)s$/i, "")]),
  ];
}

/** Names such as 利回り, which would fall apart where a request is cut into words by script. */
export const MIXED_NAMES = SYNONYMS.flat().filter((name) => /\p{sc=Hiragana}/u.test(name));

/** The ways in which a request may name a column. */
export function namesOfColumn(name: string): string[] {
  const whole = foldWidth(name).replaceAll("_", " ");
  const bare = whole.replace(/\s*\([^)]*\)/g, "").trim();
  const years = /^(\d+)年$/.exec(bare)?.[1];
  const terms = years ? [`${years}年物`, `${years}年債`, `${years}-year`, `${years} year`, `${years}y`] : [];
  return [...new Set([foldWidth(name), whole, bare, ...terms, ...synonymsOf(bare)])].filter(Boolean);
}

/** The ways in which a request may name a row's value: 東京 for 東京都, 日本 for Japan. */
export function namesOfValue(value: string): string[] {
  const whole = foldWidth(value).trim().replace(/^\d+ /, "");
  const names = [whole, whole.replace(/(?<=..)(都区部|[都府県市店])$/, ""), otherNameOf(whole) ?? ""];
  return [...new Set(names)].filter((name) => /^(?:..|[A-Z\p{Script=Han}]$)/u.test(name) && !/^[\d.,]+$/.test(name));
}

export const AGGREGATES = phrasesByKey(english.AGGREGATES, japanese.AGGREGATES);
export type Aggregate = keyof typeof AGGREGATES;
export const HOW_MANY = phrases(english.HOW_MANY, japanese.HOW_MANY);

export type Grain = keyof typeof english.GRAINS;
/** The coarsest first. */
export const GRAINS = Object.entries(phrasesByKey(english.GRAINS, japanese.GRAINS)).map(([name, { source }]) => {
  const grain = name as Grain;
  const unit = phrases(english.RANKED_UNITS[grain], japanese.RANKED_UNITS[grain]).source;
  return {
    grain,
    pattern: new RegExp(`${source}|${japanese.GRAIN_UNITS[grain]}間?(?=平均|合計|末)`, "i"),
    // Not in "this month", 今月 or 曜日.
    unit: new RegExp(`(?<!this |\\p{sc=Han}|\\d)(?:${unit})(?!\\p{sc=Han})`, "iu"),
  };
});
export const MONTHS_IN: Partial<Record<Grain, number>> = { fiscalYear: 12, year: 12, quarter: 3, month: 1 };

/** "By month" asks for a row for each month. "Monthly" and 月平均 may instead say what an average is of. */
export const FOR_EACH = new RegExp(either(english.FOR_EACH, japanese.FOR_EACH), "i");

/** Asks which group comes first or last, as every comparison says. */
export const SUPERLATIVE = phrases(english.SUPERLATIVES, japanese.SUPERLATIVES);
export const HIGHEST = phrases(english.HIGHEST, japanese.HIGHEST);
export const LOWEST = phrases(english.LOWEST, japanese.LOWEST);
export const BOTTOM = phrases(english.BOTTOM, japanese.BOTTOM);
export const EARLIER_RESULT = phrases(english.EARLIER_RESULT, japanese.EARLIER_RESULT);
export const OVER_TIME = phrases(english.OVER_TIME, japanese.OVER_TIME);
export const RANKING = new RegExp(either(japanese.RANKING, english.RANKING), "i");

const AMOUNT = new RegExp(either(japanese.ADDING_UP, english.ADDING_UP), "i");
const RATIO = new RegExp(either(japanese.RATIOS, english.RATIOS), "i");

/** Whether a column adds up over time and across rows, unlike a rate, a price or a head count. */
export function addsUp(column: string): boolean {
  return AMOUNT.test(column) && !RATIO.test(column);
}

/** Whether a row's or a column's name is no more than a word for an aggregate, as Total and 平均 are. */
export function isAggregateWord(name: string): boolean {
  return Object.values(AGGREGATES).some((pattern) => pattern.exec(name)?.[0] === name);
}

export function asksForSeries(request: string): boolean {
  return OVER_TIME.test(request) || GRAINS.some(({ pattern }) => pattern.test(request));
}
