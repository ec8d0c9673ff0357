import type { Message } from "../../core/messages.ts";
import type { Notice } from "../../core/result.ts";
import { axisUnlabelled, glyphsMissing, noMarks, textClipped, textOverlaps } from "./messages.ts";

const TEXTS_NAMED = 5;

/** What code found in a chart as it was really laid out. */
export interface ChartFacts {
  marks: number;
  /** Whether every axis has a title and labels. */
  axesLabelled: boolean;
  missingGlyphs: string[];
  /** Text that was shortened, or that reaches beyond the picture. */
  clipped: string[];
  overlapping: string[];
}

/** What is wrong with a chart, in the English that the reviewer and the analyst read. Empty for a sound one. */
export function faultsOf(facts: ChartFacts): Notice[] {
  const naming = (fault: Message<{ texts: string[] }>, texts: string[]): Notice[] =>
    texts.length > 0 ? [fault.notice("en", { texts: texts.slice(0, TEXTS_NAMED) })] : [];
  return [
    ...(facts.marks === 0 ? [noMarks.notice("en", {})] : []),
    ...(facts.axesLabelled ? [] : [axisUnlabelled.notice("en", {})]),
    ...naming(glyphsMissing, facts.missingGlyphs),
    ...naming(textClipped, facts.clipped),
    ...naming(textOverlaps, facts.overlapping),
  ];
}
