import { type Grid, isFilled, lineOf, type RawRow, textOf, widthOf } from "../tables/grid.ts";
import { readHeading } from "../tables/header.ts";
import { findSections, type Section } from "../tables/layout.ts";
import type { Block } from "./passages.ts";

const WIDEST_ROW = 700;
const MOST_KEYS = 3;
const LONGEST_CAPTION = 300;

function markdownRow(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

/** A wide table is cut into groups of columns, each led by the columns that say what a row is about. */
function groupColumns(names: string[], rows: RawRow[], section: Section): number[][] {
  const sample = rows.slice(0, 20);
  const used = names.flatMap((name, at) => (name || rows.some((row) => isFilled(row[at])) ? at : []));
  const room = (at: number): number =>
    3 + Math.max(names[at]?.length ?? 0, ...sample.map((row) => Math.min(textOf(row[at]).length, 40)));
  const labelling = used.slice(0, 12).filter((at) => !section.shape.isValued(at) && names[at]);
  const keys = [...new Set([...used.slice(0, 1), ...labelling])].slice(0, MOST_KEYS);
  const groups: number[][] = [];
  let left = 0;
  for (const at of used.filter((column) => !keys.includes(column))) {
    if (left < room(at)) {
      groups.push([...keys]);
      left = WIDEST_ROW;
    }
    groups.at(-1)?.push(at);
    left -= room(at);
  }
  return groups.length > 1 ? groups : [used];
}

function sectionBlocks(grid: Grid, section: Section): Block[] {
  const { titles, labels } = readHeading(grid, section);
  const places = grid.rows
    .slice(section.headerEnd, section.dataEnd)
    .flatMap((row, at) => (row.some(isFilled) ? section.headerEnd + at : []));
  const rows = places.map((at) => grid.rows[at] ?? []);
  const paragraphs = (from: number, end: number): Block[] => {
    const text = grid.rows.slice(from, end).map(lineOf).filter(Boolean).join("\n");
    return text ? [{ kind: "paragraph", text, locator: grid.locate(from, end - 1) }] : [];
  };
  if (rows.length === 0) return paragraphs(section.start, section.end);

  const names = Array.from({ length: Math.max(labels.length, widthOf(rows)) }, (_, at) => {
    const { name = "", unit = null } = labels[at] ?? {};
    return unit && !name.includes(unit) ? `${name} (${unit})` : name;
  });
  const title = titles.join("\n");
  const isLong = title.length > LONGEST_CAPTION;
  const caption = isLong
    ? titles
        .filter((line) => line.length < LONGEST_CAPTION / 3)
        .slice(-3)
        .join("\n")
    : title;
  const tables = groupColumns(names, rows, section).map(
    (columns): Block => ({
      kind: "table",
      head: `${caption}\n\n${markdownRow(columns.map((at) => names[at] ?? ""))}\n${markdownRow(columns.map(() => "---"))}`,
      rows: rows.map((row) => markdownRow(columns.map((at) => textOf(row[at])))),
      locate: (first, last) => grid.locate(places[first] ?? 0, places[last] ?? 0),
    }),
  );
  return [
    ...(isLong ? paragraphs(section.start, section.headerStart) : []),
    ...tables,
    ...paragraphs(section.dataEnd, section.end),
  ];
}

/** A grid as Markdown tables, with its cells as they are written, and its footnotes as paragraphs. */
export function gridBlocks(grid: Grid): Block[] {
  return findSections(grid, {}).flatMap((section) => sectionBlocks(grid, section));
}
