import { inLanguage } from "../../core/language.ts";
import type { Status } from "../../core/result.ts";
import { counted } from "../terminal.ts";

const EN = {
  models: "Model",
  noModel: "none",
  sources: "Sources",
  noSources: "none",
  sendsTo: (service: string, address: string): string => `Requests for ${service} go to ${address}`,
  plan: "Plan",
  warning: "Warning",
  gap: "Missing",
  report: "Report",
  resume: "To go on",
  failed: "failed",
  read: (files: number, changed: number, skipped: number): string =>
    `Read ${counted(files, "file")} (${changed} new or changed)${skipped > 0 ? `, skipped ${skipped}` : ""}`,
  evidence: (count: number): string => `${counted(count, "piece")} of evidence`,
  verdict: (accepted: boolean): string => (accepted ? "Review: accepted" : "Review: not yet"),
  retrying: (seconds: number): string => `trying again in ${seconds} s`,
  claims: (counts: string): string => `Checked: ${counts}`,
  spent: (calls: number, tokens: number): string => `${counted(calls, "call")}, ${counted(tokens, "token")}`,
  status: (status: Status): string => `Status: ${status.replace("_", " ")}`,
  section: (place: number, total: number): string => `Section ${place} of ${total} is checked`,
  questions: "The planner asks",
  assuming: "Unless you say otherwise",
  answer: "Your answer, or Enter to leave it so: ",
  likely: (spending: string, minutes: number): string =>
    `Likely to take about ${spending}, and ${minutes} min; less with few sources`,
  approve: "Accept the plan [Enter], edit it [e], quit [q], or type a comment: ",
  edit: "Change each line, or clear it to drop it. Then add lines, and end with an empty one.",
};

const STATUS_JA: Record<Status, string> = {
  complete: "完了",
  partial: "一部のみ完了",
  no_evidence: "根拠なし",
  paused: "承認待ち",
  cancelled: "取り消し",
  failed: "失敗",
  queued: "待機中",
  running: "実行中",
  interrupted: "中断",
};

const JA: typeof EN = {
  models: "モデル",
  noModel: "なし",
  sources: "情報源",
  noSources: "なし",
  sendsTo: (service, address) => `${service} へのリクエストの送信先: ${address}`,
  plan: "計画",
  warning: "注意",
  gap: "不足",
  report: "レポート",
  resume: "再開するには",
  failed: "失敗",
  read: (files, changed, skipped) =>
    `${files} ファイルを読み込み（新規・更新 ${changed}）${skipped > 0 ? `、${skipped} 件をスキップ` : ""}`,
  evidence: (count) => `根拠 ${count} 件`,
  verdict: (accepted) => (accepted ? "レビュー: 合格" : "レビュー: 継続"),
  retrying: (seconds) => `${seconds} 秒後に再試行`,
  claims: (counts) => `検証: ${counts}`,
  spent: (calls, tokens) => `${calls} 回、${tokens.toLocaleString("en")} トークン`,
  status: (status) => `状態: ${STATUS_JA[status]}`,
  section: (place, total) => `全 ${total} 節のうち第 ${place} 節を検証済み`,
  questions: "確認したい点",
  assuming: "回答がない場合",
  answer: "回答（このままでよければ Enter）: ",
  likely: (spending, minutes) => `見込み: 約 ${spending}、${minutes} 分（資料が少なければこれより小さくなります）`,
  approve: "計画を承認 [Enter]、編集 [e]、中止 [q]、またはコメントを入力: ",
  edit: "各行を書き換えます（空にすると削除）。続けて行を追加し、空行で終了します。",
};

export function labelsIn(lang: string): typeof EN {
  return inLanguage(lang, { en: EN, ja: JA });
}
