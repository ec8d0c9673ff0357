// In a result's headers and labels a number is a name: the 10年 of a yield, "1st class", "65 and over".
import type { Figure, Quantity } from "./values/figure.ts";
import { RANK } from "./values/units.ts";
import { numberTerm, type Word } from "./words.ts";

type Counted = Pick<Quantity, "value" | "unit" | "noun">;

/** Whether a number names a row or a column, rather than measuring anything. */
export type IsName = (number: Counted) => boolean;

const ORDINALS = ["first", "second", "third", "fourth", "fifth"];
const ORDINAL = new RegExp(`\\b(?:${ORDINALS.join("|")})\\b(?![ -](?:[a-z]+est|most|place|quarter|half)\\b)`, "gi");

/** Equal for two spellings of one name. A bare number has none, as it may be any cell's. */
export function nameKey({ value, unit, noun }: Counted): string | undefined {
  return unit ? `${value} ${unit.dimensions} ${unit.factor}` : noun && `${value} ${noun}`;
}

export function asName(figure: Figure, isName: IsName): Figure {
  const names = figure.kind === "quantity" && figure.firmness !== "faint" && isName(figure);
  return names ? { ...figure, identifier: true } : figure;
}

/** Gives "first class" the term of "1st class". */
export function ordinalWords(text: string, isName: IsName): Word[] {
  return [...text.matchAll(ORDINAL)].flatMap(({ 0: word, index }) => {
    const value = ORDINALS.indexOf(word.toLowerCase()) + 1;
    const place = { start: index, end: index + word.length };
    return isName({ value, noun: RANK }) ? [{ term: numberTerm(value), ...place, name: false }] : [];
  });
}
