import { once } from "node:events";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { builtFile } from "../../core/built-file.ts";
import { SourceError } from "../../core/errors.ts";
import type { Preview } from "../../core/preview.ts";
import type { ReadOptions } from "../../core/request.ts";
import { outOfMemory } from "../../search/local/messages.ts";
import { fileSkipped } from "../../search/messages.ts";
import type { PreviewReply } from "./read.ts";

/** Less plain text than this is read sooner than a thread is started. */
const BYTES_WORTH_A_THREAD = 100_000;
const PLAIN_TEXT = /\.(md|txt|[ct]sv|json)$/i;
const inTurn = pLimit(2);

async function readOnThread(path: string, read: ReadOptions, signal: AbortSignal): Promise<PreviewReply> {
  const thread = new Worker(builtFile("preview-thread.js"), { workerData: { path, read }, execArgv: [] });
  try {
    return (await once(thread, "message", { signal }))[0];
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
    throw fileSkipped.error(SourceError, { name: basename(path), cause: outOfMemory.notice("en", {}) });
  } finally {
    await thread.terminate();
  }
}

/** Reads a file without holding up the process. Throws a SourceError that says why it cannot be read. */
export async function previewFile(path: string, read: ReadOptions, signal: AbortSignal): Promise<Preview> {
  const isSmall = PLAIN_TEXT.test(path) && (await stat(path)).size < BYTES_WORTH_A_THREAD;
  const reply = isSmall
    ? await (await import("./read.ts")).readForPreview(path, read)
    : await inTurn(readOnThread, path, read, signal);
  if ("preview" in reply) return reply.preview;
  const { code, message, hint, values } = reply.failure;
  throw new SourceError(code, message, hint, { values });
}
