import { expect, test, vi } from "vitest";
import { dataFile } from "../../test/support/analysis.ts";
import { succeeded, workspace } from "../../test/support/workspace.ts";

// A file of 5 MB is read as one of 120 MB would be.
vi.mock("./sql/strict-csv.ts", async (original) => {
  const { strictSelects } = await original();
  return { strictSelects: (path, bytes, ...rest) => strictSelects(path, bytes * 24, ...rest) };
});

test.each([
  ["a padded label", "East ,2", "count(DISTINCT region)", 1],
  ["a code", "East,007", "min(n)", "007"],
])("once a huge file is profiled, %s in its middle is read as in a small one", async (_, cells, measure, expected) => {
  const half = `East,2,${"words ".repeat(80)}end\n`.repeat(5000);
  const opened = workspace({ inputs: [{ path: dataFile(`region,n,remark\n${half}${cells},end\n${half}`) }] });
  await opened.describe();
  const { tables } = succeeded(await opened.run({ engine: "sql", code: `SELECT ${measure} FROM sales` }));
  expect(tables[0].rows).toEqual([[expected]]);
});
