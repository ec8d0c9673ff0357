import { byStart, masked } from "../../text/spans.ts";
import { foldWidth } from "../../text/width.ts";
import { withoutAddresses } from "../links.ts";
import type { Figure } from "./figure.ts";
import { periodFigures } from "./periods.ts";
import { scanPhrases } from "./phrases.ts";
import { qualified } from "./qualifiers.ts";
import { scanQuantities } from "./quantities.ts";

/** Numbers that point into a text and say nothing of the world: 1., (2), [3], Figure 4, 表5. */
const POINTERS = new RegExp(
  [
    /^[\s#*>-]{0,8}(?:\d{1,2}[.)](?!\d)|\d{1,2}(?:\.\d{1,2}){2,3}\.?(?= )|第\d{1,2}[章節])/,
    /(?<![\w\d])\(\d\)(?= ?[^\s.,;。、])(?! and\b)|\[\^?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]/,
    /\b(?:fig(?:ure|\.)|table|chart|step|passage|appendix|footnote|option|source)s? #?\d{1,2}(?:(?:,|,? and| &) \d{1,2}\b){0,5}(?![\d%]|[.,]\d)/,
    /(?<!\p{sc=Han})(?:図表?|表|手順|ステップ|注)\d{1,2}(?![\d%]|[.,]\d)/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "giu",
);

/** A text as the rules read it, at its own length: in half-width forms, without addresses and pointers. */
export function plain(text: string): string {
  return withoutAddresses(foldWidth(text)).replace(POINTERS, (pointer) => " ".repeat(pointer.length));
}

/** Every figure in a sentence or cell that went through `plain`, in order. */
export function scanFigures(text: string): Figure[] {
  const periods = periodFigures(text);
  const undated = masked(text, periods, "#");
  const phrases = scanPhrases(undated);
  const quantities = [...phrases, ...scanQuantities(masked(undated, phrases, "#"))];
  const words = masked(undated, quantities.sort(byStart), "#");
  return [...periods, ...quantities.map((quantity) => qualified(quantity, words))].sort(byStart);
}

export function hasFigure(text: string): boolean {
  return scanFigures(plain(text)).some(({ firmness }) => firmness === "firm");
}
