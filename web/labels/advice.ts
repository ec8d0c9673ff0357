// What can be done from the page about a notice or an error. A message's own advice is for a terminal.
import { inLanguage } from "../../src/core/language.ts";
import { reword } from "../../src/core/messages.ts";
import type { Notice, Result } from "../../src/core/result.ts";
import { serverFault } from "../../src/server/messages.ts";
import "./messages.ts";

const ADVICE: { codes: string[]; en: string; ja: string }[] = [
  {
    codes: ["scanned_file", "scanned_pages"],
    en: "Run it through text recognition (OCR), and add the copy.",
    ja: "文字認識（OCR）をかけたものを追加してください。",
  },
  {
    codes: ["encrypted_file"],
    en: "Add a copy without the password.",
    ja: "パスワードを外したコピーを追加してください。",
  },
  {
    codes: ["damaged_file", "file_too_deep"],
    en: "Download or save it again, and add the copy.",
    ja: "ダウンロードか保存をやり直して、追加してください。",
  },
  {
    codes: ["unsupported_file", "unsupported_format"],
    en: "Save it as PDF, Word, PowerPoint, Excel, CSV or text.",
    ja: "PDF、Word、PowerPoint、Excel、CSV、テキストのいずれかで保存してください。",
  },
  { codes: ["too_large", "file_too_large"], en: "Send it in parts.", ja: "分割して送ってください。" },
  {
    codes: ["input_too_long"],
    en: "Add long material as a file, and check a very long text in parts.",
    ja: "長い資料はファイルとして追加し、非常に長い文章は分けて検証してください。",
  },
  {
    codes: ["text_too_intricate"],
    en: "Simplify that part, or leave it out.",
    ja: "その部分を簡単にするか、取り除いてください。",
  },
  {
    codes: ["unknown_upload"],
    en: "Remove it, and add it again.",
    ja: "いったん削除して、もう一度追加してください。",
  },
  {
    codes: ["unknown_run"],
    en: "It may have been removed: look for it in the history.",
    ja: "削除された可能性があります。履歴から探してください。",
  },
  {
    codes: ["queue_full"],
    en: "Your request is kept here: try again in a moment.",
    ja: "入力は残っています。少し待ってからもう一度お試しください。",
  },
  { codes: ["needs_sources"], en: "Add at least one file.", ja: "ファイルを追加してください。" },
  {
    codes: ["no_tables"],
    en: "Edit the request, and add a file with a table.",
    ja: "依頼を編集して、表のあるファイルを追加してください。",
  },
  { codes: ["bad_query"], en: "Edit the request to correct it.", ja: "依頼を編集して直してください。" },
  {
    codes: ["request_unmatched"],
    en: "Ask again with the names of the table's columns, or edit the query below.",
    ja: "表の列の名前を使って依頼し直すか、下のクエリを編集してください。",
  },
  {
    codes: ["ambiguous_date", "ambiguous_number", "no_header", "garbled_text"],
    en: "To settle it, edit the request and choose under the file.",
    ja: "依頼を編集すると、ファイルの下で読み方を選べます。",
  },
  {
    codes: ["budget"],
    en: "Ask a follow-up for the rest, or a narrower question.",
    ja: "残りを続けて依頼するか、範囲を絞ってください。",
  },
  {
    codes: ["bad_key", "no_credit", "missing_key", "malformed_key", "daily_quota", "unknown_model"],
    en: "Keys and models are up to whoever runs the server.",
    ja: "キーやモデルの設定は、サーバーの管理者にご確認ください。",
  },
  {
    codes: ["model_unreachable", "model_outage"],
    en: "Try again in a while.",
    ja: "しばらくしてからもう一度お試しください。",
  },
  {
    codes: ["needs_model", "encoder_missing", "encoder_download_failed", "not_all_embedded", "keeps_stopping"],
    en: "Whoever runs the server can put that right.",
    ja: "サーバーの管理者が対処できます。",
  },
  {
    codes: [serverFault.code],
    en: "Whoever runs it can find the cause in its log.",
    ja: "原因は、管理者がサーバーのログで確認できます。",
  },
];

export const ADVISED_CODES = ADVICE.flatMap(({ codes }) => codes);

/** The advice on a notice, or else on what caused it. */
function adviceOn({ code, values }: Notice, lang: string): string | undefined {
  const advice = ADVICE.find(({ codes }) => codes.includes(code));
  const cause = values?.cause;
  if (advice) return inLanguage(lang, advice);
  return typeof cause === "object" && "code" in cause ? adviceOn(cause, lang) : undefined;
}

/** A notice in the page's language, with the page's advice. */
export function advised(notice: Notice, lang: string): Notice {
  const worded = reword(notice, lang);
  // Without values it keeps the words that it was stored with, and any advice in them.
  const advice = notice.values && adviceOn(notice, lang);
  return advice ? { ...worded, message: [worded.message, advice].join(inLanguage(lang, { en: " ", ja: "" })) } : worded;
}

/** The server sends an error without values when only its log may have the cause. */
export function explained(error: Notice, lang: string): string {
  return advised(error.values ? error : serverFault.notice(lang, {}), lang).message;
}

/** A result whose notices are in the page's language. Its text stays in its own. */
export function withPageWords(result: Result, lang: string): Result {
  return {
    ...result,
    claims: result.claims.map((claim) => ({ ...claim, problems: claim.problems.map((one) => reword(one, lang)) })),
    gaps: result.gaps.map((gap) => advised(gap, lang)),
    warnings: result.warnings.map((warning) => advised(warning, lang)),
  };
}
