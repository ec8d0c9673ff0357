import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../src/core/errors.ts";
import type { Env } from "../../src/core/request.ts";
import type { ModelSetting } from "../../src/models/settings.ts";
import { Lane } from "./lane.ts";
import { Records, type Row, type TableName } from "./records.ts";
import { render } from "./tables.ts";
import { type Case, casesOf, type Sample } from "./trials.ts";

export interface Evaluation extends Sample {
  tables: readonly TableName[];
  results: string;
  concurrency?: number;
  /** No case starts after this long. */
  minutes?: number;
  retryFailed?: boolean;
  modelSetting?: ModelSetting;
  env?: Env;
  /** Stops at once. The trials under way are not recorded. */
  signal?: AbortSignal;
  onTrial?: (row: Row) => void;
}

/** So many failures with no success between them mean that the model's server is at fault, not a system. */
const MOST_FAILURES = 4;

async function work(cases: readonly Case[], records: Records, evaluation: Evaluation): Promise<void> {
  const { model, modelSetting, env, concurrency = 1, minutes = Number.POSITIVE_INFINITY, signal } = evaluation;
  const deadline = Date.now() + minutes * 60_000;
  const stop = new AbortController();
  signal?.addEventListener("abort", () => stop.abort());
  const waiting = [...cases];
  let failures = 0;

  async function runCase(trials: Case, lane: Lane): Promise<void> {
    for (const { label, run } of trials) {
      const earlier = records.get(label);
      if (earlier && !(earlier.failure && evaluation.retryFailed)) continue;
      const row = { ...label, ...(await run(lane, stop.signal)) };
      if (stop.signal.aborted) return;
      records.add(row);
      evaluation.onTrial?.(row);
      if (row.calls > 0) failures = row.failure ? failures + 1 : 0;
      if (failures >= MOST_FAILURES) {
        const hint = "Mend that, and run the same command with --retry-failed.";
        throw new UsageError("trials_failing", `${failures} trials in a row failed: ${row.failure}`, hint);
      }
    }
  }

  async function runLane(): Promise<void> {
    const lane = new Lane({ env, modelSettings: modelSetting && model !== "none" ? { [model]: modelSetting } : {} });
    try {
      while (waiting.length > 0 && Date.now() < deadline && !stop.signal.aborted)
        await runCase(waiting.shift() ?? [], lane);
    } catch (error) {
      if (stop.signal.aborted) return;
      stop.abort();
      throw error;
    } finally {
      await lane.close();
    }
  }

  const lanes = Array.from({ length: concurrency }, runLane);
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}

/** Runs the trials that the results folder does not hold yet, and gives the tables, which it also writes there. */
export async function evaluate(evaluation: Evaluation): Promise<string> {
  const { data, model, seed, results } = evaluation;
  const layout = "See docs/evaluation.md for the layout, and for the systems of each table.";
  if (!statSync(data, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError("no_data", `${data} is not a folder.`, layout);
  }
  const tables = evaluation.tables
    .map((table) => ({ table, cases: casesOf(table, evaluation).filter((trials) => trials.length > 0) }))
    .filter(({ cases }) => cases.length > 0);
  if (tables.length === 0)
    throw new UsageError("no_data", `${data} has no cases for these tables, sets and systems.`, layout);

  const records = new Records(results);
  await work(
    tables.flatMap(({ cases }) => cases),
    records,
    evaluation,
  );

  const sections = tables.map(({ table, cases }) => {
    // Only cases that every system has finished, so that all are compared on the same ones.
    const finished = cases.filter((trials) => trials.every(({ label }) => records.get(label)));
    const rows = finished.flat().flatMap(({ label }) => records.get(label) ?? []);
    const setting = `Model ${model}, seed ${seed}, ${finished.length} of ${cases.length} cases. In brackets: 95% intervals.`;
    const section = `## ${table}\n\n${setting}\n\n${render(table, rows)}\n`;
    writeFileSync(join(results, `${table}.md`), section);
    return section;
  });
  return sections.join("\n");
}
