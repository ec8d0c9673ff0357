import { readFile } from "node:fs/promises";
import { Hono } from "hono";
import { etag } from "hono/etag";
import { getMimeType } from "hono/utils/mime";
import { builtFile } from "../core/built-file.ts";

/** Nothing inline, and nothing from another origin. Charts are data: images, as an <img> cannot send the token. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const FILES = { "/": "index.html", "/app.js": "app.js", "/style.css": "style.css", "/icon.svg": "icon.svg" };

/** The web app's own files. They hold no data, so they need no token. */
export function pageRoutes(): Hono {
  const page = new Hono();
  for (const [path, name] of Object.entries(FILES)) {
    page.get(path, etag(), async (c) =>
      c.body(await readFile(builtFile(`web/${name}`), "utf8"), 200, {
        "Content-Type": getMimeType(name) ?? "text/plain",
        "Content-Security-Policy": POLICY,
        "Cache-Control": "no-cache",
      }),
    );
  }
  return page;
}
