import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { UsageError } from "../core/errors.ts";
import { badHost, badOrigin, badToken } from "./messages.ts";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Digests are compared, so the time taken tells neither the token's length nor how much of a guess was right. */
export function requireToken(token: string): MiddlewareHandler {
  const expected = digest(token);
  return async (c, next) => {
    const given = /^Bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1] ?? "";
    if (timingSafeEqual(digest(given), expected)) return next();
    c.header("WWW-Authenticate", "Bearer");
    throw badToken.error(UsageError, { isGiven: given !== "" });
  };
}

const parsed = (address: string): URL | undefined => (URL.canParse(address) ? new URL(address) : undefined);

/**
 * Keeps other sites' pages out. One whose own name has been pointed at this machine shows in Host, which is why
 * names must be listed and numeric addresses need not be. Any other shows in Origin.
 */
export function requireOwnSite(names: readonly string[]): MiddlewareHandler {
  const listed = new Set(names.map((name) => parsed(`http://${name}`)?.hostname).filter((name) => name !== undefined));
  return async (c, next) => {
    const { host, hostname = "" } = parsed(`http://${c.req.header("host") ?? ""}`) ?? {};
    if (hostname !== "localhost" && !isIP(hostname.replace(/^\[|\]$/g, "")) && !listed.has(hostname)) {
      throw badHost.error(UsageError, { name: hostname });
    }
    const origin = c.req.header("origin");
    const from = parsed(origin ?? "");
    // A proxy may rewrite Host, and leave only Origin with the public name.
    if (origin !== undefined && from?.host !== host && !(from?.port === "" && listed.has(from.hostname))) {
      throw badOrigin.error(UsageError, { origin });
    }
    return next();
  };
}

/** Counts what arrives, so a body that states no length is stopped too. */
export function limitBody(maxSize: number, refusal: () => UsageError): MiddlewareHandler {
  return bodyLimit({
    maxSize,
    onError: () => {
      throw refusal();
    },
  });
}
