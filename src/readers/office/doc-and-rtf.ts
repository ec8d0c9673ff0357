import { type Block, type Format, type Inline, type List, toDocument } from "@firecrawl/anydoc";
import { SourceError } from "../../core/errors.ts";
import type { Content } from "../content.ts";
import { type Counting, writeCount } from "../counters.ts";
import { damaged, locked, type SourceFile } from "../file.ts";
import { unsupportedFormat } from "../messages.ts";
import { joinedSpans, type Part, toContent } from "../parts.ts";
import { type StyledSpan, UNREAD_OBJECT, webAddress } from "../spans.ts";

// anydoc reads both formats, but of a text's style it reports only bold, italic and strike-through. We have no use for
// the first two, so each file is restyled before it is read: then bold means hidden, and italic means raised.

const COUNTINGS: Record<string, Counting> = { lowerAlpha: "a", upperAlpha: "A", lowerRoman: "i", upperRoman: "I" };

function spansOf(inlines: Inline[] = [], url?: string): StyledSpan[] {
  return inlines.flatMap(({ kind, text = "", style, content, target, noteId }): StyledSpan[] => {
    if (content) return spansOf(content, webAddress(target?.value));
    const omitted = style?.bold ? "hidden" : style?.strike ? "struck" : undefined;
    const span: StyledSpan = {
      text: `${kind}` === "lineBreak" ? "\n" : text,
      omitted,
      raised: style?.italic,
      url,
      note: noteId,
    };
    return text.includes("[…]") ? [span, ...UNREAD_OBJECT.filter((each) => each.omitted)] : [span];
  });
}

function listParts({ marker, start, items }: List): Part[] {
  return items.flatMap(({ blocks, markerLabel }, at) => {
    const parts = partsOf(blocks);
    const number = `${marker}` === "bullet" ? "" : (markerLabel ?? `${writeCount(start + at, COUNTINGS[marker])}.`);
    if (parts[0]?.kind === "paragraph") parts[0].marker = number;
    return parts;
  });
}

function partsOf(blocks: Block[]): Part[] {
  return blocks.flatMap(({ content, level, text, list, table, blocks: inner }): Part[] => {
    if (list) return listParts(list);
    if (inner) return partsOf(inner);
    if (!table) return [{ kind: "paragraph", spans: text ? [{ text }] : spansOf(content), level }];
    const rows = table.grid.map((slots) =>
      slots.flatMap(({ cell }) =>
        cell ? { parts: partsOf(cell.blocks), columns: cell.colSpan, rows: cell.rowSpan } : [],
      ),
    );
    return [{ kind: "table", rows }];
  });
}

async function read(file: SourceFile, restyled: Uint8Array, format: "doc" | "rtf"): Promise<Content> {
  const { blocks, notes } = await toDocument(restyled, format as Format).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === "unsupported") throw unsupportedFormat.error(SourceError, { file: file.name }, cause);
    throw cause.code === "encrypted" ? locked(file) : damaged(file, format.toUpperCase(), cause);
  });
  return toContent(partsOf(blocks), new Map(notes.map((note) => [note.id, joinedSpans(partsOf(note.blocks))])));
}

export async function readDoc(file: SourceFile): Promise<Content> {
  const { bytes, omissions } = (await import("./restyle-doc.ts")).restyleDoc(file);
  const content = await read(file, bytes, "doc");
  content.omissions?.push(...omissions);
  return content;
}

export async function readRtf(file: SourceFile): Promise<Content> {
  return read(file, (await import("./restyle-rtf.ts")).restyleRtf(file.bytes), "rtf");
}
