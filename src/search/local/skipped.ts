import { basename, dirname, extname, relative, sep } from "node:path";
import type { Notice } from "../../core/result.ts";
import { fileSkipped, noFiles, unsupportedFiles } from "../messages.ts";

const MOST_FILES_NAMED = 20;
const UNSUPPORTED_FILES_NAMED = 3;

/** A report is passed on, so it names a file from the user's own folder down and not by its whole path. */
function shortName(path: string, roots: readonly string[]): string {
  const root = roots.find((root) => path.startsWith(root + sep));
  return root ? relative(dirname(root), path) : basename(path);
}

function describeTypes(paths: readonly string[]): string {
  if (paths.length <= UNSUPPORTED_FILES_NAMED) return paths.map((path) => basename(path)).join(", ");
  const counts = new Map<string, number>();
  for (const type of paths.map((path) => extname(path).toLowerCase() || basename(path))) {
    counts.set(type, (counts.get(type) ?? 0) + 1);
  }
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).map(([type, count]) => `${type} ×${count}`);
  return commonest.length > 8 ? `${commonest.slice(0, 8).join(", ")}, …` : commonest.join(", ");
}

export function unreadFile(path: string, cause: Notice, roots: readonly string[]): Notice {
  return fileSkipped.notice("en", { name: shortName(path, roots), cause });
}

/** One notice for all the files of other types. */
export function unsupportedTypes(paths: readonly string[]): Notice[] {
  return paths.length > 0 ? [unsupportedFiles.notice("en", { count: paths.length, types: describeTypes(paths) })] : [];
}

export function nothingRead(roots: readonly string[]): Notice {
  return noFiles.notice("en", { names: roots.slice(0, MOST_FILES_NAMED).map((root) => basename(root)) });
}
