import { once } from "node:events";
import { UsageError } from "../../core/errors.ts";
import { EXIT } from "../exit.ts";
import type { Flags } from "../flags.ts";
import { withAgent } from "../with-agent.ts";
import { log, logError, logRun } from "./log.ts";

export interface WorkerFlags extends Flags {
  concurrency: number;
}

export function work(flags: WorkerFlags): Promise<void> {
  return withAgent(flags, async ({ queue }, { signal }) => {
    if (!queue.isShared) {
      const hint = "Set it to postgres://USER:PASSWORD@HOST/DATABASE. On one machine, `uratori serve` needs no worker.";
      throw new UsageError("needs_database", "A worker needs URATORI_DATABASE_URL, and it is not set.", hint);
    }
    const { concurrency } = flags;
    await queue.work({ concurrency, onRun: logRun, onError: logError });
    log(`ready for ${concurrency} runs at once`);
    if (!signal.aborted) await once(signal, "abort");
    log("stopping");
    return EXIT.ok;
  });
}
