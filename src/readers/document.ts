import { SourceError } from "../core/errors.ts";
import type { Link, SourceDocument, SourceRef } from "../core/passage.ts";
import type { Content } from "./content.ts";
import { withoutCredentials } from "./credentials/content.ts";
import { formatOfName, type SourceFile } from "./file.ts";
import { notesOf, readContent } from "./formats.ts";
import { emptyFile } from "./messages.ts";
import { type Block, toPassages } from "./passages.ts";
import { gridBlocks, withWholeTable } from "./table-blocks.ts";
import { readMarkdown } from "./text/markdown.ts";

/** Whether a file of this name, found in a folder, is worth reading. */
export function isReadable(fileName: string): boolean {
  return formatOfName(fileName) !== undefined;
}

/** With its tables typed and its credentials masked. */
function prepared(content: Content, name: string): Content<Block> {
  const blocks = content.blocks.flatMap((block): Block[] => (block.kind === "grid" ? gridBlocks(block.grid) : [block]));
  return withoutCredentials({ ...content, blocks, notes: notesOf(content, name) }, name);
}

function toDocument(content: Content<Block>, uri: string, title: string): SourceDocument {
  const source: SourceRef = { uri, title };
  if (content.publishedAt) source.publishedAt = content.publishedAt;
  const links = new Map<string, Link>();
  for (const link of content.links ?? []) if (!links.get(link.url)?.text) links.set(link.url, link);
  const blocks = content.blocks.map(withWholeTable);
  const tables = new Set(blocks.flatMap((block) => (block.kind === "table" && block.whole?.table) || []));
  return {
    source,
    passages: toPassages(source, blocks),
    links: [...links.values()],
    tables: [...tables],
    notes: content.notes,
  };
}

/** Reads a file or a download into passages. Throws a SourceError that says why it cannot be read. */
export async function readDocument(file: SourceFile): Promise<SourceDocument> {
  const content = prepared(await readContent(file), file.name);
  const heading = content.blocks.slice(0, 5).find((block) => block.kind === "heading");
  const document = toDocument(content, file.uri, content.title || heading?.text || file.name);
  if (document.passages.length > 0) return document;
  throw emptyFile.error(SourceError, { file: file.name });
}

/** Reads Markdown or plain text that is already in memory. */
export function documentFromText({ title, text, uri }: { title: string; text: string; uri: string }): SourceDocument {
  return toDocument(prepared(readMarkdown(text.replace(/\r\n?/g, "\n"), title), title), uri, title);
}
