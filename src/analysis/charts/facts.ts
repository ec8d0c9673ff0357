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

/** What is wrong with a chart, for the reviewer and the analyst. Empty for a sound one. */
export function faultsOf(facts: ChartFacts): string[] {
  const list = (name: string, items: string[]): string[] =>
    items.length > 0 ? [`${name}: ${items.slice(0, 5).join(", ")}`] : [];
  return [
    ...(facts.marks === 0 ? ["no marks"] : []),
    ...(facts.axesLabelled ? [] : ["an axis has no labels"]),
    ...list("characters that the font lacks", facts.missingGlyphs),
    ...list("clipped text", facts.clipped),
    ...list("overlapping text", facts.overlapping),
  ];
}
