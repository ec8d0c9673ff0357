import { SourceError } from "../core/errors.ts";
import type { ReadOptions } from "../core/request.ts";
import type { TypedTable } from "../core/table.ts";
import type { Grid } from "../tables/grid.ts";
import { uniqueNames } from "../tables/header.ts";
import { readGrid } from "../tables/read.ts";
import { markdownCells } from "../tables/source-table.ts";
import { isProse } from "../tables/structure.ts";
import type { TableFormat } from "../tables/table-reader.ts";
import type { Content } from "./content.ts";
import { noTable } from "./data-messages.ts";
import { readDelimitedGrid } from "./delimited.ts";
import { encodingNamed } from "./encoding.ts";
import { blame, encodingOf, formatOf, type SourceFile, stemOf } from "./file.ts";
import { notesOf, readContent } from "./formats.ts";
import { readJsonGrids } from "./json.ts";

export interface FileTable extends TypedTable {
  reading: TableFormat;
}

/** A document's tables. Each carries the notes on the document, since what was left out may have stood in it. */
function gridsIn(content: Content, name: string): Grid[] {
  const grids = content.blocks.flatMap((block): Grid[] => {
    if (block.kind !== "table") return block.kind === "grid" ? [block.grid] : [];
    const head = block.head.split("\n");
    const rows = [head.at(-2) ?? "", ...block.rows].map(markdownCells);
    return [{ rows, caption: head.slice(0, -2).join(" ").trim(), headerRows: 1, locate: () => block.locate(0, 0) }];
  });
  const notes = notesOf(content, name);
  return grids.map((grid, at) => ({ ...grid, notes, locate: (...rows) => grid.locate(...rows) ?? `#${at + 1}` }));
}

async function readGrids(file: SourceFile, options: ReadOptions): Promise<Grid[]> {
  const encoding = options.encoding === undefined ? undefined : encodingNamed(options.encoding);
  switch (formatOf(file)) {
    case "workbook": {
      const { grids, notes } = await (await import("./workbook/workbook.ts")).readWorkbookGrids(file);
      return grids.map((grid) => ({ ...grid, notes: [...(grid.notes ?? []), ...notes] }));
    }
    case "json":
      return readJsonGrids(file, encoding);
    case "csv":
    case "text":
      return [readDelimitedGrid(file, encoding ?? encodingOf(file), options)];
    default:
      return gridsIn(await readContent(file, encoding), file.name);
  }
}

/**
 * Every table in a file, typed. The first is named after the file's stem, the others `stem_Sheet` or `stem_2`.
 * `lang` is the language of the notes. Throws a SourceError when the file cannot be read or has no table.
 */
export async function readTables(file: SourceFile, options: ReadOptions = {}, lang = "en"): Promise<FileTable[]> {
  const found = (await readGrids(file, options).catch((error) => blame(file, error)))
    .flatMap((grid) => readGrid(grid, { ...options, lang }).map((table) => ({ grid, table })))
    .filter(({ table }) => table.rows.length > 0)
    .sort((a, b) => Number(isProse(a.table)) - Number(isProse(b.table)));
  if (found.length === 0) throw noTable.error(SourceError, { name: file.name });

  const stem = stemOf(file.name) || "table";
  const names = uniqueNames(found.map(({ grid }, at) => (at === 0 ? stem : `${stem}_${grid.name ?? at + 1}`)));
  const source = { uri: file.uri, title: file.name };
  return found.map(({ table: { title, locator, columns, rows, totals, subtotals, notes, reading } }, at) => ({
    ...{ name: names[at] ?? stem, source, title, locator, columns, rows, totals, notes, reading },
    ...(subtotals && { subtotals }),
  }));
}
