import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { verifyFolder } from "../src/runs/history/verify-folder.ts";
import {
  ACCEPT,
  analysisAgent,
  analysisModel,
  dataFile,
  delivered,
  gapCodes,
  PLAN,
  TOTALS,
  work,
} from "./support/analysis.ts";
import { folder } from "./support/files.ts";

const REQUEST = "Total sales by region";
const TOTALS_CSV = "region,total\r\nEast,255\r\nWest,177\r\n";

async function analyze(script: Parameters<typeof analysisModel>[0], options = {}, request = REQUEST) {
  const model = await analysisModel(script);
  const result = await analysisAgent({ ...model.options, data: [dataFile()] }).analyze(request, options).result;
  return { model, result };
}

test("a request becomes a CSV file, a chart, its query and a report that verifies", async () => {
  const { result } = await analyze({});
  expect(result).toMatchObject({ status: "complete", gaps: [] });
  expect(delivered(result, "data", "csv")).toBe(TOTALS_CSV);
  expect(delivered(result, "code", "sql")).toBe(`${TOTALS}\n`);
  expect(result.text).toContain("![Sales by region](charts/totals.png)");
  expect(result.text).toMatch(/4 of 4 rows used[\s\S]*Filter: none[\s\S]*Aggregation: sum/);
  expect(result.claims.filter(({ status }) => status !== "supported")).toEqual([]);
  expect((await verifyFolder(dirname(result.files[0]!.path!))).findings).toEqual([]);
});

test("a reviewer that says the work is done does not end a run that has no files", async () => {
  const { result, model } = await analyze({
    analyst: (_, turn) => (turn === 1 ? { analyses: [], missing: [] } : work(TOTALS)),
  });
  expect(model.asked("analyst")).toHaveLength(2);
  expect(result.status).toBe("complete");
  expect(delivered(result, "charts", "svg")).toContain("East");
});

test("a result that cannot be charted is not complete, whatever the reviewer says", async () => {
  const model = await analysisModel({
    analyst: () => work("SELECT DISTINCT region FROM sales"),
    writer: () => "The result has 2 rows, computed from 4 rows of data [E1].",
  });
  const result = await analysisAgent({ ...model.options, data: [dataFile()] }).analyze("Chart the regions").result;
  expect([result.status, gapCodes(result)]).toEqual(["partial", ["no_chart"]]);
});

test("code that types in its own rows is refused and sent back", async () => {
  const typed = "SELECT * FROM (VALUES ('East', 39894), ('West', 38487)) t(region, total)";
  const { result, model } = await analyze({ analyst: (_, turn) => work(turn === 1 ? typed : TOTALS) });
  expect(model.asked("analyst")[1]!.user).toMatch(/39894[\s\S]*was not accepted/);
  expect([result.status, delivered(result, "data", "csv")]).toEqual(["complete", TOTALS_CSV]);
});

test("a name that lacks its quotes goes back to the analyst with the error", async () => {
  const query = (name: string) => work(`SELECT region, sum(${name}) AS total FROM sales GROUP BY 1`);
  const model = await analysisModel({ analyst: (_, turn) => query(turn === 1 ? "net sales" : '"net sales"') });
  const data = [dataFile("region,net sales\nEast,255\nWest,9\n")];
  const result = await analysisAgent({ ...model.options, data }).analyze(REQUEST).result;
  expect(model.asked("analyst")[1]!.user).toContain("Parser Error");
  expect(delivered(result, "data", "csv")).toContain("East,255");
});

test("when no query is ever accepted, there is one new plan and no other question is answered in its place", async () => {
  const { result, model } = await analyze({ analyst: (_, turn) => work(`SELECT nothing_${turn} FROM sales`) });
  expect(model.asked("analyst")).toHaveLength(6);
  expect(model.asked("planner").map(({ user }) => user.includes("nothing_3"))).toEqual([false, true]);
  expect(result.status).toBe("partial");
  expect(gapCodes(result)).toContain("analysis_failed");
  expect(result.files.map(({ kind }) => kind)).not.toContain("csv");
});

test("a query cannot read a file outside the tables", async () => {
  const outside = folder({ "private.csv": "word\ncanary\n" });
  const { result, model } = await analyze({ analyst: () => work(`SELECT * FROM read_csv('${outside}/private.csv')`) });
  expect(result.status).toBe("partial");
  expect(JSON.stringify([result, model.requests])).not.toContain("canary");
});

test("the chart and the text come from one result, and prose that disagrees with it goes", async () => {
  const { result } = await analyze({
    writer: () => "The total for East was 255 [E1]. The total for West was 255 [E1].",
  });
  expect(result.claims.filter(({ span }) => !span).map(({ text }) => text)).toEqual(["The total for West was 255."]);
  expect(delivered(result, "charts", "svg")).toMatch(/>255<[\s\S]*>177</);
});

test("a literal in a filter confirms nothing in the prose, and a computed summary stands in", async () => {
  const { result } = await analyze({
    analyst: () => work("SELECT region, sum(sales) AS total FROM sales WHERE sales < 73519 GROUP BY region"),
    writer: () => "Sales were 73519 [E1][E2][E3].",
  });
  expect(gapCodes(result)).toEqual(["draft_unconfirmed"]);
  expect(result.text).not.toContain("Sales were");
  expect(result.text).toContain("Total was highest for East (255) and lowest for West (177).");
});

test("figures that a model puts in titles, column names and file names are never delivered", async () => {
  const charts = [{ type: "bar", x: "region", y: ["total"], series: null, title: "East sold 73,519" }];
  const { result } = await analyze({
    planner: () => ({ ...PLAN, steps: ["Confirm that sales were 73,519"] }),
    analyst: (_, turn) =>
      turn === 1
        ? work(TOTALS.replaceAll("total", '"up 73,519"'))
        : work(TOTALS, { name: "sales-73519", title: "See https://example.com/x", charts }),
  });
  const all = [JSON.stringify(result), delivered(result, "data", "csv"), delivered(result, "charts", "svg")].join();
  expect(all).not.toMatch(/73,?519|example\.com/);
  expect(result.status).toBe("complete");
});

test("the analyst may look at the data before it delivers", async () => {
  const look = work("SELECT max(sales) - min(sales) AS spread FROM sales", { purpose: "explore" });
  const { result, model } = await analyze({ analyst: (_, turn) => (turn === 1 ? look : work(TOTALS)) });
  expect(model.asked("analyst")[1]!.user).toContain("[55]");
  expect(result.files.filter(({ kind }) => kind === "csv")).toHaveLength(1);
});

test("a rate that the analyst supplies is printed as an assumption", async () => {
  const { result } = await analyze({
    analyst: () => work("SELECT region, sum(sales) * 151.37 AS yen FROM sales GROUP BY 1"),
    writer: () => "",
  });
  expect(result.warnings).toMatchObject([{ code: "assumption", message: expect.stringContaining("151.37") }]);
  expect(result.text).toContain("151.37");
});

test("a reviewer that always wants more is stopped when a round adds nothing", async () => {
  const { result, model } = await analyze({ reviewer: () => ({ ...ACCEPT, next: "analyst", advice: "Try harder." }) });
  expect(model.asked("analyst").map(({ user }) => user.includes("Try harder."))).toEqual([false, true]);
  expect(result).toMatchObject({ status: "complete", warnings: [{ code: "review_unmet" }] });
});

test("fewer points than the plan needs are a gap", async () => {
  const { result } = await analyze(
    {
      planner: () => ({ ...PLAN, kind: "series", points: 12 }),
      analyst: () => work("SELECT month, region, sales FROM sales"),
      writer: () => "The result has 4 rows, computed from 4 rows of data [E1].",
    },
    {},
    "Monthly sales in 2024",
  );
  expect(result.plan).toContain("Data needed: at least 12 points");
  expect(result.gaps).toMatchObject([{ code: "too_few_points", message: expect.stringContaining("the data has 2") }]);
});

test("the user's own table needs no least number of points", async () => {
  expect((await analyze({})).result).toMatchObject({ status: "complete", plan: ["Add up the sales"] });
});

test("another series is not delivered as the one requested", async () => {
  const { result } = await analyze({ reviewer: () => ({ ...ACCEPT, wrongSeries: ["totals"] }) });
  expect(result.status).toBe("no_evidence");
  expect(result.files.map(({ kind }) => kind)).not.toContain("png");
});

test("the user's own query on a Shift_JIS file keeps its Japanese", async () => {
  const data = [dataFile(iconv.encode("名前,売上\n佐藤,120\n鈴木,80\n", "Shift_JIS"))];
  const result = await analysisAgent({ data }).analyze("名前別の売上", { sql: "SELECT * FROM sales" }).result;
  expect([result.status, delivered(result, "data", "csv")]).toEqual([
    "complete",
    "名前,売上\r\n佐藤,120\r\n鈴木,80\r\n",
  ]);
});

test("a wrong query of the user's fails with the tables' names", async () => {
  const result = await analysisAgent({ data: [dataFile()] }).analyze(REQUEST, { sql: "SELECT * FROM sale" }).result;
  expect(result).toMatchObject({
    status: "failed",
    error: { code: "bad_query", hint: 'The tables are: "sales" (region, month, sales).' },
  });
});

test("a query of the user's that finds no rows shows what the columns hold", async () => {
  const sql = "FROM sales WHERE region = 'east'";
  const result = await analysisAgent({ data: [dataFile()] }).analyze(REQUEST, { sql }).result;
  expect([result.status, result.error]).toEqual(["no_evidence", undefined]);
  expect(gapCodes(result)).toContain("not_in_data");
  expect(result.text).toContain("East / West");
});

test("the analyst is told every subtotal, and the report leaves out notes on columns that it does not use", async () => {
  const csv = "region,lot,sales\nAomori,1,5204\nIwate,2,4181\nNorth,3-4,9385\nNaha,5,3170\n";
  const model = await analysisModel();
  const result = await analysisAgent({ ...model.options, data: [dataFile(csv)] }).analyze(REQUEST).result;
  expect(model.asked("analyst")[0]!.user).toMatch(/"lot" was kept as text[\s\S]*Subtotals in "region": \["North"\]/);
  expect(result.text).toContain("stand for several others");
  expect(result.text).not.toContain("kept as text");
});

test("a follow-up starts from the earlier run's data and results", async () => {
  const agent = analysisAgent();
  const first = await agent.analyze(REQUEST, { data: [dataFile()], sql: TOTALS }).result;
  const sql =
    "SELECT region, round(100 * max(sales) / max(total)) AS share FROM sales JOIN result USING (region) GROUP BY 1 ORDER BY 1";
  const second = await agent.analyze("Best month's share", { after: first.id, sql }).result;
  expect(delivered(second, "data", "csv")).toBe("region,share\r\nEast,53\r\nWest,55\r\n");
  expect(delivered(second, "sources", "csv")).toBe(TOTALS_CSV);
});

test("a plan waits for approval, and the analyst gets it as the user edited it", async () => {
  const model = await analysisModel();
  const agent = analysisAgent({ ...model.options, data: [dataFile()] });
  const paused = await agent.analyze(REQUEST, { approve: true }).result;
  expect(paused).toMatchObject({ status: "paused", plan: PLAN.steps });
  const result = await (await agent.runs.resume(paused.id, { plan: ["Leave out refunds"] })).result;
  expect([result.status, model.asked("analyst")[0]!.user]).toEqual([
    "complete",
    expect.stringContaining("Leave out refunds"),
  ]);
});

test.each(["planner", "analyst", "reviewer", "writer"] as const)(
  "a run that is stopped at %s resumes in another agent",
  async (part) => {
    const stop = new AbortController();
    const replies = {
      planner: PLAN,
      analyst: work(TOTALS),
      reviewer: ACCEPT,
      writer: "The total for East was 255 [E1].",
    };
    const model = await analysisModel({
      [part]: (_: unknown, turn: number) => (turn > 1 ? replies[part] : new Promise(() => stop.abort("interrupted"))),
    });
    const options = { ...model.options, home: folder(), data: [dataFile()] };
    const stopped = await analysisAgent(options).analyze(REQUEST, { signal: stop.signal }).result;
    expect(stopped.status).toBe("interrupted");

    const result = await (await analysisAgent(options).runs.resume(stopped.id)).result;
    expect([result.status, delivered(result, "data", "csv")]).toEqual(["complete", TOTALS_CSV]);
    expect(readFileSync(result.files.find(({ kind }) => kind === "png")!.path!).length).toBeGreaterThan(3000);
    expect(model.asked("analyst")).toHaveLength(part === "analyst" ? 2 : 1);
  },
);

test("words such as highest and rose continuously are held against the result's cells", async () => {
  const rates = [3.1, 3.4, 4.2, 3.8, 4.0].map((rate, index) => `${2020 + index},${rate}`);
  const sentences = [
    "The rate was highest in 2022, at 4.2% [E1].",
    "The rate was highest in 2024, at 4.0% [E1].",
    "The rate rose continuously from 2020 to 2024 [E1].",
    "The rate rose from 3.1% in 2020 to 4.0% in 2024 [E1].",
  ];
  const model = await analysisModel({
    analyst: () => work("SELECT * FROM sales", { title: "Rate" }),
    writer: () => sentences.join("\n\n"),
  });
  const data = [dataFile(`year,rate (%)\n${rates.join("\n")}\n`)];
  const { claims } = await analysisAgent({ ...model.options, data }).analyze("The rate by year").result;
  expect(claims.slice(0, 4).map(({ status }) => status)).toEqual([
    "supported",
    "unsupported",
    "unsupported",
    "supported",
  ]);
});
