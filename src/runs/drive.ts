import type { Callbacks } from "@langchain/core/callbacks/manager";
import { Command, INTERRUPT, isInterrupted } from "@langchain/langgraph";
import type { Pause } from "../core/result.ts";
import type { CheckpointChange, Checkpoints } from "../store/checkpoints.ts";
import type { Progress } from "../store/records.ts";
import { apart } from "../tools/tracing.ts";
import type { WorkflowState } from "../workflows/kit/state.ts";
import type { Job } from "../workflows/kit/workflow.ts";
import { loadWorkflow } from "../workflows/load.ts";
import { Checkpointer } from "./checkpointer.ts";

/** A backstop: every loop has a far lower bound of its own. */
const RECURSION_LIMIT = 2000;

interface Drive {
  job: Job;
  checkpoints: Checkpoints;
  save(change: CheckpointChange): Promise<void>;
  approvals: Progress["approvals"];
  callbacks: Callbacks | undefined;
}

type Arrival = { state: WorkflowState } | ({ pausedAt: number } & Pause);

/** Runs the workflow's graph from its last checkpoint, until it ends or asks what the user has not yet answered. */
export async function drive({ job, checkpoints, save, approvals, callbacks }: Drive): Promise<Arrival> {
  const { id, request, signal } = job.run;
  const checkpointer = new Checkpointer(checkpoints, save);
  const graph = (await loadWorkflow(request.workflow)).compile({ checkpointer, name: request.workflow });
  // Only primitive values of `configurable` are copied into traces, and none into checkpoints.
  const config = {
    configurable: { thread_id: id, job },
    runName: `uratori.${request.workflow}`,
    metadata: { uratori_run_id: id },
    durability: "sync",
    recursionLimit: RECURSION_LIMIT,
    signal,
    callbacks,
  } as const;

  for (;;) {
    signal.throwIfAborted();
    const last = await checkpointer.getTuple(config);
    const asked = last?.pendingWrites?.find(([, channel]) => channel === INTERRUPT)?.[2];
    const [question] = (asked ?? []) as { value: Pause }[];
    let input: object | null = last ? null : {};
    if (question) {
      const pausedAt = last?.metadata?.step ?? 0;
      const approval =
        approvals[pausedAt] ?? (Object.values(approvals).some(({ proceed }) => proceed) ? {} : undefined);
      if (!approval) return { pausedAt, ...question.value };
      input = new Command({ resume: { approval } });
    }
    const state = await apart(() => graph.invoke(input, config));
    if (!isInterrupted(state)) return { state: state as WorkflowState };
  }
}
