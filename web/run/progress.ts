import type { RunEvent, StepKind } from "../../src/core/event.ts";
import type { Notice, Usage } from "../../src/core/result.ts";

const LATEST_STEPS = 5;

export type EventOf<Type> = Extract<RunEvent, { type: Type }>;

export interface Branch {
  id: string;
  title: string;
  /** Absent while it works. */
  outcome?: { evidence: number; failed: boolean };
}

/** What a run's events add up to. */
export interface Progress {
  seq: number;
  running: boolean;
  setting?: EventOf<"run.started">;
  filesRead?: number;
  plan?: string[];
  /** The nodes at work, by scope. */
  current: Record<string, string>;
  visited: string[];
  branches: Branch[];
  steps: { key: string; kind: StepKind; label: string; done: boolean }[];
  isRetrying?: boolean;
  /** The downloads and long pieces of work that are underway. */
  bars: EventOf<"progress">[];
  /** In the order of the report. */
  sections: EventOf<"section">[];
  verdicts: { seq: number; accepted: boolean; reason: string }[];
  notices: Notice[];
  usage?: Usage;
  /** Time at work up to `lastAt`. Waiting for approval or for a restart does not count. */
  workedMs: number;
  lastAt: number;
}

export const NO_PROGRESS: Progress = {
  seq: 0,
  running: false,
  current: {},
  visited: [],
  branches: [],
  steps: [],
  bars: [],
  sections: [],
  verdicts: [],
  notices: [],
  workedMs: 0,
  lastAt: 0,
};

/** A resumed run reports some branches again. They keep their places. */
function withBranch(branches: Branch[], branch: Branch): Branch[] {
  const index = branches.findIndex(({ id }) => id === branch.id);
  return index < 0 ? [...branches, branch] : branches.with(index, branch);
}

function changesBy(event: RunEvent, now: Progress): Partial<Progress> {
  switch (event.type) {
    case "run.started":
      return { running: true, setting: event, current: {}, steps: now.steps.filter(({ done }) => done) };
    case "run.finished":
      return { running: false, isRetrying: false, bars: [] };
    case "sources.read":
      return { filesRead: event.files, bars: now.bars.filter(({ stage }) => stage !== "read") };
    case "plan":
      return { plan: event.items };
    case "node.started":
      return { current: { ...now.current, [event.scope]: event.node } };
    case "node.finished": {
      const { [event.scope]: _, ...current } = now.current;
      return { current, visited: [...new Set([...now.visited, event.node])] };
    }
    case "branch.started":
      return { branches: withBranch(now.branches, { id: event.branch, title: event.title }) };
    case "branch.finished":
      return { branches: withBranch(now.branches, { id: event.branch, title: event.title, outcome: event }) };
    case "step.started":
      return { steps: [...now.steps, { ...event, done: false }].slice(-LATEST_STEPS) };
    case "step.finished": {
      const steps = now.steps.map((step) => (step.key === event.key ? { ...step, done: true } : step));
      // An encoder's step may end short of its total: it failed, or had only so much time.
      return { steps, isRetrying: false, bars: event.kind === "encoder" ? [] : now.bars };
    }
    case "step.retrying":
      return { isRetrying: true };
    case "progress": {
      const bars = now.bars.filter(({ encoder }) => encoder !== event.encoder);
      if (event.done < event.total) bars.push(event);
      return { bars: bars.sort((a, b) => (a.encoder ?? "").localeCompare(b.encoder ?? "")) };
    }
    case "section": {
      const sections = [...now.sections.filter(({ index }) => index !== event.index), event];
      return { sections: sections.sort((a, b) => a.index - b.index) };
    }
    case "verdict":
      return { verdicts: [...now.verdicts, event] };
    case "warning":
    case "gap":
      return { notices: [...now.notices.filter(({ message }) => message !== event.message), event] };
    case "usage":
      return { usage: event.usage };
    default:
      return {};
  }
}

export function advance(progress: Progress, event: RunEvent): Progress {
  const lastAt = Date.parse(event.at);
  const worked = progress.running && event.type !== "run.started" ? lastAt - progress.lastAt : 0;
  return { ...progress, ...changesBy(event, progress), seq: event.seq, lastAt, workedMs: progress.workedMs + worked };
}
