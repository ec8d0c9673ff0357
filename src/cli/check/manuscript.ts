import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { SourceError, UsageError } from "../../core/errors.ts";
import type { Notice } from "../../core/result.ts";
import type { ContentBlock } from "../../readers/content.ts";
import { decodeText, detectEncoding } from "../../readers/encoding.ts";
import { formatOf } from "../../readers/file.ts";
import { notesOf, readContent } from "../../readers/formats.ts";
import { emptyFile } from "../../readers/messages.ts";
import { gridBlocks } from "../../readers/table-blocks.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { readBytes } from "../input.ts";

/** The text to check, as Markdown, and the way back from an offset in it to a place in the user's file. */
export interface CheckedFile {
  text: string;
  locate(offset: number): string;
  /** What was left out of the file, and so is not checked. */
  notes?: Notice[];
}

function fromText(name: string, text: string): CheckedFile {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return {
    text,
    locate(offset): string {
      const line = starts.findLastIndex((start) => start <= offset);
      return `${name}:${line + 1}:${offset - (starts[line] ?? 0) + 1}`;
    },
  };
}

/** A paragraph, heading or table, with its page or slide where the file has them. */
interface Block {
  markdown: string;
  page?: string;
}

function fromBlocks(name: string, blocks: readonly Block[]): CheckedFile {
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

function placeOf(block: ContentBlock): string | undefined {
  if (block.kind === "grid") return block.grid.locate(0, 0);
  return block.kind === "table" ? block.locate(0, 0) : block.kind === "paragraph" ? block.locator : undefined;
}

function markdownOf(block: ContentBlock): string {
  if (block.toMarkdown) return block.toMarkdown();
  if (block.kind === "grid") return gridBlocks(block.grid).map(markdownOf).join("\n\n");
  if (block.kind === "table") return [block.head.trim(), ...block.rows].join("\n");
  const lines = block.text.split("\n").map(escapeMarkdown);
  return block.kind === "heading" ? block.text && `## ${lines.join(" ")}` : lines.join("\n");
}

function blocksOf(content: readonly ContentBlock[]): Block[] {
  const blocks = content.flatMap((block, at): Block[] => {
    const next = content[at + 1];
    // A reader repeats the heading of a PDF or a slide as a paragraph.
    const isRepeated = block.kind === "heading" && next?.kind === "paragraph" && next.text === block.text;
    const markdown = isRepeated ? "" : markdownOf(block);
    return markdown
      ? [{ markdown, page: placeOf(block) ?? (block.kind === "heading" ? next && placeOf(next) : undefined) }]
      : [];
  });
  // Footnotes go last, so that paragraphs keep the numbers that they have in the file.
  const isNote = ({ markdown }: Block): number => Number(/^\[\^[^\]]+\]:/.test(markdown));
  return blocks.sort((a, b) => isNote(a) - isNote(b));
}

export async function readManuscript(path: string): Promise<CheckedFile> {
  const name = path === "-" ? "stdin" : path;
  const file = { bytes: await readBytes(path), name: basename(name), uri: pathToFileURL(name).href };
  try {
    const format = formatOf(file);
    if (format === "markdown" || format === "text") return fromText(name, decodeText(file, detectEncoding(file.bytes)));
    const content = await readContent(file);
    const blocks = blocksOf(content.blocks);
    if (blocks.length === 0) throw emptyFile.error(SourceError, { file: file.name });
    return { ...fromBlocks(name, blocks), notes: notesOf(content, file.name) };
  } catch (error) {
    throw error instanceof SourceError ? new UsageError(error.code, error.message, error.hint) : error;
  }
}
