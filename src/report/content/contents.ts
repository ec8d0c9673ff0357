import type { Heading } from "mdast";
import { type Manuscript, plainText } from "./manuscript.ts";

/** About five pages. */
const LEAST_CLAIMS = 80;
const LEAST_SECTIONS = 5;

export interface ContentsEntry {
  heading: Heading;
  title: string;
  anchor: string;
}

/** The sections of a text that is long enough to need a table of contents. Someone else's text is shown as it is. */
export function contentsOf({ result, blocks, claims }: Manuscript): ContentsEntry[] {
  const headings = blocks.filter((block): block is Heading => block.type === "heading" && block.depth === 2);
  if (result.workflow === "check" || claims.length < LEAST_CLAIMS || headings.length < LEAST_SECTIONS) return [];
  return headings.map((heading, index) => ({ heading, title: plainText(heading), anchor: `section${index + 1}` }));
}
