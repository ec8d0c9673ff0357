import type { Options } from "../agent/options.ts";
import { UsageError } from "../core/errors.ts";
import type { Budget, RunOptions } from "../core/request.ts";
import { type Limit, limitsOf } from "../runs/limits.ts";
import { isUpload } from "../store/uploads.ts";
import { overBudget, unsandboxedEngine } from "./messages.ts";
import { RequestOptions } from "./routes/schemas.ts";

export function checkBudget(asked: Budget | undefined, server: Options): void {
  for (const [limit, most] of Object.entries(limitsOf(server))) {
    if ((asked?.[limit as Limit] ?? 0) > most) throw overBudget.error(UsageError, { limit, most });
  }
}

/** A request's options as the agent takes them: its uploads beside the server's sources, its limits within the server's. */
export function permitted(asked: RequestOptions, server: Options, inherited: Pick<Options, "docs" | "data">): Options {
  checkBudget(asked.budget, { ...server, depth: asked.depth ?? server.depth });
  if (asked.engine === "python" && server.unsandboxed && server.engine !== "python") {
    throw unsandboxedEngine.error(UsageError, {});
  }
  const joined = <T>(...lists: (T[] | undefined)[]): T[] => [...new Set(lists.flatMap((list) => list ?? []))];
  return {
    ...asked,
    docs: joined(server.docs, inherited.docs, asked.docs),
    data: joined(server.data, inherited.data, asked.data),
    budget: { ...server.budget, ...asked.budget },
  };
}

/** Of a stored run's options, those that a request could have given. */
export function requestable({ docs = [], data = [], ...options }: RunOptions): RequestOptions {
  const allowed = Object.entries(options).filter(([name]) => name in RequestOptions.shape);
  return { ...Object.fromEntries(allowed), docs: docs.filter(isUpload), data: data.filter(isUpload) };
}
