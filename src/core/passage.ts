import { z } from "zod";
import type { Notice } from "./result.ts";

export const SourceRef = z.object({
  /** A web address, a file: URL, or a scheme of ours such as text:, tool: or query:. */
  uri: z.string(),
  title: z.string(),
  /** An ISO date, or its year and month, where the source states one. */
  publishedAt: z.string().optional(),
  /** Of a paper. The DOI is bare, as in 10.1000/xyz. */
  authors: z.array(z.string()).optional(),
  doi: z.string().optional(),
  retracted: z.boolean().optional(),
});
export type SourceRef = z.infer<typeof SourceRef>;

/** A paper's authors, as a citation names them. */
export function bylineOf({ authors = [] }: Pick<SourceRef, "authors">): string | undefined {
  return authors.length > 3 ? `${authors[0]} et al.` : authors.join(", ") || undefined;
}

/** A table as its reader or its query gave it, whole, however many passages show parts of it. */
export const SourceTable = z.object({
  /** A hash of the rest. */
  id: z.string(),
  caption: z.string(),
  columns: z.array(
    z.object({ name: z.string(), unit: z.string().nullable(), role: z.enum(["label", "measure", "period"]) }),
  ),
  /** Typed, as in a `Table`. */
  rows: z.array(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]))),
  /** The places of the rows that stand for others. */
  totals: z.array(z.number()),
  /** The same cells as the source writes them. A computed table has none. */
  written: z.array(z.array(z.string())).optional(),
  /** Where each row stands in the source. */
  locators: z.array(z.string()).optional(),
});
export type SourceTable = z.infer<typeof SourceTable>;

/** The table that a passage shows a part of. */
export const PlaceInTable = z.object({
  id: z.string(),
  /** The place in that table of the passage's first row, and of each of its columns. */
  firstRow: z.number().optional(),
  columns: z.array(z.number()).optional(),
  /** In place of `firstRow`, the place of each row: a query's result may print some rows and skip others. */
  rows: z.array(z.number()).optional(),
});
export type PlaceInTable = z.infer<typeof PlaceInTable>;

/** A stretch of a source small enough to cite: a few paragraphs, or rows of a Markdown table under its header. */
export const Passage = z.object({
  source: SourceRef,
  text: z.string(),
  /** Where it stands, in a form that needs no translation: "p. 3", "L12" or "Sheet1!A2:F20". */
  locator: z.string().optional(),
  /** The headings above it, outermost first, joined by " > ". */
  heading: z.string().optional(),
  table: PlaceInTable.optional(),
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
  /** The tables that its passages name. */
  tables?: SourceTable[];
  /** What its reader left out, in English: see `reword`. */
  notes?: Notice[];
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
