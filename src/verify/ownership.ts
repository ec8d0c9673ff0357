import { agrees, comparable } from "./figures/compare.ts";
import type { Line } from "./line.ts";
import type { Place, Source } from "./reading.ts";
import { because, doubt, fault, type Objection } from "./reasons.ts";
import { compareTimes, type Scoped, TIME_PARTS, type When } from "./scope.ts";
import { spelled } from "./words.ts";

/** A figure of a source. */
export interface Witness extends Place, Scoped {}

/** A rival must hold this share of the claim's words before it refutes rather than raises a doubt. */
const SURE_FIT = 0.7;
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
  const terms = termsFor(claim);
  return terms.filter((term) => holds(witness, term)).length / Math.max(1, terms.length);
}

/** The terms that speak for the rival; an empty list when they speak for the holder; undefined when they do not tell. */
function favour(terms: readonly string[], holder: Witness, rival: Witness, claim: Line): string[] | undefined {
  const only = (a: Witness, b: Witness): string[] => terms.filter((term) => holds(a, term) && !holds(b, term));
  const [forRival, forHolder] = [only(rival, holder), only(holder, rival)];
  if (forHolder.length > 0) return [];
  if (forRival.length > 0) return forRival;

  // Both have all the words, but the holder only by carrying them past a subject of its own: "A has 10, B has 20".
  const owned = (a: Witness, b: Witness): string[] => terms.filter((term) => a.own.has(term) && !b.own.has(term));
  if (owned(holder, rival).length > 0) return [];
  const subject = holder.head.filter((term) => !rival.own.has(term));
  const isOthers = subject.length > 0 && !subject.some((term) => claim.terms.has(term));
  return isOthers && owned(rival, holder).length > 0 ? owned(rival, holder) : undefined;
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
  return because("figure_misplaced", holder.figure.text, stated, spelledTime(line, claim.when, claim.when));
}

function againstRival(claim: Scoped, line: Line, holder: Witness, rival: Witness): Objection | undefined {
  const [holderTime, rivalTime] = [compareTimes(claim.when, timeOf(holder)), compareTimes(claim.when, timeOf(rival))];
  if (rivalTime < 0 && holderTime >= 0) return undefined;
  const words = favour([...claim.own], holder, rival, line) ?? favour([...claim.carried], holder, rival, line);
  if (words?.length === 0) return undefined;

  const isItsBaseline = isBaseline(holder) && !isBaseline(claim) && holder.line === rival.line;
  const isOutOfTime = holderTime < 0 || (isItsBaseline && compareTimes(claim.when, holder.when) === 0);
  if (isOutOfTime && rivalTime > 0 && compareTimes(claim.when, rival.when) >= 0) {
    const isStated = isItsBaseline || compareTimes(claim.when, holder.when) < 0 || shareHeld(claim, rival) >= SURE_FIT;
    return (isStated ? fault : doubt)(wrongTime(claim, line, holder), holder);
  }

  const label = [...holder.own, ...holder.carried, ...holder.line.background].filter(
    (term) => !holds(rival, term) || (holder.own.has(term) && !rival.own.has(term)),
  );
  const foreign = label.filter((term) => !claim.own.has(term) && !(claim.carried.has(term) && !line.cells));
  const share = shareHeld(claim, rival);
  if (!words || foreign.length === 0 || share < SURE_FIT / 2) return undefined;
  const owner = spelled(holder.line, foreign);
  const reason = owner
    ? because("figure_misplaced", holder.figure.text, owner, spelled(line, words))
    : because("figure_differs", claim.figure.text, rival.figure.text);
  return (share >= SURE_FIT ? fault : doubt)(reason, holder);
}

function countsTheSame({ figure: claim }: Scoped, { figure: rival }: Witness, holder: Witness): boolean {
  if (claim.kind !== "quantity" || rival.kind !== "quantity" || holder.figure.kind !== "quantity") return true;
  return claim.unit !== undefined || !claim.noun || claim.noun === rival.noun || claim.noun !== holder.figure.noun;
}

/**
 * The holder has the claim's value. Objects when another figure of its source fits the claim's words and dates
 * better, or when the holder is of another time.
 */
export function checkOwnership(claim: Scoped, line: Line, holder: Witness): Objection | undefined {
  // A figure that the claim itself gives for the same words is no rival: "rose to 365 from 310".
  const isTaken = (rival: Witness): boolean =>
    line.figures.some(
      (other) => other !== claim && agrees(other.figure, rival.figure) && fit(other, rival) >= fit(claim, rival),
    );
  const all = witnessesOf(holder.source).filter(({ figure }) => figure.firmness !== "faint");
  let mildest: Objection | undefined;
  for (const rival of all) {
    if (rival.line.isTitle || !comparable(claim.figure, rival.figure) || !countsTheSame(claim, rival, holder)) continue;
    const objection = againstRival(claim, line, holder, rival);
    if (!objection || agrees(claim.figure, rival.figure) === "exact" || isTaken(rival)) continue;
    if (objection.weight === "fault") return objection;
    mildest ??= objection;
  }
  if (compareTimes(claim.when, holder.when) >= 0) return mildest;
  const isAnothers = all.some(({ line: other, when }) => other !== holder.line && compareTimes(claim.when, when) > 0);
  return (isAnothers ? fault : doubt)(wrongTime(claim, line, holder), holder);
}
