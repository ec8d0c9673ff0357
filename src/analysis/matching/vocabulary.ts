import { otherNameOf } from "../../tables/totals.ts";
import { foldWidth } from "../../text/width.ts";

/** Names that tables and requests commonly use for one thing. */
const SYNONYMS = [
  "売上|売上高|売り上げ|売上額|売上金額|sales|revenue",
  "利益|profit",
  "費用|コスト|経費|cost|expense",
  "金額|amount",
  "価格|単価|値段|price",
  "数量|個数|販売数|quantity|qty|units",
  "注文|注文数|orders",
  "客数|来客数|来店客数|顧客|customers|visitors",
  "乗客|乗客数|旅客数|passengers",
  "人口|population",
  "金利|利回り|yield|interest rate|rate",
  "国債|jgb|government bond|bond",
  "気温|temperature",
  "平均気温|mean temperature|average temperature",
  "最高気温|maximum temperature|high temperature",
  "最低気温|minimum temperature|low temperature",
  "降水量|雨量|precipitation|rainfall",
  "湿度|humidity",
  "日照時間|sunshine",
  "面積|area",
  "地域|エリア|地方|region",
  "国|国名|country|country name",
  "都道府県|都道府県名|県|prefecture",
  "都市|市|city",
  "店舗|店|支店|store|shop|branch",
  "商品|製品|品目|product|item",
  "カテゴリ|カテゴリー|分類|category",
  "部門|部署|department",
  "性別|男女|gender|sex",
  "年齢|age",
].map((group) => group.split("|"));

export function synonymsOf(word: string): string[] {
  const folded = word.toLowerCase();
  return SYNONYMS.find((group) => group.includes(folded) || group.includes(folded.replace(/s$/, ""))) ?? [folded];
}

/** The ways in which a request may name a column. */
export function namesOfColumn(name: string): string[] {
  const whole = foldWidth(name).replaceAll("_", " ");
  const bare = whole.replace(/\s*\([^)]*\)/g, "").trim();
  const years = /^(\d+)年$/.exec(bare)?.[1];
  const terms = years ? [`${years}年物`, `${years}年債`, `${years}-year`, `${years} year`, `${years}y`] : [];
  return [...new Set([foldWidth(name), whole, bare, ...terms, ...synonymsOf(bare)])].filter(Boolean);
}

/** The ways in which a request may name a row's value: 東京 for 東京都, 日本 for Japan. */
export function namesOfValue(value: string): string[] {
  const whole = foldWidth(value).trim().replace(/^\d+ /, "");
  const names = [whole, whole.replace(/(?<=..)(都区部|[都府県市店])$/, ""), otherNameOf(whole) ?? ""];
  return [...new Set(names)].filter((name) => name.length > 1 && !/^[\d.,]+$/.test(name));
}

export const AGGREGATES = {
  last: /月末値?|期末値?|年末値?|末値|\b(?:month|year|quarter|period)[- ]end\b|\bend[- ]of[- ](?:month|year|quarter)\b/i,
  median: /中央値|\bmedian\b/i,
  avg: /平均値?|\b(?:average|mean|avg)\b/i,
  sum: /合計値?|総額|総計|\b(?:totals?|sum)\b/i,
  max: /最[大高]値?|\b(?:max|maximum|peak)\b/i,
  min: /最[小低]値?|\b(?:min|minimum)\b/i,
  count: /件数|行数|\b(?:count|how many|number of (?:rows|records))\b/i,
};
export type Aggregate = keyof typeof AGGREGATES;

function every(japanese: string, unit: string, adjective: string): RegExp {
  return new RegExp(
    `${japanese}(?:別|ごと|毎|次|単位|間?(?=平均|合計|末))|毎${japanese}|\\b(?:${adjective}|(?:by|per|each|every) ${unit})\\b`,
    "i",
  );
}

/** The coarsest first. */
export const GRAINS = {
  fiscalYear: every("年度", "fiscal year", "fiscal-yearly"),
  year: every("年", "year", "yearly|annual(?:ly)?"),
  quarter: every("四半期", "quarter", "quarterly"),
  month: every("月", "month", "monthly"),
  week: every("週", "week", "weekly"),
  day: every("日", "day", "daily"),
};
export type Grain = keyof typeof GRAINS;
export const MONTHS_IN: Partial<Record<Grain, number>> = { fiscalYear: 12, year: 12, quarter: 3, month: 1 };

/** "Line" and "bar" alone may be a table's words. */
export const CHART_TYPES = {
  stacked: /積み?上げ(?:棒|縦棒|横棒)?|\bstacked(?: (?:bar|column)s?)?\b/i,
  bar: /[縦横]?棒グラフ|\b(?:bar|column) (?:chart|graph|plot)s?\b|\bas (?:bars|columns)\b/i,
  line: /折れ?線|\bline (?:chart|graph|plot)s?\b|\bas (?:a line|lines)\b/i,
  scatter: /散布図|\bscatter(?: ?plot)?\b/i,
};
export const PIE_CHART = /円グラフ|\b(?:pie|donut|doughnut) (?:chart|graph)s?\b/i;

export function chartTypeIn(request: string): keyof typeof CHART_TYPES | undefined {
  return (Object.keys(CHART_TYPES) as (keyof typeof CHART_TYPES)[]).find((type) => CHART_TYPES[type].test(request));
}

/** Asks which group comes first or last, as every comparison says. */
export const SUPERLATIVE = /\b(?:highest|lowest|largest|smallest|most|least|best|worst)\b|一番/i;
export const OVER_TIME = /推移|時系列|変化|動向|トレンド|\b(?:trends?|over time|time series|history|changed?)\b/i;
export const RANKING =
  /(上位|トップ|下位|ワースト)\s*(\d+)\s*(?:[かカヵヶ]国|件|位)?|\b(top|bottom|largest|smallest) (\d+)\b/i;

const AMOUNT =
  /売上|売り上げ|利益|費用|金額|数量|個数|件数|販売|注文|客数|降水量|日照|支出|収入|sales|revenue|profit|cost|amount|quantity|qty|units|orders|passengers|visitors|customers|rainfall|precipitation|spend/i;
const RATIO = /率|平均|単価|rate|ratio|average|mean|price|margin|\bper\b/i;

/** Whether a column adds up over time and across rows, unlike a rate, a price or a head count. */
export function addsUp(column: string): boolean {
  return AMOUNT.test(column) && !RATIO.test(column);
}
