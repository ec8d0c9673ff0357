import type { Link } from "../../core/passage.ts";
import { parseDate } from "../../text/dates.ts";
import type { Content } from "../content.ts";
import { decodeText, detectEncoding } from "../encoding.ts";
import { charsetOf, type SourceFile } from "../file.ts";
import { closest, descendantsOf, type Element, textWithin } from "../markup.ts";
import { toContent } from "../parts.ts";
import { shownText, webAddress } from "../spans.ts";
import { keepMainContent } from "./main-content.ts";
import { type Page, parsePage } from "./page.ts";
import { pageParts } from "./parts.ts";

/** The ways in which a page dates itself. A text is as new as its last change, so that comes first. */
const DATINGS = [
  {
    field: /^(?:(?:og:)?article:modified_time|og:updated_time|dateModified|dc(?:terms)?\.modified)$/i,
    linked: /"dateModified"\s*:\s*"([^"]+)"/,
    label: /(?:更新日|Last (?:updated|modified|edited)(?: on)?)\s*[:：]?\s*(.{4,24})/i,
  },
  {
    field:
      /^(?:(?:og:)?article:published_time|datePublished|citation_(?:publication_)?date|dc(?:terms)?\.(?:date|issued)|pub(?:lish)?[-_]?date|date)$/i,
    linked: /"datePublished"\s*:\s*"([^"]+)"/,
    label: /(?:公開日|掲載日|発表日|公表日|Published(?: on)?)\s*[:：]?\s*(.{4,24})/,
  },
];
const LEADING_DATE = /^.{0,16}?(?:日|\d{4}(?:[-/.]\d\d?){2}|[a-z,] \d{4})/;

function lineOf(element: Element | undefined): string {
  return shownText([{ text: textWithin(element).replace(/\s+/g, " ") }]);
}

function fieldOf(root: Element, name: RegExp): string | undefined {
  const field = descendantsOf(root, "meta", "time").find(({ attributes }) =>
    [attributes.name, attributes.property, attributes.itemprop].some((key) => name.test(key ?? "")),
  );
  return field && (field.attributes.content ?? field.attributes.datetime)?.trim();
}

/** Only a date that the page calls its own; one that merely appears in the text may be anything. */
function findDate(root: Element): string | undefined {
  const linkedData = descendantsOf(root, "script")
    .filter(({ attributes }) => attributes.type === "application/ld+json")
    .map(textWithin)
    .join();
  const time = descendantsOf(root, "time").find(
    (each) => each.attributes.pubdate !== undefined || (closest(each, "header") && closest(each, "article")),
  );
  const text = textWithin(descendantsOf(root, "body")[0]);
  const candidates = [
    ...DATINGS.flatMap(({ field, linked }) => [fieldOf(root, field), linked.exec(linkedData)?.[1]]),
    time?.attributes.datetime ?? lineOf(time),
    ...DATINGS.map(({ label }) => LEADING_DATE.exec(label.exec(text)?.[1] ?? "")?.[0]),
  ];
  return candidates
    .map((candidate = "") => /^\d{4}-\d\d(-\d\d)?/.exec(candidate)?.[0] ?? parseDate(candidate)?.iso)
    .find((date) => date !== undefined)
    ?.slice(0, 10);
}

function findLinks({ root, base }: Page): Link[] {
  return descendantsOf(root, "a").flatMap((anchor) => {
    const url = webAddress(anchor.attributes.href?.trim(), base);
    return url ? { url, text: lineOf(anchor) || (descendantsOf(anchor, "img")[0]?.attributes.alt ?? "") } : [];
  });
}

/** The charset comes from the server, else from the page, else from the bytes. */
function encodingOfPage(file: SourceFile): string {
  const head = new TextDecoder().decode(file.bytes.subarray(0, 4096));
  const declared = charsetOf(file) ?? /<(?:meta[^>]+charset|\?xml[^>]+encoding)=["']?([\w-]+)/i.exec(head)?.[1];
  return detectEncoding(file.bytes, declared);
}

export function readHtml(file: SourceFile, encoding = encodingOfPage(file)): Content {
  const page = parsePage(decodeText(file, encoding), file);
  const ownTitle = descendantsOf(page.root, "title").find((each) => !closest(each, "svg"));
  const title = fieldOf(page.root, /^(og:title|citation_title)$/) || lineOf(ownTitle);
  const publishedAt = findDate(page.root);
  const allLinks = findLinks(page);
  keepMainContent(page);
  const content = toContent(pageParts(page));
  // The text's own links come first; a menu or a list of references may still lead to the data.
  return { ...content, title, publishedAt, links: [...(content.links ?? []), ...allLinks] };
}
