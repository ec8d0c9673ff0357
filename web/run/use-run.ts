import { useEffect, useState } from "preact/hooks";
import type { Result } from "../../src/core/result.ts";
import { isActive, isDelivered } from "../../src/runs/status.ts";
import { eventsOf, get } from "../api.ts";
import { isPassing, pause, RETRY_MS } from "../hooks.ts";
import { advance, NO_PROGRESS, type Progress } from "./progress.ts";

/** How often a run that has stopped is looked at again: a restarted server, or another tab, may take it up. */
const IDLE_MS = 2000;

interface RunState {
  result?: Result;
  progress: Progress;
  error?: unknown;
}

/** Follows a run from `progress` on until it is delivered, through lost connections and restarts. */
async function follow(
  id: string,
  from: Progress,
  signal: AbortSignal,
  tell: (news: Partial<RunState>) => void,
): Promise<void> {
  let progress = from;
  while (!signal.aborted) {
    try {
      const result = await get<Result>(`runs/${id}`, signal);
      tell({ result, error: undefined });
      if (isDelivered(result.status)) return;
      const { seq } = progress;
      for await (const events of eventsOf(id, seq, signal)) {
        progress = events.reduce(advance, progress);
        tell({ progress });
      }
      if (progress.seq === seq) await pause(IDLE_MS);
    } catch (error) {
      tell({ error });
      if (!isPassing(error)) return;
      await pause(RETRY_MS);
    }
  }
}

/** `refresh` looks again at once, after this page has changed the run. */
export function useRun(id: string): RunState & { refresh(): void } {
  const [state, setState] = useState<RunState>({ progress: NO_PROGRESS });
  const [round, setRound] = useState(0);
  useEffect(() => {
    const control = new AbortController();
    follow(id, state.progress, control.signal, (news) => {
      if (!control.signal.aborted) setState((earlier) => ({ ...earlier, ...news }));
    });
    return () => control.abort();
  }, [id, round]);

  const { result, progress } = state;
  // The result is fetched only between streams, so the events know first that a waiting run has begun.
  const hasBegun = result && isActive(result.status) && progress.running;
  return {
    ...state,
    result: hasBegun ? { ...result, status: "running" } : result,
    refresh: () => setRound((n) => n + 1),
  };
}
