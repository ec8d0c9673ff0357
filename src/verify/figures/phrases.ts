import { readNumeral, toNumber } from "../../text/numerals.ts";
import { byStart, masked, type Quantity } from "./figure.ts";
import { CLOCK, PERCENT, TIMES } from "./units.ts";

type Phrase = [RegExp, (groups: (string | undefined)[]) => Partial<Quantity> | undefined];

const SMALL = "(?:\\d{1,3}|[一二三四五六七八九十百]{1,3})";
const WORD = "(?:one|two|three|four|five|six|seven|eight|nine)";
const DENOMINATORS = ["third", "quarter", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
const MULTIPLES: Record<string, number> = { tw: 2, do: 2, 倍増: 2, tr: 3, qu: 4 };

function numberOf(written = "0"): number {
  const numeral = readNumeral(written, 0);
  return numeral ? toNumber(numeral) : 1;
}

/** A fraction stands for the shares near it: "a third" for 31% to 36%. */
function share(top: number, bottom: number): Partial<Quantity> | undefined {
  if (top >= bottom) return undefined;
  return { value: (100 * top) / bottom, step: Math.min(6, 20 / bottom), unit: PERCENT, firmness: "soft" };
}

function clock(hours: number, minutes: number, half = ""): Partial<Quantity> | undefined {
  if (hours > 24 || minutes > 59) return undefined;
  const hour = half ? (hours % 12) + (/^p|後/i.test(half) ? 12 : 0) : hours;
  return { value: hour * 60 + minutes, unit: CLOCK, halfDay: !half && hours <= 12 };
}

const PHRASES: Phrase[] = [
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
    new RegExp(`(?<![\\d,])(${SMALL})(?:分の|人に)(${SMALL})人?(?![\\d,.万億])`, "g"),
    ([bottom, top]) => {
      const fraction = share(numberOf(top), numberOf(bottom));
      return fraction && { ...fraction, firmness: "firm" };
    },
  ],
  [
    new RegExp(`\\b(a|${WORD})[ -](${DENOMINATORS.join("|")})(?:s\\b|(?=$|[.,;]| of\\b))`, "gi"),
    ([top, bottom = ""]) => share(numberOf(top), DENOMINATORS.indexOf(bottom.toLowerCase()) + 3),
  ],
  [
    new RegExp(`\\b(${WORD}) (?:in|out of) (?:every )?(${WORD}|ten)\\b`, "gi"),
    ([top, bottom]) => share(numberOf(top), numberOf(bottom)),
  ],
  [/(?<!(?:first|second|latter|last|a|the|\d)[ -])\bhalf\b(?![ -](?:an?|time)\b|-)|半数|半分/gi, () => share(1, 2)],
  [/\bhalved\b|半減/gi, () => ({ ...share(1, 2), role: "change", direction: "down" })],
  [
    /\b(tw)ice\b|\b(do)ubled\b|\b(tr)ipled\b|\b(qu)adrupled\b|(?<![\d一二三四五六七八九十])(倍増)/gi,
    (groups) => ({ value: MULTIPLES[groups.join("").toLowerCase()], step: 0.4, unit: TIMES, firmness: "soft" }),
  ],
];

/** Figures that are phrases, in folded text: times of day, 8割, two thirds, doubled. */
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
