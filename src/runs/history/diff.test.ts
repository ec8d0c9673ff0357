import { expect, test } from "vitest";
import type { ReportInput } from "../../report/input.ts";
import { diffRuns } from "./diff.ts";

function withTables(tables: Record<string, string>): ReportInput {
  const files = new Map(Object.entries(tables).map(([name, csv]) => [name, Buffer.from(`\uFEFF${csv}`)]));
  return { result: { id: "", claims: [], sources: [] }, evidence: [], files } as unknown as ReportInput;
}

test("rows are matched by their labels, whatever their order and the file's name", () => {
  const before = withTables({ "data/a.csv": "year,地域,sales\r\n2023,東,10\r\n2023,西,20\r\n2022,東,5\r\n" });
  const after = withTables({ "data/b.csv": "year,地域,sales\r\n2023,西,25.5\r\n2023,東,10\r\n2024,東,\r\n" });
  const [table, ...others] = diffRuns(before, after).tables;

  expect(others).toEqual([]);
  expect(table?.rows).toEqual({
    unchanged: 1,
    changed: [
      { before: { year: "2023", 地域: "西", sales: "20" }, after: { year: "2023", 地域: "西", sales: "25.5" } },
    ],
    removed: [{ year: "2022", 地域: "東", sales: "5" }],
    added: [{ year: "2024", 地域: "東", sales: "" }],
  });
  expect(table?.statistics.at(-1)).toMatchObject({
    before: { count: 3, sum: 35, min: 5, max: 20 },
    after: { count: 2, sum: 35.5, mean: 17.75 },
  });
});

test("a new column changes no row, repeated rows count one by one, and a lone table is all new", () => {
  const before = withTables({ "a.csv": "k,v\nx,1\nx,1\n" });
  const after = withTables({ "a.csv": "k,v,w\nx,1,9\n", "b.csv": "z\n1\n" });
  expect(diffRuns(before, after).tables).toMatchObject([
    { columns: { added: ["w"] }, rows: { unchanged: 1, removed: [{ k: "x" }], changed: [] } },
    { name: { before: null, after: "b.csv" }, rows: { added: [{ z: "1" }] } },
  ]);
});
