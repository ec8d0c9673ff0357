import { join } from "node:path";
import { z } from "zod";
import { UsageError } from "../../core/errors.ts";
import type { RunSummary } from "../../core/result.ts";
import type { Store } from "../../store/store.ts";
import { removeFiles, untouchedFiles } from "../folder.ts";
import { isActive, isDelivered } from "../status.ts";
import { listRuns } from "./list.ts";

const DAY_MS = 86_400_000;

/** Which runs stay. With both, a run goes when either says so. */
export const Retention = z.strictObject({
  /** Those that were started within this many days. */
  days: z.number().nonnegative().optional(),
  /** This many of the newest. */
  runs: z.int().nonnegative().optional(),
});
export type Retention = z.infer<typeof Retention>;

export interface Pruned extends RunSummary {
  /** The files that went with it. One that was added or edited since the run wrote its folder stays. */
  files: string[];
}

/** The runs that an unfinished one follows up: it needs them to go on. */
async function stillNeeded(store: Store, kept: readonly RunSummary[]): Promise<Set<string | undefined>> {
  const unfinished = kept.filter(({ status }) => !isDelivered(status));
  return new Set(await Promise.all(unfinished.map(async ({ id }) => (await store.run(id))?.request.options.after)));
}

export async function prune(store: Store, keep: Retention, dryRun: boolean): Promise<Pruned[]> {
  const { days, runs } = Retention.safeParse(keep).data ?? {};
  if (days === undefined && runs === undefined) {
    const hint = "Give a number of days (--older-than 30), of runs to keep (--keep 100), or both.";
    throw new UsageError("bad_option", "It is not clear which runs to remove.", hint);
  }
  const oldest = days === undefined ? 0 : Date.now() - days * DAY_MS;
  const isDue = ({ status, createdAt }: RunSummary, place: number): boolean =>
    !isActive(status) && (place >= (runs ?? Number.POSITIVE_INFINITY) || Date.parse(createdAt) < oldest);
  const all = await listRuns(store, {});
  const needed = await stillNeeded(
    store,
    all.filter((run, place) => !isDue(run, place)),
  );

  const pruned: Pruned[] = [];
  for (const summary of all.filter(isDue)) {
    const run = await store.run(summary.id);
    // An accepted run that was interrupted is still owed to whoever submitted it.
    if (!run || isActive(run.status) || needed.has(run.id) || (run.accepted && run.status === "interrupted")) continue;
    const folder = run.request.options.out && join(run.request.options.out, run.id);
    const files = folder ? await untouchedFiles(folder, run.id) : [];
    if (!dryRun) {
      if (!(await store.remove(run))) continue;
      if (folder) await removeFiles(folder, files);
    }
    pruned.push({ ...summary, files });
  }
  // A day's grace for a file whose run has yet to be submitted.
  if (!dryRun) await store.uploads.removeUnused(new Date(Date.now() - DAY_MS));
  if (!dryRun && pruned.length > 0) await store.eraseRemoved();
  return pruned;
}
