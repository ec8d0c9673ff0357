import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { SourceError } from "../../core/errors.ts";
import { bareHost, isListedHost, isPublicAddress, looksPrivate } from "../../core/hosts.ts";
import { proxyFor } from "../../core/http.ts";
import type { Env } from "../../core/request.ts";
import { notFetched, privateAddress } from "./messages.ts";

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

const systemResolver: Resolver = (hostname) => lookup(hostname, { all: true });

/**
 * Refuses a host on a private network, unless the user gave it or allowed it. Gives the addresses that were checked:
 * connecting to those, and not to the name, keeps a second lookup from giving another answer.
 */
export async function checkAddress(
  url: URL,
  { env, isUsers, resolve = systemResolver }: { env: Env; isUsers: boolean; resolve?: Resolver },
): Promise<LookupAddress[]> {
  if (!/^https?:$/.test(url.protocol)) throw notFetched.error(SourceError, { scheme: url.protocol });
  const isAllowed = isUsers || isListedHost(url, env.URATORI_ALLOW_HOSTS);
  const isProxied = proxyFor(url, env) !== undefined;
  if (isAllowed && isProxied) return [];

  const refusal = privateAddress.error(SourceError, { host: url.host });
  const name = bareHost(url);
  const family = isIP(name);
  if (!isAllowed && looksPrivate(url)) throw refusal;

  const addresses = family
    ? [{ address: name, family }]
    : await resolve(name).catch((error: unknown) => {
        // Behind a proxy, this machine often cannot resolve outside names at all.
        if (isProxied) return [];
        throw error;
      });
  if (!isAllowed && !addresses.every(({ address }) => isPublicAddress(address))) throw refusal;
  return addresses;
}
