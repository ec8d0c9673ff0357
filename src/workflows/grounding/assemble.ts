import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Claim, Deliverable } from "../../core/result.ts";
import type { Ruling, Statement } from "../../verify/types.ts";
import { References } from "./references.ts";

/** A checked statement on its way into the text. */
export interface ClaimPart extends Ruling {
  /** As it is to be shown, without citation marks; null when it is removed. */
  markdown: string | null;
  text: string;
  form: Statement["form"];
  checkedBy: Claim["checkedBy"];
}

/** A deliverable in the making: claims, and between them Markdown that states nothing. */
export type Part = string | ClaimPart;

export function isClaim(part: Part): part is ClaimPart {
  return typeof part !== "string";
}

/** Puts marks after a sentence, or into a row's last cell. */
function withMarks(markdown: string, form: Statement["form"], marks: string): { shown: string; length: number } {
  if (form !== "row") return { shown: markdown + marks, length: markdown.length };
  const cells = markdown.endsWith("|") ? markdown.slice(0, -1).trimEnd() : markdown;
  const shown = cells + marks + markdown.slice(cells.length);
  return { shown, length: shown.length };
}

/** Joins the parts, writing the footnotes, the marks on unconfirmed facts, each claim's span and the references. */
export function assemble(parts: readonly Part[], evidence: readonly LabelledEvidence[], lang: string): Deliverable {
  const references = new References(evidence);
  const unconfirmed = inLanguage(lang, { en: " (unconfirmed)", ja: "（未確認）" });
  const claims: Claim[] = [];
  let text = "";

  for (const part of parts) {
    if (!isClaim(part)) {
      const breaks = /\n{0,2}$/.exec(text.slice(-2))?.[0] ?? "";
      const joined = (breaks + part).replace(/\n{3,}/g, "\n\n");
      text = text ? text.slice(0, text.length - breaks.length) + joined : part.trimStart();
      continue;
    }
    const { markdown, form, quotes, kind, status, checkedBy, calculation, problems } = part;
    const citations = quotes.flatMap((quote) => references.cite(quote));
    let span: Claim["span"] = null;
    if (markdown !== null) {
      const isProse = form === "sentence" || form === "row";
      const doubt = isProse && kind === "fact" && status === "unchecked" ? unconfirmed : "";
      const footnotes = isProse ? references.footnotes(citations) : "";
      const { shown, length } = withMarks(markdown, form, footnotes + doubt);
      span = [text.length, text.length + length];
      text += shown;
    }
    const id = `C${claims.length + 1}`;
    claims.push({ id, text: part.text, span, kind, status, checkedBy, evidence: citations, calculation, problems });
  }
  return { text: `${text.trimEnd()}\n${references.section(lang)}`, claims, sources: references.sources() };
}
