import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { messageOf, UsageError } from "../core/errors.ts";
import { giveWay } from "../core/waiting.ts";
import type { ReportInput } from "../report/input.ts";
import { storageError } from "../store/faults.ts";
import { renderFile } from "./report-files.ts";

const FOLDER_VERSION = 1;
const MANIFEST = "manifest.json";

/** Whether a file's name stays inside the folder that holds it, on every platform. */
export function isInside(name: string): boolean {
  return name.split("/").every((part) => part !== "" && part !== "." && part !== ".." && !/[\\:\0]/.test(part));
}

const Manifest = z.object({
  formatVersion: z.int().positive(),
  id: z.string(),
  /** The user's instructions, whose figures the report may repeat. */
  instructions: z.string().optional(),
  /** The SHA-256 of each file as it was written. */
  files: z.record(z.string().refine(isInside), z.string()),
});
type Manifest = z.infer<typeof Manifest>;

export function sha256(content: Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

export async function readManifest(folder: string): Promise<Manifest> {
  let manifest: Manifest | undefined;
  let version: unknown;
  let reason = "its manifest.json is not one of ours";
  try {
    const content = JSON.parse(await readFile(join(folder, MANIFEST), "utf8"));
    version = content?.formatVersion;
    manifest = Manifest.safeParse(content).data;
  } catch (error) {
    reason = messageOf(error);
  }
  if (typeof version === "number" && version > FOLDER_VERSION) {
    const message = `${folder} has format ${version}, and this version of Uratori knows formats up to ${FOLDER_VERSION}.`;
    throw new UsageError("newer_folder", message, "Upgrade Uratori. Nothing was changed.");
  }
  if (manifest) return manifest;
  const hint = "Give the whole folder that a run wrote, the one that holds report.md and manifest.json.";
  throw new UsageError("not_a_run_folder", `${folder} is not a run's folder: ${reason}.`, hint);
}

/** Makes something under a temporary name beside `path`, which does not outlast the attempt. */
async function staged(path: string, work: (temporary: string) => Promise<void>): Promise<void> {
  const temporary = join(dirname(path), `.${basename(path)}.${randomUUID()}.tmp`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await work(temporary);
  } catch (error) {
    throw storageError(error, path);
  } finally {
    await rm(temporary, { recursive: true, force: true }).catch(() => {});
  }
}

export function writeAtomically(path: string, content: Uint8Array): Promise<void> {
  return staged(path, async (temporary) => {
    await writeFile(temporary, content);
    await rename(temporary, path);
  });
}

/** Writes a run's folder. A new one appears whole or not at all; in one that exists, each file does. */
export async function writeFolder(
  folder: string,
  report: ReportInput,
  instructions: string | undefined,
): Promise<void> {
  const files = new Map<string, Uint8Array>();
  for (const { name } of report.result.files) {
    await giveWay();
    const content = await renderFile(report, name);
    if (content) files.set(name, content);
  }
  const hashes = Object.fromEntries([...files].map(([name, content]) => [name, sha256(content)]));
  const manifest: Manifest = { formatVersion: FOLDER_VERSION, id: report.result.id, instructions, files: hashes };
  files.set(MANIFEST, Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));

  if (existsSync(folder)) {
    if (existsSync(join(folder, MANIFEST))) await readManifest(folder);
    for (const [name, content] of files) await writeAtomically(join(folder, name), content);
    return;
  }
  await staged(folder, async (temporary) => {
    for (const part of new Set([...files.keys()].map(dirname))) await mkdir(join(temporary, part), { recursive: true });
    await Promise.all([...files].map(([name, content]) => writeFile(join(temporary, name), content)));
    await rename(temporary, folder);
  });
}

/** The paths of the files that run `id` wrote in `folder` and that nobody has changed since. */
export async function untouchedFiles(folder: string, id: string): Promise<string[]> {
  const manifest = await readManifest(folder).catch(() => undefined);
  if (manifest?.id !== id) return [];
  const paths: string[] = [];
  for (const [name, hash] of Object.entries(manifest.files)) {
    const content = await readFile(join(folder, name)).catch(() => undefined);
    if (content && sha256(content) === hash) paths.push(join(folder, name));
  }
  return [...paths, join(folder, MANIFEST)];
}

/** Removes the files, and then those of their folders, up to `folder` itself, that are left empty. */
export async function removeFiles(folder: string, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    await rm(path, { force: true });
    for (let parent = dirname(path); parent.startsWith(folder); parent = dirname(parent)) {
      await rmdir(parent).catch(() => {});
    }
  }
}
