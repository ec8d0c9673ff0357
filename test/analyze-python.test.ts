import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { probePython } from "../src/analysis/python/probe.ts";
import { ACCEPT, analysisAgent, analysisModel, dataFile, delivered, work } from "./support/analysis.ts";
import { folder } from "./support/files.ts";

const python = { URATORI_PYTHON: process.env.URATORI_TEST_PYTHON ?? "python3" };
const probe = await probePython(python);
beforeEach(({ skip }) => skip(!probe.ok, probe.ok ? "" : `${probe.message} Set URATORI_TEST_PYTHON.`));

const GROUP = 'totals = tables["sales"].groupby("region", as_index=False)["sales"].sum()';
const plot = (title: string) =>
  `${GROUP}\nplt.bar(totals["region"], totals["sales"])\nplt.xlabel("名前")\nplt.ylabel("攻撃")\nplt.title("${title}")\ntotals`;

async function setUp(script: Parameters<typeof analysisModel>[0]) {
  const model = await analysisModel({ writer: () => "Sales for East were 255 [E1].", ...script });
  const options = {
    model: model.name,
    env: { ...model.env, ...python },
    engine: "python" as const,
    home: folder(),
    data: [dataFile()],
  };
  return { model, options, run: (more = {}) => analysisAgent(options).analyze("Sales by region", more).result };
}

test("a cell that prints nothing gives the analyst its last value, and later cells keep its variables", async () => {
  const look = work(`${GROUP}\nint(totals["sales"].sum())`, { purpose: "explore" });
  const { model, run } = await setUp({ analyst: (_, turn) => (turn === 1 ? look : work("totals")) });
  const result = await run();
  expect(model.asked("analyst")[1]!.user).toContain("432");
  expect([result.status, delivered(result, "data", "csv")]).toEqual([
    "complete",
    "region,sales\r\nEast,255\r\nWest,177\r\n",
  ]);
});

test("the saved script runs on its own, with the cells before it, and gives the same result", async () => {
  const look = work(GROUP, { purpose: "explore" });
  const last = work('plt.plot(totals["sales"]); 名 = "sales"; (totals\n  .sort_values(名))');
  const result = await (await setUp({ analyst: (_, turn) => (turn === 1 ? look : last) })).run();
  const cwd = folder();
  execFileSync(python.URATORI_PYTHON, [result.files.find(({ name }) => name === "code/totals.py")!.path!], { cwd });
  expect(readdirSync(`${cwd}/reproduced`).sort()).toEqual(["totals.1.png", "totals.csv"]);
  expect(readFileSync(`${cwd}/reproduced/totals.csv`, "utf8")).toBe(`\ufeff${delivered(result, "data", "csv")}`);
});

test("a resumed run makes the earlier cells' variables again", async () => {
  const stop = new AbortController();
  const { options, run } = await setUp({
    analyst: (_, turn) => work(turn === 1 ? `${GROUP}\ntotals` : "totals.sort_values('sales')"),
    reviewer: (_, turn) =>
      turn === 1
        ? new Promise(() => stop.abort("interrupted"))
        : { ...ACCEPT, next: turn === 2 ? "analyst" : "accept" },
    writer: () => "Sales for East were 255 [E2].",
  });
  const { id } = await run({ signal: stop.signal });
  const result = await (await analysisAgent(options).runs.resume(id)).result;
  expect(delivered(result, "data", "csv")).toBe("region,sales\r\nWest,177\r\nEast,255\r\n");
});

test("matplotlib's figure is delivered, with its Japanese labels whole", async () => {
  const result = await (await setUp({ analyst: () => work(plot("Sales by region")) })).run();
  expect(result).toMatchObject({ status: "complete", warnings: [] });
  expect(delivered(result, "charts", "svg")).toContain("matplotlib");
});

test("a figure whose title has a typed figure is sent back", async () => {
  const { model, run } = await setUp({ analyst: (_, turn) => work(plot(turn === 1 ? "East sold 73,519" : "Totals")) });
  expect(delivered(await run(), "charts", "svg")).not.toContain("73,519");
  expect(model.asked("analyst")[1]!.user).toContain("was not accepted");
});

test("a cell that types in its rows, or reads outside its folder, is sent back", async () => {
  const outside = folder({ "private.csv": "word,n\ncanary,1\n" });
  const cells = [
    'pd.DataFrame({"region": ["East", "West"], "sales": [39894, 38487]})',
    `pd.read_csv("${outside}/private.csv")`,
    `${GROUP}\ntotals`,
  ];
  const { model, run } = await setUp({ analyst: (_, turn) => work(cells[turn - 1]!) });
  const result = await run();
  expect([result.status, model.asked("analyst").length]).toEqual(["complete", 3]);
  expect(JSON.stringify([result, model.requests])).not.toContain("canary");
});

test("a figure may round a number of any of its cell's tables, which share one section", async () => {
  const mean = 'save("spread", pd.DataFrame({"sd": [totals["sales"].std()]}))';
  const code = plot("Sales (sd = {totals['sales'].std():.1f})")
    .replace("title(", "title(f")
    .replace(/totals$/, `save("totals", totals)\n${mean}`);
  const { status, text } = await (await setUp({ analyst: () => work(code) })).run();
  expect([status, text.match(/^#+ .*|^!\[.*\]/gm)]).toEqual([
    "complete",
    [
      "# Sales by region",
      "## Sales by region",
      "![Sales (sd = 55.2)]",
      "## Appendix: method",
      "### Sales by region",
      "## References",
    ],
  ]);
});

test("the analyst hears of a figure that was dropped for its number", async () => {
  const computed = plot("Largest {tables['sales']['sales'].max()}").replace("title(", "title(f");
  const { model, run } = await setUp({ analyst: (_, turn) => work(turn === 1 ? computed : plot("Totals")) });
  expect((await run()).text).toContain("![Totals]");
  expect(model.asked("analyst")[1]!.user).toContain("a number that is in no result");
});
