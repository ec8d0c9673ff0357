import { ONES, SCALE_WORDS, TENS } from "./english/figures.ts";
import { KANJI_DIGITS, KANJI_SCALES, NOT_SCALES } from "./japanese/figures.ts";
import { anyOf } from "./pattern.ts";
import type { Span } from "./spans.ts";

/** digits × 10^exponent. The exponent is the place of the last written digit: 1,400万 is 1400 × 10^4. */
interface Decimal {
  digits: bigint;
  exponent: number;
}

/** An unsigned number in a text, in any spelling. */
export interface Numeral extends Decimal, Span {
  spelling: "digits" | "kanji" | "words";
  /** The power of ten that its scale words add: 4 for 1,400万, 9 for 4.6 billion. */
  scale: number;
}

export function toNumber({ digits, exponent }: Decimal): number {
  return Number(`${digits}e${exponent}`);
}

function plus(a: Decimal | undefined, b: Decimal | undefined): Decimal | undefined {
  if (!a || !b) return a ?? b;
  const exponent = Math.min(a.exponent, b.exponent);
  const aligned = (term: Decimal): bigint => term.digits * 10n ** BigInt(term.exponent - exponent);
  return { digits: aligned(a) + aligned(b), exponent };
}

const shifted = ({ digits, exponent }: Decimal, places: number): Decimal => ({ digits, exponent: exponent + places });
const whole = (value: number): Decimal => ({ digits: BigInt(value), exponent: 0 });

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const DIGITS =
  /(?:\d{1,3}(?:[,\u00a0\u2009\u202f]\d{3}){1,12}(?!\d)|\d{1,2}(?:,\d\d){1,6},\d{3}(?!\d)|\d{1,60})(?:\.\d{1,60})?|\.\d{1,60}/y;
const KANJI_RUN = new RegExp(`[${KANJI_DIGITS}]{1,20}`, "y");
const KANJI_SCALE = new RegExp(` ?(?!${anyOf(NOT_SCALES)})${anyOf(Object.keys(KANJI_SCALES))}`, "y");
const POWER_OF_TEN = /[eE]([+-]?\d{1,3})(?![\w.])| ?[×x] ?10\^([+-]?\d{1,3})/y;
const SCALE_WORD = new RegExp(`[ \\u00a0-]?(${anyOf(Object.keys(SCALE_WORDS))})(?![a-z])`, "iy");
const WORD_POWERS = new Map(Object.entries(SCALE_WORDS));

function readDigits(text: string, at: number): (Decimal & { end: number }) | undefined {
  const written = (matchAt(DIGITS, text, at) ?? matchAt(KANJI_RUN, text, at))?.[0];
  if (!written) return undefined;
  const plain = written.replace(/[^\d.]/g, (char) =>
    KANJI_DIGITS.includes(char) ? String(KANJI_DIGITS.indexOf(char)) : "",
  );
  const [integer = "", fraction = ""] = plain.split(".");
  return { digits: BigInt(integer + fraction), exponent: 0 - fraction.length, end: at + written.length };
}

/** Digits and kanji, mixed freely: 14,105,098, 三百二十, 1兆2,345億, 84百万. */
function readMixed(text: string, start: number): Numeral | undefined {
  let total: Decimal | undefined;
  let group: Decimal | undefined;
  let limits = { small: 4, large: 13 };
  let scale = 0;
  let end = start;
  for (;;) {
    const run = readDigits(text, end);
    const word = matchAt(KANJI_SCALE, text, run?.end ?? end)?.[0] ?? "";
    const power = KANJI_SCALES[word.trim()] ?? 0;
    // What follows 万 must be less than one 万, or it is another number.
    const room = group ? limits.small : total ? limits.large : Infinity;
    if (run && toNumber(run) * 10 ** (power < 4 ? power : 0) >= 10 ** room) break;
    if (power >= 4 && power < limits.large && (run || group)) {
      total = plus(total, shifted(plus(group, run) as Decimal, power));
      scale = power + (group && !run && limits.small < 4 ? limits.small : 0);
      group = undefined;
      limits = { small: 4, large: power };
    } else if (power > 0 && power < limits.small && (run || !word.startsWith(" "))) {
      group = plus(group, shifted(run ?? whole(1), power));
      limits.small = power;
      if (!total && power > 1) scale = power;
    } else {
      if (run && power === 0) [group, end] = [plus(group, run), run.end];
      else if (run && end === start) [group, end] = [run, run.end];
      break;
    }
    end = (run?.end ?? end) + word.length;
  }
  const value = plus(total, group);
  const spelling = /[\d.]/.test(text[start] ?? "") ? "digits" : "kanji";
  return value && { digits: value.digits, exponent: value.exponent, start, end, spelling, scale };
}

function withSuffixes(text: string, numeral: Numeral): Numeral {
  const power = matchAt(POWER_OF_TEN, text, numeral.end);
  if (power)
    return { ...numeral, ...shifted(numeral, Number(power[1] ?? power[2])), end: numeral.end + power[0].length };
  const word = matchAt(SCALE_WORD, text, numeral.end);
  const scale = WORD_POWERS.get(word?.[1]?.toLowerCase() ?? "");
  if (!word || !scale) return numeral;
  return { ...numeral, ...shifted(numeral, scale), scale, end: numeral.end + word[0].length };
}

const WORD_VALUES = new Map([
  ...ONES.map((word, index) => [word, index] as const),
  ...TENS.map((word, index) => [word, 20 + 10 * index] as const),
]);
const NEXT_WORD = /[ -]?(and a half|half a|(?:and )?[a-z]{1,12})(?![a-z])/iy;

/** twelve, two hundred and five, half a million, a dozen. */
function readWords(text: string, start: number): Numeral | undefined {
  let [total, group, room, scale, end, at] = [0, 0, 100, 0, start, start];
  for (let match = matchAt(NEXT_WORD, text, at); match; match = matchAt(NEXT_WORD, text, at)) {
    const written = (match[1] ?? "").toLowerCase();
    const word = room === 100 && end > start ? written.replace(/^and (?!a half)/, "") : written;
    const [value, power] = [WORD_VALUES.get(word), WORD_POWERS.get(word)];
    const leads = at === start && (word === "a" || word === "half a");
    at += match[0].length;
    if (leads) [group, room] = [word === "a" ? 1 : 0.5, 0];
    else if (value !== undefined && value < room) [group, room] = [group + value, value >= 20 ? 10 : 0];
    else if (word === "and a half" && end > start) [group, room] = [group + 0.5, 0];
    else if (word === "dozen" && group > 0) [group, room] = [group * 12, 0];
    else if (power === 2 && group > 0 && group < 100) [group, room] = [group * 100, 100];
    else if (power && group > 0) [total, group, room, scale] = [total + group * 10 ** power, 0, 100, power];
    else break;
    if (!leads) end = at;
  }
  if (end === start) return undefined;
  const value = total + group;
  const exponent = !Number.isInteger(value) ? -1 : value % 10 ** scale === 0 ? scale : 0;
  return { digits: BigInt(Math.round(value / 10 ** exponent)), exponent, start, end, spelling: "words", scale };
}

/** The number that starts at `at`, in text that went through `foldWidth`. */
export function readNumeral(text: string, at: number): Numeral | undefined {
  if (/[a-z]/i.test(text[at] ?? "")) return readWords(text, at);
  const numeral = readMixed(text, at);
  return numeral?.spelling === "digits" && numeral.scale === 0 ? withSuffixes(text, numeral) : numeral;
}

const STARTS = new RegExp(
  `\\d|(?<![\\p{L}\\d.)\\]])\\.(?=\\d)|[${KANJI_DIGITS}十百千]|\\b(?:${[...WORD_VALUES.keys()].join("|")}|(?:half )?a(?= (?:hundred|thousand|[mb]illion|trillion|dozen)))\\b`,
  "giu",
);

/** Every number in folded text. Whether one is a figure (not the 一 of 一般) is for the caller to say. */
export function scanNumerals(text: string): Numeral[] {
  const numerals: Numeral[] = [];
  for (let match = matchAt(STARTS, text, 0); match; ) {
    const numeral = readNumeral(text, match.index);
    if (numeral) numerals.push(numeral);
    match = matchAt(STARTS, text, numeral?.end ?? match.index + 1);
  }
  return numerals;
}
