// What Japanese tables call their rows and columns.
import { wordsIn } from "../pattern.ts";

/** Labels of a row that stands for all of the others. */
export const GRAND_TOTALS = wordsIn("合計 総計 総合計 計 総数 総額 全国 全国計 全体 全社 全産業 男女計");
export const SUBTOTALS = wordsIn(
  "年計 年間計 年度計 月計 都計 道計 府計 県計 市計 郡計 区計 町計 村計 部計 市部計 郡部計",
);
/** These label a subtotal, with or without its group's name before them: 関東合計. */
export const TOTAL_ENDINGS = ["合計", "総計", "小計"];
/** The commonest of all these. */
export const COMMON_TOTALS = ["合計", "小計", "計", "総数", "総計", "全国"];
export const AVERAGES = ["平均", "全国平均", "全体平均"];

export const PREFECTURE_ENDINGS = ["都", "道", "府", "県"];

/** Whole names of columns whose numbers are parts of a date. */
export const PERIOD_NAMES = {
  year: ["年", "年度", "年次", "西暦", "和暦", "暦年", "会計年度"],
  half: ["半期"],
  quarter: ["四半期"],
  month: ["月"],
  day: ["日"],
  other: ["週", "曜日", "時", "分"],
};

/** Endings of the names of columns whose numbers name things. */
export const IDENTIFIERS = ["コード", "番号", "順位", "連番", "符号", "バージョン", "版"];
export const CLASSES = ["等級", "区分", "クラス", "種別", "分類", "学年", "階級", "グループ"];
/** Endings of the names of columns whose labels each head several rows. */
export const GROUPS = ["地方", "地域", "ブロック", "エリア", "部門", "事業部", "区分", "分類", "カテゴリ", "グループ"];
/** In the name of a column of dotted numbers, these say that 1.10 is not 1.1. */
export const NUMBERINGS = ["バージョン", "版", "項番", "条項", "番号"];

/** Things that have a counter of their own, and so are not counted in 人. */
export const COUNTED_THINGS = ["世帯", "件", "店", "店舗", "社", "台", "戸", "校", "事業所", "回"];

/** Endings of a column's name that say what kind of thing it measures. */
export const MEASURED = {
  ratio: ["率", "比", "割合", "指数", "シェア"],
  count: ["数", "数量", "人員", "人口", "世帯", "従業員", "来場者", "利用者"],
  money: ["額", "高", "益", "費", "金", "料", "価", "価格", "売上", "収入", "支出", "資産", "負債", "予算", "税"],
  other: ["年齢", "面積", "時間", "期間", "重量"],
};

/** How a remark above or below a table starts. */
export const REMARK_WORDS = ["注", "※", "備考", "資料", "出典", "出所"];
/** In a cell, these stand for a value that is not known yet. */
export const STAND_INS = ["不明", "不詳", "未", "非公", "秘匿", "なし", "欠"];
/** What statistics offices list of each series, between its name and its figures. */
export const SERIES_FACTS = wordsIn("コード 符号 連番 ウエイト ウェイト 単位 始期 了期 更新");

/** Units, by what they measure. */
export const UNITS = {
  money: ["円", "ドル", "米ドル", "ユーロ"],
  count: wordsIn("人 名 件 世帯 戸 台 個 社 本 枚 冊 頭 棟 校 店 回 か所 箇所 ヶ所 事業所"),
  ratio: ["ポイント", "%ポイント", "パーセントポイント", "パーセント", "倍"],
  other: wordsIn("歳 時間 分 秒 トン キロ メートル 平方メートル 平方キロメートル ヘクタール 度"),
};
