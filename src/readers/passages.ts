import type { Passage, PlaceInTable, SourceRef, SourceTable } from "../core/passage.ts";
import { withoutHalfCharacter } from "../text/clean.ts";
import { splitSentences } from "../text/sentences.ts";

export interface TableBlock {
  kind: "table";
  /** The caption and header lines, which every passage of the table repeats. */
  head: string;
  /** A line for each row. */
  rows: string[];
  locate: (first: number, last: number) => string | undefined;
  /** The typed table, and which of its columns the lines show. */
  whole?: { table: SourceTable; columns: number[] };
}

/** What every format is read into before it is cut into passages. */
export type Block =
  { kind: "heading"; level: number; text: string } | { kind: "paragraph"; text: string; locator?: string } | TableBlock;

const SHORTEST = 300;
const LONGEST = 1200;
const LONGEST_BREAK = 30;

function cutWithoutSentences(text: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > LONGEST) {
    const window = text.slice(start, start + LONGEST);
    const pause = Math.max(window.lastIndexOf(" "), window.lastIndexOf("、")) + 1;
    const length = pause > SHORTEST ? pause : withoutHalfCharacter(window).length;
    pieces.push(window.slice(0, length).trim());
    start += length;
  }
  return [...pieces, text.slice(start).trim()];
}

/** Pieces of about equal length that end where sentences end. */
function splitParagraph(text: string): string[] {
  if (text.length <= LONGEST) return [text];
  const target = text.length / Math.ceil(text.length / LONGEST);
  const pieces: string[] = [];
  let [start, end] = [0, 0];
  for (const sentence of splitSentences(text)) {
    if (end > start && (end - start >= target || sentence.end - start > LONGEST)) {
      pieces.push(text.slice(start, end));
      start = sentence.start;
    }
    end = sentence.end;
  }
  pieces.push(text.slice(start));
  return pieces.flatMap((piece) => (piece.length > 2 * LONGEST ? cutWithoutSentences(piece) : piece));
}

/** Under a long header the rows get as much room as it takes, so that repeating it at most doubles the text. */
function roomForRows({ head }: TableBlock): number {
  return Math.max(LONGEST - head.length, head.length);
}

export function fitsOnePassage(table: TableBlock): boolean {
  return table.rows.reduce((length, row) => length + row.length + 1, -1) <= roomForRows(table);
}

function* splitTable(table: TableBlock): Generator<[text: string, locator: string | undefined, part?: PlaceInTable]> {
  const room = roomForRows(table);
  for (let first = 0; first < table.rows.length; ) {
    let end = first + 1;
    let length = table.rows[first]?.length ?? 0;
    for (; end < table.rows.length; end++) {
      length += (table.rows[end]?.length ?? 0) + 1;
      if (length > room) break;
    }
    const part = table.whole && { id: table.whole.table.id, firstRow: first, columns: table.whole.columns };
    yield [`${table.head}\n${table.rows.slice(first, end).join("\n")}`.trim(), table.locate(first, end - 1), part];
    first = end;
  }
}

/** As many line breaks as keep a paragraph on its own line, counted from its passage's, so that a quote can be located. */
function breakBefore(locator: string | undefined, passage: Passage): string {
  const lineOf = (place = ""): number => Number(/^L(\d+)$/.exec(place)?.[1]);
  const lines = lineOf(locator) - lineOf(passage.locator) - (passage.text.split("\n").length - 1);
  return "\n".repeat(lines > 0 && lines <= LONGEST_BREAK ? lines : 2);
}

/** Cuts blocks into passages of about a paragraph. None runs across a heading, a table or a page's end. */
export function toPassages(source: SourceRef, blocks: Iterable<Block>): Passage[] {
  const passages: Passage[] = [];
  let headings: { level: number; text: string }[] = [];
  let heading = "";
  let open: Passage | undefined;

  function add(text: string, locator: string | undefined, part?: PlaceInTable): Passage {
    const passage: Passage = { source, text };
    if (locator) passage.locator = locator;
    if (heading) passage.heading = heading;
    if (part) passage.table = part;
    passages.push(passage);
    return passage;
  }

  function canTake(passage: Passage, text: string, locator: string | undefined): boolean {
    // A passage runs over lines and records, but stays on its page or slide.
    if (locator !== passage.locator && /(?:^|, )(?:p\.|slide) /.test(locator ?? "")) return false;
    const isShort = passage.text.length < SHORTEST || text.length < SHORTEST / 6;
    return isShort && passage.text.length + text.length < LONGEST;
  }

  for (const block of blocks) {
    if (block.kind === "paragraph") {
      for (const text of splitParagraph(block.text)) {
        if (open && canTake(open, text, block.locator)) open.text += breakBefore(block.locator, open) + text;
        else open = add(text, block.locator);
      }
      continue;
    }
    open = undefined;
    if (block.kind === "table") {
      for (const [text, locator, part] of splitTable(block)) add(text, locator, part);
    } else {
      headings = [...headings.filter(({ level }) => level < block.level), block];
      heading = headings.flatMap(({ text }) => text || []).join(" > ");
    }
  }
  // A source that is all headings still says something.
  if (passages.length === 0 && heading) add(heading, undefined);
  return passages;
}
