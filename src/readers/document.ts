import { SourceError } from "../core/errors.ts";
import type { Link, SourceDocument, SourceRef } from "../core/passage.ts";
import { cleanText } from "../text/clean.ts";
import type { Content } from "./content.ts";
import { withoutCredentials } from "./credentials/content.ts";
import { decodeText } from "./encoding.ts";
import { blame, encodingOf, formatOf, formatOfName, type SourceFile } from "./file.ts";
import { type Block, toPassages } from "./passages.ts";
import { gridBlocks, withWholeTable } from "./table-blocks.ts";
import { readMarkdown } from "./text/markdown.ts";

/** Whether a file of this name, found in a folder, is worth reading. */
export function isReadable(fileName: string): boolean {
  return formatOfName(fileName) !== undefined;
}

async function readSpreadsheet(file: SourceFile, format: "csv" | "workbook"): Promise<Content> {
  const { grids, notes } =
    format === "workbook"
      ? await (await import("./workbook/workbook.ts")).readWorkbookGrids(file)
      : { grids: [(await import("./delimited.ts")).readDelimitedGrid(file, encodingOf(file), {})], notes: [] };
  const blocks = grids.flatMap((grid): Block[] => [
    { kind: "heading", level: 1, text: grid.name ?? "" },
    ...gridBlocks(grid),
  ]);
  return { title: file.name, blocks, notes: [...notes, ...grids.flatMap((grid) => grid.notes ?? [])] };
}

async function readContent(file: SourceFile): Promise<Content> {
  const format = formatOf(file);
  switch (format) {
    case "markdown":
    case "text":
      return readMarkdown(cleanText(decodeText(file, encodingOf(file))));
    case "html":
      return (await import("./html/html.ts")).readHtml(file);
    case "pdf":
      return (await import("./pdf/pdf.ts")).readPdf(file);
    case "docx":
      return (await import("./docx.ts")).readDocx(file);
    case "json":
      return (await import("./json.ts")).readJson(file);
    default:
      return readSpreadsheet(file, format);
  }
}

function toDocument(content: Content, uri: string, title: string): SourceDocument {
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
  const content = withoutCredentials(await readContent(file).catch((error) => blame(file, error)), file.name);
  const heading = content.blocks.slice(0, 5).find((block) => block.kind === "heading");
  const document = toDocument(content, file.uri, content.title || heading?.text || file.name);
  if (document.passages.length > 0) return document;
  throw new SourceError("empty_file", `${file.name} holds no text.`, "Check that it is the file that you meant.");
}

/** Reads Markdown or plain text that is already in memory. */
export function documentFromText({ title, text, uri }: { title: string; text: string; uri: string }): SourceDocument {
  const content = readMarkdown(cleanText(text.replace(/\r\n?/g, "\n")));
  return toDocument(withoutCredentials(content, title), uri, title);
}
