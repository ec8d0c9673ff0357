import type { Passage } from "../../core/passage.ts";
import { type Segment, segmentsOf } from "../../evidence/segments.ts";
import { estimateTokens } from "../../models/fit.ts";
import { type Piece, piecesOf } from "./stretches.ts";
import { rankByWords } from "./words.ts";

const PREVIEW_TOKENS = 90;
const GAP = "[…]";

/** The best sentence or row, and the next best while they fit. */
function bestOf(ranked: readonly Piece[]): Set<Segment> {
  const chosen = new Set<Segment>();
  let room = PREVIEW_TOKENS;
  for (const { segment } of ranked) {
    room -= estimateTokens(segment.text);
    if (room < 0 && chosen.size > 0) break;
    chosen.add(segment);
  }
  return chosen;
}

/** A passage cut down to the first of its ranked sentences or rows, in their own order. */
function shortened<Item extends Passage>(passage: Item, ranked: readonly Piece[]): Item {
  const chosen = bestOf(ranked);
  if (chosen.size === segmentsOf(passage).length) return passage;
  const lines: string[] = [];
  let lastHeader: string | undefined;
  // One header serves the rows that follow it, and one mark a whole gap.
  for (const segment of segmentsOf(passage)) {
    if (chosen.has(segment)) {
      const header = segment.kind === "row" ? segment.table.header?.text : undefined;
      if (header && header !== lastHeader) lines.push(header);
      lastHeader = header;
      lines.push(segment.text);
    } else if (lines.at(-1) !== GAP) lines.push(GAP);
  }
  return { ...passage, text: lines.join("\n") };
}

/** Each passage cut down to the sentences or rows nearest to `asked`. They are many, so words alone choose. */
export function previews<Item extends Passage>(asked: string, passages: readonly Item[]): Item[] {
  return passages.map((passage) => shortened(passage, rankByWords(asked, piecesOf(passage))));
}
