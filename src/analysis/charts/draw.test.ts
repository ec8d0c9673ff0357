import { expect, test } from "vitest";
import type { Cell, Column } from "../../core/table.ts";
import type { ChartDescription } from "./description.ts";
import { drawChart } from "./draw.ts";
import { faultsOf } from "./facts.ts";
import { readScene } from "./scene.ts";

/** "name:type:unit" for each column. */
function data(columns: string[], rows: Cell[][]) {
  const parsed = columns.map((each) => each.split(":"));
  return { columns: parsed.map(([name, type, unit = null]) => ({ name, type, unit }) as Column), rows };
}

async function draw(table: ReturnType<typeof data>, lang = "en", candidates: Partial<ChartDescription>[] = []) {
  const complete = candidates.map(
    (each) => ({ type: "auto", x: "", y: [], series: null, title: "Title", ...each }) as ChartDescription,
  );
  const chart = await drawChart(table, {
    candidates: complete,
    title: "Title",
    source: "test.csv",
    lang,
  });
  const texts = [...(chart?.svg ?? "").matchAll(/>([^<>]+)<\/t(?:ext|span)>/g)].map(([, text]) => text);
  return { chart: chart!, texts, faults: chart && faultsOf(chart.facts) };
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

test("the most legible candidate is kept", async () => {
  const table = data(
    ["name:text", "code:text", "n:integer"],
    [
      ["word ".repeat(60), "A", 1],
      ["short", "B", 2],
    ],
  );
  const { chart } = await draw(table, "en", [
    { x: "name", y: ["n"] },
    { x: "code", y: ["n"] },
  ]);
  expect(chart).toMatchObject({ description: { x: "code" } });
});

test("a default chart replaces candidates that name wrong columns or would add rows up unseen", async () => {
  const table = data(
    ["shop:text", "item:text", "n:integer"],
    [
      ["A", "x", 1],
      ["A", "y", 2],
      ["B", "x", 3],
    ],
  );
  const { chart } = await draw(table, "en", [
    { x: "shpo", y: ["n"] },
    { x: "shop", y: ["n"] },
  ]);
  expect(chart).toMatchObject({ description: { x: "shop", series: "item" }, facts: { marks: 3 } });
});

test("there is no chart of a result without numbers", async () => {
  expect((await draw(data(["name:text"], [["a"], ["b"]]))).chart).toBeUndefined();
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
