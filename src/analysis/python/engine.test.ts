import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { folder } from "../../../test/support/files.ts";
import { serve } from "../../../test/support/http.ts";
import { failed, SHOP, succeeded, tableOf, workspace } from "../../../test/support/workspace.ts";
import type { Program } from "../engine.ts";
import { openWorkspace } from "../workspace.ts";
import { probePython } from "./probe.ts";

const python = process.env.URATORI_TEST_PYTHON ?? "python3";
const env = { URATORI_PYTHON: python };
const probe = await probePython(env);
const shop = openWorkspace({ inputs: SHOP, env });
afterAll(() => shop.close());

const own = (code: string): Program => ({ engine: "python", code, exempt: true });
const run = (code: string, ...grounds: string[]) =>
  shop.run({ engine: "python", code: `df = tables["sales"]\n${code}`, grounds });

test("a missing Python, or a launcher that fails, is named with the remedy", async () => {
  expect(await probePython({ URATORI_PYTHON: "/no/such/python" })).toMatchObject({
    code: "no_python",
    hint: expect.stringContaining("pip install"),
  });
  const launched = workspace({ inputs: SHOP, env: { URATORI_PYTHON_LAUNCHER: "no-such-launcher run" } }).run(own("1"));
  await expect(launched).rejects.toMatchObject({
    code: "no_python",
    hint: expect.stringContaining("URATORI_PYTHON_LAUNCHER"),
  });
});

describe("with Python", () => {
  beforeEach(({ skip }) => skip(!probe.ok, probe.ok ? "" : `${probe.message} Set URATORI_TEST_PYTHON.`));

  test("a cell that prints nothing gives its last expression, and variables live on", async () => {
    succeeded(await run("totals = df[df.day.dt.year == 2024].groupby('region')['sales'].sum()"));
    const outcome = succeeded(await shop.run({ engine: "python", code: "totals" }));
    expect(outcome).toMatchObject({ printed: "", value: expect.stringContaining("255") });
    expect(outcome.tables[0]).toEqual({
      name: "result",
      columns: [
        { name: "region", type: "text", unit: null },
        { name: "sales", type: "number", unit: "万円" },
      ],
      rows: [
        ["大阪", 177],
        ["東京", 255],
        ["福岡", 0],
      ],
    });
    expect(outcome.lineage).toMatchObject({
      tables: [{ name: "sales", rows: 6, rowsUsed: null }],
      filters: ["df.day.dt.year == 2024"],
      groups: ["groupby('region')"],
      aggregations: ["sum(sales)"],
    });
  });

  test("tables keep their types, are fresh in each cell, and can be added later", async () => {
    const rows = [
      ["007", "2024-02-29", 1.5],
      ["NA", null, null],
    ];
    shop.add([{ table: tableOf("codes", ["code:text", "day:date", "n:number"], rows) }]);
    succeeded(await shop.run(own("tables['codes'].loc[0, 'n'] = 9")));
    const { tables, printed } = succeeded(await shop.run(own("save('copy', tables['codes']); print('済')")));
    expect(tables).toMatchObject([{ name: "copy", rows }]);
    expect(printed).toBe("済\n");
  });

  test("an error names its line, and the REPL goes on", async () => {
    expect(failed(await run("kept = len(df)\ndf['nope']")).message).toBe("KeyError: 'nope'\nLine 3: df['nope']");
    expect(failed(await run("df[")).message).toContain("SyntaxError");
    expect(failed(await run("exit()")).message).toContain("SystemExit");
    expect(succeeded(await run("kept")).tables[0]!.rows).toEqual([[6]]);
  });

  test("Japanese labels are drawn in the bundled font, whatever the code asks for", async () => {
    const { figures } = succeeded(
      await run(`plt.rcParams["font.family"] = "Meiryo"
df.groupby("region")["sales"].sum().plot.bar(title="地域別", xlabel="名前", ylabel="攻撃")
plt.savefig("chart.png"); plt.close()`),
    );
    expect(figures).toHaveLength(1);
    expect(figures[0]!.facts).toMatchObject({
      title: "地域別",
      texts: expect.arrayContaining(["攻撃"]),
      marks: 3,
      axesLabelled: true,
      missingGlyphs: [],
      clipped: [],
    });
    expect(Buffer.from(figures[0]!.png, "base64").toString("latin1", 1, 4)).toBe("PNG");
    expect(figures[0]!.svg).toContain("BIZUDPGothic");
  });

  test("a figure's faults are found", async () => {
    const title = `한${"長い題".repeat(30)}`;
    const { figures } = succeeded(await run(`plt.plot(df.day[:0], df.sales[:0]); plt.title("${title}")`));
    expect(figures[0]!.facts).toMatchObject({ marks: 0, missingGlyphs: ["한"], clipped: [title] });
    expect(succeeded(await run("plt.scatter(df.cost, df.sales)")).figures[0]!.facts.axesLabelled).toBe(false);
  });

  test.each([
    "pd.DataFrame({'month': ['1月', '2月'], 'close': [36286, 39166]})",
    "pd.DataFrame({'region': df.region[:2], 'close': [36286, 39166]})",
    "rows = []\nfor r in df.region:\n  rows.append({'region': r, 'close': 39894})\npd.DataFrame(rows)",
    "df['total'] = 39894\ndf",
    "df['x'] = 39894\ndf.groupby('region').agg(total=('x', 'sum'))",
    "df['x'] = 39894\nout = df[['x']]\nout.columns = ['sales']\nout",
    "df.assign(total=lambda d: d.sales * 0 + 39894)",
    "df.sales - df.sales + 39894",
    "df.loc[df.region == '福岡', 'sales'] = 39894\ndf",
    "df.loc[len(df)] = ['札幌', None, 39894, 1]\ndf",
    "df.fillna(39894)",
    "df.fillna({'sales': 39894})",
    "df.region.map({'東京': 39894, '大阪': 38000})",
    "df.sales.apply(lambda x: 39894)",
    "df.assign(n=np.where(df.sales > 100, 39894, df.sales))",
    "pd.concat([df, pd.DataFrame([{'region': '札幌', 'sales': 39894}])])",
    "df.sales + np.random.normal(0, 1, len(df))",
    "import io\npd.read_csv(io.StringIO('a\\n39894'))",
    "def close(): return 39894\nsave('t', df.assign(n=close()))",
    "plt.bar(['a', 'b'], [36286, 39166]); df",
    "plt.plot(df.day, df.sales); plt.title('最高値は39,894円')",
    "print('The total is 39894')",
  ])("typed-in figures are refused: %j", async (code) => {
    expect(failed(await run(code))).toMatchObject({ reason: "invented" });
  });

  test("also when they were typed in an earlier cell", async () => {
    succeeded(await run("closes = [36286, 39166, 40369, 38405, 38487, 39583]"));
    expect(failed(await run("df.assign(close=closes)")).reason).toBe("invented");
  });

  test.each([
    "df[df.sales > 85.5].groupby('region', as_index=False).agg(total=('sales', 'sum'), n=('sales', 'count')).head(50)",
    "df['share'] = (df.sales / df.sales.sum() * 100).round(1)\ndf",
    "df.set_index('day').sales.resample('MS').mean().rolling(45, min_periods=1).mean().pct_change().fillna(0).mul(100)",
    "df.groupby(pd.cut(df.sales, [0, 90, 125, 500], labels=['0-90', '91-125', '126+']), observed=True).size()",
    "df.sales.quantile([0.05, 0.95])",
    "df['band'] = np.where(df.cost > 62.5, '62.5超', '62.5以下')\ndf['rank'] = range(1, len(df) + 1)\ndf[['sales', 'rank']] / 100",
    "df.query('sales > 85').describe()",
    "(df.sales > 100).mean() * 100",
    "df['order'] = df.region.map({'東京': 1, '大阪': 2, '福岡': 3})\ndf.sort_values('order')",
    "d = df.dropna()\nslope, base = np.polyfit(d.cost, d.sales, 1)\n{'slope': slope, 'r': d.cost.corr(d.sales), 'half': 1.96 * d.sales.std() / np.sqrt(len(d))}",
    "rows = []\nfor name, part in df.groupby('region'):\n  rows.append({'region': name, 'mean': part.sales.mean(), 'n': len(part)})\npd.DataFrame(rows)",
    "pd.DataFrame([(y, tables['people'][str(y)].sum()) for y in range(2023, 2025)], columns=['year', 'n'])",
    "tables['people'].melt('region', var_name='year', value_name='n').astype({'year': int})",
    "df.pivot_table(index='day', columns='region', values='sales', aggfunc='sum', fill_value=0)",
    "def z(s, digits=2): return ((s - s.mean()) / s.std()).round(digits)\ndf.assign(z=df.groupby('region').sales.transform(z))",
    "fig, ax = plt.subplots(figsize=(9.5, 4.2))\nax.bar(np.arange(len(df)) - 0.2, df.sales, width=0.4, color='#336699', alpha=0.85)\nax.axhline(0)\nax.set_ylim(0, 150)\nax.set_title(f'2024年 平均 {df.sales.mean():.1f}', fontsize=14)\nprint('=' * 50)\ndf",
  ])("ordinary constants pass: %j", async (code) => {
    const { tables, lineage } = succeeded(await run(code));
    expect(tables[0]!.rows.length).toBeGreaterThan(0);
    expect(lineage.assumptions).toEqual([]);
  });

  test("a rate is an assumption unless the request gives it", async () => {
    const code = "rate = 151.3\ndf['usd'] = df['sales'] / rate\ndf";
    expect(succeeded(await run(code)).lineage.assumptions).toMatchObject([
      { value: 151.3, expression: "df['sales'] / rate" },
    ]);
    expect(succeeded(await run(code, "at 151.3 yen")).lineage.assumptions).toEqual([]);
  });

  test("code reaches no file outside its folder, no network and no key", async () => {
    vi.stubEnv("OPENAI_API_KEY", "sk-canary");
    onTestFinished(() => void vi.unstubAllEnvs());
    const root = folder({ "private.txt": "canary" });
    let requests = 0;
    const origin = await serve((_, response) => response.end(`${++requests}`));
    const guarded = workspace({ inputs: SHOP, env: { ...env, OPENAI_API_KEY: "sk-canary" } });
    const errorOf = async (code: string) => failed(await guarded.run(own(code))).message;

    expect(await errorOf(`open("${root}/private.txt").read()`)).toContain("FileNotFoundError");
    expect(await errorOf(`open("${root}/new.txt", "w")`)).toContain("FileNotFoundError");
    expect(await errorOf("open(pd.__path__[0] + '/new.txt', 'w')")).toContain("Read-only");
    expect(await errorOf(`import urllib.request; urllib.request.urlopen("${origin}")`)).toContain("URLError");
    expect(await errorOf("import os; os.fork()")).toContain("not allowed");
    expect(await errorOf(`import os; os.symlink("${root}/private.txt", "out.csv")`)).toContain("Symbolic links");
    const inside = await guarded.run(own("import os; open('mine.txt', 'w').write('a'); str(os.environ)"));
    expect(succeeded(inside).value).not.toContain("canary");
    expect([requests, existsSync(join(root, "new.txt"))]).toEqual([0, false]);
  });

  test("code past a limit is stopped, and the next cell runs", async () => {
    const limited = workspace({ inputs: SHOP, env, limits: { seconds: 4, memoryMb: 600, rows: 100, outputMb: 1 } });
    const causeOf = async (code: string) => failed(await limited.run(own(code)));
    expect(await causeOf("pd.Series(range(101))")).toMatchObject({
      reason: "limit",
      message: expect.stringContaining("100 rows"),
    });
    expect((await causeOf("pd.Series(['x' * 2**21])")).message).toContain("1 MB");
    expect((await causeOf("bytearray(2**30)")).message).toContain("600 MB");
    expect((await causeOf("while True: print('x')")).message).toMatch(/4 s.*without its variables/);
    expect(succeeded(await limited.run(own("len(tables['sales'])"))).value).toBe("6");
  });

  describe("where bubblewrap does not work", () => {
    function broken() {
      const root = folder({ bwrap: "#!/bin/sh\necho 'No permissions to create a namespace' >&2; exit 1\n" });
      chmodSync(join(root, "bwrap"), 0o755);
      return { ...env, PATH: `${root}:${process.env.PATH}` };
    }

    test("it refuses and says how to get a sandbox, unless told to do without", async () => {
      await expect(workspace({ inputs: SHOP, env: broken() }).run(own("1"))).rejects.toMatchObject({
        code: "no_sandbox",
        message: expect.stringContaining("No permissions"),
        hint: expect.stringMatching(/URATORI_PYTHON_LAUNCHER.*--unsandboxed/),
      });
      expect(await probePython(broken(), true)).toMatchObject({ ok: true, sandbox: "none" });
    });

    test("a launcher takes its place, needing nothing but stdio", async () => {
      const launched = workspace({
        inputs: SHOP,
        env: { ...broken(), URATORI_PYTHON_LAUNCHER: `env "VIA=a launcher" '${python}'` },
      });
      const outcome = await launched.run(own("import os; os.environ['VIA'], len(tables['sales'])"));
      expect(succeeded(outcome).value).toBe("('a launcher', 6)");
    });
  });
});
