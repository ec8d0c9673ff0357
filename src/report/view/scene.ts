import type { ComponentChildren } from "preact";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Claim, ClaimFigure } from "../../core/result.ts";
import { type ContentsEntry, contentsOf } from "../content/contents.ts";
import { holdsTable } from "../content/excerpt.ts";
import { fileNameOf } from "../content/links.ts";
import { descendants, type Manuscript } from "../content/manuscript.ts";

/** The address of one of the run's files; undefined for any other name. */
export type FileUrl = (name: string) => string | undefined;

export interface Chart {
  cardId: string;
  name: string;
  title: string;
  /** The result of the query that it plots. */
  table: LabelledEvidence;
}

/** What every part of the page draws on. */
export interface Scene extends Manuscript {
  contents: ContentsEntry[];
  fileUrl: FileUrl;
  /** The SVG that goes with a chart's picture, where the files are at hand. */
  svgOf?(picture: string): string | undefined;
  /** What an app puts beside a figure, in the text and in its card. */
  afterFigure?(claim: Claim, figure: ClaimFigure): ComponentChildren;
  /** What an app shows in place of a terminal's command. */
  forCommand?: ComponentChildren;
  evidence: Map<string, LabelledEvidence>;
  /** By the name of the image's file. */
  charts: Map<string, Chart>;
}

export function sceneOf(manuscript: Manuscript, evidence: readonly LabelledEvidence[], fileUrl: FileUrl): Scene {
  const charts = new Map<string, Chart>();
  for (const node of descendants({ type: "root", children: manuscript.blocks })) {
    if (node.type !== "image") continue;
    const file = fileNameOf(node.url);
    const name = file.match(/^charts\/(.+)\.(?:png|svg)$/)?.[1];
    // A query that was corrected keeps its name, and the chart is of its last result. Notes on the method share the name.
    const table = evidence.findLast(
      ({ source, text }) => fileNameOf(source.uri) === `query:${name}` && holdsTable(text),
    );
    if (!name || !table || charts.has(file)) continue;
    charts.set(file, { cardId: `chart-${charts.size + 1}`, name, title: node.alt ?? name, table });
  }
  return {
    ...manuscript,
    contents: contentsOf(manuscript),
    fileUrl,
    charts,
    evidence: new Map(evidence.map((item) => [item.label, item])),
  };
}

export const cardIdOf = (claim: Claim): string => `evidence-${claim.id}`;

export const noteIdOf = (identifier: string): string => `note-${identifier}`;
