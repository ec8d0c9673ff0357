import type { EventBody } from "../../src/core/event.ts";
import type { RunRequest } from "../../src/core/request.ts";
import type { Notice } from "../../src/core/result.ts";
import type { Charge, RunContext } from "../../src/core/run-context.ts";
import { createLedger } from "../../src/evidence/ledger.ts";

/** A run with no store and no limits, for testing one part alone. It keeps what the part reported. */
export function looseRun(request: Partial<RunRequest> = {}, signal = new AbortController().signal) {
  const seen = { events: [] as EventBody[], gaps: [] as Notice[], warnings: [] as Notice[], charges: [] as Charge[] };
  const files = new Map<string, Uint8Array>();
  const done = new Map<string, Promise<unknown>>();
  const run: RunContext = {
    id: "test",
    request: { workflow: "research", input: "", lang: "en", today: "2026-01-15", options: {}, ...request },
    signal,
    ledger: createLedger([], async () => {}),
    step(step, work) {
      const result =
        (step.once && done.get(step.once)) ||
        work({ signal, reserve: async () => (actual) => seen.charges.push(actual) }).then((value) =>
          value === undefined ? value : JSON.parse(JSON.stringify(value)),
        );
      if (step.once) done.set(step.once, result);
      return result;
    },
    branch: () => run,
    emit: (event) => seen.events.push(event),
    warn: (notice) => seen.warnings.push(notice),
    gap: (notice) => seen.gaps.push(notice),
    canGather: () => true,
    budgetLeft: () => ({ calls: Infinity, tokens: Infinity, costUsd: Infinity }),
    files: {
      put: async (name, content) => void files.set(name, Buffer.from(content)),
      get: async (name) => files.get(name),
    },
  };
  return { run, ...seen };
}
