import type { OpenAPIHono } from "@hono/zod-openapi";
import { UsageError } from "../../core/errors.ts";
import { Preview } from "../../core/preview.ts";
import { formatOfName } from "../../readers/file.ts";
import { emptyFile } from "../../readers/messages.ts";
import { limitBody } from "../guards.ts";
import { megabytesOf, tooLarge, unsupportedFile } from "../messages.ts";
import type { Service } from "../service.ts";
import { json, refusals, takesJson } from "./describe.ts";
import { PreviewRequest, Uploaded, UploadForm } from "./schemas.ts";

/** Room for what a form wraps around its file. */
const FORM_BYTES = 16 * 1024;

export function addUploadRoutes(api: OpenAPIHono, { agent: { queue }, maxUploadBytes }: Service): void {
  const overLimit = (file?: string): UsageError =>
    tooLarge.error(UsageError, { megabytes: megabytesOf(maxUploadBytes), file, isUpload: true });

  api.openapi(
    {
      operationId: "upload",
      method: "post",
      path: "/api/uploads",
      middleware: limitBody(maxUploadBytes + FORM_BYTES, overLimit),
      request: { body: { required: true, content: { "multipart/form-data": { schema: UploadForm } } } },
      responses: { 201: json(Uploaded, "Stored, to be named in a run's docs or data"), ...refusals(413, 415) },
    },
    async (c) => {
      const { file } = c.req.valid("form");
      const { name, size } = file;
      if (size > maxUploadBytes) throw overLimit(name);
      if (size === 0) throw emptyFile.error(UsageError, { file: name });
      if (!formatOfName(name) && !/\.parquet$/i.test(name)) throw unsupportedFile.error(UsageError, { file: name });
      return c.json(await queue.upload(name, new Uint8Array(await file.arrayBuffer())), 201);
    },
  );

  api.openapi(
    {
      operationId: "preview",
      method: "post",
      path: "/api/previews",
      middleware: takesJson,
      request: { body: { required: true, ...json(PreviewRequest, "An upload") } },
      responses: { 200: json(Preview, "How a run would read it"), ...refusals(413, 422) },
    },
    async (c) => {
      const { upload, read } = c.req.valid("json");
      return c.json(await queue.preview(upload, read), 200);
    },
  );
}
