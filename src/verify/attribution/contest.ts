import { ENGLISH_STOP_WORDS } from "../../text/stop-words.ts";
import type { Line } from "../line.ts";
import { because, type Reason } from "../reasons.ts";
import { compareTimes, type Scoped, termsOf } from "../scope.ts";
import { type Figure, hasRole, phraseOf } from "../values/figure.ts";
import { counts, sameNoun } from "../values/units.ts";
import { holds, termsFor, type Witness } from "../witness.ts";
import { isJapanese, isMove, spelled } from "../words.ts";
import { isTotal } from "./rows.ts";

/** A figure of a claim between two of the source: the holder has its value, and the rival may have its meaning. */
export interface Contest {
  claim: Scoped;
  /** The claim's sentence or row. */
  line: Line;
  holder: Witness;
  rival: Witness;
}

/** In a clause of few words, one word can decide whose figure it is. */
export const SHORT_CLAUSE = 5;

const ALL_TOGETHER = /計|全[体国]|総|平均|合わせ|含|\b(?:total|all|overall|combined|together|average|including)/i;

const onlyOf = (a: Witness, b: Witness): string[] => [...a.own].filter((term) => !b.own.has(term));

/** What the source says of the holder, but not of the rival, and the claim does not say. */
export function foreignTerms({ claim, holder, rival }: Contest): string[] {
  const isForeign = (term: string): boolean =>
    !claim.own.has(term) && !rival.own.has(term) && !rival.line.background.has(term);
  return [...holder.own, ...holder.carried, ...holder.line.background].filter(isForeign);
}

export function differs({ claim, rival }: Contest): Reason {
  return because("figure_differs", claim.figure.text, phraseOf(rival.figure));
}

/** `words` are those of the claim that belong to the rival. */
export function misplaced(contest: Contest, words: readonly string[]): Reason {
  const { line, holder } = contest;
  const owner = spelled(holder.line, foreignTerms(contest));
  return owner ? because("figure_misplaced", phraseOf(holder.figure), owner, spelled(line, words)) : differs(contest);
}

/** Both have all the words, but the holder only by carrying them past a subject of its own: "A has 10, B has 20". */
function hasOwnSubject(terms: readonly string[], { claim, holder, rival }: Contest, slot: "head" | "tail"): boolean {
  const only = (a: Witness, b: Witness): string[] => (a[slot] ?? []).filter((term) => !b.own.has(term));
  const [held, rivals] = [only(holder, rival), only(rival, holder)];
  const named = rivals.filter((term) => terms.includes(term));
  const isUnnamed = held.length > 0 && !held.some((term) => terms.includes(term) || claim.own.has(term));
  const opensIt = named[0] === rivals[0] && named.length * 2 >= rivals.length;
  // In Japanese the subject stands right before its figure, after any lead-in.
  const endsIt = slot === "head" && named.at(-1) === rivals.at(-1) && named.every(isJapanese);
  return isUnnamed && named.length > 0 && (opensIt || endsIt);
}

/** Whom these words of the claim speak for: the holder, the rival by the words listed, or neither. */
export function favour(terms: readonly string[], contest: Contest): "holder" | string[] | undefined {
  const { claim, holder, rival } = contest;
  const only = (a: Witness, b: Witness): string[] => terms.filter((term) => holds(a, term) && !holds(b, term));
  const owned = (a: Witness, b: Witness): string[] => onlyOf(a, b).filter((term) => terms.includes(term));
  // Along a row the headers decide, though the title has the same word.
  const namesColumn = holder.line === rival.line && holder.line.cells && owned(holder, rival).length > 0;
  if (namesColumn || only(holder, rival).length > 0) return "holder";
  // Within a sentence, a word speaks for the rival only where the holder has another in its place.
  const isReplaced = (term: string): boolean => {
    const slot = rival.tail?.includes(term) ? holder.tail : rival.head.includes(term) ? holder.head : undefined;
    return holder.line !== rival.line || !slot || slot.some((other) => !claim.own.has(other) && !rival.own.has(other));
  };
  const forRival = only(rival, holder);
  if (forRival.length > 0) return forRival.some(isReplaced) ? forRival : undefined;

  if (hasOwnSubject(terms, contest, "head") || hasOwnSubject(terms, contest, "tail")) return owned(rival, holder);
  return owned(holder, rival).length > 0 && compareTimes(holder.when, rival.when) >= 0 ? "holder" : undefined;
}

/** The claim spells out all that sets the rival's cell apart from the holder's, and nothing of the holder's own. */
function byLabels(contest: Contest): Reason | undefined {
  const { claim, holder, rival } = contest;
  if (!holder.line.table || holder.line.table !== rival.line.table) return undefined;
  const terms = termsFor(claim);
  // A header may shorten a word to one kanji: 男 for 男性.
  const inClaim = (label: string): string | [] =>
    terms.find((term) => term === label || (/^\p{sc=Han}$/u.test(label) && term.startsWith(label))) ?? [];
  const [held, rivals] = [onlyOf(holder, rival), onlyOf(rival, holder)];
  const named = rivals.flatMap(inClaim);
  const isRivals = named.length > 0 && named.length === rivals.length;
  const hasLabel = held.length > 0 || (isTotal(holder.line) && !ALL_TOGETHER.test(contest.line.text));
  return isRivals && hasLabel && held.flatMap(inClaim).length === 0 ? misplaced(contest, named) : undefined;
}

/** The claim's subject is a name of the rival's clause, and the holder is somebody else's. */
function byName(contest: Contest): Reason | undefined {
  const { claim, line, holder, rival } = contest;
  if (claim.figure.kind !== "quantity" || holder.line.cells || rival.line.cells) return undefined;
  const isName = (term: string): boolean =>
    [line, holder.line, rival.line].some(({ words }) => words.some((word) => word.name && word.term === term));
  const names = termsOf(line.words).filter(isName);
  const isRivals = (term: string): boolean => rival.own.has(term) && !holds(holder, term) && claim.head.includes(term);
  if (names.length === 0 || !names.every(isRivals)) return undefined;
  const isOthers =
    holder.line === rival.line || foreignTerms(contest).some((term) => holder.head.includes(term) && isName(term));
  return isOthers && claim.own.size <= SHORT_CLAUSE ? misplaced(contest, names) : undefined;
}

/** "280 passengers and 24 bicycles" says nothing of 24 passengers. */
function byNoun(contest: Contest): Reason | undefined {
  const [claimed, held, stated] = [contest.claim.figure, contest.holder.figure, contest.rival.figure];
  if (claimed.kind !== "quantity" || held.kind !== "quantity" || stated.kind !== "quantity") return undefined;
  const countsOthers = held.noun?.endsWith("s") && counts(held) && counts(claimed) && !sameNoun(claimed, held);
  const isListed = contest.holder.line === contest.rival.line;
  return countsOthers && isListed && sameNoun(claimed, stated) ? differs(contest) : undefined;
}

/** "Cut 120 of its 1,450 jobs" does not cut 1,450. */
function byPart(contest: Contest): Reason | undefined {
  const { claim, line, holder, rival } = contest;
  const between = holder.line === rival.line ? holder.line.text.slice(rival.figure.end, holder.figure.start) : "";
  if (!/^ (?:out )?of (?:its |their |the )?$/.test(between)) return undefined;
  const wordBefore = ({ text }: Line, { start }: Figure): string | undefined =>
    /([a-z]+?)(?:ed|s)? $/.exec(text.slice(Math.max(0, start - 30), start))?.[1];
  const verb = wordBefore(line, claim.figure);
  const isShared =
    verb && !ENGLISH_STOP_WORDS.has(verb) && verb.length > 2 && verb === wordBefore(rival.line, rival.figure);
  return isShared ? differs(contest) : undefined;
}

/** A sentence gives an amount beside its change or its starting point, and the claim takes one for the other. */
function byRole(contest: Contest): Reason | undefined {
  const { claim, line, holder, rival } = contest;
  if (holder.line !== rival.line || holder.line.cells || line.cells || claim.own.size === 0) return undefined;
  if (![...claim.own].every((term) => holds(rival, term) && (rival.own.has(term) || !holder.own.has(term))))
    return undefined;
  const isDated = Object.keys(claim.when).length > 0;
  const takesStart = hasRole(claim.figure, "level") && hasRole(holder.figure, "baseline") && !isDated;
  if (takesStart && hasRole(rival.figure, "level")) return differs(contest);

  const [isHolderChange, isRivalChange] = [hasRole(holder.figure, "change"), hasRole(rival.figure, "change")];
  const isStill = line.figures.length === 1 && ![...line.terms].some(isMove);
  const isMistaken = isHolderChange ? isStill && !isRivalChange : hasRole(claim.figure, "change") && isRivalChange;
  return isMistaken && compareTimes(claim.when, rival.when) >= 0 ? differs(contest) : undefined;
}

/** The claim dates an event in the very words that the source gives another date, and in none of the holder's. */
function byEvent(contest: Contest): Reason | undefined {
  const { claim, holder, rival } = contest;
  if (claim.figure.kind !== "period" || rival.own.size === 0 || rival.line.cells) return undefined;
  const isRivals = [...claim.own].every((term) => rival.line.terms.has(term) && !holder.line.terms.has(term));
  return isRivals && [...rival.own].every((term) => claim.own.has(term)) ? differs(contest) : undefined;
}

/** A sign, surer than any count of shared words, that the claim should have had the rival's value. */
export function decisiveSign(contest: Contest): Reason | undefined {
  return [byLabels, byName, byNoun, byPart, byRole, byEvent].map((sign) => sign(contest)).find(Boolean);
}
