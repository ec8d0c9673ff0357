import { linkNotFound } from "./messages.ts";
import type { Check, Grounds } from "./types.ts";

const ADDRESS = /(?:(?:https?|ftp|file):\/\/|(?<![\w./])www\.)[!#-&(-;=?-Z\\^_a-z~']{1,2000}/gi;

function trimmed(address: string): string {
  let end = address.length;
  let unopened = address.split(")").length - address.split("(").length;
  while (/[.,;:!?*_']/.test(address[end - 1] ?? "") || (address[end - 1] === ")" && unopened-- > 0)) end--;
  return address.slice(0, end);
}

/** The addresses written out in plain text. */
export function findAddresses(text: string): string[] {
  return (text.match(ADDRESS) ?? []).map(trimmed);
}

/** The text with its addresses blanked out, at the same length: their digits are not figures. */
export function withoutAddresses(text: string): string {
  return text.replace(ADDRESS, (address) => address.slice(trimmed(address).length).padStart(address.length));
}

/** What two spellings of one address share. A fragment or a query is kept, since it could carry invented data. */
export function addressKey(address: string): string {
  const href = URL.canParse(address) ? new URL(address).href : address;
  return href.replace(/^(?:https?:\/\/)?(?:www\.)?|^\.\/|\/$/gi, "");
}

/** Each address must be a source's own, or stand in a source or the request. A tool's echo is no source. */
export function checkLinks(links: readonly string[], { evidence, input, lang, links: allowed = [] }: Grounds): Check {
  if (links.length === 0) return { outcome: "proved", problems: [] };
  const written = [input, ...evidence.map(({ text }) => text)].flatMap(findAddresses);
  const echoed = new Set(evidence.flatMap(({ echo = "" }) => findAddresses(echo)));
  const known = [
    ...allowed,
    ...evidence.map(({ source }) => source.uri),
    ...written.filter((link) => !echoed.has(link)),
  ];
  const keys = new Set(known.map(addressKey));
  const problems = links
    .filter((link) => !keys.has(addressKey(link)))
    .map((address) => linkNotFound.notice(lang, { address }));
  return { outcome: problems.length > 0 ? "refuted" : "proved", problems };
}
