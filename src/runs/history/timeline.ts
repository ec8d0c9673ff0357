import type { RunEvent, StepKind } from "../../core/event.ts";

/** A node of the graph, a step within one, or a point at which the run started or stopped. */
export interface TimelineEntry {
  kind: "run" | "node" | StepKind;
  label: string;
  /** A node's scope, or a step's key among the run's calls. */
  key?: string;
  at: string;
  /** Absent for what never finished. */
  ms?: number;
  error?: string;
}

/** Nodes in the order that they started, each followed by its steps. */
export function timelineOf(events: readonly RunEvent[]): TimelineEntry[] {
  const groups: TimelineEntry[][] = [];
  const nodes = new Map<string, TimelineEntry[]>();
  const steps = new Map<string, TimelineEntry>();

  for (const event of events) {
    const { at } = event;
    if (event.type === "run.started") {
      groups.push([{ kind: "run", label: event.resumed ? "resumed" : "started", at }]);
    } else if (event.type === "run.finished") {
      groups.push([{ kind: "run", label: event.status, at }]);
    } else if (event.type === "node.started") {
      const group: TimelineEntry[] = [{ kind: "node", label: event.node, key: event.scope, at }];
      nodes.set(event.scope, group);
      groups.push(group);
    } else if (event.type === "node.finished") {
      const node = nodes.get(event.scope)?.[0];
      if (node) node.ms = Date.parse(at) - Date.parse(node.at);
    } else if (event.type === "step.started") {
      const step = { kind: event.kind, label: event.label, key: event.key, at };
      steps.set(event.key, step);
      // A step that happens once a run has no node of its own.
      (nodes.get(event.key.replace(/[/#].*/s, "")) ?? groups.at(-1))?.push(step);
    } else if (event.type === "step.finished") {
      Object.assign(steps.get(event.key) ?? {}, { ms: event.ms }, event.error ? { error: event.error } : {});
    }
  }
  return groups.flat();
}
