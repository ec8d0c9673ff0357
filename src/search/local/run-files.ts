import { basename } from "node:path";
import type { Encoders } from "../../core/encoders.ts";
import type { Passage } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import type { StoredVectors } from "../relevance/nearest.ts";
import { FEW_STRETCHES, type Haystack } from "../relevance/relevance.ts";
import { stretchesOf } from "../relevance/stretches.ts";
import type { Collection, Contents } from "./collection.ts";
import { storedVectors } from "./embedding.ts";
import type { IndexFile } from "./index-file.ts";
import type { OnProgress } from "./update.ts";

/** The passages of a collection that is so small that the reranker can read it whole. */
export async function allIfFew(index: IndexFile): Promise<Passage[] | null> {
  if ((await index.count()) > FEW_STRETCHES) return null;
  const passages = await index.passages();
  return passages.flatMap(stretchesOf).length <= FEW_STRETCHES ? passages : null;
}

/** A collection as one run sees it: its files are scanned once, and embedded for a short while at most. */
export class RunFiles {
  readonly name: string;
  readonly #collection: Collection;
  readonly #vectors: StoredVectors;
  #refreshing: Promise<Contents> | undefined;

  constructor(collection: Collection, encoders: Encoders) {
    this.name = collection.roots.map((path) => basename(path)).join(", ");
    this.#collection = collection;
    this.#vectors = storedVectors(collection, encoders);
  }

  /** Searches share the latest scan of the files, even one under way, unless it failed. */
  refresh(signal: AbortSignal, onProgress?: OnProgress): Promise<Contents> {
    this.#refreshing = this.#collection.refresh(signal, onProgress).catch((error: unknown) => {
      this.#refreshing = undefined;
      throw error;
    });
    return this.#refreshing;
  }

  async read<T>(signal: AbortSignal, lookUp: (index: IndexFile) => Promise<T>): Promise<T> {
    await (this.#refreshing ?? this.refresh(signal));
    return this.#collection.use(signal, lookUp);
  }

  /** Reads as a step of the run. */
  lookUp<T>(run: RunContext, label: string, lookUp: (index: IndexFile) => Promise<T>): Promise<T> {
    return run.step({ kind: "search", label, local: true }, ({ signal }) => this.read(signal, lookUp));
  }

  /** Where to search by meaning: the vectors, or the passages themselves if they are few. */
  async haystack(run: RunContext): Promise<Haystack> {
    const step = { kind: "search", label: this.name, once: "few passages", local: true } as const;
    const few = await run.step(step, ({ signal }) => this.read(signal, allIfFew));
    return few ? { loose: few } : { loose: [], stored: this.#vectors };
  }
}
