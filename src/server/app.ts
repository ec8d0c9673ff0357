import { isIP } from "node:net";
import { OpenAPIHono } from "@hono/zod-openapi";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import manifest from "../../package.json" with { type: "json" };
import { UsageError } from "../core/errors.ts";
import { failureOf, statusOf } from "./failures.ts";
import { requireOwnSite, requireToken } from "./guards.ts";
import { badRequest, unknownRoute } from "./messages.ts";
import { pageRoutes } from "./page.ts";
import { publishedError } from "./published.ts";
import { addReportRoutes } from "./routes/reports.ts";
import { addRunRoutes } from "./routes/runs.ts";
import { addSetupRoutes } from "./routes/setup.ts";
import { addUploadRoutes } from "./routes/uploads.ts";
import type { Service } from "./service.ts";

const RETRY_AFTER_SECONDS = 10;
const MOST_CAUSES = 5;

/** One description both validates a route's requests and documents it, so the two cannot drift apart. */
function apiRoutes(service: Service): OpenAPIHono {
  const api = new OpenAPIHono({
    defaultHook: (result): undefined => {
      if (result.success) return;
      const issues = result.error.issues.slice(0, MOST_CAUSES);
      const causes = issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
      throw badRequest.error(UsageError, { causes });
    },
  });
  for (const addRoutes of [addRunRoutes, addReportRoutes, addUploadRoutes, addSetupRoutes]) addRoutes(api, service);

  api.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  api.openAPIRegistry.registerPath({
    operationId: "health",
    method: "get",
    path: "/healthz",
    security: [],
    responses: { 200: { description: "It is serving" } },
  });
  api.doc31("/api/openapi.json", {
    openapi: "3.1.0",
    info: { title: "Uratori", version: manifest.version, description: manifest.description },
    security: [{ token: [] }],
  });
  return api;
}

export function createApp(service: Service): Hono {
  const { token, host, allowedHosts, onError } = service;
  const app = new Hono();

  // Whether to insist on HTTPS is for the proxy that provides it to say.
  app.use(secureHeaders({ strictTransportSecurity: false, xFrameOptions: "DENY" }));
  app.get("/healthz", (c) => c.json({ status: "ok" }));
  app.use(requireOwnSite(isIP(host) || host === "localhost" ? allowedHosts : [host, ...allowedHosts]));
  app.route("/", pageRoutes());

  app.use("/api/*", (c, next) => {
    c.header("Content-Security-Policy", "default-src 'none'; sandbox");
    c.header("Cache-Control", "no-store");
    return next();
  });
  app.use("/api/*", requireToken(token));
  app.route("/", apiRoutes(service));

  app.notFound(() => {
    throw unknownRoute.error(UsageError, {});
  });
  app.onError((error, c) => {
    const failure = failureOf(error);
    const status = statusOf(failure);
    if (status >= 500) onError(error);
    if (status === 429 || status === 503) c.header("Retry-After", String(RETRY_AFTER_SECONDS));
    return c.json({ error: publishedError(failure) }, status);
  });
  return app;
}
