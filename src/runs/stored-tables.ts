// The whole tables behind a run's evidence are kept among its files, under names that no result lists.
import { SourceTable } from "../core/passage.ts";
import type { Store } from "../store/store.ts";

const nameOf = (id: string): string => `tables/${id}.json`;

export function tableFile(table: SourceTable): { name: string; content: Buffer } {
  return { name: nameOf(table.id), content: Buffer.from(JSON.stringify(table)) };
}

export async function storedTables(store: Store, runId: string, ids: readonly string[]): Promise<SourceTable[]> {
  const files = await Promise.all(ids.map((id) => store.file(runId, nameOf(id))));
  return files.flatMap((file) => (file ? SourceTable.parse(JSON.parse(new TextDecoder().decode(file))) : []));
}
