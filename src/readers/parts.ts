import type { Link } from "../core/passage.ts";
import { countFilled, type Grid, type RawRow, textOf, unmerge } from "../tables/grid.ts";
import { hasUnitNote } from "../tables/units.ts";
import { markdownTable } from "../text/markdown.ts";
import { type Content, type ContentBlock, isTableTitle } from "./content.ts";
import { dropMarksAfterFigures, type Omission, type StyledSpan, shownMarkdown, shownText } from "./spans.ts";

/** What pages, Word files and slides are made of. */
export type Part = Paragraph | TablePart;

export interface Paragraph {
  kind: "paragraph";
  spans: StyledSpan[];
  /** Of a heading, from 1. */
  level?: number;
  /** Of a list's item or a numbered heading: its automatic number, or "" for a bullet. */
  marker?: string;
  /** Of a footnote: its name. */
  note?: string;
  locator?: string;
}

export interface TablePart {
  kind: "table";
  /** As in HTML, a place that another cell spans has no cell. */
  rows: TableCell[][];
  caption?: StyledSpan[];
  locator?: string;
}

export interface TableCell {
  parts: Part[];
  columns: number;
  rows: number;
  isHeader?: boolean;
}

const WIDEST_SPAN = 200;
const MOST_PLACES = 20_000_000;
const LONGEST_CAPTION = 120;
const LONGEST_CELL = 3000;

function paragraphsIn(parts: readonly Part[]): Paragraph[] {
  return parts.flatMap((part) =>
    part.kind === "paragraph" ? part : part.rows.flat().flatMap((cell) => paragraphsIn(cell.parts)),
  );
}

/** Several paragraphs as one, as a footnote or a title is. */
export function joinedSpans(parts: readonly Part[]): StyledSpan[] {
  return paragraphsIn(parts).flatMap(({ spans }) => [...spans, { text: " " }]);
}

/** A paragraph that is all struck or hidden loses its number too. */
function textOfParagraph({ spans, marker }: Paragraph): string {
  const text = shownText(spans);
  return marker && (text || !spans.some(({ omitted }) => omitted)) ? `${marker} ${text}`.trim() : text;
}

function textOfCell({ parts }: TableCell, write = textOfParagraph): string {
  let [text, isList] = ["", false];
  for (const paragraph of paragraphsIn(parts)) {
    const line = write(paragraph).replaceAll("\n", " ");
    if (!line) continue;
    const isItem = paragraph.marker !== undefined;
    text += text ? `${isList && isItem ? ";" : ""} ${line}` : line;
    isList = isItem;
  }
  return text;
}

/** Whether a table holds data, and does not merely lay the page out. */
function holdsData({ rows }: TablePart): boolean {
  const cells = rows.flat();
  const inner = cells.flatMap(({ parts }) => parts);
  const hasHeader = cells.some(({ isHeader }) => isHeader);
  if (rows.length < 2) return false;
  if (inner.some((part) => part.kind === "table")) return hasHeader;
  if (!hasHeader && paragraphsIn(inner).some(({ level = 9 }) => level <= 2)) return false;
  const lengthOf = ({ parts }: TableCell): number =>
    paragraphsIn(parts).reduce((sum, { spans }) => spans.reduce((all, { text }) => all + text.length, sum), 0);
  return cells.every((cell) => lengthOf(cell) <= LONGEST_CELL) && (hasHeader || rows.some((row) => row.length > 1));
}

/** Each cell at its place. Word splits a column wherever two rows' borders differ: one where no cell starts is none. */
function placeCells(rows: TableCell[][], write: (cell: TableCell) => string): RawRow[] {
  const takenUntil: number[] = [];
  const placed = rows.flatMap((cells, row) => {
    // A cell alone in its row is a title or a footnote, not a label of every column.
    const isAlone = cells.length === 1 && takenUntil.every((end) => end <= row);
    let left = 0;
    return cells.map((cell) => {
      while ((takenUntil[left] ?? 0) > row) left++;
      const [start, height] = [left, Math.min(cell.rows, rows.length - row)];
      for (const end = left + (isAlone ? 1 : Math.min(cell.columns, WIDEST_SPAN)); left < end; left++)
        takenUntil[left] = row + height;
      if (takenUntil.length * rows.length > MOST_PLACES) throw new RangeError("a table has too many cells");
      return { text: write(cell), row, height, start, end: left };
    });
  });
  const starts = new Set(placed.map(({ start }) => start));
  const columnAt = [0];
  for (let at = 0; at < takenUntil.length; at++) columnAt.push((columnAt[at] ?? 0) + Number(starts.has(at)));

  const grid: RawRow[] = rows.map(() => []);
  const merges = placed.flatMap(({ text, row, height, start, end }) => {
    const [column = 0, next = 0] = [columnAt[start], columnAt[end]];
    for (const covered of grid.slice(row, row + height)) while (covered.length < next) covered.push("");
    grid[row]?.splice(column, 1, text);
    return height > 1 || next - column > 1 ? { row, column, rows: height, columns: next - column } : [];
  });
  return unmerge({ rows: grid, merges, headerRows: countHeaderRows(rows), locate: () => undefined }).rows;
}

function countHeaderRows(rows: TableCell[][]): number | undefined {
  const isHeader = (cells: TableCell[]): boolean =>
    cells.every((cell, at) => cell.isHeader || (at === 0 && !textOfCell(cell)));
  const count = rows.findIndex((cells) => !isHeader(cells));
  if (count > 0 && rows.slice(0, count).some((cells) => cells.length > 1)) return count;
  // Rows that each start with their own label, as in a company profile, have no header above them.
  const pairs = rows.filter((cells) => cells.length > 1);
  const isLabelled = ([label, value, third]: TableCell[]): boolean =>
    Boolean(label?.isHeader && !value?.isHeader && !third);
  return pairs.length > 0 && pairs.every(isLabelled) ? 0 : undefined;
}

/** A table's own caption, and a heading, title or unit line just above it. */
function captionOf(own: string, above: readonly ContentBlock[]): string {
  const lines = own ? [own] : [];
  for (const block of above.slice(-2).reverse()) {
    if (block.kind !== "heading" && block.kind !== "paragraph") break;
    const isTitle = block.kind === "heading" || isTableTitle(block.text);
    if (block.text.length > LONGEST_CAPTION || !(hasUnitNote(block.text) || (isTitle && !own))) break;
    if (block.text !== lines[0]) lines.unshift(block.text);
    if (isTitle) break;
  }
  return lines.join(" ");
}

function tableBlock(table: TablePart, above: readonly ContentBlock[]): ContentBlock {
  const rows = placeCells(table.rows, (cell) => textOfCell(cell));
  const hasText = (_: unknown, at: number): boolean => countFilled(rows[at] ?? []) > 0;
  const grid: Grid = {
    rows: rows.filter(hasText),
    headerRows: countHeaderRows(table.rows.filter(hasText)),
    caption: captionOf(shownText(table.caption ?? []), above),
    locate: () => table.locator,
  };
  function toMarkdown(): string {
    const cells = placeCells(table.rows, (cell) => textOfCell(cell, ({ spans }) => shownMarkdown(spans)));
    const body = markdownTable(cells.filter(hasText).map((row) => row.map(textOf)));
    return `${shownMarkdown(table.caption ?? [])}\n\n${body}`.trim();
  }
  return { kind: "grid", grid, toMarkdown };
}

function paragraphBlock(paragraph: Paragraph, text: string): ContentBlock {
  const { spans, level, marker, note, locator } = paragraph;
  // An automatic number is no claim, so the text to check goes without it.
  const opening = level
    ? `${"#".repeat(Math.min(level, 6))} `
    : note
      ? `[^${note}]: `
      : marker === undefined
        ? ""
        : "- ";
  const toMarkdown = (): string => opening + shownMarkdown(spans);
  if (level) return { kind: "heading", level, text: text.replaceAll("\n", " "), toMarkdown };
  return { kind: "paragraph", text, locator, toMarkdown };
}

function linksIn(spans: readonly StyledSpan[]): Link[] {
  const links: Link[] = [];
  spans.forEach(({ text, url, omitted }, at) => {
    const last = links.at(-1);
    if (!url || omitted) return;
    if (last?.url === url && spans[at - 1]?.url === url) last.text += text;
    else links.push({ url, text });
  });
  return links.map(({ url, text }) => ({ url, text: text.trim() }));
}

/** Stands for a row, a shape or a slide that is left out whole. */
export function omittedPart(omitted: Omission): Part {
  return { kind: "paragraph", spans: [{ text: omitted, omitted }] };
}

export function omissionsIn(spans: readonly StyledSpan[]): Omission[] {
  return spans.flatMap(({ text, omitted }) => (omitted && /[\p{L}\p{N}]/u.test(text) ? omitted : []));
}

/** Parts as a person sees them. A footnote goes to the end of the section that refers to it. */
export function toContent(parts: readonly Part[], notes: ReadonlyMap<string, StyledSpan[]> = new Map()): Content {
  const blocks: ContentBlock[] = [];
  const spans: StyledSpan[] = [];
  const unplaced = new Map(notes);
  let placed = 0;

  function addNotes(): void {
    for (; placed < spans.length; placed++) {
      const { note = "", omitted } = spans[placed] ?? {};
      const body = omitted ? undefined : unplaced.get(note);
      if (body && unplaced.delete(note)) add({ kind: "paragraph", spans: body, note });
    }
  }

  function add(part: Part): void {
    if (part.kind === "table" && !holdsData(part)) {
      add({ kind: "paragraph", spans: part.caption ?? [], locator: part.locator });
      for (const cell of part.rows.flat()) for (const inner of cell.parts) add({ ...inner, locator: part.locator });
      return;
    }
    if (part.kind === "paragraph" && part.level) addNotes();
    for (const paragraph of paragraphsIn([part])) for (const span of paragraph.spans) spans.push(span);
    if (part.kind === "table") blocks.push(tableBlock(part, blocks));
    const text = part.kind === "paragraph" && textOfParagraph(part);
    if (text) blocks.push(paragraphBlock(part, text));
  }

  dropMarksAfterFigures(paragraphsIn(parts).map((paragraph) => paragraph.spans));
  for (const part of parts) add(part);
  addNotes();
  return { blocks, links: linksIn(spans), omissions: omissionsIn(spans) };
}
