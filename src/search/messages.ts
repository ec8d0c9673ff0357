import { message } from "../core/messages.ts";
import type { Notice } from "../core/result.ts";

/** A reader's message opens with the file's name, which the sentence has just given. */
function withoutName(name: string, { message }: Notice): string {
  const file = `${name.split(/[\\/]/).at(-1)} `;
  return message.startsWith(file) ? `it ${message.slice(file.length)}` : message;
}

export const fileSkipped = message<{ name: string; cause: Notice }>("file_skipped", {
  en: ({ name, cause }) => `Skipped ${name}: ${withoutName(name, cause)}`,
  ja: ({ name, cause }) => `${name} を読み飛ばしました: ${cause.message}`,
});

export const unsupportedFiles = message<{ count: number; types: string }>("unsupported_files", {
  en: ({ count, types }) =>
    `Skipped ${count} ${count === 1 ? "file" : "files"} of a type that cannot be read: ${types}`,
  ja: ({ count, types }) => `未対応の形式のファイル ${count} 件を読み飛ばしました: ${types}`,
});

export const noFiles = message<{ names: string[] }>("no_files", {
  en: ({ names }) => `No file could be read in ${names.join(", ")}.`,
  ja: ({ names }) => `${names.join("、")} に読み込めるファイルがありません。`,
});

/** The web search has no name. */
export const sourceFailed = message<{ name?: string; cause: Notice }>("source_failed", {
  en: ({ name, cause }) => `${name ? `Could not use ${name}` : "The web could not be searched"}: ${cause.message}`,
  ja: ({ name, cause }) =>
    `${name ? `${name} を利用できませんでした` : "ウェブを検索できませんでした"}: ${cause.message}`,
});

export const queryFailed = message<{ query: string; cause: Notice }>("query_failed", {
  en: ({ query, cause }) => `The search for “${query}” failed: ${cause.message}`,
  ja: ({ query, cause }) => `「${query}」の検索に失敗しました: ${cause.message}`,
});

export const indexFailed = message<{ reason: string }>("index_failed", {
  en: ({ reason }) => `The search index failed: ${reason}`,
  ja: ({ reason }) => `検索インデックスでエラーが起きました: ${reason}`,
  advice: {
    en: () => "Check that URATORI_HOME can be written to and has room, or set it to another folder.",
    ja: () => "URATORI_HOME の書き込み権限と空き容量を確認するか、別のフォルダーを指定してください。",
  },
});

export const notAllEmbedded = message("not_all_embedded", {
  en: () => "Some passages are not yet indexed by meaning, so they could be found only by their words.",
  ja: () => "意味による索引が未作成の箇所があり、それらは語句でのみ検索しました。",
  advice: {
    en: () => "`uratori index --docs PATH` finishes the index of your files.",
    ja: () => "`uratori index --docs PATH` でファイルの索引を完成できます。",
  },
});

export const embeddingsFailed = message<{ cause: Notice }>("embeddings_failed", {
  en: ({ cause }) => `Passages were found by their words alone, as the embeddings failed: ${cause.message}`,
  ja: ({ cause }) => `埋め込みを取得できなかったため、語句だけで検索しました: ${cause.message}`,
});

export const noSuchPath = message<{ path: string }>("no_such_path", {
  en: ({ path }) => `No such file or folder: ${path}`,
  ja: ({ path }) => `ファイルまたはフォルダーがありません: ${path}`,
  advice: {
    en: ({ path }) =>
      /[*?]/.test(path)
        ? "Patterns are not expanded. Give the folder, and every readable file in it is used."
        : "Give a file, a folder or an http(s) address. Relative paths start from the working folder.",
    ja: ({ path }) =>
      /[*?]/.test(path)
        ? "パターンは展開されません。フォルダーを指定すると、中の読めるファイルをすべて使います。"
        : "ファイル、フォルダー、または http(s) のアドレスを指定してください。相対パスは作業フォルダーが起点です。",
  },
});

export const badDocAddress = message<{ address: string }>("bad_url", {
  en: ({ address }) => `Not a valid address: ${address}`,
  ja: ({ address }) => `アドレスの形式が正しくありません: ${address}`,
  advice: {
    en: () => "Write it as https://example.com/page.",
    ja: () => "https://example.com/page の形で指定してください。",
  },
});

export const emptyQuery = message("empty_query", {
  en: () => "There is nothing to search for: the query is empty.",
  ja: () => "検索語が空です。",
  advice: { en: () => "Give a few words.", ja: () => "検索する語句を指定してください。" },
});

export const nothingToSearch = message("nothing_to_search", {
  en: () => "There are no sources to search.",
  ja: () => "検索する情報源がありません。",
  advice: {
    en: () => "Add --docs PATH, or --search auto.",
    ja: () => "--docs PATH か --search auto を指定してください。",
  },
});
