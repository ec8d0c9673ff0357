import type { Context } from "hono";
import { getMimeType } from "hono/utils/mime";
import { Refusal } from "./failures.ts";
import type { Service } from "./service.ts";

const OTHER_TYPES: Record<string, string> = {
  md: "text/markdown; charset=utf-8",
  sql: "text/plain; charset=utf-8",
  py: "text/plain; charset=utf-8",
  docx: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
};

function attachment(name: string): string {
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${name.replace(/[^\w.-]/g, "_")}"; filename*=UTF-8''${encoded}`;
}

/** A name is looked up among the run's own in the store, and never on a disk. */
export async function sendFile(c: Context, { agent, conceal }: Service, id: string, name: string): Promise<Response> {
  const content = await agent.runs.file(id, name, conceal);
  if (!content)
    throw new Refusal(404, "unknown_file", "The run has no such file.", "Its result lists them in `files`.");
  return c.body(content as Uint8Array<ArrayBuffer>, 200, {
    "Content-Type": OTHER_TYPES[name.split(".").at(-1) ?? ""] ?? getMimeType(name) ?? "application/octet-stream",
    // With the policy on every reply of the API, this keeps HTML and SVG from running in the page's origin.
    "Content-Disposition": attachment(name.split("/").at(-1) ?? name),
  });
}
