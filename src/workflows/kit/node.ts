import { Command, type LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Claim, Notice } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import { countClaims } from "../../core/standing.ts";
import { sentencesRemoved } from "../grounding/messages.ts";
import type { Job, Outcome } from "./workflow.ts";

interface Notices {
  gaps: Notice[];
  warnings: Notice[];
}

/** Notices travel in the graph's state, so that they survive a resume with the node that raised them. */
function collecting(run: RunContext, notices: Notices): RunContext {
  return {
    ...run,
    branch: (name) => collecting(run.branch(name), notices),
    warn(notice): void {
      notices.warnings.push(notice);
      run.warn(notice);
    },
    gap(notice): void {
      notices.gaps.push(notice);
      run.gap(notice);
    },
  };
}

/** The job of the run that a node or a routing function belongs to. */
export function jobOf(config: LangGraphRunnableConfig): Job {
  return config.configurable?.job as Job;
}

/** Superstep, node and Send: the same after a resume, so the journal's keys are too. */
function placeOf({ metadata = {} }: LangGraphRunnableConfig): { name: string; scope: string } {
  const name = String(metadata.langgraph_node);
  const send = (metadata.langgraph_path as unknown[])[1];
  return { name, scope: `${metadata.langgraph_step}.${name}${typeof send === "number" ? `.${send}` : ""}` };
}

/** Counts are taken from the delivered claims, so that the progress, the report and the result agree. */
function announceClaims(run: RunContext, claims: readonly Claim[]): void {
  if (claims.every(({ checkedBy }) => checkedBy.length === 0)) return;
  const counts = countClaims(claims);
  run.emit({ type: "claims.checked", ...counts });
  if (counts.removed > 0) run.warn(sentencesRemoved.notice(run.request.lang, { count: counts.removed }));
}

/** Makes a graph node of `work`, with a scope of its own for steps, and events around it. */
export function node<Input, Output extends object>(
  work: (input: Input, job: Job) => Promise<Output>,
): (input: Input, config: LangGraphRunnableConfig) => Promise<Output> {
  return async (input, config) => {
    const job = jobOf(config);
    const { name, scope } = placeOf(config);
    const notices: Notices = { gaps: [], warnings: [] };

    job.run.emit({ type: "node.started", node: name, scope });
    const run = collecting(job.run.branch(scope), notices);
    const output = await work(input, { ...job, run });
    const { outcome } = output as { outcome?: Outcome };
    if (outcome) announceClaims(run, outcome.claims);
    job.run.emit({ type: "node.finished", node: name, scope });

    if (!(output instanceof Command)) return { ...output, ...notices };
    output.update = { ...output.update, ...notices };
    return output;
  };
}
