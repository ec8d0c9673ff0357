import { WORKFLOWS, type WorkflowName } from "../core/choices.ts";
import { UsageError } from "../core/errors.ts";
import type { Workflow } from "./kit/workflow.ts";

const GRAPHS: Record<WorkflowName, () => Promise<{ graph: Workflow }>> = {
  research: () => import("./research/graph.ts"),
  analyze: () => import("./analyze/graph.ts"),
  solve: () => import("./solve/graph.ts"),
  write: () => import("./write/graph.ts"),
  ask: () => import("./ask/graph.ts"),
  check: () => import("./check/graph.ts"),
};

/** Loads a workflow's graph when it is first needed. */
export async function loadWorkflow(name: WorkflowName): Promise<Workflow> {
  if (!Object.hasOwn(GRAPHS, name)) {
    throw new UsageError("unknown_workflow", `There is no workflow "${name}".`, `Use one of: ${WORKFLOWS.join(", ")}.`);
  }
  return (await GRAPHS[name]()).graph;
}
