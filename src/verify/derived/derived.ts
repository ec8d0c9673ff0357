import type { Finding } from "../confirm.ts";
import type { Line } from "../line.ts";
import { because, fault, type Objection } from "../reasons.ts";
import { type Scoped, TIME_PARTS } from "../scope.ts";
import { valueAgrees, valueIn } from "../values/compare.ts";
import { scanMoves } from "../values/direction.ts";
import type { Direction, Quantity } from "../values/figure.ts";
import { conversion, measures, RANK } from "../values/units.ts";
import type { Witness } from "../witness.ts";
import type { Recomputed } from "./recompute.ts";

type Outcome = Recomputed | Objection | undefined;

/** A confirmed quantity of the claim. */
interface Term extends Scoped {
  figure: Quantity;
  /** The source's value in the claim's unit, which may have more digits. */
  stated: number;
  witness: Scoped;
}

interface Derivation {
  /** From the operands' values, in the derived figure's unit. */
  compute(values: number[]): number;
  show(operands: string[]): string;
  terms: Term[];
  /** The result has a sign that says up or down. */
  directed?: boolean;
}

const SUM =
  /合計|合わせ|あわせ|併せ|総[計額数]|(?<!\p{sc=Han})計|全体|\b(?:total\w*|combined|together|sum|altogether|in all)\b/iu;
const AVERAGE = /平均|\b(?:averag\w+|mean)\b/i;
const DIFFERENCE =
  /差|増減|変化|比|残り|より|\b(?:differ\w+|gap|margin|change|lead|remaining|leaving|than|ahead|behind|yoy)\b/i;
const SHARE = /割合|比率|構成比|シェア|占め|率|うち|当た|相当|\b(?:share|of|rate|ratio|margin|account\w*)\b/i;
const YEARLY = /年平均|年率|\b(?:CAGR|compound|annuali[sz]ed)\b|(?:%|percent) (?:a year|per year|annually)/i;
const EACH = /[あ当]たり|\b(?:per|each|apiece)\b/i;
const MOST_TERMS = 6;

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

const isShare = (figure: Quantity): boolean => measures(figure, "percent") && !figure.direction;
const isAlike = (a: Quantity, b: Quantity): boolean => conversion(a, b) !== undefined && !a.unit === !b.unit;

function termsOf(findings: readonly Finding[]): Term[] {
  return findings.flatMap(({ claim, witness }): Term[] => {
    const { figure } = claim;
    if (figure.kind !== "quantity" || witness?.figure.kind !== "quantity" || figure.identifier) return [];
    return [{ ...claim, figure, witness, stated: valueIn(figure, witness.figure) ?? figure.value }];
  });
}

/** Two terms from the earlier to the later, where their roles or dates tell. */
function inOrder<T extends Scoped>(a: T, b: T): [T, T] | undefined {
  const roles = [a, b].map(({ figure }) => (figure.kind === "quantity" ? figure.role : undefined));
  if (roles.includes("change")) return undefined;
  const [fromA, fromB] = roles.map((role) => role === "baseline");
  if (fromA !== fromB) return fromA ? [a, b] : [b, a];
  const part = TIME_PARTS.find((name) => a.when[name] && b.when[name] && a.when[name][0] !== b.when[name][0]);
  if (!part) return undefined;
  return (a.when[part]?.[0] ?? 0) < (b.when[part]?.[0] ?? 0) ? [a, b] : [b, a];
}

function neighbours(terms: readonly Term[]): [Term, Term][] {
  return terms.flatMap((term, index) => {
    const next = terms.slice(index + 1).find((other) => isAlike(other.figure, term.figure));
    return next ? [[term, next] as [Term, Term]] : [];
  });
}

function ofPair(figure: Quantity, text: string, [a, b]: [Term, Term]): Derivation[] {
  const inSource = inOrder(a.witness, b.witness);
  const ordered = inOrder(a, b) ?? (inSource && (inSource[0] === a.witness ? [a, b] : [b, a]));
  const orders = ordered
    ? [ordered]
    : [
        [a, b],
        [b, a],
      ];
  const directed = ordered !== undefined;
  const isFromTo = [a, b].some((term) => term.figure.role === "baseline");
  const isChange = figure.role === "change" || figure.direction !== undefined || isFromTo || DIFFERENCE.test(text);
  const ofPercents = measures(a.figure, "percent");
  const years = Math.abs((a.witness.when.year?.[0] ?? NaN) - (b.witness.when.year?.[0] ?? NaN));
  const found: Derivation[] = [];
  for (const terms of orders) {
    if (measures(figure, "times") && !measures(a.figure, "times")) {
      found.push({ terms, compute: ([x = 0, y = 0]) => y / x, show: ([x, y]) => `${y} ÷ ${x}` });
    } else if (measures(figure, "percent") && years && YEARLY.test(text)) {
      const show = ([x, y]: string[]): string => `((${y} ÷ ${x})^(1 ÷ ${years}) − 1) × 100`;
      found.push({ terms, directed, compute: ([x = 0, y = 0]) => ((y / x) ** (1 / years) - 1) * 100, show });
    } else if (measures(figure, "percent") && isChange) {
      const show = ([x, y]: string[]): string => `(${y} − ${x}) ÷ ${x} × 100`;
      found.push({ terms, directed: true, compute: ([x = 0, y = 0]) => ((y - x) / x) * 100, show });
    } else if (isChange && (measures(figure, "point") ? ofPercents : conversion(a.figure, figure) !== undefined)) {
      found.push({ terms, directed, compute: ([x = 0, y = 0]) => y - x, show: ([x, y]) => `${y} − ${x}` });
    }
  }
  if (measures(figure, "percent") && figure.role !== "change" && !ofPercents && (SHARE.test(text) || !isChange)) {
    const terms = directed || a.stated > b.stated ? (ordered ?? [a, b]) : [b, a];
    found.push({ terms, compute: ([x = 0, y = 0]) => (y / x) * 100, show: ([x, y]) => `${y} ÷ ${x} × 100` });
  }
  return found;
}

/** The few calculations that the sentence's own words call for. */
function derivations(figure: Quantity, text: string, terms: readonly Term[]): Derivation[] {
  const alike = terms.filter((term) => isAlike(term.figure, figure));
  const found: Derivation[] = [];
  if (alike.length > 1 && AVERAGE.test(text)) {
    const show = (operands: string[]): string => `(${operands.join(" + ")}) ÷ ${alike.length}`;
    found.push({ terms: alike, compute: (values) => total(values) / values.length, show });
  } else if (alike.length > 1 && SUM.test(text) && figure.role !== "change") {
    found.push({ terms: alike, compute: total, show: (operands) => operands.join(" + ") });
  }
  const [amount, count] = [alike[0], terms.find((term) => !alike.includes(term))];
  if (terms.length === 2 && amount && count && EACH.test(text)) {
    found.push({ terms: [amount, count], compute: ([x = 0, y = 0]) => x / y, show: ([x, y]) => `${x} ÷ ${y}` });
  }
  if (terms.length === 2 && amount && count && isShare(count.figure) && !isShare(figure)) {
    found.push({
      terms: [amount, count],
      compute: ([x = 0, y = 0]) => (x * y) / 100,
      show: ([x, y]) => `${x} × ${y}%`,
    });
  }
  return [...found, ...neighbours(terms).flatMap((pair) => ofPair(figure, text, pair))];
}

const signed = ({ negative }: Quantity, value: number): number => (negative ? -value : value);
const digits = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 10 }).replace("-", "−");

function evaluate(
  figure: Quantity,
  derivation: Derivation,
  pick: (term: Term) => number,
): { agrees: boolean; shown: string } {
  const [first] = derivation.terms as [Term];
  const isRatio = measures(figure, "percent") || measures(figure, "times") || measures(figure, "point");
  const values = derivation.terms.map((term) =>
    signed(term.figure, pick(term) * (conversion(term.figure, isRatio ? first.figure : figure) ?? 1)),
  );
  const result = derivation.compute(values);
  const direction: Direction = result < 0 ? "down" : "up";
  const goesRight = !derivation.directed || !figure.direction || figure.direction === direction;
  const isLoose = derivation.terms.some((term) => term.figure.bound !== "exact");
  const agrees =
    goesRight &&
    valueAgrees(figure, Number(Math.abs(result).toPrecision(12)), isLoose ? "about" : "exact") !== undefined;
  const operands = values.map((value) => (value < 0 ? `(${digits(value)})` : digits(value)));
  const rounded = Math.abs(result) < 1 ? Number(result.toPrecision(3)) : Number(result.toFixed(2));
  const suffix = measures(figure, "percent") ? "%" : "";
  return { agrees, shown: `${derivation.show(operands)} = ${digits(rounded)}${suffix}` };
}

/** Years between the two that a sentence names: "from 1990 to 2005, fifteen years". */
function yearsBetween(figure: Quantity, findings: readonly Finding[]): string | undefined {
  const years = findings.flatMap(({ claim: { figure: date }, witness }) =>
    witness && date.kind === "period" ? (date.year ?? []) : [],
  );
  if (years.length !== 2 || !measures(figure, "months") || figure.unit?.factor !== 12) return undefined;
  const [from, to] = [Math.min(...years), Math.max(...years)];
  return valueAgrees(figure, to - from) ? `${to} − ${from} = ${to - from}` : undefined;
}

/** The first calculation that gives the figure, from the operands as written or as the source has them. */
function outcomeOf(figure: Quantity, options: readonly Derivation[], witnesses: Witness[]): Outcome {
  const results = options.flatMap((option) => [
    evaluate(figure, option, (term) => term.figure.value),
    evaluate(figure, option, (term) => term.stated),
  ]);
  const calculation = results.find(({ agrees }) => agrees)?.shown;
  if (calculation) return { calculation, witnesses };
  if (!results[0] || (figure.firmness !== "firm" && !measures(figure, "times"))) return undefined;
  return { ...fault(because("calculation_differs", figure.text, results[0].shown), witnesses[0]), rival: witnesses[1] };
}

/**
 * Recomputes a figure that is not in the evidence from the confirmed figures of its own sentence. Gives the
 * calculation, an objection when the sentence calls for one that comes out otherwise, or nothing.
 */
export function derive(figure: Quantity, line: Line, findings: readonly Finding[]): Outcome {
  const calculation = yearsBetween(figure, findings);
  if (calculation) return { calculation, witnesses: [] };
  const terms = termsOf(findings);
  if (terms.length > MOST_TERMS && !SUM.test(line.text)) return undefined;
  return outcomeOf(figure, derivations(figure, line.text, terms).slice(0, 2 * MOST_TERMS), []);
}

/** Recomputes a change that the sentence gives without its operands. */
export function deriveFromSeries(figure: Quantity, line: Line, series: [Witness, Witness]): Outcome {
  const terms = termsOf(series.map((witness) => ({ claim: witness, witness })));
  return outcomeOf(figure, ofPair(figure, line.text, terms as [Term, Term]), series);
}

/** "Fell from 200 to 250" is wrong whatever the source says. */
export function checkMovement(line: Line, findings: readonly Finding[]): Objection | undefined {
  const moves = new Set(scanMoves(line.text).map(({ direction }) => direction));
  const [pair, ...others] = neighbours(termsOf(findings).filter(({ figure }) => figure.role !== "change"));
  const [from, to] = (pair && inOrder(...pair)) ?? [];
  if (!from || !to || others.length > 0 || moves.size !== 1) return undefined;
  const isChange = to.figure.role === "level" || (from.figure.role === "baseline" && /から/.test(line.text));
  if (!isChange) return undefined;
  if (inOrder(from.witness, to.witness)?.[0] === to.witness)
    return fault(because("movement_wrong", from.figure.text, to.figure.text));
  const change =
    signed(to.figure, to.figure.value) -
    signed(from.figure, from.figure.value) * (conversion(from.figure, to.figure) ?? 1);
  // A rank rises as its number falls.
  if (change === 0 || to.figure.noun === RANK || moves.has(change > 0 ? "up" : "down")) return undefined;
  return fault(because("movement_wrong", from.figure.text, to.figure.text));
}
