/** The ways in which automatic numbers are written, each named after its first number. */
export type Counting = "1" | "01" | "１" | "1st" | "a" | "A" | "i" | "I" | "一" | "一〇" | keyof typeof SERIES;

const SERIES = {
  ア: "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
  あ: "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん",
  イ: "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス",
  い: "いろはにほへとちりぬるをわかよたれそつねならむうゐのおくやまけふこえてあさきゆめみしゑひもせす",
  甲: "甲乙丙丁戊己庚辛壬癸",
  "①": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
};
const KANJI_DIGITS = "〇一二三四五六七八九";
const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };
const ORDINAL_ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const LARGEST_IN_WORDS = 3999;

function roman(count: number): string {
  let [text, rest] = ["", count];
  for (const [letters, value] of Object.entries(ROMAN)) for (; rest >= value; rest -= value) text += letters;
  return text;
}

function kanji(count: number): string {
  const places = [...String(count)].reverse().map((digit, place) => {
    const unit = ["", "十", "百", "千"][place];
    return digit === "0" ? "" : digit === "1" && unit ? unit : KANJI_DIGITS.charAt(Number(digit)) + unit;
  });
  return places.reverse().join("");
}

export function writeCount(count: number, counting: Counting = "1"): string {
  const digits = String(count);
  if (!(count >= 1 && count <= LARGEST_IN_WORDS)) return digits;
  switch (counting) {
    case "1":
      return digits;
    case "01":
      return digits.padStart(2, "0");
    case "１":
      return digits.replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit)));
    case "1st":
      return digits + (ORDINAL_ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(count)] ?? "th");
    case "a":
    case "A":
      return String.fromCharCode(counting.charCodeAt(0) + ((count - 1) % 26)).repeat(Math.ceil(count / 26));
    case "i":
      return roman(count);
    case "I":
      return roman(count).toUpperCase();
    case "一":
      return kanji(count);
    case "一〇":
      return digits.replace(/\d/g, (digit) => KANJI_DIGITS.charAt(Number(digit)));
    default:
      return SERIES[counting][count - 1] ?? digits;
  }
}

/** The counting that starts with this number, as HTML and OpenDocument name them. */
export function countingFrom(first = ""): Counting {
  const known = ["01", "１", "1st", "a", "A", "i", "I", "一", ...Object.keys(SERIES)] as Counting[];
  return known.find((counting) => counting === first || counting === first.normalize("NFKC")) ?? "1";
}

interface CountingRules {
  startOf(level: number): number;
  /** Whether a level goes on counting past an item above it, as articles do past a chapter. */
  runsOn?(level: number): boolean;
  /** This item's count, where the file sets it. */
  count?: number;
}

/** The counts of a list's levels. */
export class ListCounter {
  #counts: (number | undefined)[] = [];

  /** Counts an item, and gives the counts of all levels down to its own. */
  next(level: number, { startOf, runsOn, count }: CountingRules): number[] {
    const above = Array.from({ length: level }, (_, at) => this.#counts[at] ?? startOf(at));
    const own = count ?? (this.#counts[level] ?? startOf(level) - 1) + 1;
    const below = this.#counts.slice(level + 1).map((kept, at) => (runsOn?.(level + 1 + at) ? kept : undefined));
    this.#counts = [...above, own, ...below];
    return [...above, own];
  }
}
