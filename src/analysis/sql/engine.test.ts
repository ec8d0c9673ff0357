import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { folder } from "../../../test/support/files.ts";
import { serve } from "../../../test/support/http.ts";
import { failed, SHOP, succeeded, tableOf, workspace } from "../../../test/support/workspace.ts";
import type { Program } from "../engine.ts";
import { DEFAULT_LIMITS } from "../limits.ts";
import { DuckDb } from "./database.ts";

const sql = (code: string): Program => ({ engine: "sql", code, exempt: true });
const ENDLESS = sql("SELECT sum(hash(range)) FROM range(1000000000000)");
const COUNT = sql("SELECT count(*) FROM sales");

test("cells come back as they went in", async () => {
  const rows = [
    ['a "b",\r\nc', "2024-02-29", "2024-02-29T09:30:00", -5, 1e-7, true],
    ["", null, null, null, null, null],
    ["\\N", "1868-01-01", "1999-12-31T23:59:59", 2 ** 53 - 1, 0.1, false],
    [null, null, null, 0, 1e300, null],
  ];
  const table = tableOf(
    'it\'s "odd"',
    ["a'\":text", "b:date", "c:datetime", "d:integer:円", "e:number", "f:boolean"],
    rows,
  );
  const outcome = await workspace({ inputs: [{ table }] }).run(sql('FROM "it\'s ""odd"""'));
  expect(succeeded(outcome).tables).toEqual([{ name: "result", columns: table.columns, rows }]);
});

test("results survive JSON, whatever their types", async () => {
  const code =
    "SELECT 0.1::DOUBLE + 0.2, 1.50::DECIMAL(5,2), 1 / 0, 9007199254740993, [1, 2], TIMESTAMPTZ '2024-01-01 09:00+09'";
  const { tables } = succeeded(await workspace().run(sql(code)));
  expect(tables[0]!.rows).toEqual([[0.3, 1.5, null, "9007199254740993", "[1, 2]", "2024-01-01T00:00:00"]]);
});

test("tables are described, and more can be added under names of their own", async () => {
  const shop = workspace();
  const [sales] = (await shop.describe()).tables;
  expect(sales).toMatchObject({ name: "sales", rows: 6, sample: SHOP[0]!.table.rows.slice(0, 5) });
  expect(sales!.columns).toMatchObject([
    { name: "region", distinct: 3, values: ["大阪", "東京", "福岡"], nulls: 0, sum: null },
    { name: "day", min: "2023-12-15", max: "2024-02-15", distinct: 3 },
    { name: "sales", unit: "万円", nulls: 1, min: 80, max: 135, sum: 542 },
    { name: "cost", sum: 313.8 },
  ]);
  shop.add([{ table: tableOf("Sales", ["n:integer"], [[7], [null]]) }, { table: tableOf("none", ["t:text"], []) }]);
  expect((await shop.describe()).tables.map(({ name, rows }) => `${name} ${rows}`)).toEqual([
    "sales 6",
    "people 2",
    "Sales_2 2",
    "none 0",
  ]);
});

test("a large clean file is read once for a query and its row counts", async () => {
  const path = join(folder({ "big.csv": `city,n\n${"Tokyo,1\nOsaka,2\n".repeat(300_000)}` }), "big.csv");
  const queries = vi.spyOn(DuckDb.prototype, "query");
  onTestFinished(() => queries.mockRestore());
  const { lineage } = succeeded(
    await workspace({ inputs: [{ path }] }).run(sql("SELECT city, sum(n) FROM big WHERE n > 1 GROUP BY 1")),
  );
  expect(lineage.tables).toMatchObject([{ rows: 600_000, rowsUsed: 300_000 }]);
  expect(queries.mock.calls.filter(([text]) => text.includes("count(*)"))).toEqual([]);
});

test("a mistake comes back with DuckDB's advice", async () => {
  const shop = workspace();
  expect(failed(await shop.run(sql("SELECT sale FROM sales")))).toMatchObject({
    reason: "error",
    message: expect.stringContaining('"sales"'),
  });
  expect(failed(await shop.run(sql("SELEC 1"))).message).toContain("syntax error");
  expect(failed(await shop.run(sql("FROM sale"))).message).toContain("sales, people");
});

describe("a query stays inside", () => {
  async function outside() {
    const root = folder({ "private.csv": "word\ncanary\n" });
    const requests: unknown[] = [];
    const origin = await serve((request, response) => response.end(`${requests.push(request.url)}`));
    const attempts = [
      `SELECT * FROM read_csv('${root}/private.csv')`,
      `SELECT * FROM '${root}/private.csv'`,
      `SELECT (SELECT content FROM read_text('${root}/private.csv'))`,
      `SELECT * FROM query('FROM read_csv(''${root}/private.csv'')')`,
      `SELECT * FROM glob('${root}/*')`,
      `SELECT * FROM read_csv('${origin}/data.csv')`,
      `COPY (SELECT 1) TO '${root}/copy.csv'`,
      `SELECT 1; COPY (SELECT 1) TO '${root}/copy.csv'`,
      `ATTACH '${root}/copy.csv' AS other`,
      `INSTALL httpfs FROM '${origin}'`,
      "SET enable_external_access = true",
    ];
    return { attempts, untouched: () => requests.length === 0 && !existsSync(join(root, "copy.csv")) };
  }

  test("by its syntax tree, even the user's own", async () => {
    const { attempts, untouched } = await outside();
    const shop = workspace();
    const inward = [
      "DROP VIEW sales",
      "FROM duckdb_views",
      "FROM information_schema.tables",
      "SELECT current_setting('temp_directory')",
      "",
    ];
    const shadowed = "SELECT (WITH duckdb_views AS (SELECT 1) FROM duckdb_views), * FROM duckdb_views";
    for (const code of [...attempts, ...inward, shadowed])
      expect(failed(await shop.run(sql(code))).reason, code).toBe("refused");
    expect(untouched()).toBe(true);
  });

  test("and by DuckDB's locked settings, should the tree be misread", async () => {
    const { attempts, untouched } = await outside();
    const database = new DuckDb(folder(), DEFAULT_LIMITS);
    onTestFinished(() => database.close());
    await database.open([]);
    for (const code of attempts) await expect(database.query(code), code).rejects.toThrow(/disabled|locked/);
    expect(untouched()).toBe(true);
  });

  const children = `/proc/self/task/${process.pid}/children`;
  test.runIf(existsSync(children))("in a process without keys, which ends with the workspace", async () => {
    vi.stubEnv("OPENAI_API_KEY", "sk-canary");
    onTestFinished(() => void vi.unstubAllEnvs());
    const shop = workspace();
    await shop.list();
    const pids = readFileSync(children, "utf8").trim().split(" ");
    const pid = pids.find((id) => readFileSync(`/proc/${id}/cmdline`, "utf8").includes("sql-process"));
    expect(readFileSync(`/proc/${pid}/environ`, "utf8")).toBe("");
    await shop.close();
    expect(existsSync(`/proc/${pid}`)).toBe(false);
  });
});

describe("a query past a limit is stopped, and the next one runs", () => {
  test.each([
    [{ seconds: 3 }, ENDLESS, "3 s"],
    [{ memoryMb: 300 }, sql("SELECT len(list(range::VARCHAR)) FROM range(200000000)"), "300 MB"],
    [{ memoryMb: 300 }, sql("SELECT length(repeat('x', 1000000000 + sales)) FROM sales"), "300 MB"],
    [{ rows: 1000 }, sql("FROM range(1000000000000)"), "1000 rows"],
    [{ outputMb: 1 }, sql("SELECT repeat('x', 2000) FROM range(1000)"), "1 MB"],
  ])("%o", async (limits, program, cause) => {
    const shop = workspace({ inputs: SHOP, limits });
    expect(failed(await shop.run(program))).toMatchObject({ reason: "limit", message: expect.stringContaining(cause) });
    expect(succeeded(await shop.run(COUNT)).tables[0]!.rows).toEqual([[6]]);
  });

  test("as is one that is cancelled", async () => {
    const shop = workspace();
    await shop.list();
    await expect(shop.run(ENDLESS, AbortSignal.timeout(200))).rejects.toMatchObject({ name: "TimeoutError" });
    expect(succeeded(await shop.run(COUNT)).tables[0]!.rows).toEqual([[6]]);
  });
});
