import { message } from "../core/messages.ts";
import type { Status } from "../core/result.ts";

type OfRun = { id: string };

export const unknownRun = message<OfRun>("unknown_run", {
  en: ({ id }) => `There is no run "${id}".`,
  ja: ({ id }) => `実行「${id}」はありません。`,
  advice: { en: () => "See them with: uratori runs list", ja: () => "uratori runs list で一覧を確認できます。" },
});

export const ambiguousRun = message<{ prefix: string; ids: string[] }>("ambiguous_run", {
  en: ({ prefix, ids }) => `More than one run's id starts with ${prefix}, such as ${ids.join(" and ")}.`,
  ja: ({ prefix, ids }) => `ID が ${prefix} で始まる実行が複数あります（${ids.join("、")}）。`,
  advice: { en: () => "Give more of the id.", ja: () => "ID をもっと長く指定してください。" },
});

export const unfinishedRun = message<OfRun & { status: Status; isActive: boolean }>("unfinished_run", {
  en: ({ id, status }) => `Run ${id} has no report: its status is ${status}.`,
  ja: ({ id, status }) => `実行 ${id} にはまだレポートがありません（状態: ${status}）。`,
  advice: {
    en: ({ id, isActive }) => (isActive ? "Wait for it to finish." : `Finish it with: uratori runs resume ${id}`),
    ja: ({ id, isActive }) => (isActive ? "完了までお待ちください。" : `uratori runs resume ${id} で再開できます。`),
  },
});

export const runActive = message<OfRun>("run_active", {
  en: ({ id }) => `Run ${id} is being worked on already.`,
  ja: ({ id }) => `実行 ${id} はすでに進行中です。`,
  advice: { en: () => "Wait for it to finish, or cancel it.", ja: () => "完了を待つか、中止してください。" },
});

export const runFinished = message<OfRun & { wasCutShort: boolean }>("run_finished", {
  en: ({ id }) => `Run ${id} has finished.`,
  ja: ({ id }) => `実行 ${id} は終了しています。`,
  advice: {
    en: ({ id, wasCutShort }) =>
      wasCutShort
        ? "Its budget cut it short. To go on, give a larger one, such as --max-calls or --timeout."
        : `To build on it, start a new run with --after ${id}.`,
    ja: ({ id, wasCutShort }) =>
      wasCutShort
        ? "上限で打ち切られています。続けるには --max-calls や --timeout で上限を引き上げてください。"
        : `続きを依頼するには、--after ${id} を付けて新しく実行してください。`,
  },
});

export const notPaused = message<OfRun>("not_paused", {
  en: ({ id }) => `Run ${id} is not waiting for approval.`,
  ja: ({ id }) => `実行 ${id} は承認待ちではありません。`,
  advice: {
    en: () => "Resume it without a plan, a comment or answers.",
    ja: () => "計画・コメント・回答を付けずに再開してください。",
  },
});

export const queueFull = message<{ waiting: number }>("queue_full", {
  en: ({ waiting }) => `${waiting} runs are waiting already.`,
  ja: ({ waiting }) => `すでに ${waiting} 件が順番を待っています。`,
  advice: { en: () => "Try again in a moment.", ja: () => "少し待ってからもう一度お試しください。" },
});

export const keepsStopping = message<{ starts: number }>("keeps_stopping", {
  en: ({ starts }) => `The run was started ${starts} times, and its process stopped each time.`,
  ja: ({ starts }) => `${starts} 回開始しましたが、そのたびにプロセスが停止しました。`,
  advice: {
    en: () => "Look in the worker's log for the cause, such as too little memory.",
    ja: () => "メモリ不足などの原因を、ワーカーのログで確認してください。",
  },
});
