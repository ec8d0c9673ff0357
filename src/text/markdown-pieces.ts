/** The parser's time grows with the square of a text's lists and quotations, so a long text is read in pieces. */
const PIECE_LENGTH = 8000;

/** Code and comments, in which a blank line ends nothing. */
const OPENS_VERBATIM = /^ {0,3}(?:(`{3,})[^`]*$|(~{3,})|(<!--)(?!.*-->)|<(pre|script|style|textarea)\b(?!.*<\/\4>))/i;
const LIST_ITEM = /^(?:[-+*]|\d{1,9}[.)])[ \t]+\S/;
const DEFINITION = /^ {0,3}\[([^\]\n]+)\]:[ \t]*\S/;

export interface MarkdownPiece {
  text: string;
  /** Its offset in the whole text, and the number of lines before it. */
  offset: number;
  lines: number;
}

function closerOf(line: string): RegExp | undefined {
  const [, ticks, tildes, comment, element] = OPENS_VERBATIM.exec(line) ?? [];
  if (ticks || tildes) return new RegExp(`^ {0,3}${ticks ?? tildes}+\\s*$`);
  if (comment) return /-->/;
  return element ? new RegExp(`</${element}>`, "i") : undefined;
}

/** Cuts where a block starts at the margin: after a blank line, or between two items of a list. */
export function cutIntoPieces(markdown: string): { pieces: MarkdownPiece[]; defined: string[] } {
  const starts = [{ offset: 0, lines: 0 }];
  const defined: string[] = [];
  let [offset, previous] = [0, ""];
  let closer: RegExp | undefined;
  for (const [lines, line] of markdown.split("\n").entries()) {
    if (closer) {
      if (closer.test(line)) closer = undefined;
    } else {
      const startsBlock =
        /^\S/.test(line) && (previous.trim() === "" || (LIST_ITEM.test(previous) && LIST_ITEM.test(line)));
      if (startsBlock && offset - (starts.at(-1)?.offset ?? 0) >= PIECE_LENGTH) starts.push({ offset, lines });
      defined.push(...(DEFINITION.exec(line)?.slice(1) ?? []));
      closer = closerOf(line.trimEnd());
    }
    [offset, previous] = [offset + line.length + 1, line];
  }
  const pieces = starts.map((start, at) => ({ ...start, text: markdown.slice(start.offset, starts[at + 1]?.offset) }));
  return { pieces, defined };
}
