import { agrees, comparable } from "./figures/compare.ts";
import { phraseOf } from "./figures/figure.ts";
import { sameNoun } from "./figures/units.ts";
import { type Line, periodsOf } from "./line.ts";
import type { Place, Source } from "./reading.ts";
import { because, doubt, fault, type Objection } from "./reasons.ts";
import { compareTimes, type Scoped, TIME_PARTS, type When, whenOf } from "./scope.ts";
import { spelled } from "./words.ts";

/** A figure of a source. */
export interface Witness extends Place, Scoped {}

/** A rival must hold this share of the claim's words before it refutes rather than raises a doubt. */
const SURE_FIT = 0.7;
/** In a clause of more words, the rules cannot be sure what a figure is said of. */
const LONGEST_CLAUSE = 16;
const witnesses = new WeakMap<Source, Witness[]>();

export function witnessesOf(source: Source): Witness[] {
  const found =
    witnesses.get(source) ??
    source.lines.flatMap((line) => line.figures.map((scoped) => ({ ...scoped, source, line })));
  witnesses.set(source, found);
  return found;
}

function holds({ own, carried, line }: Witness, term: string): boolean {
  return own.has(term) || carried.has(term) || line.background.has(term);
}

const termsFor = ({ own, carried }: Scoped): string[] => [...new Set([...own, ...carried])];
const isBaseline = ({ figure }: Scoped): boolean => figure.kind === "quantity" && figure.role === "baseline";

/** How well a source's figure fits what the claim says of its own, for ranking. */
export function fit(claim: Scoped, witness: Witness): number {
  let score = 2 * compareTimes(claim.when, witness.when) - (witness.line.isTitle ? 0.5 : 0);
  for (const term of claim.own) score += holds(witness, term) ? 1 : witness.line.terms.has(term) ? 0.5 : 0;
  for (const term of claim.carried) score += holds(witness, term) ? 0.5 : 0;
  return score;
}

export function shareHeld(claim: Scoped, witness: Witness): number {
  const all = termsFor(claim);
  // A table has few words, so a claim adds its own: "residents", "costs".
  const known = all.filter((term) => witness.source.terms.has(term));
  const terms = witness.line.cells || (all.length - known.length === 1 && known.length > 1) ? known : all;
  return terms.filter((term) => holds(witness, term)).length / Math.max(1, terms.length);
}

/** The terms that speak for the rival; an empty list when they speak for the holder; undefined when they do not tell. */
function favour(terms: readonly string[], holder: Witness, rival: Witness, claim: Scoped): string[] | undefined {
  const only = (a: Witness, b: Witness): string[] => terms.filter((term) => holds(a, term) && !holds(b, term));
  const [forRival, forHolder] = [only(rival, holder), only(holder, rival)];
  if (forHolder.length > 0) return [];
  // Within a sentence, a word speaks for the rival only where the holder has another in its place.
  const isReplaced = (term: string): boolean => {
    const slot = rival.tail?.includes(term) ? holder.tail : rival.head.includes(term) ? holder.head : undefined;
    return holder.line !== rival.line || !slot || slot.some((other) => !claim.own.has(other) && !rival.own.has(other));
  };
  if (forRival.length > 0) return forRival.some(isReplaced) ? forRival : undefined;

  // Both have all the words, but the holder only by carrying them past a subject of its own: "A has 10, B has 20".
  const isOthers = (slot: "head" | "tail"): boolean => {
    const only = (a: Witness, b: Witness): string[] => (a[slot] ?? []).filter((term) => !b.own.has(term));
    const [held, rivals] = [only(holder, rival), only(rival, holder)];
    const named = rivals.filter((term) => terms.includes(term));
    const isUnnamed = held.length > 0 && !held.some((term) => terms.includes(term) || claim.own.has(term));
    return isUnnamed && named.length > 0 && named[0] === rivals[0] && named.length * 2 >= rivals.length;
  };
  const owned = (a: Witness, b: Witness): string[] => terms.filter((term) => a.own.has(term) && !b.own.has(term));
  if (isOthers("head") || isOthers("tail")) return owned(rival, holder);
  return owned(holder, rival).length > 0 && compareTimes(holder.when, rival.when) >= 0 ? [] : undefined;
}

function timeOf({ when, line }: Witness): When {
  return { ...line.lately, ...when };
}

function describeTime(when: When, like: When): string {
  const parts = TIME_PARTS.filter((part) => like[part] && when[part]);
  return parts.map((part) => (part === "quarter" ? "Q" : "") + when[part]?.[0]).join("-");
}

/** A time as its own line writes it, where it does. */
function spelledTime(line: Line, when: When, like: When): string {
  const parts = TIME_PARTS.filter((part) => like[part] && when[part]);
  const states = ({ figure }: Scoped): boolean =>
    figure.kind === "period" && parts.some((part) => when[part]?.includes(figure[part] ?? 0));
  return (
    [...new Set(line.figures.filter(states).map(({ figure }) => figure.text))].join(" ") || describeTime(when, like)
  );
}

function wrongTime(claim: Scoped, line: Line, holder: Witness): Objection["reason"] {
  const stated = spelledTime(holder.line, isBaseline(holder) ? holder.when : timeOf(holder), claim.when);
  if (!stated) return because("figure_unrelated", claim.figure.text);
  return because("figure_misplaced", phraseOf(holder.figure), stated, spelledTime(line, claim.when, claim.when));
}

function againstRival(claim: Scoped, line: Line, holder: Witness, rival: Witness): Objection | undefined {
  const [holderTime, rivalTime] = [compareTimes(claim.when, timeOf(holder)), compareTimes(claim.when, timeOf(rival))];
  if (rivalTime < 0 && holderTime >= 0) return undefined;
  const words = favour([...claim.own], holder, rival, claim) ?? favour([...claim.carried], holder, rival, claim);
  if (words?.length === 0) return undefined;

  const isItsBaseline = isBaseline(holder) && !isBaseline(claim) && holder.line === rival.line;
  const isOutOfTime = holderTime < 0 || (isItsBaseline && compareTimes(claim.when, holder.when) === 0);
  if (isOutOfTime && rivalTime > 0 && compareTimes(claim.when, rival.when) >= 0) {
    const isStated = isItsBaseline || compareTimes(claim.when, holder.when) < 0 || shareHeld(claim, rival) >= SURE_FIT;
    return isStated && shareHeld(claim, rival) >= shareHeld(claim, holder) / 2
      ? fault(wrongTime(claim, line, holder), holder)
      : undefined;
  }

  const foreign = [...holder.own, ...holder.carried, ...holder.line.background].filter(
    (term) => !claim.own.has(term) && !rival.own.has(term) && !rival.line.background.has(term),
  );
  const share = shareHeld(claim, rival);
  const overlap = (other: Witness): number =>
    [...line.terms].filter((term) => other.line.terms.has(term) || holds(other, term)).length;
  const isSure = share >= SURE_FIT && holder.own.size <= LONGEST_CLAUSE;
  const isName =
    share >= 1 / 2 &&
    line.words.some(({ name, term }) => name && words?.includes(term) && !holder.line.terms.has(term));
  if (!words || foreign.length === 0 || overlap(holder) > overlap(rival) || !(isSure || isName)) return undefined;
  const owner = spelled(holder.line, foreign);
  const reason = owner
    ? because("figure_misplaced", phraseOf(holder.figure), owner, spelled(line, words))
    : because("figure_differs", claim.figure.text, phraseOf(rival.figure));
  return (isSure ? fault : doubt)(reason, holder);
}

function countsTheSame({ figure: claim }: Scoped, { figure: rival }: Witness, holder: Witness): boolean {
  if (claim.kind !== "quantity" || rival.kind !== "quantity" || holder.figure.kind !== "quantity") return true;
  return !rival.noun || sameNoun(claim, rival) || !sameNoun(claim, holder.figure);
}

/**
 * The holder has the claim's value. Objects when another figure of its source fits the claim's words and dates
 * better, or when the holder is of another time.
 */
export function checkOwnership(
  claim: Scoped,
  line: Line,
  holder: Witness,
  others: readonly Witness[],
): Objection | undefined {
  // A figure that the claim itself gives for the same words is no rival: "rose to 365 from 310".
  const isTaken = (rival: Witness): boolean =>
    line.figures.some(
      (other) => other !== claim && agrees(other.figure, rival.figure) && fit(other, rival) >= fit(claim, rival),
    );
  const { uri } = holder.source.evidence.source;
  const all = others.filter(({ figure, source }) => figure.firmness !== "faint" && source.evidence.source.uri === uri);
  let mildest: Objection | undefined;
  for (const rival of all) {
    if (rival.line.isTitle || !comparable(claim.figure, rival.figure) || !countsTheSame(claim, rival, holder)) continue;
    const objection = againstRival(claim, line, holder, rival);
    if (!objection || agrees(claim.figure, rival.figure) === "exact" || isTaken(rival)) continue;
    if (objection.weight === "fault") return { ...objection, rival };
    mildest ??= objection;
  }
  const isInClaim = compareTimes(whenOf(periodsOf(line)), holder.when) > 0;
  if (compareTimes(claim.when, holder.when) >= 0 || (isInClaim && !holder.line.cells)) return mildest;
  const isAnothers = all.some(({ when }) => compareTimes(claim.when, when) > 0);
  return (isAnothers ? fault : doubt)(wrongTime(claim, line, holder), holder);
}
