import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { IN_MEMORY } from "./connection.ts";
import { readEntries } from "./entries.ts";
import { IndexFile } from "./index-file.ts";
import type { FoundFile } from "./scan.ts";

// Reads each batch of files that it is sent into the index, and replies with the entries that are left to store:
// an index in memory can be reached only from the thread that made it.
const port = parentPort as MessagePort;
const index = workerData === IN_MEMORY ? undefined : new IndexFile(workerData as string);
await index?.prepare();

port.on("message", async (files: FoundFile[]) => {
  const entries = await readEntries(files);
  await index?.store(entries);
  port.postMessage(index ? [] : entries);
});
