import { z } from "zod";
import { listOf, RESULTS, type WebHit, wideningQueries, words } from "./client-kit.ts";
import { callService, type ServiceScope } from "./service-call.ts";

const MOST_AUTHORS = 20;

const Work = z.object({
  id: z.string(),
  doi: words,
  title: words,
  publication_date: words,
  is_retracted: z.boolean().nullish(),
  authorships: listOf(z.object({ author: z.object({ display_name: z.string() }) })).catch([]),
  best_oa_location: z.object({ pdf_url: words, landing_page_url: words }).nullish(),
  abstract_inverted_index: z.record(z.string(), z.array(z.number())).nullish(),
});
const Works = z.object({ results: listOf(Work) });

/** OpenAlex gives an abstract as each word with the places where it stands. */
function abstractOf(places: Record<string, number[]>): string {
  return Object.entries(places)
    .flatMap(([word, each]) => each.map((place) => ({ word, place })))
    .sort((a, b) => a.place - b.place)
    .map(({ word }) => word)
    .join(" ");
}

function paperOf(work: z.infer<typeof Work>): WebHit {
  const open = work.best_oa_location;
  return {
    url: work.doi || work.id,
    title: work.title,
    html: abstractOf(work.abstract_inverted_index ?? {}),
    date: work.publication_date,
    paper: {
      authors: work.authorships.slice(0, MOST_AUTHORS).map(({ author }) => author.display_name),
      doi: work.doi.replace(/^https?:\/\/doi\.org\//, "") || undefined,
      retracted: work.is_retracted || undefined,
      fullText: open?.pdf_url || open?.landing_page_url || undefined,
    },
  };
}

export async function searchOpenAlex(query: string, scope: ServiceScope): Promise<WebHit[]> {
  const { baseUrl, key } = scope.service;
  const select = Object.keys(Work.shape).join();
  for (const search of wideningQueries(query)) {
    // Twice as many, since some have neither an abstract nor an open text.
    const parameters = new URLSearchParams({
      search,
      select,
      per_page: `${2 * RESULTS}`,
      ...(key && { api_key: key }),
    });
    const { results } = await callService({ url: new URL(`${baseUrl}/works?${parameters}`), shape: Works }, scope);
    const papers = results.map(paperOf).filter(({ html, paper }) => html || paper?.fullText);
    if (papers.length > 0) return papers;
  }
  return [];
}
