// The words in which an analysis is asked for.
import { wordsIn } from "../pattern.ts";

export const AGGREGATES = {
  last: ["月末", "月末値", "期末", "期末値", "年末", "年末値", "末値"],
  median: ["中央値"],
  avg: ["平均", "平均値"],
  sum: ["合計", "合計値", "総額", "総計"],
  max: ["最大", "最大値", "最高", "最高値"],
  min: ["最小", "最小値", "最低", "最低値"],
  count: ["件数", "行数"],
};

export const HOW_MANY = ["何件"];

const every = (unit: string): string[] => [
  `毎${unit}`,
  ...["別", "ごと", "毎", "次", "単位"].map((word) => unit + word),
];

export const GRAINS = {
  fiscalYear: every("年度"),
  year: every("年"),
  quarter: every("四半期"),
  month: every("月"),
  week: every("週"),
  day: every("日"),
};

/** They name a grain when an aggregate follows: 月平均, 年間合計. */
export const GRAIN_UNITS = { fiscalYear: "年度", year: "年", quarter: "四半期", month: "月", week: "週", day: "日" };

/** They name a grain where it is what is ranked: 上位3か月. */
export const RANKED_UNITS = {
  fiscalYear: ["年度"],
  year: ["年", "年間"],
  quarter: ["四半期"],
  month: ["月", "年月", ...[..."かカヵヶケ"].map((counter) => `${counter}月`)],
  week: ["週", "週間"],
  day: ["日", "日間"],
};

export const OVER_TIME = ["推移", "時系列", "変化", "動向", "トレンド"];
export const SUPERLATIVES = ["一番", "最も"].flatMap((most) =>
  ["多い", "少ない", "高い", "低い", "大きい", "小さい"].map((word) => most + word),
);
const adjectives = (...stems: string[]): string[] =>
  ["", "一番", "最も"].flatMap((most) =>
    stems.flatMap((stem) => ["い", "い順", "かった"].map((end) => most + stem + end)),
  );
export const HIGHEST = adjectives("多", "高", "大き");
export const LOWEST = adjectives("少な", "低", "小さ");
export const EARLIER_RESULT = ["この", "その", "前の", "前回の", "先ほどの", "さっきの"].map((word) => `${word}結果`);
export const REDRAWING = ["変え", "変更", "切り替え", "描き直", "作り直", "直し", "同じ", "追加"];
export const THIS_YEAR = ["今年"];
export const LAST_YEAR = ["昨年", "去年"];
export const THIS_MONTH = ["今月"];
export const LAST_MONTH = ["先月"];
export const WHY = ["なぜ", "要因", "原因", "理由", "背景"];

/** They stand after what is left out. */
export const EXCLUDING = [
  "以外",
  "抜き",
  "を抜いた",
  "を含まない",
  "を含めない",
  "を含めず",
  ...["を", "は"].flatMap((particle) =>
    ["除く", "除いた", "除いて", "除き", "除外", "のぞく", "のぞいた", "のぞいて"].map((verb) => particle + verb),
  ),
];

/** They stand after something that a chart is not to have. */
export const DECLINING = [
  "ではなく",
  "でなく",
  "じゃなく",
  "なし",
  "不要",
  "いらない",
  "の代わり",
  "やめ",
  "消し",
  "外し",
  "削除",
];

export const CHART = ["チャート", "グラフ", "図示", "図に", "図で", "可視化"];

export const CHART_TYPES = {
  area: ["面グラフ", "エリアチャート", "積み上げ面グラフ"],
  stacked: ["積み上げ", "積上げ"].flatMap((word) => [
    word,
    `${word}棒グラフ`,
    `${word}縦棒グラフ`,
    `${word}横棒グラフ`,
  ]),
  bar: ["棒グラフ", "縦棒グラフ", "横棒グラフ"],
  line: ["折れ線", "折線"],
  pie: ["円グラフ", "パイチャート"],
  donut: ["ドーナツグラフ", "ドーナツチャート"],
  histogram: ["ヒストグラム"],
  box: ["箱ひげ図", "箱ヒゲ図", "ボックスプロット"],
  heatmap: ["ヒートマップ"],
  scatter: ["散布図"],
};

export const OTHER_CHARTS = [
  "レーダーチャート",
  "バブルチャート",
  "ウォーターフォール",
  "バイオリン図",
  "ローソク足",
  "ガントチャート",
  "ツリーマップ",
  "サンキー",
];

export const CHART_OPTIONS = {
  secondAxis: ["第2軸", "第二軸", "右軸", "2軸", "二軸"],
  log: ["対数軸", "対数目盛", "対数目盛り", "対数スケール"],
  fittedLine: ["回帰直線", "近似直線", "近似線", "トレンドライン"],
  referenceLines: ["基準線", "目標線", "参照線", "平均線"],
  annotations: ["注釈", "注記", "吹き出し"],
};

const inColour = (name: string): string[] => [`${name}色`, `${name}で`, `${name}に`];

export const COLOURS = {
  blue: inColour("青"),
  orange: inColour("オレンジ"),
  green: inColour("緑"),
  red: inColour("赤"),
  purple: inColour("紫"),
  sky: ["水色"],
  brown: ["茶色"],
  grey: ["灰色", ...inColour("グレー")],
  black: inColour("黒"),
  yellow: ["黄色"],
  pink: inColour("ピンク"),
};

/** Words that cannot change which figure is meant. */
export const FILLER =
  `グラフ化 チャート化 データ レポート ファイル 比較 分析 集計 作成 出力 表示 計算 算出 一覧 概要 内訳 傾向 結果 今度 全体
  作っ 作り 作る 見せ 見た 見て 示し 示す 描い 描く 描き 教え 出し 出す 比べ 調べ 知り 求め 願い 付け 下さい 表に 表で 図に 図で 別 毎 各 全 何 多い順 高い順 大きい順 並べ それぞれ すべて 全て まとめ`.split(
    /\s+/,
  );

/** Hiragana is mostly grammar and courtesy. These are the pieces of it that narrow, negate, compare or divide. */
export const QUALIFIERS =
  wordsIn(`ない なく なし なかっ ず ません より ほど まで から あたり ほか のぞ ぬき ぬい こえ うち ばかり しか なら すくな おおい たかい
  ひくい ふえ へっ いがい いじょう いか みまん`);

/** Asks for a row for each period. */
export const FOR_EACH = /[日週月期年度](?:別|ごと|毎)/;

/** Which end of a ranking is wanted, and how many places. A year or a month that follows is no count. */
export const RANKING =
  /(?:上位|トップ|ベスト|下位|ワースト)\s*(?!(?:19|20)\d\d)\d+(?![\d月])\s*(?:[かカヵヶ]国|件|位)?/;
export const BOTTOM = ["下位", "ワースト"];

/** Captures how far back a request reaches, and in what unit. */
export const RECENT = /(?:過去|直近|最近)(\d+)(年|[かカヵヶ]月)間?/;

/** In the name of a column that adds up. */
export const ADDING_UP = /売上|売り上げ|利益|費用|金額|数量|個数|件数|販売|注文|客数|降水量|日照|支出|収入/;

/** In the name of a column that does not add up. */
export const RATIOS = /率|平均|単価/;
