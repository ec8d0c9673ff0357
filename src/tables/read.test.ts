import { describe, expect, test } from "vitest";
import { isOpenChoice } from "./messages.ts";
import { readGrid } from "./read.ts";

function tablesOf(text, options = {}, delimiter = ",") {
  const rows = text.split("\n").map((line) => line.split(delimiter));
  return readGrid({ rows, delimiter, locate: () => undefined }, options).map((table) => ({
    ...table,
    names: table.columns.map(({ name }) => name),
    units: table.columns.map(({ unit }) => unit),
    firsts: table.rows.map((row) => row[0]),
    choices: table.notes.filter(isOpenChoice).map(({ values }) => values.option),
  }));
}
const read = (...given) => tablesOf(...given)[0];

test.each([
  ["実績 (単位:百万円)", "売上高,来店客数,前年比,従業員", ["百万円", null, null, null]],
  [
    "Results (USD thousands)",
    "Customer revenue,Customers,Sales growth,Number of sales",
    ["USD thousands", null, null, null],
  ],
  ["Sales by shop (in $)", "Sales,Footfall,Costs,2023", ["$", null, "$", "$"]],
  ["人口 (単位:人)", "総数,男,世帯数,面積", ["人", "人", null, null]],
  ["概況 (単位:千円、人、%)", "売上,客数,利益率,その他", ["千円", "人", "%", null]],
  ["Output (tonnes)", "North,South,Quantity,Price", ["tonnes", "tonnes", "tonnes", null]],
])("the unit of %s goes only to the columns that it can measure", (title, names, units) => {
  expect(read(`${title}\nplace,${names}\nElm,120,34,57,8\nOak,90,28,61,3`).units.slice(1)).toEqual(units);
});

test.each([
  ["App version", ["1.2", "1.10", "2.0"], true],
  ["バージョン", ["1.10", "1.20", "2"], true],
  ["python", ["3.9", "3.10", "3.11"], true],
  ["build id", ["4.1", "4.10", "5.2"], true],
  ["yield", ["1.10", "1.25", "1.90"], false],
])("the numbers under %s, such as %j, stay as they are written: %s", (name, cells, stay) => {
  expect(read(`${name},n\n${cells.map((cell) => `${cell},7`).join("\n")}`).firsts).toEqual(
    stay ? cells : cells.map(Number),
  );
});

describe("times", () => {
  test("with one offset keep their clock, and the offset as their unit", () => {
    const table = read("at,n\n2024-03-01T08:00:00+09:00,1\n2024/3/1 9:30 JST,2");
    expect([table.firsts, table.units[0]]).toEqual([["2024-03-01T08:00:00", "2024-03-01T09:30:00"], "UTC+09:00"]);
  });

  test("with several are put in UTC, and each keeps its offset beside it", () => {
    const table = read("at,n\n2024-03-01T08:00:00+09:00,1\n2024-02-29T20:00:00-0330,2");
    expect([table.names, table.units[0], table.notes[0].code]).toEqual([
      ["at", "n", "at_offset"],
      "UTC",
      "times_in_utc",
    ]);
    expect(table.rows).toEqual([
      ["2024-02-29T23:00:00", 1, "+09:00"],
      ["2024-02-29T23:30:00", 2, "-03:30"],
    ]);
  });
});

describe("what the file does not settle is an open choice", () => {
  test.each([
    ["day,n\n01/02/2024,1\n03/04/2024,2", ",", "dateOrder", { dateOrder: "dmy" }],
    ["day,n\n24/01/15,1\n24/02/20,2", ",", "dateOrder", { dateOrder: "ymd" }],
    ["item;n\nA;1.234\nB;5.678", ";", "decimal", { decimal: "." }],
    ["item,n\nA,1.234\nB,950", ",", "decimal", { decimal: "," }],
    ["size,5,8,20\nS,4,9,1\nM,6,2,3", ",", "headerRow", { headerRow: 1 }],
  ])("in %j", (text, delimiter, option, answer) => {
    expect([read(text, {}, delimiter).choices, read(text, answer, delimiter).choices]).toEqual([[option], []]);
  });

  test.each([
    ["日付,n\n24/01/15,1\n24/02/20,2", "2024-01-15"],
    ["day,n\n25/01/24,1\n26/01/24,2", "2024-01-25"],
    ["day,n\n1/13/24,1\n1/14/24,2", "2024-01-13"],
    ["rate,n\n1.234,1\n2.345,2", 1.234],
  ])("but not in %j", (text, first) => expect([read(text).firsts[0], read(text).choices]).toEqual([first, []]));
});

describe("tables side by side", () => {
  test.each([
    [
      "with a gap",
      "Shops,,,Teams,\nshop,sold,,team,staff\nElm,5,,Red,3\nOak,6,,Blue,4\n,,,Green,9",
      [
        ["Elm", "Oak"],
        ["Red", "Blue", "Green"],
      ],
    ],
    [
      "with the same header twice",
      "県,人口,県,人口\n青森,12,秋田,9\n岩手,11,山形,10",
      [
        ["青森", "岩手"],
        ["秋田", "山形"],
      ],
    ],
  ])("%s are read apart", (_, text, labels) => {
    const tables = tablesOf(text);
    expect(tables.map(({ firsts }) => firsts)).toEqual(labels);
    expect(tables[1].notes).toMatchObject([{ code: "side_by_side", values: { place: 2 } }]);
  });

  test("a gap between groups of figures parts nothing", () => {
    expect(tablesOf("shop,men,women,,cash,card\nElm,5,6,,30,40\nOak,7,8,,50,60")).toHaveLength(1);
  });
});

test("a header of evenly rising numbers is a header", () => {
  expect(read("size,10,20,30\nS,4,9,1\nM,6,2,3").names).toEqual(["size", "10", "20", "30"]);
});

test.each(["1,2,3,4", ",1,2,3", "A,1,2,3", "(1),(2),(3),(4)", ",①,②,③"])(
  "the row %s only numbers the columns",
  (row) => {
    const table = read(`port,ships,crew,tons\n${row}\nElm,40,310,77\nOak,25,190,52`);
    expect([table.names.slice(1), table.firsts]).toEqual([
      ["ships", "crew", "tons"],
      ["Elm", "Oak"],
    ]);
  },
);

test.each(["a,b,c\n1,2,3\n2,7,9", "team,a,b,c\nA,1,2,3\nB,9,8,7"])("the first row of %j is data", (text) => {
  expect(read(text).rows).toHaveLength(2);
});

test("a group's name is repeated for members of its own", () => {
  expect(read("地方,県,n\n東北,青森,1\n,岩手,2\n四国,香川,3\n,高知,4").firsts).toEqual([
    "東北",
    "東北",
    "四国",
    "四国",
  ]);
});

test("labels that are written once are repeated at every level", () => {
  const rows = ["East,Tokyo,tea,1", ",,rice,2", ",Chiba,tea,3", ",,rice,4", "West,Kobe,tea,5", ",,rice,6"];
  expect(read(["area,city,item,n", ...rows].join("\n")).rows.map((row) => row.slice(0, 2).join(" "))).toEqual(
    ["East Tokyo", "East Chiba", "West Kobe"].flatMap((labels) => [labels, labels]),
  );
});
