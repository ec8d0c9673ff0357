import { createWriteStream, existsSync, mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { lock } from "proper-lockfile";
import { addressSetting, type HttpResponse, sendHttp } from "../core/http.ts";
import type { Env } from "../core/request.ts";
import { wait } from "../core/waiting.ts";
import { type HubModel, MODEL_FILES, type ModelFile } from "./catalog.ts";
import { acceptIfSound, isUntouched } from "./receipts.ts";

const MOST_REDIRECTS = 5;
const TRIES = 3;
const SILENCE_MS = 60_000;
const POLL_MS = 250;

interface DownloadJob {
  model: HubModel;
  folder: string;
  env: Env;
  signal: AbortSignal;
  onBytes(done: number, total: number): void;
}

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
const partOf = (path: string): string => `${path}.part`;

/** The hub gives a large file's SHA-256 as its ETag, or beside the redirect that leads to it. */
function statedHash({ headers }: HttpResponse): string | undefined {
  return /\b[\da-f]{64}\b/.exec(String(headers["x-linked-etag"] ?? headers.etag))?.[0];
}

async function request(
  file: ModelFile,
  from: number,
  { model, env, signal }: DownloadJob,
): Promise<HttpResponse & { sha256: string | undefined }> {
  const hub = addressSetting("HF_ENDPOINT", env.HF_ENDPOINT || "https://huggingface.co");
  const headers: Record<string, string> = from > 0 ? { range: `bytes=${from}-` } : {};
  let url = new URL(`${hub}/${model.repository}/resolve/${model.revision}/${file}`);
  let sha256 = model.files?.[file].sha256;
  for (let redirects = 0; ; redirects++) {
    const response = await sendHttp(url, { env, signal, headers });
    sha256 ??= statedHash(response);
    const { location } = response.headers;
    if (!location || response.status < 300 || redirects === MOST_REDIRECTS) return { ...response, sha256 };
    response.body.destroy();
    url = new URL(location, url);
  }
}

/** Fetches what the file's part still lacks, and says whether the file is now whole and sound. */
async function resume(file: ModelFile, download: DownloadJob, sizes: Map<ModelFile, number>): Promise<boolean> {
  const path = join(download.folder, file);
  const part = partOf(path);
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error("the server went silent")), SILENCE_MS);
  const signal = AbortSignal.any([download.signal, silence.signal]);
  try {
    const { status, headers, body, sha256 } = await request(file, sizeOf(part), { ...download, signal });
    if (status === 200 || status === 206) {
      // A server that ignores the range starts over.
      if (status === 200) rmSync(part, { force: true });
      sizes.set(file, sizeOf(part) + Number(headers["content-length"] ?? 0));
      const written = pipeline(body, createWriteStream(part, { flags: "a" }), { signal });
      body.on("data", () => timer.refresh());
      await written;
    } else {
      body.destroy();
      // 416: the part already reaches the file's end.
      if (status !== 416) throw new Error(`HTTP ${status} for ${file}`);
    }
    return await acceptIfSound(part, path, sha256, download.signal);
  } finally {
    clearTimeout(timer);
  }
}

async function fetchFile(file: ModelFile, download: DownloadJob, sizes: Map<ModelFile, number>): Promise<void> {
  const { model, folder, signal } = download;
  const path = join(folder, file);
  if (isUntouched(path)) return;
  if (existsSync(path) && (await acceptIfSound(path, path, model.files?.[file].sha256, signal))) return;

  for (let tries = 1; tries <= TRIES; tries++) {
    const before = sizeOf(partOf(path));
    try {
      if (await resume(file, download, sizes)) return;
    } catch (error) {
      // A connection that broke midway is worth another; being offline is not.
      if (signal.aborted || tries === TRIES || sizeOf(partOf(path)) === before) throw error;
    }
  }
  throw new Error(`${file} does not match its checksum`);
}

/** Runs `work` while no other process does so for this folder. The lock of one that died expires. */
async function alone(folder: string, signal: AbortSignal, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const lost = new AbortController();
  const tryLock = (): Promise<(() => Promise<void>) | undefined> =>
    lock(folder, { onCompromised: (error) => lost.abort(error) }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ELOCKED") throw error;
      return undefined;
    });
  let release = await tryLock();
  while (!release) release = await wait(POLL_MS, signal).then(tryLock);
  try {
    await work(AbortSignal.any([signal, lost.signal]));
  } finally {
    if (!lost.signal.aborted) await release();
  }
}

/** Brings a model's files into its folder: it goes on from where a download stopped, and replaces a damaged file. */
export async function downloadModel(download: DownloadJob): Promise<void> {
  const { model, folder, signal, onBytes } = download;
  const sizes = new Map(MODEL_FILES.map((file) => [file, model.files?.[file].bytes ?? 0]));
  // Read from the disk, so that a process which waits for another shows the same progress.
  const report = (): void => {
    const onDisk = MODEL_FILES.map((file) => sizeOf(join(folder, file)) || sizeOf(partOf(join(folder, file))));
    const total = MODEL_FILES.reduce((sum, file, at) => sum + (sizes.get(file) || (onDisk[at] ?? 0)), 0);
    const done = onDisk.reduce((sum, bytes) => sum + bytes);
    if (done > 0) onBytes(Math.min(done, total), total);
  };

  mkdirSync(folder, { recursive: true });
  const timer = setInterval(report, POLL_MS);
  try {
    await alone(folder, signal, async (held) => {
      for (const file of MODEL_FILES) await fetchFile(file, { ...download, signal: held }, sizes);
    });
    report();
  } finally {
    clearInterval(timer);
  }
}
