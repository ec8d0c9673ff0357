// What a client is told of errors, results and events: nothing that says where the server keeps its files.
import { UratoriError } from "../core/errors.ts";
import type { RunEvent } from "../core/event.ts";
import type { Result } from "../core/result.ts";
import { sendableResult } from "../runs/sendable.ts";
import { serverFault } from "./messages.ts";

type Failure = NonNullable<Result["error"]>;

/** Messages for whoever runs the server, which quote its paths or what its programs said. */
const FOR_THE_LOG = new Set(["no_such_path", "no_python", "no_sandbox", "data_not_loaded", "mcp_unreachable"]);

/**
 * An error that was made from a message names no path, and is passed on. Any other may quote the system's own
 * words, so only its code is.
 */
export function publishedError({ code, message, hint, values }: Failure): Failure {
  if (values && !FOR_THE_LOG.has(code)) return { code, message, hint, values };
  const fault = serverFault.error(UratoriError, {});
  return { code, message: fault.message, hint: fault.hint };
}

export function publishedResult(result: Result): Result {
  return { ...sendableResult(result), error: result.error && publishedError(result.error) };
}

/** Why a step failed is in the system's own words too, unless it is a service's reply. */
export function publishedEvent(event: RunEvent): RunEvent {
  const hasOwnFault = event.type === "step.finished" && event.error && event.kind !== "model" && event.kind !== "fetch";
  return hasOwnFault ? { ...event, error: "The step failed." } : event;
}
