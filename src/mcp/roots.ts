import { existsSync, realpathSync } from "node:fs";
import { basename, isAbsolute, relative, resolve, sep } from "node:path";
import { UsageError } from "../core/errors.ts";
import { outsideRoots } from "./messages.ts";

function isWithin(root: string, path: string): boolean {
  const fromRoot = relative(root, path);
  return fromRoot.split(sep)[0] !== ".." && !isAbsolute(fromRoot);
}

/** The real path of a file that a client names, provided that it lies within what the server was started with. */
export function pathWithin(roots: readonly string[], name: string): string {
  const real = roots.filter((root) => existsSync(root)).map((root) => realpathSync(root));
  const found = real
    .map((root) => (basename(root) === name ? root : resolve(root, name)))
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .find((path) => real.some((root) => isWithin(root, path)));
  if (found) return found;
  // One answer for what is missing and what is outside, so that it tells nothing of the rest of the disk.
  throw outsideRoots.error(UsageError, { name, roots: roots.map((root) => basename(root)) });
}
