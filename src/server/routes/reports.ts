import type { OpenAPIHono } from "@hono/zod-openapi";
import { getMimeType } from "hono/utils/mime";
import { z } from "zod";
import { UsageError } from "../../core/errors.ts";
import { LabelledEvidence } from "../../core/passage.ts";
import { sendable } from "../../runs/sendable.ts";
import { unknownFile } from "../messages.ts";
import type { Service } from "../service.ts";
import { json, refusals } from "./describe.ts";
import { ClaimChanges, RunId } from "./schemas.ts";

const OTHER_TYPES: Record<string, string> = {
  md: "text/markdown; charset=utf-8",
  sql: "text/plain; charset=utf-8",
  py: "text/plain; charset=utf-8",
  docx: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

function attachment(name: string): string {
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${name.replace(/[^\w.-]/g, "_")}"; filename*=UTF-8''${encoded}`;
}

export function addReportRoutes(api: OpenAPIHono, { agent: { runs } }: Service): void {
  api.openapi(
    {
      operationId: "getEvidence",
      method: "get",
      path: "/api/runs/{id}/evidence",
      request: { params: RunId },
      responses: {
        200: json(z.array(LabelledEvidence), "The passages and tables that the claims cite"),
        ...refusals(404),
      },
    },
    async (c) => {
      const { id } = c.req.valid("param");
      const { evidence } = sendable({
        result: await runs.get(id),
        evidence: await runs.evidence(id),
        files: new Map(),
      });
      return c.json([...evidence], 200);
    },
  );

  api.openapi(
    {
      operationId: "getChanges",
      method: "get",
      path: "/api/runs/{id}/changes/{since}",
      request: { params: RunId.extend({ since: z.string().describe("The id of another run") }) },
      responses: { 200: json(ClaimChanges, "How its claims differ from the other run's"), ...refusals(404, 409) },
    },
    async (c) => {
      const { id, since } = c.req.valid("param");
      return c.json((await runs.diff(since, id)).claims, 200);
    },
  );

  // A name may hold slashes, which a path in OpenAPI cannot say.
  api.openAPIRegistry.registerPath({
    operationId: "getFile",
    method: "get",
    path: "/api/runs/{id}/files/{name}",
    request: { params: RunId.extend({ name: z.string() }) },
    responses: { 200: { description: "One of the result's files, or report.docx" }, ...refusals(404) },
  });
  api.get("/api/runs/:id/files/:name{.+}", async (c) => {
    const { id, name } = c.req.param();
    // The name is looked up among the run's own in the store, and never on a disk. A report is for readers with no terminal.
    const content = await runs.file(id, name, { advice: name.endsWith(".json") });
    if (!content) throw unknownFile.error(UsageError, {});
    return c.body(content as Uint8Array<ArrayBuffer>, 200, {
      "Content-Type": OTHER_TYPES[name.split(".").at(-1) ?? ""] ?? getMimeType(name) ?? "application/octet-stream",
      // With the policy on every reply of the API, this keeps HTML and SVG from running in the page's origin.
      "Content-Disposition": attachment(name.split("/").at(-1) ?? name),
    });
  });
}
