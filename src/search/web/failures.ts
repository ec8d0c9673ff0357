import { messageOf, SourceError } from "../../core/errors.ts";
import { connectionFault } from "../../core/http.ts";

export function unreachable(what: string): SourceError {
  return new SourceError(
    "unreachable",
    `${what} Check the network or the proxy.`,
    "Check the connection, and set HTTPS_PROXY if you are behind a proxy. To work offline, give your own files, or try the example with --docs examples/docs.",
  );
}

/** A few words on why a request got no response. */
export function faultOf(error: unknown): string {
  return connectionFault(error) ?? messageOf(error);
}

/** Whether a request that got no response may get one at once, as after a dropped connection. */
export function isWorthRepeating(error: unknown): boolean {
  return /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/.test(String((error as NodeJS.ErrnoException | undefined)?.code));
}
