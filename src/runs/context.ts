import type { EventBody } from "../core/event.ts";
import type { RunContext } from "../core/run-context.ts";
import type { Steps } from "./steps.ts";

type Shared = Pick<RunContext, "id" | "request" | "signal" | "ledger" | "canGather" | "budgetLeft" | "files">;

/** The context of one scope of a run. Its steps are keyed by the scope and their ordinal in it. */
export function createContext(shared: Shared, steps: Steps, emit: (event: EventBody) => void, scope = ""): RunContext {
  let ordinal = 0;
  const branches = new Map<string, RunContext>();
  return {
    ...shared,
    step: (step, work) => steps.run(step.once ? `once:${step.once}` : `${scope}#${ordinal++}`, step, work),
    branch(name): RunContext {
      if (!scope) return createContext(shared, steps, emit, name);
      // Within a node, a name that is asked for again goes on counting, so that no two steps share a key.
      const branch = branches.get(name) ?? createContext(shared, steps, emit, `${scope}/${name}`);
      branches.set(name, branch);
      return branch;
    },
    emit,
    warn: ({ code, message, values }) => emit({ type: "warning", code, message, values }),
    gap: ({ code, message, values }) => emit({ type: "gap", code, message, values }),
  };
}
