// The parts that the descriptions of routes have in common.
import { STATUS_CODES } from "node:http";
import type { MiddlewareHandler } from "hono";
import { z } from "zod";
import { UsageError } from "../../core/errors.ts";
import { Result } from "../../core/result.ts";
import { limitBody } from "../guards.ts";
import { megabytesOf, tooLarge } from "../messages.ts";

/** Room for the longest text that can be checked, in a script that takes three bytes a character. */
const MAX_JSON_BYTES = 2 * 1024 * 1024;

const Failure = z.object({ error: Result.shape.error.unwrap() }).meta({ id: "Failure" });

interface Json<Schema> {
  description: string;
  content: { "application/json": { schema: Schema } };
}

export function json<Schema extends z.ZodType>(schema: Schema, description: string): Json<Schema> {
  return { description, content: { "application/json": { schema } } };
}

/** The refusals that any route may give, and these. */
export function refusals(...statuses: number[]): object {
  const all = [400, 401, 403, ...statuses];
  return Object.fromEntries(all.map((status) => [status, json(Failure, STATUS_CODES[status] ?? "")]));
}

/** The body is JSON whatever its Content-Type, which `curl -d` gets wrong. An empty one is `{}`. */
const asJson: MiddlewareHandler = async (c, next) => {
  const body = (await c.req.raw.text()) || "{}";
  c.req.raw = new Request(c.req.url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
    signal: c.req.raw.signal,
  });
  return next();
};

export const takesJson = [
  limitBody(MAX_JSON_BYTES, () =>
    tooLarge.error(UsageError, { megabytes: megabytesOf(MAX_JSON_BYTES), isUpload: false }),
  ),
  asJson,
];
