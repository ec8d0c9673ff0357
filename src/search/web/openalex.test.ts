import { expect, test } from "vitest";
import { agentWith } from "../../../test/support/agent.ts";
import { serve, serveInTurn } from "../../../test/support/http.ts";
import { looseRun } from "../../../test/support/run.ts";
import { collect } from "../../../test/support/runs.ts";
import { createWeb } from "./web.ts";

const KEY = "secret-openalex-key";
const ABSTRACT = "Kelp beds cut the height of the waves by 31% in the bay.";

function work(more: object = {}) {
  const places: Record<string, number[]> = {};
  ABSTRACT.split(" ").forEach((word, at) => {
    places[word] = [...(places[word] ?? []), at];
  });
  return {
    id: "https://openalex.org/W1",
    doi: "https://doi.org/10.5555/kelp",
    title: "<i>Kelp</i> and waves",
    publication_date: "2021-03-04",
    is_retracted: false,
    authorships: [{ author: { display_name: "Coastal Survey Group" } }, { author: {} }],
    best_oa_location: null,
    abstract_inverted_index: places,
    ...more,
  };
}

async function openAlex(replies: Parameters<typeof serveInTurn>, more = {}) {
  const { origin, requests } = await serveInTurn(...replies);
  const env = { OPENALEX_BASE_URL: origin, OPENALEX_API_KEY: KEY, ...more };
  const seen = looseRun();
  const search = (query = "kelp waves") => createWeb({ search: "openalex", env }).search(seen.run, query);
  return { origin, env, requests, search, ...seen };
}

test("a closed paper is its abstract, cited by authors, date and DOI, and one with no text is passed over", async () => {
  const bare = work({ doi: "https://doi.org/10.5555/bare", abstract_inverted_index: null });
  const { search, requests, gaps } = await openAlex([[200, { results: [bare, work()] }]]);
  expect(await search("How do kelp beds, if dense, affect waves?")).toMatchObject([
    {
      source: {
        uri: "https://doi.org/10.5555/kelp",
        title: "Kelp and waves",
        authors: ["Coastal Survey Group"],
        publishedAt: "2021-03-04",
        doi: "10.5555/kelp",
      },
      passages: [{ text: ABSTRACT }],
    },
  ]);
  expect(Object.fromEntries(requests[0]!.url.searchParams)).toMatchObject({
    search: expect.stringMatching(/^kelp beds [\w ]*waves$/),
    api_key: KEY,
  });
  expect(gaps).toEqual([]);
});

test("an open paper is read whole under its DOI, and its abstract stands in when that fails", async () => {
  const site = await serve(({ url }, response) =>
    response.writeHead(url === "/open" ? 200 : 404, { "content-type": "text/plain" }).end("We moored 12 gauges."),
  );
  const at = (name: string) =>
    work({ doi: `https://doi.org/10.5555/${name}`, best_oa_location: { pdf_url: `${site}/${name}` } });
  const { search, gaps } = await openAlex([[200, { results: [at("open"), at("gone")] }]], {
    URATORI_ALLOW_HOSTS: new URL(site).host,
  });
  const [open, gone] = await search();
  expect(open!.passages.map(({ text, source }) => [text, source.doi])).toEqual([
    [ABSTRACT, "10.5555/open"],
    ["We moored 12 gauges.", "10.5555/open"],
  ]);
  expect(gone!.passages).toHaveLength(1);
  expect(gaps).toMatchObject([{ code: "page_unread", message: expect.stringMatching(/abstract was used.*404/) }]);
});

test("asking too fast is waited out, and a spent day's budget stops the run without showing the key", async () => {
  const { search, requests } = await openAlex([
    [403, { error: "Forbidden", message: "Slow down" }, { "retry-after": "0" }],
    [429, { error: `Limit reached for ${KEY}` }, { "x-ratelimit-remaining-usd": "0" }],
  ]);
  await expect(search()).rejects.toMatchObject({ code: "daily_quota", message: expect.not.stringContaining(KEY) });
  expect(requests).toHaveLength(2);
});

test("it needs no key, and auto never chooses it", () => {
  expect(createWeb({ search: "openalex", env: {} }).services).toEqual(["openalex (keyless)"]);
  expect(createWeb({ search: "auto", env: { OPENALEX_API_KEY: KEY } }).services).not.toContain("openalex");
});

test("a report cites a retracted paper as such, and its first event names the address without its password", async () => {
  const { env, origin, requests } = await openAlex([[200, { results: [work({ is_retracted: true })] }]]);
  const agent = agentWith({
    search: "openalex",
    env: { ...env, OPENALEX_BASE_URL: origin.replace("//", "//me:hunter2@") },
  });
  const run = agent.research("By how much do kelp beds cut the height of waves?");
  const result = await run.result;
  expect(result.sources).toMatchObject([{ doi: "10.5555/kelp", retracted: true }]);
  expect(result.text).toMatch(/31%[\s\S]*Coastal Survey Group/);
  expect(result.text).toMatch(/retracted/i);
  expect((await agent.runs.verify(result.id)).findings).toEqual([]);
  const events = await collect(run.events);
  expect(events[0]).toMatchObject({ addresses: { openalex: origin } });
  expect(JSON.stringify([events, result])).not.toMatch(new RegExp(`hunter2|${KEY}`));
  expect(requests[0]!.headers.authorization).toBe(`Basic ${btoa("me:hunter2")}`);
});
