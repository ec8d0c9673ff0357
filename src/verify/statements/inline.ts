import type { Nodes, PhrasingContent } from "mdast";
import { wraps } from "../../text/lines.ts";
import type { Span } from "../../text/spans.ts";
import { findAddresses } from "../links.ts";
import { CITATION, namesIn } from "./citations.ts";

/** One visible character, with the Markdown that stands for it. */
export interface VisibleChar extends Span {
  char: string;
  /** It lies inside emphasis, a link or code that goes on after it, so the Markdown cannot be cut here. */
  glued?: boolean;
  cites?: string[];
  links?: string[];
}

/** A Markdown text and the addresses of its link definitions. */
export interface MarkdownSource {
  markdown: string;
  definitions: ReadonlyMap<string, string>;
}

const ENTITY = /&#?\w{1,32};/y;
const LINE_IN_VIEW = 100;
const WIDE = /[^\p{Script=Latin}\p{ASCII}]/u;

export function spanOf({ position }: Nodes): [number, number] {
  return [position?.start.offset ?? 0, position?.end.offset ?? 0];
}

export function textOf(glyphs: readonly VisibleChar[]): string {
  return glyphs.map(({ char }) => char).join("");
}

function shownBy(node: PhrasingContent): string {
  if (node.type === "break") return "\n";
  if (node.type === "footnoteReference") return `[^${node.label ?? node.identifier}]`;
  if (node.type === "html" && /^<br ?\/?>$/i.test(node.value)) return " ";
  if ("alt" in node) return node.alt || " ";
  return "value" in node ? node.value.replace(/[\r\n]/g, " ") : " ";
}

function addressOf(node: PhrasingContent, page: MarkdownSource): string | undefined {
  if (node.type === "linkReference" || node.type === "imageReference") return page.definitions.get(node.identifier);
  if (node.type !== "link" && node.type !== "image") return undefined;
  // A bare address runs on into Japanese text, which has no spaces to end it.
  const [start] = spanOf(node);
  const isBare = !node.position || !"[<!".includes(page.markdown[start] ?? "");
  return isBare ? (findAddresses(node.url)[0] ?? node.url) : node.url;
}

/** Whether the line that ends here is complete without a full stop, as a title or an item of plain text is. */
function standsAlone(markdown: string, lineEnd: number): boolean {
  const line =
    markdown
      .slice(Math.max(0, lineEnd - LINE_IN_VIEW), lineEnd)
      .split("\n")
      .at(-1) ?? "";
  return !wraps(line, markdown.slice(lineEnd + 1, lineEnd + LINE_IN_VIEW).replace(/^[ \t>]*(?:[*_]{1,3}(?! ))?/, ""));
}

/** Walks a text node's value beside its Markdown, which may hold escapes, entities and a block's indentation. */
function alignText(value: string, markdown: string, from: number, glyphs: VisibleChar[]): number {
  let at = from;
  for (let index = 0; index < value.length; index++) {
    const char = value[index] as string;
    ENTITY.lastIndex = at;
    const entity = ENTITY.exec(markdown)?.[0];
    const isEntity = entity !== undefined && !value.startsWith(entity, index);
    const skipped = isEntity ? entity.length - 1 : markdown.slice(at, at + 80).indexOf(char);
    const end = at + skipped + 1;
    const start = isEntity || markdown[at] === "\\" ? at : Math.max(at, end - 1);
    const isBreak = char === "\n" || char === "\r";
    const joinsWide = isBreak && WIDE.test(value[index - 1] ?? "") && WIDE.test(value[index + 1] ?? "");
    if (char === "\n" && standsAlone(markdown, end - 1)) glyphs.push({ char, start, end });
    else if (!joinsWide) glyphs.push({ char: isBreak ? " " : char, start, end });
    at = end;
  }
  return at;
}

/** [1](address) is a citation mark, and keeps its brackets so that it is not read as a figure. */
function isNumberedCitation(glyphs: readonly VisibleChar[], next = ""): boolean {
  return glyphs.length < 3 && /^\d+$/.test(textOf(glyphs)) && !/[\p{L}%]/u.test(next);
}

function flatten(nodes: readonly PhrasingContent[], page: MarkdownSource, from: number, glyphs: VisibleChar[]): number {
  let at = from;
  for (const node of nodes) {
    // Addresses that GFM finds after parsing, and the text around them, have no position.
    const [start, end] = node.position ? spanOf(node) : [at, undefined];
    const first = glyphs.length;
    if (node.type === "text") {
      at = alignText(node.value, page.markdown, start, glyphs);
      at = end ?? at;
      continue;
    }
    const reached = "children" in node ? flatten(node.children, page, start, glyphs) : start;
    at = end ?? reached;
    const title = "title" in node && node.title ? ` (${node.title})` : "";
    const shown = (glyphs.length === first ? shownBy(node) : "") + title;
    for (const char of shown.split("")) glyphs.push({ char, start, end: at });

    const inside = glyphs.slice(first);
    const address = addressOf(node, page);
    if (address !== undefined && isNumberedCitation(inside, page.markdown[at])) {
      inside.unshift({ char: "[", start, end: at });
      inside.push({ char: "]", start, end: at });
      glyphs.splice(first, inside.length, ...inside);
    }
    const [head, tail] = [inside[0], inside.at(-1)] as [VisibleChar, VisibleChar];
    if (address !== undefined) head.links = [...(head.links ?? []), address];
    const isBare = node.type === "link" && !"[<".includes(page.markdown[start] ?? "");
    if (!isBare) for (const glyph of inside.slice(0, -1)) glyph.glued = true;
    [head.start, tail.end] = [start, at];
  }
  return at;
}

/** Takes the marks out of the text and hangs what they cite on the character before them. */
function absorbCitations(glyphs: readonly VisibleChar[], markdown: string): VisibleChar[] {
  const kept: VisibleChar[] = [];
  let next = 0;
  for (const { 0: mark, index } of textOf(glyphs).matchAll(CITATION)) {
    const marked = glyphs.slice(index, index + mark.length);
    const [first, last] = [marked[0], marked.at(-1)] as [VisibleChar, VisibleChar];
    if (markdown[first.start] === "\\") continue;
    while (next < index) kept.push(glyphs[next++] as VisibleChar);
    next += mark.length;
    while (kept.length > 1 && kept.at(-1)?.char === " " && !kept.at(-1)?.links) kept.pop();
    if (kept.length === 0) kept.push({ ...first, char: " ", links: [] });
    const host = kept.at(-1) as VisibleChar;
    host.cites ??= [];
    host.cites.push(...namesIn(mark));
    host.links = [...(host.links ?? []), ...marked.flatMap(({ links = [] }) => links)];
    [host.end, host.glued] = [last.end, last.glued];
    if (/\w/.test(glyphs[next]?.char ?? "") && /[!-~]/.test(host.char))
      kept.push({ char: " ", start: last.end, end: last.end });
  }
  return kept.concat(glyphs.slice(next));
}

/** What a paragraph, heading or cell shows, character by character. */
export function glyphsOf(node: Nodes & { children: PhrasingContent[] }, page: MarkdownSource): VisibleChar[] {
  const glyphs: VisibleChar[] = [];
  flatten(node.children, page, spanOf(node)[0], glyphs);
  return absorbCitations(glyphs, page.markdown);
}
