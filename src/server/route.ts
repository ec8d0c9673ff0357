import type { Context } from "hono";
import type { z } from "zod";
import { Refusal } from "./failures.ts";

/** What a route takes, by where it stands in the request. */
interface Inputs<Query, Headers, Body> {
  query?: z.ZodType<Query>;
  headers?: z.ZodType<Headers>;
  body?: z.ZodType<Body>;
}

export interface Description extends Inputs<unknown, unknown, unknown> {
  id: string;
  method: "get" | "post";
  /** Under /api, in Hono's notation. */
  path: string;
  summary: string;
  /** The body is a form with a file, and not JSON. */
  multipart?: boolean;
  status?: 201 | 202;
  reply?: z.ZodType;
  /** The reply's media type, where it is not JSON. */
  replyType?: string;
  /** Statuses beside those that any route may give. */
  refusals?: number[];
}

export interface Route extends Description {
  /** Gives a Response, or else the value to send as JSON. */
  run(c: Context): Promise<unknown>;
}

function badRequest(message: string): Refusal {
  return new Refusal(400, "bad_request", message, "GET /api/openapi.json describes every request.");
}

function validated<T>(schema: z.ZodType<T> | undefined, value: unknown): T {
  if (!schema) return undefined as T;
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const causes = error.issues.slice(0, 5).map(({ path, message }) => [path.join("."), message].filter(Boolean));
  throw badRequest(`Cannot use the request: ${causes.map((cause) => cause.join(": ")).join("; ")}`);
}

async function readBody({ req }: Context, multipart: boolean | undefined): Promise<unknown> {
  try {
    return multipart ? await req.parseBody({ all: true }) : JSON.parse((await req.text()) || "{}");
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw badRequest(`The body is not valid ${multipart ? "multipart/form-data" : "JSON"}.`);
  }
}

/** One description both validates a route's requests and documents it, so the two cannot drift apart. */
export function route<Query, Headers, Body>(
  description: Description & Inputs<Query, Headers, Body>,
  handle: (given: { id: string; query: Query; headers: Headers; body: Body }, c: Context) => Promise<unknown>,
): Route {
  const inputs: Inputs<Query, Headers, Body> = description;
  return {
    ...description,
    async run(c): Promise<unknown> {
      const query = validated(inputs.query, c.req.query());
      const headers = validated(inputs.headers, c.req.header());
      const body = validated(inputs.body, inputs.body && (await readBody(c, description.multipart)));
      return handle({ id: c.req.param("id") ?? "", query, headers, body }, c);
    },
  };
}
