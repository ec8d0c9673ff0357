import type { Finding } from "../confirm.ts";
import type { Line } from "../line.ts";
import { because, doubt, fault } from "../reasons.ts";
import type { Scoped } from "../scope.ts";
import { sideOf } from "../values/compare.ts";
import { phraseOf } from "../values/figure.ts";
import { measures } from "../values/units.ts";
import { cellOf, fit, type Witness } from "../witness.ts";

const LEVELS = [0.1, 0.05, 0.01, 0.001, 0.0001];
const P_VALUE = /(?<![a-z])p(?:[ _-]?val(?:ue)?s?(?![a-z])|値|$| ?[<>≤≥=])|有意確率/i;
const LEVEL_BEFORE = /(?:有意水準|α|\balpha|\b(?:significance level|threshold)(?: of)?)[ =(]{0,3}$/i;
const LEVEL_AFTER = /^(?: (?:significance )?level\b|の?(?:有意)?水準)/;

function isPValue(witness: Witness): boolean {
  const cell = cellOf(witness);
  const labels = witness.line.cells?.filter(({ measure }) => !measure).map(({ text }) => text) ?? [];
  return cell !== undefined && [cell.header, ...labels].some((label) => P_VALUE.test(label));
}

/** "p < 0.05" and "at the 5% level" hold a table's p-value against a convention, which needs no source. */
export function confirmLevel(claim: Scoped, line: Line, all: readonly Witness[]): Finding | undefined {
  const { figure } = claim;
  if (figure.kind !== "quantity") return undefined;
  const level = measures(figure, "percent") ? figure.value / 100 : figure.value;
  if (!LEVELS.includes(level)) return undefined;
  const [before, after] = [line.text.slice(0, figure.start), line.text.slice(figure.end)];
  const side = sideOf(figure);
  if (!LEVEL_BEFORE.test(before) && !LEVEL_AFTER.test(after) && !(side && P_VALUE.test(before))) return undefined;

  const pValues = all.filter(isPValue);
  const top = pValues.reduce((most, other) => Math.max(most, fit(claim, other)), -Infinity);
  const meant = pValues.filter((other) => fit(claim, other) === top);
  const [first] = meant;
  if (!first) return undefined;
  // Only a reader can tell whether the level is said to be met.
  if (!side) return { claim, witness: first, objection: doubt(because("wording_not_found"), first) };
  const witness = meant.find(({ figure: p }) => p.kind === "quantity" && side * (p.value - level) >= 0);
  const differs = because("figure_differs", phraseOf(figure), first.figure.text);
  return witness ? { claim, witness } : { claim, objection: fault(differs, first) };
}
