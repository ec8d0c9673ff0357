import type { Doc } from "../core/request.ts";
import type { Sources, Web } from "../core/sources.ts";
import { nameOf, sortDocs } from "./docs.ts";
import { Collection } from "./local/collection.ts";
import { RunFiles } from "./local/run-files.ts";
import type { HybridRelevance } from "./relevance/relevance.ts";
import { CombinedSources } from "./sources.ts";

interface RunParts {
  docs?: readonly Doc[];
  web: Web;
  relevance: HybridRelevance;
}

/** Keeps the indexes of an agent's collections open between its runs. */
export class Library {
  readonly #home: string;
  readonly #collections = new Map<string, Collection>();

  /** With ":memory:" as `home`, nothing is written. */
  constructor(home: string) {
    this.#home = home;
  }

  /** What one run may search, or undefined when there is nothing. */
  sourcesFor({ docs = [], web, relevance }: RunParts): Sources | undefined {
    if (docs.length + web.services.length === 0) return undefined;
    const { urls, texts } = sortDocs(docs);
    const collection = this.collectionOf(docs);
    const files = collection && new RunFiles(collection, relevance.encoders);
    return new CombinedSources({ names: [...docs.map(nameOf), ...web.services], files, urls, texts, web, relevance });
  }

  /** The files among the docs, if there are any. */
  collectionOf(docs: readonly Doc[] = []): Collection | undefined {
    const { paths } = sortDocs(docs);
    if (paths.length === 0) return undefined;
    const key = JSON.stringify(paths);
    const collection = this.#collections.get(key) ?? new Collection(paths, this.#home);
    this.#collections.set(key, collection);
    return collection;
  }

  async close(): Promise<void> {
    const collections = [...this.#collections.values()];
    this.#collections.clear();
    await Promise.all(collections.map((collection) => collection.close()));
  }
}
