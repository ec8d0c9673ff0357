// Differences, changes, shares, ratios, sums and means, from operands that the sentence or the evidence offers.
import { covers, type Span } from "../../text/spans.ts";
import { amountsOf, clauseAt, clausesOf } from "../attribution/sentence.ts";
import { sideOf, signOf, valueAgrees } from "../values/compare.ts";
import { phraseOf, type Quantity, signed } from "../values/figure.ts";
import type { Inquiry } from "../values/inquiry.ts";
import { calculationDiffers, workingGuessed } from "../values/messages.ts";
import { conversion, measures } from "../values/units.ts";
import { DRAFT_LANGUAGE, type Verdict } from "../values/verdict.ts";
import { says, scanMoves } from "../values/vocabulary.ts";
import { readable, tryCalculate } from "./calculations.ts";
import { type Operand, type OperandGroup, operandGroups, partsAndWholes } from "./operands.ts";
import { periodOf } from "./series.ts";

interface Derivation {
  /** In the claim's unit. */
  value: number;
  expression: string;
  /** The sentence has a word for this operation. */
  isCalledFor: boolean;
  /** It is a change from the second operand to the first, and has a sign. */
  isChange?: boolean;
  isSum?: boolean;
}

const isPercentage = ({ figure }: Operand): boolean =>
  measures(figure, "percent") || (!figure.unit && figure.isRate === true);

/** An operand as its source writes it, less its unit, and in full where the operands differ in scale. */
function spelled(operands: readonly Operand[]): string[] {
  const isOneScale = new Set(operands.map(({ figure }) => figure.scale)).size === 1;
  return operands.map(({ figure, sum }) => {
    if (sum && isOneScale) return `(${sum.expression})`;
    const number = signed(figure) / 10 ** (isOneScale ? figure.scale : 0);
    const text = Number(number.toPrecision(12)).toLocaleString(
      "en",
      Math.abs(number) < 1 ? { maximumSignificantDigits: 6 } : { maximumFractionDigits: 6 },
    );
    return number < 0 ? `(${text})` : text;
  });
}

function areAlike(operands: readonly Operand[]): boolean {
  const [first] = operands;
  return operands.every(
    ({ figure }) =>
      first &&
      conversion(figure, first.figure) === 1 &&
      !figure.unit === !first.figure.unit &&
      !figure.isRate === !first.figure.isRate,
  );
}

/** What to multiply a sum or a difference of the operands by, to have it in the claim's unit. */
function factorsFor(claim: Quantity, first: Operand): number[] {
  if (!measures(claim, "point") || measures(first.figure, "point")) {
    const factor = conversion(first.figure, claim);
    const isBare = claim.scale === 0 && !claim.unit && !claim.noun && first.figure.declared;
    const isRatio = measures(claim, "percent") && !isPercentage(first);
    return factor === undefined || isRatio ? [] : isBare ? [factor, 10 ** -first.figure.scale] : [factor];
  }
  const inPoints = 1 / (claim.unit?.factor ?? 1);
  if (first.figure.unit) return isPercentage(first) ? [inPoints] : [];
  return first.figure.value <= 1 ? [inPoints, 100 * inPoints] : [inPoints];
}

function times(expression: string, factor: number, { figure }: Operand, claim: Quantity): string {
  return measures(claim, "point") && factor !== 1 && !measures(figure, "point")
    ? `(${expression}) × ${Math.round(factor)}`
    : expression;
}

function sums(claim: Quantity, operands: readonly Operand[], words: string): Derivation[] {
  const [first] = operands;
  if (!first || !areAlike(operands)) return [];
  const total = operands.reduce((sum, { figure }) => sum + signed(figure), 0);
  const [expression, count] = [spelled(operands).join(" + "), operands.length];
  return factorsFor(claim, first).flatMap((factor) => [
    { value: total * factor, expression, isCalledFor: says("SUMS", words), isSum: true },
    ...(says("MEANS", words)
      ? [{ value: (total * factor) / count, expression: `(${expression}) ÷ ${count}`, isCalledFor: true }]
      : []),
  ]);
}

function yearsBetween(first: Operand, second: Operand): number {
  const [later, earlier] = [first, second].map(({ cell }) => cell && periodOf(cell)?.year);
  return later && earlier ? later - earlier : 0;
}

function ofPair(claim: Quantity, first: Operand, second: Operand, words: string): Derivation[] {
  const [a, b] = [signed(first.figure), signed(second.figure)];
  const [x, y] = spelled([first, second]);
  const isChange =
    claim.role === "change" ||
    (claim.role === undefined && (says("DIFFERENCES", words) || says("CHANGES", words) || scanMoves(words).length > 0));
  if (
    says("PER", words) &&
    !second.figure.unit &&
    !measures(claim, "percent") &&
    !isChange &&
    conversion(first.figure, claim) === 1
  ) {
    return [{ value: a / b, expression: `${x} ÷ ${y}`, isCalledFor: true }];
  }
  if (!areAlike([first, second])) {
    const isPart =
      measures(first.figure, "percent") && conversion(second.figure, claim) === 1 && !measures(claim, "percent");
    return isPart
      ? [{ value: (a * b) / 100, expression: `${readable(b)} × ${readable(a)}%`, isCalledFor: says("SHARES", words) }]
      : [];
  }
  if (measures(claim, "times")) return [{ value: a / b, expression: `${x} ÷ ${y}`, isCalledFor: true }];
  if (!measures(claim, "percent")) {
    return factorsFor(claim, first).map((factor) => ({
      value: (a - b) * factor,
      expression: times(`${x} − ${y}`, factor, first, claim),
      isCalledFor: isChange || measures(claim, "point"),
      isChange: true,
    }));
  }
  const percentages: Derivation[] = [];
  if (b > 0) {
    const expression = `(${x} − ${y}) ÷ ${y} × 100`;
    percentages.push({ value: (100 * (a - b)) / b, expression, isCalledFor: isChange, isChange: true });
  }
  const years = yearsBetween(first, second);
  if (years > 1 && says("COMPOUNDING", words)) {
    const expression = `((${x} ÷ ${y})^(1 ÷ ${years}) − 1) × 100`;
    percentages.push({ value: 100 * ((a / b) ** (1 / years) - 1), expression, isCalledFor: true, isChange: true });
  }
  if (claim.role !== "change") {
    const expression = `${x} ÷ ${y} × 100`;
    percentages.push({ value: (100 * a) / b, expression, isCalledFor: a < b && says("SHARES", words) });
  }
  return percentages;
}

function resultsOf(claim: Quantity, { operands, isOrdered, isNamed }: OperandGroup, words: string): Derivation[] {
  const [first, second] = operands;
  if (!first || !second || operands.length > 2) return sums(claim, operands, words);
  // Where the order is known, only the later over the earlier is a change. Elsewhere the first named is the likelier subject.
  const isSymmetric = !measures(claim, "times") && signOf(claim) === 0;
  const isGap = isSymmetric && !measures(claim, "percent");
  const reversed = ofPair(claim, second, first, words).filter(({ isChange }) => !(isOrdered && isChange) || isGap);
  return [
    ...ofPair(claim, first, second, words),
    ...reversed.map((result) => ({ ...result, isCalledFor: result.isCalledFor && (isSymmetric || !isNamed) })),
    ...sums(claim, operands, words),
  ];
}

function shareOfWhole(claim: Quantity, { operands: [part, ...whole] }: OperandGroup, words: string): Derivation[] {
  if (!part || !measures(claim, "percent") || claim.role === "change" || isPercentage(part)) return [];
  const [top, ...terms] = spelled([part, ...whole]);
  const total = whole.reduce((sum, { figure }) => sum + signed(figure), 0);
  const bottom = terms.length > 1 ? `(${terms.join(" + ")})` : terms[0];
  return [
    {
      value: (100 * signed(part.figure)) / total,
      expression: `${top} ÷ ${bottom} × 100`,
      isCalledFor: says("SHARES", words),
    },
  ];
}

/** A figure of three digits or more is seldom met by chance. */
function isDistinctive({ value, step, bound }: Quantity): boolean {
  return bound === "exact" && value / step >= 100 && Math.round(value / step) % 10 !== 0;
}

function gives(claim: Quantity, { value, isChange }: Derivation, { isNamed, isOrdered }: OperandGroup): boolean {
  const size = Number(Math.abs(value).toPrecision(13));
  const isOtherWay =
    signOf(claim) * value < 0 ||
    (value < 0 && signOf(claim) === 0 && !(isChange && isOrdered && measures(claim, "percent")));
  // Among guesses, a loose bound or a rough rounding would be met by chance.
  const isTight =
    Math.abs(size - claim.value) <= Math.max(claim.step / 2, claim.bound === "exact" ? 0 : claim.value * 0.05);
  return (
    Number.isFinite(size) && !isOtherWay && valueAgrees(claim, size, "about") !== undefined && (isNamed || isTight)
  );
}

function workingOf(claim: Quantity, { value, expression }: Derivation, { operands: [first] }: OperandGroup): string {
  const isAmount = !["percent", "point", "times"].some((dimension) => measures(claim, dimension));
  return `${expression} = ${readable(isAmount && first ? (tryCalculate(expression)?.value ?? value) : value)}`;
}

/** An operation that the sentence has no word for counts only where chance is an unlikely cause of the match. */
function isPlausible(claim: Quantity, { isCalledFor, isSum }: Derivation, { isNamed }: OperandGroup): boolean {
  return isCalledFor || ((isNamed || (isSum === true && isDistinctive(claim))) && sideOf(claim) === 0);
}

/** Whether the sentence singles out the operands, the operation and the result's sign. */
function isSingledOut(
  claim: Quantity,
  { isCalledFor, value }: Derivation,
  { isNamed, operands }: OperandGroup,
): boolean {
  return isNamed && !operands.some(({ sum }) => sum) && isCalledFor && (value >= 0 || signOf(claim) < 0);
}

/** The words of the claim's own clause that say which way it moved. */
function movesOf(claim: Quantity, { sentence }: Inquiry): Span[] {
  const dates = sentence.figures.filter(({ kind }) => kind === "period");
  const clause = clauseAt(clausesOf(sentence.text, amountsOf(sentence), dates), claim);
  return scanMoves(sentence.text).filter((move) => covers(clause, move) && move.direction === claim.direction);
}

/**
 * A figure as simple arithmetic on other values. It is proved if the sentence singles out both the operands and the
 * operation. A change between two values that it names, and that gives another result, is refuted. A guess never is.
 */
export function compute(claim: Quantity, inquiry: Inquiry): Verdict | undefined {
  const figure = phraseOf(claim);
  const words = inquiry.sentence.text;
  function* candidates(): Generator<[OperandGroup, Derivation[]]> {
    for (const group of partsAndWholes(claim, inquiry)) yield [group, shareOfWhole(claim, group, words)];
    for (const group of operandGroups(claim, inquiry)) yield [group, resultsOf(claim, group, words)];
  }

  const guesses: Verdict[] = [];
  const refutations: Verdict[] = [];
  for (const [group, results] of candidates()) {
    const sources = group.operands.flatMap((operand) => operand.sum?.parts ?? operand);
    for (const result of results.filter((one) => gives(claim, one, group) && isPlausible(claim, one, group))) {
      const working = workingOf(claim, result, group);
      if (isSingledOut(claim, result, group)) {
        const isPlainChange = result.isChange && group.isOrdered && claim.role === "change";
        const accountsFor = isPlainChange && group.namedBy ? [...group.namedBy, ...movesOf(claim, inquiry)] : undefined;
        return { status: "proved", sources, working, accountsFor };
      }
      if (group.isStatedAsChange && result.isChange && guesses.length === 0)
        return { status: "found", sources, working };
      const problem = workingGuessed.notice(DRAFT_LANGUAGE, { figure, working });
      guesses.push({ status: "found", sources, working, problem });
    }
    const change = results.find(({ isChange, value }) => isChange && Number.isFinite(value));
    if (change && group.isNamed && group.isOrdered && claim.role === "change") {
      const working = workingOf(claim, change, group);
      const problem = calculationDiffers.notice(DRAFT_LANGUAGE, { figure, working });
      refutations.push({ status: "refuted", absent: true, sources, working, problem });
    }
  }
  const refutation = new Set(refutations.map(({ working }) => working)).size === 1 ? refutations[0] : undefined;
  // Where the sentence names what changed, another row that changed by as much is no reading of it.
  const isOfSameThing = ({ sources }: Verdict): boolean =>
    sources.some(({ figure: one }) => refutation?.sources.some(({ figure: other }) => one === other) ?? true);
  return guesses.find(isOfSameThing) ?? refutation;
}
