import { ArithmeticError, type Calculation, calculate, type WrittenOperand } from "../../text/arithmetic.ts";
import { toNumber } from "../../text/numerals.ts";
import { detectLanguage } from "../../text/script.ts";
import { foldWidth } from "../../text/width.ts";
import { stripCitations } from "../statements/citations.ts";
import type { Proposal, Statement } from "../types.ts";
import { plain, scanFigures } from "../values/scan.ts";

/** How a writer asks for a derived figure: {{= 1,400万 + 830万 }}. */
export const CALCULATION_REQUEST = /\{\{ ?=([^{}\n]{0,2000})\}\}/g;

const HEDGE = /約|およそ|\b(?:about|approximately|roughly)\b/g;
const PERCENT_FOLLOWS = /^\**\s?(?:%|パーセント|ポイント|percent|per cent|points?\b|pp\b)/;
const SCALE_FOLLOWS = /^\**\s?(?:[千百万億兆]|thousand|[mb]illion|trillion|bn\b)/;
const KANJI_SCALES = [
  ["兆", 1e12],
  ["億", 1e8],
  ["万", 1e4],
] as const;
const WORD_SCALES = [
  [" trillion", 1e12],
  [" billion", 1e9],
  [" million", 1e6],
] as const;
/** Weeks, minutes, days, bytes and seconds. These, and counts up to the days of a month, are factors that need no source. */
const CALENDAR = [52, 60, 365, 1024, 3600];
const LARGEST_COUNT = 31;

export function tryCalculate(expression: string): Calculation | undefined {
  try {
    return calculate(expression);
  } catch (error) {
    if (error instanceof ArithmeticError) return undefined;
    throw error;
  }
}

/** 100, a count to divide by, the 1 of "a ÷ b − 1": numbers that need no source. One that is added or subtracted does. */
export function isConstant(operand: WrittenOperand, expression: string): boolean {
  const value = toNumber(operand);
  if (value === 1 || value === 100) return true;
  const scales =
    /[*/^×÷]\s*\(?$/.test(expression.slice(0, operand.start)) || /^\s*[*×]/.test(expression.slice(operand.end));
  const isCount = Number.isInteger(value) && value > 0 && (value <= LARGEST_COUNT || CALENDAR.includes(value));
  return scales && !operand.percent && (isCount || Number.isInteger(Math.log10(value)));
}

/** In full up to three decimals; else to three significant digits, without rounding its whole part. */
export function readable(value: number): string {
  const isShort = Math.abs(value * 1000 - Math.round(value * 1000)) < 1e-5 && Math.abs(value) >= 0.01;
  const options =
    isShort || Math.abs(value) >= 100 ? { maximumFractionDigits: isShort ? 3 : 1 } : { maximumSignificantDigits: 3 };
  return (value + 0).toLocaleString("en", options);
}

/** With scale words if its operands have them, in the language of the words around it. */
function written(value: number, operands: readonly WrittenOperand[], lang: string | undefined): string {
  const scaled = operands.find(({ scale }) => scale > 2);
  const isEnglish = lang ? lang === "en" : /[a-z]/i.test(scaled?.text ?? "");
  const scales = !scaled ? [] : isEnglish ? WORD_SCALES : KANJI_SCALES;
  const [word, size] = scales.find(([, least]) => Math.abs(value) >= least) ?? ["", 1];
  return readable(value / size) + word;
}

/** A reader wants 6.9%, not 6.88%. One that comes out even, or is tiny, keeps its digits. */
function asPercentage(value: number): number {
  const isEven = Math.abs(value * 100 - Math.round(value * 100)) < 1e-6;
  return isEven || Math.abs(value) < 0.5 ? value : Number(value.toFixed(1));
}

/** A share that the writer follows with % but did not multiply by 100. */
function lacksHundred(expression: string, { operands }: Calculation): boolean {
  if (operands.some((operand) => toNumber(operand) === 100 && !operand.percent)) return false;
  const measured = operands.filter((operand) => !isConstant(operand, expression));
  const divides =
    /[/÷]\s*\(/.test(expression) || measured.some(({ start }) => /[/÷][\s$¥€£]*$/.test(expression.slice(0, start)));
  return divides || (measured.length > 0 && measured.every(({ percent }) => percent));
}

/** "Fell 7%" needs no minus. Whether it did fall is checked with the sentence. */
function hasOwnSign(before: string, size: string, after: string): boolean {
  const lead = before.replaceAll("*", "");
  const figure = scanFigures(plain(lead + size + after.replaceAll("*", ""))).find(({ end }) => end > lead.length);
  return figure?.kind === "quantity" && (figure.role === "change" || figure.negative || figure.balance === "loss");
}

/** A figure that code wrote into a draft. */
export interface Computed {
  /** Where it stands in the text. */
  span: [number, number];
  figure: string;
  /** "1,400万 + 830万 = 2,230万" */
  working: string;
}

function answer(request: string, before: string, after: string): Omit<Computed, "span"> | undefined {
  const asked = foldWidth(stripCitations(request))
    .replace(HEDGE, "")
    .replace(/\\(?=\*)|(?<=\d|[万億兆])(?:円|人|件|ドル)/g, "")
    .trim();
  const first = tryCalculate(asked);
  if (!first) return undefined;
  const isPercent = PERCENT_FOLLOWS.test(after);
  const ofPercents = first.operands.every((operand) => operand.percent || isConstant(operand, asked));
  const addsSign = !isPercent && ofPercents && first.operands.some(({ percent }) => percent) && !/[/÷]/.test(asked);
  const expression = (isPercent || addsSign) && lacksHundred(asked, first) ? `(${asked}) × 100` : asked;
  const { value, operands } = tryCalculate(expression) ?? first;

  const isPlain = isPercent || SCALE_FOLLOWS.test(after);
  const around = `${before.split(/[\n。]|\. /).at(-1)}${after.split(/[\n。]|\. /)[0]}`.replace(CALCULATION_REQUEST, "");
  const lang = /\p{L}/u.test(around) ? detectLanguage(around) : undefined;
  const write = (number: number): string => written(number, isPlain ? [] : operands, lang) + (addsSign ? "%" : "");
  const rounded = isPercent || addsSign ? asPercentage(value) : value;
  const shownValue = write(hasOwnSign(before, write(Math.abs(rounded)), after) ? Math.abs(rounded) : rounded);
  const hedge = /約|およそ/.test(request) && !/(?:約|およそ)\**$/.test(before) ? "約" : "";
  const shown = expression
    .replace(/\s*\*\*\s*/g, "^")
    .replace(/\s*\*\s*/g, " × ")
    .replace(/\s*\/\s*/g, " ÷ ");
  return { figure: hedge + shownValue, working: `${shown} = ${write(value)}` };
}

/** Writes the value of each {{= … }} in its place. One that cannot be computed stays as it is, and fails its sentence. */
export function applyCalculations(draft: string): { text: string; calculations: Computed[] } {
  const calculations: Computed[] = [];
  let shift = 0;
  const text = draft.replace(CALCULATION_REQUEST, (whole: string, request: string, at: number) => {
    const end = at + whole.length;
    const found = answer(request, draft.slice(Math.max(0, at - 40), at), foldWidth(draft.slice(end, end + 40)));
    if (!found) return whole;
    calculations.push({ ...found, span: [at + shift, at + shift + found.figure.length] });
    shift += found.figure.length - whole.length;
    return found.figure;
  });
  return { text, calculations };
}

/** The calculations that stand in a statement, each as a proposal for its own figure. */
export function proposalsIn(
  { span: [start, end], text, cells }: Statement,
  calculations: readonly Computed[],
): Proposal[] {
  let from = 0;
  return calculations
    .filter(({ span }) => span[0] >= start && span[1] <= end)
    .map(({ span, figure, working }) => {
      // A statement's text is its Markdown less the markup, so the figure is no further in. A row's text adds headers.
      const last = cells ? -1 : text.lastIndexOf(figure, span[0] - start);
      const at = last >= from ? last : text.indexOf(figure, from);
      from = at + figure.length;
      return { figure, at, formula: working };
    });
}
