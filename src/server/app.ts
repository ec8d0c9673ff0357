import { isIP } from "node:net";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { describeFailure, Refusal, statusOf } from "./failures.ts";
import { limitBody, requireOwnSite, requireToken, tooLarge } from "./guards.ts";
import { pageRoutes } from "./page.ts";
import { apiRoutes, uploadTooLarge } from "./routes.ts";
import type { Service } from "./service.ts";

const MAX_JSON_BYTES = 1024 * 1024;
/** Room for what a form wraps around its file. */
const FORM_BYTES = 16 * 1024;
const RETRY_AFTER_SECONDS = 10;

export function createApp(service: Service): Hono {
  const { token, host, allowedHosts, maxUploadBytes, conceal, onError } = service;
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
  const limitJson = limitBody(MAX_JSON_BYTES, () => tooLarge(MAX_JSON_BYTES, "Send a long text as an upload."));
  const limitForm = limitBody(maxUploadBytes + FORM_BYTES, () => uploadTooLarge(service));
  for (const { method, path, multipart, status, run } of apiRoutes(service)) {
    app.on(method, `/api${path}`, multipart ? limitForm : limitJson, async (c) => {
      const reply = await run(c);
      return reply instanceof Response ? reply : c.json(conceal(reply), status);
    });
  }

  app.notFound(() => {
    throw new Refusal(404, "unknown_route", "There is no such route.", "GET /api/openapi.json lists them.");
  });
  app.onError((error, c) => {
    const status = statusOf(error);
    if (status >= 500) onError(error);
    if (status === 429 || status === 503) c.header("Retry-After", String(RETRY_AFTER_SECONDS));
    return c.json({ error: conceal(describeFailure(error)) }, status);
  });
  return app;
}
