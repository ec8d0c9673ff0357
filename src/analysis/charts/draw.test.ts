import { expect, test } from "vitest";
import type { Cell, Column } from "../../core/table.ts";
import { describeChart } from "./description.ts";
import { type Chart, drawChart } from "./draw.ts";
import { faultsOf } from "./facts.ts";
import { readScene } from "./scene.ts";

/** "name:type:unit" for each column. */
function data(columns: string[], rows: Cell[][]) {
  const parsed = columns.map((each) => each.split(":"));
  return { columns: parsed.map(([name, type, unit = null]) => ({ name, type, unit }) as Column), rows };
}

async function draw(table: ReturnType<typeof data>, lang = "en", fields: Parameters<typeof describeChart>[0] = {}) {
  const drawn = await drawChart(table, describeChart({ title: "Title", ...fields }), { source: "test.csv", lang });
  const chart = drawn as Chart;
  const found = (pattern: RegExp) => [...(chart.svg ?? "").matchAll(pattern)].map(([, text]) => text!);
  return {
    chart,
    refused: "refused" in drawn ? drawn.refused.code : undefined,
    omitted: chart.omitted?.map(({ code }) => code),
    texts: found(/>([^<>]+)<\/t(?:ext|span)>/g),
    tips: found(/<title>([^<]*)/g),
    faults: chart.facts && faultsOf(chart.facts),
  };
}

const range = (length: number) => [...Array(length).keys()];
const months = data(
  ["month:text", "rate:number:%"],
  range(12).map((i) => [`2024-${String(i + 1).padStart(2, "0")}`, 0.6 + i / 25]),
);

test("Japanese labels are drawn with the bundled font, whatever the machine has", async () => {
  const picture = async (name: string) => (await draw(data(["名前:text", "攻撃:integer"], [[name, 5]]), "ja")).chart;
  const [one, other] = [await picture("剣士"), await picture("魔女")];
  expect(faultsOf(one.facts)).toEqual([]);
  // Empty boxes would make the two pictures the same.
  expect(Buffer.from(one.png).equals(other.png)).toBe(false);
});

test("characters that the font lacks are reported", async () => {
  const { chart } = await draw(
    data(
      ["city:text", "n:integer"],
      [
        ["서울", 5],
        ["Oslo", 3],
      ],
    ),
  );
  expect(chart.facts.missingGlyphs).toEqual(["서", "울"]);
});

test("months become a line on a time axis in the report's language, with the unit and the source", async () => {
  const [ja, en] = [await draw(months, "ja"), await draw(months, "en")];
  expect(ja.chart.svg).toContain("mark-line");
  expect(ja.texts).toEqual(expect.arrayContaining(["1月", "2024年", "12月", "Rate (%)", "出典：test.csv"]));
  expect(en.texts).toEqual(expect.arrayContaining(["Jan", "2024", "Dec", "Source: test.csv"]));
  expect(ja.faults).toEqual([]);
});

test("bars are sorted by size, and large numbers are written as people say them", async () => {
  const table = data(
    ["region:text", "sales:integer"],
    [
      ["West", 177e7],
      ["East", 255e7],
    ],
  );
  const [ja, en] = [await draw(table, "ja"), await draw(table, "en")];
  expect(ja.texts.indexOf("East")).toBeLessThan(ja.texts.indexOf("West"));
  expect(ja.texts).toContain("25.5億");
  expect(en.texts).toContain("2.55bn");
});

test("age bands keep their own order", async () => {
  const { texts } = await draw(
    data(
      ["age:text", "people:integer"],
      [
        ["0-14", 1],
        ["15-64", 9],
        ["65+", 4],
      ],
    ),
  );
  expect(texts.slice(texts.indexOf("0-14")).slice(0, 3)).toEqual(["0-14", "15-64", "65+"]);
});

test("long labels and many bars stay whole and apart", async () => {
  const rows = range(47).map((i) => [`北海道・東北地方の沿岸部にある市町村の合計その${i}`, i - 9]);
  expect((await draw(data(["地域:text", "増減:integer"], rows), "ja")).faults).toEqual([]);
});

test("too many series are cut to the largest, and the chart says so", async () => {
  const rows = range(12).flatMap((s) => range(15).map((y) => [2000 + y, `Shop ${"ABCDEFGHIJKL"[s]}`, s * 10 + y]));
  const { texts } = await draw(data(["year:integer", "shop:text", "sales:integer"], rows));
  expect(texts).toEqual(expect.arrayContaining(["The largest 8 of 12 are shown.", "Shop L"]));
  expect(texts).not.toContain("Shop A");
});

test("measures in different units never share an axis", async () => {
  const rows = range(10).map((i) => [2010 + i, 15 + i, 20 + i]);
  const { texts } = await draw(data(["year:integer", "heat:number:℃", "rain:number:mm"], rows));
  expect(texts).toEqual(expect.arrayContaining(["Heat (℃)", "Rain (mm)"]));
});

const ITEMS = data(
  ["shop:text", "item:text", "n:integer"],
  [
    ["A", "x", 1],
    ["A", "y", 2],
    ["B", "x", 3],
  ],
);

test("where no columns are named, code finds those that add no rows up unseen", async () => {
  expect((await draw(ITEMS)).chart).toMatchObject({ description: { x: "shop", series: "item" }, facts: { marks: 3 } });
});

test.each([
  [{ x: "shpo", y: ["n"] }, "chart_column_unknown"],
  [{ x: "shop", y: ["n"] }, "chart_rows_repeat"],
  [{ x: "shop", y: ["item"] }, "chart_not_numbers"],
  [{ type: "pie" as const, x: "shop", y: ["n"], series: "item" }, "chart_not_parts"],
])("%j is refused with its reason", async (fields, code) =>
  expect((await draw(ITEMS, "en", fields)).refused).toBe(code),
);

test("there is no chart of a result without numbers", async () => {
  expect((await draw(data(["name:text"], [["a"], ["b"]]))).refused).toBe("chart_no_values");
});

test("names and values stay text", async () => {
  const rows = [
    ["<script>", 1],
    ['"] + datum["', 2],
    ["constructor", 3],
    ["if", 4],
  ];
  const { chart, texts } = await draw(data(["a.b[0]:text", "it's:integer"], rows));
  expect(chart.svg).not.toContain("<script>");
  expect(texts).toEqual(expect.arrayContaining(["&lt;script&gt;", "constructor", "if", "A.b[0]"]));
});

test("text that overlaps or leaves the picture is found in the scene", () => {
  const text = (words: string, x1: number) => ({ text: words, bounds: { x1, x2: x1 + 30, y1: 0, y2: 10 } });
  const scene = { marktype: "text", role: "axis-label", items: [text("a", 0), text("b", 20), text("c", 90)] };
  expect(readScene(scene, { x1: 0, y1: 0, x2: 100, y2: 100 })).toMatchObject({
    marks: 0,
    overlapping: ["a", "b"],
    clipped: ["c"],
  });
});

test("bins are bars, and other numbers a scatter plot", async () => {
  const markFor = async (xs: number[]) => {
    const rows = xs.map((x, at) => [x, 5 + (at % 2)]);
    const { chart } = await draw(data(["age:number", "people:integer"], rows));
    return /mark-(symbol|rect) role-mark/.exec(chart.svg)?.[1];
  };
  expect([await markFor([10, 20, 30, 40]), await markFor([10, 12.5, 31, 40])]).toEqual(["rect", "symbol"]);
});

test("a legend of yes and no says of what", async () => {
  const rows = ["North", "South"].flatMap((area) => ["yes", "no"].map((smoker) => [area, smoker, 5]));
  expect((await draw(data(["area:text", "smoker:text", "cost:integer"], rows))).texts).toContain("Smoker");
});

test("months over decades are not titled Month under ticks that count years", async () => {
  const rows = range(240).map((at) => [`${2000 + Math.floor(at / 12)}-${String((at % 12) + 1).padStart(2, "0")}`, at]);
  const { texts } = await draw(data(["month:text", "rate:number"], rows));
  expect([texts.includes("Year"), texts.includes("Month")]).toEqual([true, false]);
});

const SHOPS = data(
  ["shop:text", "sales:integer:$", "margin:number:%"],
  [
    ["Quay", 10, 4.5],
    ["Hill", 60, 2.5],
    ["Mall", 30, 9],
  ],
);
const SALES = { x: "shop", y: ["sales"] };

test("a donut names each share, leaves a total row out, and shows the sum", async () => {
  const table = { ...SHOPS, rows: [...SHOPS.rows, ["Total", 100, 5]] };
  const { texts, tips, faults } = await draw(table, "en", { type: "donut", ...SALES });
  expect(texts).toEqual(expect.arrayContaining(["60.0% ($60)", "$100"]));
  expect([tips, faults]).toEqual([["Hill\n$60 (60.0%)", "Mall\n$30 (30.0%)", "Quay\n$10 (10.0%)"], []]);
});

test("a histogram counts every value once, the largest too", async () => {
  const { tips } = await draw(
    data(
      ["score:integer"],
      range(101).map((score) => [score]),
    ),
    "en",
    { type: "histogram" },
  );
  expect(tips.map((tip) => Number(tip.split(": ")[1])).reduce((a, b) => a + b)).toBe(101);
  expect(tips[0]).toBe("0 – 10\nCount: 10");
});

test("a box has its quartiles, whiskers and outliers, and classes keep their order", async () => {
  const rows = [3, 1, 2].flatMap((rank) => [1, 2, 3, 4, 40].map((fare) => [`Class ${rank}`, fare * rank]));
  const { tips, texts } = await draw(data(["class:text", "fare:integer"], rows), "en", { type: "box" });
  expect(tips).toEqual(
    expect.arrayContaining(["Class 1 (n = 5)\nMedian: 3\nQuartiles: 2 – 4\nWhiskers: 1 – 4", "Class 1\n40"]),
  );
  expect(texts.filter((text) => text.startsWith("Class "))).toEqual(["Class 1", "Class 2", "Class 3"]);
});

test("a heat map has a cell for each pair", async () => {
  const { tips, chart } = await draw(ITEMS, "ja", { type: "heatmap" });
  expect(tips).toEqual(["x, A\n1", "y, A\n2", "x, B\n3"]);
  expect(chart.svg).toContain("legend-gradient");
});

test("series keep the order of their columns, whatever their size", async () => {
  const table = data(
    ["shop:text", "Q1:integer", "median:integer", "Q3:integer"],
    [
      ["A", 1, 5, 9],
      ["B", 2, 4, 7],
    ],
  );
  expect((await draw(table)).texts.filter((text) => /^(Q\d|Median)$/.test(text))).toEqual(["Q1", "Median", "Q3"]);
});

test("bars take a line on a second axis, a colour and an order", async () => {
  const colours = [{ of: "margin", colour: "red" as const }];
  const { texts, chart, omitted } = await draw(SHOPS, "en", {
    type: "bar",
    ...SALES,
    secondAxis: ["margin"],
    colours,
    order: "ascending",
  });
  expect(texts).toEqual(expect.arrayContaining(["Sales ($)", "Margin (%)", "Margin (right axis)"]));
  expect(texts.filter((text) => /Quay|Hill|Mall/.test(text))).toEqual(["Quay", "Mall", "Hill"]);
  expect([omitted, /mark-line role-mark[^>]*><path[^>]*stroke="(#\w+)"/.exec(chart.svg)?.[1]]).toEqual([[], "#c8402f"]);
});

test("a highlighted bar keeps its colour, and the others are grey", async () => {
  const { chart } = await draw(SHOPS, "en", { ...SALES, highlight: ["Mall"] });
  expect(chart.svg.match(/fill="#(1f62b3|c3c8d0)"/g)).toEqual(['fill="#c3c8d0"', 'fill="#c3c8d0"', 'fill="#1f62b3"']);
});

test("a fitted line says how well it fits", async () => {
  const table = data(
    ["dose:number", "effect:number"],
    [
      [1.5, 1],
      [2.5, 3],
      [3.5, 2],
    ],
  );
  const { texts } = await draw(table, "en", { type: "scatter", fittedLine: true });
  expect(texts).toContain("Least-squares line, R² = 0.25, n = 3.");
});

test("annotations take their date and value from the data, and keep clear of each other", async () => {
  const annotations = ["2024-10", "2024-11", "highest"].map((at) => ({ at, text: "A long remark on this month" }));
  const referenceLines = [{ at: "median", label: "Median" }];
  const { texts, faults, tips } = await draw(months, "en", { x: "month", y: ["rate"], annotations, referenceLines });
  expect(texts).toEqual(expect.arrayContaining(["October 2024: 0.96%", "December 2024: 1.04%", "Median 0.82%"]));
  expect([faults, tips[0]]).toEqual([[], "January 2024\nrate: 0.6%"]);
});

test.each([
  [{ axis: { min: 0, max: 50, log: false } }, "chart_out_of_range"],
  [{ type: "stacked" as const, axis: { min: null, max: null, log: true } }, "chart_no_log_scale"],
  [{ highlight: ["Nowhere"] }, "chart_name_unknown"],
  [{ annotations: [{ at: "Nowhere", text: "New" }] }, "chart_point_unknown"],
  [{ secondAxis: ["sales"] }, "chart_no_second_axis"],
  [{ type: "pie" as const, fittedLine: true }, "chart_option_unfit"],
])("%j is left out, with its reason, and the rest is drawn", async (fields, code) => {
  expect((await draw(SHOPS, "en", { ...SALES, ...fields })).omitted).toEqual([code]);
});

test("a log scale, and bars that do not start at zero, say so", async () => {
  const notes = async (axis: object) =>
    (await draw(SHOPS, "en", { ...SALES, axis: { min: null, max: null, log: false, ...axis } })).texts;
  expect(await notes({ log: true })).toContain("Logarithmic scale.");
  expect(await notes({ min: 5 })).toContain("The axis does not start at zero.");
});
