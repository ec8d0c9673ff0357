// A figure against what the evidence prints. An equal value is only found: whose it is, is part of the meaning.
import {
  agrees,
  type Clash,
  clash,
  comesClose,
  comparable,
  keepsBound,
  same,
  sideOf,
  valueIn,
} from "../values/compare.ts";
import { type Figure, phraseOf, type Quantity } from "../values/figure.ts";
import {
  directionDiffers,
  figureDiffers,
  figureInexact,
  figureNotFound,
  figureUnrelated,
  perDiffers,
} from "../values/messages.ts";
import { counts, sameNoun } from "../values/units.ts";
import { DRAFT_LANGUAGE, type Verdict } from "../values/verdict.ts";
import { matchInCell } from "./cell-match.ts";
import { foundInCell } from "./cells.ts";
import { correctionOf } from "./correction.ts";
import type { ParsedSentence } from "./sentence.ts";
import { type NearbyWords, type Stated, wordsAround } from "./stated.ts";

/** How well the words around a source's figure fit those around the claim's. It ranks them, and proves nothing. */
export function fit(claim: NearbyWords, stated: Stated): number {
  const { near, around } = stated.words();
  let score = 0;
  for (const term of claim.around) {
    const weight = claim.near.has(term) ? 1 : 0.5;
    score += near.has(term) ? 2 * weight : around.has(term) ? weight : 0;
  }
  return score;
}

function shareHeld(terms: ReadonlySet<string>, stated: Stated): number {
  const { around } = stated.words();
  return [...terms].filter((term) => around.has(term)).length / Math.max(1, terms.size);
}

interface ValueMatch {
  stated: Stated;
  isExact: boolean;
  /** Why it is not quite the same value. */
  difference: Clash | "near" | undefined;
}

function isSameAmount(claim: Quantity, figure: Figure): boolean {
  return (
    figure.kind === "quantity" &&
    !claim.unit === !figure.unit &&
    same(valueIn(claim, figure) ?? Number.NaN, claim.value)
  );
}

export function matchOf(claim: Figure, stated: Stated): ValueMatch | undefined {
  const { figure, cell } = stated;
  if (claim.kind === "quantity" && claim.unit && figure.kind === "quantity" && figure.identifier && !figure.unit)
    return undefined;
  const agreement = agrees(claim, figure);
  if (cell && agreement && matchInCell(cell, claim) && !matchInCell(cell, claim, false)) return undefined;
  const isName =
    claim.kind === "quantity" && figure.kind === "quantity" && figure.identifier && !claim.identifier && counts(claim);
  const isEndOfRange =
    claim.kind === "quantity" && figure.kind === "quantity" && figure.range && !claim.range && claim.bound === "exact";
  const isOtherWay = cell && agreement && claim.kind === "quantity" && !matchInCell(cell, claim);
  if (isOtherWay) return { stated, isExact: false, difference: clash(claim, figure) === "per" ? "per" : "opposite" };
  if (agreement)
    return {
      stated,
      isExact: agreement === "exact",
      difference: isName || isEndOfRange ? "near" : clash(claim, figure),
    };
  if (claim.kind !== "quantity" || figure.kind !== "quantity") return undefined;
  // A bound is kept by too many cells for one that is not named to mean anything.
  const isNear = cell ? /exact|about/.test(claim.bound) && matchInCell(cell, claim, false) : comesClose(claim, figure);
  return isNear ? { stated, isExact: false, difference: "near" } : undefined;
}

function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), -Infinity))];
}

function isLike(claim: Figure, { figure }: Stated): boolean {
  if (!comparable(claim, figure) || figure.firmness === "faint") return false;
  return (
    claim.kind !== "quantity" ||
    figure.kind !== "quantity" ||
    !counts(claim) ||
    !counts(figure) ||
    sameNoun(claim, figure)
  );
}

/** Whether the evidence gives another value in all the words of the claim that it gives this one in, and in more. */
function hasRival(claim: Figure, words: NearbyWords, found: Stated, all: readonly Stated[]): boolean {
  const own = found.words();
  const terms = [...words.near];
  const isOfSomethingElse = (its: ReadonlySet<string>): boolean => [...its].some((term) => !words.around.has(term));
  return all.some((other) => {
    if (other.cell || !isLike(claim, other) || agrees(claim, other.figure)) return false;
    const rival = other.words();
    const isBeside = other.sentence === found.sentence;
    const hasMore = terms.some((term) => rival.near.has(term) && !(isBeside ? own.near : own.around).has(term));
    const hasAll = terms.every((term) => !own.near.has(term) || (isBeside ? rival.soFar : rival.around).has(term));
    return (
      hasMore &&
      hasAll &&
      (isBeside || fit(words, other) > fit(words, found)) &&
      isOfSomethingElse(isBeside ? own.near : own.soFar)
    );
  });
}

/** Looks for an equal value, in the words that fit the claim best. */
export function findStated(claim: Figure, sentence: ParsedSentence, all: readonly Stated[]): Verdict | undefined {
  const agreeing = all.flatMap((stated) => matchOf(claim, stated) ?? []);
  // "More than 250" is about the source's own 250, if it has one, and not about any larger figure.
  const isOfBound =
    claim.kind === "quantity" && sideOf(claim) !== 0 && all.some(({ figure }) => isSameAmount(claim, figure));
  const matches = isOfBound ? agreeing.filter(({ stated }) => isSameAmount(claim, stated.figure)) : agreeing;
  if (matches.length === 0) return undefined;
  const words = wordsAround(claim, sentence);
  const isOther = ({ difference }: ValueMatch): boolean => difference === "opposite" || difference === "per";
  const { stated, difference } = best(
    matches,
    (match) =>
      fit(words, match.stated) +
      (match.isExact ? 2 : 0) -
      (isOther(match) ? 100 : match.difference ? 2 : 0) -
      (match.stated.cell ? 1 : 0),
  ) as ValueMatch;

  const [figure, sources] = [phraseOf(claim), [stated]];
  if (difference === "opposite" || difference === "per") {
    const problem = (difference === "per" ? perDiffers : directionDiffers).notice(DRAFT_LANGUAGE, { figure });
    const isSameThing = shareHeld(words.near, stated) >= 0.5 || shareHeld(words.around, stated) >= 0.5;
    return isSameThing ? { status: "refuted", absent: true, sources, problem } : { status: "found", sources, problem };
  }
  if (difference) {
    return {
      status: "found",
      sources,
      problem: figureInexact.notice(DRAFT_LANGUAGE, { stated: phraseOf(stated.figure) }),
    };
  }
  if (stated.cell && claim.kind === "quantity") return foundInCell(claim, stated.cell, stated.figure);
  const isLooseBound = claim.kind === "quantity" && sideOf(claim) !== 0 && !isOfBound && fit(words, stated) === 0;
  const isDoubtful = isLooseBound || (stated.figure.firmness !== "faint" && hasRival(claim, words, stated, all));
  return {
    status: "found",
    sources,
    problem: isDoubtful ? figureUnrelated.notice(DRAFT_LANGUAGE, { figure }) : undefined,
  };
}

/**
 * The verdict on a figure that is nowhere. The reason gives the source's own only if that is said in all of the
 * claim's words, and no other is.
 */
export function notStated(claim: Figure, sentence: ParsedSentence, all: readonly Stated[]): Verdict {
  const words = wordsAround(claim, sentence);
  const figure = phraseOf(claim);
  const isSubjects = (stated: Stated): boolean =>
    shareHeld(words.near, stated) === 1 &&
    shareHeld(words.around, stated) >= 0.75 &&
    [...words.near].some((term) => stated.words().near.has(term));
  const alike = all.filter((stated) => !stated.cell && isLike(claim, stated) && isSubjects(stated));
  const first = best(alike, (stated) => fit(words, stated));
  const isOnly =
    first && alike.every((other) => fit(words, other) < fit(words, first) || agrees(first.figure, other.figure));
  if (!first || !isOnly)
    return { status: "refuted", absent: true, sources: [], problem: figureNotFound.notice(DRAFT_LANGUAGE, { figure }) };
  const isFarPast =
    claim.kind === "quantity" &&
    first.figure.kind === "quantity" &&
    first.figure.bound === "exact" &&
    keepsBound(claim, first.figure);
  if (isFarPast) return { status: "found", sources: [first] };
  const problem = figureDiffers.notice(DRAFT_LANGUAGE, { figure, stated: phraseOf(first.figure) });
  const expected = correctionOf(claim, first.figure);
  return { status: "refuted", absent: true, sources: [first], expected, problem };
}
