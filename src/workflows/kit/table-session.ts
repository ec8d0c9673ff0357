import { TableSession } from "../../analysis/session.ts";
import type { CompiledWorkflow, Job, Workflow } from "./workflow.ts";

/** The job of a workflow that computes on tables. */
export interface TableJob extends Job {
  session: TableSession;
}

/** Gives a graph's nodes a table session. Its processes end with the invocation, whether it finishes, pauses or fails. */
export function withTableSession(wiring: Workflow): Workflow {
  return {
    compile(options): CompiledWorkflow {
      const compiled: CompiledWorkflow = wiring.compile(options);
      return {
        getGraphAsync: () => compiled.getGraphAsync(),
        async invoke(input, config): Promise<unknown> {
          const job = config.configurable?.job as Job;
          const session = new TableSession(job.run.request, job.env);
          try {
            return await compiled.invoke(input, {
              ...config,
              configurable: { ...config.configurable, job: { ...job, session } },
            });
          } finally {
            await session.close();
          }
        },
      };
    },
  };
}
