import { SourceError } from "../core/errors.ts";
import type { Link, Passage } from "../core/passage.ts";
import type { Sources, Web } from "../core/sources.ts";
import { termsOf } from "../text/terms.ts";
import { passagesFor } from "./passages.ts";
import { BUILT_IN, nothing, type Tool, type ToolResult, textOf, textParameters } from "./tool.ts";

const HITS = 4;
const MOST_LINKS = 20;
const LONGEST_LINK_TEXT = 80;

/** The pages that a model may read. It names one by id, so it can neither compose an address nor add to one. */
export class Pages {
  readonly #urls: string[] = [];

  /** Gives the links ids, and lists them for a model. */
  offer(links: readonly Link[]): string | undefined {
    const pages = new Map(links.filter(({ url }) => /^https?:/i.test(url)).map(({ url, text }) => [url, text]));
    const lines = [...pages].slice(0, MOST_LINKS).map(([url, text]) => {
      if (!this.#urls.includes(url)) this.#urls.push(url);
      return `P${this.#urls.indexOf(url) + 1}: ${(text || url).replace(/\s+/g, " ").slice(0, LONGEST_LINK_TEXT)}`;
    });
    return lines.length > 0 ? `Pages that ${BUILT_IN.read} can open:\n${lines.join("\n")}` : undefined;
  }

  urlOf(id: string): string | undefined {
    return this.#urls[Number(/^P(\d+)$/i.exec(id)?.[1]) - 1];
  }
}

export function linksTo(passages: readonly Passage[]): Link[] {
  return passages.map(({ source }) => ({ url: source.uri, text: source.title }));
}

function found(passages: readonly Passage[], links: Link[]): ToolResult {
  return { evidence: passages.map((passage) => ({ ...passage, kind: "passage" })), links };
}

function bestFirst(wanted: string, links: readonly Link[]): Link[] {
  const terms = new Set(termsOf(wanted));
  const scored = links.map((link) => ({ link, score: termsOf(link.text).filter((term) => terms.has(term)).length }));
  return scored.sort((a, b) => b.score - a.score).map(({ link }) => link);
}

function failed(error: unknown): ToolResult {
  if (error instanceof SourceError) return nothing(`It failed: ${error.message}`);
  throw error;
}

export function searchTool(sources: Sources): Tool {
  return {
    name: BUILT_IN.search,
    description: "Searches the sources, and gives the best passages.",
    parameters: textParameters({ query: "A few keywords that name the subject in full" }),
    async call(run, args): Promise<ToolResult> {
      const query = textOf(args, "query");
      if (!query) return nothing("Give a query.");
      return sources.search(run, query, HITS).then((hits) => {
        if (hits.length === 0) return nothing("Nothing was found. Try other words, in Japanese or in English.");
        return found(hits, linksTo(hits));
      }, failed);
    },
  };
}

export function readTool(web: Web, pages: Pages): Tool {
  return {
    name: BUILT_IN.read,
    description: "Reads more of a web page that has been listed with an id, and lists the pages that it links to.",
    parameters: textParameters({ id: "The page's id, such as P1", keywords: "What to look for in it" }),
    async call(run, args): Promise<ToolResult> {
      const url = pages.urlOf(textOf(args, "id"));
      if (!url) return nothing("There is no such page. Give an id from a list of pages, never an address.");
      const wanted = textOf(args, "keywords") || run.request.input;
      return web
        .read(run, url)
        .then((page) => found(passagesFor(wanted, page.passages), bestFirst(wanted, page.links)), failed);
    },
  };
}
