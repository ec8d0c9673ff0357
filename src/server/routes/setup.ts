import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { WORKFLOWS } from "../../core/choices.ts";
import { shapeOf } from "../../workflows/shape.ts";
import type { Service } from "../service.ts";
import { json, refusals } from "./describe.ts";
import { Graph, MOST_UPLOADS, ServerSetup } from "./schemas.ts";

export function addSetupRoutes(api: OpenAPIHono, { setup, maxUploadBytes }: Service): void {
  api.openapi(
    {
      operationId: "getSetup",
      method: "get",
      path: "/api/setup",
      responses: { 200: json(ServerSetup, "The models, sources and limits in use"), ...refusals() },
    },
    (c) => c.json({ ...setup, maxUploadBytes, maxUploads: MOST_UPLOADS }, 200),
  );

  api.openapi(
    {
      operationId: "getGraph",
      method: "get",
      path: "/api/graphs/{workflow}",
      request: { params: z.object({ workflow: z.enum(WORKFLOWS) }) },
      responses: { 200: json(Graph, "A workflow's nodes and edges"), ...refusals() },
    },
    async (c) => c.json(await shapeOf(c.req.valid("param").workflow), 200),
  );
}
