import { messageOf, UratoriError, UsageError } from "../core/errors.ts";
import type { Status } from "../core/result.ts";
import { note } from "./terminal.ts";

export const EXIT = { ok: 0, failed: 1, usage: 2, incomplete: 3, interrupted: 130 };

export function exitCodeOf(status: Status): number {
  if (status === "complete") return EXIT.ok;
  if (status === "failed") return EXIT.failed;
  return status === "interrupted" || status === "cancelled" ? EXIT.interrupted : EXIT.incomplete;
}

/** Prints an error with its hint, and gives the exit code. */
export function reportError(error: unknown): number {
  note(`error: ${messageOf(error)}`);
  if (error instanceof UratoriError) note(error.hint);
  else if (error instanceof Error && process.env.URATORI_DEBUG) note(error.stack ?? "");
  else note("Set URATORI_DEBUG=1 to see where this came from.");
  return error instanceof UsageError ? EXIT.usage : EXIT.failed;
}
