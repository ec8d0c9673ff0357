import { describe, expect, test } from "vitest";
import { sendJson, serve, serveInTurn, stoppedServer } from "../../../test/support/http.ts";
import { looseRun } from "../../../test/support/run.ts";
import type { SearchService } from "../../core/choices.ts";
import { FatalError, SourceError, UsageError } from "../../core/errors.ts";
import { createWeb } from "./web.ts";

type Reply = Parameters<typeof serveInTurn>[number];
const KEY = "secret-search-key";
const NOW = { "retry-after": "0" };
const URL_FOUND = "https://news.example/ferry";
const HITS = {
  tavily: { results: [{ title: "Ferry", url: URL_FOUND, content: "Snippet", raw_content: null }] },
  brave: { query: {}, web: { results: [{ title: "Ferry", url: URL_FOUND, description: "Snippet" }] } },
  serper: { organic: [{ title: "Ferry", link: URL_FOUND, snippet: "Snippet", position: 1 }] },
  searxng: {
    results: [{ title: "Ferry", url: URL_FOUND, content: "Snippet", publishedDate: null }],
    unresponsive_engines: [],
  },
};

async function service(search: SearchService, ...replies: Reply[]) {
  const { origin, requests } = await serveInTurn(...replies);
  const prefix = search.toUpperCase();
  const env = { [`${prefix}_API_KEY`]: KEY, [`${prefix}_BASE_URL`]: origin, SEARXNG_URL: origin };
  const seen = looseRun();
  return { requests, find: (query = "ferry") => createWeb({ search, env }).find(seen.run, query), ...seen };
}

describe("choosing services", () => {
  test.each([
    [{}, ["tavily (keyless)", "wikipedia"]],
    [{ SEARXNG_URL: "http://searx.test" }, ["searxng"]],
    [{ SERPER_API_KEY: KEY, TAVILY_API_KEY: KEY, BRAVE_API_KEY: " " }, ["tavily", "serper"]],
  ])("auto with %j", (env, names) => {
    expect(createWeb({ search: "auto", env }).services).toEqual(names);
  });

  test.each([
    ["tavily", "TAVILY_API_KEY"],
    ["brave", "BRAVE_API_KEY"],
    ["serper", "SERPER_API_KEY"],
    ["searxng", "SEARXNG_URL"],
  ] as const)("%s needs %s", (search, setting) => {
    expect(() => createWeb({ search, env: {} })).toThrow(UsageError);
    expect(() => createWeb({ search, env: {} })).toThrow(setting);
  });
});

describe.each(["tavily", "brave", "serper", "searxng"] as const)("%s", (name) => {
  test("gives its results after two 429s and says that it waited", async () => {
    const { find, events } = await service(name, [429, "Too Many Requests", NOW], [429, {}, NOW], [200, HITS[name]]);
    expect(await find()).toEqual([{ url: URL_FOUND, text: "Ferry" }]);
    expect(events.map(({ type }) => type)).toEqual(["step.retrying", "step.retrying"]);
  });

  test("finding nothing is no failure", async () => {
    const empty = { tavily: { results: [] }, brave: { query: {} }, serper: { organic: [] }, searxng: { results: [] } };
    expect(await (await service(name, [200, empty[name]])).find()).toEqual([]);
  });

  test.each<Reply>([
    [500, { error: "broken" }, NOW],
    [200, "", NOW],
    [200, "<html>Please sign in</html>"],
  ])("HTTP %i with %j is a failure, not an empty result", async (...reply) => {
    await expect((await service(name, reply)).find()).rejects.toMatchObject({
      name: "SourceError",
      code: "search_failed",
    });
  });
});

test("each service is asked in its own dialect", async () => {
  const sent = async (name: keyof typeof HITS, query: string) => {
    const { find, requests } = await service(name, [200, HITS[name]]);
    await find(query);
    const { url, headers, body } = requests[0]!;
    return { path: url.pathname, query: Object.fromEntries(url.searchParams), headers, body };
  };
  expect(await sent("tavily", "x".repeat(2000))).toMatchObject({
    path: "/search",
    headers: { authorization: `Bearer ${KEY}` },
    body: { query: "x".repeat(400), max_results: 5 },
  });
  expect(await sent("brave", "フェリーの乗客")).toMatchObject({
    path: "/res/v1/web/search",
    headers: { "x-subscription-token": KEY },
    query: { q: "フェリーの乗客", search_lang: "jp", country: "JP", extra_snippets: "true" },
  });
  expect((await sent("brave", "a ".repeat(80))).query.q!.split(" ")).toHaveLength(50);
  expect(await sent("serper", "フェリー")).toMatchObject({
    headers: { "x-api-key": KEY },
    body: { q: "フェリー", hl: "ja" },
  });
  expect(await sent("searxng", "!!g ferry & port")).toMatchObject({ query: { q: "g ferry & port", format: "json" } });
});

test.each<[SearchService, string, Reply]>([
  ["tavily", "bad_key", [401, { detail: { error: `Unauthorized: ${KEY}` } }]],
  ["tavily", "no_credit", [432, { detail: { error: "Plan limit" } }]],
  ["tavily", "no_credit", [433, { detail: { error: "Pay-as-you-go limit" } }]],
  [
    "brave",
    "bad_key",
    [422, { type: "ErrorResponse", error: { code: "SUBSCRIPTION_TOKEN_INVALID", detail: "Invalid" } }],
  ],
  ["brave", "no_credit", [429, { type: "ErrorResponse", error: { code: "QUOTA_LIMITED", detail: "Quota" } }]],
  ["serper", "bad_key", [403, { message: "Unauthorized.", statusCode: 403 }]],
  ["serper", "no_credit", [400, { message: "Not enough credits", statusCode: 400 }]],
  ["searxng", "search_refused", [403, "<h1>Forbidden</h1>"]],
])("%s: %s fails the run at once, and names the setting but not the key", async (name, code, reply) => {
  const { find, requests } = await service(name, reply);
  const error = await find().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(FatalError);
  expect(error).toMatchObject({ code, hint: expect.stringContaining(`${name.toUpperCase()}_`) });
  expect(error.message).not.toContain(KEY);
  expect(requests).toHaveLength(1);
});

test("SearXNG with its engines down has failed", async () => {
  const { find } = await service("searxng", [200, { results: [], unresponsive_engines: [["google", "timeout"]] }]);
  await expect(find()).rejects.toThrow(/google: timeout/);
});

test("found pages are read in full; one that cannot be is named, and the service's text stands in", async () => {
  const origin = await serve((request, response) => {
    response.writeHead(request.url === "/full" ? 200 : 404).end("The whole page.");
  });
  const inner = await serveInTurn([200, "Private."]);
  const tavily = await serveInTurn([
    200,
    {
      results: [
        { title: "Full", url: `${origin}/full`, content: "Snippet" },
        {
          title: "Gone",
          url: `${origin}/gone`,
          raw_content: "The copy.",
          published_date: "Tue, 05 Mar 2024 08:00:00 GMT",
        },
        { title: "Inner", url: `${inner.origin}/admin`, content: "" },
        { title: "Script", url: "javascript:alert(1)", content: "Text" },
        { title: "No address" },
      ],
    },
  ]);
  const env = { TAVILY_API_KEY: KEY, TAVILY_BASE_URL: tavily.origin, URATORI_ALLOW_HOSTS: new URL(origin).host };
  const { run, gaps } = looseRun();
  expect(await createWeb({ search: "auto", env }).search(run, "ferry")).toMatchObject([
    { passages: [{ text: "The whole page." }] },
    { passages: [{ text: "The copy.", source: { title: "Gone", publishedAt: "2024-03-05" } }] },
  ]);
  expect(gaps).toMatchObject([
    { code: "page_unread", message: expect.stringMatching(/\/gone .*service's text.*404/) },
    { code: "page_unread", message: expect.stringMatching(/\/admin .*private network/) },
  ]);
  expect(inner.requests).toEqual([]);
});

describe("Wikipedia", () => {
  const ARTICLE =
    "<p>花梨丸は連絡船である。</p><table><tr><th>年</th><th>乗客</th></tr><tr><td>2023</td><td>412,300</td></tr></table>";

  async function wikipedia({ parses = true, matches = (_terms: string): boolean => true } = {}) {
    const asked: URL[] = [];
    const origin = await serve((request, response) => {
      const url = new URL(request.url!, origin);
      asked.push(url);
      const { srsearch, page, titles } = Object.fromEntries(url.searchParams);
      const search = matches(srsearch ?? "") ? [{ title: "花梨丸 (A/B+C)", snippet: "<span>花梨丸</span>" }] : [];
      if (!request.headers["user-agent"]?.match(/^uratori\/\S+ \(.+\)$/)) sendJson(response, 403, {});
      else if (srsearch) sendJson(response, 200, { query: { search } });
      else if (titles)
        sendJson(response, 200, { query: { pages: [{ title: titles, extract: "連絡船。\n== 歴史 ==\n就航した。" }] } });
      else
        sendJson(response, 200, parses ? { parse: { title: page, text: ARTICLE } } : { error: { code: "internal" } });
    });
    return { asked, env: { WIKIPEDIA_BASE_URL: `${origin}/{lang}` } };
  }

  test("is searched in the query's language, by keywords, and its articles keep their tables", async () => {
    const { asked, env } = await wikipedia();
    const [page] = await createWeb({ search: "wikipedia", env }).search(looseRun().run, "花梨丸の乗客は？");
    expect([asked[0]!.pathname, asked[0]!.searchParams.get("srsearch")]).toEqual(["/ja/w/api.php", "花梨丸 乗客"]);
    expect(page!.source.title).toBe("花梨丸 (A/B+C)");
    expect(page!.passages.map(({ text }) => text).join()).toContain("2023 | 412,300");
  });

  test("is asked for any of the words when no article has them all", async () => {
    const { asked, env } = await wikipedia({ matches: (terms) => terms.includes(" OR ") });
    expect(
      await createWeb({ search: "wikipedia", env }).find(looseRun().run, "Who built the Karin ferry?"),
    ).toHaveLength(1);
    expect([asked[1]!.pathname, asked[1]!.searchParams.get("srsearch")]).toEqual([
      "/en/w/api.php",
      "built OR Karin OR ferry",
    ]);
  });

  test("gives plain text when it cannot give HTML", async () => {
    const { env } = await wikipedia({ parses: false });
    const [page] = await createWeb({ search: "wikipedia", env }).search(looseRun().run, "花梨丸");
    expect(page!.passages.at(-1)).toMatchObject({ text: "就航した。", heading: "歴史" });
  });

  test("reports errors inside a 200: a busy one is retried, and another is a failure", async () => {
    const busy: Reply = [200, { error: { code: "ratelimited", info: "Slow down" } }, NOW];
    expect(await (await service("wikipedia", busy, [200, { query: { search: [] } }])).find()).toEqual([]);
    const { find } = await service("wikipedia", [200, { error: { code: "badvalue", info: "Unrecognized value" } }]);
    await expect(find()).rejects.toThrow(/Unrecognized value/);
  });

  test("takes over, with a warning, while Tavily's keyless allowance is spent", async () => {
    const tavily = await serveInTurn([
      429,
      { error: { code: "limit", message: "Keyless limit", retry_after_seconds: 900 } },
    ]);
    const web = createWeb({ search: "auto", env: { ...(await wikipedia()).env, TAVILY_BASE_URL: tavily.origin } });
    const { run, warnings } = looseRun();
    for (const query of ["ferry", "port"]) expect(await web.find(run, query)).toHaveLength(1);
    expect(tavily.requests.map(({ headers }) => [headers["x-tavily-access-mode"], headers.authorization])).toEqual([
      ["keyless", undefined],
    ]);
    expect(warnings[0]!.message).toMatch(/tavily \(keyless\).*Keyless limit/);
  });
});

test("when no service can be reached, the failure names the network, the proxy and the offline example", async () => {
  const origin = await stoppedServer();
  const web = createWeb({ search: "auto", env: { TAVILY_BASE_URL: origin, WIKIPEDIA_BASE_URL: origin } });
  const error = await web.search(looseRun().run, "ferry").catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SourceError);
  expect(error).toMatchObject({
    code: "unreachable",
    message: expect.stringMatching(/tavily.*wikipedia.*network or the proxy/),
    hint: expect.stringContaining("--docs examples/docs"),
  });
});

test("so does a proxy that is down", async () => {
  const env = { SEARXNG_URL: "https://searx.test", HTTPS_PROXY: await stoppedServer() };
  await expect(createWeb({ search: "auto", env }).find(looseRun().run, "ferry")).rejects.toThrow(/ECONNREFUSED.*proxy/);
});
