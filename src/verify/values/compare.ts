import { monthsOf } from "../../text/ranges.ts";
import { type Bound, type Figure, type PeriodFigure, type Quantity, signed } from "./figure.ts";
import { conversion, counts, measures, RANK } from "./units.ts";

/** exact: the same value. loose: a rounding of it, or a bound that it keeps. */
export type Agreement = "exact" | "loose";

/** Zeros at the end may stand for rounding, but only this far from the value: 300 is not 340, though "about 300" is. */
const ROUNDING_ROOM = { exact: 0.05, hedged: 0.2 };
/** "More than 500" may stand for 900, but a figure ten times as large is more likely another one. */
const BOUND_ROOM = 6;
const SIDE: Record<Bound, number> = { exact: 0, about: 0, over: 1, atLeast: 1, under: -1, atMost: -1 };

/** 1 for a lower bound, -1 for an upper one, and 0 for none. */
export const sideOf = ({ bound }: Quantity): number => SIDE[bound];

export function same(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-14 * Math.max(Math.abs(a), Math.abs(b));
}

function roundsTo(value: number, claim: Quantity): boolean {
  const distance = Math.abs(value - claim.value) * (1 - 1e-9);
  if (claim.value === 0) return claim.step < 1 && distance <= claim.step / 2;
  const isHedged = claim.bound !== "exact";
  if (distance <= claim.step / 2 && (isHedged || claim.value > claim.step || distance <= claim.value / 4)) return true;
  if (claim.step < 1 || (!isHedged && claim.value < 100)) return false;

  let step = claim.step;
  while (step < claim.value && Math.round(claim.value / claim.step) % Math.round((step * 10) / claim.step) === 0)
    step *= 10;
  const toFives = isHedged && Math.round(claim.value / step) % 10 === 5 && distance <= value * 0.03;
  const room = isHedged ? ROUNDING_ROOM.hedged : ROUNDING_ROOM.exact;
  return distance <= (toFives ? step * 2.5 : step / 2) && distance <= value * room;
}

/** Whether a value, in the claim's unit, bears the claim out. `bound` is how the source itself qualifies it. */
export function valueAgrees(claim: Quantity, value: number, bound: Bound = "exact"): Agreement | undefined {
  const side = sideOf(claim);
  if (side * SIDE[bound] < 0) return undefined;
  if (same(value, claim.value)) {
    const overstates = bound === "exact" && (claim.bound === "over" || claim.bound === "under");
    return overstates ? undefined : "exact";
  }
  if (claim.identifier || measures(claim, "clock")) return undefined;
  if (side === 0) return claim.noun !== RANK && roundsTo(value, claim) ? "loose" : undefined;
  // "20 and over" is a threshold, which "18 and over" changes.
  const isThreshold = /^at/.test(bound) && bound === claim.bound;
  if (isThreshold) return roundsTo(value, claim) && side * (value - claim.value) > 0 ? "loose" : undefined;
  const ratio = (value / claim.value) ** side;
  return ratio > 1 && ratio < BOUND_ROOM ? "loose" : undefined;
}

function inOtherDegrees(claim: Quantity, source: Quantity): number | undefined {
  if (source.negative || source.role === "change") return undefined;
  if (measures(source, "celsius") && measures(claim, "fahrenheit")) return source.value * 1.8 + 32;
  return measures(source, "fahrenheit") && measures(claim, "celsius") ? (source.value - 32) / 1.8 : undefined;
}

/** The source's value in the claim's unit. A bare number may repeat a cell as it is printed, without its unit line. */
export function valueIn(claim: Quantity, source: Quantity): number | undefined {
  const factor = conversion(source, claim);
  if (factor === undefined) return inOtherDegrees(claim, source);
  const printed = source.value / 10 ** source.scale;
  const isBare = claim.scale === 0 && !claim.unit && !counts(claim);
  return source.declared && isBare && same(printed, claim.value) ? printed : source.value * factor;
}

function quantitiesAgree(claim: Quantity, source: Quantity): Agreement | undefined {
  const value = valueIn(claim, source);
  if (value === undefined) return undefined;
  if (measures(claim, "clock")) {
    const minutes = claim.halfDay || source.halfDay ? 12 * 60 : 24 * 60;
    return measures(source, "clock") && (value - claim.value) % minutes === 0 ? "exact" : undefined;
  }
  const isInRange = claim.range && !source.range && value > claim.range[0] && value < claim.range[1];
  const agreement = valueAgrees(claim, value, source.bound) ?? (isInRange ? "loose" : undefined);
  if (agreement === "exact" || source.identifier) return agreement === "exact" ? agreement : undefined;
  // A number with no unit is a weak witness for a rounded measure.
  return claim.unit && !source.unit && source.noun ? undefined : agreement;
}

function periodsAgree(claim: PeriodFigure, source: PeriodFigure): Agreement | undefined {
  if (claim.year !== undefined && source.year !== undefined) {
    const within = source.year >= claim.year && source.year <= (claim.lastYear ?? claim.year);
    // 2024年度 and 2025年3月期 are one year.
    const isSameFiscalYear = claim.fiscal && source.fiscal && monthsOf(claim)?.from === monthsOf(source)?.from;
    if (!(within || isSameFiscalYear) || (source.lastYear && !claim.lastYear)) return undefined;
  }
  if (claim.quarter || claim.half)
    return claim.quarter === source.quarter && claim.half === source.half ? "exact" : undefined;
  if (claim.month === undefined) return source.year === undefined ? undefined : "exact";
  if (claim.month === source.closingMonth) return "loose";
  const straight = claim.month === source.month && (claim.day === undefined || claim.day === source.day);
  const crossed = claim.month === source.day && (claim.day === undefined || claim.day === source.month);
  if (!straight && !(crossed && (claim.ambiguous || source.ambiguous))) return undefined;
  return claim.year !== undefined && source.year === undefined ? "loose" : "exact";
}

/** Whether a number such as 29日 or "29th" may be a date's day. */
export function isDayOf({ day }: PeriodFigure, { value, text }: Quantity): boolean {
  return day === value && /(?:日|st|nd|rd|th)$/.test(text);
}

/** Whether the source's figure has the claim's value, whatever each is a figure of. */
export function agrees(claim: Figure, source: Figure): Agreement | undefined {
  if (claim.kind === "quantity" && source.kind === "quantity") return quantitiesAgree(claim, source);
  if (claim.kind === "period" && source.kind === "period") return periodsAgree(claim, source);
  const [period, quantity] = (claim.kind === "period" ? [claim, source] : [source, claim]) as [PeriodFigure, Quantity];
  const mayBeEither = period.bare && !quantity.unit && (quantity === source || !quantity.noun);
  if (mayBeEither && period.year === quantity.value) return "exact";
  return quantity === claim && isDayOf(period, quantity) ? "exact" : undefined;
}

/**
 * Whether a figure that does not agree with a value is still a way that some would write it: cut off and not rounded,
 * "over" the value itself or far under it, or with a scale that the source does not state.
 */
export function comesClose(claim: Quantity, source: Quantity): boolean {
  const value = valueIn(claim, source);
  if (value === undefined) return false;
  const isCutOff =
    claim.scale > 0 && value > claim.value && value < claim.value + claim.step && claim.value >= 10 * claim.step;
  // "Below 99.9%" may be the case that "at least 99.9%" rules out.
  const isOnBound =
    (source.bound === "exact" || source.bound === "atLeast") && sideOf(claim) !== 0 && same(value, claim.value);
  const lacksScale = claim.scale > 0 && source.scale === 0 && !source.unit && !source.noun;
  return isCutOff || isOnBound || (lacksScale && valueAgrees(claim, value * 10 ** claim.scale) !== undefined);
}

/** Whether a value is on the side of a bound that the claim says, however far from it. */
export function keepsBound(claim: Quantity, source: Quantity): boolean {
  const value = (valueIn(claim, source) ?? Number.NaN) * (source.negative && claim.role !== "change" ? -1 : 1);
  return (
    sideOf(claim) * (value - (claim.role === "change" ? claim.value : signed(claim))) > 0 &&
    sideOf(claim) * sideOf(source) >= 0
  );
}

/** 1 or -1 where a figure says which side of zero it is on: by its sign, as a rise or a fall, or as a profit or a loss. */
export function signOf({ negative, balance, role, direction }: Quantity): number {
  if (negative || balance === "loss" || (direction === "down" && role !== "level")) return -1;
  return balance === "profit" || (direction === "up" && role !== "level") ? 1 : 0;
}

/** How two figures of one size still say different things. Only the first two make them different values. */
export type Clash = "opposite" | "per" | "sign" | "role" | "fiscal";

export function clash(claim: Figure, source: Figure): Clash | undefined {
  if (claim.kind === "period" && source.kind === "period") {
    const isYear = claim.month === undefined && claim.year !== undefined && source.year !== undefined;
    return isYear && !claim.fiscal !== !source.fiscal ? "fiscal" : undefined;
  }
  if (claim.kind !== "quantity" || source.kind !== "quantity" || claim.value === 0) return undefined;
  if (claim.per && source.per && claim.per !== source.per) return "per";
  const isChange = [claim, source].map(({ role }) => role === "change");
  if (claim.role && source.role && isChange[0] !== isChange[1] && !measures(claim, "times")) return "role";
  if (claim.isInFormula) return undefined;
  if (signOf(claim) * signOf(source) < 0) return "opposite";
  if (claim.direction && source.direction && claim.direction !== source.direction) return "sign";
  return (claim.negative || source.negative) && signOf(claim) !== signOf(source) ? "sign" : undefined;
}

/** Whether the source's figure could stand in the claim's place: the same kind of date, or a like measure. */
export function comparable(claim: Figure, source: Figure): boolean {
  if (claim.kind === "period") {
    return (
      source.kind === "period" && (["year", "month", "quarter"] as const).every((part) => !claim[part] || source[part])
    );
  }
  if (source.kind !== "quantity" || conversion(source, claim) === undefined) return false;
  if (claim.role && source.role && (claim.role === "change") !== (source.role === "change")) return false;
  return !claim.identifier === !source.identifier && !claim.unit === !source.unit;
}
