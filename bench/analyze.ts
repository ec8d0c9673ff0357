// The whole `analyze --sql` command on a large CSV file, against pandas loading and grouping it. Build first.
//   npx tsx bench/analyze.ts [ROWS] [TURNS] [utf-8|shift_jis]     URATORI_PYTHON names a Python that has pandas.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createWriteStream, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import iconv from "iconv-lite";
import { builtFile } from "../src/core/built-file.ts";
import type { Result } from "../src/core/result.ts";

const [rows = 10_000_000, turns = 3] = process.argv.slice(2, 4).map(Number);
const encoding = process.argv[4] ?? "utf-8";
const run = promisify(execFile);

const REGIONS = ["札幌", "仙台", "東京", "横浜", "名古屋", "大阪", "広島", "福岡"];
const QUERY = "SELECT region, sum(quantity) AS quantity, avg(price) AS price FROM orders GROUP BY region ORDER BY 1";
const PANDAS = `import json, sys, time, pandas as pd
start = time.perf_counter()
totals = pd.read_csv(sys.argv[1], encoding=sys.argv[2]).groupby("region").agg({"quantity": "sum", "price": "mean"})
print(json.dumps({"seconds": time.perf_counter() - start, "version": pd.__version__, "totals": totals.quantity.to_dict()}))`;

function* orders(): Generator<Buffer> {
  let seed = 1;
  const below = (bound: number): number => {
    seed = (seed * 48271) % 2147483647;
    return seed % bound;
  };
  const days = Array.from({ length: 1826 }, (_, day) =>
    new Date(Date.UTC(2020, 0, day + 1)).toISOString().slice(0, 10),
  );
  yield Buffer.from("date,region,product,quantity,price\n");
  for (let done = 0; done < rows; done += 10_000) {
    const lines = Array.from(
      { length: Math.min(10_000, rows - done) },
      () => `${days[below(days.length)]},${REGIONS[below(8)]},P${below(1000)},${1 + below(50)},${below(1e6) / 100}\n`,
    );
    yield iconv.encode(lines.join(""), encoding);
  }
}

async function treeRssMb(root: number): Promise<number> {
  const { stdout } = await run("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const processes = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const below = (pid: number | undefined): number =>
    processes.reduce((sum, [id, parent, rss = 0]) => sum + (id === pid ? rss : parent === pid ? below(id) : 0), 0);
  return below(root) / 1024;
}

const folder = mkdtempSync(join(tmpdir(), "uratori-bench-"));
const csv = join(folder, "orders.csv");

function analyze(): ReturnType<typeof run> {
  const flags = ["--data", csv, "--sql", QUERY, "--model", "none", "--json"];
  const env = { URATORI_HOME: mkdtempSync(join(folder, "home-")) };
  return run(process.execPath, [builtFile("cli.js"), "analyze", "Orders by region", ...flags], { cwd: folder, env });
}

try {
  await pipeline(orders(), createWriteStream(csv));
  console.log(
    `${rows} rows, ${(statSync(csv).size / 2 ** 20).toFixed(0)} MB, ${encoding}, ${availableParallelism()} cores`,
  );

  const ratios: number[] = [];
  for (let turn = 0; turn < turns; turn++) {
    const pandas = JSON.parse(
      (await run(process.env.URATORI_PYTHON ?? "python3", ["-c", PANDAS, csv, encoding])).stdout,
    );
    const start = performance.now();
    const result: Result = JSON.parse(String((await analyze()).stdout));
    const seconds = (performance.now() - start) / 1000;

    const written = readFileSync(result.files.find(({ kind }) => kind === "csv")?.path ?? "", "utf8");
    for (const [region, total] of Object.entries(pandas.totals))
      assert.match(written, new RegExp(`${region}"?,${total},`));
    assert(result.files.some(({ kind }) => kind === "png"));
    ratios.push(seconds / pandas.seconds);
    console.log(`uratori ${seconds.toFixed(2)} s, pandas ${pandas.version} ${pandas.seconds.toFixed(2)} s`);
  }
  console.log(`median ratio ${ratios.sort((a, b) => a - b)[turns >> 1]?.toFixed(2)}`);

  // In a turn of its own, since sampling takes time from what it watches.
  const watched = analyze();
  let peak = 0;
  for (const { child } = watched; child.pid && child.exitCode === null && !child.signalCode; await sleep(20)) {
    peak = Math.max(peak, await treeRssMb(child.pid));
  }
  await watched;
  console.log(`peak memory of the process tree ${peak.toFixed(0)} MB`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
