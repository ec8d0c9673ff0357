import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { Refusal } from "./failures.ts";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Digests are compared, so the time taken tells neither the token's length nor how much of a guess was right. */
export function requireToken(token: string): MiddlewareHandler {
  const expected = digest(token);
  return async (c, next) => {
    const given = /^Bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1] ?? "";
    if (timingSafeEqual(digest(given), expected)) return next();
    c.header("WWW-Authenticate", "Bearer");
    const hint = "Send Authorization: Bearer TOKEN, with URATORI_TOKEN or the token in the link printed at start.";
    throw new Refusal(401, "bad_token", given ? "The token is wrong." : "The request has no token.", hint);
  };
}

const parsed = (address: string): URL | undefined => (URL.canParse(address) ? new URL(address) : undefined);

/**
 * Keeps other sites' pages out. One whose own name has been pointed at this machine shows in Host, which is why
 * names must be listed and numeric addresses need not be. Any other shows in Origin.
 */
export function requireOwnSite(names: readonly string[]): MiddlewareHandler {
  const listed = new Set(names.map((name) => parsed(`http://${name}`)?.hostname).filter((name) => name !== undefined));
  const hint = "If that name is yours, start the server with --allow-host NAME.";
  return async (c, next) => {
    const { host, hostname = "" } = parsed(`http://${c.req.header("host") ?? ""}`) ?? {};
    if (hostname !== "localhost" && !isIP(hostname.replace(/^\[|\]$/g, "")) && !listed.has(hostname)) {
      throw new Refusal(403, "bad_host", `This server does not answer to the name "${hostname}".`, hint);
    }
    const origin = c.req.header("origin");
    const from = parsed(origin ?? "");
    // A proxy may rewrite Host, and leave only Origin with the public name.
    if (origin !== undefined && from?.host !== host && !(from?.port === "" && listed.has(from.hostname))) {
      throw new Refusal(403, "bad_origin", `Pages from ${origin} may not use this server.`, hint);
    }
    return next();
  };
}

export function tooLarge(maxBytes: number, hint: string): Refusal {
  const megabytes = Number((maxBytes / 1024 / 1024).toPrecision(3));
  return new Refusal(413, "too_large", `The request is larger than the limit of ${megabytes} MB.`, hint);
}

/** Counts what arrives, so a body that states no length is stopped too. */
export function limitBody(maxSize: number, refusal: () => Refusal): MiddlewareHandler {
  return bodyLimit({
    maxSize,
    onError: () => {
      throw refusal();
    },
  });
}
