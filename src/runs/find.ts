import { UsageError } from "../core/errors.ts";
import type { Ending, StoredRun } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { ambiguousRun, unfinishedRun, unknownRun } from "./messages.ts";
import { isActive, isDelivered } from "./status.ts";

export type DeliveredRun = StoredRun & { ending: Ending };

/** The run with this id, or the only one whose id starts with it. */
export async function findRun(store: Store, idOrPrefix: string): Promise<StoredRun> {
  const prefix = idOrPrefix.trim().toUpperCase();
  const ids = /^[0-9A-Z]+$/.test(prefix) ? await store.idsStartingWith(prefix, 3) : [];
  if (ids.length > 1) throw ambiguousRun.error(UsageError, { prefix, ids });
  const run = ids[0] && (await store.run(ids[0]));
  if (!run) throw unknownRun.error(UsageError, { id: idOrPrefix });
  return run;
}

/** The same, for a run that must have reached its end. */
export async function findDelivered(store: Store, idOrPrefix: string): Promise<DeliveredRun> {
  const run = await findRun(store, idOrPrefix);
  const { id, status, ending } = run;
  if (ending && isDelivered(status)) return { ...run, ending };
  throw unfinishedRun.error(UsageError, { id, status, isActive: isActive(status) });
}
