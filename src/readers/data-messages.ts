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
