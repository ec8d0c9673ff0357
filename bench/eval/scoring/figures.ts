import { bodyOf } from "./prose.ts";

interface Figure {
  text: string;
  value: number;
  /** How far a source's value may lie from it and still round to it. */
  slack: number;
}

const SCALES: Record<string, number> = {
  ...{ 十: 10, 百: 100, 千: 1e3, 万: 1e4, 億: 1e8, 兆: 1e12 },
  ...{ hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 },
};
const DIGITS = String.raw`\d+(?:,\d{3}(?!\d))*(?:\.\d+)?`;
const FIGURE = new RegExp(
  `(?:${DIGITS}[十百千万億兆]+)+(?:${DIGITS})?|${DIGITS}(?: (?:hundred|thousand|million|billion|trillion))?`,
  "g",
);
const HEDGE = /(?:about|around|roughly|nearly|almost|approximately|some|約|およそ)\W{0,2}$/i;
const KANJI = "〇一二三四五六七八九";
const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const IN_WORDS = new RegExp(`\\b(?:(${TENS.join("|")})(?:[- ](${SMALL.join("|")}))?|(${SMALL.join("|")}))\\b`, "gi");

function read(text: string, hedged: boolean): Figure {
  let [total, group, digits, step] = [0, 0, 0, 1];
  for (const [token] of text.replaceAll(",", "").matchAll(/[\d.]+|[a-z]+|\S/g)) {
    const scale = SCALES[token];
    if (scale === undefined) {
      digits = Number(token);
      const [whole = "", decimals] = token.split(".");
      step = decimals ? 10 ** -decimals.length : 10 ** (hedged ? (/(?<=.)0+$/.exec(whole)?.[0].length ?? 0) : 0);
      continue;
    }
    if (scale < 1e4) group += digits * scale;
    else [total, group] = [total + (group + digits) * scale, 0];
    digits = 0;
    step *= scale;
  }
  return { text, value: total + group + digits, slack: step / 2 + 1e-9 };
}

function figuresIn(text: string): Figure[] {
  return [...text.matchAll(FIGURE)].map(({ 0: figure, index }) =>
    read(figure, HEDGE.test(text.slice(Math.max(0, index - 20), index))),
  );
}

/** A source may spell out what an answer gives in digits. */
function inDigits(text: string): string {
  return text
    .replace(IN_WORDS, (_, tens = "", units = "", alone = "") => {
      const small = Math.max(0, SMALL.indexOf((units || alone).toLowerCase()));
      return String(small + (tens ? (TENS.indexOf(tens.toLowerCase()) + 2) * 10 : 0));
    })
    .replace(/[〇一二三四五六七八九]/g, (kanji) => String(KANJI.indexOf(kanji)))
    .replace(/(?<!\d)[十百千]/g, "1$&")
    .replace(/(?<=[百千万億兆])(?=[十百千])/g, "1");
}

function resultsOf(a: number, b: number): number[] {
  return [a + b, Math.abs(a - b), a * b, a / b, (a / b) * 100, (Math.abs(a - b) / b) * 100];
}

/**
 * The figures in a text, and those of them that are neither in `sources`, rounded or not, nor one step of arithmetic
 * from two that are. Only figures that the text or its `calculations` state can be the operands.
 */
export function scoreFigures(
  text: string,
  sources: readonly string[],
  calculations: readonly string[] = [],
): { figures: number; sourceless: string[] } {
  const material = sources.join("\n").normalize("NFKC");
  const known = figuresIn(`${material}\n${inDigits(material)}`).map(({ value }) => value);
  const isAmong = (values: readonly number[], { value, slack }: Figure): boolean =>
    values.some((other) => Math.abs(other - value) <= slack);

  const delivered = figuresIn(bodyOf(text));
  const stated = [...delivered, ...figuresIn(calculations.join("\n"))];
  const operands = [...new Set(stated.filter((figure) => isAmong(known, figure)).map(({ value }) => value))];
  const computed = operands.flatMap((a) => operands.flatMap((b) => (a === b ? [] : resultsOf(a, b))));
  const sourceless = delivered.filter((figure) => !isAmong(known, figure) && !isAmong(computed, figure));
  return { figures: delivered.length, sourceless: sourceless.map((figure) => figure.text) };
}
