type Range = [start: number, end: number];

export interface ExcerptPiece {
  text: string;
  quoted: boolean;
}

/** A row's cells, or the number of rows left out at this point. */
type ExcerptRow = ExcerptPiece[] | number;

export type ExcerptBlock =
  { type: "text"; pieces: ExcerptPiece[] } | { type: "table"; header: ExcerptPiece[]; rows: ExcerptRow[] };

export interface ShownPassage {
  blocks: ExcerptBlock[];
  /** Quotes that the passage does not hold as they are written. */
  unplaced: string[];
}

/** A cell that a figure is bound to. `quote` is its row. */
interface BoundCell {
  quote: string;
  column: string;
  value: string;
}

/** Characters kept on each side of a quote. A passage is shown once for each claim that cites it. */
const CONTEXT = 200;
const NEIGHBOUR_ROWS = 1;
/** A wider table is cut down to the columns that name its rows and those of the marked cells. */
const MOST_COLUMNS = 5;
const NAMING_COLUMNS = 3;
/** A line break in mid-sentence, where the source's page happened to end. */
const WRAP = /(?<=[\p{L}\d,])\r?\n(?=\p{Ll})/gu;
const TABLE = /^\|.*\r?\n\|[-:| ]*\r?(?:\n|$)(?:\|.*\r?(?:\n|$))*/gm;

export function holdsTable(text: string): boolean {
  return text.search(TABLE) >= 0;
}

function locate(text: string, quote: string): Range | undefined {
  const at = text.indexOf(quote);
  if (at >= 0) return [at, at + quote.length];
  // A quote may have lost the line breaks of its page.
  const visible = [...text.matchAll(/\S/g)];
  const wanted = quote.replace(/\s/g, "");
  const index = text.replace(/\s/g, "").indexOf(wanted);
  const [first, last] = [visible[index], visible[index + wanted.length - 1]];
  return first && last ? [first.index, last.index + 1] : undefined;
}

function clip(text: string, keepStart: boolean, keepEnd: boolean): string {
  const characters = [...text];
  if (characters.length <= 2 * CONTEXT) return text;
  const head = keepStart ? characters.slice(0, CONTEXT).join("").concat(" ") : "";
  const tail = keepEnd ? " ".concat(characters.slice(-CONTEXT).join("")) : "";
  return `${head}…${tail}`;
}

function textBlock(text: string, [from, to]: Range, quotes: Range[]): ExcerptBlock[] {
  const raw = text.slice(from, to);
  const end = from + raw.trimEnd().length;
  let at = to - raw.trimStart().length;
  const pieces: ExcerptPiece[] = [];
  for (const quote of quotes) {
    const [start, stop] = [Math.max(at, quote[0]), Math.min(end, quote[1])];
    if (start >= stop) continue;
    pieces.push({ text: clip(text.slice(at, start), pieces.length > 0, true), quoted: false });
    pieces.push({ text: text.slice(start, stop), quoted: true });
    at = stop;
  }
  if (at < end) pieces.push({ text: clip(text.slice(at, end), true, false), quoted: false });
  const unwrapped = pieces.map((piece) => ({
    ...piece,
    text: piece.text.replace(WRAP, " ").replace(/\n{3,}/g, "\n\n"),
  }));
  return pieces.length > 0 ? [{ type: "text", pieces: unwrapped }] : [];
}

function cellsOf(line: string, offset: number, quotes: Range[]): ExcerptPiece[] {
  return [...line.trimEnd().matchAll(/\|((?:\\.|[^\\|])*)(?=\|)|\|(.+)$/g)].map((match) => {
    const raw = match[1] ?? match[2] ?? "";
    const start = offset + match.index + 1;
    const [from, to] = [start + raw.length - raw.trimStart().length, start + raw.trimEnd().length];
    return {
      text: raw.trim().replace(/\\([!-/:-@[-`{-~])/g, "$1"),
      quoted: quotes.some((quote) => quote[0] < to && from < quote[1]),
    };
  });
}

/** A row with only its bound cells marked, if it has any. */
function withBoundCells(
  row: ExcerptPiece[],
  line: string,
  header: readonly ExcerptPiece[],
  cells: readonly BoundCell[],
): ExcerptPiece[] {
  const bound = cells
    .filter(({ quote }) => quote.trim() === line.trim())
    .map(({ column, value }) => {
      const named = header.findIndex(({ text }) => text === column);
      return named >= 0 ? named : row.findIndex(({ text }) => text === value);
    });
  return bound.some((at) => at >= 0) ? row.map((cell, at) => ({ ...cell, quoted: bound.includes(at) })) : row;
}

function narrowed(header: ExcerptPiece[], body: ExcerptPiece[][]): ExcerptPiece[][] {
  const isMarked = header.map((_, at) => body.some((row) => row[at]?.quoted));
  if (header.length <= MOST_COLUMNS || !isMarked.includes(true)) return [header, ...body];
  const naming = [...header.keys()].filter((at) => at === 0 || body.some((row) => /\p{L}/u.test(row[at]?.text ?? "")));
  const isShown = (at: number): boolean => isMarked[at] || naming.slice(0, NAMING_COLUMNS).includes(at);
  return [header, ...body].map((row) =>
    row.flatMap((cell, at) => (isShown(at) ? cell : isShown(at - 1) ? { text: "…", quoted: false } : [])),
  );
}

function tableBlock(
  table: string,
  offset: number,
  quotes: Range[],
  cells: readonly BoundCell[],
  mostRows: number,
): ExcerptBlock {
  const [names, , ...lines] = [...table.matchAll(/^\|.*/gm)].map(({ 0: line, index }) => ({
    line,
    row: cellsOf(line, offset + index, quotes),
  }));
  const wholeHeader = names?.row ?? [];
  const [header = [], ...body] = narrowed(
    wholeHeader,
    lines.map(({ line, row }) => withBoundCells(row, line, wholeHeader, cells)),
  );
  const isQuoted = body.map((cells) => cells.some((cell) => cell.quoted));
  const leading = body.length > mostRows && isQuoted.includes(true) ? 0 : mostRows;
  const rows: ExcerptRow[] = [];
  body.forEach((cells, index) => {
    const isNearQuote = isQuoted.slice(Math.max(0, index - NEIGHBOUR_ROWS), index + NEIGHBOUR_ROWS + 1).includes(true);
    const last = rows.at(-1);
    if (index < leading || isNearQuote) rows.push(cells);
    else if (typeof last === "number") rows[rows.length - 1] = last + 1;
    else rows.push(1);
  });
  return { type: "table", header, rows };
}

/**
 * A passage with its quotes marked. Only tables are read as Markdown: the rest may come from a PDF or a tool,
 * where an asterisk is just an asterisk.
 */
export function excerptOf(
  text: string,
  quotes: readonly string[],
  { cells = [], mostRows = 6 }: { cells?: readonly BoundCell[]; mostRows?: number } = {},
): ShownPassage {
  const found = [...new Set(quotes)]
    .filter((quote) => quote.trim())
    .map((quote) => ({ quote, at: locate(text, quote) }));
  const ranges = found.flatMap(({ at }) => (at ? [at] : [])).sort((a, b) => a[0] - b[0]);
  const blocks: ExcerptBlock[] = [];
  let at = 0;
  for (const { 0: table, index } of text.matchAll(TABLE)) {
    blocks.push(...textBlock(text, [at, index], ranges), tableBlock(table, index, ranges, cells, mostRows));
    at = index + table.length;
  }
  blocks.push(...textBlock(text, [at, text.length], ranges));
  return { blocks, unplaced: found.filter((item) => !item.at).map(({ quote }) => quote) };
}
