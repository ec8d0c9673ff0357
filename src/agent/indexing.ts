import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { ENCODER_KINDS, type EncoderKind } from "../core/encoders.ts";
import type { WorkProgress } from "../core/event.ts";
import { reword } from "../core/messages.ts";
import type { Notice } from "../core/result.ts";
import { checkDocs } from "../search/docs.ts";
import { embedCollection } from "../search/local/embedding.ts";
import { allIfFew } from "../search/local/run-files.ts";
import type { Assembly } from "./assembly.ts";
import { Options, parseOptions } from "./options.ts";

const BUSY_POLL_MS = 500;
/** How often an idle process looks for files that have changed. */
const RESCAN_MS = 60_000;

export const IndexOptions = Options.pick({ docs: true, encoders: true, embeddings: true, signal: true }).extend({
  onProgress: z.custom<(progress: WorkProgress) => void>((value) => typeof value === "function").optional(),
});
export type IndexOptions = z.input<typeof IndexOptions>;

export interface Indexed {
  /** Those that are now on disk; none when they are off. */
  encoders: EncoderKind[];
  /** Of the files among `docs`: how many were read, their passages, and how many of those can be found by meaning. */
  files: number;
  passages: number;
  embedded: number;
  /** What was skipped or left out. */
  warnings: Notice[];
}

export async function index(parts: Assembly, given: IndexOptions = {}): Promise<Indexed> {
  const { onProgress, ...rest } = parseOptions(IndexOptions, given);
  const options = parts.withDefaults(rest);
  const { docs, signal, lang = "en" } = options;
  checkDocs(docs);
  const encoders = parts.encoders(options);
  const collection = parts.library.collectionOf(docs);
  // Words come first, so that they are done even if a download fails.
  const { files = 0, unread = [], notes = [] } = (await collection?.refresh(signal, onProgress)) ?? {};
  const passages = (await collection?.use(signal, (file) => file.count())) ?? 0;

  const local = ENCODER_KINDS.filter((kind) => kind !== "embeddings" || !options.embeddings);
  const downloaded = options.encoders === "off" ? [] : local;
  for (const kind of downloaded) await parts.localEncoders.each[kind].download({ signal, onProgress });
  const canEmbed = collection && encoders.isAvailable("embeddings");
  const { embedded = 0 } = canEmbed ? await embedCollection(collection, encoders, { signal, onProgress }) : {};
  const warnings = [...unread, ...notes].map((notice) => reword(notice, lang, { advice: true }));
  return { encoders: downloaded, files, passages, embedded, warnings };
}

/** Embeds the agent's own `docs` whenever no run is under way, until the agent is closed. It downloads nothing. */
export async function embedWhileIdle(parts: Assembly, onError: (error: unknown) => void = () => {}): Promise<void> {
  const { settings, runner, closing: signal } = parts;
  const collection = parts.library.collectionOf(settings.docs);
  if (!collection) return;
  const pause = (ms: number): Promise<void> => setTimeout(ms, undefined, { signal, ref: false }).catch(() => {});
  async function whenIdle(): Promise<boolean> {
    while (!runner.isIdle && !signal.aborted) await pause(BUSY_POLL_MS);
    return !signal.aborted;
  }

  while (await whenIdle()) {
    try {
      const encoders = parts.encoders(settings, { mayDownload: false });
      if (encoders.isAvailable("embeddings")) {
        await collection.refresh(signal);
        const isFew = await collection.use(signal, allIfFew);
        if (!isFew) await embedCollection(collection, encoders, { signal, mayGoOn: whenIdle });
      }
    } catch (error) {
      if (!signal.aborted) onError(error);
    }
    await pause(RESCAN_MS);
  }
}
