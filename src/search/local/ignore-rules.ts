import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";

/** The .gitignore files that apply inside a folder, outermost first. */
export type IgnoreRules = readonly { folder: string; patterns: Ignore }[];

export function withRulesOf(folder: string, outer: IgnoreRules): IgnoreRules {
  const file = join(folder, ".gitignore");
  return existsSync(file) ? [...outer, { folder, patterns: ignore().add(readFileSync(file, "utf8")) }] : outer;
}

/** As in git, the innermost file that speaks of a path decides. */
export function isIgnored(path: string, isFolder: boolean, rules: IgnoreRules): boolean {
  const verdicts = rules.map(({ folder, patterns }) =>
    patterns.test(relative(folder, path).replaceAll(sep, "/") + (isFolder ? "/" : "")),
  );
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** The rules that a folder inherits from its repository. One that they ignore was named on purpose, and has none. */
export function rulesAbove(folder: string): IgnoreRules {
  const above: string[] = [];
  for (let at = folder; !existsSync(join(at, ".git")); at = dirname(at)) {
    if (dirname(at) === at) return [];
    above.unshift(dirname(at));
  }
  const rules = above.reduce<IgnoreRules>((outer, parent) => withRulesOf(parent, outer), []);
  return isIgnored(folder, true, rules) ? [] : rules;
}
