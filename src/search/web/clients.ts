import { z } from "zod";
import { SourceError } from "../../core/errors.ts";
import { detectLanguage } from "../../text/script.ts";
import { listOf, RESULTS, type WebHit, words } from "./client-kit.ts";
import { enginesFailed, searchFailed } from "./messages.ts";
import { searchOpenAlex } from "./openalex.ts";
import { callService, type ServiceScope } from "./service-call.ts";
import type { ServiceId } from "./services.ts";
import { searchWikipedia } from "./wikipedia.ts";

const LONGEST_QUERY = 400;
const MOST_WORDS = 50;

type SearchClient = (query: string, scope: ServiceScope) => Promise<WebHit[]>;

function shortened(query: string): string {
  return [...query.trim().split(/\s+/).slice(0, MOST_WORDS).join(" ")].slice(0, LONGEST_QUERY).join("");
}

const Tavily = z.object({
  results: listOf(
    z.object({ url: z.string(), title: words, content: words, raw_content: words, published_date: words }),
  ),
});

const tavily: SearchClient = async (query, scope) => {
  const { baseUrl, key } = scope.service;
  const headers: Record<string, string> = key
    ? { authorization: `Bearer ${key}` }
    : { "x-tavily-access-mode": "keyless" };
  const body = {
    query: shortened(query),
    search_depth: "basic",
    max_results: RESULTS,
    include_raw_content: "markdown",
  };
  const { results } = await callService({ url: new URL(`${baseUrl}/search`), headers, body, shape: Tavily }, scope);
  return results.map(({ url, title, content, raw_content, published_date: date }) => ({
    url,
    title,
    text: raw_content || content,
    date,
  }));
};

const BraveResult = z.object({
  url: z.string(),
  title: words,
  description: words,
  page_age: words,
  extra_snippets: z.array(z.string()).catch([]),
});
const Brave = z.object({ web: z.object({ results: listOf(BraveResult) }).nullish(), error: z.never().optional() });

const brave: SearchClient = async (query, scope) => {
  const { baseUrl, key = "" } = scope.service;
  const japanese = detectLanguage(query) === "ja" && { country: "JP", search_lang: "jp" };
  const parameters = new URLSearchParams({
    q: shortened(query),
    count: `${RESULTS}`,
    text_decorations: "false",
    extra_snippets: "true",
    ...japanese,
  });
  const url = new URL(`${baseUrl.replace(/\/res\/v1$/, "")}/res/v1/web/search?${parameters}`);
  const { web } = await callService({ url, headers: { "x-subscription-token": key }, shape: Brave }, scope);
  return (web?.results ?? []).map(({ url, title, description, extra_snippets, page_age: date }) => ({
    url,
    title,
    html: [description, ...extra_snippets].join("\n\n"),
    date,
  }));
};

const Serper = z.object({
  organic: listOf(z.object({ link: z.string(), title: words, snippet: words, date: words })).default([]),
});

const serper: SearchClient = async (query, scope) => {
  const { baseUrl, key = "" } = scope.service;
  const body = { q: shortened(query), num: RESULTS, ...(detectLanguage(query) === "ja" && { gl: "jp", hl: "ja" }) };
  const request = { url: new URL(`${baseUrl}/search`), headers: { "x-api-key": key }, body, shape: Serper };
  const { organic } = await callService(request, scope);
  return organic.map(({ link: url, title, snippet: text, date }) => ({ url, title, text, date }));
};

const Searxng = z.object({
  results: listOf(z.object({ url: z.string(), title: words, content: words, publishedDate: words })),
  unresponsive_engines: z.array(z.unknown()).default([]),
});

const searxng: SearchClient = async (query, scope) => {
  // A word that starts with ! or : is a command to SearXNG, and !! sends the query to another site.
  const q = shortened(query).replace(/(^|\s)[!:]+/g, "$1");
  const parameters = new URLSearchParams({ q, format: "json", language: detectLanguage(query) });
  const url = new URL(`${scope.service.baseUrl.replace(/\/search$/, "")}/search?${parameters}`);
  const { results, unresponsive_engines: engines } = await callService({ url, shape: Searxng }, scope);
  if (results.length === 0 && engines.length > 0) {
    const cause = enginesFailed.notice("en", { engines: engines.map((engine) => [engine].flat().join(": ")) });
    throw searchFailed.error(SourceError, { cause });
  }
  return results.map(({ url, title, content: text, publishedDate: date }) => ({ url, title, text, date }));
};

export const CLIENTS: Record<ServiceId, SearchClient> = {
  tavily,
  brave,
  serper,
  searxng,
  wikipedia: searchWikipedia,
  openalex: searchOpenAlex,
};
