import { STATUS_CODES } from "node:http";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import type { Description } from "./route.ts";
import { Failure } from "./schemas.ts";

const PARAMETER = /:(\w+)(?:\{.*?\})?/g;

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

function parameters(schema: z.ZodType | undefined, place: "query" | "header"): object[] {
  const { properties = {}, required = [] } = schema ? jsonSchema(schema) : {};
  return Object.entries(properties).map(([name, item]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema: item,
  }));
}

function operation(route: Description): object {
  const { id, path, summary, body, reply, status = 200, replyType = "application/json", refusals = [] } = route;
  const inPath = [...path.matchAll(PARAMETER)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const failures = [400, 401, 403, ...(inPath.length > 0 ? [404] : []), ...(body ? [413] : []), ...refusals];
  const failure = { "application/json": { schema: { $ref: "#/components/schemas/Failure" } } };
  return {
    operationId: id,
    summary,
    parameters: [...inPath, ...parameters(route.query, "query"), ...parameters(route.headers, "header")],
    requestBody: body && {
      required: !body.safeParse({}).success,
      content: { [route.multipart ? "multipart/form-data" : "application/json"]: { schema: jsonSchema(body) } },
    },
    responses: {
      [status]: { description: STATUS_CODES[status], content: { [replyType]: { schema: reply && jsonSchema(reply) } } },
      ...Object.fromEntries(failures.map((code) => [code, { description: STATUS_CODES[code], content: failure }])),
    },
  };
}

export function openApiDocument(routes: readonly Description[]): object {
  const paths: Record<string, object> = {
    "/healthz": { get: { operationId: "health", security: [], responses: { 200: { description: "It is serving" } } } },
  };
  for (const route of routes) {
    const path = `/api${route.path.replace(PARAMETER, "{$1}")}`;
    paths[path] = { ...paths[path], [route.method]: operation(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Uratori", version: manifest.version, description: manifest.description },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: { Failure: jsonSchema(Failure) },
    },
  };
}
