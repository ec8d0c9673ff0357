import { CURRENCY_CODES, NOUNS_BY_COUNTER, UNITS } from "../../text/bilingual/units.ts";
import * as english from "../../text/english/figures.ts";
import * as japanese from "../../text/japanese/figures.ts";
import { anyOf, wordsIn } from "../../text/pattern.ts";
import type { Quantity, Unit } from "./figure.ts";

const CURRENCIES = new Set(["dollar", "yen", "euro", "sterling", "yuan", "won", "rupee", "franc", ...CURRENCY_CODES]);
const isWord = (spelling: string): boolean => /[a-z]{4}/.test(spelling);
const BY_SPELLING = new Map(
  UNITS.flatMap(([dimensions, factor, spellings]) => {
    const unit: Unit = { dimensions: dimensions.split(/ (?!dollar)/), factor };
    return spellings.split("|").flatMap((spelling) => {
      const word = spelling.toLowerCase();
      const forms = isWord(spelling) ? [word, `${word}${word.endsWith("ch") ? "es" : "s"}`] : [spelling];
      return forms.map((form) => [form, unit] as const);
    });
  }),
);
const LONGEST_SPELLING = 22;
const COUNTER = new RegExp(`^(?!${anyOf(japanese.NOT_COUNTERS)})${anyOf(japanese.COUNTERS)}`);
const COUNTER_OF = new Map(
  Object.entries(NOUNS_BY_COUNTER).flatMap(([counter, nouns]) =>
    wordsIn(nouns).map((noun) => [noun, counter] as const),
  ),
);
const PLURAL = new RegExp(`^(?:[a-z]{2,}[^su]s|${anyOf(english.IRREGULAR_PLURALS)})$`);

export const PERCENT = BY_SPELLING.get("%") as Unit;
export const TIMES = BY_SPELLING.get("倍") as Unit;
export const MONTHS = BY_SPELLING.get("month") as Unit;
export const MINUTES = BY_SPELLING.get("minute") as Unit;
/** What an ordinal counts, in either language. */
export const RANK = "位";
export const CLOCK: Unit = { dimensions: ["clock"], factor: 1 };

export function measures({ unit }: Pick<Quantity, "unit">, dimension: string): boolean {
  return unit?.dimensions.includes(dimension) ?? false;
}

export function isCurrency(unit: Unit | undefined): boolean {
  return unit?.dimensions.some((dimension) => CURRENCIES.has(dimension.replace(/.* /, ""))) ?? false;
}

/** The unit that the text starts with, by its longest spelling. */
export function unitAtStart(text: string): { unit: Unit; length: number } | undefined {
  for (let length = Math.min(text.length, LONGEST_SPELLING); length > 0; length--) {
    if (/^[A-Za-z]{2}/.test(text.slice(length - 1, length + 1))) continue;
    const written = text.slice(0, length);
    const unit = BY_SPELLING.get(written) ?? (length > 3 ? BY_SPELLING.get(written.toLowerCase()) : undefined);
    if (unit) return { unit, length };
  }
  return undefined;
}

export function counterAtStart(text: string): { noun: string; length: number } | undefined {
  const counter = COUNTER.exec(text)?.[0];
  return counter ? { noun: japanese.SAME_COUNTER[counter] ?? counter, length: counter.length } : undefined;
}

export function sameNoun(a: Quantity, b: Quantity): boolean {
  return a.noun !== undefined && a.noun.replace(/s$/, "") === b.noun?.replace(/s$/, "");
}

export function counts({ noun = "" }: Pick<Quantity, "noun">): boolean {
  return COUNTER.test(noun) || PLURAL.test(noun);
}

/** What to multiply the source's value by to have it in the claim's unit; undefined when they measure different things. */
export function conversion(source: Quantity, claim: Quantity): number | undefined {
  if (source.unit && claim.unit) {
    const shared = source.unit.dimensions.find((dimension) => measures(claim, dimension));
    if (!shared) return undefined;
    if (shared === "sterling") return 1;
    const size = ({ dimensions, factor }: Unit): number => factor * (dimensions[0] === "sterling" ? 1000 : 1);
    return size(source.unit) / size(claim.unit);
  }
  if (source.unit || claim.unit) {
    const [measured, other] = source.unit ? [source, claim] : [claim, source];
    return counts(other) && !measures(measured, "occasions") ? undefined : 1;
  }
  const nouns = [source, claim].map(({ noun = "" }) => COUNTER_OF.get(noun) ?? noun);
  return nouns[0] !== nouns[1] && nouns.every((noun) => japanese.DISTINCT_COUNTERS.includes(noun)) ? undefined : 1;
}
