// npm run bench [-- NAME…]: every benchmark in this folder, or those named, one after another.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join } from "node:path";

const WRAPPERS: Record<string, string> = { load: join(import.meta.dirname, "../scripts/with-postgres.sh") };

const all = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".ts") && file !== "run.ts")
  .map((file) => file.slice(0, -".ts".length));
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = names.filter((name) => !all.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(" or ")}.\nChoose from: ${all.join(", ")}.`);
  process.exit(2);
}

const load = loadavg()[0]?.toFixed(1);
console.log(`Node ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model}, load average ${load}`);
const failed = names.filter((name) => {
  console.log(`\n## ${name}\n`);
  const node = [process.execPath, "--import", "tsx", join(import.meta.dirname, `${name}.ts`)];
  const [program = "", ...args] = [WRAPPERS[name] ?? [], node].flat();
  return spawnSync(program, args, { stdio: "inherit" }).status !== 0;
});
if (failed.length > 0) {
  console.error(`\nDid not finish: ${failed.join(", ")}`);
  process.exitCode = 1;
}
