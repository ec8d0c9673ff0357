import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { verifyFolder } from "../src/runs/history/verify-folder.ts";
import { analysisAgent, dataFile, delivered, gapCodes, SALES } from "./support/analysis.ts";

const MONTHS = [...Array(24).keys()].map((index) => [2023 + Math.floor(index / 12), (index % 12) + 1, index]);
const RATES = [
  "国債金利情報,,(単位 : %)",
  "基準日,4年,10年",
  ...MONTHS.flatMap(([year, month, index]) => [
    `${year}/${month}/5,0.1,${index}.2`,
    `${year}/${month}/25,0.3,${index}.4`,
  ]),
].join("\n");
const WIDE = `Country Name,Country Code,Indicator Name,1989,1990,1991,1992
Andorra,AND,"Population, total",52,54,56,58
Germany,DEU,"Population, total",787,794,800,806
Japan,JPN,"Population, total",1231,1235,1239,1242
World,WLD,"Population, total",51900,52800,53700,54500
`;
const WITH_TOTAL =
  "都道府県,年,人口\n全国,2015,30\n東京都,2015,20\n京都府,2015,10\n全国,2020,33\n東京都,2020,24\n京都府,2020,9\n";
const WITH_SUBTOTAL = "area,sales\nAomori,5204\nIwate,4181\nNorth,9385\nNaha,3170\n";
const DAYS = "date,shop,sales\n2023-11-05,Quay,9\n2024-01-10,Quay,5\n2024-01-11,Hill,6\n2024-04-02,Hill,2\n";
const MONTHS_JA = "年月,店舗,売上\n2024年1月,港,5\n2024年1月,丘,6\n2024年2月,港,1\n2024年3月,丘,8\n";
const SHOPS = "shop,sales\nTokyo,100\nOsaka,20\nKyoto,30\n,4\nTotal,154\n";
const SHOPS_JA = "店,売上\n東京,100\n大阪,20\n京都,30\n合計,150\n";

async function analyze(request: string, csv: string) {
  const result = await analysisAgent({ data: [dataFile(csv, "table.csv")] }).analyze(request).result;
  const hasCsv = result.files.some(({ kind }) => kind === "csv");
  return { result, rows: hasCsv ? delivered(result, "data", "csv").trim().split("\r\n") : [] };
}

test.each([
  ["地域別の売上合計をCSVとチャートにして", SALES, ["East,255", "West,177"]],
  ["average sales by region", SALES, ["East,127.5", "West,88.5"]],
  ["monthly sales in West", SALES, ["2024-01,80", "2024-02,97"]],
  ["地域別の件数", SALES, ["East,2", "West,2"]],
  ["2024年1月から2月の10年金利を月別に", RATES, ["2024-01,12.3", "2024-02,13.3"]],
  ["令和6年11月以降の10年金利の月末値", RATES, ["2024-11,22.4", "2024-12,23.4"]],
  ["過去10年の4年金利を年別に", RATES, ["2023,0.2", "2024,0.2"]],
  ["yearly maximum of the 10-year yield", RATES, ["2023,11.4", "2024,23.4"]],
  [
    "population of Japan and Germany since 1991",
    WIDE,
    ["1991,Germany,800", "1991,Japan,1239", "1992,Germany,806", "1992,Japan,1242"],
  ],
  ["1990年から1991年の日本の人口の推移", WIDE, ["1990,1235", "1991,1239"]],
  ["top 2 countries by population", WIDE, ["Japan,1242", "Germany,806"]],
  ["人口 上位1", WITH_TOTAL, ["東京都,24"]],
  ["Top 2 months by sales", DAYS, ["2024-01,11", "2023-11,9"]],
  ["top 1 quarter by sales", DAYS, ["2024-Q1,11"]],
  ["bottom 1 year by sales", DAYS, ["2023,9"]],
  ["top 2 dates by sales in 2024", DAYS, ["2024-01-11,6", "2024-01-10,5"]],
  ["top 1 shop with the lowest sales", DAYS, ["Hill,8"]],
  ["Which year had the highest sales?", DAYS, ["2023,9", "2024,13"]],
  ["売上の上位1年", DAYS, ["2024,13"]],
  ["売上の上位2日", DAYS, ["2023-11-05,9", "2024-01-11,6"]],
  ["売上の上位2か月", MONTHS_JA, ["2024-01,11", "2024-03,8"]],
  ["売上が多い月トップ2", MONTHS_JA, ["2024-01,11", "2024-03,8"]],
  ["売上が少ない月トップ1", MONTHS_JA, ["2024-02,1"]],
  ["売上の上位1店舗を多い順に", MONTHS_JA, ["丘,14"]],
  ["top 1 counties by sales", "County / Borough,sales\nKent,1\nFife,2\n", ["Fife,2"]],
  ["人口の推移", WITH_TOTAL, ["2015,30", "2020,33"]],
  ["都道府県別の人口", WITH_TOTAL, ["東京都,24", "京都府,9"]],
  ["東京の人口の推移", WITH_TOTAL, ["2015,20", "2020,24"]],
  ["Which region has the highest sales?", SALES, ["East,255", "West,177"]],
  ["sales by shop", "shop,sales\nA,1\nB,2\nEast total,3\nC,4\n小計,4\n", ["A,1", "B,2", "C,4"]],
  ["sales by area", WITH_SUBTOTAL, ["Aomori,5204", "Iwate,4181", "Naha,3170"]],
  ["2023年と2024年の10年金利の平均", RATES, ["2023,5.8", "2024,17.8"]],
  ["2024年12月の10年金利と4年金利の平均", RATES, ["23.3,0.2"]],
  ["2024年12月5日の10年金利の最大", RATES, ["23.2"]],
  ["average 10-year yield by year, excluding 2023", RATES, ["2024,17.8"]],
  ["売上の合計を教えてもらえますか？", SHOPS_JA, ["150"]],
  ["東京を除く売上合計", SHOPS_JA, ["50"]],
  ["東京と大阪以外の店別の売上", SHOPS_JA, ["京都,30"]],
  ["total sales not in Tokyo", SHOPS, ["54"]],
  ["sales by shop, except Tokyo and Osaka", SHOPS, ["Kyoto,30", ",4"]],
  ["total sales by shop", SHOPS, ["Tokyo,100", "Osaka,20", "Kyoto,30", ",4"]],
  ["total sales in 2024", SALES, ["432"]],
  ["How many passengers in total?", "line,passengers\nRed,10\nBlue,5\n", ["15"]],
  ["sales of B", "shop,sales\nA,1\nB,2\n", ["2"]],
  ["売上の推移", "年度,月,売上\n2023,12月,5\n,1月,6\n,2月,7\n", ["2023-12,5", "2024-01,6", "2024-02,7"]],
])("with no model, %s", async (request, csv, expected) => {
  const { result, rows } = await analyze(request, csv);
  expect(rows.slice(1).toSorted()).toEqual(expected.toSorted());
  expect(gapCodes(result)).not.toContain("request_unmatched");
  expect(result.claims.filter(({ status }) => status !== "supported")).toEqual([]);
});

test("the report says that a monthly figure is a mean, of which rows and how many", async () => {
  const { result, rows } = await analyze("2024年の10年金利を月別に", RATES);
  expect([result.status, rows.length]).toEqual(["complete", 13]);
  expect(result.text).toContain("![10年金利の月別平均（2024年）]");
  expect(result.text).toMatch(/全 48 行のうち 24 行を使用[\s\S]*絞り込み: .*2024[\s\S]*集計: .*平均/);
  expect((await verifyFolder(dirname(result.files[0]!.path!))).findings).toEqual([]);
});

test("the report says which rows and years of a wide table were used", async () => {
  const { result } = await analyze("population of Japan and Germany since 1990", WIDE);
  expect(result.text).toMatch(/2 of 4 rows used[\s\S]*Filter: .*Japan.*"1990" … "1992"/);
});

test.each([
  ["monthly 10-year yield", undefined, "line"],
  ["monthly 10-year yield as a bar chart", undefined, "rect"],
  ["10年金利を月別に棒グラフで", undefined, "rect"],
  ["Yields as a stacked bar chart", 'SELECT 基準日, "4年", "10年" FROM "table"', "rect"],
])("%s is drawn as asked", async (request, sql, mark) => {
  const result = await analysisAgent({ data: [dataFile(RATES, "table.csv")] }).analyze(request, { sql }).result;
  expect([result.status, /mark-(line|rect) role-mark/.exec(delivered(result, "charts", "svg"))?.[1]]).toEqual([
    "complete",
    mark,
  ]);
});

test.each([
  ["地域別の売上を円グラフで", /mark-arc/],
  ["sales by region as a heat map", /legend-gradient/],
  ["box plot of sales by region", /Quartiles: 84.25 – 92.75/],
  ["売上のヒストグラム", /n = 4/],
])("%s is drawn with no model", async (request, drawn) => {
  const { result } = await analyze(request, SALES);
  expect([result.gaps, delivered(result, "charts", "svg")]).toEqual([[], expect.stringMatching(drawn)]);
});

test("what the request asks of a chart and does not get is a gap", async () => {
  const { result } = await analyze("sales by region as a radar chart, annotated", SALES);
  expect(result.gaps).toMatchObject([{ code: "not_drawn", values: { words: ["annotated", "radar chart"] } }]);
});

test.each([
  ["total sales above 25", SHOPS],
  ["total sales bar Tokyo", SHOPS],
  ["sales of shops that are not larger than Tokyo", SHOPS],
  ["average monthly sales", SALES],
  ["東京の売上", "風向,売上\n東,1\n西,2\n"],
  ["how many shops", SHOPS],
  ["sales per customer by shop", "shop,sales,customers\nA,10,2\nB,9,3\n"],
  ["東京でない店の売上合計", SHOPS_JA],
  ["東京より少ない店の売上", SHOPS_JA],
  ["すしの売上合計", SHOPS_JA],
  ["売上の上位2日", MONTHS_JA],
  ["top 2 months by sales", SHOPS],
  ["top 1 shop by sales, by month", DAYS],
  ["sales trend of the top 1 shop", DAYS],
  ["bottom 1 shop with the highest sales", DAYS],
  ["売上の前年比", SHOPS_JA],
  ["1991年6月の日本の人口", WIDE],
])("%s gets no figure, since a word that could change it is not understood", async (request, csv) => {
  const { result, rows } = await analyze(request, csv);
  expect([result.status, gapCodes(result), rows]).toEqual(["partial", ["request_unmatched"], []]);
  expect(result.text).toContain("--sql");
});

test.each([
  ["total sales in Red", ["3"]],
  ["sales by reason", ["Late,5", "Broken,2"]],
])("in %s, the data's own word is no wish for a colour or a cause", async (request, expected) => {
  const { result, rows } = await analyze(request, "line,return_reason,sales\nRed,Late,1\nRed,Broken,2\nBlue,Late,4\n");
  expect([result.gaps, rows.slice(1)]).toEqual([[], expected]);
});

test("two years are both drawn, and a year outside the data is named", async () => {
  const both = await analyze("2023年と2024年の10年金利を月別に", RATES);
  expect([both.result.status, both.rows.length]).toEqual(["complete", 25]);
  const { result } = await analyze("2030年の10年金利", RATES);
  expect(result.gaps.map(({ message }) => message)).toEqual([
    "2030年に該当する行はありません。データの期間は2023年～2024年です。",
  ]);
});

test.each(["sales this month", "sales last month"])(
  "%s is a period, though a column is named month",
  async (request) => {
    const { result } = await analyze(request, "month,sales\n2019-01,5\n2019-02,7\n");
    expect(result.gaps.map(({ message }) => message)).toEqual([expect.stringMatching(/^No rows fall in \w+ \d{4}\./)]);
  },
);

test("where the data ends before the year that is asked for, the report says that first", async () => {
  const { result } = await analyze("2030年の都道府県別の人口 上位5", WITH_TOTAL);
  const report = readFileSync(result.files.find(({ name }) => name === "report.md")!.path!, "utf8");
  expect(result.status).toBe("no_evidence");
  expect(report).toMatch(/^# .*\n\n> .*\n>\n> - 2030年に該当する行はありません。/);
});

test.each([
  ["top 2 shops by sales", SHOPS, "Sales, of the 2 in this result, was highest for Tokyo (100) and lowest for Kyoto"],
  ["売上の下位2", SHOPS_JA, "この結果の2件の中では、「売上」の最大は京都の30"],
  ["top 1 shop by sales", SHOPS, "Sales is 100 for Tokyo."],
])("%s does not pass off its own extremes as the data's", async (request, csv, sentence) => {
  const { result } = await analyze(request, csv);
  expect(result.text).toContain(sentence);
  expect((await verifyFolder(dirname(result.files[0]!.path!))).findings).toEqual([]);
});

test("a row whose cell holds an email address or markup stays in the report", async () => {
  const { result } = await analyze("orders by customer", "customer,orders\nbo@example.org,9\n<b>Al</b>,5\nwalk-in,2\n");
  expect(result.text).toMatch(/\| bo\\?@example.org \| 9 \|\n\| \\<b>Al\\<\/b> \| 5 \|/);
  expect((await verifyFolder(dirname(result.files[0]!.path!))).findings).toEqual([]);
});

test("files that follow one another are stacked, others stay apart, and one that is not used is named", async () => {
  const run = async (second: string) => {
    const data = [dataFile("month,sales\n2024-01,1\n2024-02,2\n", "a.csv"), dataFile(second, "b.csv")];
    const result = await analysisAgent({ data }).analyze("total sales").result;
    return [
      delivered(result, "data", "csv").trim().split("\r\n").slice(1),
      result.warnings.map(({ message }) => message),
    ];
  };
  expect(await run("sales,month\n4.5,2024-03\n5,2024-04\n")).toEqual([["12.5"], []]);
  expect(await run("month,sales\n2024-01,4\n2024-02,5\n")).toEqual([["b,9", "a,3"], []]);
  expect(await run("name,age\nAl,40\nBo,31\n")).toEqual([["3"], ["No result uses b.csv."]]);
});

test("groups of countries are not ranked among the countries", async () => {
  const names = new Intl.DisplayNames("en", { type: "region" });
  const codes = "AR AT AU BE BR CA CH CL CN CO DE DK EG ES FI FR GR HU ID IE IN IT JP KE MX NG NL NO PE PL PT SE";
  const countries = codes.split(" ").map((code, at) => `${names.of(code)},${100 + at}`);
  const csv = ["country,population", "High income,900", "IDA total,800", ...countries].join("\n");
  expect((await analyze("top 1 country by population", csv)).rows.slice(1)).toEqual(["Sweden,131"]);
});

test("a period that the data covers only in part is a gap", async () => {
  const { result } = await analyze("monthly sales in 2024", SALES);
  expect([result.status, gapCodes(result)]).toEqual(["partial", ["too_few_points"]]);
});

test("a name that is not in the data is named in the gaps", async () => {
  const { result } = await analyze("population of Japan and Atlantis", WIDE);
  expect(result.gaps).toMatchObject([{ code: "request_unmatched", message: expect.stringContaining("Atlantis") }]);
});

test("a request that matches nothing gets default charts and a command that runs", async () => {
  const data = [dataFile()];
  const agent = analysisAgent({ data });
  const result = await agent.analyze("Forecast the weather").result;
  expect([result.status, result.files.filter(({ kind }) => kind === "png").length]).toEqual(["partial", 2]);
  expect((await verifyFolder(dirname(result.files[0]!.path!))).findings).toEqual([]);

  // The file lies outside the working folder, as an upload does.
  expect(result.text).toContain(`--after ${result.id}`);
  expect(result.text).not.toContain(dirname(data[0]!));
  const sql = /--sql '(.*)'\n/.exec(result.text)![1]!.replaceAll("'\\''", "'");
  expect(delivered(await agent.analyze("Mine", { sql }).result, "data", "csv")).toBe(delivered(result, "data", "csv"));
});

test("rainfall is added up and temperature averaged, and a month that the data only starts in is noted", async () => {
  const csv = "date,temperature,rainfall\n2024-01-20,4,1\n2024-01-21,6,2\n2024-02-01,8,3\n2024-02-29,10,4\n";
  const { result } = await analyze("monthly temperature and rainfall", csv);
  expect(result.text).toMatch(/Mean temperature was 5 in January 2024[\s\S]*Total rainfall was 3 in January 2024/);
  expect(delivered(result, "charts", "svg")).toContain("The first month is incomplete");
  expect(result.text).not.toContain("The last month");
});

test("a table of several hundred columns is profiled", async () => {
  const names = [...Array(300).keys()].map((index) => `item_${index}`);
  const csv = `city,${names}\nA,${names.map(() => 1)}\nB,${names.map(() => 2)}\n`;
  expect((await analyze("item_299 by city", csv)).rows).toEqual(["city,item_299", "B,2", "A,1"]);
});

test("counts of several columns are not named as if they were the columns' values", async () => {
  const { rows } = await analyze("count of rice and wheat", "rice,wheat\n120.5,80.5\n130.5,\n");
  expect(rows.join("\n")).toMatch(/count rice,count wheat\n2,1$/);
});
