import type { WorkProgress } from "../core/event.ts";
import type { Notice } from "../core/result.ts";
import type { RunContext } from "../core/run-context.ts";
import type { Hit, Sources } from "../core/sources.ts";
import { createLedger } from "../evidence/ledger.ts";

interface SearchAloneOptions {
  top: number;
  /** The language of notices. */
  lang: string;
  signal?: AbortSignal;
  /** Told of each file that was skipped and each source that failed. */
  onNotice?: (notice: Notice) => void;
  onProgress?: (progress: WorkProgress) => void;
}

/** Searches outside any run: nothing is journalled, and there is no budget. */
export async function searchAlone(sources: Sources, query: string, options: SearchAloneOptions): Promise<Hit[]> {
  const { top, lang, signal = new AbortController().signal, onNotice, onProgress } = options;
  const done = new Map<string, Promise<unknown>>();
  const told = new Set<string>();
  const refuse = (): Promise<never> => Promise.reject(new Error("A search calls no model and has no files"));

  function tell(notice: Notice): void {
    if (!told.has(notice.message)) onNotice?.(notice);
    told.add(notice.message);
  }

  const run: RunContext = {
    id: "search",
    request: { workflow: "research", input: query, lang, today: new Date().toISOString().slice(0, 10), options: {} },
    signal,
    ledger: createLedger([], async () => {}),
    step({ once }, work) {
      const result = (once && (done.get(once) as ReturnType<typeof work>)) || work({ signal, reserve: refuse });
      if (once) done.set(once, result);
      return result;
    },
    branch: () => run,
    emit(event): void {
      if (event.type === "progress") onProgress?.(event);
    },
    warn: tell,
    gap: tell,
    canGather: () => true,
    budgetLeft: () => ({ calls: 0, tokens: 0, costUsd: 0 }),
    files: { put: refuse, get: refuse },
  };
  await sources.open(run);
  return sources.search(run, query, top);
}
