import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { SourceError } from "../../core/errors.ts";
import { isListedHost, proxyFor } from "../../core/http.ts";
import type { Env } from "../../core/request.ts";

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

const INTRANET_NAME = /^[^.]*\.?$|\.(localhost|local|localdomain|internal|intranet|lan|corp|home|home\.arpa)\.?$/;

const systemResolver: Resolver = (hostname) => lookup(hostname, { all: true });

function isPublic(address: string): boolean {
  const parsed = ipaddr.process(address);
  if (!(parsed instanceof ipaddr.IPv6)) return parsed.range() === "unicast";
  // An IPv6-only network reaches every IPv4 address under this prefix.
  if (parsed.range() === "rfc6052") return isPublic(parsed.toByteArray().slice(12).join("."));
  return parsed.range() === "unicast" && parsed.match(ipaddr.IPv6.parseCIDR("2000::/3"));
}

/**
 * Refuses a host on a private network, unless the user gave it or allowed it. Gives the addresses that were checked:
 * connecting to those, and not to the name, keeps a second lookup from giving another answer.
 */
export async function checkAddress(
  url: URL,
  { env, isUsers, resolve = systemResolver }: { env: Env; isUsers: boolean; resolve?: Resolver },
): Promise<LookupAddress[]> {
  if (!/^https?:$/.test(url.protocol)) {
    throw new SourceError("bad_address", `${url.protocol} addresses are not fetched.`, "Use an http or https address.");
  }
  const isAllowed = isUsers || isListedHost(url, env.URATORI_ALLOW_HOSTS);
  const isProxied = proxyFor(url, env) !== undefined;
  if (isAllowed && isProxied) return [];

  const refusal = new SourceError(
    "private_address",
    `${url.host} is on a private network, and you did not give this address.`,
    `If it may be read, add ${url.host} to URATORI_ALLOW_HOSTS.`,
  );
  const name = url.hostname.replace(/^\[|\]$/g, "");
  const family = isIP(name);
  if (!isAllowed && !family && INTRANET_NAME.test(name)) throw refusal;

  const addresses = family
    ? [{ address: name, family }]
    : await resolve(name).catch((error: unknown) => {
        // Behind a proxy, this machine often cannot resolve outside names at all.
        if (isProxied) return [];
        throw error;
      });
  if (!isAllowed && !addresses.every(({ address }) => isPublic(address))) throw refusal;
  return addresses;
}
