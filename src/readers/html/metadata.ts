import type { Link } from "../../core/passage.ts";
import { parseDate } from "../../text/dates.ts";
import { attribute, inlineText, select } from "./dom.ts";

const DATE_FIELDS =
  /^(?:(?:og:)?article:published_time|datePublished|citation_(?:publication_)?date|dc(?:terms)?\.(?:date|issued)|pub(?:lish)?[-_]?date|date)$/i;
const DATE_LABEL =
  /(?:公開日|掲載日|発表日|公表日|Published(?: on)?)\s*[:：]?\s*(.{0,16}?(?:日|\d{4}(?:[-/.]\d\d?){2}|, \d{4}))/;

function metaContent(document: Document, name: RegExp): string | undefined {
  const meta = select(document, "meta").find((element) =>
    ["name", "property", "itemprop"].some((key) => name.test(attribute(element, key))),
  );
  return meta && attribute(meta, "content").trim();
}

export function findTitle(document: Document): string | undefined {
  const title = document.querySelector("head > title, html > title") ?? document.querySelector("title");
  return metaContent(document, /^(og:title|citation_title)$/) || (title ? inlineText(title) : undefined);
}

/** Only a date that the page calls its own; one that merely appears in the text may be anything. */
export function findPublicationDate(document: Document): string | undefined {
  const linkedData = select(document, 'script[type="application/ld+json"]').map((script) => script.textContent);
  const time = document.querySelector("time[itemprop=datePublished], time[pubdate], article header time");
  const candidates = [
    metaContent(document, DATE_FIELDS),
    /"datePublished"\s*:\s*"([^"]+)"/.exec(linkedData.join())?.[1],
    time ? attribute(time, "datetime") || inlineText(time) : undefined,
    DATE_LABEL.exec(document.querySelector("body")?.textContent ?? "")?.[1],
  ];
  return candidates
    .map((text = "") => /^\d{4}-\d\d(-\d\d)?/.exec(text)?.[0] ?? parseDate(text)?.iso)
    .find((date) => date !== undefined)
    ?.slice(0, 10);
}

function resolve(address: string, base: string): URL | undefined {
  return URL.canParse(address, base) ? new URL(address, base) : undefined;
}

/** The web addresses that the page links to, made absolute. */
export function findLinks(document: Document, uri: string): Link[] {
  const base = resolve(document.querySelector("base")?.getAttribute("href") ?? "", uri)?.href ?? uri;
  return select(document, "a").flatMap((anchor) => {
    const href = attribute(anchor, "href").trim();
    const url = href && !href.startsWith("#") ? resolve(href, base) : undefined;
    if (!url || !/^https?:$/.test(url.protocol)) return [];
    url.hash = "";
    const picture = anchor.querySelector("img");
    return { url: url.href, text: inlineText(anchor) || (picture ? attribute(picture, "alt") : "") };
  });
}
