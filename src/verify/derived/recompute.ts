import type { Calculation, Operand } from "../../text/arithmetic.ts";
import { toNumber } from "../../text/numerals.ts";
import { foldWidth } from "../../text/width.ts";
import type { Source } from "../reading.ts";
import { because, fault, type Objection } from "../reasons.ts";
import type { Scoped } from "../scope.ts";
import { same, valueAgrees } from "../values/compare.ts";
import type { Figure, Quantity } from "../values/figure.ts";
import { conversion, counts, measures } from "../values/units.ts";
import { fit, type Witness, witnessesOf } from "../witness.ts";
import { isConstant, tryCalculate } from "./calculations.ts";

export interface Recomputed {
  calculation: string;
  /** Where its operands stand. Those that come from the user's input have no witness. */
  witnesses: Witness[];
}

/** The power of ten between an operand and a figure that it repeats: 6 when it leaves out a table's 百万円. */
function scaleBetween(operand: Operand, figure: Figure): number | undefined {
  const value = toNumber(operand);
  if (figure.kind === "period") return figure.year === value ? 0 : undefined;
  if (operand.percent && figure.unit && !measures(figure, "percent") && !measures(figure, "point")) return undefined;
  if (same(figure.value / 10 ** figure.scale, value) && operand.scale === 0) return figure.scale;
  const step = 10 ** operand.exponent;
  const isRounding = value >= 10 * step && Math.abs(figure.value - value) <= step / 2 && !figure.identifier;
  return same(figure.value, value) || isRounding ? 0 : undefined;
}

/** 1 for a figure that is the operand itself, which goes before one that only rounds to it. */
function isExact(operand: Operand, { figure }: Witness): number {
  return Number(
    figure.kind === "quantity" &&
      [0, figure.scale].some((scale) => same(figure.value / 10 ** scale, toNumber(operand))),
  );
}

function isOnlyAdded(expression: string, { operands }: Calculation): boolean {
  const scaling = operands.filter((operand) => isConstant(operand, expression) && toNumber(operand) < 100);
  return (expression.match(/[*/^×÷]/g)?.length ?? 0) <= scaling.length;
}

function check(
  claim: Scoped,
  calculation: string,
  sources: readonly Source[],
  given: readonly Figure[],
): Recomputed | Objection | undefined {
  const figure = claim.figure as Quantity;
  const expression = foldWidth(calculation.slice(0, calculation.lastIndexOf("=")));
  const result = tryCalculate(expression);
  if (!result) return undefined;
  const size = Math.abs(result.value);
  const agreesAt = (scale: number): boolean =>
    valueAgrees(figure, Number((size * 10 ** scale).toPrecision(14)), "about") !== undefined;
  if (figure.bound !== "exact" && figure.bound !== "about" && Math.abs(figure.value - size) > figure.step)
    return undefined;
  if (!agreesAt(0) && !agreesAt(figure.scale)) return undefined;

  const all = sources.flatMap(witnessesOf);
  const witnesses: Witness[] = [];
  const scales = new Set<number>();
  const origins: Figure[] = [];
  for (const operand of result.operands) {
    const isPlain = isConstant(operand, expression);
    const holders = all.filter((other) => scaleBetween(operand, other.figure) !== undefined);
    const [witness] = holders.sort(
      (a, b) => isExact(operand, b) - isExact(operand, a) || fit(claim, b) - fit(claim, a),
    );
    const origin = witness?.figure ?? given.find((other) => scaleBetween(operand, other) !== undefined);
    if (!origin && !isPlain) return fault(because("operand_not_found", operand.text, calculation));
    if (origin) origins.push(origin);
    if (!origin || (isPlain && result.operands.some((other) => !isConstant(other, expression)))) continue;
    if (witness) witnesses.push(witness);
    scales.add(scaleBetween(operand, origin) ?? 0);
  }
  if (origins.length === 0) return fault(because("operand_not_found", result.operands[0]?.text ?? "", calculation));

  // A sum has the scale and unit of its terms, whatever the sentence writes after it.
  const isRate = measures(figure, "percent") || measures(figure, "point");
  const hasOtherUnit = witnesses.some(({ figure: term }) => term.kind === "quantity" && conversion(term, figure) !== 1);
  const isBare = figure.scale === 0 && !figure.unit;
  const keepsScale = scales.size === 1 && (isBare || [...scales].some(agreesAt));
  const isMislabelled = !isRate && isOnlyAdded(expression, result) && (hasOtherUnit || !keepsScale);
  const goesWrong = result.value < 0 ? figure.direction === "up" && figure.role === "change" : figure.negative;
  // Years give only a time between them, whatever the question counts.
  const isTime = measures(figure, "months") || (!figure.unit && !counts(figure));
  const miscountsYears = !isTime && origins.every(({ kind }) => kind === "period");
  return isMislabelled || goesWrong || miscountsYears
    ? fault(because("calculation_differs", figure.text, calculation))
    : { calculation, witnesses };
}

/**
 * Looks among the writer's calculations for one that gives this figure, computes it again, and traces each operand
 * to the evidence or to the `given` figures of the user's input.
 */
export function recompute(
  claim: Scoped,
  calculations: readonly string[],
  sources: readonly Source[],
  given: readonly Figure[],
): Recomputed | Objection | undefined {
  if (claim.figure.kind !== "quantity") return undefined;
  const outcomes = calculations
    .flatMap((joined) => joined.split("; "))
    .flatMap((one) => check(claim, one, sources, given) ?? []);
  // A small count, as in "three reasons", only happens to be near another sentence's result.
  return (
    outcomes.find((outcome) => "witnesses" in outcome) ?? (claim.figure.firmness === "firm" ? outcomes[0] : undefined)
  );
}
