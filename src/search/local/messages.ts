import { message } from "../../core/messages.ts";

/** A few of the names, and how many there are in all. */
type Names = { names: string[]; count: number };

const listed = ({ names, count }: Names, comma: string): string =>
  [...names, ...(count > names.length ? ["…"] : [])].join(comma);

const NAME_IT = {
  en: () => "To read one, name it with --docs.",
  ja: () => "読み込むには --docs で直接指定してください。",
};

export const filesIgnored = message<Names>("files_ignored", {
  en: (values) => `Left out what .gitignore lists: ${listed(values, ", ")}.`,
  ja: (values) => `.gitignore に該当するため除外しました: ${listed(values, "、")}。`,
  advice: NAME_IT,
});

export const linksLeftOut = message<Names>("links_left_out", {
  en: (values) => `Left out links that lead outside the sources: ${listed(values, ", ")}.`,
  ja: (values) => `情報源の外を指すリンクを除外しました: ${listed(values, "、")}。`,
  advice: NAME_IT,
});

export const notPermitted = message("file_not_permitted", {
  en: () => "permission denied",
  ja: () => "読み取り権限がありません",
});

export const notReadable = message<{ reason: string }>("file_unreadable", {
  en: ({ reason }) => `it could not be read (${reason})`,
  ja: ({ reason }) => `読み込めません（${reason}）`,
});

export const linkInCircle = message("link_in_circle", {
  en: () => "its link leads in a circle",
  ja: () => "リンクが循環しています",
});

export const fileGone = message("file_gone", {
  en: () => "it does not exist, or is a link to something that does not",
  ja: () => "ファイルまたはリンク先が存在しません",
});

export const notAFile = message("not_a_regular_file", {
  en: () => "it is not a regular file",
  ja: () => "通常のファイルではありません",
});

export const outOfMemory = message("file_exhausts_memory", {
  en: () => "it is too large to read",
  ja: () => "大きすぎて読み込めません",
});
