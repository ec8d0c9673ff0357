// Why a data file cannot be read.
import { message } from "../core/messages.ts";

export const noTable = message<{ name: string }>("no_table", {
  en: ({ name }) => `No table with data was found in ${name}.`,
  ja: ({ name }) => `${name} にデータのある表が見つかりません。`,
  advice: {
    en: () => "Check that it has rows under its header, or give the header's line with --header-row.",
    ja: () => "見出しの下に行があるか確認するか、見出しの行を --header-row で指定してください。",
  },
});

export const unknownEncoding = message<{ label: string }>("unknown_encoding", {
  en: ({ label }) => `"${label}" is not a known encoding.`,
  ja: ({ label }) => `「${label}」という文字コードはありません。`,
  advice: {
    en: () => "Use a name such as utf-8, utf-16le, shift_jis, euc-jp or windows-1252.",
    ja: () => "utf-8、utf-16le、shift_jis、euc-jp、windows-1252 などの名前を指定してください。",
  },
});

export const folderWithoutData = message<{ name: string }>("no_data_files", {
  en: ({ name }) => `The folder ${name} holds no data file. Name the files themselves.`,
  ja: ({ name }) => `フォルダー ${name} にデータファイルがありません。ファイルを直接指定してください。`,
});

/** `reason` is the system's code, such as ENOENT. Its own message would hold the whole path. */
export const unreadableFile = message<{ name: string; reason: string }>("unreadable_file", {
  en: ({ name, reason }) => `${name} could not be opened (${reason}). Check the path and its permissions.`,
  ja: ({ name, reason }) => `${name} を開けませんでした（${reason}）。パスと権限を確認してください。`,
});

export const notADataFile = message<{ name: string; exists: boolean }>("no_such_file", {
  en: ({ name, exists }) => `${name} ${exists ? "is not a file" : "does not exist"}.`,
  ja: ({ name, exists }) => `${name} ${exists ? "はファイルではありません" : "が見つかりません"}。`,
  advice: {
    en: () => "Give the path or the address of one data file.",
    ja: () => "データファイル 1 つのパスかアドレスを指定してください。",
  },
});
