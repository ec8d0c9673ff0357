import { isTableRule, splitRow, wraps } from "../text/lines.ts";
import { splitSentences } from "../text/sentences.ts";

/** A stretch of a source's text: sentences, or a table. Every string but a cell is verbatim. */
export type Block = { sentences: string[] } | TableBlock;

export interface TableBlock extends Table {
  /** The sentence right above it. */
  caption: string;
}

interface Table {
  header?: Row;
  rows: Row[];
}

interface Row {
  quote: string;
  cells: string[];
}

/** Text with no sentence ends is read in pieces, cut at a pause where there is one. */
const PIECE = /.{1,2000}$|.{1000,2000}[\s、]|.{1,2000}/gs;

/** Sentences, with lines that a page's width broke joined again. */
function sentencesOf(lines: readonly string[]): string[] {
  const original = lines.join("\n");
  const joined = lines.map((line, index) => line + (wraps(line, lines[index + 1] ?? "") ? " " : "\n"));
  const sentences = splitSentences(joined.join("")).map(({ start, end }) => original.slice(start, end));
  // Text taken from a page often lacks the space between two sentences.
  return sentences
    .flatMap((sentence) => sentence.split(/(?<=[a-z\d]{2}[.!?])(?=[A-Z][a-z]+ )/))
    .flatMap((sentence) => sentence.match(PIECE) ?? []);
}

function pipedRow(line: string): Row {
  return {
    quote: line.trim(),
    cells: splitRow(line).map((cell) => cell.replace(/\\(?=\W)|\*\*/g, "").trim()),
  };
}

const tabbedRow = (line: string): Row => ({ quote: line.trim(), cells: line.split("\t").map((cell) => cell.trim()) });

/** Cells apart by tabs, as in a PDF or a pasted spreadsheet, with a number among them. */
const isTabbed = (line: string): boolean => /\S\t+[^\p{L}\d\t]{0,2}\d/u.test(line);

function linesWhile(lines: readonly string[], from: number, isRow: (line: string) => boolean): string[] {
  let end = from;
  while (end < lines.length && isRow(lines[end] as string)) end++;
  return lines.slice(from, end);
}

/** The table that starts at a line, and how many lines it takes. */
function tableAt(lines: readonly string[], at: number): { table: Table; length: number } | undefined {
  const [line = "", next = ""] = [lines[at], lines[at + 1]];
  if (line.includes("|") && isTableRule(next)) {
    const rows = linesWhile(lines, at + 2, (row) => row.includes("|")).map(pipedRow);
    return { table: { header: pipedRow(line), rows }, length: rows.length + 2 };
  }
  if (!line.includes("\t") || !isTabbed(next)) return undefined;
  const [first, rows] = [tabbedRow(line), linesWhile(lines, at + 1, isTabbed).map(tabbedRow)];
  // A PDF drops empty cells, and a header is of use only if it still lines up.
  const linesUp = rows.every(({ cells }) => cells.length === first.cells.length);
  const isHeader = first.cells.every((cell) => !/^[^\p{L}]*\d[^\p{L}]*$/u.test(cell) || /^(?:19|20)\d\d$/.test(cell));
  if (isHeader && !linesUp) return undefined;
  return { table: isHeader ? { header: first, rows } : { rows: [first, ...rows] }, length: rows.length + 1 };
}

export function blocksOf(text: string): Block[] {
  const lines = text.split("\n");
  const blocks: Block[] = [];
  let proseStart = 0;
  for (let at = 0; at < lines.length; at = Math.max(at + 1, proseStart)) {
    const found = tableAt(lines, at);
    if (!found) continue;
    const sentences = sentencesOf(lines.slice(proseStart, at));
    blocks.push({ sentences }, { ...found.table, caption: sentences.at(-1) ?? "" });
    proseStart = at + found.length;
  }
  return [...blocks, { sentences: sentencesOf(lines.slice(proseStart)) }];
}
