import { CURRENCY_CODES } from "../../text/bilingual/units.ts";
import * as english from "../../text/english/figures.ts";
import { ENGLISH_STOP_WORDS } from "../../text/english/stop-words.ts";
import * as japanese from "../../text/japanese/figures.ts";
import { type Numeral, scanNumerals, toNumber } from "../../text/numerals.ts";
import { anyOf } from "../../text/pattern.ts";
import type { Quantity } from "./figure.ts";
import { conversion, counterAtStart, counts, isCurrency, measures, RANK, unitAtStart } from "./units.ts";

const CURRENCY_BEFORE = new RegExp(
  `(?:(?<![A-Za-z])(?:US|AU?|CA?))?\\$ ?$|[¥€£₩₹] ?$|\\b(?:USD|JPY|EUR|GBP|CNY|RMB|INR|CHF|AUD|CAD|Rs|${CURRENCY_CODES.join("|")})\\.? ?$`,
);
const MINUS_BEFORE =
  /(?:[▲△] ?|(?<![\w%)#\-–]|[\d%#] |\d[^\w\s]?[^\w\sぁ-ん、,(=:])[-–]|マイナス|氷点下|\b(?:minus|negative) )$/;
/** COVID-19, H5N1, v1.2.3: the digits are part of a name. */
const NAME_BEFORE = /(?:[A-Za-z_]|[A-Z][A-Za-z]{0,12}\d{0,4}-|\bcovid-|\d\.)$/;
const NAME_AFTER = /^(?:[A-Z](?![a-z])|\.\d)/;
const IDENTIFIER_BEFORE = /(?:第|[\u30a1-\u30fa]{3}(?<!プラス|マイナス)|#|\bNo\. ?|\b[a-z]?[A-Z][A-Za-z]{1,20} )$/;
/** A writer counts off "the top 3" from a ranking. */
const TOP_BEFORE = /(?:[上下]位|トップ|\b(?:top|bottom) )$/i;
const LEADS_TO_A_COUNT = new RegExp(`\\b${anyOf(english.BEFORE_A_COUNT)} $`);
const OWN_POINTS = new Set([...english.OWN_POINTS, ...japanese.OWN_POINTS]);
const LETTER_SCALES: Record<string, number> = { k: 3, K: 3, m: 6, M: 6, b: 9, B: 9, T: 12 };
/** 十分 is "enough", but 十分間 is ten minutes. */
const IDIOM = new RegExp(`^(?!十分間)${anyOf(japanese.IDIOMS)}`);
const ONLY_BEGINS_LIKE_A_UNIT = /^(?:[a-z]['-]|日本|分野|分類|元[気首])/;
const ORDINAL_ENDING = /^(?:st|nd|rd|th)\b|^(?:号|番目?|代目|丁目)/;
/** An ordinal is a place in a ranking, unless it counts time: "20th century". */
const RANK_ENDING = /^(?:st|nd|rd|th)\b(?![ -](?:centur|anniv|birthday|year|month|week|day))/;
const VAGUE_BEFORE = /[数何幾]$|\b(?:few|several) $/;
const RANGE_GAP = /^(?: ?[-–—~〜] ?| to | or | and |から)$/;
/** A span that a writer reaches by counting: "a six-year low", "two years on". */
const COUNTED_SPAN =
  /^[a-z]+(?:-(?:year|month|week|day)| (?:year|month|week|day)s(?: on,| later| earlier| after| in a row))/i;
/** The 1 of 1枚あたり or 1日500円 only says what a rate is for. */
const BASIS_OF_A_RATE = /^.\D{1,4}(?:[あ当]たり|につき|に対し)|^.日(?:に|の|平均)?(?:[約\d#]|平均)/;
const LARGEST_SOFT_COUNT = 10;
const LONGEST_NUMBER_IN_A_NAME = 4;

function letterScale(after: string, isMoney: boolean): number {
  const letter = /^[kKmMbBT](?![\w²³/])/.exec(after)?.[0];
  if (!letter) return 0;
  const isCount = /^. (?:[a-z]{3,}s|people)\b/.test(after);
  return isMoney || isCount || letter === "k" || letter === "M" ? (LETTER_SCALES[letter] ?? 0) : 0;
}

/** The unit, counter or noun after a number, and how many characters of it belong to the figure. */
function readSuffix(after: string): Pick<Quantity, "unit" | "noun"> & { length: number } {
  const gap = /^(?:\+ ?|[ \u00a0-]|余り?)?/.exec(after)?.[0].length ?? 0;
  const rest = after.slice(gap);
  const [unit, counter] = [unitAtStart(rest), counterAtStart(rest)];
  if (counter && counter.length >= (unit?.length ?? 0)) return { noun: counter.noun, length: gap + counter.length };
  if (unit && !ONLY_BEGINS_LIKE_A_UNIT.test(rest)) return { unit: unit.unit, length: gap + unit.length };
  const words = /^([a-z]+)(?: ([a-z]+))?/.exec(gap > 0 ? rest : "")?.slice(1) ?? [];
  const [first, second] = words.map((word) => (word && !ENGLISH_STOP_WORDS.has(word) ? word : undefined));
  // "95 new employees" counts employees.
  return { noun: first && !first.endsWith("s") && second?.endsWith("s") ? second : first, length: 0 };
}

function firmnessOf({ spelling }: Numeral, { value, unit, noun, text }: Quantity, after: string): Quantity["firmness"] {
  if (value === 1 && BASIS_OF_A_RATE.test(text + after)) return "faint";
  if (spelling === "digits" && !OWN_POINTS.has(noun ?? "")) return "firm";
  if (value <= 1 && (spelling !== "digits" || noun === "つ"))
    return unit && spelling === "words" && !measures({ unit }, "time") ? "soft" : "faint";
  const isMeasure =
    unit && !measures({ unit }, "times") && !measures({ unit }, "occasions") && !COUNTED_SPAN.test(text + after);
  return value <= LARGEST_SOFT_COUNT && !isMeasure ? "soft" : "firm";
}

function isKanjiFigure(text: string, { start, end, scale }: Numeral, hasUnit: boolean): boolean {
  if (IDIOM.test(text.slice(start, end + 4)) || /[統唯同均万]$/.test(text.slice(start - 1, start))) return false;
  if (hasUnit || text[start - 1] === "第") return true;
  return (
    end - start > 1 && (scale > 0 || text.slice(start, end).includes("十")) && !/\p{sc=Han}/u.test(text[end] ?? "")
  );
}

function quantityAt(text: string, numeral: Numeral): Quantity | undefined {
  const before = text.slice(Math.max(0, numeral.start - 24), numeral.start);
  const currency = CURRENCY_BEFORE.exec(before)?.[0] ?? "";
  const letter = numeral.scale > 0 ? 0 : letterScale(text.slice(numeral.end, numeral.end + 24), currency !== "");
  const reached = numeral.end + Math.sign(letter);
  const after = text.slice(reached, reached + 40);
  // In "0.05 × Age" the sign multiplies, and is no unit.
  const suffix = readSuffix(/^ [×x] /.test(after) ? "" : after);
  const ordinal = ORDINAL_ENDING.exec(after)?.[0] ?? "";

  const isShort = numeral.end - numeral.start <= LONGEST_NUMBER_IN_A_NAME;
  const inName = (NAME_BEFORE.test(before) && !currency) || (NAME_AFTER.test(after) && suffix.length === 0);
  if (numeral.spelling === "digits" && isShort && inName && !measures(suffix, "percent")) return undefined;
  if (numeral.spelling !== "digits" && VAGUE_BEFORE.test(before)) return undefined;
  if (numeral.spelling === "kanji" && !isKanjiFigure(text, numeral, suffix.length > 0)) return undefined;

  const minus = MINUS_BEFORE.exec(before.slice(0, before.length - currency.length))?.[0] ?? "";
  const unit = currency ? unitAtStart(currency)?.unit : suffix.unit;
  const start = numeral.start - currency.length - minus.length;
  const end = reached + (ordinal.length || (currency && !isCurrency(suffix.unit) ? 0 : suffix.length));
  const isNamed = IDENTIFIER_BEFORE.test(before) && !LEADS_TO_A_COUNT.test(before) && isShort && numeral.exponent === 0;
  const quantity: Quantity = {
    kind: "quantity",
    start,
    end,
    text: text.slice(start, end),
    value: toNumber({ digits: numeral.digits, exponent: numeral.exponent + letter }),
    step: 10 ** (numeral.exponent + letter),
    scale: numeral.scale + letter,
    negative: minus !== "",
    unit: ordinal ? undefined : unit,
    noun: RANK_ENDING.test(after) ? RANK : unit || ordinal ? undefined : suffix.noun,
    bound: "exact",
    firmness: "firm",
  };
  quantity.identifier =
    ordinal !== "" || before.endsWith("第") || (isNamed && suffix.length === 0 && !unit && !counts(suffix));
  quantity.firmness = firmnessOf(numeral, quantity, text.slice(end, end + 12));
  const isTop = TOP_BEFORE.test(before) && !unit && numeral.exponent === 0 && quantity.value <= LARGEST_SOFT_COUNT;
  return isTop ? { ...quantity, identifier: true, firmness: "soft" } : quantity;
}

/** In "3–5 million yen" the first number shares the scale and unit of the second. */
function joinRange(text: string, low: Quantity, high: Quantity): void {
  const gap = text.slice(low.end, high.start);
  if (gap.length > 5 || !RANGE_GAP.test(gap)) return;
  // "Fell 8% to $311 million" and "rose 4% to 900" are no ranges.
  if (measures(low, "percent") ? !measures(high, "percent") : conversion(low, high) === undefined) return;
  const endsBare = !low.noun && /[\d〇一二三四五六七八九十万億]$|^[a-z -]+$/i.test(low.text);
  if (endsBare && low.scale === 0 && high.scale > 0 && low.value * 10 ** high.scale <= high.value * 2) {
    [low.value, low.step] = [Number((low.value * 10 ** high.scale).toPrecision(15)), low.step * 10 ** high.scale];
    low.scale = high.scale;
  }
  if (endsBare && !low.unit) [low.unit, low.noun] = [high.unit, high.noun];
  if (!high.unit && isCurrency(low.unit)) [high.unit, high.noun] = [low.unit, undefined];

  const before = text.slice(Math.max(0, low.start - 10), low.start);
  const isRange = gap === " and " ? /between $/i.test(before) : !/から|or/.test(gap) && !/from $/i.test(before);
  // A score, 38-12, names a result.
  if (/^[-–]$/.test(gap) && low.value >= high.value && !high.unit) low.identifier = high.identifier = true;
  if (isRange && low.value < high.value) low.range = high.range = [low.value, high.value];
}

/** The numbers in folded text that are figures, each with its sign and unit. */
export function scanQuantities(text: string): Quantity[] {
  const quantities: Quantity[] = [];
  for (const numeral of scanNumerals(text)) {
    const previous = quantities.at(-1);
    const quantity = numeral.start < (previous?.end ?? 0) ? undefined : quantityAt(text, numeral);
    if (!quantity) continue;
    if (previous) joinRange(text, previous, quantity);
    quantities.push(quantity);
  }
  return quantities;
}
