import type { Claim, ClaimFigure, Result } from "../../core/result.ts";
import { type PlacedFigure, placeFigures } from "./figures.ts";

/** What puts one wrong figure right. */
export interface Correction {
  id: string;
  /** What is replaced in the result's text, and by what. */
  span: [number, number];
  text: string;
}

export const correctionIdOf = (claim: Claim, figure: ClaimFigure): string => `${claim.id}.${figure.span[0]}`;

/** Only what differs is replaced, so that emphasis around a part of the figure stays whole. */
function editOf({ figure: { text: wrong, expected: right = "" }, offsets }: PlacedFigure): Omit<Correction, "id"> {
  const most = Math.min(wrong.length, right.length) - 1;
  let [head, tail] = [0, 0];
  while (head < most && wrong[head] === right[head]) head++;
  while (head + tail < most && wrong.at(-1 - tail) === right.at(-1 - tail)) tail++;
  const [first = 0, last = 0] = [offsets[head], offsets.at(-1 - tail)];
  return { span: [first, last + 1], text: right.slice(head, right.length - tail) };
}

/** One for each refuted figure whose right value is known, in the order of the text. */
export function correctionsOf(result: Pick<Result, "text" | "claims">): Correction[] {
  const corrections = result.claims.flatMap((claim) =>
    placeFigures(result, claim)
      .filter(({ figure }) => figure.status === "refuted" && figure.expected)
      .map((placed) => ({ id: correctionIdOf(claim, placed.figure), ...editOf(placed) })),
  );
  return corrections.sort((a, b) => a.span[0] - b.span[0]);
}

export function corrected(text: string, corrections: readonly Correction[]): string {
  return corrections.reduceRight((rest, { span, text }) => rest.slice(0, span[0]) + text + rest.slice(span[1]), text);
}

/** The chosen corrections in a text that the user has edited since. A sentence that they rewrote stays theirs. */
export function correctedAfterEdits(
  edited: string,
  result: Pick<Result, "text" | "claims">,
  chosen: readonly Correction[],
): string {
  const all = correctionsOf(result);
  const wrong = result.claims.filter(({ figures = [] }) => figures.some(({ expected }) => expected));
  return wrong.reduce((text, { span }) => {
    const [start = 0, end = 0] = span ?? [];
    const worded = (corrections: readonly Correction[]): string => {
      const own = corrections.filter((one) => one.span[0] >= start && one.span[1] <= end);
      return corrected(result.text.slice(0, end), own).slice(start);
    };
    const present = [worded([]), worded(all)].find((sentence) => text.includes(sentence));
    return present ? text.replace(present, () => worded(chosen)) : text;
  }, edited);
}
