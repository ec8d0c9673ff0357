import { expect, test } from "vitest";
import { unmerge } from "./grid.ts";
import { readGrid } from "./read.ts";
import { totalKindOf } from "./totals.ts";

const gridOf = (...lines) => ({ rows: lines.map((line) => line.split(",")), locate: () => undefined });
const read = (...lines) => readGrid(gridOf(...lines), { keepTotals: true })[0];
const roles = (...lines) => read(...lines).columns.map(({ role }) => role);

test.each([
  ["合　計", "total"],
  ["【総数】", "total"],
  ["World", "total"],
  ["Total (net):", "total"],
  ["関東 小計", "subtotal"],
  ["North total", "subtotal"],
  ["平均", "average"],
  ["会計", undefined],
  ["TotalEnergies", undefined],
  ["All Saints", undefined],
])("the label %s names %s", (label, kind) => expect(totalKindOf(label)).toBe(kind));

test("says which columns are labels, periods and measures", () => {
  expect(roles("store_id,Quarter,sales", "12,2024Q1,300", "57,2024Q2,410")).toEqual(["label", "period", "measure"]);
  expect(roles("when,output", "2010,1900", "2015,2040", "2020,1987")).toEqual(["period", "measure"]);
  expect(roles("age,deck,pct", "0-9,1,1.6", "0-9,2,4.0", "10-19,1,9.5", "10-19,2,7.1")).toEqual([
    "label",
    "label",
    "measure",
  ]);
  expect(roles("item,boxes,price", "tea,1,300", "rice,2,410", "soy,3,95")).toEqual(["label", "measure", "measure"]);
  expect(roles("item,result", "sales,$5m", "margin,12%", "staff,40")).toEqual(["label", "measure"]);
});

test("says which rows are totals, unless every row is one", () => {
  expect(read("area,age,people", "World,All ages,9", "Chile,All ages,4", "Peru,All ages,5").totals).toEqual([0]);
});

test("keeps a total among dates for evidence, with its label as it is written", () => {
  const table = read("day,sold", "2024-01-05,3", "2024-01-06,4", "Total,7");
  expect([table.rows[2], table.written[2], table.totals, table.places]).toEqual([
    [null, 7],
    ["Total", "7"],
    [2],
    [1, 2, 3],
  ]);
});

test("a merged label holds for every row, and a merged amount counts once", () => {
  const merges = [0, 2].map((column) => ({ row: 1, column, rows: 2, columns: 1 }));
  const { rows } = unmerge({ ...gridOf("team,name,budget", "East,Aoki,$900", ",Baba,"), merges });
  expect(rows[2]).toEqual(["East", "Baba", ""]);
});
