import { createHash } from "node:crypto";
import type { Evidence, LabelledEvidence, Passage, SourceTable } from "../core/passage.ts";
import type { Ledger } from "../core/run-context.ts";

/** A file's table with more cells than this is not copied into each run: the search index has it. */
const MOST_CELLS_STORED = 50_000;

export function hashEvidence(item: Omit<Evidence, "hash">): string {
  const { kind, source, text, locator, heading, echo, derivation, table } = item;
  const fields = [kind, source.uri, source.title, source.publishedAt, text, locator, heading, echo, derivation];
  const part = table ? [table.id, table.firstRow, table.columns, ...(table.rows ?? [])] : [];
  const paper = source.authors ? [source.authors, source.doi, source.retracted] : [];
  return createHash("sha256")
    .update(JSON.stringify([...fields, ...part, ...paper]))
    .digest("hex");
}

/** The ids of the tables that these passages show parts of, and that the ledger does not have. */
export function missingTables(passages: readonly Passage[], ledger: Pick<Ledger, "table">): string[] {
  return [...new Set(passages.flatMap(({ table }) => table?.id ?? []))].filter((id) => !ledger.table(id));
}

function isKeptByReference(table: SourceTable, { source }: Evidence): boolean {
  return source.uri.startsWith("file:") && table.rows.length * table.columns.length > MOST_CELLS_STORED;
}

/** A ledger that starts from what a run has stored, and hands new items to `save` before it names them. */
export function createLedger(
  stored: readonly Evidence[],
  save: (items: Evidence[], tables: SourceTable[]) => Promise<void>,
): Ledger {
  const byHash = new Map(stored.map((item) => [item.hash, item]));
  const tables = new Map<string, SourceTable>();
  const savedTables = new Set(stored.flatMap(({ table }) => table?.id ?? []));
  // One object for an item under a label, so that whatever is read from it can be kept with it.
  const labelled = new Map<string, LabelledEvidence>();

  function tableToSave(item: Evidence): SourceTable[] {
    const table = item.table && tables.get(item.table.id);
    if (!table || savedTables.has(table.id) || isKeptByReference(table, item)) return [];
    savedTables.add(table.id);
    return [table];
  }

  return {
    async add(items): Promise<string[]> {
      const hashed = items.map(({ kind, source, text, locator, heading, echo, derivation, table }): Evidence => {
        const content = { kind, source, text, locator, heading, echo, derivation, table };
        return { ...content, hash: hashEvidence(content) };
      });
      const added = hashed.filter((item) => !byHash.has(item.hash));
      if (added.length > 0) await save(added, added.flatMap(tableToSave));
      for (const item of added) byHash.set(item.hash, item);
      return hashed.map((item) => item.hash);
    },
    label(hashes): LabelledEvidence[] {
      return hashes.map((hash, index) => {
        const item = byHash.get(hash);
        if (!item) throw new Error(`The ledger holds no evidence with the hash ${hash}`);
        const label = `E${index + 1}`;
        const known = labelled.get(label + hash) ?? { ...item, label };
        labelled.set(label + hash, known);
        return known;
      });
    },
    addTables(added): void {
      for (const table of added) if (!tables.has(table.id)) tables.set(table.id, table);
    },
    table: (id) => tables.get(id),
  };
}
