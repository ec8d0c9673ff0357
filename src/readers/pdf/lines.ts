import { columnsOf } from "../text/wrapping.ts";

/** Text at a place on a page. `y` is its baseline and grows downwards; `size` is the font's. */
export interface Fragment {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

/** What stands on one baseline, in cells: runs of text with wide gaps between them. */
export interface Line extends Omit<Fragment, "text"> {
  cells: Fragment[];
}

// Gaps, as shares of the font's size.
const WORD_GAP = 0.15;
const GAP_BETWEEN_FIGURES = 0.4;
const CELL_GAP = 0.9;
const PROSE_COLUMNS = 28;

function toCells(fragments: Fragment[]): Fragment[] {
  const cells: Fragment[] = [];
  let previous: Fragment | undefined;
  for (const fragment of fragments.toSorted((a, b) => a.left - b.left)) {
    // Bold and shadows are faked by drawing the same text again, slightly moved.
    if (previous?.text === fragment.text && fragment.left - previous.left < (previous.right - previous.left) / 3)
      continue;
    const cell = cells.at(-1);
    const gap = cell ? (fragment.left - cell.right) / Math.max(cell.size, fragment.size) : Infinity;
    const betweenFigures = /[\d%]$/.test(cell?.text ?? "") && /^[-−▲△]?\d/.test(fragment.text);
    previous = fragment;
    if (!cell || gap > (betweenFigures ? GAP_BETWEEN_FIGURES : CELL_GAP)) {
      cells.push({ ...fragment });
      continue;
    }
    // A raised footnote mark must not become a figure's last digit.
    const isRaised = fragment.size < cell.size * 0.85 && cell.y - fragment.y > cell.size * 0.2;
    const text = isRaised ? fragment.text.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit))) : fragment.text;
    const inJapanese = columnsOf(cell.text.slice(-1) + text.charAt(0)) > 2;
    cell.text += (gap > (inJapanese ? 3 * WORD_GAP : WORD_GAP) ? " " : "") + text;
    cell.right = Math.max(cell.right, fragment.right);
  }
  return cells;
}

function groupByBaseline(fragments: Fragment[]): Line[] {
  const groups: { main: Fragment; members: Fragment[] }[] = [];
  for (const fragment of fragments.toSorted((a, b) => a.y - b.y)) {
    const group = groups.at(-1);
    if (!group || fragment.y - group.main.y > Math.max(fragment.size, group.main.size) / 2) {
      groups.push({ main: fragment, members: [fragment] });
      continue;
    }
    group.members.push(fragment);
    if (fragment.right - fragment.left > group.main.right - group.main.left) group.main = fragment;
  }
  return groups.map(({ main, members }) => {
    const cells = toCells(members);
    return { cells, y: main.y, size: main.size, left: cells[0]?.left ?? 0, right: cells.at(-1)?.right ?? 0 };
  });
}

function isProse(cell: Fragment): boolean {
  return columnsOf(cell.text) >= PROSE_COLUMNS && /\p{L}/u.test(cell.text);
}

/** Where a further column of prose starts: many long lines begin there, and many others fill the room up to it. */
function findGutter(cells: Fragment[]): number | undefined {
  const prose = cells.filter(isProse);
  const starts = [...new Set(prose.map(({ left }) => Math.floor(left)))].sort((a, b) => a - b);
  return starts.find((x) => {
    const starting = prose.filter(({ left }) => Math.abs(left - x) < 2).length;
    const ending = prose.filter(({ right, size }) => right < x && x - right < 6 * size).length;
    return starting >= 5 && ending >= 5;
  });
}

/** A page's lines in reading order: columns of prose one after the other, the rows of a table from left to right. */
export function toLines(fragments: Fragment[]): Line[] {
  const lines = groupByBaseline(fragments);
  const gutter = findGutter(lines.flatMap(({ cells }) => cells));
  if (gutter === undefined) return lines;

  const ordered: Line[] = [];
  let band: Fragment[] = [];
  const isLeft = (cell: Fragment): boolean => cell.left < gutter - 2;

  function endBand(): void {
    const [left, right] = [band.filter(isLeft), band.filter((cell) => !isLeft(cell))];
    const inColumns = left.some(isProse) && right.some(isProse);
    ordered.push(...(inColumns ? [...toLines(left), ...toLines(right)] : groupByBaseline(band)));
    band = [];
  }

  for (const line of lines) {
    if (line.cells.some((cell) => isLeft(cell) && cell.right > gutter)) {
      endBand();
      ordered.push(line);
    } else band.push(...line.cells);
  }
  endBand();
  return ordered;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

export function textOfLine(line: Line, between = " "): string {
  return line.cells.map(({ text }) => text.trim()).join(between);
}
