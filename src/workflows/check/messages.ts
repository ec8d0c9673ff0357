import { message } from "../../core/messages.ts";
import type { Notice } from "../../core/result.ts";

export const pageUnreadable = message<{ url: string; cause: Notice }>("page_unreadable", {
  en: ({ url, cause }) => `the cited page ${url} could not be read: ${cause.message}`,
  ja: ({ url, cause }) => `引用先 ${url} を読めませんでした: ${cause.message}`,
});

export const notSearched = message<{ most: number }>("not_searched", {
  en: ({ most }) => `only the first ${most} statements of a text are searched for on the web`,
  ja: ({ most }) => `ウェブで検索するのは、文章の先頭から ${most} 文までです`,
});

export const sourceUnread = message<{ cause: Notice }>("source_unread", {
  en: ({ cause }) => `a source could not be read, and may hold what was not found (${cause.message})`,
  ja: ({ cause }) => `読めなかった資料があり、見つからない内容はそこにある可能性があります（${cause.message}）`,
});

export const linkUnread = message<{ address: string }>("link_unread", {
  en: ({ address }) => `the link ${address} is not in the evidence, and was not followed`,
  ja: ({ address }) => `リンク ${address} は根拠になく、リンク先も確認していません`,
  advice: {
    en: () => "(--search lets cited pages be read)",
    ja: () => "（--search を付けると引用先を読みます）",
  },
});

export const maybeTranslated = message("quotation_translated", {
  en: () => "its quotation may be a translation, which only a judge model can compare with the original",
  ja: () => "引用は翻訳の可能性があり、原文との照合には判定モデルが必要です",
});
