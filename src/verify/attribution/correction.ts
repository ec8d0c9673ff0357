// The right value for a wrong figure, written so that it can simply take the figure's place.
import { detectLanguage } from "../../text/script.ts";
import { sideOf, valueIn } from "../values/compare.ts";
import type { Figure, PeriodFigure, Quantity } from "../values/figure.ts";
import { isRatio } from "./cell-match.ts";

const DATE_PARTS = ["year", "half", "quarter", "month", "day", "fiscal", "closingMonth", "lastYear"] as const;

/** The source's value in the claim's own unit, scale and number of decimals. */
function rightAmount(claim: Quantity, held: Quantity): string | undefined {
  const value = valueIn(claim, held);
  const [digits, ...more] = claim.text.match(/\d[\d,]*(?:\.\d+)?/g) ?? [];
  const mayBeFraction = isRatio(claim) && !held.unit && held.value <= 1;
  if (value === undefined || !digits || mayBeFraction || claim.negative !== held.negative) return undefined;
  if (sideOf(claim) !== 0) return undefined;
  if (more.length > 0) {
    // A figure in parts, such as 3億2,000万円, gives way only to one that the source writes out in the same unit.
    const isWrittenOut = !held.declared && sideOf(held) === 0 && held.text.at(-1) === claim.text.at(-1);
    return isWrittenOut && value === held.value ? held.text : undefined;
  }
  const places = (claim.scale === held.scale ? held.text : digits).match(/\.(\d+)/)?.[1]?.length ?? 0;
  const options = { maximumFractionDigits: places, useGrouping: digits.includes(",") || claim.value < 1000 };
  return claim.text.replace(digits, (value / 10 ** claim.scale).toLocaleString("en", options));
}

/** The source's date, if it has the claim's parts and language; or its year, if the claim gives no more. */
function rightDate(claim: PeriodFigure, held: PeriodFigure): string | undefined {
  if (claim.ambiguous || held.ambiguous || held.firmness !== "firm") return undefined;
  if (/^\d{4}年?$/.test(claim.text) && held.year && !held.fiscal && !held.lastYear) {
    return claim.text.replace(/\d{4}/, String(held.year));
  }
  const isAlike = DATE_PARTS.every((part) => !claim[part] === !held[part]);
  return isAlike && detectLanguage(claim.text) === detectLanguage(held.text) ? held.text : undefined;
}

export function correctionOf(claim: Figure, held: Figure): string | undefined {
  if (claim.kind === "quantity" && held.kind === "quantity") return rightAmount(claim, held);
  return claim.kind === "period" && held.kind === "period" ? rightDate(claim, held) : undefined;
}
