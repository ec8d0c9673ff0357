import { z } from "zod";
import { SourceError } from "../../core/errors.ts";
import type { SourceDocument } from "../../core/passage.ts";
import { documentFromText, readDocument } from "../../readers/document.ts";
import { detectLanguage } from "../../text/script.ts";
import { type WebHit, wideningQueries } from "./client-kit.ts";
import { callService, type ServiceScope } from "./service-call.ts";
import type { Service } from "./services.ts";

const LANGUAGES = ["ja", "en"] as const;
const ARTICLES = 3;

const Hits = z.object({
  query: z.object({ search: z.array(z.object({ title: z.string(), snippet: z.string().default("") })) }),
});
const Parsed = z.object({ parse: z.object({ title: z.string(), text: z.string() }) });
const Extracts = z.object({
  query: z.object({ pages: z.array(z.object({ title: z.string(), extract: z.string().optional() })) }),
});

interface Article {
  site: string;
  title: string;
}

function siteOf({ baseUrl }: Service, lang: string): string {
  return baseUrl.replace("{lang}", lang).replace(/\/w\/api\.php$/, "");
}

function addressOf({ site, title }: Article): string {
  return new URL(
    `${site}/wiki/${encodeURIComponent(title.replaceAll(" ", "_")).replace(/%(2F|3A|2C)/g, decodeURIComponent)}`,
  ).href;
}

function ask<T>(
  site: string,
  parameters: Record<string, string>,
  shape: z.ZodType<T>,
  scope: ServiceScope,
): Promise<T> {
  const query = new URLSearchParams({ format: "json", formatversion: "2", ...parameters });
  return callService({ url: new URL(`${site}/w/api.php?${query}`), shape }, scope);
}

export async function searchWikipedia(query: string, scope: ServiceScope): Promise<WebHit[]> {
  const site = siteOf(scope.service, detectLanguage(query));
  for (const srsearch of wideningQueries(query)) {
    const hits = await ask(site, { action: "query", list: "search", srsearch, srlimit: `${ARTICLES}` }, Hits, scope);
    const found = hits.query.search.map(({ title, snippet }) => ({
      url: addressOf({ site, title }),
      title,
      html: snippet,
    }));
    if (found.length > 0) return found;
  }
  return [];
}

/** The article that an address on this Wikipedia shows, if it is one. */
export function articleAt(url: URL, service: Service): Article | undefined {
  const site = LANGUAGES.map((lang) => siteOf(service, lang)).find((each) => url.href.startsWith(`${each}/wiki/`));
  if (!site || url.search) return undefined;
  const path = url.pathname.slice(url.pathname.indexOf("/wiki/") + "/wiki/".length);
  return {
    site,
    title: (new URLSearchParams(`title=${path.replace(/[+&]/g, encodeURIComponent)}`).get("title") ?? "").replaceAll(
      "_",
      " ",
    ),
  };
}

/** Through the API, which gives the article without the site around it. Only its HTML has the tables. */
export async function readArticle(article: Article, scope: ServiceScope): Promise<SourceDocument> {
  const { site, title } = article;
  const uri = addressOf(article);
  try {
    const parameters = { action: "parse", page: title, prop: "text", redirects: "1", disableeditsection: "1" };
    const { parse } = await ask(site, parameters, Parsed, scope);
    const heading = parse.title.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    const html = `<!doctype html><html><head><title>${heading}</title></head><body><article>${parse.text}</article></body></html>`;
    return await readDocument({
      bytes: Buffer.from(html),
      name: parse.title,
      uri,
      contentType: "text/html; charset=utf-8",
    });
  } catch (error) {
    if (!(error instanceof SourceError) || error.code === "unreachable") throw error;
    const parameters = { action: "query", prop: "extracts", explaintext: "1", redirects: "1", titles: title };
    const [page] = (await ask(site, parameters, Extracts, scope)).query.pages;
    if (!page?.extract) throw error;
    const text = page.extract.replace(
      /^(=+) (.+) =+$/gm,
      (_, marks: string, name: string) => `${"#".repeat(marks.length)} ${name}`,
    );
    return documentFromText({ title: page.title, text: text.replace(/\n+/g, "\n\n"), uri });
  }
}
