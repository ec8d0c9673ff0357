// Words that make a figure a bound or an estimate: "at least 40", 約500, 3割以下.
import * as english from "../../text/english/amounts.ts";
import * as japanese from "../../text/japanese/amounts.ts";
import { anyOf } from "../../text/pattern.ts";
import type { Bound, Quantity } from "./figure.ts";

/** The first that fits wins, so "no more than" is not taken for "more than". */
const BOUNDS = ["atMost", "atLeast", "over", "under", "about"] as const;

function endingIn(bounds: readonly (typeof BOUNDS)[number][]): RegExp {
  const words = bounds.flatMap((bound) => [...english.BOUNDS[bound], ...japanese.BOUNDS[bound]]);
  return new RegExp(`(?<![a-z])${anyOf(words)}(?<!${anyOf(japanese.NOT_BOUNDS)}) ?$`, "i");
}

const HEDGE = endingIn(BOUNDS);
const BOUNDS_BEFORE = BOUNDS.map((bound) => [bound, endingIn([bound])] as const);
const BOUNDS_AFTER: [Bound, RegExp][] = [
  ["atMost", /^(?:以下|以内|を[超越]えな|を上回らな|(?: [a-z]+)? or (?:less|fewer|under|below|younger))/],
  ["atLeast", /^(?:以上|\+|-plus|を下回らな|(?: [a-z]+)? (?:or|and) (?:more|over|above|older|higher))/],
  ["over", /^(?:超|を(?:大きく|わずかに)?(?:[超越]え|超過|上回|突破)|強(?!\p{sc=Han})|余|あまり|台(?!\p{sc=Han}))/u],
  ["under", /^(?:未満|弱|足らず|を(?:大きく|わずかに)?(?:下回|割[りっ]|切[るっり])|に(?:満た|届か|達しな))/],
  ["about", /^(?:程度|前後|ほど|くらい|ぐらい|近[くい]|規模| or so)/],
];
/** "Passed 100 million" is a bound, and "passed 12 laws" is not. */
const MILESTONE = { verb: /\b(?:passed|crossed) $/, digits: /^\d{1,2}0{2,}$/ };
/** In 全国平均の2,081円を上回る the figure is the yardstick's own, and so is "over 1,338 people" or "below 996.45". */
const YARDSTICK = {
  before: /(?:の|\p{sc=Han})$/u,
  after: /^を/,
  hedge: /^(?:over|above|below) $/i,
  digits: /\d{2}[1-9]$/,
};
const INCLUSIVE: Partial<Record<Bound, Bound>> = { over: "atLeast", under: "atMost" };
const SIGN_OF_MORE = /\+|余/;
/** The suffixes that a message quotes along with the figure. */
const QUOTED_SUFFIX = /^(?:以[上下内]|未満|[超弱強])/;
const REACH = 24;

/** A quantity's neighbourhood, with every figure masked. */
export interface Around {
  /** The text before the hedge. */
  before: string;
  /** The words just before the figure that bound it, or "". */
  hedge: string;
  after: string;
}

/** The words at the end of a text that would bound a figure after them. */
export function hedgeEnding(text: string): string {
  return HEDGE.exec(text.slice(-REACH))?.[0] ?? "";
}

function statedBound(quantity: Quantity, { before, hedge, after }: Around): Bound {
  const isMilestone = MILESTONE.verb.test(before) && MILESTONE.digits.test(String(quantity.value));
  if (SIGN_OF_MORE.test(quantity.text) || isMilestone) return "atLeast";
  const isRangeMark = quantity.range !== undefined && hedge.startsWith("~");
  const leading = isRangeMark ? "" : hedge;
  const found = BOUNDS_AFTER.find(([, pattern]) => pattern.test(after));
  return (found ?? BOUNDS_BEFORE.find(([, pattern]) => pattern.test(leading)))?.[0] ?? "exact";
}

function isYardstick({ value, scale }: Quantity, { before, hedge, after }: Around): boolean {
  const digits = String(value / 10 ** scale).replace(".", "");
  return hedge
    ? YARDSTICK.hedge.test(hedge) && YARDSTICK.digits.test(digits)
    : YARDSTICK.before.test(before) && YARDSTICK.after.test(after);
}

export function boundOf(quantity: Quantity, around: Around): Pick<Quantity, "bound" | "phrase" | "hedge"> {
  const stated = statedBound(quantity, around);
  const bound = (isYardstick(quantity, around) && INCLUSIVE[stated]) || stated;
  if (bound === "exact") return { bound };
  const { hedge, after } = around;
  const suffix = BOUNDS_AFTER.map(([, pattern]) => pattern.exec(after)).find(Boolean)?.[0] ?? "";
  return {
    bound,
    phrase: hedge + quantity.text + (QUOTED_SUFFIX.exec(after)?.[0] ?? ""),
    hedge: { start: quantity.start - hedge.length, end: quantity.end + suffix.length },
  };
}
