import type { Link } from "../core/passage.ts";
import type { Notice } from "../core/result.ts";
import type { Grid } from "../tables/grid.ts";
import type { Block } from "./passages.ts";
import type { Omission } from "./spans.ts";

/** A table whose titles, header and types are still to be told apart. */
export interface GridBlock {
  kind: "grid";
  grid: Grid;
}

export type ContentBlock = (Block | GridBlock) & {
  /** The block as a text to check, with each link and footnote where it stands. */
  toMarkdown?: () => string;
};

/** What a format's reader finds in a file. */
export interface Content<Kind = ContentBlock> {
  title?: string;
  publishedAt?: string;
  blocks: Kind[];
  links?: Link[];
  /** The kinds of text that were left out. */
  omissions?: Omission[];
  /** Whatever else the user should know of how it was read, in English. */
  notes?: Notice[];
}

export function isTableTitle(text: string): boolean {
  return /^(?:Table\b|図?表\s*[\d０-９]|別表|第.{1,3}表)/.test(text);
}
