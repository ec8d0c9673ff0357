// Turns each input into files that DuckDB can read as they are, so that a killed process is replaced without reading
// anything again.
import { constants, createWriteStream } from "node:fs";
import { copyFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Cell, Column, ColumnType, Table } from "../core/table.ts";
import { uniqueNames } from "../tables/header.ts";
import type { TableInfo } from "./engine.ts";
import { literal } from "./sql/quote.ts";

export interface Staged {
  info: TableInfo;
  file: string;
  bytes: number;
  /** The query that its view stands for. */
  select: string;
  /** Where it is known without a pass. */
  rows?: number;
  /** Reads the file with more care, when DuckDB finds that it is not as clean as its ends promised. */
  reread?: (signal?: AbortSignal) => Promise<Staged[]>;
}

const SQL_TYPES: Record<ColumnType, string> = {
  integer: "BIGINT",
  number: "DOUBLE",
  date: "DATE",
  datetime: "TIMESTAMP",
  boolean: "BOOLEAN",
  text: "VARCHAR",
};

const NULL = "\\N";
const ROWS_PER_WRITE = 5000;

/** A private folder of numbered files. */
export class Stage {
  readonly folder: string;
  private files = 0;

  constructor(folder: string) {
    this.folder = folder;
  }

  newFile(extension: string): string {
    return join(this.folder, `${++this.files}.${extension}`);
  }

  /** Writes a CSV file in UTF-8, and gives its path. */
  async csv(text: AsyncIterable<string>, signal?: AbortSignal): Promise<string> {
    const file = this.newFile("csv");
    await pipeline(text, createWriteStream(file), { signal });
    return file;
  }

  table({ rows, ...info }: Table, signal?: AbortSignal): Promise<Staged> {
    const batches = Array.from({ length: Math.ceil(rows.length / ROWS_PER_WRITE) }, (_, index) =>
      rows.slice(index * ROWS_PER_WRITE, (index + 1) * ROWS_PER_WRITE),
    );
    return this.rows(batches, () => info, signal);
  }

  /** `describe` is asked once the rows have been read. */
  async rows(
    batches: Iterable<Cell[][]> | AsyncIterable<Cell[][]>,
    describe: () => TableInfo,
    signal?: AbortSignal,
  ): Promise<Staged> {
    let rows = 0;
    const isFilled: boolean[] = [];
    async function* lines(): AsyncIterable<string> {
      for await (const batch of batches) {
        rows += batch.length;
        batch[0]?.forEach((_, at) => {
          isFilled[at] ||= batch.some((row) => row[at] !== null);
        });
        yield batch.map((row) => `${row.map(fieldOf).join()}\n`).join("");
      }
    }
    const file = await this.csv(lines(), signal);
    const info = describe();
    const final = { ...info, columns: distinctlyNamed(withEmptyOnesTyped(info.columns, isFilled)) };
    const types = final.columns.map(({ name, type }) => `${literal(name)}: '${SQL_TYPES[type]}'`);
    const select = `FROM read_csv(${literal(file)}, columns = {${types.join()}}, auto_detect = false, header = false,
      delim = ',', quote = '"', escape = '"', new_line = '\\n', nullstr = '${NULL}', allow_quoted_nulls = false)`;
    return { info: final, file, bytes: (await stat(file)).size, select, rows };
  }

  /** Its columns are filled in when DuckDB has seen it. */
  async parquet(content: string | Uint8Array, info: Pick<TableInfo, "name" | "source">): Promise<Staged> {
    const file = typeof content === "string" ? await this.readable(content, "parquet") : this.newFile("parquet");
    if (typeof content !== "string") await writeFile(file, content);
    const select = `FROM read_parquet(${literal(file)}, hive_partitioning = false)`;
    return { info: { ...info, columns: [], notes: [] }, file, bytes: (await stat(file)).size, select };
  }

  /** DuckDB takes *, ? and [ in a path for a pattern, so such a file is copied to a plain name. */
  async readable(path: string, extension: string): Promise<string> {
    if (!/[*?[]/.test(path)) return path;
    const copy = this.newFile(extension);
    await copyFile(path, copy, constants.COPYFILE_FICLONE);
    return copy;
  }
}

/** An empty "2017" after "2016" reads as text, which would keep the years from being unpivoted together. */
function withEmptyOnesTyped(columns: readonly Column[], isFilled: readonly boolean[]): Column[] {
  const shapeOf = ({ name }: Column): string => name.replace(/\d+/g, "0");
  return columns.map((column, index) => {
    if (column.type !== "text" || isFilled[index]) return column;
    const sibling = columns.find((other) => other.type !== "text" && shapeOf(other) === shapeOf(column));
    return sibling ? { ...sibling, name: column.name } : column;
  });
}

function fieldOf(cell: Cell): string {
  if (cell === null) return NULL;
  return typeof cell === "string" ? `"${cell.replaceAll('"', '""')}"` : String(cell);
}

function distinctlyNamed(columns: readonly Column[]): Column[] {
  const names = uniqueNames(columns.map(({ name }) => name || "column"));
  return columns.map((column, index) => ({ ...column, name: names[index] ?? column.name }));
}
