import { createHash } from "node:crypto";
import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Citation, Claim, Deliverable } from "../../core/result.ts";
import { corroborated, UNCONFIRMED } from "../../core/standing.ts";
import type { Conclusion } from "../../verify/ruling.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import type { Grounds, Quote, Statement } from "../../verify/types.ts";
import { hasFigure } from "../../verify/values/scan.ts";
import { References } from "./references.ts";
import { inventsNothing } from "./rules.ts";

/** A checked statement on its way into the text. */
export interface ClaimPart extends Conclusion {
  /** As it is to be shown, without citation marks; null when it is removed. */
  markdown: string | null;
  text: string;
  form: Statement["form"];
  quotes: Quote[];
  independentSources?: number;
  /** For a row that is cut at each `CELL_BORDER`, the labels that its writer cited in each piece. */
  citedInCells?: string[][];
}

const EMPTY_CELL = /^[|\s–—―-]*$/;
export const CELL_BORDER = /(?<!\\)(?=\|)/;

/** Markdown that code wrote from cells, such as a result table or the method. It is no claim, and is delivered whole. */
export interface ComputedPart {
  computed: string;
  /** The labels of the evidence that it was written from. Their footnotes follow it, so end it in a line of prose. */
  cites?: readonly string[];
}

/** A deliverable in the making: claims, what code wrote, and between them Markdown that states nothing. */
export type TextPart = string | ClaimPart | ComputedPart;

export function isClaim(part: TextPart): part is ClaimPart {
  return typeof part !== "string" && "status" in part;
}

export function markdownOf(part: TextPart): string {
  if (typeof part === "string") return part;
  return isClaim(part) ? (part.markdown ?? "") : part.computed;
}

export function hashText(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** The labels that each cell cited, where they hold its figures: a row is verified whole, so two may have been swapped. */
function placedLabels({ markdown, citedInCells }: ClaimPart, grounds: Grounds): string[][] {
  return (markdown ?? "").split(CELL_BORDER).map((cell, at) => {
    const labels = citedInCells?.[at] ?? [];
    const evidence = grounds.evidence.filter(({ label }) => labels.includes(label));
    const statements = evidence.length > 0 ? splitStatements(cell.replace("|", "").trim()) : [];
    return inventsNothing(statements, { ...grounds, evidence }) ? labels : [];
  });
}

/** A row with each footnote in the cells where it is `placed`. The others, and the mark of doubt, go into the last that says anything. */
function markedRow(
  row: string,
  placed: string[][],
  citations: Citation[],
  references: References,
  doubt: string,
): string {
  const cells = row.split(CELL_BORDER);
  const last = Math.max(
    0,
    cells.findLastIndex((cell) => !EMPTY_CELL.test(cell)),
  );
  const belongs = (id: string, at: number): boolean =>
    placed[at]?.includes(id) || (at === last && !placed.flat().includes(id));
  return cells
    .map((cell, at) => {
      const marks = references.marks(citations.filter(({ id }) => belongs(id, at))) + (at === last ? doubt : "");
      const content = cell.trimEnd();
      return content + marks + cell.slice(content.length);
    })
    .join("");
}

/** Consecutive supported sentences with the same sources share the last one's footnotes. A figure keeps its own. */
function sharesFootnotes(part: ClaimPart, following: readonly TextPart[], references: References): boolean {
  const next = following.find((other) => isClaim(other) || !/^ *$/.test(markdownOf(other)));
  if (next === undefined || !isClaim(next) || part.independentSources || hasFigure(part.text)) return false;
  const isPlainFact = ({ form, status }: ClaimPart): boolean => form === "sentence" && status === "supported";
  return isPlainFact(part) && isPlainFact(next) && references.areSame(part.quotes, next.quotes);
}

/** Joins the parts, writing the footnotes, the marks on unconfirmed facts, each claim's span and the references. */
export function assemble(parts: readonly TextPart[], evidence: readonly LabelledEvidence[], lang: string): Deliverable {
  const references = new References(evidence, lang);
  const unconfirmed = inLanguage(lang, UNCONFIRMED);
  const claims: Claim[] = [];
  const computed: NonNullable<Deliverable["computed"]> = [];
  let text = "";
  function addComputed(shown: string): void {
    computed.push({ span: [text.length, text.length + shown.length], hash: hashText(shown) });
    text += shown;
  }

  for (const [index, part] of parts.entries()) {
    if (typeof part === "string") {
      const breaks = /\n{0,2}$/.exec(text.slice(-2))?.[0] ?? "";
      const joined = (breaks + part).replace(/\n{3,}/g, "\n\n");
      text = text ? text.slice(0, text.length - breaks.length) + joined : part.trimStart();
      continue;
    }
    if (!isClaim(part)) {
      addComputed(part.computed.trim());
      text += references.marks((part.cites ?? []).flatMap((label) => references.cite({ label, quote: "" })));
      continue;
    }
    const { markdown, form, quotes, citedInCells, text: plain, ...conclusion } = part;
    const { kind, status } = conclusion;
    const citations = quotes.flatMap((quote) => references.cite(quote));
    let span: Claim["span"] = null;
    if (markdown !== null) {
      const doubt = kind === "fact" && status === "unchecked" ? unconfirmed : "";
      const placed = citedInCells ? placedLabels(part, { evidence, input: "", lang }) : [];
      const shown = form === "row" ? markedRow(markdown, placed, citations, references, doubt) : markdown;
      span = [text.length, text.length + shown.length];
      text += shown;
      if (form === "sentence" && !sharesFootnotes(part, parts.slice(index + 1, index + 3), references)) {
        text += references.marks(citations) + doubt;
      }
      if (part.independentSources) addComputed(corroborated(part.independentSources, lang));
    }
    const id = `C${claims.length + 1}`;
    claims.push({ id, text: plain, span, ...conclusion, evidence: citations });
  }

  const [list, footnotes] = [references.list(), references.footnotes()];
  text = footnotes ? `${text.trimEnd()}\n\n## ${references.heading}\n\n` : `${text.trimEnd()}\n`;
  if (list) {
    addComputed(list);
    text += "\n\n";
  }
  return {
    text: text + footnotes,
    claims,
    sources: references.sources(),
    ...(computed.length > 0 && { computed }),
  };
}
