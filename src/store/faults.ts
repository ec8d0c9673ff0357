import { messageOf, UratoriError } from "../core/errors.ts";

/** The database or a folder could not be read or written. What was saved before is intact. */
export class StorageError extends UratoriError {}

/** Another process has acquired the run since, so this one may write no more of it. */
export class SupersededError extends UratoriError {
  constructor(id: string) {
    super("superseded", `Another process has taken over run ${id}.`, `See how it goes with: uratori runs show ${id}`);
  }
}

/** Names the cause of a fault met while using `place`. */
export function storageError(cause: unknown, place: string): UratoriError {
  if (cause instanceof UratoriError) return cause;
  const code = String((cause as { code?: unknown } | undefined)?.code);
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT|53100)$/.test(code)) {
    return new StorageError("disk_full", `There is no space left for ${place}.`, "Free some disk space.", { cause });
  }
  const hint = /^SQLITE_(NOTADB|CORRUPT)/.test(code)
    ? "The file is damaged. Move it away, or use another URATORI_HOME."
    : "Check that it can be reached and written, and that there is space for it.";
  return new StorageError("storage", `Could not use ${place}: ${messageOf(cause) || code}`, hint, { cause });
}
