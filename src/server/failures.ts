import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { SourceError, UratoriError, UsageError } from "../core/errors.ts";
import { badRequest } from "./messages.ts";

const STATUSES: Record<string, ContentfulStatusCode> = {
  bad_token: 401,
  bad_host: 403,
  bad_origin: 403,
  unknown_route: 404,
  unknown_run: 404,
  unknown_file: 404,
  run_active: 409,
  run_finished: 409,
  not_paused: 409,
  unfinished_run: 409,
  too_large: 413,
  unsupported_file: 415,
  queue_full: 429,
  // A request names no path, so this one is among the server's own sources.
  no_such_path: 500,
  storage: 503,
  disk_full: 507,
};

/** Whatever was thrown, as one of our errors. Hono throws its own for a body that it cannot parse. */
export function failureOf(error: Error): UratoriError {
  if (error instanceof UratoriError) return error;
  if (error instanceof HTTPException) return badRequest.error(UsageError, { causes: [error.message] });
  return new UratoriError("internal", error.message, "");
}

export function statusOf(error: UratoriError): ContentfulStatusCode {
  return STATUSES[error.code] ?? (error instanceof UsageError ? 400 : error instanceof SourceError ? 422 : 500);
}
