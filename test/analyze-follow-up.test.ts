// What comes after a first request: a corrected file, another chart, an edited plan.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Result } from "../src/core/result.ts";
import { analysisAgent, analysisModel, dataFile, delivered, gapCodes, SALES, TOTALS } from "./support/analysis.ts";

const CORRECTED = SALES.replace("135", "185");
const MARCH = "region,month,sales\nEast,2024-03,1\nWest,2024-03,2\n";

function rowsOf({ files }: Result) {
  return files
    .filter(({ name }) => name.startsWith("data/"))
    .map(({ path }) => readFileSync(path!, "utf8").trim().split("\r\n").slice(1).join(" "));
}

async function followUps(request: string, data = [dataFile()]) {
  const agent = analysisAgent();
  const first = await agent.analyze(request, { data }).result;
  const next = (input: string, earlier = first, more?: string[]) =>
    agent.analyze(input, { after: earlier.id, data: more }).result;
  return { first, next };
}

test("a corrected file goes before the one that it corrects, in later follow-ups too", async () => {
  const data = [dataFile(), dataFile(CORRECTED, "sales (2).csv")];
  const { first, next } = await followUps("sales by region", data.slice(0, 1));
  const second = await next("sales by region", first, data);
  expect([second.status, rowsOf(second)]).toEqual(["complete", ["East,305 West,177"]]);
  expect(rowsOf(await next("total sales", second, data))).toEqual(["482"]);
  expect(rowsOf(await next("total sales in sales.csv", second))).toEqual(["432"]);
  expect(rowsOf(await next("total sales", second, data.slice(0, 1)))).toEqual(["432"]);
});

test("a later period is added to the earlier file, and its correction replaces only that period", async () => {
  const { first, next } = await followUps("total sales");
  const second = await next("total sales", first, [dataFile(MARCH, "march.csv")]);
  const third = await next("total sales", second, [dataFile(MARCH.replace(",2\n", ",12\n"), "march.csv")]);
  expect([rowsOf(second), rowsOf(third), third.status]).toEqual([["435"], ["445"], "complete"]);
});

test("a new file that cannot answer the request makes the follow-up partial", async () => {
  const { first, next } = await followUps("sales by region");
  const second = await next("sales by region", first, [dataFile("name,age\nAl,40\nBo,31\n", "staff.csv")]);
  expect([second.status, gapCodes(second)]).toEqual(["partial", ["file_unused"]]);
});

test("source data goes before an earlier result, unless the request names that", async () => {
  const { next } = await followUps("top 1 region by sales");
  expect(rowsOf(await next("total sales"))).toEqual(["432"]);
  expect(rowsOf(await next("total sales in the previous result"))).toEqual(["255"]);
});

test("a model is told which table is new, and which is a result", async () => {
  const model = await analysisModel();
  const agent = analysisAgent(model.options);
  const first = await agent.analyze("Sales by region", { data: [dataFile()] }).result;
  await agent.analyze("Again", { after: first.id, data: [dataFile(CORRECTED, "mended.csv")] }).result;
  const [before, after] = model.asked("analyst").map(({ user }) => user);
  expect(before).not.toContain("is new");
  expect(after).toMatch(/"mended" is new with this request\.\n"sales" was given 1 run ago/);
  expect(after).toContain("It is an earlier run's result");
});

test.each([
  ["2024年1月の地域別売上を円グラフで", "棒グラフにして"],
  ["地域別売上を円グラフで", "円グラフではなく棒グラフに変えてください"],
  ["monthly sales by region", "make it a bar chart"],
])("after %s, %s draws the same rows", async (request, change) => {
  const { first, next } = await followUps(request);
  const second = await next(change);
  expect([second.status, rowsOf(second)]).toEqual(["complete", rowsOf(first)]);
  expect(second.text.split("\n")[0]).toBe(first.text.split("\n")[0]);
  expect(delivered(second, "charts", "svg")).toContain("mark-rect role-mark");
});

test("another chart keeps the earlier gaps, and uses a corrected file", async () => {
  const { first, next } = await followUps("monthly sales in 2024");
  expect(gapCodes(await next("as a line chart"))).toEqual(["too_few_points"]);
  expect(rowsOf(await next("as a line chart", first, [dataFile(CORRECTED)]))).toEqual(["2024-01,200 2024-02,282"]);
});

async function withPlan(plan: string[], sql?: string) {
  const agent = analysisAgent({ data: [dataFile()] });
  const paused = await agent.analyze("sales by region", { approve: true, sql }).result;
  return (await agent.runs.resume(paused.id, { plan })).result;
}

test("each item of an edited plan is computed, and drawn as it says", async () => {
  const result = await withPlan(["average sales by region as a pie chart", "sales by month"]);
  expect([result.status, rowsOf(result)]).toEqual(["complete", ["East,127.5 West,88.5", "2024-01,200 2024-02,232"]]);
  expect(delivered(result, "charts", "svg")).toContain("mark-arc");
});

test.each([undefined, TOTALS])("an item that cannot be computed is named (query: %s)", async (sql) => {
  const result = await withPlan(["sales by region", "forecast the weather"], sql);
  expect(rowsOf(result)).toEqual(["East,255 West,177"]);
  expect(result.gaps).toMatchObject([{ code: "plan_item_unmet", values: { item: "forecast the weather" } }]);
});
