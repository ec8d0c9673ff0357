import type { RunnableConfig } from "@langchain/core/runnables";
import type { Graph } from "@langchain/core/runnables/graph";
import type { BaseCheckpointSaver, Command } from "@langchain/langgraph";
import type { Encoders } from "../../core/encoders.ts";
import type { Models } from "../../core/model.ts";
import type { Relevance } from "../../core/relevance.ts";
import type { Env } from "../../core/request.ts";
import type { Deliverable, Result } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import type { Sources, Web } from "../../core/sources.ts";
import type { Toolbox } from "../../tools/tool.ts";

/** The parts that a run works with, put together by the agent. */
export interface Resources {
  models: Models;
  /** Absent when the run has nothing to search. */
  sources: Sources | undefined;
  web: Web;
  encoders: Encoders;
  relevance: Relevance;
  /** The user's own tools and MCP servers. Absent when the run has none, or no use for them. */
  tools?: Toolbox;
  /** Where the analysis engines look up their settings. */
  env?: Env;
}

/** The run that this one follows up. Its evidence is already in this run's ledger. */
export interface EarlierRun {
  result: Result;
  evidence: string[];
  readFile(name: string): Promise<Uint8Array | undefined>;
}

/** What every node is given beside the graph's state. */
export interface Job extends Resources {
  run: RunContext;
  earlier: EarlierRun | undefined;
}

/** The same job, for a sequence of steps that runs beside others. */
export function branchOf(job: Job, name: string): Job {
  return { ...job, run: job.run.branch(name) };
}

/** Whether the run can look for more than it has. */
export function canSearch({ sources, tools }: Resources): boolean {
  return sources !== undefined || tools !== undefined;
}

/** Whether the run has anything to check a text against. */
export function isGrounded({ sources, earlier }: Job): boolean {
  return sources !== undefined || (earlier?.evidence.length ?? 0) > 0;
}

/** What a workflow's last node leaves in the state. The runner adds the gaps, warnings, usage and report files. */
export interface Outcome extends Deliverable {
  /** False when the sources held nothing on the matter. */
  found: boolean;
  /** Which of the run's own files are delivered. */
  files?: { name: string; kind: string }[];
}

/** What the runner needs of a compiled graph. */
export interface CompiledWorkflow {
  invoke(input: object | Command | null, config: RunnableConfig & { durability: "sync" }): Promise<unknown>;
  getGraphAsync(): Promise<Graph>;
}

/** A graph over `WorkflowState`. It starts from `{}` and finds its `Job` in `configurable.job`. */
export interface Workflow {
  compile(options: { checkpointer?: BaseCheckpointSaver; name: string }): CompiledWorkflow;
}
