import { UsageError } from "../core/errors.ts";
import type { Ending, StoredRun } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { isActive, isDelivered } from "./status.ts";

/** The run with this id, or the only one whose id starts with it. */
export async function findRun(store: Store, idOrPrefix: string): Promise<StoredRun> {
  const prefix = idOrPrefix.trim().toUpperCase();
  const ids = /^[0-9A-Z]+$/.test(prefix) ? await store.idsStartingWith(prefix, 3) : [];
  if (ids.length > 1) {
    const message = `More than one run's id starts with ${prefix}, such as ${ids.join(" and ")}.`;
    throw new UsageError("ambiguous_run", message, "Give more of the id.");
  }
  const run = ids[0] && (await store.run(ids[0]));
  if (!run) throw new UsageError("unknown_run", `There is no run "${idOrPrefix}".`, "See them with: uratori runs list");
  return run;
}

/** The same, for a run that must have reached its end. */
export async function findDelivered(store: Store, idOrPrefix: string): Promise<StoredRun & { ending: Ending }> {
  const run = await findRun(store, idOrPrefix);
  const { id, status, ending } = run;
  if (ending && isDelivered(status)) return { ...run, ending };
  const hint = isActive(status) ? "Wait for it to finish." : `Finish it with: uratori runs resume ${id}`;
  throw new UsageError("unfinished_run", `Run ${id} has no report: its status is ${status}.`, hint);
}
