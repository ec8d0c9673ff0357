import Papa from "papaparse";
import { SourceError } from "../core/errors.ts";
import type { ReadOptions } from "../core/request.ts";
import { kindOf } from "../tables/cells.ts";
import type { Grid } from "../tables/grid.ts";
import { cleanText } from "../text/clean.ts";
import { decodeText } from "./encoding.ts";
import type { SourceFile } from "./file.ts";
import { damagedFile } from "./messages.ts";

export interface Dialect {
  delimiter: string;
  /** A NUL where quotation marks are ordinary characters. */
  quoteChar: string;
}

// Of two that fit equally well the earlier wins, since a comma is the likeliest to stand inside values.
const DELIMITERS = ["\t", ";", "|", ",", "，"];
const SAMPLE_LENGTH = 64 * 1024;
const NO_QUOTES = "\0";
const EXCEL_HINT = /^"?sep=(.)"?\n/i;

interface Parsed {
  rows: string[][];
  /** How much of the text the rows took. */
  length: number;
  /** The first row with a quotation mark that is not closed. */
  brokenRow?: number;
  /** No cell had to be tidied. */
  isVerbatim: boolean;
}

function tidy(cell: string): string {
  const text = cell.trim();
  // Exports for Excel guard a code's leading zeros as ="007" or '007.
  return /^['=]/.test(text) ? text.replace(/^="(.*)"$|^'(\d+)$/, "$1$2") : text;
}

/** With `more`, the last row may be incomplete and is left for the next call. */
export function parseRows(text: string, dialect: Dialect, more = false): Parsed {
  const parser = new Papa.Parser({ ...dialect, newline: "\n" });
  const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, more);
  let isVerbatim = true;
  for (const row of data) {
    for (let at = 0; at < row.length; at++) {
      const cell = tidy(row[at] ?? "");
      isVerbatim &&= cell === row[at];
      row[at] = cell;
    }
  }
  const broken = errors.find(({ row = 0 }) => row < data.length);
  return { rows: data, length: meta.cursor, isVerbatim, brokenRow: broken && (broken.row ?? 0) };
}

/** How well a separator explains the text: many rows of one length, whose cells are whole values. */
function scoreOf(rows: string[][]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [width = 0, count = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  const filled = rows.filter((row) => row.some(Boolean));
  const hasLabels = filled.some((row) => row.length > 1 && row.some((cell) => kindOf(cell) === "text"));
  // One column of "1,234" or "1,5" under a header without a comma is not two columns.
  if (!hasLabels && filled[0]?.length === 1) return 0;
  const regular = Math.max(count, filled.filter((row) => row.length > 1).length * 0.8);
  return regular < Math.min(filled.length / 5, 5) ? 0 : regular + Math.min(width, 50) / 1e6;
}

function guessDelimiter(sample: string, more: boolean): string {
  let best = { delimiter: sample.includes(",") ? "\t" : ",", score: 0 };
  for (const delimiter of DELIMITERS.filter((mark) => sample.includes(mark))) {
    const score = scoreOf(parseRows(sample, { delimiter, quoteChar: '"' }, more).rows.slice(0, 300));
    if (score > best.score * 1.2 + 0.5 || (best.score === 0 && score > 0)) best = { delimiter, score };
  }
  return best.delimiter;
}

export function guessDialect(text: string, given: string | undefined): Dialect {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const more = text.length > SAMPLE_LENGTH && sample.includes("\n");
  const named = given === "tab" || given === "\\t" ? "\t" : given;
  const mark = named ?? EXCEL_HINT.exec(sample)?.[1] ?? guessDelimiter(sample, more);
  // A quoted value after `, ` is still quoted.
  const unquoted = sample.replace(/"[^"]*"/g, '""');
  const isSpaced = unquoted.includes(`${mark} "`) && !unquoted.replaceAll(`${mark} `, "").includes(mark);
  const delimiter = isSpaced ? `${mark} ` : mark;
  const isBroken = parseRows(sample, { delimiter, quoteChar: '"' }, more).brokenRow !== undefined;
  const widths = new Set(
    sample
      .split("\n")
      .slice(0, -1)
      .filter(Boolean)
      .map((line) => line.split(delimiter).length),
  );
  return { delimiter, quoteChar: isBroken && widths.size === 1 ? NO_QUOTES : '"' };
}

/** The line on which each row starts: a quoted cell may hold line breaks. */
export function linesOf(rows: string[][], firstLine = 1): number[] {
  let next = firstLine;
  return rows.map((row) => {
    const line = next++;
    for (const cell of row) if (cell.includes("\n")) next += cell.split("\n").length - 1;
    return line;
  });
}

export function brokenQuote(name: string, line: number | undefined): SourceError {
  return damagedFile.error(SourceError, { file: name, openQuote: line ?? 1 });
}

export function toGrid(rows: string[][], dialect: Dialect, encoding: string, firstLine = 1): Grid {
  const lines = linesOf(rows, firstLine);
  if (firstLine === 1 && /^sep=.?$/i.test(rows[0]?.join("") ?? "")) rows[0] = [];
  return {
    rows,
    lines,
    encoding,
    delimiter: dialect.delimiter.replace(/(?<=.) $/, ""),
    locate: (first) => `L${lines[first]}`,
  };
}

export function readDelimitedGrid(file: SourceFile, encoding: string, options: ReadOptions): Grid {
  const text = cleanText(decodeText(file, encoding));
  const dialect = guessDialect(text, options.delimiter);
  const { rows, brokenRow } = parseRows(text, dialect);
  if (brokenRow !== undefined) throw brokenQuote(file.name, linesOf(rows)[brokenRow]);
  return toGrid(rows, dialect, encoding);
}
