import type { Options } from "../agent/options.ts";
import { UsageError } from "../core/errors.ts";
import type { Budget } from "../core/request.ts";
import { type Limit, limitsOf } from "../runs/limits.ts";
import type { RequestOptions } from "./schemas.ts";

export function checkBudget(asked: Budget | undefined, server: Options): void {
  for (const [name, most] of Object.entries(limitsOf(server))) {
    if ((asked?.[name as Limit] ?? 0) <= most) continue;
    const message = `budget.${name} is above this server's limit of ${most}.`;
    throw new UsageError("over_budget", message, "A request may only lower a limit.");
  }
}

/** A request's options as the agent takes them: its uploads beside the server's sources, its limits within the server's. */
export function permitted(asked: RequestOptions, server: Options, inherited: Pick<Options, "docs" | "data">): Options {
  checkBudget(asked.budget, { ...server, depth: asked.depth ?? server.depth });
  if (asked.engine === "python" && server.unsandboxed && server.engine !== "python") {
    const message = "This server may run Python without a sandbox, so a request cannot choose that engine.";
    throw new UsageError("unsandboxed_engine", message, "Leave the engine out.");
  }
  const joined = <T>(...lists: (T[] | undefined)[]): T[] => [...new Set(lists.flatMap((list) => list ?? []))];
  return {
    ...asked,
    docs: joined(server.docs, inherited.docs, asked.docs),
    data: joined(server.data, inherited.data, asked.data),
    budget: { ...server.budget, ...asked.budget },
  };
}
