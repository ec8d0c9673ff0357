import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

const INTRANET_NAME = /^[^.]*\.?$|\.(localhost|local|localdomain|internal|intranet|lan|corp|home|home\.arpa)\.?$/;

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  if (!(parsed instanceof ipaddr.IPv6)) return parsed.range() === "unicast";
  // An IPv6-only network reaches every IPv4 address under this prefix.
  if (parsed.range() === "rfc6052") return isPublicAddress(parsed.toByteArray().slice(12).join("."));
  return parsed.range() === "unicast" && parsed.match(ipaddr.IPv6.parseCIDR("2000::/3"));
}

/** Without the brackets of an IPv6 address. */
export function bareHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

/** Whether the address itself, with no lookup, shows that the host is this machine or on a private network. */
export function looksPrivate(url: URL): boolean {
  const host = bareHost(url);
  return isIP(host) ? !isPublicAddress(host) : INTRANET_NAME.test(host);
}

/** Whether the host is one of the list's names or lies under one, in the manner of NO_PROXY. */
export function isListedHost(url: URL, list: string | undefined): boolean {
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  const names = [url.hostname, `${url.hostname}:${port}`, bareHost(url)];
  return (list?.toLowerCase().match(/[^\s,]+/g) ?? []).some((entry) => {
    const listed = entry.replace(/^\*?\./, "");
    return listed === "*" || names.some((name) => name === listed || name.endsWith(`.${listed}`));
  });
}

/** Whether an address is the service's usual one. Regional hosts, such as eu.api.openai.com, are its own too. */
export function isOwnAddress(address: string, usual: string): boolean {
  return `.${new URL(address).host}`.endsWith(`.${new URL(usual).host}`);
}
