import { existsSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { messageOf } from "../../core/errors.ts";
import { isReadable } from "../../readers/document.ts";

export interface FoundFile {
  path: string;
  size: number;
  /** Changes whenever the file does. */
  stamp: string;
}

export interface SkippedFile {
  path: string;
  reason: string;
}

interface Scan {
  files: FoundFile[];
  skipped: SkippedFile[];
  /** Files in a folder that are of no type that can be read. */
  unsupported: string[];
}

/** Hidden items, packages, and the lock files of Word and Excel. */
const NEVER_A_SOURCE = /^(?:\.|~\$|node_modules$|__MACOSX$)/;
const RUN_ID = /^[0-9A-HJKMNP-TV-Z]{26}$/;
const ENTRIES_BETWEEN_PAUSES = 2000;

export function describeFileError(error: unknown): string {
  const reasons: Record<string, string> = {
    EACCES: "permission denied",
    ELOOP: "its link leads in a circle",
    ENOENT: "it does not exist, or is a link to something that does not",
  };
  return reasons[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
}

/** Lists the files at and under `roots`. A report must not cite an earlier one, so runs' folders are left out. */
export async function scan(roots: readonly string[], home: string): Promise<Scan> {
  const found: Scan = { files: [], skipped: [], unsupported: [] };
  const seen = new Set<string>();
  const waiting = roots.map((path) => ({ path, named: true, linked: true, real: path })).reverse();

  function enter(path: string, real: string): void {
    const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? 1 : -1));
    for (const entry of entries) {
      const inside = join(path, entry.name);
      if (NEVER_A_SOURCE.test(entry.name) || inside === home) continue;
      if (RUN_ID.test(entry.name) && existsSync(join(inside, "result.json"))) continue;
      waiting.push({ path: inside, named: false, linked: entry.isSymbolicLink(), real: join(real, entry.name) });
    }
  }

  function take(path: string, named: boolean, stats: Stats): void {
    const { size, mtimeMs, ctimeMs } = stats;
    if (!named && !isReadable(path)) found.unsupported.push(path);
    else if (stats.isFile()) found.files.push({ path, size, stamp: `${size} ${mtimeMs} ${ctimeMs}` });
    else found.skipped.push({ path, reason: "it is not a regular file" });
  }

  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { path, named, linked } = next;
    try {
      const real = linked ? realpathSync(path) : next.real;
      if (seen.has(real)) continue;
      seen.add(real);
      const stats = statSync(path);
      if (stats.isDirectory()) enter(path, real);
      else take(path, named, stats);
    } catch (error) {
      found.skipped.push({ path, reason: describeFileError(error) });
    }
    if (seen.size % ENTRIES_BETWEEN_PAUSES === 0) await setImmediate();
  }
  return found;
}
