import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import iconv from "iconv-lite";
import { expect, onTestFinished, test } from "vitest";
import { Uratori } from "../src/index.ts";
import { uratori } from "./support/command.ts";
import { folder } from "./support/files.ts";
import { serve } from "./support/http.ts";

const SALES = iconv.encode(
  '売上報告,,(単位:千円)\n日付,店,売上\n01/02/2024,東京,"1,200"\n03/04/2024,大阪,-\n',
  "shift_jis",
);

function agent(options = {}) {
  const made = new Uratori({ home: ":memory:", env: {}, ...options });
  onTestFinished(() => made.close());
  return made;
}

test("a file and its address give the same profile", async () => {
  const origin = await serve((_, response) => response.writeHead(200, { "content-type": "text/csv" }).end(SALES));
  const local = await agent().inspect(join(folder({ "売上.csv": SALES }), "売上.csv"));
  expect(local.tables).toMatchObject([{ name: "売上", rows: 2, reading: { encoding: "shift_jis", headerRow: 2 } }]);
  expect(local.tables[0].columns[2]).toEqual({
    name: "売上",
    type: "integer",
    unit: "千円",
    nulls: 1,
    min: 1200,
    max: 1200,
    sum: 1200,
  });
  expect(local.warnings.map(({ code }) => code)).toEqual(["ambiguous_date"]);
  expect(await agent().inspect(`${origin}/売上.csv`)).toEqual(local);
});

test("Parquet, and a CSV file too large to hold, are profiled by the database", async () => {
  const root = folder({ "big.csv": `shop,n\n${`${"a".repeat(96)},2\n`.repeat(200_000)}` });
  const database = await DuckDBInstance.create();
  await (await database.connect()).run(`COPY (SELECT range AS n FROM range(5)) TO '${root}/small.parquet'`);
  database.closeSync();
  expect((await agent().inspect(join(root, "small.parquet"))).tables).toMatchObject([
    { name: "small", rows: 5, columns: [{ name: "n", sum: 10 }] },
  ]);
  expect((await agent().inspect(join(root, "big.csv"))).tables).toMatchObject([
    { rows: 200_000, reading: { delimiter: "," }, columns: [{ sum: null }, { sum: 400_000 }] },
  ]);
});

test("the command shows how a file was read, and its flags change that", async () => {
  const cwd = folder({ "sales.csv": SALES });
  const guessed = await uratori(["inspect", "sales.csv"], { cwd });
  expect(guessed.out).toMatch(
    /sales: 2 rows, 3 columns[\s\S]*shift_jis +--encoding[\s\S]*2024-01-02[\s\S]*--date-order mdy or dmy/,
  );
  const told = await uratori(["inspect", "sales.csv", "--date-order", "dmy", "--json"], { cwd });
  expect(JSON.parse(told.out)).toMatchObject({ tables: [{ columns: [{ min: "2024-02-01" }, {}, {}] }], warnings: [] });
  expect(await uratori(["inspect", "missing.csv"], { cwd })).toMatchObject({
    code: 2,
    err: expect.stringContaining("missing.csv does not exist"),
  });
});

test("a file is inspected as a run would read it, with the choices made for that file", async () => {
  const path = join(folder({ "uk.csv": "date,sales\n01/02/2024,5\n03/04/2024,7\n" }), "uk.csv");
  const { tables, warnings } = await agent({ readFor: { "uk.csv": { dateOrder: "dmy" } } }).inspect(path);
  expect([tables[0].columns[0].min, warnings]).toEqual(["2024-02-01", []]);
});
