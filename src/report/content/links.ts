import type { Citation } from "../../core/result.ts";

/** The address, if a reader may safely follow it. A file: URL with a host would reach another machine's share. */
export function safeUrl(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, host, pathname, href } = new URL(address);
  const isLocalFile = protocol === "file:" && host === "" && !pathname.startsWith("//");
  return isLocalFile || ["http:", "https:", "mailto:"].includes(protocol) ? href : undefined;
}

/** A link to a source that opens it at the cited page, where it is a PDF. */
export function citedUrl(uri: string, locator: Citation["locator"]): string | undefined {
  const url = safeUrl(uri);
  const page = locator?.match(/^pp?\. ?(\d+)/)?.[1];
  return url && page && !url.includes("#") ? `${url}#page=${page}` : url;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The name of the run's file that a relative address would mean. */
export function fileNameOf(address: string): string {
  return decoded(address).replace(/^\.\//, "");
}

/** Where a source is, in brief: its site, or its file's name. */
export function placeOf(uri: string): string | undefined {
  // The server gives its files as local:/NAME, which has a name to show and nothing to link to.
  const url = safeUrl(uri.replace(/^local:/, "file:"));
  if (!url) return undefined;
  const { host, pathname } = new URL(url);
  return host || decoded(pathname.slice(pathname.lastIndexOf("/") + 1));
}
