import { once } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { builtFile } from "../../core/built-file.ts";
import type { WorkProgress } from "../../core/event.ts";
import { type IndexEntry, readEntries } from "./entries.ts";
import type { IndexFile } from "./index-file.ts";
import { outOfMemory } from "./messages.ts";
import type { FoundFile } from "./scan.ts";

// Effort is counted in bytes of plain text.
const EFFORT_OF_A_FILE = 1000;
const EFFORT_WORTH_A_THREAD = 4_000_000;
const BATCH_ON_A_THREAD = 3_000_000;
const BATCH_ON_THE_MAIN_THREAD = 200_000;
const MOST_THREADS = 4;
const MOST_REPORTS = 100;

export type OnProgress = (progress: WorkProgress) => void;

function effortOf({ path, size }: FoundFile): number {
  if (/\.(?:pdf|doc[xm]?|od[st]|rtf|pp[st][xm]|eml|xls[xmb]??|ods)$/i.test(path))
    return EFFORT_WORTH_A_THREAD + 20 * size;
  return EFFORT_OF_A_FILE + (/\.(?:md|markdown|txt)$/i.test(path) ? size : 20 * size);
}

function inBatches(files: readonly FoundFile[], effortOfABatch: number): FoundFile[][] {
  const batches: FoundFile[][] = [];
  let effort = Infinity;
  for (const file of files) {
    if (effort + effortOf(file) > effortOfABatch) {
      batches.push([]);
      effort = 0;
    }
    batches.at(-1)?.push(file);
    effort += effortOf(file);
  }
  return batches;
}

/** Counts the files that have been read. Each report is a stored event, so there are only so many. */
function counter(total: number, onProgress: OnProgress): (files: number) => void {
  let [done, reported] = [0, -1];
  return (files) => {
    done += files;
    const part = Math.floor((MOST_REPORTS * done) / total);
    if (part > reported) onProgress({ stage: "read", done, total });
    reported = part;
  };
}

/** Takes batches until none is left, on a thread of its own. While one thread writes, the others read. */
async function readOnThread(
  index: IndexFile,
  batches: FoundFile[][],
  signal: AbortSignal,
  count: (files: number) => void,
): Promise<void> {
  let thread: Worker | undefined;
  try {
    for (let batch = batches.shift(); batch; batch = batches.shift()) {
      // Another process may have read them meanwhile.
      const files = await index.outdated(batch);
      count(batch.length - files.length);
      if (files.length === 0) continue;
      thread ??= new Worker(builtFile("index-thread.js"), { workerData: index.db.path, execArgv: [] });
      thread.postMessage(files);
      try {
        const [entries] = (await once(thread, "message", { signal })) as [IndexEntry[]];
        await index.store(entries);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
        thread = undefined;
        if (files.length > 1) {
          batches.push(...files.map((file) => [file]));
          continue;
        }
        await index.store(files.map((file) => ({ ...file, passages: [], skipped: outOfMemory.notice("en", {}) })));
      }
      count(files.length);
    }
  } finally {
    batches.length = 0;
    await thread?.terminate();
  }
}

/**
 * Reads the files into the index, a batch at a time, so that an interrupted update keeps what it has done.
 * Only work that is long enough for threads reports its progress.
 */
export async function update(
  index: IndexFile,
  files: readonly FoundFile[],
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<void> {
  if (files.reduce((sum, file) => sum + effortOf(file), 0) < EFFORT_WORTH_A_THREAD) {
    for (const batch of inBatches(files, BATCH_ON_THE_MAIN_THREAD)) {
      await index.store(await readEntries(batch));
      await setImmediate(undefined, { signal });
    }
    return;
  }
  const batches = inBatches(files, BATCH_ON_A_THREAD);
  const threads = Math.min(availableParallelism(), MOST_THREADS);
  const count = batches.length > 1 ? counter(files.length, onProgress) : (): void => {};
  const outcomes = await Promise.allSettled(
    Array.from({ length: threads }, () => readOnThread(index, batches, signal, count)),
  );
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}
