import type { Passage } from "../../core/passage.ts";
import { estimateTokens } from "../../models/fit.ts";
import { type ScoredUnit, scorePassages } from "./scoring.ts";

const PREVIEW_TOKENS = 90;
const GAP = "[…]";

/** What a role that is shown previews must know of them. */
export const PREVIEW_NOTE = `${GAP} marks where a passage is shortened for you. The writer reads it whole.`;

/** The best sentence or row, and the next best while they fit. */
function bestOf(units: readonly ScoredUnit[]): Set<ScoredUnit> {
  const chosen = new Set<ScoredUnit>();
  let room = PREVIEW_TOKENS;
  for (const unit of units.toSorted((a, b) => b.score - a.score)) {
    room -= estimateTokens(unit.quote);
    if (room < 0 && chosen.size > 0) break;
    chosen.add(unit);
  }
  return chosen;
}

function shortened(text: string, units: readonly ScoredUnit[]): string {
  const chosen = bestOf(units);
  if (chosen.size === units.length) return text;
  const pieces: string[] = [];
  let header: string | undefined;
  // One header serves the rows that follow it, and one mark a whole gap.
  for (const unit of units) {
    if (chosen.has(unit)) {
      if (unit.header && unit.header !== header) pieces.push(unit.header);
      header = unit.header;
      pieces.push(unit.quote);
    } else if (pieces.at(-1) !== GAP) pieces.push(GAP);
  }
  return pieces.join("\n");
}

/** Each passage cut down to the sentences or rows nearest to `asked`, for a role that need not read it whole. */
export function previews<Item extends Passage>(asked: string, passages: readonly Item[]): Item[] {
  return scorePassages(asked, passages).map(({ evidence, units }) => ({
    ...evidence,
    text: shortened(evidence.text, units),
  }));
}
