// What a capable model writes must reach the report as it meant it.
import { expect, test } from "vitest";
import { appendixOf } from "../src/report/content/appendix.ts";
import { readManuscript } from "../src/report/content/manuscript.ts";
import { analysisAgent, analysisModel, dataFile, delivered, TOTALS, work } from "./support/analysis.ts";

async function analyze(reply: object, csv?: string) {
  const model = await analysisModel({ analyst: () => reply });
  const result = await analysisAgent({ ...model.options, data: [dataFile(csv)] }).analyze("Sales by region").result;
  return { model, result };
}

test("the analyst is told the name of every column of a wide table", async () => {
  const names = Array.from({ length: 200 }, (_, index) => `item_${index}`);
  const csv = `region,sales,${names}\nEast,255,${names.map(() => 1)}\nWest,177,${names.map(() => 2)}\n`;
  const { model } = await analyze(work(TOTALS), csv);
  expect(model.asked("analyst")[0]!.user).toContain('"item_199"');
});

test("a title may name the year of the data, and no other", async () => {
  const csv = "region,day,sales\nEast,2021-03-05,255\nWest,2021-04-09,177\n";
  const titled = async (title: string) => (await analyze(work(TOTALS, { title }), csv)).result.text;
  expect(await titled("Totals, 2021")).toContain("## Totals, 2021");
  expect(await titled("Totals, 2019")).not.toContain("2019");
});

test("a column may be named after a confidence level, but not after a finding", async () => {
  const named = (name: string) =>
    analyze(work(`SELECT region, sum(sales) AS total, 1.96 * sem(sales) AS "${name}" FROM sales GROUP BY 1`));
  expect((await named("95% CI")).result.status).toBe("complete");
  expect((await named("Up 95%")).model.asked("analyst")[1]!.user).toContain("was not accepted");
});

test("one row of statistics gets no chart beside a result that has one", async () => {
  const summary = work("SELECT count(*) AS records, max(sales) AS largest FROM sales", { name: "summary", charts: [] });
  const { result } = await analyze({ ...summary, analyses: [...work(TOTALS).analyses, ...summary.analyses] });
  const charts = result.files.filter(({ kind }) => kind === "png").map(({ name }) => name);
  expect([result.status, charts]).toEqual(["complete", ["charts/totals.png"]]);
});

test("a list of unlike statistics is written value by value", async () => {
  const code = `SELECT 'Records' AS metric, count(*) AS value FROM sales UNION ALL SELECT 'Share', min(sales) / sum(sales) FROM sales`;
  const { result } = await analyze(work(code));
  expect(result.text).toMatch(/\| Records \| 4 \|\n\| Share \| 0\.1852 \|/);
  expect(delivered(result, "data", "csv")).toContain("0.185185");
});

test("the method calls arg_max the last value only when it goes by time", async () => {
  const code = "SELECT region, arg_max(sales, month) AS latest, arg_max(month, sales) AS peak FROM sales GROUP BY 1";
  const { text } = (await analyze(work(code))).result;
  expect(text).toContain("last value `arg_max(sales, month)`, `arg_max(month, sales)`");
});

test("a query's report says its title once, and its table's notes once", async () => {
  const data = [dataFile("shop,sales\nQuay,3\nHill,5\nTotal,8\n")];
  const result = await analysisAgent({ data }).analyze("Shops", { sql: "FROM sales" }).result;
  expect(result.text.match(/^##? Shops$/gm)).toEqual(["# Shops"]);
  expect(result.warnings).not.toEqual([]);
  for (const { message } of result.warnings) expect(result.text).toContain(message);
  expect(appendixOf(readManuscript(result))).toEqual([]);
});
