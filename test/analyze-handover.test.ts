// An analysis as a manager gets it: causes beside the numbers, the chart that was asked for, and a clean copy.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { read, utils } from "@e965/xlsx";
import { expect, test } from "vitest";
import type { Result } from "../src/core/result.ts";
import { verifyFolder } from "../src/runs/history/verify-folder.ts";
import { agreeingJudge, labelOf } from "./support/agent.ts";
import { analysisAgent, analysisModel, dataFile, delivered, gapCodes, PLAN, TOTALS, work } from "./support/analysis.ts";
import { browserTest, openPage } from "./support/browser.ts";
import { folder } from "./support/files.ts";

const pathOf = (result: Result, kind: string) => result.files.find((file) => file.kind === kind)!.path!;

/** A year of days on which the level climbs, but for a plunge on 5 August and three weeks without data in November. */
const LEVELS = [...Array(366).keys()]
  .map((day) => [new Date(Date.UTC(2024, 0, day + 1)).toISOString().slice(0, 10), 100 + day - (day >= 217 ? 91 : 0)])
  .filter((_, day) => day < 310 || day > 330);
const RESERVOIR = `date,level (cm)\n${LEVELS.join("\n")}\n`;
const CAUSE = "The level plunged because the sluice was opened for repairs.";

test("the writer sees a long result's shape and the memo, and an annotation is verified like a sentence", async () => {
  const annotated = (...texts: string[]) => {
    const annotations = texts.map((text) => ({ at: "2024-08-05", text }));
    return work("SELECT * FROM sales", {
      title: "Water level",
      charts: [{ type: "line", x: "date", y: ["level"], annotations }],
    });
  };
  const model = await analysisModel({
    planner: () => ({ ...PLAN, kind: "series", reasons: ["causes"] }),
    analyst: (request, turn) =>
      annotated(`Sluice opened [${labelOf(request, "sluice")}]`, ...(turn === 1 ? ["73,519 fish died"] : [])),
    writer: (request) => {
      const [data, memo] = [labelOf(request, "largest fall"), labelOf(request, "sluice")];
      return `# The reservoir in 2024\n\nThe level was 374 cm on 31 December 2024 [${data}].\n\n## The plunge\n\nThe level was 226 cm on 5 August 2024 [${data}]. ${CAUSE} [${memo}]\n\n## Outlook\n\nWe should watch the sluice.`;
    },
    judge: agreeingJudge,
  });
  const docs = [folder({ "memo.md": `# Memo\n\n${CAUSE}\n` })];
  const result = await analysisAgent({ ...model.options, docs, data: [dataFile(RESERVOIR)] }).analyze(
    "Chart the level, and say why it moved",
  ).result;

  const shown = model.asked("writer")[0]!.user;
  expect(shown).toContain(
    "largest fall in one step on 5 August 2024: by 90 cm, from 316 cm on 4 August 2024 to 226 cm",
  );
  expect(shown).toContain("turned down from a peak of 316 cm on 4 August 2024");
  expect(shown).toContain("no value between 5 November 2024 and 27 November 2024");
  expect(new Set(shown.match(/(?<=\| )2024-\d\d/g)).size).toBe(12);
  expect(model.asked("analyst")[1]!.user).toMatch(/do not bear out[\s\S]*73,519/);
  expect(delivered(result, "charts", "svg")).toMatch(/5 August 2024: 226 cm[\s\S]*Sluice opened</);
  expect([result.gaps, result.claims.filter(({ span }) => !span)]).toEqual([[], []]);
  expect(result.text.match(/^#+ .*|^!\[|^```sql/gm)?.slice(0, 7)).toEqual([
    "# The reservoir in 2024",
    "## The plunge",
    "![",
    "## Outlook",
    "## Appendix: method",
    "### Water level",
    "```sql",
  ]);
  expect(result.sources.map(({ title }) => title)).toEqual(expect.arrayContaining(["Memo", "sales.csv"]));
  expect((await verifyFolder(dirname(pathOf(result, "html")))).findings).toEqual([]);
});

test("a request that asks why, with nothing to read, says so", async () => {
  const result = await analysisAgent({ data: [dataFile()] }).analyze("地域別の売上とその要因").result;
  expect(gapCodes(result)).toEqual(["no_reasons"]);
});

test("a refused description goes back with its reason, and what is never drawn is a gap", async () => {
  const charts = [{ type: "pie", x: "region", y: ["totl"] }];
  const mended = [{ type: "bar", x: "region", y: ["total"], referenceLines: [{ at: "73519", label: "Target" }] }];
  const model = await analysisModel({ analyst: (_, turn) => work(TOTALS, { charts: turn === 1 ? charts : mended }) });
  const result = await analysisAgent({ ...model.options, data: [dataFile()] }).analyze("Sales by region").result;
  expect(model.asked("analyst")[1]!.user).toContain("The columns are: region, total.");
  expect(result.gaps).toMatchObject([{ code: "no_chart", values: { cause: { code: "line_unsourced" } } }]);
  expect(JSON.stringify(result) + delivered(result, "charts", "svg")).not.toMatch(/73,?519/);
});

test("a second axis, a colour and an annotation that the analyst ignores are named in the gaps", async () => {
  const model = await analysisModel();
  const agent = analysisAgent({ ...model.options, data: [dataFile()] });
  const { gaps } = await agent.analyze("Sales by region in red, with a second axis and an annotation").result;
  expect(gaps).toMatchObject([{ code: "not_drawn", values: { words: ["second axis", "annotation", "in red"] } }]);
});

test("a regression table gets no chart and no assumptions", async () => {
  const sql = "SELECT unnest(regression(sales, {'east': region = 'East'}), recursive := true) FROM sales";
  const model = await analysisModel({
    analyst: () => work(sql, { charts: [] }),
    writer: () => "The estimate for east is 39.0 [E1].",
  });
  for (const options of [model.options, { sql }]) {
    const result = await analysisAgent({ ...options, data: [dataFile()] }).analyze("Regress sales on region").result;
    expect([result.status, result.warnings, result.files.filter(({ kind }) => kind === "png")]).toEqual([
      "complete",
      [],
      [],
    ]);
    expect(result.text).toContain("| east | 39.0 |");
  }
});

test("a unit is written once, and in its place", async () => {
  const data = [dataFile("shop,rain (mm),takings ($)\nQuay,3,1074.6\nHill,5,20\n")];
  const sql = 'SELECT shop, avg(#2) AS "rain (mm/day)", sum(#3) AS "takings ($)" FROM sales GROUP BY 1'
    .replace("#2", '"rain (mm)"')
    .replace("#3", '"takings ($)"');
  const { text } = await analysisAgent({ data }).analyze("Shops", { sql }).result;
  expect(text).toContain("| shop | rain (mm/day) | takings ($) |");
  expect(text).toContain("($1,074.6)");
});

test("a revision changes one chart, and keeps the other result and the text with its rulings", async () => {
  const monthly = work("SELECT month, sum(sales) AS sales FROM sales GROUP BY 1 ORDER BY 1", {
    name: "monthly",
    title: "By month",
  });
  const model = await analysisModel({
    analyst: (_, turn) =>
      turn === 1
        ? { ...monthly, analyses: [...work(TOTALS).analyses, ...monthly.analyses] }
        : work(TOTALS, { charts: [{ type: "pie" }] }),
    writer: () => "# Regional sales\n\nEast took in the most, a total of 255, ahead of its rival [E1].",
    judge: agreeingJudge,
  });
  const agent = analysisAgent(model.options);
  const first = await agent.analyze("Sales by region and by month", { data: [dataFile()] }).result;
  const judged = model.asked("judge").length;
  const second = await agent.analyze("Make the first a pie chart", { after: first.id, revise: true }).result;
  expect(model.asked("writer")[1]!.user).toContain("ahead of its rival");
  expect([second.status, second.text]).toEqual(["complete", first.text]);
  expect(delivered(second, "charts", "svg")).toContain("mark-arc");
  expect([model.asked("planner").length, model.asked("judge").length]).toEqual([1, judged]);
});

test("a workbook has a sheet of typed cells for each result, and one of sources", async () => {
  const data = [dataFile("day,code,note,sales\n2024-03-05,007,=1+2,-5\n2024-03-06,010,plain,7.5\n")];
  const result = await analysisAgent({ data }).analyze("All", { sql: "FROM sales", formats: ["xlsx"] }).result;
  const { SheetNames, Sheets } = read(readFileSync(pathOf(result, "xlsx")));
  expect(SheetNames).toEqual(["result", "Sources"]);
  expect(["A2", "B2", "C2", "D2"].map((at) => Sheets.result![at]).map(({ t, w, f }) => [t, w, f])).toEqual([
    ["n", "2024-03-05", undefined],
    ["s", "007", undefined],
    ["s", "=1+2", undefined],
    ["n", "-5", undefined],
  ]);
  expect(utils.sheet_to_csv(Sheets.Sources!)).toMatch(/,result,\nsales.csv,sales.csv,/);
});

test("a workbook groups large amounts but not years, and keeps every digit", async () => {
  const data = [dataFile("year,sales,cost\n2023,123456789012,1500.125\n2024,7,2\n")];
  const result = await analysisAgent({ data }).analyze("All", { sql: "FROM sales", formats: ["xlsx"] }).result;
  const sheet = read(readFileSync(pathOf(result, "xlsx"))).Sheets.result!;
  expect([sheet.A2.w, sheet.B2.w, sheet.C2.w, sheet.C2.v]).toEqual(["2023", "123,456,789,012", "1,500.13", 1500.125]);
});

browserTest("pointing at a bar in the HTML report shows its values, as text", async () => {
  const data = [dataFile("shop,sales (kg)\n<i>Quay & Co,1255\nHill,177\n")];
  const result = await analysisAgent({ data }).analyze("sales by shop").result;
  const { page, faults } = await openPage({ offline: true });
  await page.goto(pathToFileURL(pathOf(result, "html")).href);
  await page.locator(".values path").first().hover();
  expect([await page.locator(".tip").innerText(), faults]).toEqual(["<i>Quay & Co\nsales: 1,255 kg", []]);
});
