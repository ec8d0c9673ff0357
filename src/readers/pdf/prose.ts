// A PDF's lines of running text, as paragraphs and headings.
import { glueBetween, runsOn, startsAfresh } from "../../text/lines.ts";
import { splitSentences } from "../../text/sentences.ts";
import type { GridBlock } from "../content.ts";
import type { Block } from "../passages.ts";
import { median } from "./drawing.ts";
import { type Line, stepTo, textOfLine } from "./lines.ts";

const LONGEST_HEADING = 100;
const LARGEST_TYPE = 100;

/** What is usual in the whole document. */
export interface Style {
  bodySize: number;
  /** From one baseline to the next, as a share of the font's size. */
  leading: number;
  hyphenated: Set<string>;
}

export function measure(lines: Line[]): Style {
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
  const step = stepTo(line, above) / line.size;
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

export interface Prose {
  kind: "prose";
  text: string;
  locator: string;
  first: Line;
  last: Line;
  /** The right edge of the text around its last line. */
  margin: number;
  /** The table below it has its words. */
  isCaption?: boolean;
}

export type PageItem = Prose | GridBlock;

export function toProse(lines: Line[], locator: string, style: Style): Prose[] {
  const paragraphs: Prose[] = [];
  lines.forEach((line, at) => {
    const [open, text, margin] = [paragraphs.at(-1), textOfLine(line), marginAt(lines, at)];
    const kind = open ? relation(line, open.last, open.margin, style) : "paragraph";
    if (!open || kind === "paragraph") {
      paragraphs.push({ kind: "prose", text, locator, first: line, last: line, margin });
      return;
    }
    open.text = kind === "wrap" ? joinLines(open.text, text, style) : `${open.text}\n${text}`;
    Object.assign(open, { last: line, margin });
  });
  return paragraphs;
}

/** Each page without its footnotes, and without the headers and footers that another page has in the same place. */
function bodiesOf(pages: PageItem[][], { bodySize }: Style): PageItem[][] {
  const keyOf = ({ first, text }: Prose): string => `${Math.round(first.y)} ${text.replace(/\d+/g, "")}`;
  const counts = new Map<string, number>();
  for (const item of pages.flat())
    if (item.kind === "prose") counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  const isBody = (item: PageItem): boolean =>
    item.kind === "grid" || (counts.get(keyOf(item)) === 1 && item.first.size > bodySize * 0.88 && !item.first.isAside);
  return pages.map((items) => items.filter(isBody));
}

/** Takes a sentence that runs over a page's end out of both pages, and makes it a paragraph that names the two. */
export function joinAcrossPages(pages: PageItem[][], style: Style): void {
  bodiesOf(pages, style).forEach((body, page, bodies) => {
    const [above, below] = [body.at(-1), bodies[page + 1]?.[0]];
    if (above?.kind !== "prose" || below?.kind !== "prose" || isHeading(below, style) || below.isCaption) return;
    if (relation(below.first, above.last, above.margin, style) !== "wrap") return;
    // What a colon leads to may be in small type, and so have been passed over.
    if (/[:：]$/.test(above.text)) return;
    // A line alone always reaches its own margin, so then only the words can tell.
    if (above.first === above.last && /^\p{Lu}/u.test(below.text) && !runsOn(above.text, below.text)) return;
    const [start, end] = [splitSentences(above.text).at(-1)?.start, splitSentences(below.text)[0]?.end];
    if (start === undefined || end === undefined) return;
    const text = joinLines(above.text.slice(start), below.text.slice(0, end), style);
    [above.text, below.text] = [above.text.slice(0, start).trim(), below.text.slice(end).trim()];
    pages[page]?.splice(pages[page].indexOf(above) + 1, 0, { ...above, text, locator: `p. ${page + 1}-${page + 2}` });
  });
}

function isHeading({ text, first }: Prose, { bodySize }: Style): boolean {
  return first.size >= bodySize * 1.12 && text.length <= LONGEST_HEADING && /\p{L}.*[^.。]$/su.test(text);
}

export function proseBlocks(prose: Prose, style: Style): Block[] {
  const { text, locator, first, isCaption } = prose;
  const paragraphs: Block[] = text && !isCaption ? [{ kind: "paragraph", text, locator }] : [];
  if (!isHeading(prose, style)) return paragraphs;
  const level = LARGEST_TYPE - Math.min(Math.round(first.size), LARGEST_TYPE - 1);
  // Large type is only a sign of a heading, so its words stay in the text too.
  return [{ kind: "heading", level, text: text.replaceAll("\n", " ") }, ...paragraphs];
}
