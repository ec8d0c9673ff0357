import { columnsOf } from "../../text/lines.ts";
import { dropMarksAfterFigures, type StyledSpan, shownText } from "../spans.ts";
import { type Flow, type Fragment, type Rule, WORD_GAP } from "./fragments.ts";

/** What stands on one baseline, in cells: runs of text with wide gaps between them. */
export interface Line extends Omit<Fragment, "text"> {
  cells: Fragment[];
  /** The rules between this line's baseline and the one above. */
  rulesAbove?: Rule[];
  /** Where upright rules cross it. */
  walls?: number[];
  /** The height that lines take up above it which are struck out whole. */
  struckAbove?: number;
  /** Whether it runs in another direction than most of its page. */
  isAside?: boolean;
  /** In a table, which may run over pages. From 0. */
  page?: number;
}

// Gaps, as shares of the font's size.
const GAP_BETWEEN_FIGURES = 0.4;
const WIDEST_SPACE = 0.65;
const CELL_GAP = 0.9;
const PROSE_COLUMNS = 28;

function startsCell(fragment: Fragment, previous: Fragment, gap: number): boolean {
  const betweenFigures = /[\d%]$/.test(previous.text) && /^[-−▲△]?\d/.test(fragment.text);
  if (!betweenFigures) return gap > CELL_GAP;
  return gap > (fragment.afterSpace ? WIDEST_SPACE : GAP_BETWEEN_FIGURES);
}

function isRaised(fragment: Fragment, beside: Fragment): boolean {
  return fragment.size < beside.size * 0.85 && beside.y - fragment.y > beside.size * 0.2;
}

type OpenCell = Fragment & { spans: StyledSpan[] };

/** Struck text keeps its room until the cells are known, so that it leaves no gap in its sentence. */
function toCells(fragments: Fragment[]): OpenCell[] {
  const cells: OpenCell[] = [];
  let previous: Fragment | undefined;
  for (const fragment of fragments.toSorted((a, b) => a.left - b.left)) {
    const last = cells.at(-1);
    const gap = last ? (fragment.left - last.right) / Math.max(last.size, fragment.size) : Infinity;
    const cell = last && previous && !startsCell(fragment, previous, gap) ? last : { ...fragment, spans: [] };
    if (cell !== last) cells.push(cell);
    const inJapanese = columnsOf((previous?.text.slice(-1) ?? "") + fragment.text.charAt(0)) > 2;
    const isSpaced = gap > (inJapanese && !fragment.afterSpace ? 3 * WORD_GAP : WORD_GAP);
    // A footnote opens with its raised number.
    const opening = cell.spans.length === 1 ? cell.spans[0] : undefined;
    if (opening && isRaised(cell, fragment) && /^\d+$/.test(opening.text)) opening.raised = true;
    const raised = isRaised(fragment, cell);
    if (cell === last && isSpaced) cell.spans.push({ text: " " });
    cell.spans.push({ text: fragment.text, raised, omitted: fragment.isStruck ? "struck" : undefined });
    cell.right = Math.max(cell.right, fragment.right);
    if (fragment.size > cell.size) Object.assign(cell, { size: fragment.size, y: fragment.y });
    previous = fragment;
  }
  return cells;
}

function shownCells(cells: OpenCell[]): Fragment[] {
  return cells
    .map(({ spans, left, right, y, size }) => ({ text: shownText(spans), left, right, y, size }))
    .filter(({ text }) => text);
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
  const open = groups.map(({ members }) => toCells(members));
  dropMarksAfterFigures(open.flat().map(({ spans }) => spans));
  return groups.flatMap(({ main }, at) => {
    const cells = shownCells(open[at] ?? []);
    if (cells.length === 0) return [];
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
function inReadingOrder(fragments: Fragment[]): Line[] {
  const lines = groupByBaseline(fragments);
  const gutter = findGutter(lines.flatMap(({ cells }) => cells));
  if (gutter === undefined) return lines;

  const ordered: Line[] = [];
  let band: Fragment[] = [];
  const isLeft = (cell: Fragment): boolean => cell.left < gutter - 2;

  function endBand(): void {
    const [left, right] = [band.filter(isLeft), band.filter((cell) => !isLeft(cell))];
    const inColumns = left.some(isProse) && right.some(isProse);
    ordered.push(...(inColumns ? [...inReadingOrder(left), ...inReadingOrder(right)] : groupByBaseline(band)));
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

export function toLines({ fragments, rules, walls }: Flow, isAside: boolean): Line[] {
  const struck = fragments.filter(({ isStruck }) => isStruck);
  return inReadingOrder(fragments).map((line, at, lines) => {
    const above = lines[at - 1]?.y ?? Infinity;
    const middle = line.y - line.size / 3;
    const between = struck.filter(({ y, size }) => y > above + size / 2 && y < line.y - size / 2);
    return {
      ...line,
      isAside,
      rulesAbove: rules.filter(({ y }) => y > above && y <= line.y),
      walls: walls.flatMap(({ x, top, bottom }) => (top < middle + 1 && bottom > middle - 1 ? x : [])),
      struckAbove: between.reduce((height, { y }) => Math.max(height, y - above), 0),
    };
  });
}

/** From one baseline down to the next, as if struck lines had been taken out. */
export function stepTo(line: Line, above: Line): number {
  return line.y - above.y - (line.struckAbove ?? 0);
}

export function textOfLine(line: Line): string {
  return line.cells.map(({ text }) => text.trim()).join(" ");
}
