import type { Nodes, Root, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { cjkFriendlyExtension } from "micromark-extension-cjk-friendly";
import { gfm } from "micromark-extension-gfm";
import { cutIntoPieces, type MarkdownPiece } from "./markdown-pieces.ts";

// One tilde is a range in Japanese (3~5人), not a strike-through. And Japanese has no space after
// **32%**, without which CommonMark would leave the asterisks in the text.
const OPTIONS = {
  extensions: [gfm({ singleTilde: false }), cjkFriendlyExtension()],
  mdastExtensions: [gfmFromMarkdown()],
};

const TURN_MS = 50;

type Point = NonNullable<Nodes["position"]>["start"];

const labelKey = (label: string): string => label.trim().replace(/\s+/g, " ").toLowerCase();

function move(node: Nodes, offset: number, lines: number): void {
  const moved = (point: Point): Point => ({ ...point, line: point.line + lines, offset: (point.offset ?? 0) + offset });
  if (node.position) node.position = { start: moved(node.position.start), end: moved(node.position.end) };
  if ("children" in node) for (const child of node.children) move(child, offset, lines);
}

/** A footnote or a link is one only if it is defined, so a piece is read after stand-ins for those that it uses. */
function parsePiece({ text, offset, lines }: MarkdownPiece, defined: ReadonlySet<string>): RootContent[] {
  const used = [...new Set(text.match(/(?<=\[)[^[\]\n]+(?=\])/g)?.map(labelKey))].filter((label) => defined.has(label));
  const preface = `${used.map((label) => `[${label}]: x\n\n`).join("")}***\n\n`;
  const { children } = fromMarkdown(preface + text, OPTIONS);
  const own = children.filter(({ position }) => (position?.start.offset ?? 0) >= preface.length);
  for (const node of own) move(node, offset - preface.length, lines - (2 * used.length + 2));
  return own;
}

/** The same list goes on where a piece ended between two of its items. */
function append(root: Root, nodes: readonly RootContent[]): void {
  const [last, first] = [root.children.at(-1), nodes[0]];
  const goesOn = last?.type === "list" && first?.type === "list" && last.ordered === first.ordered;
  if (goesOn) {
    last.children.push(...first.children);
    if (last.position && first.position) last.position.end = first.position.end;
  }
  root.children.push(...nodes.slice(goesOn ? 1 : 0));
}

/** Gives the tree so far after each piece. */
function* parsing(markdown: string): Generator<Root> {
  const { pieces, defined } = cutIntoPieces(markdown);
  if (pieces.length === 1) return yield fromMarkdown(markdown, OPTIONS);
  const labels = new Set(defined.map(labelKey));
  const root: Root = { type: "root", children: [] };
  for (const piece of pieces) {
    append(root, parsePiece(piece, labels));
    yield root;
  }
}

/** The one way that Markdown is read, so that the verifier sees what the report shows. */
export function parseMarkdown(markdown: string): Root {
  return [...parsing(markdown)].at(-1) as Root;
}

/** The same for a text of any length: other work gets a turn between its pieces. */
export async function parseMarkdownInTurns(markdown: string, signal?: AbortSignal): Promise<Root> {
  let [root, pauseAt]: [Root | undefined, number] = [undefined, Date.now() + TURN_MS];
  for (root of parsing(markdown)) {
    if (Date.now() < pauseAt) continue;
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
    pauseAt = Date.now() + TURN_MS;
  }
  return root as Root;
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
