import { createHash } from "node:crypto";
import type { SourceTable } from "../core/passage.ts";

/** Gives a table the id by which its passages name it. */
export function sourceTable({ caption, columns, rows, written, locators }: Omit<SourceTable, "id">): SourceTable {
  const content = { caption, columns: columns.map(({ name, unit }) => ({ name, unit })), rows, written, locators };
  return { id: createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 32), ...content };
}
