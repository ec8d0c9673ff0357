// The one place where a passage's text is cut into sentences and rows.
import type { Passage } from "../core/passage.ts";
import { markdownCells } from "../tables/source-table.ts";
import { isTableRule } from "../text/lines.ts";
import { splitSentences } from "../text/sentences.ts";
import type { Span } from "../text/spans.ts";

interface Placed extends Span {
  /** Verbatim: the passage's text from `start` to `end`. */
  text: string;
  /** The headings above it, outermost first, joined by " > ". */
  heading: string | undefined;
  /** The segments of one paragraph, list item or table share this. */
  block: number;
}

export interface Sentence extends Placed {
  kind: "sentence";
  isListItem: boolean;
}

export interface Row extends Placed {
  kind: "row";
  /** Without markup. */
  cells: string[];
  table: PrintedTable;
}

/** The least that can be quoted. */
export type Segment = Sentence | Row;

/** A table, or the part of one, as a passage prints it. */
export interface PrintedTable {
  /** The lines right above it. They are sentences of the passage too. */
  caption: string;
  /** The header's line, verbatim, and its cells. Rows apart by tabs may have none. */
  header: { text: string; cells: string[] } | undefined;
  rows: Row[];
}

type Text = Pick<Passage, "text" | "heading">;

interface Line {
  text: string;
  start: number;
}

const LINE_MARK = /^\s*(?:>\s*)*([-*+]\s+|\d{1,2}[.)]\s+|[・•●]\s*)?/;
const HEADING = /^ {0,3}#{1,6}[ \t]+/;
const FENCE = /^\s*(?:```|~~~)/;
/** Text taken from a page often lacks the space between two sentences. */
const GLUED_SENTENCES = /(?<=[a-z\d]{2}[.!?])(?=[A-Z][a-z]+ )/;
/** Text with no sentence ends is read in pieces, cut at a pause where there is one. */
const PIECE = /.{1,2000}$|.{1000,2000}[\s、]|.{1,2000}/gs;
const LONGEST_CAPTION = 300;

function tabbedCells(line: string): string[] {
  return line.split("\t").map((cell) => cell.trim());
}

/** A number and no word. A year is taken for a column's name. */
function isValue(cell: string): boolean {
  return /^[^\p{L}]*\d[^\p{L}]*$/u.test(cell) && !/^(?:19|20)\d\d$/.test(cell);
}

function linesWhile(lines: readonly Line[], from: number, holds: (text: string) => boolean): Line[] {
  let end = from;
  while (end < lines.length && holds(lines[end]?.text ?? "")) end++;
  return lines.slice(from, end);
}

interface TableLines {
  header: Line | undefined;
  rows: Line[];
  cellsOf: (line: string) => string[];
  /** How many lines it takes. */
  length: number;
}

/** The table that starts at a line: one in Markdown, or cells apart by tabs, as in a pasted spreadsheet. */
function tableAt(lines: readonly Line[], at: number): TableLines | undefined {
  const [first, next] = [lines[at], lines[at + 1]];
  if (!first || !next) return undefined;
  if (first.text.includes("|") && isTableRule(next.text)) {
    const rows = linesWhile(lines, at + 2, (text) => text.includes("|"));
    return { header: first, rows, cellsOf: markdownCells, length: rows.length + 2 };
  }
  if (!first.text.includes("\t")) return undefined;
  const names = tabbedCells(first.text);
  // With a cell missing, a row's figures would stand in the wrong columns.
  const rows = linesWhile(lines, at + 1, (text) => /\S\t/.test(text) && tabbedCells(text).length === names.length);
  if (rows.length === 0) return undefined;
  const parts = names.some(isValue) ? { header: undefined, rows: [first, ...rows] } : { header: first, rows };
  return { ...parts, cellsOf: tabbedCells, length: rows.length + 1 };
}

/** The text above a table, if that is all that stands between it and the start, a blank line or another table. */
function captionAbove(lines: readonly Line[], from: number, at: number): string {
  const above = lines.slice(from, at).map(({ text }) => text);
  const paragraph =
    above
      .join("\n")
      .trim()
      .split(/\n\s*\n/)
      .at(-1) ?? "";
  return paragraph.length <= LONGEST_CAPTION ? paragraph : (splitSentences(paragraph).at(-1)?.text ?? "");
}

function sentencesInLine(line: Line, setting: Pick<Placed, "heading" | "block">): Sentence[] {
  const [mark = "", bullet] = HEADING.exec(line.text) ?? LINE_MARK.exec(line.text) ?? [];
  return splitSentences(line.text.slice(mark.length)).flatMap((sentence) => {
    let end = line.start + mark.length + sentence.start;
    const pieces = sentence.text.split(GLUED_SENTENCES).flatMap((piece) => piece.match(PIECE) ?? []);
    return pieces.flatMap((text): Sentence[] => {
      end += text.length;
      if (!/[\p{L}\d]/u.test(text)) return [];
      return [{ kind: "sentence", text, start: end - text.length, end, ...setting, isListItem: Boolean(bullet) }];
    });
  });
}

function rowsOf(found: TableLines, caption: string, setting: Pick<Placed, "heading" | "block">): Row[] {
  const header = found.header && { text: found.header.text.trimEnd(), cells: found.cellsOf(found.header.text) };
  const table: PrintedTable = { caption, header, rows: [] };
  table.rows = found.rows.map(({ text: line, start }): Row => {
    const text = line.trimEnd();
    return { kind: "row", text, start, end: start + text.length, ...setting, cells: found.cellsOf(line), table };
  });
  return table.rows;
}

function linesOf(text: string): Line[] {
  let start = 0;
  return text.split("\n").map((line) => {
    start += line.length + 1;
    return { text: line, start: start - line.length - 1 };
  });
}

function segment(passage: Text): Segment[] {
  const lines = linesOf(passage.text);
  const blocks: Segment[][] = [];
  let { heading } = passage;
  let proseStart = 0;
  for (let at = 0; at < lines.length; at = Math.max(at + 1, proseStart)) {
    const line = lines[at] as Line;
    const setting = { heading, block: blocks.length };
    const found = tableAt(lines, at);
    if (found) {
      blocks.push(rowsOf(found, captionAbove(lines, proseStart, at), setting));
      proseStart = at + found.length;
    } else if (!FENCE.test(line.text)) {
      blocks.push(sentencesInLine(line, setting));
      if (HEADING.test(line.text))
        heading = [passage.heading, line.text.replace(HEADING, "")].filter(Boolean).join(" > ");
    }
  }
  return blocks.flat();
}

const segmented = new WeakMap<Text, Segment[]>();

/** A passage's sentences and table rows, in order. They are found once for each passage object. */
export function segmentsOf(passage: Text): readonly Segment[] {
  const segments = segmented.get(passage) ?? segment(passage);
  segmented.set(passage, segments);
  return segments;
}

export function sentencesOf(passage: Text): Sentence[] {
  return segmentsOf(passage).filter((one) => one.kind === "sentence");
}

export function printedTablesOf(passage: Text): PrintedTable[] {
  return [...new Set(segmentsOf(passage).flatMap((one) => (one.kind === "row" ? [one.table] : [])))];
}
