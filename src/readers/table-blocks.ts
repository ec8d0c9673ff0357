// Tables as blocks: lines of Markdown for search and for models, with the typed table beside them.
import type { SourceTable } from "../core/passage.ts";
import { type Grid, lineOf } from "../tables/grid.ts";
import { type GridTable, readGrid } from "../tables/read.ts";
import { markdownCells, printedTable, sourceTableOf } from "../tables/source-table.ts";
import { isTableRule } from "../text/lines.ts";
import { type Block, fitsOnePassage } from "./passages.ts";

const WIDEST_ROW = 700;
const MOST_KEYS = 3;
const LONGEST_CAPTION = 300;

function markdownRow(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

/** A wide table is cut into groups of columns, each led by the columns that say what a row is about. */
function groupColumns({ columns, written = [] }: SourceTable): number[][] {
  const sample = written.slice(0, 20);
  const all = [...columns.keys()];
  const room = (at: number): number =>
    3 + Math.max(columns[at]?.name.length ?? 0, ...sample.map((row) => Math.min(row[at]?.length ?? 0, 40)));
  const labelling = all.slice(0, 12).filter((at) => columns[at]?.role !== "measure");
  const keys = [...new Set([0, ...labelling])].slice(0, MOST_KEYS);
  const groups: number[][] = [];
  let left = 0;
  for (const at of all.filter((column) => !keys.includes(column))) {
    if (left < room(at)) {
      groups.push([...keys]);
      left = WIDEST_ROW;
    }
    groups.at(-1)?.push(at);
    left -= room(at);
  }
  return groups.length > 1 ? groups : [all];
}

function tableBlocks(read: GridTable): Block[] {
  const { grid, section, places, written } = read;
  const paragraphs = (from: number, end: number): Block[] => {
    const text = grid.rows.slice(from, end).map(lineOf).filter(Boolean).join("\n");
    return text ? [{ kind: "paragraph", text, locator: grid.locate(from, end - 1) }] : [];
  };
  if (written.length === 0) return paragraphs(section.start, section.end);

  const table = sourceTableOf(read, (row) => grid.locate(row, row));
  const isLong = table.caption.length > LONGEST_CAPTION;
  const titles = table.caption.split(" / ");
  const caption = (isLong ? titles.filter((line) => line.length < LONGEST_CAPTION / 3).slice(-3) : titles).join("\n");
  const names = table.columns.map(({ name, unit }, at) => {
    const isShown = !unit || [name, caption, written[0]?.[at]].some((text) => text?.includes(unit));
    return isShown ? name : `${name} (${unit})`;
  });
  const parts = groupColumns(table).map(
    (columns): Block => ({
      kind: "table",
      head: `${caption}\n\n${markdownRow(columns.map((at) => names[at] ?? ""))}\n${markdownRow(columns.map(() => "---"))}`,
      rows: written.map((row) => markdownRow(columns.map((at) => row[at] ?? ""))),
      locate: (first, last) => grid.locate(places[first] ?? 0, places[last] ?? 0),
      whole: { table, columns },
    }),
  );
  return [
    ...(isLong ? paragraphs(section.start, section.headerStart) : []),
    ...parts,
    ...paragraphs(section.dataEnd, section.end),
  ];
}

/** A grid as tables, with its cells as they are written, and its footnotes as paragraphs. */
export function gridBlocks(grid: Grid): Block[] {
  return readGrid(grid, { keepTotals: true }).flatMap(tableBlocks);
}

/** Types a table that its source wrote in Markdown, if it is to be cut. One passage is its own whole table. */
export function withWholeTable(block: Block): Block {
  if (block.kind !== "table" || block.whole || fitsOnePassage(block)) return block;
  const head = block.head.split("\n");
  if (!isTableRule(head.at(-1) ?? "")) return block;
  const [caption, header] = [head.slice(0, -2).join("\n").trim(), markdownCells(head.at(-2) ?? "")];
  const table = printedTable({ caption, header, rows: block.rows.map(markdownCells) }, (row) => block.locate(row, row));
  return { ...block, whole: { table, columns: [...table.columns.keys()] } };
}
