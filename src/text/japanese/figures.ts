// How Japanese writes numbers and times.

export const KANJI_DIGITS = "〇一二三四五六七八九";
/** The power of ten that each stands for. */
export const KANJI_SCALES: Record<string, number> = { 十: 1, 百: 2, 千: 3, 万: 4, 億: 8, 兆: 12 };
/** Words that start with a scale and are no numbers. */
export const NOT_SCALES = ["百貨", "百科", "千葉", "千代田", "万博", "万全", "万能", "兆候"];

/** The year before each era's first. */
export const ERAS: Record<string, number> = { 明治: 1867, 大正: 1911, 昭和: 1925, 平成: 1988, 令和: 2018 };
export const ERA_LETTERS: Record<string, string> = { M: "明治", T: "大正", S: "昭和", H: "平成", R: "令和" };

/** Words between the two ends of a range, and after a period that is its only end. */
export const RANGE = {
  joining: ["から"],
  closing: ["まで"],
  since: ["以降", "以後", "以来", "から"],
  after: ["より後"],
  until: ["以前", "まで"],
  before: ["より前"],
};

/** After a number in a label, these make it an amount. */
export const AMOUNT_WORDS = ["円", "ドル", "倍", "割"];
/** After a round number in a label, these name a class, a span or a level: 20代, 10年, 95%信頼区間. */
export const CLASS_WORDS = ["代", "歳", "日", "週", "年", "か月", "ヶ月", "カ月"];
export const LEVEL_WORDS = ["信頼", "タイル", "点", "パーセンタイル"];
