// The words around an amount in a Japanese sentence. The English lists of the same names say what each is for.
import { wordsIn } from "../pattern.ts";

export const RISING = wordsIn(`
  増加 増大 増額 増収 増益 急増 微増 上昇 拡大 成長 向上 伸び 伸長 値上げ 値上が 引き上げ 引上げ 利上げ 賃上げ 上が 高ま プラス 増`);
export const FALLING = wordsIn(`
  減少 削減 低減 減額 減収 減益 急減 微減 下落 低下 下降 縮小 落ち込 値下げ 値下が 引き下げ 引下げ 利下げ 賃下げ 下が マイナス 減`);
export const NO_MOVEMENT = wordsIn("増減 減価");

export const PLAIN_WORDS = wordsIn("約 記録 時点 一方 対し 達し 占め 数 額 値 群 層 性 金額 水準 列");
/** What a run of hiragana may be made of, if it is only to join labels to a figure. */
export const PLAIN_KANA = wordsIn(`
  は が の を に で と も へ から まで だ だっ た です でし ます まし あっ あり ある なっ なり なる し て い いる おり
  える え り っ かっ における において について にかけて それぞれ および また およそ ほぼ`);
export const LOOSE_WORDS = wordsIn("価格 支出 消費 年間 金利 利回り 割合 比率 率 件数");
export const SHIFTING_WORDS = wordsIn(`
  前 翌 昨 次 他 ほか 残 以外 除 両 各 いずれ 合 計 累 平均 中央 全体 当たり あたり 差 幅 比 最 ピーク ない なかっ ず ません なら
  目標 予想 見込`);
/** A label before one of these is what the subject is held against. */
export const AFTER_A_YARDSTICK = wordsIn(
  "より 比 対比 と比 に比 を上回 を下回 を超 を抜 に次 に続 を除 以外 以降 以来 以前",
);
export const OPTIONAL_IN_NAMES = wordsIn("合計 総数 総額");
export const TOTAL_PREFIX = "総";
/** Left out when a place is named: 札幌 for 札幌市. */
export const PLACE_ENDINGS = wordsIn("都 府 県 市 区 町 村");

export const NOT_ACTUAL = wordsIn("予想 予測 計画 見込 見通 推計 目標 予算 想定 将来 試算");
export const CHANGES = wordsIn("増減 変化 変動 騰落 伸び 成長 前年比 前月比 前期比 前年同");
export const DIFFERENCES = wordsIn("差 幅 開き 上回 下回 多 少な 高い 高く 低い 低く 安");
export const SUMS = wordsIn("合計 合わせ あわせ 計 累計 総");
export const MEANS = wordsIn("平均");
export const SHARES = wordsIn("占め 割合 率 シェア 構成比 うち");
export const PER = wordsIn("当たり あたり");
export const COMPOUNDING = wordsIn("年率 年平均");

const SUPERLATIVES = wordsIn("最も もっとも 一番 番目に");
export const HIGHEST = [
  ...SUPERLATIVES.flatMap((most) => wordsIn("高 多 大き").map((adjective) => most + adjective)),
  ...wordsIn("最高 最大 最多 トップ 首位 ピーク"),
];
export const LOWEST = [
  ...SUPERLATIVES.flatMap((most) => wordsIn("低 少な 小さ 安").map((adjective) => most + adjective)),
  ...wordsIn("最低 最小 最少 最下位"),
];
export const IN_A_ROW = wordsIn("連続 続けて");
export const STEADILY = wordsIn("一貫して 毎年 毎月 毎期 年々");
export const RELATIVE_YEARS: Record<string, number> = {
  前年: -1,
  昨年: -1,
  去年: -1,
  前期: -1,
  今年: 0,
  本年: 0,
  翌年: 1,
  来年: 1,
};
export const SIGNIFICANCE = wordsIn("有意 水準 信頼");

export const BOUNDS = {
  atMost: wordsIn("最大 最大で 最高で 多くても 多くとも"),
  atLeast: wordsIn("少なくとも 少なくても 最低で 最低でも"),
  over: [],
  under: [],
  about: wordsIn("約 およそ ほぼ 概ね おおむね"),
};
/** Words that only end like one of those. */
export const NOT_BOUNDS = wordsIn("契約 予約 節約 条約 要約 制約 集約 規約");
export const RATES = wordsIn("率 割合 シェア");
export const NOT_MONEY = wordsIn("数 人員 単価 株当");
