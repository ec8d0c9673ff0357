import { inLanguage } from "../../core/language.ts";
import type { Status, Usage } from "../../core/result.ts";
import { STANDING_NAMES, type Standing } from "../../core/standing.ts";
import { MONTHS } from "../../text/english/figures.ts";

const whole = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
export const dollars = (cost: number): string => `$${cost.toFixed(cost < 0.1 ? 4 : 2)}`;

const en = {
  lang: "en",
  workflows: {
    research: "Research",
    analyze: "Analysis",
    solve: "Task",
    write: "Writing",
    ask: "Answer",
    check: "Check",
  } as Record<string, string>,
  months: MONTHS,
  date(year: number, month: number, day: number): string {
    return `${day} ${this.months[month - 1]} ${year}`;
  },
  checkTitle: "A text checked against its sources",
  statuses: {
    complete: ["Complete", ""],
    partial: ["Partial", "Part of what was asked for is missing or was cut short."],
    no_evidence: ["No evidence", "The sources held nothing on this. Reword the request or add sources."],
    paused: ["Paused", "The plan is waiting for approval. Resume the run to go on."],
    cancelled: ["Cancelled", "The run was cancelled before it finished."],
    failed: ["Failed", "The run stopped with an error."],
    queued: ["Queued", "The run has not started yet."],
    running: ["Running", "The run has not finished yet."],
    interrupted: ["Interrupted", "The run stopped before it finished. Resume it to go on from there."],
  } satisfies Record<Status, [name: string, advice: string]>,
  standings: STANDING_NAMES.en,
  meanings: {
    supported: "Agrees with its source, which may itself be wrong.",
    unchecked: "Could be neither confirmed nor refuted.",
    opinion: "An inference or a recommendation, not a fact from a source.",
    unsupported: "Disagrees with the sources, or has a figure, quotation or link that they lack.",
    removed: "Failed its check and was taken out of the text.",
  } satisfies Record<Standing, string>,
  contents: "Contents",
  tally: "Claims by status",
  evidence: "Evidence",
  skipToEvidence: "Skip to the evidence",
  showEvidence: "show the evidence",
  hint: "Choose a sentence or a figure to see its source, with the quoted words highlighted.",
  chartHint: "Choose a chart to see its rows and its query.",
  keys: "Tab reaches a sentence and Enter opens it. ← and → step through them; Esc closes.",
  onlyDoubts: (count: number): string => `Only doubts (${count})`,
  doubtsAre: "Step through only the unconfirmed, unsupported and removed sentences",
  previous: "Previous claim",
  next: "Next claim",
  close: "Close",
  nearest: "Nearest evidence",
  calculation: "Calculation",
  query: "Query",
  chart: "Chart",
  rowsAndQuery: "Rows and query",
  image: "Image",
  note: "Note",
  rowsLeftOut: (count: number): string => `${whole(count)} more ${count === 1 ? "row" : "rows"}`,
  sections: {
    plan: "Plan",
    unsupported: "Unsupported sentences",
    gaps: "Gaps",
    removed: "Removed sentences",
    calculations: "Calculations",
    warnings: "Warnings",
  },
  appendix: "Record of the checks",
  run: "Run",
  usage: ({ calls, inputTokens, outputTokens, costUsd }: Usage): string[] =>
    calls === 0
      ? ["No model calls"]
      : [
          `${whole(calls)} model ${calls === 1 ? "call" : "calls"}`,
          `${whole(inputTokens)} tokens in, ${whole(outputTokens)} out`,
          costUsd === null ? "cost unknown" : dollars(costUsd),
        ],
};

export type Labels = Omit<typeof en, "months">;

const ja: Labels = {
  lang: "ja",
  workflows: { research: "調査", analyze: "分析", solve: "タスク", write: "文章作成", ask: "回答", check: "検証" },
  date: (year, month, day) => `${year}年${month}月${day}日`,
  checkTitle: "文章と出典の照合結果",
  statuses: {
    complete: ["完了", ""],
    partial: ["一部のみ完了", "依頼の一部に応えられていないか、途中で打ち切られています。"],
    no_evidence: ["根拠なし", "資料に該当する記述がありませんでした。依頼を言い換えるか、資料を追加してください。"],
    paused: ["承認待ち", "計画の承認を待っています。実行を再開すると先へ進みます。"],
    cancelled: ["中止", "完了する前に中止されました。"],
    failed: ["失敗", "エラーのため停止しました。"],
    queued: ["待機中", "まだ開始されていません。"],
    running: ["実行中", "まだ完了していません。"],
    interrupted: ["中断", "完了する前に停止しました。再開すると続きから実行します。"],
  },
  standings: STANDING_NAMES.ja,
  meanings: {
    supported: "出典と一致しています。出典そのものの正しさは保証しません。",
    unchecked: "正しいとも誤りとも確認できませんでした。",
    opinion: "推論や提言であり、出典にある事実ではありません。",
    unsupported: "出典と食い違うか、出典にない数値・引用・リンクを含みます。",
    removed: "検証を通らなかったため、本文から削除しました。",
  },
  contents: "目次",
  tally: "検証結果の内訳",
  evidence: "根拠",
  skipToEvidence: "根拠へ移動",
  showEvidence: "根拠を表示",
  hint: "文や数値を選ぶと、出典の該当箇所が表示されます。",
  chartHint: "グラフを選ぶと、元のデータとクエリが表示されます。",
  keys: "Tab で文へ移動し、Enter で開きます。← → で前後の文へ、Esc で閉じます。",
  onlyDoubts: (count) => `要確認のみ（${count}）`,
  doubtsAre: "未確認・裏付けなし・削除の文だけを順に表示します",
  previous: "前の文",
  next: "次の文",
  close: "閉じる",
  nearest: "最も近い記述",
  calculation: "計算",
  query: "クエリ",
  chart: "グラフ",
  rowsAndQuery: "データとクエリ",
  image: "画像",
  note: "注",
  rowsLeftOut: (count) => `ほか${whole(count)}行`,
  sections: {
    plan: "計画",
    unsupported: "裏付けのない文",
    gaps: "不足している点",
    removed: "削除した文",
    calculations: "計算",
    warnings: "注意",
  },
  appendix: "検証の記録",
  run: "実行ID",
  usage: ({ calls, inputTokens, outputTokens, costUsd }) =>
    calls === 0
      ? ["モデル呼び出しなし"]
      : [
          `モデル呼び出し ${whole(calls)}回`,
          `入力 ${whole(inputTokens)}・出力 ${whole(outputTokens)}トークン`,
          costUsd === null ? "費用不明" : dollars(costUsd),
        ],
};

export function labelsFor(lang: string): Labels {
  return inLanguage<Labels>(lang, { en, ja });
}
