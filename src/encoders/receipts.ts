import { createHash } from "node:crypto";
import { createReadStream, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { jsonOrUndefined } from "../core/http.ts";

/** Kept beside a downloaded file. While the file's size and time agree with it, half a gigabyte need not be hashed. */
const Receipt = z.object({ sha256: z.string(), size: z.number(), mtimeMs: z.number() });
type Receipt = z.infer<typeof Receipt>;

const receiptPath = (file: string): string => `${file}.receipt`;

function readReceipt(file: string): Receipt | undefined {
  if (!existsSync(file) || !existsSync(receiptPath(file))) return undefined;
  return Receipt.safeParse(jsonOrUndefined(readFileSync(receiptPath(file), "utf8"))).data;
}

async function sha256Of(file: string, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(file, { highWaterMark: 2 ** 20 }), hash, { signal });
  return hash.digest("hex");
}

/** Whether the file was checked, and has not been touched since. */
export function isUntouched(file: string): boolean {
  const receipt = readReceipt(file);
  if (!receipt) return false;
  const { size, mtimeMs } = statSync(file);
  return size === receipt.size && mtimeMs === receipt.mtimeMs;
}

/**
 * Keeps `candidate` as `file` if it has the hash, and deletes it otherwise.
 * With no hash to go by, it is held to its earlier receipt, or else taken as it is.
 */
export async function acceptIfSound(
  candidate: string,
  file: string,
  expected: string | undefined,
  signal: AbortSignal,
): Promise<boolean> {
  const sha256 = await sha256Of(candidate, signal);
  if (sha256 !== (expected ?? readReceipt(file)?.sha256 ?? sha256)) {
    for (const path of [candidate, receiptPath(file)]) rmSync(path, { force: true });
    return false;
  }
  renameSync(candidate, file);
  const { size, mtimeMs } = statSync(file);
  writeFileSync(receiptPath(file), JSON.stringify({ sha256, size, mtimeMs } satisfies Receipt));
  return true;
}

/** Has the file hashed again before its next use. */
export function doubt(file: string): void {
  const receipt = readReceipt(file);
  if (receipt) writeFileSync(receiptPath(file), JSON.stringify({ ...receipt, mtimeMs: 0 }));
}
