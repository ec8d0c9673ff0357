import type { Status } from "../core/result.ts";

/** Whether the run reached its end and has a deliverable. */
export function isDelivered(status: Status): boolean {
  return status === "complete" || status === "partial" || status === "no_evidence";
}

export function isActive(status: Status | undefined): boolean {
  return status === "running" || status === "queued";
}
