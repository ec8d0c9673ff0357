import { z } from "zod";

export const SourceRef = z.object({
  /** A web address, a file: URL, or a scheme of ours such as text:, tool: or query:. */
  uri: z.string(),
  title: z.string(),
  /** An ISO date, or its year and month, where the source states one. */
  publishedAt: z.string().optional(),
});
export type SourceRef = z.infer<typeof SourceRef>;

/** A stretch of a source small enough to cite: a few paragraphs, or rows of a Markdown table under its header. */
export const Passage = z.object({
  source: SourceRef,
  text: z.string(),
  /** Where it stands, in a form that needs no translation: "p. 3", "L12" or "Sheet1!A2:F20". */
  locator: z.string().optional(),
  /** The headings above it, outermost first, joined by " > ". */
  heading: z.string().optional(),
});
export type Passage = z.infer<typeof Passage>;

/** A link that a page really holds. */
export interface Link {
  url: string;
  text: string;
}

/** A file or page, read. */
export interface SourceDocument {
  source: SourceRef;
  passages: Passage[];
  links: Link[];
}

export const Evidence = Passage.extend({
  /** passage: read from a source. table: a query's or a program's result. tool: a tool's reply. */
  kind: z.enum(["passage", "table", "tool"]),
  /** What the model itself put in (a tool's arguments). A figure that stands here confirms nothing. */
  echo: z.string().optional(),
  /** The query or code that computed it. */
  derivation: z.string().optional(),
  /** SHA-256 of everything above. */
  hash: z.string(),
});
export type Evidence = z.infer<typeof Evidence>;

/** Evidence under the short name that models cite, such as E12. */
export const LabelledEvidence = Evidence.extend({ label: z.string() });
export type LabelledEvidence = z.infer<typeof LabelledEvidence>;
