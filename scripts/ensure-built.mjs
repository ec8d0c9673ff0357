// Lets `npm start` and `npm test` work on a fresh clone. It runs before anything is installed, so it uses Node alone.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

process.chdir(join(import.meta.dirname, ".."));

/** When a file, or anything in a folder, last changed; 0 if there is none. */
function changedAt(path) {
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  if (!stats.isDirectory()) return stats.mtimeMs;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => changedAt(join(path, name))));
}

/** Runs npm with its output on stderr: stdout belongs to the report. */
function npm(command) {
  const { status } = spawnSync(`npm ${command}`, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  npm("ci --include=dev --ignore-scripts");
}
if (changedAt("dist/cli.js") < Math.max(...["src", "web", "tsdown.config.ts", "package.json"].map(changedAt))) {
  npm("run --silent build");
}
