import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { RunEvent } from "../../core/event.ts";
import { Result, RunSummary } from "../../core/result.ts";
import { checkBudget, permitted, requestable } from "../permits.ts";
import { publishedEvent, publishedResult } from "../published.ts";
import type { Service } from "../service.ts";
import { json, refusals, takesJson } from "./describe.ts";
import { Accepted, EventHeaders, ListQuery, NewRun, Resumption, RunId, Turn } from "./schemas.ts";

/** Well under the minute after which proxies commonly drop a silent connection. */
const KEEP_ALIVE_MS = 15_000;

/** A run's events after the one numbered `after`, until the run stops, the client leaves or the server does. */
async function streamEvents(c: Context, service: Service, id: string, after: number): Promise<Response> {
  const { agent, streams, onError, keepAliveMs = KEEP_ALIVE_MS } = service;
  // Once the stream has begun, it is too late to say that there is no such run.
  await agent.runs.get(id);
  c.header("X-Accel-Buffering", "no");
  return streamSSE(c, async (stream) => {
    const control = new AbortController();
    const keepAlive = (): Promise<unknown> => stream.write(": keep-alive\n\n");
    const timer = setInterval(keepAlive, keepAliveMs);
    streams.add(control);
    stream.onAbort(() => control.abort());
    try {
      await keepAlive();
      for await (const event of agent.runs.events(id, { after, signal: control.signal })) {
        await stream.writeSSE({ id: String(event.seq), data: JSON.stringify(publishedEvent(event)) });
      }
    } catch (error) {
      onError(error);
    } finally {
      clearInterval(timer);
      streams.delete(control);
    }
  });
}

export function addRunRoutes(api: OpenAPIHono, service: Service): void {
  const { agent, settings, maxQueued } = service;
  const { runs, queue } = agent;

  api.openapi(
    {
      operationId: "startRun",
      method: "post",
      path: "/api/runs",
      middleware: takesJson,
      request: { body: { required: true, ...json(NewRun, "What to do") } },
      responses: {
        202: json(Accepted, "Accepted. From here on it survives a restart"),
        ...refusals(404, 409, 413, 429),
      },
    },
    async (c) => {
      const { workflow, input, options = {} } = c.req.valid("json");
      const inherited = options.after ? await queue.uploadsOf(options.after) : {};
      const id = await queue.submit(workflow, input, { ...permitted(options, settings, inherited), maxQueued });
      return c.json({ id }, 202, { Location: `/api/runs/${id}` });
    },
  );

  api.openapi(
    {
      operationId: "listRuns",
      method: "get",
      path: "/api/runs",
      request: { query: ListQuery },
      responses: { 200: json(z.array(RunSummary), "Runs, newest first"), ...refusals() },
    },
    async (c) => {
      const { q, ...page } = c.req.valid("query");
      return c.json(await runs.list({ ...page, matching: q }), 200);
    },
  );

  api.openapi(
    {
      operationId: "getRun",
      method: "get",
      path: "/api/runs/{id}",
      request: { params: RunId },
      responses: { 200: json(Result, "The result so far"), ...refusals(404) },
    },
    async (c) => c.json(publishedResult(await runs.get(c.req.valid("param").id)), 200),
  );

  api.openapi(
    {
      operationId: "getThread",
      method: "get",
      path: "/api/runs/{id}/thread",
      request: { params: RunId },
      responses: {
        200: json(z.array(Turn), "The run with all that it follows and that follow it, oldest first"),
        ...refusals(404),
      },
    },
    async (c) => {
      const thread = await runs.thread(c.req.valid("param").id);
      return c.json(
        thread.map((turn) => ({ ...turn, options: requestable(turn.options) })),
        200,
      );
    },
  );

  api.openapi(
    {
      operationId: "followRun",
      method: "get",
      path: "/api/runs/{id}/events",
      request: { params: RunId, headers: EventHeaders },
      responses: {
        200: {
          description: "Server-sent events until the run stops. Each one's data is JSON, and its id is its seq",
          content: { "text/event-stream": { schema: RunEvent } },
        },
        ...refusals(404),
      },
    },
    (c) => streamEvents(c, service, c.req.valid("param").id, Number(c.req.valid("header")["last-event-id"] ?? 0)),
  );

  api.openapi(
    {
      operationId: "cancelRun",
      method: "post",
      path: "/api/runs/{id}/cancel",
      request: { params: RunId },
      responses: { 200: json(Result, "The result so far"), ...refusals(404) },
    },
    async (c) => c.json(publishedResult(await runs.cancel(c.req.valid("param").id)), 200),
  );

  api.openapi(
    {
      operationId: "resumeRun",
      method: "post",
      path: "/api/runs/{id}/resume",
      middleware: takesJson,
      request: { params: RunId, body: json(Resumption, "The answer to a paused plan. With none, the run goes on") },
      responses: { 202: json(Accepted, "Back in the queue"), ...refusals(404, 409, 413) },
    },
    async (c) => {
      const answer = c.req.valid("json");
      checkBudget(answer.budget, settings);
      return c.json({ id: await queue.resume(c.req.valid("param").id, answer) }, 202);
    },
  );
}
