import type { StepKind } from "../core/event.ts";
import type { Approval, RunRequest } from "../core/request.ts";
import type { Notice, Pause, Result, RunSummary, Spending, Status } from "../core/result.ts";

/** What a run carries from one attempt to the next, beside its checkpoints and its journal. */
export interface Progress extends Pause {
  spent: Record<string, Spending>;
  /** Time spent running. Time spent paused, queued or interrupted does not count. */
  elapsedMs: number;
  /** The graph's superstep that last waited for approval. */
  pausedAt?: number;
  /** The user's answers, by the superstep that asked. */
  approvals: Record<number, Approval>;
}

/** How the last attempt ended. */
export interface Ending {
  result: Result;
  /** Hashes of the run's evidence, in the order of their labels. */
  evidence: string[];
}

export interface NewRun {
  id: string;
  createdAt: string;
  request: RunRequest;
}

export interface StoredRun extends NewRun {
  status: Status;
  /** Rises whenever the run is acquired or let go. Only the holder of the current epoch may write. */
  epoch: number;
  /** Whether it came through the queue, which then sees to it that the run is finished. */
  accepted: boolean;
  cancelRequested: boolean;
  progress: Progress;
  ending: Ending | undefined;
}

export interface ListedRun extends RunSummary {
  /** The paths, addresses and uploads among its `docs` and `data`. */
  locations: string[];
}

/** One finished step. */
export interface JournalEntry {
  key: string;
  kind: StepKind;
  label: string;
  at: string;
  ms: number;
  request?: unknown;
  reply?: unknown;
  /** A failure that is the step's final answer, such as a page that does not exist. */
  failure?: Notice & { type: "source" | "reply"; hint: string };
}

export function noProgress(): Progress {
  return { plan: [], spent: {}, elapsedMs: 0, approvals: {} };
}
