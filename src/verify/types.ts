import type { LabelledEvidence } from "../core/passage.ts";
import type { Claim, ClaimFigure, Notice, Translation } from "../core/result.ts";
import type { TableLookup } from "../evidence/tables.ts";

/** One checkable piece of a Markdown text. */
export interface Statement {
  /** Plain text, without markup or citation marks. A table row reads "header: cell; header: cell". */
  text: string;
  /** Its Markdown in the text, citation marks included, and list bullets or a heading's # left out. */
  span: [number, number];
  /**
   * A header is a table's first row; a caption is an image with its alternative text, or a label in bold; code is a fenced block;
   * a definition is that of a footnote or a link, whole.
   */
  form: "sentence" | "heading" | "header" | "row" | "caption" | "code" | "definition";
  /** The name of the footnote or link that a definition defines. */
  defines?: string;
  /** A row's cells, each with its column's header. */
  cells?: { header: string; text: string }[];
  /** What it cites, in order: evidence labels (E12) and footnote names. */
  cites: string[];
  /** Every address in it, whether written as a link, an image or bare text. */
  links: string[];
  /** The heading above and the sentence before, to resolve "it" and omitted subjects. Never evidence. */
  context: string;
}

/** What a statement is checked against. */
export interface Grounds {
  evidence: readonly LabelledEvidence[];
  /** The user's own words. Figures from them may be repeated and calculated with, but confirm nothing. */
  input: string;
  /** The language of the reasons. */
  lang: string;
  /** Addresses that are allowed besides the evidence's own, such as the run's charts. */
  links?: readonly string[];
  /** The whole tables that the evidence shows parts of. */
  tables?: TableLookup;
  /** Workings that stand in no sentence, as a calculator's do. Each is computed again before it counts. */
  calculations?: readonly string[];
  /** Where the writer or the judge says that figures come from. Code checks each. */
  proposals?: readonly Proposal[];
  /** What the judge says that quotations are translations of. */
  originals?: readonly { quotation: string; original: string }[];
}

export interface Proposal {
  /** As the statement writes it. */
  figure: string;
  /** Where it starts in the statement's text, if code wrote it there. */
  at?: number;
  evidence?: string;
  quote?: string;
  row?: string;
  column?: string;
  formula?: string;
}

/** Words of the evidence, verbatim. */
export interface Quote {
  label: string;
  quote: string;
}

/** The outcome for one part of a statement. Both `proved` and `refuted` need positive evidence; a part that is not there is proved. */
export interface Check {
  outcome: "proved" | "open" | "refuted";
  problems: Notice[];
  /** It is refuted only for want of a source, which a proposal may yet supply. */
  unbound?: boolean;
}

/** What is known of a statement, part by part. */
export interface Checks {
  /** opinion: an inference or recommendation, or words that assert nothing, such as a plain heading. */
  kind: Claim["kind"];
  values: Check & {
    figures: ClaimFigure[];
    calculation?: string;
    /** It has a figure that only the user gave, or that code could not follow. No reader can make up for that. */
    needsSource?: boolean;
  };
  quotations: Check & { translations: Translation[] };
  links: Check;
  meaning: Check & Pick<Claim, "readBy">;
  /** The source's words that decided it; for a failed or unchecked statement, the nearest ones. */
  quotes: Quote[];
}

/** The parts, and what `weigh` makes of them. To change a status, change a part and weigh again. */
export interface Ruling extends Checks, Pick<Claim, "status" | "problems" | "calculation"> {}
