import type { Nodes, Paragraph, Table } from "mdast";
import { distinctBy } from "../../core/lists.ts";
import { mapInTurns } from "../../core/waiting.ts";
import { parseMarkdown, parseMarkdownInTurns } from "../../text/markdown.ts";
import { splitSentences } from "../../text/sentences.ts";
import { addressKey, findAddresses } from "../links.ts";
import type { Statement } from "../types.ts";
import { citedLabels, stripCitations } from "./citations.ts";
import { glyphsOf, type MarkdownSource, spanOf, textOf, type VisibleChar } from "./inline.ts";

type Piece = Omit<Statement, "context">;

/** A list that starts above this shows a figure, not a place in the list. */
const HIGHEST_LIST_NUMBER = 200;
const LONGEST_QUOTATION = 1000;
const LONGEST_CONTEXT = 600;
const LABEL = /^[A-Za-z&-]+(?: [A-Za-z&-]+){0,3}$|^[\p{sc=Han}\p{sc=Katakana}ーのなと・]{1,12}$|^まとめ$/u;
const ATTRIBUTE_ADDRESS = /\b(?:href|src)\s?=\s?["']?([^\s"'>]{1,2000})/gi;

/** Every node in the order of the text, without recursion: a text may nest thousands of quotes. */
function* walk(root: Nodes, enters: (node: Nodes) => boolean = () => true): Generator<Nodes> {
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    yield node;
    if ("children" in node && enters(node)) for (const child of node.children.toReversed()) stack.push(child);
  }
}

function linksIn(text: string, marked: readonly string[] = []): string[] {
  const attributes = [...text.matchAll(ATTRIBUTE_ADDRESS)].map(([, address = ""]) => address);
  const all = [...marked, ...findAddresses(text), ...attributes];
  return distinctBy(all, addressKey);
}

function pieceOf(glyphs: readonly VisibleChar[], form: Statement["form"]): Piece {
  const shown = glyphs.filter(({ char, links, cites }) => char.trim() || links || cites);
  const text = textOf(glyphs).replace(/\s+/g, " ").trim();
  return {
    text,
    span: [shown[0]?.start ?? 0, shown.at(-1)?.end ?? 0],
    form,
    cites: [...new Set(shown.flatMap(({ cites = [] }) => cites))],
    links: linksIn(
      text,
      shown.flatMap(({ links = [] }) => links),
    ),
  };
}

function literalPiece(text: string, span: [number, number], form: Statement["form"]): Piece {
  return { text: stripCitations(text).trim(), span, form, cites: citedLabels(text), links: linksIn(text) };
}

function sentencesOf(paragraph: Paragraph, page: MarkdownSource): Piece[] {
  const glyphs = glyphsOf(paragraph, page);
  const isImage = paragraph.children[0]?.type.startsWith("image") && paragraph.children.length === 1;
  const text = textOf(glyphs);
  // Writers use a line in bold as a heading.
  const isLabel = paragraph.children[0]?.type === "strong" && paragraph.children.length === 1 && LABEL.test(text);
  if (isImage || isLabel) return [pieceOf(glyphs, "caption")];

  const pieces: Piece[] = [];
  let start = 0;
  let quoteMarks = 0;
  for (const { text: sentence, end } of splitSentences(text).slice(0, -1)) {
    // A quotation of several sentences stays whole, or its halves would pass for plain wording.
    quoteMarks += sentence.match(/["“”]/g)?.length ?? 0;
    const inQuotation = quoteMarks % 2 === 1 && /["”]/.test(text.slice(end, end + LONGEST_QUOTATION));
    if (inQuotation || glyphs[end - 1]?.glued) continue;
    pieces.push(pieceOf(glyphs.slice(start, end), "sentence"));
    [start, quoteMarks] = [end, 0];
  }
  return [...pieces, pieceOf(glyphs.slice(start), "sentence")];
}

function joined(parts: readonly Piece[], text: string, node: Nodes, form: Statement["form"]): Piece {
  const all = (field: "cites" | "links"): string[] => [...new Set(parts.flatMap((part) => part[field]))];
  return { text, span: spanOf(node), form, cites: all("cites"), links: all("links") };
}

function rowsOf(table: Table, page: MarkdownSource): Piece[] {
  const rows = table.children.map((row) => row.children.map((cell) => pieceOf(glyphsOf(cell, page), "row")));
  return table.children.map((row, index) => {
    const parts = rows[index] ?? [];
    if (index === 0)
      return joined(
        parts,
        parts
          .map(({ text }) => text)
          .filter(Boolean)
          .join("; "),
        row,
        "header",
      );
    const cells = parts.map(({ text }, column) => ({ header: rows[0]?.[column]?.text ?? "", text }));
    const labelled = cells.filter(({ text }) => text).map(({ header, text }) => (header ? `${header}: ${text}` : text));
    return { ...joined(parts, labelled.join("; "), row, "row"), cells };
  });
}

function piecesOf(node: Nodes, page: MarkdownSource): Piece[] {
  const [start] = spanOf(node);
  switch (node.type) {
    case "paragraph":
      return sentencesOf(node, page);
    case "heading":
      return [pieceOf(glyphsOf(node, page), "heading")];
    case "table":
      return rowsOf(node, page);
    case "code":
      return [literalPiece([node.lang, node.meta, node.value].filter(Boolean).join("\n"), spanOf(node), "code")];
    case "html":
      return [literalPiece(node.value, spanOf(node), "sentence")];
    case "definition": {
      const piece = literalPiece(node.title ?? "", spanOf(node), "definition");
      return [{ ...piece, links: linksIn(piece.text, [node.url]), defines: node.label ?? node.identifier }];
    }
    case "footnoteDefinition": {
      const parts = node.children.flatMap((child) => piecesUnder(child, page));
      const text = parts.map((part) => part.text).join(" ");
      return [{ ...joined(parts, text, node, "definition"), defines: node.label ?? node.identifier }];
    }
    case "list": {
      const number = String(node.start);
      if ((node.start ?? 0) <= HIGHEST_LIST_NUMBER) return [];
      return [literalPiece(number, [start, start + number.length + 1], "sentence")];
    }
    default:
      return [];
  }
}

function piecesUnder(root: Nodes, page: MarkdownSource): Piece[] {
  const holdsBlocks = ({ type }: Nodes): boolean => ["root", "blockquote", "list", "listItem"].includes(type);
  return [...walk(root, holdsBlocks)].flatMap((node) => piecesOf(node, page));
}

/** The parser skips a byte-order mark without counting it; a line break in its place keeps the offsets. */
const withoutMark = (markdown: string): string => markdown.replace(/^\uFEFF/, "\n");

/** Cuts a Markdown text into statements, in order. Whatever the text shows or links to lies in one of them. */
export function splitStatements(markdown: string): Statement[] {
  const root = parseMarkdown(withoutMark(markdown));
  return inContext(piecesUnder(root, pageOf(root, markdown)));
}

/** The same for a text of any length, with turns for other work. */
export async function splitStatementsInTurns(markdown: string, signal: AbortSignal): Promise<Statement[]> {
  const root = await parseMarkdownInTurns(withoutMark(markdown), signal);
  const page = pageOf(root, markdown);
  return inContext((await mapInTurns(root.children, signal, (block) => piecesUnder(block, page))).flat());
}

function pageOf(root: Nodes, markdown: string): MarkdownSource {
  const definitions = new Map<string, string>();
  for (const node of walk(root)) {
    if (node.type === "definition" && !definitions.has(node.identifier)) definitions.set(node.identifier, node.url);
  }
  return { markdown, definitions };
}

function inContext(pieces: readonly Piece[]): Statement[] {
  let [heading, before] = ["", ""];
  return pieces
    .filter(({ text, links, cites }) => text || links.length + cites.length > 0)
    .map((piece) => {
      if (piece.form === "heading") [heading, before] = ["", ""];
      const statement = { ...piece, context: [heading, before].filter(Boolean).join("\n") };
      if (piece.form === "heading") heading = piece.text.slice(0, LONGEST_CONTEXT);
      else if (piece.form === "sentence") before = piece.text.slice(0, LONGEST_CONTEXT);
      return statement;
    });
}

/** A line of plain text as one statement. */
export function statementOf(text: string, form: Statement["form"]): Statement {
  return { text, span: [0, text.length], form, cites: [], links: findAddresses(text), context: "" };
}
