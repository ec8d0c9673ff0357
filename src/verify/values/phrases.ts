import * as english from "../../text/english/figures.ts";
import { readNumeral, toNumber } from "../../text/numerals.ts";
import { anyOf } from "../../text/pattern.ts";
import { byStart, masked } from "../../text/spans.ts";
import type { Quantity } from "./figure.ts";
import { CLOCK, MINUTES, MONTHS, PERCENT, RANK, TIMES } from "./units.ts";

type Phrase = [RegExp, (groups: (string | undefined)[]) => Partial<Quantity> | undefined];

const SMALL = "(?:\\d{1,3}|[一二三四五六七八九十百]{1,3})";
const WORD = anyOf(english.ONES.slice(1, 10));
const DENOMINATORS = english.ORDINALS.slice(2).with(1, "quarter");
const ORDINALS = [...english.ORDINALS.slice(1), "eleventh", "twelfth"];
const MULTIPLES: Record<string, number> = { tw: 2, do: 2, 倍増: 2, tr: 3, qu: 4 };

function numberOf(written = "0"): number {
  const numeral = readNumeral(written, 0);
  return numeral ? toNumber(numeral) : 1;
}

/** A fraction stands for the shares near it: "a third" for 31% to 36%. */
function share(top: number, bottom: number, firmness: Quantity["firmness"] = "firm"): Partial<Quantity> | undefined {
  if (top >= bottom) return undefined;
  return { value: (100 * top) / bottom, step: Math.min(6, 20 / bottom), unit: PERCENT, firmness };
}

function clock(hours: number, minutes: number, half = ""): Partial<Quantity> | undefined {
  if (hours > 24 || minutes > 59) return undefined;
  const hour = half ? (hours % 12) + (/^p|後/i.test(half) ? 12 : 0) : hours;
  return { value: hour * 60 + minutes, unit: CLOCK, halfDay: !half && hours <= 12 };
}

/** 1年半, 2時間30分: so many of a larger unit, and a half or so many of the smaller one. */
function duration(whole: string | undefined, isYears: boolean, rest?: string): Partial<Quantity> {
  const size = isYears ? 12 : 60;
  const value = numberOf(whole) * size + (rest ? numberOf(rest) : size / 2);
  return { value, step: rest ? 1 : size / 6, unit: isYears ? MONTHS : MINUTES };
}

const PHRASES: Phrase[] = [
  [/(?<![上下前後\d])半年間?|\bhalf a year\b/gi, () => ({ value: 6, unit: MONTHS, firmness: "soft" })],
  [
    new RegExp(
      `(?<![\\d.,])(${SMALL})(?:(年)(?:半(?![ば期導])|(${SMALL})[かカヶヵケ]月)|時間(?:半|(${SMALL})分))`,
      "g",
    ),
    ([whole, years, months, minutes]) => duration(whole, years !== undefined, months ?? minutes),
  ],
  [
    new RegExp(
      `\\b(an?|${WORD}|\\d{1,2}) (?:(years?)|hours?)(?: and a half|,? (?:and )?(\\d{1,2}|${WORD}) (?:months|minutes))\\b`,
      "gi",
    ),
    ([whole, years, rest]) => duration(whole, years !== undefined, rest),
  ],
  [
    /(?<![\d:.])(\d{1,2})(?:[:.](\d\d))? ?([ap])\.?m\b\.?|(?<![\d:])(\d{1,2}):(\d\d)(?::\d\d)?(?!\d)/gi,
    ([hours, minutes, half, ...plain]) => clock(numberOf(hours ?? plain[0]), numberOf(minutes ?? plain[1]), half),
  ],
  [
    /(午前|午後)?(?<!\d)(\d{1,2})時(?![間点代期])(?:(\d{1,2})分|(半))?/g,
    ([half, hours, minutes, thirty]) => clock(numberOf(hours), thirty ? 30 : numberOf(minutes), half),
  ],
  [
    /(?<![\d.])(\d{1,2}(?:\.\d)?|[一二三四五六七八九十])割(?!合|[りれ])(?:([\d一二三四五六七八九])分(?:([\d一二三四五六七八九])厘)?)?/g,
    ([tenths, hundredths, thousandths]) => ({
      value: Math.round(numberOf(tenths) * 100 + numberOf(hundredths) * 10 + numberOf(thousandths)) / 10,
      step: thousandths ? 0.1 : hundredths || tenths?.includes(".") ? 1 : 10,
      unit: PERCENT,
    }),
  ],
  [
    new RegExp(`(?<![\\d,])(${SMALL})(?:分の|([人社戸軒件台校]|世帯)に)(${SMALL})\\2(?![\\d,.万億])`, "g"),
    ([bottom, , top]) => share(numberOf(top), numberOf(bottom)),
  ],
  [
    new RegExp(`\\b(a|${WORD})[ -](${DENOMINATORS.join("|")})(?:s\\b|(?=$|[.,;]| of\\b))(?=( of (?!an? ))?)`, "gi"),
    // Without "of", it may be three quarters in a row, or a third child.
    ([top, bottom = "", of]) =>
      share(numberOf(top), DENOMINATORS.indexOf(bottom.toLowerCase()) + 3, of ? "firm" : "soft"),
  ],
  [
    new RegExp(`\\b(${WORD}) (?:in|out of) (?:every )?(${WORD}|ten)\\b`, "gi"),
    ([top, bottom]) => share(numberOf(top), numberOf(bottom)),
  ],
  [
    /(?<!(?:first|second|latter|last|a|the|\d)[ -])\bhalf\b(?![ -](?:an?|time)\b|-)|半数|半分/gi,
    () => share(1, 2, "soft"),
  ],
  [
    new RegExp(`\\b(second(?=[ -][a-z]+est\\b| place)|${ORDINALS.slice(1).join("|")})\\b(?![ -](?:centur|part))`, "g"),
    ([word = ""]) => ({ value: ORDINALS.indexOf(word) + 2, noun: RANK, firmness: "faint" }),
  ],
  [/\bhalved\b|半減/gi, () => ({ ...share(1, 2, "soft"), role: "change", direction: "down" })],
  [
    /\b(tw)ice\b|\b(do)ubled\b|\b(tr)ipled\b|\b(qu)adrupled\b|(?<![\d一二三四五六七八九十])(倍増)/gi,
    (groups) => ({ value: MULTIPLES[groups.join("").toLowerCase()], step: 0.4, unit: TIMES, firmness: "soft" }),
  ],
];

/** Figures that are phrases, in folded text: times of day, 1年半, 8割, two thirds, doubled. */
export function scanPhrases(text: string): Quantity[] {
  const found: Quantity[] = [];
  for (const [pattern, read] of PHRASES) {
    for (const match of masked(text, found.sort(byStart), "#").matchAll(pattern)) {
      const parts = read(match.slice(1));
      if (!parts) continue;
      const written = { text: match[0], start: match.index, end: match.index + match[0].length };
      const plain = { value: 0, step: 1, scale: 0, negative: false, bound: "exact", firmness: "firm" } as const;
      found.push({ kind: "quantity", ...written, ...plain, ...parts });
    }
  }
  return found.sort(byStart);
}
