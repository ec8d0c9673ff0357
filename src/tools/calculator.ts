import { inLanguage } from "../core/language.ts";
import type { Evidence, LabelledEvidence } from "../core/passage.ts";
import { ArithmeticError, calculate } from "../text/arithmetic.ts";
import { toNumber } from "../text/numerals.ts";
import { applyCalculations } from "../verify/derived/calculations.ts";
import { sourcesOfFormula } from "../verify/derived/formulas.ts";
import { BUILT_IN, nothing, type Tool, type ToolResult, textOf, textParameters } from "./tool.ts";

const URI = "tool:calculator";

/** The calculations among the evidence. The rules compute each again, and trace its operands, before it counts. */
export function calculationsIn(evidence: readonly Evidence[]): string[] {
  return evidence.flatMap(({ source, derivation }) => (source.uri === URI && derivation) || []);
}

const expressionOf = (calculation: string): string => calculation.slice(0, calculation.lastIndexOf(" = "));

/** "1,400万 + 830万 = 2,230万", or an ArithmeticError. */
function worked(expression: string): string {
  const [calculation] = applyCalculations(`{{= ${expression} }}`).calculations;
  return calculation?.working ?? `${expression} = ${calculate(expression).text}`;
}

/** Puts each earlier calculation in the place of its result, so that every operand leads back to a source. */
function unfolded(expression: string, earlier: readonly string[]): string {
  return calculate(expression).operands.reduceRight((text, operand) => {
    const step = 10 ** operand.exponent;
    const origin = earlier.map(expressionOf).findLast((other) => {
      const off = Math.abs(calculate(other).value - toNumber(operand));
      return off === 0 || (off <= step / 2 && toNumber(operand) >= 100 * step);
    });
    return origin ? `${text.slice(0, operand.start)}(${origin})${text.slice(operand.end)}` : text;
  }, expression);
}

type Provenance = { isRough: boolean; fromInput: boolean } | { problem: string };

function trace(calculation: string, seen: readonly LabelledEvidence[], input: string): Provenance {
  const { sources, missing } = sourcesOfFormula(expressionOf(calculation), { evidence: seen, input });
  if (missing) return { problem: `${missing.text} in the calculation ${calculation} is not in the evidence` };
  const isRough = sources.some(({ figure }) => figure.kind === "quantity" && figure.bound === "about");
  return { isRough, fromInput: sources.length === 0 };
}

function resultOf(asked: string, seen: readonly LabelledEvidence[], input: string, lang: string): ToolResult {
  let calculation = worked(asked);
  let traced = trace(calculation, seen, input);
  if ("problem" in traced) {
    calculation = worked(unfolded(expressionOf(calculation), calculationsIn(seen)));
    traced = trace(calculation, seen, input);
  }
  if ("problem" in traced) {
    return nothing(
      `This confirms nothing: ${traced.problem}. Use only figures from the evidence or the task, written as they are there: 8% and not 0.08, (1 + 8%) and not 1.08.`,
    );
  }
  const expression = expressionOf(calculation);
  const hedge = traced.isRough ? inLanguage(lang, { en: "about ", ja: "約" }) : "";
  const text = `${expression} = ${hedge}${calculation.slice(expression.length + " = ".length)}`;
  // A judge needs the task to tell what its figures were.
  const heading = traced.fromInput ? input.replace(/\s+/g, " ").slice(0, 500) : undefined;
  const source = { uri: URI, title: inLanguage(lang, { en: "Calculator", ja: "電卓" }) };
  // All of it is echo: the result counts only through its derivation.
  const item = {
    kind: "tool",
    source,
    text,
    heading,
    echo: `${text}\n${heading ?? ""}`,
    derivation: calculation,
  } as const;
  return { evidence: [item], note: `In full: ${calculate(expression).text}` };
}

export const calculator: Tool = {
  name: BUILT_IN.calculator,
  description:
    "Exact arithmetic on figures from the evidence or the task: + - * / ^ and brackets. It reads 1,400万, 4.6 billion and 8%.",
  parameters: textParameters({ expression: "Figures and operators only, with each figure as its source writes it" }),
  call(run, args, seen): Promise<ToolResult> {
    const { input, lang, options } = run.request;
    const asked = textOf(args, "expression")
      .replace(/\s+/g, " ")
      .replace(/ ?[=＝].*$/, "");
    return run.step({ kind: "tool", label: BUILT_IN.calculator, request: args, local: true }, async () => {
      try {
        return resultOf(asked, seen, [input, options.instructions].filter(Boolean).join("\n"), lang);
      } catch (error) {
        if (error instanceof ArithmeticError) return nothing(`${error.message}.`);
        throw error;
      }
    });
  },
};
