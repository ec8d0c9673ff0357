import { detectLanguage } from "../text/script.ts";
import { checkOwnership } from "./attribution/ownership.ts";
import { confirmLevel } from "./derived/significance.ts";
import type { Line } from "./line.ts";
import type { Source } from "./reading.ts";
import { because, doubt, fault, type Objection } from "./reasons.ts";
import { compareTimes, type Scoped } from "./scope.ts";
import { type Agreement, agrees, clash, comparable, valueAgrees, valueIn } from "./values/compare.ts";
import { type Figure, phraseOf, type Quantity } from "./values/figure.ts";
import { counts, measures, RANK, sameNoun } from "./values/units.ts";
import { cellOf, fit, inOneDocument, shareHeld, type Witness, witnessesOf } from "./witness.ts";
import { isJapanese, MOVE_TERMS } from "./words.ts";

/** What the evidence says to one figure of a claim: a witness, an objection, or for a doubt both. */
export interface Finding {
  claim: Scoped;
  witness?: Witness;
  objection?: Objection;
}

const MOST_CANDIDATES = 6;
const FITS_WELL = 0.6;
const CLOSE_ROUNDING = 0.05;

/** The 737 of "the Boeing 737 landed" counts no passengers. */
function isPartOfName({ figure, line }: Witness): boolean {
  if (figure.kind !== "quantity" || !figure.identifier || line.cells || !/^\d+$/.test(figure.text)) return false;
  return /[A-Za-z] $/.test(line.text.slice(0, figure.start)) && /^ ?\p{L}.*[.。]$/u.test(line.text.slice(figure.end));
}

/** A bound that the source's figure keeps, however far off it is. */
function keepsBound(claim: Quantity, source: Quantity): boolean {
  const value = source.bound === "exact" && comparable(claim, source) ? valueIn(claim, source) : undefined;
  if (value === undefined) return false;
  return value > claim.value
    ? /over|atLeast/.test(claim.bound)
    : value < claim.value && /under|atMost/.test(claim.bound);
}

const isRank = (figure: Figure): boolean => figure.kind === "quantity" && figure.noun === RANK;

function agreement(scoped: Scoped, witness: Witness): Agreement | undefined {
  const [claim, { figure, line, source }] = [scoped.figure, witness];
  if (claim.kind === "quantity" && counts(claim) && isPartOfName(witness)) return undefined;
  // "Third" is no witness to three of anything.
  if (isRank(figure) && figure.firmness === "faint" && !isRank(claim)) return undefined;
  const found = agrees(claim, figure);
  if (claim.kind === "period") {
    // A date that leaves out its year takes one that its source names.
    const hasYear = (other: Witness): boolean => other.figure.kind === "period" && other.figure.year === claim.year;
    return found === "loose" && !witnessesOf(source).some(hasYear) ? undefined : found && "exact";
  }
  if (found || figure.kind !== "quantity") return found;
  if (keepsBound(claim, figure) && scoped.own.size > 0 && shareHeld(scoped, witness) === 1) return "loose";
  // A query gives a share as 0.253.
  const isShare = line.cells && source.evidence.kind === "table" && !figure.unit && measures(claim, "percent");
  if (isShare) return valueAgrees(claim, figure.value * 100);
  const value = claim.range && !figure.range && comparable(claim, figure) ? valueIn(claim, figure) : undefined;
  const [low = 0, high = 0] = claim.range ?? [];
  return value !== undefined && value > low && value < high && high <= 2 * low ? "loose" : undefined;
}

/** Whether the two share a word, or could not, being in different languages or without words. */
function isRelated(line: Line, witness: Witness): boolean {
  const script = ({ words }: Line): boolean[] => [...new Set(words.map(({ term }) => isJapanese(term)))];
  const [claimed, stated] = [script(line), script(witness.line)];
  if (witness.line.isTitle || claimed.length !== 1 || !stated.includes(claimed[0] as boolean)) return true;
  return [...line.terms].some((term) => witness.line.terms.has(term) || witness.line.background.has(term));
}

/** The claim states as a fact what the source gives as one end of a range. */
function isOneEnd(claim: Figure, line: Line, source: Figure): boolean {
  if (claim.kind !== "quantity" || source.kind !== "quantity" || !source.range || claim.bound !== "exact") return false;
  return line.figures.filter(({ figure }) => comparable(claim, figure)).length === 1;
}

/** The claim's figure with the sign that it means in a column of changes. */
function asChange(figure: Figure, { terms }: Line, witness: Witness): Figure {
  if (figure.kind !== "quantity" || witness.figure.kind !== "quantity" || !cellOf(witness)?.isChange) return figure;
  // "Growth fell to 0.8%" is still growth.
  if (figure.role === "level") return { ...figure, direction: undefined };
  // "The steepest decline was Akita's 14%" needs no minus.
  const isFall = witness.figure.negative && terms.has(MOVE_TERMS.down) && !terms.has(MOVE_TERMS.up);
  return isFall ? { ...figure, direction: "down" } : figure;
}

function objectionTo(claim: Scoped, line: Line, witness: Witness, all: readonly Witness[]): Objection | undefined {
  const { figure } = claim;
  const differs = clash(asChange(figure, line, witness), witness.figure);
  if (differs) return fault(because(`${differs}_differs`, figure.text), witness);
  // Beside quantities, a date is checked as their time.
  const isTimeOfQuantity = figure.kind === "period" && line.figures.some(({ when }) => Object.keys(when).length > 0);
  if (isTimeOfQuantity) return undefined;
  const misplaced = checkOwnership(claim, line, witness, all) ?? outdone(claim, line, witness, all);
  if (misplaced) return misplaced;
  if (isOneEnd(figure, line, witness.figure)) return doubt(because("figure_overstated", figure.text), witness);
  // A bare small number turns up anywhere; a date or a long one hardly does.
  const isCommon = figure.text.replace(/\D/g, "").length < 3 && !countsAlike(figure, witness.figure);
  return !isCommon || isRelated(line, witness) ? undefined : doubt(because("figure_unrelated", figure.text), witness);
}

function best(claim: Scoped, witnesses: readonly Witness[]): Witness | undefined {
  let found: { witness: Witness; score: number } | undefined;
  for (const witness of witnesses) {
    const score = fit(claim, witness);
    if (score > (found?.score ?? -Infinity)) found = { witness, score };
  }
  return found?.witness;
}

/** A small count in words is only wrong beside another count of the same thing. */
function countsAlike(claim: Figure, other: Figure): boolean {
  if (claim.kind !== "quantity" || other.kind !== "quantity") return false;
  const isDuration = (one: Quantity): boolean => measures(one, "time") || measures(one, "months");
  if (isDuration(claim) && isDuration(other) && claim.value === other.value) return true;
  return sameNoun(claim, other) || (claim.unit !== undefined && other.unit !== undefined && comparable(claim, other));
}

const hasUnit = (figure: Figure): boolean => figure.kind === "quantity" && figure.unit !== undefined;

/** The value is in the evidence, but another document's figure has the claim's words, which its holder lacks. */
function outdone(claim: Scoped, line: Line, holder: Witness, all: readonly Witness[]): Objection | undefined {
  const share = ({ line: { terms, background } }: Witness): number =>
    [...claim.own].filter((term) => terms.has(term) || background.has(term)).length / claim.own.size;
  const isTelling =
    claim.own.size >= 3 || (claim.own.size > 0 && detectLanguage(line.text) !== detectLanguage(holder.line.text));
  if (claim.figure.kind !== "quantity" || !isTelling || share(holder) > 1 / 3) return undefined;
  const rival = all.find(
    (other) =>
      !inOneDocument(other, holder) &&
      countsAlike(claim.figure, other.figure) &&
      compareTimes(claim.when, other.when) >= 0 &&
      share(other) > 2 / 3 &&
      !line.figures.some(({ figure }) => agrees(figure, other.figure)),
  );
  return rival && doubt(because("figure_differs", phraseOf(claim.figure), phraseOf(rival.figure)), rival);
}

/** A close rounding of a figure whose sentence has none of the claim's words: only a reader can tell. */
function inOtherWords(claim: Scoped, all: readonly Witness[]): Finding | undefined {
  const { figure } = claim;
  const witness = all.find(({ figure: other }) => {
    if (figure.kind !== "quantity" || other.kind !== "quantity" || hasUnit(figure) !== hasUnit(other)) return false;
    const isClose = Math.abs((valueIn(figure, other) ?? 0) / figure.value - 1) <= CLOSE_ROUNDING;
    return isClose && figure.value >= 100 && agrees(figure, other) && !clash(figure, other);
  });
  return witness && { claim, witness, objection: doubt(because("figure_unrelated", figure.text), witness) };
}

function missing(claim: Scoped, all: readonly Witness[]): Objection | undefined {
  const { figure } = claim;
  const digits = (written: Figure): string => written.text.replace(/\D/g, "");
  const isAlike = ({ figure: other }: Witness): boolean =>
    countsAlike(figure, other) ||
    (figure.firmness === "firm" &&
      other.firmness !== "faint" &&
      ((comparable(figure, other) && hasUnit(figure) === hasUnit(other)) || digits(other) === digits(figure)));
  const nearest = best(claim, all.filter(isAlike));
  if (nearest && shareHeld(claim, nearest) >= FITS_WELL)
    return fault(because("figure_differs", phraseOf(figure), phraseOf(nearest.figure)), nearest);
  if (figure.firmness === "faint") return undefined;
  const place = nearest && fit(claim, nearest) > 0 ? nearest : undefined;
  return (figure.firmness === "firm" ? fault : doubt)(because("figure_not_found", phraseOf(figure)), place);
}

/** Looks for one figure of a claim in the evidence: the same value, said of the same thing. */
export function confirm(claim: Scoped, line: Line, sources: readonly Source[]): Finding {
  const all = sources.flatMap(witnessesOf);
  const level = confirmLevel(claim, line, all);
  if (level) return level;
  const candidates = all
    .flatMap((witness) => {
      const how = agreement(claim, witness);
      if (!how || (how === "loose" && !isRelated(line, witness))) return [];
      return [{ witness, score: fit(claim, witness) + (how === "exact" ? 1 : 0) }];
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_CANDIDATES);
  if (candidates.length === 0) {
    const objection = missing(claim, all);
    return (objection?.reason.code === "figure_not_found" && inOtherWords(claim, all)) || { claim, objection };
  }
  if (claim.figure.firmness === "faint") {
    const isCounted = candidates.some(({ witness }) => countsAlike(claim.figure, witness.figure));
    return { claim, objection: isCounted ? undefined : missing(claim, all) };
  }

  let doubted: Finding | undefined;
  let refuted: Objection | undefined;
  for (const { witness } of candidates) {
    const objection = objectionTo(claim, line, witness, all);
    // A worse fit does not undo what the best one has shown, unless it is a good fit itself.
    if (!objection && !(refuted && shareHeld(claim, witness) < FITS_WELL / 2)) return { claim, witness };
    if (objection?.weight === "doubt") doubted ??= { claim, witness, objection };
    else refuted ??= objection;
  }
  return doubted ?? { claim, objection: refuted };
}
