import { basename, dirname, extname, relative, sep } from "node:path";
import { inLanguage } from "../core/language.ts";
import type { Notice } from "../core/result.ts";
import type { Contents } from "./local/collection.ts";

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

/** A warning for each file that could not be read, and one for all those of other types. */
export function skipWarnings(contents: Contents, roots: readonly string[], lang: string): Notice[] {
  const { files, skipped, unsupported } = contents;
  const notice = (code: string, en: string, ja: string): Notice => ({ code, message: inLanguage(lang, { en, ja }) });
  const warnings = skipped.map(({ path, reason }) => {
    const name = shortName(path, roots);
    const why = reason.startsWith(`${basename(path)} `) ? `it${reason.slice(basename(path).length)}` : reason;
    return notice("file_skipped", `Skipped ${name}: ${why}`, `${name} を読み飛ばしました: ${why}`);
  });
  if (unsupported.length > 0) {
    const [count, types] = [unsupported.length, describeTypes(unsupported)];
    const en = `Skipped ${count} ${count === 1 ? "file" : "files"} of a type that cannot be read: ${types}`;
    warnings.push(notice("unsupported_files", en, `未対応の形式のファイル ${count} 件を読み飛ばしました: ${types}`));
  }
  if (files === 0) {
    const names = roots.slice(0, MOST_FILES_NAMED).map((root) => basename(root));
    const list = names.join(", ");
    warnings.push(
      notice("no_files", `No file could be read in ${list}.`, `${list} に読み込めるファイルがありません。`),
    );
  }
  return warnings;
}

export function sourceGap(source: string | undefined, reason: string, lang: string): Notice {
  const message = inLanguage(lang, {
    en: source ? `Could not use ${source}: ${reason}` : `The web could not be searched: ${reason}`,
    ja: source ? `${source} を利用できませんでした: ${reason}` : `ウェブを検索できませんでした: ${reason}`,
  });
  return { code: "source_failed", message };
}
