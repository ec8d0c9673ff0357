import { SourceError } from "../../core/errors.ts";
import { cleanText } from "../../text/clean.ts";
import type { Content, ContentBlock } from "../content.ts";
import type { SourceFile } from "../file.ts";
import { scannedFile, scannedPages } from "../messages.ts";
import type { Omission } from "../spans.ts";
import type { Box, Drawing } from "./drawing.ts";
import { toFlows } from "./fragments.ts";
import { type Line, textOfLine, toLines } from "./lines.ts";
import { readDrawing } from "./page.ts";
import { readPages } from "./pdfium.ts";
import { joinAcrossPages, measure, type PageItem, proseBlocks, type Style, toProse } from "./prose.ts";
import { findTables, type PdfTable } from "./tables.ts";
import { visibleGlyphs } from "./visible.ts";

// What programs put in the title field when the author gave none.
const NOT_A_TITLE = /^(Microsoft (Word|PowerPoint)|untitled|PowerPoint |無題|スライド ?\d|about:blank)|\.\w{3,4}$/i;
const PAGE_NUMBER = /^[-‐–―\s]*(?:Page )?\d{1,4}(?: ?(?:\/|of) ?\d{1,4})?[-‐–―\s]*$/;

function withoutPageNumber(lines: Line[]): Line[] {
  return lines.filter(
    (line, at) => (at > 0 && at < lines.length - 1) || lines.length < 3 || !PAGE_NUMBER.test(textOfLine(line)),
  );
}

/** A table stands on the page where it begins. */
function pageItems(lines: Line[], page: number, tables: PdfTable[], style: Style): PageItem[] {
  const locator = `p. ${page + 1}`;
  const blocks: PageItem[] = [];
  let done = 0;
  for (const { regions, grid } of tables) {
    const region = regions.find((each) => each.page === page);
    if (!region) continue;
    const above = toProse(lines.slice(done, region.start), locator, style);
    blocks.push(...above.map((prose) => ({ ...prose, isCaption: grid.caption?.includes(prose.text) })));
    if (region === regions[0]) blocks.push({ kind: "grid", grid });
    done = region.end;
  }
  return [...blocks, ...toProse(lines.slice(done), locator, style)];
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
  const items = lines.map((page, at) => pageItems(page, at, tables, style));
  joinAcrossPages(items, style);
  const scans = pages.flatMap(({ isScan }, at) => (isScan ? at + 1 : [])).join(", ");
  return {
    title: NOT_A_TITLE.test(title) ? undefined : cleanText(title).trim(),
    blocks: items.flat().flatMap((item): ContentBlock[] => (item.kind === "prose" ? proseBlocks(item, style) : [item])),
    omissions: pages.flatMap(({ omissions }) => omissions),
    notes: scans ? [scannedPages.notice("en", { file: file.name, pages: scans })] : [],
  };
}
