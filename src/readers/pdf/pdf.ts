import { SourceError } from "../../core/errors.ts";
import { cleanText } from "../../text/clean.ts";
import { glueBetween, runsOn, startsAfresh } from "../../text/lines.ts";
import type { Content, ContentBlock } from "../content.ts";
import type { SourceFile } from "../file.ts";
import { scannedFile, scannedPages } from "../messages.ts";
import type { Block } from "../passages.ts";
import type { Omission } from "../spans.ts";
import { type Box, type Drawing, median } from "./drawing.ts";
import { toFlows } from "./fragments.ts";
import { type Line, textOfLine, toLines } from "./lines.ts";
import { readDrawing } from "./page.ts";
import { readPages } from "./pdfium.ts";
import { findTables, type PdfTable } from "./tables.ts";
import { visibleGlyphs } from "./visible.ts";

// What programs put in the title field when the author gave none.
const NOT_A_TITLE = /^(Microsoft (Word|PowerPoint)|untitled|PowerPoint |無題|スライド ?\d|about:blank)|\.\w{3,4}$/i;
const PAGE_NUMBER = /^[-‐–―\s]*(?:Page )?\d{1,4}(?: ?(?:\/|of) ?\d{1,4})?[-‐–―\s]*$/;
const LONGEST_HEADING = 100;
const LARGEST_TYPE = 100;

/** What is usual in the whole document. */
interface Style {
  bodySize: number;
  /** From one baseline to the next, as a share of the font's size. */
  leading: number;
  hyphenated: Set<string>;
}

function measure(lines: Line[]): Style {
  const long = lines.filter((line) => line.cells.length === 1 && textOfLine(line).length > 30);
  const steps = long.map((line, at) => (line.y - (long[at - 1]?.y ?? Infinity)) / line.size);
  return {
    bodySize: median((long.length >= 5 ? long : lines).map(({ size }) => size)),
    leading: median(steps.filter((step) => step > 0.8 && step < 2.6)) || 1.5,
    hyphenated: new Set(
      lines.flatMap(
        (line) =>
          textOfLine(line)
            .toLowerCase()
            .match(/[a-z]{1,30}-[a-z]+/g) ?? [],
      ),
    ),
  };
}

function joinLines(text: string, next: string, style: Style): string {
  const [head, tail] = [/[A-Za-z]+-$/.exec(text.slice(-30))?.[0], /^[a-z]+/.exec(next)?.[0]];
  if (head && tail && !style.hyphenated.has(head.toLowerCase() + tail)) return text.slice(0, -1) + next;
  return text + glueBetween(text, next) + next;
}

/** Whether a line goes on with the one above, starts a line of its own, or starts a paragraph. */
function relation(line: Line, above: Line, margin: number, style: Style): "wrap" | "line" | "paragraph" {
  const [text, before] = [textOfLine(line), textOfLine(above)];
  const step = (line.y - above.y) / line.size;
  const hasEnded = /[.!?。！？]["”」）)]?$/.test(before);
  if (Math.abs(line.size - above.size) > line.size * 0.12 || step > style.leading * 1.35) return "paragraph";
  if (startsAfresh(text)) return "line";
  if (runsOn(before, text)) return "wrap";
  const isFull = margin - above.right < (margin - above.left) * 0.15 && above.right - above.left > 12 * above.size;
  if (step < 0) return isFull && !hasEnded ? "wrap" : "paragraph";
  if (hasEnded && (!isFull || line.left - above.left > line.size * 0.8)) return "paragraph";
  return isFull ? "wrap" : "line";
}

/** The right edge of the column of text around a line. */
function marginAt(lines: Line[], at: number): number {
  const line = lines[at];
  const near = lines
    .slice(Math.max(0, at - 4), at + 5)
    .filter((other) => line && other.left < line.right && Math.abs(other.size - line.size) < 1);
  return Math.max(...near.map(({ right }) => right));
}

function proseBlocks(lines: Line[], locator: string, style: Style): Block[] {
  const paragraphs: { text: string; size: number }[] = [];
  lines.forEach((line, at) => {
    const [above, open, text] = [lines[at - 1], paragraphs.at(-1), textOfLine(line)];
    const kind = above ? relation(line, above, marginAt(lines, at - 1), style) : "paragraph";
    if (!open || kind === "paragraph") paragraphs.push({ text, size: line.size });
    else open.text = kind === "wrap" ? joinLines(open.text, text, style) : `${open.text}\n${text}`;
  });
  return paragraphs.flatMap(({ text, size }): Block[] => {
    const paragraph: Block = { kind: "paragraph", text, locator };
    if (size < style.bodySize * 1.12 || text.length > LONGEST_HEADING || !/\p{L}.*[^.。]$/su.test(text))
      return [paragraph];
    // Large type is only a sign of a heading, so its words stay in the text too.
    return [
      {
        kind: "heading",
        level: LARGEST_TYPE - Math.min(Math.round(size), LARGEST_TYPE - 1),
        text: text.replaceAll("\n", " "),
      },
      paragraph,
    ];
  });
}

function withoutPageNumber(lines: Line[]): Line[] {
  return lines.filter(
    (line, at) => (at > 0 && at < lines.length - 1) || lines.length < 3 || !PAGE_NUMBER.test(textOfLine(line)),
  );
}

/** A table stands on the page where it begins. */
function pageBlocks(lines: Line[], page: number, tables: PdfTable[], style: Style): ContentBlock[] {
  const locator = `p. ${page + 1}`;
  const blocks: ContentBlock[] = [];
  let done = 0;
  for (const { regions, grid } of tables) {
    const region = regions.find((each) => each.page === page);
    if (!region) continue;
    const above = proseBlocks(lines.slice(done, region.start), locator, style);
    blocks.push(...above.filter((block) => block.kind !== "paragraph" || !grid.caption?.includes(block.text)));
    if (region === regions[0]) blocks.push({ kind: "grid", grid });
    done = region.end;
  }
  return [...blocks, ...proseBlocks(lines.slice(done), locator, style)];
}

function readPage(drawing: Drawing): { lines: Line[]; omissions: Omission[]; isScan: boolean } {
  const { glyphs, omissions } = visibleGlyphs(drawing);
  const flows = toFlows(glyphs, drawing.rules);
  if (flows.some(({ fragments }) => fragments.some(({ isStruck }) => isStruck))) omissions.push("struck");
  const lines = flows.flatMap((flow, at) => withoutPageNumber(toLines(flow, at > 0)));
  const sizeOf = ({ left, top, right, bottom }: Box): number => (right - left) * (bottom - top);
  const isScan =
    lines.length === 0 && drawing.areas.some((area) => area.isPicture && sizeOf(area) > sizeOf(drawing.page) / 2);
  return { lines, omissions, isScan };
}

export async function readPdf(file: SourceFile): Promise<Content> {
  const { title, pages } = await readPages(file, (...page) => readPage(readDrawing(...page)));
  const lines = pages.map((page) => page.lines);
  if (lines.every(({ length }) => length === 0)) throw scannedFile.error(SourceError, { file: file.name });
  const [style, tables] = [measure(lines.flat()), findTables(lines)];
  const scans = pages.flatMap(({ isScan }, at) => (isScan ? at + 1 : [])).join(", ");
  return {
    title: NOT_A_TITLE.test(title) ? undefined : cleanText(title).trim(),
    blocks: lines.flatMap((page, at) => pageBlocks(page, at, tables, style)),
    omissions: pages.flatMap(({ omissions }) => omissions),
    notes: scans ? [scannedPages.notice("en", { file: file.name, pages: scans })] : [],
  };
}
