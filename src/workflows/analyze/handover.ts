// What a run leaves for `--after`. Like the tables as JSON, it stays in the store and is not delivered.
import type { Analysis } from "../../analysis/engine.ts";
import { asksOnlyToRedraw } from "../../analysis/matching/redrawing.ts";
import type { TableInput } from "../../analysis/session.ts";
import type { RunContext } from "../../core/run-context.ts";
import { STORED_RESULTS, type Table } from "../../core/table.ts";
import type { Job } from "../kit/workflow.ts";

const INPUTS = "tables/handover.json";
const WORK = "tables/work.json";

/** What a revision starts from. */
export interface EarlierWork {
  /** The first request, then each revision's. */
  requests: string[];
  analyses: Analysis[];
  /** Hashes of the passages that stood beside the results. */
  background: string[];
  /** The title and the findings, citing by label. */
  draft: string;
}

export async function handOver(
  run: RunContext,
  inputs: readonly TableInput[],
  results: readonly Table[],
  work: EarlierWork,
): Promise<void> {
  const stored = results.map(({ name }) => ({ stored: `${STORED_RESULTS}${name}.json` }));
  for (const [index, input] of stored.entries()) await run.files.put(input.stored, JSON.stringify(results[index]));
  await run.files.put(INPUTS, JSON.stringify([...inputs, ...stored]));
  await run.files.put(WORK, JSON.stringify(work));
}

async function read<T>({ earlier }: Job, name: string): Promise<T | undefined> {
  const bytes = await earlier?.readFile(name);
  return bytes && (JSON.parse(Buffer.from(bytes).toString()) as T);
}

/** The earlier run's data. Its results are tables too, except to a revision, which computes them again. */
export async function earlierInputs(job: Job): Promise<TableInput[]> {
  const inputs = (await read<TableInput[]>(job, INPUTS)) ?? [];
  const revises = job.run.request.options.revise && (await earlierWork(job));
  return inputs
    .filter((input) => !(revises && "stored" in input && input.stored.startsWith(STORED_RESULTS)))
    .map((input) => ({ ...input, carried: (input.carried ?? 0) + 1 }));
}

/** Nothing when there is no earlier analysis, or it was stored in format 1. */
export function earlierWork(job: Job): Promise<EarlierWork | undefined> {
  return read<EarlierWork>(job, WORK);
}

/** The work that this run is to deliver again, changed as asked. */
export async function workToRevise(job: Job): Promise<EarlierWork | undefined> {
  return job.run.request.options.revise ? earlierWork(job) : undefined;
}

/** The earlier work, where the request asks only for another chart of it. */
export async function workToRedraw(job: Job): Promise<EarlierWork | undefined> {
  const work = await earlierWork(job);
  return work && asksOnlyToRedraw(job.run.request.input, job.earlier?.result.text ?? "") ? work : undefined;
}
