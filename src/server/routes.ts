import { z } from "zod";
import { RunEvent } from "../core/event.ts";
import { LabelledEvidence } from "../core/passage.ts";
import { Result, RunSummary, type WorkflowName } from "../core/result.ts";
import { formatOfName } from "../readers/file.ts";
import { shapeOf } from "../workflows/shape.ts";
import { streamEvents } from "./events.ts";
import { Refusal } from "./failures.ts";
import { sendFile } from "./files.ts";
import { tooLarge } from "./guards.ts";
import { openApiDocument } from "./openapi.ts";
import { checkBudget, permitted } from "./permits.ts";
import { type Route, route } from "./route.ts";
import * as schemas from "./schemas.ts";
import type { Service } from "./service.ts";

export function uploadTooLarge({ maxUploadBytes }: Service): Refusal {
  return tooLarge(maxUploadBytes, "Send a smaller file, or start the server with a larger --max-upload.");
}

function checkUpload({ name, size }: { name: string; size: number }, service: Service): void {
  if (size > service.maxUploadBytes) throw uploadTooLarge(service);
  if (size === 0) throw new Refusal(400, "empty_file", `${name} is empty.`, "Check the file, and send it again.");
  if (formatOfName(name) || /\.parquet$/i.test(name)) return;
  const hint = "Send PDF, Word, PPTX, EML, XLSX, XLS, ODS, CSV, TSV, JSON, Parquet, HTML, Markdown or text.";
  throw new Refusal(415, "unsupported_file", `${name} is of a type that cannot be read.`, hint);
}

function runRoutes(service: Service): Route[] {
  const { agent, settings, maxQueued } = service;
  const { runs, queue } = agent;
  return [
    route(
      {
        id: "startRun",
        method: "post",
        path: "/runs",
        summary: "Accept a run. From here on it survives a restart",
        body: schemas.NewRun,
        status: 202,
        reply: schemas.Accepted,
        refusals: [404, 409, 429],
      },
      async ({ body: { workflow, input, options = {} } }, c) => {
        const inherited = options.after ? await queue.uploadsOf(options.after) : {};
        const id = await queue.submit(workflow, input, { ...permitted(options, settings, inherited), maxQueued });
        c.header("Location", `/api/runs/${id}`);
        return { id };
      },
    ),
    route(
      {
        id: "listRuns",
        method: "get",
        path: "/runs",
        summary: "List runs, newest first",
        query: schemas.ListQuery,
        reply: z.array(RunSummary),
      },
      ({ query: { q, ...page } }) => runs.list({ ...page, matching: q }),
    ),
    route({ id: "getRun", method: "get", path: "/runs/:id", summary: "The result so far", reply: Result }, ({ id }) =>
      runs.get(id),
    ),
    route(
      {
        id: "followRun",
        method: "get",
        path: "/runs/:id/events",
        summary: "Server-sent events until the run stops. Each one's data is JSON, and its id is its seq",
        headers: schemas.EventHeaders,
        reply: RunEvent,
        replyType: "text/event-stream",
      },
      ({ id, headers }, c) => streamEvents(c, service, id, Number(headers["last-event-id"] ?? 0)),
    ),
    route(
      { id: "cancelRun", method: "post", path: "/runs/:id/cancel", summary: "Stop a run", reply: Result },
      ({ id }) => runs.cancel(id),
    ),
    route(
      {
        id: "resumeRun",
        method: "post",
        path: "/runs/:id/resume",
        summary: "Approve, edit or send back a paused plan, or go on with a run that stopped",
        body: schemas.Resumption,
        status: 202,
        reply: schemas.Accepted,
        refusals: [409],
      },
      async ({ id, body }) => {
        checkBudget(body.budget, settings);
        return { id: await queue.resume(id, body) };
      },
    ),
    route(
      {
        id: "getEvidence",
        method: "get",
        path: "/runs/:id/evidence",
        summary: "The passages and tables that the claims cite",
        reply: z.array(LabelledEvidence),
      },
      ({ id }) => runs.evidence(id),
    ),
    route(
      {
        id: "getFile",
        method: "get",
        path: "/runs/:id/files/:name{.+}",
        summary: "One of the result's files, or report.docx",
        replyType: "*/*",
      },
      ({ id }, c) => sendFile(c, service, id, c.req.param("name") ?? ""),
    ),
  ];
}

export function apiRoutes(service: Service): Route[] {
  const { agent, setup, maxUploadBytes } = service;
  const routes: Route[] = [
    ...runRoutes(service),
    route(
      {
        id: "upload",
        method: "post",
        path: "/uploads",
        summary: "Store a file, to name in a run's docs or data",
        body: schemas.UploadForm,
        multipart: true,
        status: 201,
        reply: schemas.Uploaded,
        refusals: [415],
      },
      async ({ body: { file } }) => {
        checkUpload(file, service);
        return agent.queue.upload(file.name, new Uint8Array(await file.arrayBuffer()));
      },
    ),
    route(
      {
        id: "getSetup",
        method: "get",
        path: "/setup",
        summary: "The models, sources and limits in use",
        reply: schemas.ServerSetup,
      },
      async () => ({ ...setup, maxUploadBytes }),
    ),
    route(
      {
        id: "getGraph",
        method: "get",
        path: "/graphs/:workflow",
        summary: "A workflow's nodes and edges",
        reply: schemas.Graph,
      },
      (_, c) => shapeOf(c.req.param("workflow") as WorkflowName),
    ),
    route({ id: "getOpenApi", method: "get", path: "/openapi.json", summary: "This document" }, async (_, c) =>
      c.json(openApiDocument(routes)),
    ),
  ];
  return routes;
}
