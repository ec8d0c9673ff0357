import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { folder } from "../../test/support/files.ts";
import { succeeded, workspace } from "../../test/support/workspace.ts";
import type { Workspace } from "./engine.ts";
import { strictSelects } from "./sql/strict-csv.ts";

const open = (name: string, content: string | Uint8Array) =>
  workspace({ inputs: [{ path: join(folder({ [name]: content }), name) }] });
const query = async (opened: Workspace, code: string) => succeeded(await opened.run({ engine: "sql", code }));
const rowsOf = async (opened: Workspace, code: string) => (await query(opened, code)).tables[0]!.rows;

test("a messy file gives the same table as a clean one", async () => {
  const clean = open("sales.csv", "日付,店,売上\n2024-04-01,007,1200\n2024-04-02,012,-35\n2024-04-03,007,\n");
  const messy =
    '売上表,,\r\n日付,店,売上\r\n令和6年4月1日,007,"1,200"\r\n令和6年4月2日,012,▲３５\r\n令和6年4月3日,007,-\r\n※速報値,,\r\n';
  const { tables } = await query(open("sales.csv", iconv.encode(messy, "shift_jis")), "FROM sales");
  expect(tables).toEqual((await query(clean, "FROM sales")).tables);
  expect(tables[0]!.rows[1]).toEqual(["2024-04-02", "012", -35]);
});

test("Parquet is read from a path or a download, and what cannot be read is skipped with the reason", async () => {
  const root = folder({ "broken.parquet": "PAR1 and no more", "empty.csv": "" });
  const path = join(root, "rates [1].parquet");
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`COPY (SELECT DATE '2024-01-04' AS day, 0.62::DECIMAL(4, 2) AS rate) TO '${path}'`);
  const download = { url: "https://example.com/%E9%87%91%E5%88%A9?x=1", contentType: "", bytes: readFileSync(path) };
  const opened = workspace({ inputs: [{ path: root }, { path: join(root, "gone.csv") }, { download }], lang: "ja" });

  const { tables, skipped } = await opened.list();
  expect(tables.map(({ name }) => name)).toEqual(["rates [1]", "金利", "all_files"]);
  expect(tables[0]!.columns.map(({ type }) => type)).toEqual(["date", "number"]);
  expect(skipped.map(({ message }) => /^[\w.]+/.exec(message)![0]).sort()).toEqual([
    "broken.parquet",
    "empty.csv",
    "gone.csv",
  ]);
  expect(await rowsOf(opened, 'FROM "rates [1]" UNION FROM 金利')).toEqual([["2024-01-04", 0.62]]);
});

test("year columns can be unpivoted when the last is still empty", async () => {
  const wide = open("wide.csv", "country,2023,2024,2025\nJapan,124,123,\nFrance,68,69,\n");
  expect(await rowsOf(wide, "SELECT sum(n) FROM (UNPIVOT wide ON COLUMNS('^20') INTO NAME year VALUE n)")).toEqual([
    [384],
  ]);
});

describe("a large file", () => {
  const ROWS = 150_000;
  const HEADER = "day,region,n,price\n";
  const half = "2024-01-15,東京都千代田区,2,1.25\n".repeat(ROWS / 2);
  const withMiddle = (line: string) => open("big.csv", `${HEADER}${half}${line}${half}`);

  test.each([
    ["clean", `${HEADER}${half}${half}`],
    ["with CRLF and a BOM", `\ufeff${HEADER}${half}${half}`.replaceAll("\n", "\r\n")],
    ["in Shift_JIS", iconv.encode(`${HEADER}${half}${half}`, "shift_jis")],
  ])("gives the same figures %s", async (_, content) => {
    const { tables, lineage } = await query(
      open("big.csv", content),
      "SELECT day, region, sum(n), sum(price) FROM big GROUP BY ALL",
    );
    expect(tables[0]!.rows).toEqual([["2024-01-15", "東京都千代田区", 2 * ROWS, 1.25 * ROWS]]);
    expect(lineage.tables).toMatchObject([{ rows: ROWS, rowsUsed: ROWS }]);
  });

  test.each([
    ["2024-01-15,大阪,0.5,1", "sum(n)", 2 * ROWS + 0.5],
    ["2024-01-15,大阪,007,1", "min(n)", "007"],
    ['2024-01-15,大阪,1,"▲1,000"', "min(price)", -1000],
    ["令和6年2月1日,大阪,1,1", "max(day)", "2024-02-01"],
    ["2024-02-01 09:30:00,大阪,1,1", "max(day)", "2024-02-01T09:30:00"],
    ["2024-01-15,東京都千代田区 ,1,1", "count(DISTINCT region)", 1],
    ["2024-01-15,-,-,N/A", "count(region) + count(n) + count(price)", 3 * ROWS],
    ['2024-01-15,大阪,"1,200.5",1', "max(n)", 1200.5],
    ["24/1/16,大阪,1,1", "count(day)", ROWS + 1],
    ["Grand total,,150000,1", "sum(n)", 2 * ROWS],
    ["2024-01-15,東京都\u00a0港区,1,1", "count(*) FILTER (region = '東京都 港区')", 1],
    [",,,", "count(*)", ROWS],
    ["day,region,n,price", "count(*)", ROWS],
    [",大阪,1,1", "count(*)", ROWS + 1],
    ["\nteam,city,men,women\nRed,大阪,3,4\nBlue,堺,5,6\n\nday,region,n,price", "count(*)", ROWS / 2],
  ])("is not misread when only its middle has %s", async (line, measure, expected) => {
    expect(await rowsOf(withMiddle(`${line}\n`), `SELECT ${measure} FROM big`)).toEqual([[expected]]);
  });

  async function byDuckDb(type, cells) {
    const path = join(folder({ "huge.csv": ["n", ...cells, ""].join("\n") }), "huge.csv");
    const connection = await (await DuckDBInstance.create()).connect();
    return Promise.all(
      strictSelects(path, [{ name: "n", type, unit: null }], ",").map((select) =>
        connection.runAndReadAll(select).then(
          (reader) => reader.getRowsJson().flat(),
          (error) => (error.message.includes(`file = ${path}\n`) ? "doubted" : error.message),
        ),
      ),
    );
  }

  test("is refused by DuckDB rather than rounded", async () => {
    expect(await byDuckDb("integer", ["1", "1.5"])).toEqual(["doubted", "doubted"]);
  });

  test.each([
    ["integer", ["1", "NA", "#DIV/0!"], ["1", null, null]],
    ["number", ["1.5", "n.a.", "…"], [1.5, null, null]],
    ["integer", ['"1,200"', '"-35,000"'], ["1200", "-35000"]],
    ["number", ['"1,200.5"', "2"], [1200.5, 2]],
    ["text", ["NA", "x"], ["NA", "x"]],
    ["date", ["2024/1/5", "NA"], ["2024-01-05", null]],
    ["datetime", ["2024/1/5 9:30", "2024-01-05T09:30:00Z"], ["2024-01-05 09:30:00", "2024-01-05 09:30:00"]],
  ])("is left to DuckDB when a column of type %s holds %j", async (type, cells, expected) => {
    expect((await byDuckDb(type, cells)).at(-1)).toEqual(expected);
  });

  test("keeps a minus sign that is a value", async () => {
    const opened = open("big.csv", `gene,strand\n${"ENSG00000139618,+\nENSG00000141510,-\n".repeat(ROWS)}`);
    expect(await rowsOf(opened, "SELECT count(strand) FROM big")).toEqual([[2 * ROWS]]);
  });

  test("past the limit is refused unread", async () => {
    const path = join(folder({ "huge.csv": HEADER }), "huge.csv");
    truncateSync(path, 9 * 2 ** 30);
    expect((await workspace({ inputs: [{ path }] }).list()).skipped).toMatchObject([{ code: "file_too_large" }]);
  });

  test("has a total row in its middle noted", async () => {
    const [table] = (await withMiddle("2024-01-15,合計,150000,1\n").describe()).tables;
    expect(table!.notes.map(({ code }) => code)).toContain("total_row");
  });
});
