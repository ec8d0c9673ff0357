import { createHash } from "node:crypto";
import type { Evidence, LabelledEvidence } from "../core/passage.ts";
import type { Ledger } from "../core/run-context.ts";

export function hashEvidence(item: Omit<Evidence, "hash">): string {
  const { kind, source, text, locator, heading, echo, derivation } = item;
  const fields = [kind, source.uri, source.title, source.publishedAt, text, locator, heading, echo, derivation];
  return createHash("sha256").update(JSON.stringify(fields)).digest("hex");
}

/** A ledger that starts from what a run has stored, and hands new items to `save` before it names them. */
export function createLedger(stored: readonly Evidence[], save: (items: Evidence[]) => Promise<void>): Ledger {
  const byHash = new Map(stored.map((item) => [item.hash, item]));
  return {
    async add(items): Promise<string[]> {
      const hashed = items.map(({ kind, source, text, locator, heading, echo, derivation }): Evidence => {
        const content = { kind, source, text, locator, heading, echo, derivation };
        return { ...content, hash: hashEvidence(content) };
      });
      const added = hashed.filter((item) => !byHash.has(item.hash));
      if (added.length > 0) await save(added);
      for (const item of added) byHash.set(item.hash, item);
      return hashed.map((item) => item.hash);
    },
    label(hashes): LabelledEvidence[] {
      return hashes.map((hash, index) => {
        const item = byHash.get(hash);
        if (!item) throw new Error(`The ledger holds no evidence with the hash ${hash}`);
        return { ...item, label: `E${index + 1}` };
      });
    },
  };
}
