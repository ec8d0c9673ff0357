import { pipeline, type Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { SourceError } from "../../core/errors.ts";
import type { HttpResponse } from "../../core/http.ts";

export const MB = 1024 * 1024;
export const ACCEPTED_ENCODINGS = "gzip, br";

function decoded({ headers, body }: HttpResponse): Readable {
  const encoding = String(headers["content-encoding"]).toLowerCase();
  if (!/^(br|(x-)?gzip|deflate)$/.test(encoding)) return body;
  // An error in either stream reaches the reader through the last.
  return pipeline(body, encoding === "br" ? createBrotliDecompress() : createUnzip(), () => {});
}

/** The body, unpacked. The cap counts unpacked bytes, so a small archive cannot fill the memory. */
export async function readBody(response: HttpResponse, maxBytes: number): Promise<Buffer> {
  const tooLarge = (): SourceError =>
    new SourceError(
      "too_large",
      `It is larger than the limit of ${maxBytes / MB} MB.`,
      "Download it, and give the file.",
    );
  if (Number(response.headers["content-length"]) > maxBytes) {
    response.body.destroy();
    throw tooLarge();
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of decoded(response) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
