// In a header or a row's label most numbers are names: the 10年 of a yield, Q4, "1st class", "65 and over".
import { scanDates } from "./dates.ts";
import * as english from "./english/figures.ts";
import * as japanese from "./japanese/figures.ts";
import { type Numeral, scanNumerals, toNumber } from "./numerals.ts";
import { anyOf } from "./pattern.ts";
import { foldWidth } from "./width.ts";

/** Q4, Top 10, 12月 and 第3位 name things; they do not measure them. */
const LARGEST_NAMING_NUMBER = 31;
const LARGEST_CLASS = 365;
const AMOUNT_BEFORE = /[$¥€£]\s?$/;
const AMOUNT_AFTER = new RegExp(`^\\s?(?:%|${anyOf(japanese.AMOUNT_WORDS)})`);
const CLASS_AFTER = new RegExp(`^(?:${anyOf(japanese.CLASS_WORDS)}|[- ]?${anyOf(english.CLASS_WORDS)}\\b)`, "i");
const LEVEL_AFTER = new RegExp(`^%?\\s?${anyOf(english.LEVEL_WORDS, japanese.LEVEL_WORDS)}`, "i");

/** Whether a number, with nothing else to go by, may be a year. */
export function isYear(value: number): boolean {
  return Number.isInteger(value) && value >= 1800 && value <= 2100;
}

function isFigure(numeral: Numeral, label: string): boolean {
  const { start, end, spelling, scale } = numeral;
  const [value, after, isWhole] = [toNumber(numeral), label.slice(end), label.length === end - start];
  // A power of ten is a unit or a base: 百万円, per 1,000, 2020=100.
  if (/^10*$/.test(String(value)) && !isWhole) return false;
  // Kanji numerals are common in names, such as 四万十 and 八百屋.
  if (spelling === "kanji" && !AMOUNT_AFTER.test(after) && !isWhole) return false;
  if (Number.isInteger(value) && value <= LARGEST_CLASS && (CLASS_AFTER.test(after) || LEVEL_AFTER.test(after)))
    return false;
  if (scale > 0 || AMOUNT_BEFORE.test(label.slice(0, start)) || AMOUNT_AFTER.test(after)) return value !== 0;
  return !isYear(value) && !(Number.isInteger(value) && value <= LARGEST_NAMING_NUMBER);
}

/** The numbers in a label that could be taken for data, as in "up 37%" or "¥4,200". Any other names something. */
export function figuresInLabel(label: string): number[] {
  const text = foldWidth(label);
  const dates = scanDates(text);
  const isInDate = ({ start }: Numeral): boolean => dates.some((date) => date.start <= start && start < date.end);
  return scanNumerals(text)
    .filter((numeral) => !isInDate(numeral) && isFigure(numeral, text))
    .map(toNumber);
}
