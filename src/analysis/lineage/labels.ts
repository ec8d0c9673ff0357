// Which numbers in a title, a name or a label could be taken for data.
import { scanDates } from "../../text/dates.ts";
import { type Numeral, scanNumerals, toNumber } from "../../text/numerals.ts";
import { foldWidth } from "../../text/width.ts";
import { isYear } from "./flow.ts";

/** Q4, Top 10, 12月 and 第3位 name things; they do not measure them. */
const LARGEST_NAMING_NUMBER = 31;
const AMOUNT_BEFORE = /[$¥€£]\s?$/;
const AMOUNT_AFTER = /^\s?(%|円|ドル|倍|割)/;
/** 20代, 1990s, 95th, 90-day: a round number that names a class, a span or a level. */
const CLASS_AFTER = /^(代|歳|'?s\b|th\b|[- ]?(days?|weeks?|years?)\b|日|週|年|点|パーセンタイル)/i;

/** Percentages that name a statistic, and report nothing: 95% CI, 25%点, pandas' quartiles. */
const CONVENTION =
  /\b(?:80|90|95|99) ?% ?(?=CI\b|conf|interval|prediction|credible|信頼|予測)|\b\d\d? ?%(?=点|タイル|パーセンタイル|分位)|^(?:25|50|75)%$/gi;
const ADDRESS = /[a-z]+:\/\/|www\./i;

export function withoutConventions(label: string): string {
  return foldWidth(label).replace(CONVENTION, "");
}

export function holdsAddress(label: string): boolean {
  return ADDRESS.test(label);
}

/** Every number in a text, with and without its scale: 5万 gives 50000 and 5. */
export function numbersIn(text: string): number[] {
  return scanNumerals(foldWidth(text)).flatMap((numeral) => [
    toNumber(numeral),
    toNumber(numeral) / 10 ** numeral.scale,
  ]);
}

/** The numbers in a label that could be taken for data. */
export function figuresIn(label: string): number[] {
  const text = withoutConventions(label);
  const dates = scanDates(text);
  const isFigure = (numeral: Numeral): boolean => {
    const { start, end, spelling, scale } = numeral;
    const value = toNumber(numeral);
    const after = text.slice(end);
    if (dates.some((date) => date.start <= start && start < date.end)) return false;
    // A power of ten is a unit or a base: 百万円, per 1,000, 2020=100.
    if (/^10*$/.test(String(value)) && text.length > end - start) return false;
    // Kanji numerals are common in names, such as 四万十 and 八百屋.
    if (spelling === "kanji" && !AMOUNT_AFTER.test(after) && text.length > end - start) return false;
    if (Number.isInteger(value) && value <= 365 && CLASS_AFTER.test(after)) return false;
    if (scale > 0 || AMOUNT_BEFORE.test(text.slice(0, start)) || AMOUNT_AFTER.test(after)) return value !== 0;
    return !isYear(value) && !(Number.isInteger(value) && value <= LARGEST_NAMING_NUMBER);
  };
  return scanNumerals(text).filter(isFigure).map(toNumber);
}

/** Whether a label holds no address, and no figure but those of the `known` text, perhaps with fewer decimals. */
export function isPlainLabel(label: string, known: string): boolean {
  const figures = figuresIn(label);
  const sourced = figures.length > 0 ? numbersIn(known) : [];
  const isSourced = (figure: number): boolean => {
    const room = 0.5001 / 10 ** (String(figure).split(".")[1]?.length ?? 0);
    return sourced.some((other) => Math.abs(Math.abs(other) - Math.abs(figure)) <= room);
  };
  return !holdsAddress(label) && figures.every(isSourced);
}
