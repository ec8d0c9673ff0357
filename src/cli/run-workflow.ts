import type { WorkflowName } from "../core/choices.ts";
import { UsageError } from "../core/errors.ts";
import { exitCodeOf } from "./exit.ts";
import type { WorkflowFlags } from "./flags.ts";
import { follow, show } from "./follow.ts";
import { readText } from "./input.ts";
import { withAgent } from "./with-agent.ts";

export async function runWorkflow(workflow: WorkflowName, argument: string, flags: WorkflowFlags): Promise<void> {
  const { batch } = flags;
  if (batch === undefined) {
    const input = argument === "-" ? await readText("-") : argument;
    return withAgent(flags, async (agent) => {
      // An unknown id is wrong usage, and not a run that failed.
      if (flags.after) await agent.runs.get(flags.after);
      const result = await follow(agent, agent[workflow](input), flags);
      show(result, flags);
      return exitCodeOf(result.status);
    });
  }
  if (argument) throw new UsageError("two_inputs", "Both an input and --batch were given.", "Use one or the other.");
  const [{ runBatch }, lines] = await Promise.all([import("./batch.ts"), readText(batch)]);
  return withAgent(flags, (agent, { signal }) => runBatch((input) => agent[workflow](input), lines, flags, signal));
}
