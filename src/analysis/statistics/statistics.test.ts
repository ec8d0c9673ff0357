import { afterAll, expect, test } from "vitest";
import { failed, succeeded, tableOf } from "../../../test/support/workspace.ts";
import { openWorkspace } from "../workspace.ts";

const rows = [...Array(60).keys()].map((i) => {
  const x = (i * 37) % 101;
  return [i, x, ((i * i) % 23) + x / 4, "abc".charAt(i % 3), (i * 7) % 5 < 2];
});
const table = tableOf("t", ["i:integer", "x:integer", "y:number:kg", "g:text", "f:boolean"], [...rows]);
const workspace = openWorkspace({ inputs: [{ table }] });
afterAll(() => workspace.close());

const run = (code: string, exempt = false) => workspace.run({ engine: "sql", code, exempt });
const rowsOf = async (code: string, exempt = false) => succeeded(await run(code, exempt)).tables[0]!.rows;

function expectClose(cells: unknown[], expected: number[]) {
  const ratios = cells
    .filter((cell) => typeof cell === "number")
    .map((cell, at) => (cell === expected[at] ? 1 : cell / expected[at]!));
  expect(ratios).toEqual(expected.map(() => expect.closeTo(1, 5)));
}

// The expected values are those of SciPy 1.17.1, and for regressions of statsmodels.
test.each([
  ["t_test(x, 45) FROM t", [60, 49.51666667, 1.190211347, 59, 0.2387304768, 41.9232009, 57.11013244]],
  [
    "welch_t_test(y, f) FROM t",
    [
      24, 36, 20.05208333, 20.43055556, -0.3784722222, -0.1424604392, 46.33699376, 0.8873339783, -5.725048361,
      4.968103917,
    ],
  ],
  [
    "student_t_test(y, f) FROM t",
    [24, 36, 20.05208333, 20.43055556, -0.3784722222, -0.1450645183, 58, 0.8851628737, -5.600937877, 4.843993433],
  ],
  ["mann_whitney(y, f) FROM t", [24, 36, 419.5, 0.8562897362]],
  ["mann_whitney(x, f) FROM t WHERE i < 14", [6, 8, 32, 0.344988345]],
  ["anova(y, g) FROM t", [60, 0.04430400994, 2, 57, 0.9566959882]],
  ["kruskal_wallis(y, g) FROM t", [60, 0.183334723, 2, 0.9124086013]],
  ["chi2_test(x > 30, y > 20, 1) FROM t", [60, 24.9550706, 1, 5.868199128e-7]],
  ["chi2_test(g, f, x) FROM t", [2971, 85.25232691, 2, 3.073919057e-19]],
  ["shapiro_wilk(y * y) FROM t WHERE i < 3", [3, 0.8976250327, 0.3779813557]],
  ["shapiro_wilk(y * y) FROM t WHERE i < 5", [5, 0.8828569442, 0.3224583815]],
  ["shapiro_wilk(y * y) FROM t WHERE i < 9", [9, 0.8091214694, 0.02594213194]],
  ["shapiro_wilk(y * y) FROM t WHERE i < 60", [60, 0.8800153016, 2.650942696e-5]],
  ["ks_test((y - 22) / 10) FROM t", [60, 0.09983788247, 0.5542578]],
  ["ks_test(y / 10) FROM t", [60, 0.7139850728, 1.973430828e-31]],
  ["pearson(x, y) FROM t", [60, 0.8219714637, 8.317475587e-16, 0.7178823457, 0.8901128313]],
  ["spearman(x, y) FROM t", [60, 0.8203532172, 1.05579659e-15]],
  [
    "regression(y, {'x': x, 'f': f})[1] FROM t",
    [6.978013161, 1.552219799, 4.495505833, 3.452853988e-5, 3.869746628, 10.08627969],
  ],
  [
    "regression(y, {'x': x, 'f': f})[3] FROM t",
    [-0.7716651469, 1.496091562, -0.5157873798, 0.6079978995, -3.767536825, 2.224206531],
  ],
  [
    "regression_fit(y, {'x': x, 'f': f}) FROM t",
    [60, 0.6771439562, 0.6658156739, 5.531917054, 59.77463678, 1.01567378e-14],
  ],
])("%s", async (call, expected) => {
  expectClose((await rowsOf(`SELECT s.* FROM (SELECT ${call.replace(" FROM", " AS s FROM")})`, true))[0]!, expected);
});

test.each([
  ["norm_cdf(1.3)", 0.9031995154],
  ["norm_cdf(-2)", 0.02275013195],
  ["norm_sf(30)", 4.906713927e-198],
  ["norm_quantile(0.975)", 1.959963985],
  ["t_cdf(1.3, 7)", 0.8826160823],
  ["t_cdf(-2, 7)", 0.04280966428],
  ["t_sf(30, 7)", 5.89423444e-9],
  ["t_quantile(0.975, 7)", 2.364624252],
  ["chi2_cdf(1.3, 3)", 0.2708669237],
  ["chi2_cdf(-2, 3)", 0],
  ["chi2_sf(30, 3)", 1.380057031e-6],
  ["f_cdf(1.3, 2, 9)", 0.6808239168],
  ["f_cdf(-2, 2, 9)", 0],
  ["f_sf(30, 2, 9)", 0.0001045370846],
])("%s", async (call, expected) => expectClose((await rowsOf(`SELECT ${call}`, true))[0]!, [expected]));

test.each([
  "SELECT s.t, s.p_value, 0.05 AS alpha, s.p_value < 0.05 AS significant FROM (SELECT t_test(x, 47.5) AS s FROM t)",
  "SELECT g, welch_t_test(y, x > 42).p_value AS p FROM t GROUP BY g",
  "SELECT unnest(chi2_test(CASE WHEN x > 42 THEN 'high' ELSE 'low' END, g, 1)) FROM t",
  "SELECT unnest(regression(y, {'x': x, 'square': x * x, 'b': g = 'b'}), recursive := true) FROM t",
  "SELECT avg(y) + t_quantile(0.975, count(*) - 1) * sem(y) AS high, avg(y) - norm_quantile(0.995) * sem(y) AS low FROM t",
  "SELECT 2 * (1 - norm_cdf(abs(avg(y) / stddev(y)))) AS p FROM t",
])("a test's constants are no assumptions: %s", async (code) => {
  const { lineage, tables } = succeeded(await run(code));
  expect(lineage.assumptions).toEqual([]);
  expect(tables[0]!.rows[0]).not.toContain(null);
});

test.each([
  "SELECT t_test(39894 + 0 * x, 0).mean AS m FROM t",
  "SELECT t_test(v, 0).mean AS m FROM t, (VALUES (39894), (38487)) typed(v)",
  "SELECT norm_cdf(0) * 79788 AS m, count(*) AS n FROM t",
])("typed figures cannot pass through a statistic: %s", async (code) => {
  expect(failed(await run(code)).reason).toBe("invented");
});

test("missing values are skipped, too few rows give none, and a predictor that adds nothing is named", async () => {
  expect(
    await rowsOf("SELECT pearson(x, if(i < 10, y, NULL)).n, pearson(x, if(i < 10, y, 'nan'::DOUBLE)).n FROM t", true),
  ).toEqual([[10, 10]]);
  expect(await rowsOf("SELECT shapiro_wilk(x).w FROM t WHERE i < 2")).toEqual([[null]]);
  expect(failed(await run("SELECT regression(y, {'x': x, 'twice': 2 * x}) FROM t")).message).toContain("twice");
});
