import { afterAll, describe, expect, test } from "vitest";
import { failed, SHOP, succeeded } from "../../../test/support/workspace.ts";
import { openWorkspace } from "../workspace.ts";

const shop = openWorkspace({ inputs: SHOP });
afterAll(() => shop.close());
const run = (code: string, ...grounds: string[]) => shop.run({ engine: "sql", code, grounds });
const lineageOf = async (code: string, ...grounds: string[]) => succeeded(await run(code, ...grounds)).lineage;

describe("a query that types in its own figures is refused", () => {
  test.each([
    "SELECT 39894",
    "SELECT 39894 AS n FROM sales",
    "SELECT region, 12 AS total FROM sales",
    "SELECT region, 2017 AS total FROM sales",
    "SELECT * FROM (VALUES ('東京', 39894), ('大阪', 38000)) v(region, total)",
    "SELECT region, total FROM sales JOIN (VALUES ('東京', 39894)) v(region, total) USING (region)",
    "SELECT sales * 0 + 39894 FROM sales",
    "SELECT sales * (3 - 3) + 39894 FROM sales",
    "SELECT sales - sales + 39894 FROM sales",
    "SELECT sales / sales * 39894 FROM sales",
    "SELECT (sales + 1) - (1 + sales) + 39894 FROM sales",
    "SELECT sales * 0.0001 + 39894 FROM sales",
    "SELECT sign(sales) * 39894 FROM sales",
    "SELECT (sales > 0)::INT * 39894 FROM sales",
    "SELECT pow(sales, 0) * 39894 FROM sales",
    "SELECT count(*) * 39894 FROM people GROUP BY region",
    "SELECT CASE WHEN region = '東京' THEN 39894 ELSE sales END FROM sales",
    "SELECT CASE region WHEN '東京' THEN 12 WHEN '大阪' THEN 7 END AS total FROM sales",
    "SELECT CASE WHEN sales < 39894 THEN 39894 END FROM sales",
    "SELECT if(sales > 100, 39894, sales) FROM sales",
    "SELECT coalesce(sales, 39894) FROM sales",
    "SELECT coalesce(sales, '39894') FROM sales",
    "SELECT sum(ifnull(sales, 39894)) FROM sales",
    "SELECT greatest(sales, 39894) FROM sales",
    "SELECT greatest(sales, 40000) FROM sales",
    "SELECT least(sales, 123.4) FROM sales",
    "SELECT lag(sales, 1, 39894) OVER (ORDER BY day) FROM sales",
    "SELECT max(39894) FROM sales",
    "SELECT arg_max(39894, sales) FROM sales",
    "SELECT [sales, 39894][2] FROM sales",
    "SELECT list_transform([sales], lambda x: 39894)[1] FROM sales",
    "SELECT CAST('39894' AS INTEGER) FROM sales",
    "SELECT replace('39x894', 'x', '')::INT FROM sales",
    "SELECT ascii('鯖') FROM sales",
    "SELECT region, '39,894円' AS total FROM sales",
    "SELECT region || ': 三万九千円' FROM sales",
    "SELECT printf('%d', 39894), sales FROM sales",
    'SELECT sales AS "total of 39894" FROM sales',
    "SELECT sales * random() FROM sales",
    "SELECT region, sales FROM sales UNION ALL SELECT '名古屋', 39894",
    "SELECT region, sales FROM sales UNION ALL BY NAME SELECT 39894 AS sales",
    "WITH a(n) AS (SELECT 39894), b AS (SELECT n AS m FROM a) SELECT region, m FROM sales, b",
    "WITH sales AS (SELECT 39894 AS sales) SELECT sum(sales) FROM sales",
    "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n * 7 FROM r WHERE n < 999) SELECT region, n FROM r, people",
    "SELECT region, (SELECT 39894) FROM sales",
    "SELECT * REPLACE (39894 AS sales) FROM sales",
    "SELECT COLUMNS('s') FROM (SELECT 39894 AS s FROM sales)",
    "SELECT region, 39000 + range * 100 AS close FROM people, range(12)",
    "SELECT region, (SELECT count(*) FROM range(39894)) FROM sales",
    'UNPIVOT (SELECT *, 39894 AS "2025" FROM people) ON COLUMNS(* EXCLUDE region) INTO NAME year VALUE n',
    "PIVOT sales ON region USING max(39894) GROUP BY day",
  ])("%s", async (code) => {
    expect(failed(await run(code))).toMatchObject({ reason: "invented" });
  });

  test("even when the evidence holds the figure, a gap is not filled with it", async () => {
    expect(failed(await run("SELECT coalesce(sales, 39894) FROM sales", "39,894円")).message).toContain("39894");
  });

  test("unless the user wrote it", async () => {
    const outcome = await shop.run({ engine: "sql", code: "SELECT 39894 AS n", exempt: true });
    expect(succeeded(outcome).tables[0]!.rows).toEqual([[39894]]);
  });
});

describe("ordinary constants pass, and are not called assumptions", () => {
  test.each([
    "SELECT region, sum(sales) FROM sales WHERE year(day) = 2024 AND sales > 85.5 GROUP BY 1 ORDER BY 2 LIMIT 10",
    "SELECT region, round(100.0 * sales / sum(sales) OVER (), 1) AS share FROM sales",
    "SELECT day, (sales / lag(sales, 1) OVER (PARTITION BY region ORDER BY day) - 1) * 100 AS growth FROM sales",
    'SELECT avg(sales) OVER (ORDER BY day ROWS BETWEEN 89 PRECEDING AND CURRENT ROW) AS "avg_90" FROM sales',
    "SELECT sales * 10000 AS yen, sales / 1e4 AS oku, cost * 9 / 5 + 32 AS f, cost / 1.609 AS mi FROM sales",
    "SELECT floor(sales / 25) * 25 AS bin, count(*) FROM sales GROUP BY 1",
    "SELECT (sales // 50 * 50) || '-' || (sales // 50 * 50 + 49) AS bin, count(*) FROM sales GROUP BY 1",
    "SELECT CASE WHEN sales < 90 THEN '0-89' WHEN sales < 125 THEN '90〜124' ELSE '125以上' END, count(*) FROM sales GROUP BY 1",
    "SELECT CASE WHEN sales < 90 THEN 90 WHEN sales < 120 THEN 120 ELSE 150 END AS bin, count(*) FROM sales GROUP BY 1",
    "SELECT CASE region WHEN '東京' THEN 1 WHEN '大阪' THEN 2 ELSE 3 END AS k, sum(sales) FROM sales GROUP BY 1",
    "SELECT sum(CASE WHEN sales > 100 THEN 1 ELSE 0 END), avg(CASE WHEN cost > 70 THEN 100 ELSE 0 END) FROM sales",
    "SELECT sum(CASE WHEN region = '東京' THEN sales ELSE 0 END), count(*) FILTER (sales > 99) FROM sales",
    "SELECT coalesce(sales, 0) / nullif(cost, 0), greatest(sales - cost, 0), coalesce(region, '不明') FROM sales",
    'SELECT quantile_cont(sales, 0.95) AS "p95", percentile_cont(0.35) WITHIN GROUP (ORDER BY sales) FROM sales',
    'SELECT avg(sales) + 1.96 * stddev(sales) / sqrt(count(*)) AS "95% CI", stddev(cost) * sqrt(252) FROM sales',
    'SELECT region, (pow("2024" / "2023", 1.0 / 5) - 1) * 100 AS cagr FROM people',
    "SELECT strftime(day, '%Y年%m月') AS month, 'Q' || quarter(day), sum(sales) FROM sales GROUP BY ALL",
    "SELECT date_diff('day', DATE '2024-01-01', day), day + INTERVAL 45 DAY, day - DATE '2020-01-01' FROM sales",
    "SELECT CASE WHEN month(day) >= 4 THEN year(day) ELSE year(day) - 1 END AS fy, sum(sales) FROM sales GROUP BY 1",
    "SELECT region, sum(sales) FROM sales GROUP BY 1 UNION ALL SELECT '合計', sum(sales) FROM sales",
    'SELECT 2023 AS year, sum("2023") AS n FROM people UNION ALL SELECT 2024, sum("2024") FROM people',
    "SELECT year::INT AS year, n FROM (UNPIVOT people ON COLUMNS(* EXCLUDE region) INTO NAME year VALUE n)",
    'SELECT * FROM people UNPIVOT (n FOR year IN ("2023", "2024"))',
    "PIVOT sales ON region IN ('東京', '大阪') USING sum(sales) GROUP BY day",
    "PIVOT (SELECT region, year(day) AS y, sales FROM sales) ON y USING sum(sales)",
    "SELECT m, count(sales) FROM range(1, 13) r(m) LEFT JOIN sales ON month(day) = m GROUP BY 1",
    "SELECT d, sum(sales) FROM generate_series(DATE '2024-01-15', DATE '2024-03-15', INTERVAL 1 MONTH) g(d) LEFT JOIN sales ON day = d GROUP BY 1",
    "SELECT lo, hi, count(*) FROM sales JOIN (VALUES (0, 100), (100, 250)) b(lo, hi) ON sales >= lo AND sales < hi GROUP BY ALL",
    "SELECT region, ntile(40) OVER (ORDER BY sales), rank() OVER (ORDER BY sales DESC) FROM sales QUALIFY row_number() OVER () <= 50",
    "SELECT substr(region, 1, 45), printf('%.2f', cost), regr_slope(sales, cost) OVER () FROM sales",
    "WITH RECURSIVE r(m) AS (SELECT 1 UNION ALL SELECT m + 1 FROM r WHERE m < 12) SELECT m, count(day) FROM r LEFT JOIN sales ON month(day) = m GROUP BY m",
    "SELECT sum(COLUMNS('20.*')) FROM people",
    "SUMMARIZE sales",
    'SELECT ("2024" - "2023") / (2024 - 1979) FROM people',
  ])("%s", async (code) => {
    const { tables, lineage } = succeeded(await run(code));
    expect(tables[0]!.rows.length).toBeGreaterThan(0);
    expect(lineage.assumptions).toEqual([]);
  });
});

describe("a real-world constant", () => {
  test("is an assumption when nothing gives it, however it reaches the result", async () => {
    const { assumptions } = await lineageOf(
      "WITH fx AS (SELECT 151.3 AS rate) SELECT sales / rate AS usd FROM sales, fx",
    );
    expect(assumptions).toEqual([{ value: 151.3, expression: "sales / rate" }]);
    expect((await lineageOf("SELECT sales * (1 + 0.08) FROM sales")).assumptions).toMatchObject([{ value: 1.08 }]);
    expect((await lineageOf("SELECT sales - 45 FROM sales")).assumptions).toMatchObject([{ value: 45 }]);
  });

  test.each([
    ["SELECT sales / 151.3, 151.3 AS rate FROM sales", "1ドル＝１５１．３円で換算して"],
    ["SELECT sales * 1.08 FROM sales", "Add 8% tax"],
    ["SELECT sales * 0.7 FROM sales", "3割引にすると"],
    ["SELECT sales, 12000 AS target FROM sales", "目標は1万2千"],
  ])("may come from the request: %s", async (code, request) => {
    expect((await lineageOf(code, request)).assumptions).toEqual([]);
  });
});

describe("the account of a query", () => {
  test("gives its filters, aggregation, grouping and the rows used", async () => {
    const code = `SELECT date_trunc('month', day) AS month, avg(sales), count(*) FROM sales
      WHERE day >= DATE '2024-01-01' AND region LIKE '東%' GROUP BY month`;
    expect(await lineageOf(code)).toEqual({
      tables: [{ name: "sales", source: SHOP[0]!.table.source, rows: 6, rowsUsed: 2 }],
      filters: ["day >= DATE '2024-01-01'", "region LIKE '東%'"],
      aggregations: ["avg(sales)", "count(*)"],
      groups: ["date_trunc('month', day)"],
      assumptions: [],
    });
  });

  test.each([
    ["SELECT * FROM sales", 6],
    ["SELECT * FROM sales WHERE sales > 100", 3],
    ["SELECT region, sum(sales) FROM sales GROUP BY 1 HAVING sum(sales) > 200 LIMIT 1", 6],
    [
      "WITH a AS (SELECT *, year(day) AS y FROM sales WHERE region = '東京') SELECT sum(sales) FROM a WHERE y = 2024",
      2,
    ],
    ["SELECT * FROM sales WHERE day = (SELECT max(day) FROM sales)", 3],
    ["SELECT sales FROM sales WHERE region = '大阪' UNION ALL SELECT sales FROM sales WHERE sales < 111", 3],
    ["SELECT sum(sales) FROM sales WHERE region = '札幌'", 0],
    ["SELECT sum(sales) FROM sales JOIN people USING (region)", 5],
    ["SELECT s.day FROM sales s LEFT JOIN people p ON s.region = p.region WHERE s.sales > 90", 4],
    ["WITH j AS (FROM sales NATURAL JOIN people) SELECT sum(sales) FROM j WHERE year(day) = 2024", 4],
    ["SELECT * FROM (UNPIVOT sales ON sales, cost) WHERE value > 115", 2],
    ["SELECT a.sales FROM sales a JOIN sales b ON a.sales < b.cost", null],
    ["SELECT * FROM (SELECT region, sum(sales) FROM sales GROUP BY 1) JOIN people USING (region)", null],
    ["SELECT * FROM (SELECT region, sum(sales) FROM sales GROUP BY 1) WHERE region = '東京'", null],
    ["SELECT * FROM sales WHERE sales > 100 ORDER BY sales LIMIT 2", 3],
    ["SELECT avg(sales) FROM (FROM sales ORDER BY day LIMIT 2)", null],
  ])("counts the rows used, or says that it cannot: %s", async (code, rowsUsed) => {
    expect((await lineageOf(code)).tables[0]).toMatchObject({ rows: 6, rowsUsed });
  });

  test("counts a row once, however often a join repeats it", async () => {
    const { tables } = await lineageOf('SELECT sales / "2024" FROM sales JOIN people USING (region)');
    expect(tables.map(({ rowsUsed }) => rowsUsed)).toEqual([5, 2]);
  });

  test("keeps a unit only where the computation does", async () => {
    const code =
      "SELECT round(avg(sales), 1), sum(sales - cost), sum(sales) / 100, count(sales), sum(cost) / sum(sales) FROM sales";
    expect(succeeded(await run(code)).tables[0]!.columns.map(({ unit }) => unit)).toEqual([
      "万円",
      "万円",
      null,
      null,
      null,
    ]);
    const long = succeeded(await run('UNPIVOT people ON "2023", "2024" INTO NAME year VALUE n'));
    expect(long.tables[0]!.columns.at(-1)).toEqual({ name: "n", type: "integer", unit: "人" });
  });
});
