import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import ignore, { type Ignore } from "ignore";
import { messageOf, UratoriError } from "../../core/errors.ts";
import { reword } from "../../core/messages.ts";
import type { Notice } from "../../core/result.ts";
import { isReadable } from "../../readers/document.ts";
import { fileGone, filesIgnored, linkInCircle, linksLeftOut, notAFile, notPermitted, notReadable } from "./messages.ts";

export interface FoundFile {
  path: string;
  size: number;
  /** Changes whenever the file does. */
  stamp: string;
}

export interface SkippedFile {
  path: string;
  cause: Notice;
}

interface Scan {
  files: FoundFile[];
  skipped: SkippedFile[];
  /** Files in a folder that are of no type that can be read. */
  unsupported: string[];
  /** What was left out on purpose. */
  notes: Notice[];
}

/** Hidden items, packages, and the lock files of Word and Excel. */
const NEVER_A_SOURCE = /^(?:\.|~\$|node_modules$|__MACOSX$)/;
const RUN_ID = /^[0-9A-HJKMNP-TV-Z]{26}$/;
const MOST_NAMED = 5;
const ENTRIES_BETWEEN_PAUSES = 2000;

const FILE_ERRORS = { EACCES: notPermitted, ELOOP: linkInCircle, ENOENT: fileGone };

/** The .gitignore files that apply inside a folder, outermost first. */
type IgnoreRules = readonly { folder: string; patterns: Ignore }[];

function withRulesOf(folder: string, outer: IgnoreRules): IgnoreRules {
  const file = join(folder, ".gitignore");
  return existsSync(file) ? [...outer, { folder, patterns: ignore().add(readFileSync(file, "utf8")) }] : outer;
}

/** As in git, the innermost file that speaks of a path decides. */
function isIgnored(path: string, isFolder: boolean, rules: IgnoreRules): boolean {
  const verdicts = rules.map(({ folder, patterns }) =>
    patterns.test(relative(folder, path).replaceAll(sep, "/") + (isFolder ? "/" : "")),
  );
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** The rules that a folder inherits from its repository. One that they ignore was named on purpose, and has none. */
function rulesAbove(folder: string): IgnoreRules {
  const above: string[] = [];
  for (let at = folder; !existsSync(join(at, ".git")); at = dirname(at)) {
    if (dirname(at) === at) return [];
    above.unshift(dirname(at));
  }
  const rules = above.reduce<IgnoreRules>((outer, parent) => withRulesOf(parent, outer), []);
  return isIgnored(folder, true, rules) ? [] : rules;
}

/** Why a file could not be read. */
export function causeOf(error: unknown): Notice {
  if (error instanceof UratoriError) return reword(error, "en");
  const known = Object.entries(FILE_ERRORS).find(([code]) => code === (error as NodeJS.ErrnoException).code);
  // The system's own message would quote the whole path.
  const reason = (error as NodeJS.ErrnoException).code ?? messageOf(error);
  return known ? known[1].notice("en", {}) : notReadable.notice("en", { reason });
}

interface Place {
  path: string;
  /** With its links resolved. */
  real: string;
  /** From the folder that the user named down, for messages. */
  name: string;
  /** Undefined for a path that the user named, which is read whatever the rules say. */
  rules: IgnoreRules | undefined;
}

function leftOut(kind: typeof filesIgnored, names: string[]): Notice[] {
  return names.length > 0 ? [kind.notice("en", { names: names.slice(0, MOST_NAMED), count: names.length })] : [];
}

/**
 * Lists the files at and under `roots`. A report must not cite an earlier one, so runs' folders are left out.
 * No link inside a folder is followed: what it leads to is either found by itself, or was not meant to be read.
 */
export async function scan(roots: readonly string[], home: string): Promise<Scan> {
  const found: Omit<Scan, "notes"> = { files: [], skipped: [], unsupported: [] };
  const seen = new Set<string>();
  const ignored: Place[] = [];
  const links: Place[] = [];
  const waiting = roots.map((path): Place => ({ path, real: path, name: basename(path), rules: undefined })).reverse();

  function enter(folder: Place): void {
    const rules = withRulesOf(folder.real, folder.rules ?? rulesAbove(folder.real));
    for (const entry of readdirSync(folder.path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? 1 : -1))) {
      const [path, real] = [join(folder.path, entry.name), join(folder.real, entry.name)];
      if (NEVER_A_SOURCE.test(entry.name) || path === home) continue;
      if (RUN_ID.test(entry.name) && existsSync(join(path, "result.json"))) continue;
      const place = { path, real, name: `${folder.name}/${entry.name}`, rules };
      if (isIgnored(real, entry.isDirectory(), rules)) {
        if (entry.isDirectory() || isReadable(path)) ignored.push(place);
      } else if (entry.isSymbolicLink()) links.push(place);
      else waiting.push(place);
    }
  }

  function visit(place: Place): void {
    const { path, rules } = place;
    const real = rules ? place.real : realpathSync(path);
    if (seen.has(real)) return;
    seen.add(real);
    const stats = statSync(path);
    if (stats.isDirectory()) enter({ ...place, real });
    else if (rules && !isReadable(path)) found.unsupported.push(path);
    else if (!stats.isFile()) found.skipped.push({ path, cause: notAFile.notice("en", {}) });
    else found.files.push({ path, size: stats.size, stamp: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` });
  }

  function attempt<T>(place: Place, work: (place: Place) => T): T | undefined {
    try {
      return work(place);
    } catch (error) {
      found.skipped.push({ path: place.path, cause: causeOf(error) });
      return undefined;
    }
  }

  for (let next = waiting.pop(); next; next = waiting.pop()) {
    attempt(next, visit);
    if (seen.size % ENTRIES_BETWEEN_PAUSES === 0) await setImmediate();
  }
  const namesOf = (places: Place[]): string[] => places.map(({ name }) => name).sort();
  const leadingOut = links.filter((link) => attempt(link, ({ path }) => !seen.has(realpathSync(path))));
  const unread = ignored.filter(({ real }) => !seen.has(real));
  return {
    ...found,
    notes: [...leftOut(filesIgnored, namesOf(unread)), ...leftOut(linksLeftOut, namesOf(leadingOut))],
  };
}
