import { messageOf } from "../../core/errors.ts";
import type { Run } from "../../runs/runner.ts";
import { note } from "../terminal.ts";

/** A line in the log of a process that works the queue. */
export function log(line: string): void {
  note(`${new Date().toISOString()} ${line}`);
}

export function logError(error: unknown): void {
  log(`error: ${messageOf(error)}`);
}

export async function logRun({ id, result }: Run): Promise<void> {
  log(`${id} taken`);
  const { status, error } = await result;
  log(`${id} ${status}${error ? `: ${error.message}` : ""}`);
}
