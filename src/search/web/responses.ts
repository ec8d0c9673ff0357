import { pipeline, type Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { messageOf, SourceError } from "../../core/errors.ts";
import { connectionFault, type HttpResponse } from "../../core/http.ts";
import { downloadTooLarge } from "./messages.ts";

export const MB = 1024 * 1024;
export const ACCEPTED_ENCODINGS = "gzip, br";

function decoded({ headers, body }: HttpResponse): Readable {
  const encoding = String(headers["content-encoding"]).toLowerCase();
  if (!/^(br|(x-)?gzip|deflate)$/.test(encoding)) return body;
  // An error in either stream reaches the reader through the last.
  return pipeline(body, encoding === "br" ? createBrotliDecompress() : createUnzip(), () => {});
}

/**
 * The body, unpacked. The cap counts unpacked bytes, so a small archive cannot fill the memory. A longer body is an
 * error, unless its start will do.
 */
export async function readBody(
  response: HttpResponse,
  maxBytes: number,
  { startWillDo = false } = {},
): Promise<Buffer> {
  const tooLarge = (): SourceError => downloadTooLarge.error(SourceError, { megabytes: maxBytes / MB });
  if (!startWillDo && Number(response.headers["content-length"]) > maxBytes) {
    response.body.destroy();
    throw tooLarge();
  }
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of decoded(response) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size <= maxBytes) continue;
    if (!startWillDo) throw tooLarge();
    // Whole lines only: half a rule would say something else.
    const start = Buffer.concat(chunks, maxBytes);
    return start.subarray(0, start.lastIndexOf("\n") + 1);
  }
  return Buffer.concat(chunks);
}

/** A few words on why a request got no response. */
export function faultOf(error: unknown): string {
  return connectionFault(error) ?? messageOf(error);
}

/** Whether a request that got no response may get one at once, as after a dropped connection. */
export function isWorthRepeating(error: unknown): boolean {
  return /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/.test(String((error as NodeJS.ErrnoException | undefined)?.code));
}
