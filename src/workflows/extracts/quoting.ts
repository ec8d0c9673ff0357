import type { Excerpt } from "../../search/relevance/excerpts.ts";
import { cellsOf, type Unit, withoutConnective } from "../../search/relevance/units.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { queryTerms, termsOf } from "../../text/terms.ts";
import type { ClaimPart, Part } from "../grounding/assemble.ts";

const MOST_COLUMNS = 8;
const NAMING_COLUMNS = 3;

/** The words without the source's own links, emphasis and footnote marks, which would pass for ours. */
function plain(markdown: string): string {
  return markdown
    .replace(/!?\[([^[\]]*)\]\((?:[^()\s]|\([^()\s]*\))*(?: "[^"]*")?\)/g, "$1")
    .replace(/\[\^[\w-]+\]|(?<=[\p{L}\p{P}])\[\d{1,3}\]/gu, "")
    .replace(/(?<!\d)\*\*|\*\*(?!\d)|`/g, "")
    .replace(/(?<![\w*])([*_])(?=\p{L})([^*_]+)\1(?![\w*])/gu, "$2")
    .replace(/\\([!-/:-@[-`{-~])/g, "$1")
    .trim();
}

function claim(label: string, { quote, header }: Unit, text: string, markdown: string): ClaimPart {
  const form = header ? "row" : "sentence";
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

function quoteRows(question: string, { evidence, units }: Excerpt, headerLine: string): Part[] {
  const header = cellsOf(headerLine).map(plain);
  const rows = units.map((unit) => cellsOf(unit.quote).map(plain));
  const columns = columnsToShow(question, header, rows);
  const line = (cells: readonly string[]): string =>
    `| ${columns.map((at) => escapeMarkdown(cells[at] ?? "")).join(" | ")} |`;
  const claims = units.flatMap((unit, row) => {
    const cells = rows[row] ?? [];
    const text = columns.flatMap((at) => (cells[at] ? [header[at], cells[at]].filter(Boolean).join(": ") : []));
    return ["\n", claim(evidence.label, unit, text.join("; "), line(cells))];
  });
  return [`${line(header)}\n${line(header.map(() => "")).replaceAll("  ", " --- ")}`, ...claims];
}

function separator(before: Unit | undefined, unit: Unit): string {
  if (before?.block === unit.block) return /[。！？」]$/.test(before.quote) ? "" : " ";
  const bullet = unit.isListItem ? "- " : "";
  if (!before) return bullet;
  return (before.isListItem && unit.isListItem ? "\n" : "\n\n") + bullet;
}

/** An excerpt as a paragraph, list or table, with a claim for each sentence or row. */
export function quoteExcerpt(question: string, excerpt: Excerpt): Part[] {
  const { evidence, units } = excerpt;
  if (units[0]?.header) return [...quoteRows(question, excerpt, units[0].header), "\n\n"];
  const sentences = units.flatMap((unit, at) => {
    const text = at === 0 ? withoutConnective(plain(unit.quote)) : plain(unit.quote);
    return [separator(units[at - 1], unit), claim(evidence.label, unit, text, escapeMarkdown(text))];
  });
  return [...sentences, "\n\n"];
}
