import { message } from "../../core/messages.ts";

export const nothingToRevise = message("nothing_to_revise", {
  en: () => "A revision needs the run whose report it changes.",
  ja: () => "改訂には、もとになる実行の指定が必要です。",
  advice: { en: () => "Add --after ID.", ja: () => "--after ID を付けてください。" },
});

export const cannotRevise = message<{ workflow: string }>("cannot_revise", {
  en: ({ workflow }) => `${workflow} cannot revise an earlier report.`,
  ja: ({ workflow }) => `${workflow} では以前のレポートを改訂できません。`,
  advice: {
    en: () => "Leave out --revise to follow up on that run instead.",
    ja: () => "--revise を外すと、その実行への追加の依頼として扱います。",
  },
});

export const revisionNeedsModel = message("revision_needs_model", {
  en: () => "A revision needs a model, and none is set.",
  ja: () => "改訂にはモデルが必要ですが、設定されていません。",
  advice: { en: () => "Name one with --model.", ja: () => "--model で指定してください。" },
});

export const tooManyAnswers = message<{ asked: number }>("too_many_answers", {
  en: ({ asked }) => `There are more answers than questions: the planner asked ${asked || "none"}.`,
  ja: ({ asked }) => `回答の数が質問の数（${asked} 件）を超えています。`,
  advice: { en: () => "Say anything else with --comment.", ja: () => "それ以外は --comment で伝えてください。" },
});

const LIMITS = {
  maxCalls: { flag: "--max-calls", en: "model calls", ja: "モデルの呼び出し回数" },
  maxTokens: { flag: "--max-tokens", en: "tokens", ja: "トークン数" },
  maxCostUsd: { flag: "--max-cost", en: "cost", ja: "費用" },
  timeoutSeconds: { flag: "--timeout", en: "time", ja: "時間" },
};

export const budgetSpent = message<{ limit: keyof typeof LIMITS; amount: number }>("budget", {
  en: ({ limit }) => `The limit on ${LIMITS[limit].en} cut the work short.`,
  ja: ({ limit }) => `${LIMITS[limit].ja}の上限のため、作業の一部を打ち切りました。`,
  advice: {
    en: ({ limit, amount }) => `To finish it, resume with more than ${LIMITS[limit].flag} ${amount}.`,
    ja: ({ limit, amount }) => `${LIMITS[limit].flag} ${amount} より大きい値で再開すると続きを実行できます。`,
  },
});

export const wrongLanguage = message("wrong_language", {
  en: () => "The model did not write in the language that was asked for.",
  ja: () => "モデルが指定の言語で執筆しませんでした。",
});

export const textCutOff = message("truncated", {
  en: () => "The model's text was cut off at its length limit, so its end is missing.",
  ja: () => "モデルの出力が長さの上限で途切れたため、末尾が欠けています。",
});
