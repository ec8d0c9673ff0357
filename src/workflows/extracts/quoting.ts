import type { LabelledEvidence } from "../../core/passage.ts";
import type { Row, Segment, Sentence } from "../../evidence/segments.ts";
import { withoutConnective } from "../../text/discourse.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { queryTerms, termsOf } from "../../text/terms.ts";
import type { ClaimPart, TextPart } from "../grounding/assemble.ts";

const MOST_COLUMNS = 8;
const NAMING_COLUMNS = 3;
/** [^a], and [12] after punctuation. After a word it may be an index, as in argv[1]. */
const FOOTNOTE_MARK =
  /\[\^[\w-]+\]|(?<=[.,;:!?"”。、」』）]|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])(?:\[\d{1,3}\])+/gu;

/** The words without the source's own links, emphasis and footnote marks, which would pass for ours. */
function plain(markdown: string): string {
  return markdown
    .replace(/!?\[([^[\]]*)\]\((?:[^()\s]|\([^()\s]*\))*(?: "[^"]*")?\)/g, "$1")
    .replace(FOOTNOTE_MARK, "")
    .replace(/(?<!\d)\*\*|\*\*(?!\d)|`/g, "")
    .replace(/(?<![\w*])([*_])(?=\p{L})([^*_]+)\1(?![\w*])/gu, "$2")
    .replace(/\\([!-/:-@[-`{-~])/g, "$1")
    .trim();
}

function claim(label: string, { kind: form, text: quote }: Segment, text: string, markdown: string): ClaimPart {
  const quotes = [{ label, quote }];
  return { markdown, text, form, quotes, kind: "fact", status: "supported", checkedBy: ["rules"], problems: [] };
}

/** Of a wide table, the first columns, which name the row, and those that the question speaks of. */
function columnsToShow(question: string, header: readonly string[], rows: readonly string[][]): number[] {
  const asked = queryTerms(question);
  const interest = (column: number): number => {
    if (column < NAMING_COLUMNS && (header[column] || column === 0)) return Number.MAX_SAFE_INTEGER;
    const terms = new Set(termsOf([header, ...rows].map((cells) => cells[column]).join("\n")));
    return [...terms].reduce((sum, term) => sum + (asked.get(term) ?? 0), header[column] ? 0 : -0.1);
  };
  return header
    .map((_, column) => ({ column, interest: interest(column) }))
    .sort((a, b) => b.interest - a.interest)
    .slice(0, MOST_COLUMNS)
    .map(({ column }) => column)
    .sort((a, b) => a - b);
}

function quoteRows(question: string, evidence: LabelledEvidence, segments: readonly Row[]): TextPart[] {
  const rows = segments.map(({ cells }) => cells.map(plain));
  const header = segments[0]?.table.header?.cells.map(plain) ?? (rows[0] ?? []).map(() => "");
  const columns = columnsToShow(question, header, rows);
  const line = (cells: readonly string[]): string =>
    `| ${columns.map((at) => escapeMarkdown(cells[at] ?? "")).join(" | ")} |`;
  const claims = segments.flatMap((segment, row) => {
    const cells = rows[row] ?? [];
    const text = columns.flatMap((at) => (cells[at] ? [header[at], cells[at]].filter(Boolean).join(": ") : []));
    return ["\n", claim(evidence.label, segment, text.join("; "), line(cells))];
  });
  return [`${line(header)}\n${line(header.map(() => "")).replaceAll("  ", " --- ")}`, ...claims];
}

function separator(before: Sentence | undefined, sentence: Sentence): string {
  if (before?.block === sentence.block) return /[。！？」]$/.test(before.text) ? "" : " ";
  const bullet = sentence.isListItem ? "- " : "";
  if (!before) return bullet;
  return (before.isListItem && sentence.isListItem ? "\n" : "\n\n") + bullet;
}

/** Sentences as a paragraph or list, or rows as a table, with a claim for each. */
export function quoteExcerpt(question: string, evidence: LabelledEvidence, segments: readonly Segment[]): TextPart[] {
  const rows = segments.filter((segment) => segment.kind === "row");
  if (rows.length > 0) return [...quoteRows(question, evidence, rows), "\n\n"];
  const sentences = segments.filter((segment) => segment.kind === "sentence");
  const parts = sentences.flatMap((sentence, at) => {
    const text = at === 0 ? withoutConnective(plain(sentence.text)) : plain(sentence.text);
    return [separator(sentences[at - 1], sentence), claim(evidence.label, sentence, text, escapeMarkdown(text))];
  });
  return [...parts, "\n\n"];
}
