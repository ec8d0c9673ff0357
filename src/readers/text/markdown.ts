import type { Link } from "../../core/passage.ts";
import { isTableRule } from "../../text/lines.ts";
import type { Content } from "../content.ts";
import type { Block } from "../passages.ts";
import { unwrap } from "./wrapping.ts";

const HEADING = /^ {0,3}(#{1,6})[ \t]+(\S.*)$/;
const FENCE = /^\s*(```|~~~)/;
const RULE = /^ {0,3}(={3,}|-{3,}|\*{3,}|_{3,})\s*$/;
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

function readBlocks(lines: string[], from: number): Block[] {
  const blocks: Block[] = [];
  let start = from;

  function endParagraph(end: number): void {
    if (end > start)
      blocks.push({ kind: "paragraph", text: unwrap(lines.slice(start, end)), locator: `L${start + 1}` });
  }

  function indexAfter(at: number, ends: (line: string) => boolean): number {
    let end = at + 1;
    while (end < lines.length && !ends(lines[end] ?? "")) end++;
    return end;
  }

  /** Each of these returns the first line after what it read. */
  function readCode(at: number, fence: string): number {
    const end = indexAfter(at, (line) => line.trimStart().startsWith(fence)) + 1;
    blocks.push({ kind: "paragraph", text: lines.slice(at, end).join("\n"), locator: `L${at + 1}` });
    return end;
  }

  function readTable(rule: number): number {
    const end = indexAfter(rule, (line) => !line.includes("|"));
    const before = blocks.at(-1);
    const hasCaption = before?.kind === "paragraph" && before.text.length <= LONGEST_CAPTION;
    if (end === rule + 1) {
      blocks.push({ kind: "paragraph", text: lines[rule - 1] ?? "", locator: `L${rule}` });
      return end;
    }
    if (hasCaption) blocks.pop();
    blocks.push({
      kind: "table",
      head: `${hasCaption ? `${before.text}\n\n` : ""}${lines[rule - 1]}\n${lines[rule]}`,
      rows: lines.slice(rule + 1, end),
      locate: (first) => `L${rule + 2 + first}`,
    });
    return end;
  }

  for (let at = from; at < lines.length; at = Math.max(at + 1, start)) {
    const line = lines[at] ?? "";
    // Most lines are prose, which its first character gives away.
    if (/^[^\s#`~=*_|:-]/.test(line)) continue;
    const heading = HEADING.exec(line);
    const fence = FENCE.exec(line)?.[1];
    const rule = RULE.exec(line)?.[1];
    if (at > start && isTableRule(line)) {
      endParagraph(at - 1);
      start = readTable(at);
    } else if (rule && /^[=-]/.test(rule) && at === start + 1 && (lines[start] ?? "").length <= LONGEST_CAPTION) {
      blocks.push({ kind: "heading", level: rule.startsWith("=") ? 1 : 2, text: plainHeading(lines[start] ?? "") });
      start = at + 1;
    } else if (heading || fence || rule || line.trim() === "") {
      endParagraph(at);
      if (heading)
        blocks.push({ kind: "heading", level: heading[1]?.length ?? 1, text: plainHeading(heading[2] ?? "") });
      start = fence ? readCode(at, fence) : at + 1;
    }
  }
  endParagraph(lines.length);
  return blocks;
}

/** Reads Markdown or plain text line by line, leaving its words and inline marks as they are. */
export function readMarkdown(text: string): Content {
  const lines = text.split("\n");
  const { fields, length } = readFrontMatter(lines);
  return {
    title: fields.get("title"),
    publishedAt: /^\d{4}-\d\d(-\d\d)?/.exec(fields.get("date") ?? fields.get("published") ?? "")?.[0],
    blocks: readBlocks(lines, length),
    links: findLinks(text),
  };
}
