import { message } from "../../core/messages.ts";

export const stepsLeft = message<{ most: number; left: number }>("steps_left", {
  en: ({ most, left }) => `The bound of ${most} on steps was reached with ${left} of the plan's steps not done.`,
  ja: ({ most, left }) => `手順数の上限（${most}）に達したため、計画のうち ${left} 件は実行していません。`,
  advice: { en: () => "Raise it with --rounds.", ja: () => "--rounds で増やせます。" },
});

export const answerMiscalculated = message("answer_miscalculated", {
  en: () => "The model's answer did not agree with the calculations, so they are shown as they are.",
  ja: () => "モデルの回答が計算結果と一致しなかったため、計算結果をそのまま示します。",
});

export const stepsFailed = message<{ tasks: string[] }>("steps_failed", {
  en: ({ tasks }) =>
    `Part of the task could not be answered from what the tools gave.${tasks.map((task) => ` Nothing came of “${task}”.`).join("")}`,
  ja: ({ tasks }) =>
    `ツールの結果からは答えられない部分があります。${tasks.map((task) => `「${task}」では何も得られませんでした。`).join("")}`,
});
