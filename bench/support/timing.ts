import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { builtFile } from "../../src/core/built-file.ts";
import { article } from "./simulation.ts";

export const TURNS = Number(process.env.BENCH_TURNS ?? 3);

/** A folder that is removed when the benchmark ends. */
export const scratch = mkdtempSync(join(tmpdir(), "uratori-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** The time of a whole Node process, which gets no keys. It throws unless the process succeeds. */
export async function timeNode(args: string[], env: Record<string, string> = {}, cwd = scratch): Promise<number> {
  const began = performance.now();
  await promisify(execFile)(process.execPath, args, { cwd, env, maxBuffer: 2 ** 28 });
  return performance.now() - began;
}

/** With BENCH_PROFILE set to a folder, each command leaves a CPU profile there. */
export function timeCommand(args: string[], env: Record<string, string> = {}): Promise<number> {
  const { BENCH_PROFILE } = process.env;
  const profile = BENCH_PROFILE ? ["--cpu-prof", `--cpu-prof-dir=${BENCH_PROFILE}`] : [];
  return timeNode([...profile, builtFile("cli.js"), ...args], {
    URATORI_HOME: join(scratch, "home"),
    URATORI_ENCODERS: "off",
    ...env,
  });
}

/** A folder of so many documents, indexed already. */
export async function indexedDocs(count: number): Promise<string> {
  const folder = join(scratch, `docs-${count}`);
  mkdirSync(folder);
  for (let index = 0; index < count; index++) {
    writeFileSync(join(folder, `${index}.md`), article(`line ${index}`, 10).join("\n\n"));
  }
  await timeCommand(["search", "funicular", "--docs", folder]);
  return folder;
}
