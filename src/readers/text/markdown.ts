import { SourceError } from "../../core/errors.ts";
import type { Link } from "../../core/passage.ts";
import { cleanText } from "../../text/clean.ts";
import { isTableRule, unwrap } from "../../text/lines.ts";
import type { Content, ContentBlock } from "../content.ts";
import { parsePage } from "../html/page.ts";
import { pageParts } from "../html/parts.ts";
import { DEEPEST } from "../markup.ts";
import { nestedTooDeep } from "../messages.ts";
import { omissionsIn, toContent } from "../parts.ts";
import { type Omission, shownText } from "../spans.ts";
import { hasInlineMarkup, isTooDeep, markdownSpans } from "./inline.ts";

const HEADING = /^ {0,3}(#{1,6})[ \t]+(\S.*)$/;
const FENCE = /^\s*(```|~~~)/;
const RULE = /^ {0,3}(={3,}|-{3,}|\*{3,}|_{3,})\s*$/;
const HTML_BLOCK = /^ {0,3}<(?:!--|(table|div|p|[ou]l|h[1-6]|del|style|script)(?=[\s>]|$))/i;
const NUMBERED = /^( {0,3})(\d{1,3})([.)] )/;
const LINK = /(?:(?<!!)\[([^[\]\n]{1,200})\]\()?(https?:\/\/(?:[\w\-.~:/?#@!$&*+,;=%]|\([\w\-.%]*\))+)/g;
const LONGEST_CAPTION = 120;

function plainHeading(text: string): string {
  return text
    .trim()
    .replace(/\s#+$/, "")
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(/\*\*|`/g, "")
    .trim();
}

function readFrontMatter(lines: string[]): { fields: Map<string, string>; length: number } {
  const fields = new Map<string, string>();
  const end = lines[0] === "---" && /^[\w-]+:/.test(lines[1] ?? "") ? lines.indexOf("---", 1) : -1;
  for (const line of lines.slice(0, end + 1)) {
    const [, key, value] = /^(\w+):\s*["']?(.*?)["']?$/.exec(line.trimEnd()) ?? [];
    if (key && value) fields.set(key.toLowerCase(), value);
  }
  return { fields, length: end + 1 };
}

function findLinks(text: string): Link[] {
  if (!text.includes("://")) return [];
  return Array.from(text.matchAll(LINK), ([, label, url = ""]) => ({
    url: label ? url : url.replace(/[.,;:!?*]+$/, ""),
    text: label ?? "",
  }));
}

/** Reads line by line, which is many times faster than building a syntax tree, and cannot recurse. */
class LineReader {
  readonly blocks: ContentBlock[] = [];
  readonly omissions = new Set<Omission>();
  readonly #lines: string[];
  /** The file's name, if it is Markdown. In plain text, marks and tags are themselves. */
  readonly #markdownFile: string | undefined;
  readonly #notes: Set<string>;
  readonly #unclosed = new Set<string>();
  /** The numbered list that is open: its last number as written, and as shown. */
  #list: { written: string; shown: number } | undefined;

  constructor(lines: string[], markdownFile: string | undefined) {
    this.#lines = lines;
    this.#markdownFile = markdownFile;
    this.#notes = new Set(lines.flatMap((line) => (line.startsWith("[^") && /^\[\^([^\]]+)\]:/.exec(line)?.[1]) || []));
  }

  #shown(text: string): string {
    if (this.#markdownFile === undefined || !hasInlineMarkup(text)) return text;
    const spans = markdownSpans(text, this.#markdownFile, this.#notes);
    for (const omission of omissionsIn(spans)) this.omissions.add(omission);
    return spans.length > 1 ? shownText(spans) : text;
  }

  /** Items that are all written "1." are shown counted. */
  #counted(line: string, at: number): string {
    const [, indent = "", written, stop] = NUMBERED.exec(line) ?? [];
    if (!written || indent.length > 1) {
      if (at === 0 && !/^\s/.test(line)) this.#list = undefined;
      return line;
    }
    this.#list = { written, shown: this.#list?.written === written ? this.#list.shown + 1 : Number(written) };
    return line.replace(NUMBERED, `${indent}${this.#list.shown}${stop}`);
  }

  #addParagraph(start: number, end: number): void {
    if (end <= start) return;
    const lines = this.#lines.slice(start, end);
    const text = this.#shown(unwrap(this.#markdownFile === undefined ? lines : lines.map(this.#counted, this)));
    if (text) this.blocks.push({ kind: "paragraph", text, locator: `L${start + 1}` });
  }

  #addHeading(level: number, text: string): void {
    this.#list = undefined;
    this.blocks.push({ kind: "heading", level, text: plainHeading(this.#shown(text)) });
  }

  #indexFrom(from: number, ends: (line: string) => boolean): number {
    let end = from;
    while (end < this.#lines.length && !ends(this.#lines[end] ?? "")) end++;
    return end;
  }

  /** Each of these returns the first line after what it read. */
  #readCode(at: number, fence: string): number {
    const end = this.#indexFrom(at + 1, (line) => line.trimStart().startsWith(fence)) + 1;
    this.blocks.push({ kind: "paragraph", text: this.#lines.slice(at, end).join("\n"), locator: `L${at + 1}` });
    return end;
  }

  #readTable(rule: number): number {
    const end = this.#indexFrom(rule + 1, (line) => !line.includes("|"));
    const [header = "", line, ...rows] = this.#lines.slice(rule - 1, end).map((row) => this.#shown(row));
    if (rows.length === 0) {
      this.blocks.push({ kind: "paragraph", text: header, locator: `L${rule}` });
      return end;
    }
    const before = this.blocks.at(-1);
    const hasCaption = before?.kind === "paragraph" && before.text.length <= LONGEST_CAPTION;
    if (hasCaption) this.blocks.pop();
    const head = `${hasCaption ? `${before.text}\n\n` : ""}${header}\n${line}`;
    this.blocks.push({ kind: "table", head, rows, locate: (first) => `L${rule + 2 + first}` });
    return end;
  }

  /** Where HTML that starts on this line ends. A `div` that merely wraps Markdown ends at a blank line. */
  #endOfHtml(at: number): number | undefined {
    const opening = this.#markdownFile === undefined ? null : HTML_BLOCK.exec(this.#lines[at] ?? "");
    if (!opening) return undefined;
    const [line = "", tag] = [opening.input, opening[1]?.toLowerCase()];
    if (tag === "del" && line.trim().length > "<del>".length) return undefined;
    if (/^(?:div|p|h\d)$/.test(tag ?? "") && !/hidden|none/.test(line))
      return this.#indexFrom(at, (each) => !each.trim());
    const closing = tag ? `</${tag}>` : "-->";
    const last = this.#unclosed.has(closing)
      ? Infinity
      : this.#indexFrom(at, (each) => each.toLowerCase().includes(closing));
    if (last < this.#lines.length) return last + 1;
    this.#unclosed.add(closing);
    return undefined;
  }

  #readHtml(at: number, end: number): number {
    const html = this.#lines.slice(at, end).join("\n");
    const parts = pageParts(parsePage(html, { name: this.#markdownFile ?? "", uri: "" }));
    const { blocks, omissions = [] } = toContent(parts.map((part) => ({ ...part, locator: `L${at + 1}` })));
    for (const block of blocks) this.blocks.push(block);
    for (const omission of omissions) this.omissions.add(omission);
    if (html.trimStart().startsWith("<!--")) this.omissions.add("hidden");
    return end;
  }

  read(from: number): void {
    let start = from;
    for (let at = from; at < this.#lines.length; at = Math.max(at + 1, start)) {
      const line = this.#lines[at] ?? "";
      // Most lines are prose, which its first character gives away.
      if (/^[^\s#`~=*_|:<-]/.test(line)) continue;
      const [, marks, heading = ""] = HEADING.exec(line) ?? [];
      const [fence, rule, htmlEnd] = [FENCE.exec(line)?.[1], RULE.exec(line)?.[1], this.#endOfHtml(at)];
      const first = this.#lines[start] ?? "";
      if (at > start && isTableRule(line)) {
        this.#addParagraph(start, at - 1);
        start = this.#readTable(at);
      } else if (rule && /^[=-]/.test(rule) && at === start + 1 && first.length <= LONGEST_CAPTION) {
        this.#addHeading(rule.startsWith("=") ? 1 : 2, first);
        start = at + 1;
      } else if (marks || fence || rule || htmlEnd || line.trim() === "") {
        this.#addParagraph(start, at);
        if (marks) this.#addHeading(marks.length, heading);
        start = fence ? this.#readCode(at, fence) : htmlEnd ? this.#readHtml(at, htmlEnd) : at + 1;
      }
    }
    this.#addParagraph(start, this.#lines.length);
  }
}

function readLines(text: string, markdownFile?: string): Content {
  const lines = cleanText(text).split("\n");
  const { fields, length } = readFrontMatter(lines);
  const reader = new LineReader(lines, markdownFile);
  reader.read(length);
  const date = ["updated", "lastmod", "date", "published"].map((name) => fields.get(name)).find(Boolean);
  return {
    title: fields.get("title"),
    publishedAt: /^\d{4}-\d\d(-\d\d)?/.exec(date ?? "")?.[0],
    blocks: reader.blocks,
    links: findLinks(text),
    omissions: [...reader.omissions],
  };
}

export function readMarkdownFile(text: string, file: string): Content {
  if (isTooDeep(text)) throw nestedTooDeep.error(SourceError, { file, limit: DEEPEST });
  return readLines(text, file);
}

export function readMarkdown(text: string, file: string): Content {
  return readLines(text, file);
}

/** Plain text is laid out much as Markdown is, but nothing in it is struck out or hidden. */
export function readText(text: string): Content {
  return readLines(text);
}
