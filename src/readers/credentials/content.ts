import type { SourceTable } from "../../core/passage.ts";
import type { Table } from "../../core/table.ts";
import { withId } from "../../tables/source-table.ts";
import { isTableRule, splitRow } from "../../text/lines.ts";
import type { Content } from "../content.ts";
import type { Block, TableBlock } from "../passages.ts";
import { credentialsMasked } from "./messages.ts";
import { isCredential, MASK, maskCredentials, mayHoldCredential, namesCredential } from "./text.ts";

const OPENS_A_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY(?![\s\S]*-----END )/;
const REST_OF_A_KEY = /^(?:\s*[A-Za-z\d+/=]{40,})*(?:\s*[A-Za-z\d+/=]*\s*-----END [A-Z ]*-----)?/;

/** A cell is named by its column, or by the cell before it, as in a list of settings. */
function maskCells<T>(cells: readonly T[], header: readonly string[]): (T | string)[] {
  return cells.map((cell, at) => {
    const text = String(cell ?? "");
    const isSetting = at === 1 && /^\S+$/.test(text) && isCredential(String(cells[0]), text);
    if (isSetting || isCredential(header[at] ?? "", text)) return MASK;
    return typeof cell === "string" ? maskCredentials(cell) : cell;
  });
}

/** Masks one document, and remembers whether there was anything to mask. */
class Masking {
  found = false;
  #isInKey = false;
  readonly #tables = new Map<SourceTable, SourceTable>();

  text(text: string): string {
    const masked = maskCredentials(text);
    this.found ||= masked !== text;
    return masked;
  }

  block(block: Block): Block {
    if (block.kind === "table") return this.#table(block);
    // Word and PDF make a paragraph of each line of a key.
    const rest = (this.#isInKey && REST_OF_A_KEY.exec(block.text)?.[0]) || "";
    this.#isInKey = OPENS_A_KEY.test(block.text) || (rest === block.text && !rest.endsWith("-"));
    return { ...block, text: this.text(rest ? MASK + block.text.slice(rest.length) : block.text) };
  }

  #table(block: TableBlock): TableBlock {
    const lines = block.head.split("\n");
    const header = isTableRule(lines.at(-1) ?? "") ? splitRow(lines.at(-2) ?? "").map((name) => name.trim()) : [];
    const hasSecretColumn = header.some(namesCredential);
    const rows = block.rows.map((line) => {
      if (!hasSecretColumn && !mayHoldCredential(line)) return line;
      const cells = splitRow(line).map((cell) => cell.trim());
      const masked = maskCells(cells, header);
      if (masked.every((cell, at) => cell === cells[at])) return line;
      this.found = true;
      return `| ${masked.join(" | ")} |`;
    });
    return { ...block, head: this.text(block.head), rows };
  }

  /** The typed table behind a block's lines. Several blocks may share one. */
  whole(block: Block): Block {
    if (block.kind !== "table" || !block.whole) return block;
    const { table } = block.whole;
    const header = table.columns.map(({ name }) => name);
    const masked =
      this.#tables.get(table) ??
      withId({
        ...table,
        caption: maskCredentials(table.caption),
        rows: table.rows.map((row) => maskCells(row, header)),
        written: table.written?.map((row) => maskCells(row, header)),
      });
    this.#tables.set(table, masked);
    return { ...block, whole: { ...block.whole, table: masked } };
  }
}

/** What was read, with its credentials masked before they can reach an index, a prompt or a report. */
export function withoutCredentials(content: Content<Block>, file: string): Content<Block> {
  const masking = new Masking();
  const blocks = content.blocks.map((block) => masking.block(block));
  const title = content.title && masking.text(content.title);
  if (!masking.found) return content;
  return {
    ...content,
    title,
    blocks: blocks.map((block) => masking.whole(block)),
    links: content.links?.filter(({ url }) => maskCredentials(url) === url),
    notes: [...(content.notes ?? []), credentialsMasked.notice("en", { file })],
  };
}

/** The same for a table. Among numbers or dates, a credential becomes a missing value. */
export function tableWithoutCredentials(table: Table, lang: string): Table {
  const masking = new Masking();
  const names = table.columns.map(({ name }) => name);
  const maskedColumns = new Set<unknown>();
  const rows = table.rows.map((row) =>
    maskCells(row, names).map((cell, at) => {
      if (cell === row[at]) return cell;
      maskedColumns.add(names[at]);
      return table.columns[at]?.type === "text" ? cell : null;
    }),
  );
  const title = table.title && masking.text(table.title);
  const columns = table.columns.map((column) => ({ ...column, name: masking.text(column.name) }));
  // Notes quote cells, comments and footnotes.
  const notes = table.notes.filter(
    ({ message, values }) => masking.text(message) === message && !maskedColumns.has(values?.column),
  );
  if (!masking.found && maskedColumns.size === 0) return table;
  const subtotals = maskedColumns.has(table.subtotals?.column) ? undefined : table.subtotals;
  notes.push(credentialsMasked.notice(lang, { file: table.source.title }));
  return { ...table, title, columns, rows, notes, subtotals };
}
