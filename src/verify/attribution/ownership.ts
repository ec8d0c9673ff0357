import { type Line, periodsOf } from "../line.ts";
import { because, doubt, fault, type Objection, type Reason } from "../reasons.ts";
import { compareTimes, type Scoped, TIME_PARTS, type When, whenOf } from "../scope.ts";
import { agrees, comparable } from "../values/compare.ts";
import { byStart, type Figure, hasRole, phraseOf, type Quantity } from "../values/figure.ts";
import { counts, measures, sameNoun } from "../values/units.ts";
import { cellOf, fit, holds, inOneDocument, shareHeld, type Witness } from "../witness.ts";
import { isMove } from "../words.ts";
import { type Contest, decisiveSign, differs, favour, foreignTerms, misplaced, SHORT_CLAUSE } from "./contest.ts";

/** A rival must hold this share of the claim's words before it refutes rather than raises a doubt. */
const SURE_FIT = 0.7;
/** In a clause of more words, the rules cannot be sure what a figure is said of. */
const LONGEST_CLAUSE = 16;
const CLAUSE_BREAK = /[,、;]|\b(?:and|but|while)\b/;

const isBaseline = ({ figure }: Scoped): boolean => hasRole(figure, "baseline");

function timeOf({ when, line }: Witness): When {
  return { ...line.lately, ...when };
}

/** A time as its own line writes it, where it does. */
function spelledTime(line: Line, when: When, like: When): string {
  const parts = TIME_PARTS.filter((part) => like[part] && when[part]);
  const states = ({ figure }: Scoped): boolean =>
    figure.kind === "period" && parts.some((part) => when[part]?.includes(figure[part] ?? 0));
  const written = [...new Set(line.figures.filter(states).map(({ figure }) => figure.text))].join(" ");
  return written || parts.map((part) => (part === "quarter" ? "Q" : "") + when[part]?.[0]).join("-");
}

function wrongTime(claim: Scoped, line: Line, holder: Witness): Reason {
  const stated = spelledTime(holder.line, isBaseline(holder) ? holder.when : timeOf(holder), claim.when);
  if (!stated) return because("figure_unrelated", claim.figure.text);
  return because("figure_misplaced", phraseOf(holder.figure), stated, spelledTime(line, claim.when, claim.when));
}

/** Between two clauses of a sentence, the words that it has decide, whatever others the claim adds. */
function shareInSentence({ claim, holder, rival }: Contest): number {
  if (holder.line !== rival.line || holder.line.cells || claim.own.size > SHORT_CLAUSE) return 0;
  const [first, second] = [holder.figure, rival.figure].sort(byStart) as [Figure, Figure];
  if (!CLAUSE_BREAK.test(rival.line.text.slice(first.end, second.start))) return 0;
  const terms = [...claim.own].filter((term) => rival.line.terms.has(term));
  return terms.filter((term) => holds(rival, term)).length / Math.max(1, terms.length);
}

/** `words` are those of the claim that speak for the rival. */
function byWords(contest: Contest, words: readonly string[]): Objection | undefined {
  const { claim, line, holder, rival } = contest;
  const overlap = (other: Witness): number =>
    [...line.terms].filter((term) => other.line.terms.has(term) || holds(other, term)).length;
  if (foreignTerms(contest).length === 0 || overlap(holder) > overlap(rival)) return undefined;
  const share = Math.max(shareHeld(claim, rival), shareInSentence(contest));
  // The rows that a result was computed from are passengers or days, which its own sentence cannot say.
  const isRowCount = holder.source.evidence.kind === "table" && !holder.line.cells && rival.line.cells;
  if (isRowCount) return doubt(misplaced(contest, words), holder);
  if (share >= SURE_FIT && holder.own.size <= LONGEST_CLAUSE) return fault(misplaced(contest, words), holder);
  const hasName = line.words.some(({ name, term }) => name && words.includes(term) && !holder.line.terms.has(term));
  return hasName && share >= 1 / 2 ? doubt(misplaced(contest, words), holder) : undefined;
}

/** In "the population grew by 5,000", "population" names no column of amounts. */
function isOfChange({ claim: { figure }, line, holder, rival }: Contest): boolean {
  if (figure.kind !== "quantity" || !cellOf(holder)?.isChange || cellOf(rival)?.isChange !== false) return false;
  return figure.role ? figure.role === "change" : [...line.terms].some(isMove);
}

/** The claim has something change by its row's amount, though the row gives the change too. */
function takesAmountForChange({ claim, holder, rival }: Contest): boolean {
  const isBeside = holder.line === rival.line && cellOf(holder)?.isChange === false && cellOf(rival)?.isChange === true;
  return isBeside && hasRole(claim.figure, "change");
}

function againstRival(contest: Contest): Objection | undefined {
  const { claim, line, holder, rival } = contest;
  if (isOfChange(contest)) return undefined;
  const [holderTime, rivalTime] = [compareTimes(claim.when, timeOf(holder)), compareTimes(claim.when, timeOf(rival))];
  if (rivalTime < 0 && holderTime >= 0) return undefined;
  const sign = rivalTime >= holderTime ? decisiveSign(contest) : undefined;
  if (sign) return fault(sign, holder);
  if (takesAmountForChange(contest)) return doubt(differs(contest), holder);
  const words = favour([...claim.own], contest) ?? favour([...claim.carried], contest);
  if (words === "holder") return undefined;

  const isItsBaseline = isBaseline(holder) && !isBaseline(claim) && holder.line === rival.line;
  const isOutOfTime = holderTime < 0 || (isItsBaseline && compareTimes(claim.when, holder.when) === 0);
  if (isOutOfTime && rivalTime > 0 && compareTimes(claim.when, rival.when) >= 0) {
    const isClear = isItsBaseline || compareTimes(claim.when, holder.when) < 0 || shareHeld(claim, rival) >= SURE_FIT;
    return isClear && shareHeld(claim, rival) >= shareHeld(claim, holder) / 2
      ? fault(wrongTime(claim, line, holder), holder)
      : undefined;
  }
  return words && byWords(contest, words);
}

const isWhole = ({ step, unit }: Quantity): boolean => step >= 1 && !unit;

function countsTheSame({ figure: claim }: Scoped, other: Witness, holder: Witness): boolean {
  const rival = other.figure;
  if (claim.kind !== "quantity" || rival.kind !== "quantity" || holder.figure.kind !== "quantity") return true;
  if (holder.line.cells && isWhole(claim) && isWhole(holder.figure) && measures(rival, "percent")) return false;
  // "Players averaged 39.63" is no count of players, as "72 survived" is no survival rate.
  const isHeadCount = isWhole(rival) && counts({ noun: cellOf(other)?.header.toLowerCase() });
  if (isHeadCount && claim.step < 1 && cellOf(other)?.header !== cellOf(holder)?.header) return false;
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
  // A sentence that says 2014 is no rival to February 2014.
  const isVaguer = ({ line: other }: Witness): boolean =>
    claim.figure.kind === "period" &&
    other !== holder.line &&
    periodsOf(other).some((period) => period.month === undefined && agrees(period, claim.figure));
  const all = others.filter((other) => other.figure.firmness !== "faint" && inOneDocument(other, holder));
  let mildest: Objection | undefined;
  for (const rival of all) {
    if (rival.line.isTitle || !comparable(claim.figure, rival.figure) || !countsTheSame(claim, rival, holder)) continue;
    const objection = againstRival({ claim, line, holder, rival });
    if (!objection || agrees(claim.figure, rival.figure) === "exact" || isVaguer(rival) || isTaken(rival)) continue;
    if (objection.weight === "fault") return { ...objection, rival };
    mildest ??= objection;
  }
  const isInClaim = compareTimes(whenOf(periodsOf(line)), holder.when) > 0;
  if (compareTimes(claim.when, holder.when) >= 0 || (isInClaim && !holder.line.cells)) return mildest;
  const isAnothers = all.some(({ when }) => compareTimes(claim.when, when) > 0);
  const dates = periodsOf(holder.line).filter(({ firmness }) => firmness !== "faint");
  const isPlain = dates.length === 1 && shareHeld(claim, holder) >= SURE_FIT;
  return (isAnothers || isPlain ? fault : doubt)(wrongTime(claim, line, holder), holder);
}
