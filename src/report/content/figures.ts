// A figure's span is in its claim's plain text. Here it is found again in the Markdown.
import type { Claim, ClaimFigure, Result } from "../../core/result.ts";
import { literally } from "../../text/pattern.ts";

export interface PlacedFigure {
  figure: ClaimFigure;
  /** Its place among the claim's figures. */
  index: number;
  /** Where each of its characters stands in the result's text. */
  offsets: number[];
}

/** A link's address, a footnote's mark, and signs of emphasis or escape. */
const MARKUP = /\]\([^)]*\)|\[\^[^\]]*\]|[*_`\\[]/g;

function occurrences(figure: string, text: string): number[] {
  const whole = new RegExp(`(?<!\\d[.,]?)${literally(figure)}(?![.,]?\\d)`, "g");
  return [...text.matchAll(whole)].map(({ index }) => index);
}

/** The figures of a claim whose place in the result's text is beyond doubt. */
export function placeFigures({ text }: Pick<Result, "text">, claim: Claim): PlacedFigure[] {
  if (!claim.span || !claim.figures?.length) return [];
  const [start, end] = claim.span;
  const blanked = text.slice(start, end).replace(MARKUP, (markup) => "\0".repeat(markup.length));
  const shown = blanked.replaceAll("\0", "");
  const offsets = blanked.split("").flatMap((character, at) => (character === "\0" ? [] : start + at));

  return claim.figures.flatMap((figure, index) => {
    const [inClaim, inText] = [occurrences(figure.text, claim.text), occurrences(figure.text, shown)];
    const at = inClaim.length === inText.length ? inText[inClaim.indexOf(figure.span[0])] : undefined;
    return at === undefined ? [] : { figure, index, offsets: offsets.slice(at, at + figure.text.length) };
  });
}
