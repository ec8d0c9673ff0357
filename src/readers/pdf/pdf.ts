import { type Grid, lineOf } from "../../tables/grid.ts";
import { findSections } from "../../tables/layout.ts";
import type { Content } from "../content.ts";
import type { SourceFile } from "../file.ts";
import type { Block } from "../passages.ts";
import { glueBetween, LIST_ITEM } from "../text/wrapping.ts";
import { type Line, median, textOfLine } from "./lines.ts";
import { openPdf } from "./pages.ts";
import { captionOf, findRegions, toRows } from "./tables.ts";

// What programs put in the title field when the author gave none.
const NOT_A_TITLE = /^(Microsoft (Word|PowerPoint)|untitled|PowerPoint |無題|スライド ?\d|about:blank)|\.\w{3,4}$/i;
const PAGE_NUMBER = /^[-‐–―\s]*(?:Page )?\d{1,4}(?: ?(?:\/|of) ?\d{1,4})?[-‐–―\s]*$/;
const LONGEST_HEADING = 100;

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
  if (LIST_ITEM.test(text)) return "line";
  if (!hasEnded && (/^\p{Ll}/u.test(text) || /[,、，]$/.test(before))) return "wrap";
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
    return [{ kind: "heading", level: -Math.round(size), text: text.replaceAll("\n", " ") }, paragraph];
  });
}

/** Rows keep the page's own words, with tabs between the cells, since a cell's column is not always certain. */
function tableBlock(lines: Line[], caption: string, locator: string): Block {
  const table = toRows(lines);
  const [section] = findSections({ rows: table.rows, locate: () => locator }, {});
  const rows = lines.map((line) => textOfLine(line, "\t"));
  const headerEnd = table.starts[section?.headerEnd ?? 0] ?? 0;
  const head = [caption, ...rows.slice(0, headerEnd)].join("\n");
  return { kind: "table", head, rows: rows.slice(headerEnd), locate: () => locator };
}

function withoutPageNumber(lines: Line[]): Line[] {
  return lines.filter(
    (line, at) => (at > 0 && at < lines.length - 1) || lines.length < 3 || !PAGE_NUMBER.test(textOfLine(line)),
  );
}

function pageBlocks(lines: Line[], locator: string, style: Style): Block[] {
  const blocks: Block[] = [];
  let done = 0;
  for (const region of findRegions(lines)) {
    const caption = captionOf(lines, region);
    const above = proseBlocks(lines.slice(done, region.start), locator, style);
    blocks.push(...above.filter((block) => block.kind !== "paragraph" || !caption.includes(block.text)));
    blocks.push(tableBlock(lines.slice(region.start, region.end), caption, locator));
    done = region.end;
  }
  return [...blocks, ...proseBlocks(lines.slice(done), locator, style)];
}

export async function readPdf(file: SourceFile): Promise<Content> {
  const { title, pages } = await openPdf(file);
  const style = measure(pages.flat());
  return {
    title: NOT_A_TITLE.test(title ?? "") ? undefined : title,
    blocks: pages.flatMap((lines, at) => pageBlocks(withoutPageNumber(lines), `p. ${at + 1}`, style)),
  };
}

/** The tables of every page. One that goes on over a page's end, under the same header, is one table. */
export async function readPdfGrids(file: SourceFile): Promise<Grid[]> {
  const grids: Grid[] = [];
  let open: { grid: Grid; firstPage: number; lastPage: number } | undefined;
  for (const [at, all] of (await openPdf(file)).pages.entries()) {
    const [page, lines] = [at + 1, withoutPageNumber(all)];
    for (const region of findRegions(lines)) {
      const { rows } = toRows(lines.slice(region.start, region.end));
      const caption = captionOf(lines, region);
      const header = open?.grid.rows[0] ?? [];
      const hasSameHeader = rows[0]?.length === header.length && lineOf(rows[0]) === lineOf(header);
      const [section] = findSections({ rows, locate: () => undefined }, {});
      const hasNoHeader = rows[0]?.length === header.length && section?.headerEnd === 0;
      const hasSameCaption = !caption || caption === open?.grid.caption || /continued|続き|つづき/i.test(caption);
      if (open?.lastPage === page - 1 && ((hasSameHeader && hasSameCaption) || hasNoHeader)) {
        const pageRange = `p. ${open.firstPage}-${page}`;
        open.grid.rows.push(...rows.slice(section?.headerEnd));
        open.grid.locate = () => pageRange;
        open.lastPage = page;
      } else {
        open = { grid: { rows, caption, locate: () => `p. ${page}` }, firstPage: page, lastPage: page };
        grids.push(open.grid);
      }
    }
  }
  return grids;
}
