import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { SourceError, UsageError } from "../../core/errors.ts";
import type { Link, SourceDocument } from "../../core/passage.ts";
import { readDocument } from "../../readers/document.ts";
import { decodeText, detectEncoding } from "../../readers/encoding.ts";
import { formatOf } from "../../readers/file.ts";
import { escapeMarkdown, markdownTable } from "../../text/markdown.ts";
import { readBytes } from "../input.ts";

/** The text to check, as Markdown, and the way back from an offset in it to a place in the user's file. */
export interface Manuscript {
  text: string;
  locate(offset: number): string;
}

function fromText(name: string, text: string): Manuscript {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return {
    text,
    locate(offset): string {
      const line = starts.findLastIndex((start) => start <= offset);
      return `${name}:${line + 1}:${offset - (starts[line] ?? 0) + 1}`;
    },
  };
}

/** A paragraph, heading or table, with its page where the file has pages. */
interface Block {
  markdown: string;
  page?: string;
}

function fromBlocks(name: string, blocks: readonly Block[]): Manuscript {
  let text = "";
  const starts = blocks.map(({ markdown }) => {
    const start = text.length;
    text += `${markdown}\n\n`;
    return start;
  });
  return {
    text,
    locate(offset): string {
      const index = starts.findLastIndex((start) => start <= offset);
      return `${name}:${blocks[index]?.page ?? `¶${index + 1}`}`;
    },
  };
}

/** A reader lists a document's links apart from its text. Each goes back where its words next stand. */
function withLinks(text: string, unplaced: Set<Link>): string {
  let [linked, rest] = ["", text];
  for (const link of unplaced) {
    const at = link.text && !link.text.includes("://") ? rest.indexOf(link.text) : -1;
    if (at < 0) continue;
    linked += `${rest.slice(0, at)}[${escapeMarkdown(link.text)}](<${link.url}>)`;
    rest = rest.slice(at + link.text.length);
    unplaced.delete(link);
  }
  return linked + rest;
}

/** A PDF gives a table as lines of cells with tabs between them. */
function withTables(paragraph: string): string {
  return paragraph.replace(/^(?:[^\t\n]*\t.*(?:\n|$)){2,}/gm, (lines) => {
    const rows = lines.trimEnd().split("\n");
    return `\n${markdownTable(rows.map((row) => row.split("\t").map(escapeMarkdown)))}\n\n`;
  });
}

function blocksOf({ passages, links }: SourceDocument): Block[] {
  const unplaced = new Set(links);
  return passages.flatMap(({ text, heading, locator }, index) => {
    // A PDF's heading may be its first line over again.
    const isNew = heading && heading !== passages[index - 1]?.heading && !text.startsWith(heading);
    const title = isNew ? [`## ${escapeMarkdown(heading.split(" > ").at(-1) ?? "")}`] : [];
    const paragraphs = text.split("\n\n").map((paragraph) => withLinks(withTables(paragraph), unplaced));
    const page = locator?.startsWith("p.") ? locator : undefined;
    return [...title, ...paragraphs].map((markdown) => ({ markdown, page }));
  });
}

export async function readManuscript(path: string): Promise<Manuscript> {
  const name = path === "-" ? "stdin" : path;
  const file = { bytes: await readBytes(path), name: basename(name), uri: pathToFileURL(name).href };
  try {
    const format = formatOf(file);
    if (format === "markdown" || format === "text") return fromText(name, decodeText(file, detectEncoding(file.bytes)));
    // The reader also refuses a damaged or oversized file, with the reason.
    const document = await readDocument(file);
    if (format !== "docx") return fromBlocks(name, blocksOf(document));
    const blocks = await (await import("./word.ts")).readWordBlocks(file.bytes);
    return fromBlocks(
      name,
      blocks.map((markdown) => ({ markdown })),
    );
  } catch (error) {
    throw error instanceof SourceError ? new UsageError(error.code, error.message, error.hint) : error;
  }
}
