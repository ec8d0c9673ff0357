// A formula that a writer or a judge gives for a figure. Code computes it again, and traces each operand to a source.
import { type Calculation, calculate, type WrittenOperand } from "../../text/arithmetic.ts";
import { toNumber } from "../../text/numerals.ts";
import { foldWidth } from "../../text/width.ts";
import { sentenceOf } from "../attribution/sentence.ts";
import { fit } from "../attribution/spans.ts";
import { wordsAround } from "../attribution/stated.ts";
import type { Grounds } from "../types.ts";
import { same, signOf, valueAgrees } from "../values/compare.ts";
import type { Figure, Quantity } from "../values/figure.ts";
import { Inquiry } from "../values/inquiry.ts";
import { calculationDiffers, operandNotFound } from "../values/messages.ts";
import { conversion, counts, measures } from "../values/units.ts";
import { DRAFT_LANGUAGE, type SourceValue, type Verdict } from "../values/verdict.ts";
import { isConstant, readable, tryCalculate } from "./calculations.ts";
import { namedOperands } from "./operands.ts";

/** With more constants than this, any number could be built. */
const MOST_CONSTANTS = 5;

/** The power of ten between an operand and a figure that it repeats: 6 when it leaves out a table's 百万円. */
function scaleBetween(operand: WrittenOperand, figure: Figure): number | undefined {
  const value = toNumber(operand);
  if (figure.kind === "period") return figure.year === value ? 0 : undefined;
  if (operand.percent && figure.unit && !measures(figure, "percent") && !measures(figure, "point")) return undefined;
  const step = 10 ** operand.exponent;
  const repeats = (held: number): boolean =>
    same(held, value) || (value >= 10 * step && Math.abs(held - value) <= step / 2 && !figure.identifier);
  if (repeats(figure.value)) return 0;
  return operand.scale === 0 && repeats(figure.value / 10 ** figure.scale) ? figure.scale : undefined;
}

function isExact(operand: WrittenOperand, { figure }: SourceValue): boolean {
  return (
    figure.kind === "period" || [0, figure.scale].some((scale) => same(figure.value / 10 ** scale, toNumber(operand)))
  );
}

interface TracedOperands {
  /** The operands' figures, and the evidence of those that are not the user's own. */
  origins: Figure[];
  sources: SourceValue[];
  scales: Set<number>;
  missing?: WrittenOperand;
}

/** Finds each operand in the evidence or in the user's input. One that only rounds to a figure comes after one that is it. */
function traceOperands(
  expression: string,
  { operands }: Calculation,
  inquiry: Inquiry,
  claim?: Quantity,
): TracedOperands {
  const constants = operands.filter((operand) => isConstant(operand, expression));
  const needed =
    constants.length > MOST_CONSTANTS || constants.length === operands.length
      ? operands
      : operands.filter((one) => !constants.includes(one));
  const words = claim && wordsAround(claim, inquiry.sentence);
  const named = claim ? namedOperands(claim, inquiry) : [];
  const trace: TracedOperands = { origins: [], sources: [], scales: new Set() };
  for (const operand of needed) {
    const repeats = ({ figure }: SourceValue): boolean => scaleBetween(operand, figure) !== undefined;
    const stated = inquiry.stated.filter(repeats).sort((a, b) => (words ? fit(words, b) - fit(words, a) : 0));
    const holders = [...named.filter(repeats), ...stated];
    const source = holders.find((holder) => isExact(operand, holder)) ?? holders[0];
    const origin = source?.figure ?? inquiry.given.find((other) => scaleBetween(operand, other) !== undefined);
    // Where all operands could be constants, as in 12 × 30, one with a source is enough.
    if (!origin && (needed !== operands || constants.length > MOST_CONSTANTS)) return { ...trace, missing: operand };
    if (source) trace.sources.push(source);
    if (origin) trace.origins.push(origin);
    if (origin) trace.scales.add(scaleBetween(operand, origin) ?? 0);
  }
  return trace.origins.length > 0 ? trace : { ...trace, missing: operands[0] };
}

/** For an expression that stands in no sentence yet. Throws an ArithmeticError. */
export function sourcesOfFormula(expression: string, grounds: Pick<Grounds, "evidence" | "input">): TracedOperands {
  return traceOperands(foldWidth(expression), calculate(expression), new Inquiry(sentenceOf(""), grounds));
}

function isOnlyAdded(expression: string, { operands }: Calculation): boolean {
  const scaling = operands.filter((operand) => isConstant(operand, expression) && toNumber(operand) < 100);
  return (expression.match(/[*/^×÷]/g)?.length ?? 0) <= scaling.length;
}

/** Undefined if it cannot be computed or does not give the figure. `formula` may end in its result, which is not believed. */
export function checkFormula(claim: Quantity, formula: string, inquiry: Inquiry): Verdict | undefined {
  const [written = "", stated] = formula.split(/\s*=\s*(?=[^=]*$)/);
  const expression = foldWidth(written);
  const result = tryCalculate(expression);
  if (!result || result.operands.length < 2) return undefined;
  const size = Math.abs(result.value);
  const agreesAt = (scale: number): boolean =>
    valueAgrees(claim, Number((size * 10 ** scale).toPrecision(14)), "about") !== undefined;
  const isRate = measures(claim, "percent") || measures(claim, "point");

  const { origins, sources, scales, missing } = traceOperands(expression, result, inquiry, claim);
  const lacksHundred = isRate && /[/÷%]/.test(expression) && !/100/.test(expression);
  if (![0, claim.scale, ...(isRate ? [] : scales), ...(lacksHundred ? [2] : [])].some(agreesAt)) return undefined;
  const isStatedRight =
    stated !== undefined && Math.abs((tryCalculate(stated.replace("%", ""))?.value ?? 0) / result.value - 1) < 0.01;
  const working = `${written} = ${isStatedRight ? stated : readable(result.value)}`;
  const refuted = { status: "refuted", absent: true, sources: [] } as const;
  if (missing)
    return { ...refuted, problem: operandNotFound.notice(DRAFT_LANGUAGE, { operand: missing.text, working }) };

  // A sum has the scale and unit of its terms, whatever the sentence writes after it.
  const hasOtherUnit = sources.some(({ figure }) => figure.kind === "quantity" && conversion(figure, claim) !== 1);
  const keepsScale = (claim.scale === 0 && !claim.unit) || [...scales].some(agreesAt);
  const isMislabelled = !isRate && isOnlyAdded(expression, result) && (hasOtherUnit || !keepsScale);
  const goesWrong = result.value < 0 ? signOf(claim) > 0 : claim.negative;
  // Years give only a time between them, whatever the sentence counts.
  const isTime = measures(claim, "months") || (!claim.unit && !counts(claim));
  const miscountsYears = !isTime && origins.every(({ kind }) => kind === "period");
  return isMislabelled || goesWrong || miscountsYears
    ? { ...refuted, problem: calculationDiffers.notice(DRAFT_LANGUAGE, { figure: claim.text, working }) }
    : { status: "found", sources, working };
}
