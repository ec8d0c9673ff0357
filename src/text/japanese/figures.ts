// How Japanese writes numbers and times.
import { wordsIn } from "../pattern.ts";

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

/** What follows a number to say what it counts. */
export const COUNTERS = wordsIn(`
  人泊 人 名 社 件 台 店 店舗 校 冊 世帯 戸 か国 カ国 ヶ国 ヵ国 箇国 か所 カ所 ヶ所 ヵ所 箇所 個 つ 本 枚 匹 頭 羽 隻 機 棟 軒 室
  席 票 株 点 種 種類 部 位 階 便 基 両 組 品目 項目 施設 拠点 団体 試合 勝 敗 杯 曲 問 例 床 駅 区画 文字 語 ページ 世紀 代`);
/** Words that only begin like one. */
export const NOT_COUNTERS = wordsIn("人口 人民 人材 名古屋 代目 代表 代理 代替 代金");
export const SAME_COUNTER: Record<string, string> = { 名: "人", 店舗: "店" };
/** Counters of which no two count the same thing. */
export const DISTINCT_COUNTERS = wordsIn("人 社 件 台 店 校 冊 世帯 位 階 世紀");
/** What a writer counts in their own text: 3つの理由. */
export const OWN_POINTS = wordsIn("つ 種類 点 項目");
/** What a table's rows are counted as, whatever they are of. */
export const ROWS = wordsIn("行 件 つ");
/** Words and places that begin like a number in kanji with its counter. */
export const IDIOMS = wordsIn(`
  十分 一部 一時 一番 一度 一点 一本 一件落着 一人ひ 一人一 一人暮 一日中 一日も 四日市 三日月 六本木 二本松 八戸 九十九里 四万十
  五十嵐 八百屋 八百長 千歳 万歳 百済 二人三脚 三位一体 十人十色 五分五分 十八番 二階堂 十二分 千万`);
