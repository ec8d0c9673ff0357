import type { Notice } from "../core/result.ts";
import type { Content, ContentBlock } from "./content.ts";
import { decodeText } from "./encoding.ts";
import { blame, encodingOf, formatOf, type SourceFile } from "./file.ts";
import { attachmentsLeftOut, textLeftOut } from "./messages.ts";
import { readMarkdownFile, readText } from "./text/markdown.ts";

/** Mail that is attached to mail is followed this far. */
const DEEPEST_MAIL = 3;

async function readSpreadsheet(file: SourceFile, format: "csv" | "workbook"): Promise<Content> {
  const { grids, notes } =
    format === "workbook"
      ? await (await import("./workbook/workbook.ts")).readWorkbookGrids(file)
      : { grids: [(await import("./delimited.ts")).readDelimitedGrid(file, encodingOf(file), {})], notes: [] };
  const blocks = grids.flatMap((grid): ContentBlock[] => [
    { kind: "heading", level: 1, text: grid.name ?? "" },
    { kind: "grid", grid },
  ]);
  return { title: file.name, blocks, notes: [...notes, ...grids.flatMap((grid) => grid.notes ?? [])] };
}

/** A place in an attachment is no place in the mail, so it carries the attachment's name. */
function attached(block: ContentBlock, name: string): ContentBlock {
  const within = (locator: string | undefined): string => (locator ? `${name}, ${locator}` : name);
  if (block.kind === "heading") return block;
  if (block.kind === "paragraph") return { ...block, locator: within(block.locator) };
  if (block.kind === "table") return { ...block, locate: (...rows) => within(block.locate(...rows)) };
  return { ...block, grid: { ...block.grid, locate: (...rows) => within(block.grid.locate(...rows)) } };
}

async function readMail(file: SourceFile, depth: number): Promise<Content> {
  const { body, attachments, unread } = await (await import("./mail.ts")).openMail(file);
  let { blocks, links = [], notes = [] } = body;
  for (const attachment of attachments) {
    const content = depth < DEEPEST_MAIL && (await readFormat(attachment, undefined, depth + 1).catch(() => undefined));
    if (!content) {
      unread.push(attachment.name);
      continue;
    }
    const heading: ContentBlock = { kind: "heading", level: 0, text: "" };
    blocks = [...blocks, heading, ...content.blocks.map((block) => attached(block, attachment.name))];
    links = [...links, ...(content.links ?? [])];
    notes = [...notes, ...notesOf(content, attachment.name)];
  }
  if (unread.length > 0) notes.push(attachmentsLeftOut.notice("en", { file: file.name, names: unread }));
  return { ...body, blocks, links, notes };
}

async function readFormat(file: SourceFile, encoding: string | undefined, depth: number): Promise<Content> {
  const format = formatOf(file);
  switch (format) {
    case "markdown":
      return readMarkdownFile(decodeText(file, encoding ?? encodingOf(file)), file.name);
    case "text":
      return readText(decodeText(file, encoding ?? encodingOf(file)));
    case "html":
      return (await import("./html/html.ts")).readHtml(file, encoding);
    case "pdf":
      return (await import("./pdf/pdf.ts")).readPdf(file);
    case "docx":
      return (await import("./office/docx.ts")).readDocx(file);
    case "odt":
      return (await import("./office/odt.ts")).readOdt(file);
    case "doc":
      return (await import("./office/doc-and-rtf.ts")).readDoc(file);
    case "rtf":
      return (await import("./office/doc-and-rtf.ts")).readRtf(file);
    case "pptx":
      return (await import("./office/pptx.ts")).readPptx(file);
    case "mail":
      return readMail(file, depth);
    case "json":
      return (await import("./json.ts")).readJson(file);
    default:
      return readSpreadsheet(file, format);
  }
}

/** What a file of any format shows. Throws a SourceError that says why it cannot be read. */
export function readContent(file: SourceFile, encoding?: string): Promise<Content> {
  return readFormat(file, encoding, 0).catch((error) => blame(file, error));
}

/** All that the user should know of how a file was read. */
export function notesOf({ omissions = [], notes = [] }: Content<unknown>, file: string): Notice[] {
  const kinds = [...new Set(omissions)].sort();
  return kinds.length > 0 ? [textLeftOut.notice("en", { file, kinds }), ...notes] : notes;
}
