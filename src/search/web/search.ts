import { SourceError } from "../../core/errors.ts";
import { reword } from "../../core/messages.ts";
import type { Notice } from "../../core/result.ts";
import { type Paper, RESULTS, type WebHit } from "./client-kit.ts";
import { CLIENTS } from "./clients.ts";
import { publicForm } from "./fetcher.ts";
import { unreachable } from "./messages.ts";
import type { ServiceScope } from "./service-call.ts";
import type { Service } from "./services.ts";

/** The service's copy of a page is only a fallback, and every search's results are journalled. */
const LONGEST_COPY = 20_000;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " " };

export interface SearchResult {
  url: string;
  title: string;
  /** What the service gave of the page. */
  copy: string;
  publishedAt?: string;
  paper?: Paper;
}

interface SearchOutcome {
  results: SearchResult[];
  /** The services that failed before one answered. */
  failures: { service: string; reason: Notice }[];
}

function plain(html: string): string {
  return html
    .replace(/<\/?(span|strong|b|em|i|scp)\b[^>]*>/g, "")
    .replace(/&(#x?)?(\w{1,6});/g, (whole, numeric, name: string) => {
      const code = numeric ? Number.parseInt(name, numeric === "#x" ? 16 : 10) : undefined;
      return code && code <= 0x10ffff ? String.fromCodePoint(code) : (ENTITIES[name] ?? whole);
    });
}

/** Only a date that names its year and day: "3 days ago" is left out. */
function isoDate(date = ""): string | undefined {
  const written = /^\d{4}-\d\d-\d\d/.exec(date)?.[0];
  const spelt = /\d{1,2} [A-Z][a-z]{2} \d{4}|[A-Z][a-z]{2} \d{1,2}, \d{4}/.exec(date)?.[0];
  return written ?? (spelt && new Date(`${spelt} UTC`).toJSON()?.slice(0, 10));
}

/** Cut at the end of a line, so that no figure is left in part. */
function limited(text: string): string {
  return text.length <= LONGEST_COPY
    ? text
    : text.slice(0, LONGEST_COPY).replace(/(?<=[\n。]|\. )[^\n。]{0,2000}$/, "");
}

function tidy(found: readonly WebHit[]): SearchResult[] {
  const results = new Map<string, SearchResult>();
  for (const { url: address, title, text, html = "", date, paper } of found) {
    if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) continue;
    const url = publicForm(new URL(address));
    if (results.has(url)) continue;
    results.set(url, {
      url,
      title: plain(title) || url,
      copy: limited(text ?? plain(html)),
      publishedAt: isoDate(date),
      paper,
    });
  }
  return [...results.values()].slice(0, RESULTS);
}

/** Asks the services in turn until one finds something. Throws when none of them answers. */
export async function searchServices(
  services: readonly Service[],
  query: string,
  scope: Omit<ServiceScope, "service" | "hasFallback">,
): Promise<SearchOutcome> {
  const failed: { service: Service; error: SourceError }[] = [];
  let results: SearchResult[] = [];
  for (const service of services) {
    try {
      results = tidy(await CLIENTS[service.id](query, { ...scope, service, hasFallback: service !== services.at(-1) }));
      if (results.length > 0) break;
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      failed.push({ service, error });
    }
  }
  const failures = failed.map(({ service, error }) => ({ service: service.name, reason: reword(error, "en") }));
  if (failed.length < services.length) return { results, failures };

  const lost = failed.filter(({ error }) => error.code === unreachable.code);
  if (lost.length === 0) throw failed[0]?.error;
  const fault = [...new Set(lost.map(({ error }) => error.values?.fault))].join(", ");
  throw unreachable.error(SourceError, { names: lost.map(({ service }) => service.name), fault });
}
