import type { ContentfulStatusCode } from "hono/utils/http-status";
import { UratoriError, UsageError } from "../core/errors.ts";

/** A request that the server turns away before the agent sees it. */
export class Refusal extends UratoriError {
  readonly status: ContentfulStatusCode;

  constructor(status: ContentfulStatusCode, code: string, message: string, hint: string) {
    super(code, message, hint);
    this.status = status;
  }
}

const STATUSES: Record<string, ContentfulStatusCode> = {
  unknown_run: 404,
  unknown_workflow: 404,
  run_active: 409,
  run_finished: 409,
  not_paused: 409,
  unfinished_run: 409,
  queue_full: 429,
  storage: 503,
  disk_full: 507,
};

export function statusOf(error: unknown): ContentfulStatusCode {
  if (error instanceof Refusal) return error.status;
  if (!(error instanceof UratoriError)) return 500;
  return STATUSES[error.code] ?? (error instanceof UsageError ? 400 : 500);
}

/** What a client is told. A bug's own message goes to the log alone. */
export function describeFailure(error: unknown): { code: string; message: string; hint: string } {
  if (error instanceof UratoriError) return { code: error.code, message: error.message, hint: error.hint };
  return { code: "internal", message: "The server met an unexpected error.", hint: "Its log has the cause." };
}
