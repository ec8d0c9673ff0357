import type { Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { cjkFriendlyExtension } from "micromark-extension-cjk-friendly";
import { gfm } from "micromark-extension-gfm";

// One tilde is a range in Japanese (3~5人), not a strike-through. And Japanese has no space after
// **32%**, without which CommonMark would leave the asterisks in the text.
const OPTIONS = {
  extensions: [gfm({ singleTilde: false }), cjkFriendlyExtension()],
  mdastExtensions: [gfmFromMarkdown()],
};

/** The one way that Markdown is read, so that the verifier sees what the report shows. */
export function parseMarkdown(markdown: string): Root {
  return fromMarkdown(markdown, OPTIONS);
}

/** Makes a user's or a source's text one line of Markdown that shows as itself. */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/\s*\n\s*/g, " ")
    .trim()
    .replace(/[\\`*[\]<|]|(?<![A-Za-z\d])_|_(?![A-Za-z\d])|~(?=~)|&(?=#?\w+;)|^[#>]|^[-+](?=\s|-|$)/g, "\\$&")
    .replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2");
}

/** A table of cells that are Markdown already. The first row is its header. */
export function markdownTable(rows: readonly string[][]): string {
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const line = (cells: readonly string[]): string =>
    `| ${Array.from({ length: width }, (_, column) => cells[column] ?? "").join(" | ")} |`;
  return rows.toSpliced(1, 0, Array(width).fill("---")).map(line).join("\n");
}
