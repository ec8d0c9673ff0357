import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { serve, stoppedServer } from "../../../test/support/http.ts";
import { looseRun } from "../../../test/support/run.ts";
import type { SourceDocument } from "../../core/passage.ts";
import { createWeb, type WebOptions } from "./web.ts";

type Page = string | ((response: ServerResponse) => unknown);
const TEXT = "The ferry carried 412,300 passengers.";

async function site(pages: Record<string, Page>) {
  const paths: string[] = [];
  const origin = await serve((request, response) => {
    paths.push(request.url!);
    const page = pages[request.url!];
    if (typeof page === "function") return page(response);
    response.writeHead(page === undefined ? 404 : 200, { "content-type": "text/plain" }).end(page);
  });
  return { origin, paths, env: { URATORI_ALLOW_HOSTS: new URL(origin).host } };
}

const redirect = (location: string) => (response: ServerResponse) => response.writeHead(302, { location }).end();
const textOf = ({ passages }: SourceDocument) => passages.map(({ text }) => text).join("\n");
const read = (url: string, options: Partial<WebOptions>) =>
  createWeb({ search: "none", env: {}, ...options }).read(looseRun().run, url);

test("a page is read with its tables, and fetched once a run whatever its fragment", async () => {
  const html = `<title>Ferry</title><p>${TEXT}</p><table><tr><th>Year<th>Trips<tr><td>2023<td>1,820</table>`;
  const { origin, paths, env } = await site({
    "/a": (response) =>
      response.writeHead(200, { "content-type": "text/html", "content-encoding": "gzip" }).end(gzipSync(html)),
  });
  const [web, { run }] = [createWeb({ search: "none", env }), looseRun()];
  const [page] = await Promise.all([web.read(run, `${origin}/a`), web.read(run, `${origin}/a#table`)]);
  expect(page.passages[0]!.source).toEqual({ uri: `${origin}/a`, title: "Ferry" });
  expect(textOf(page)).toMatch(/412,300[\s\S]*2023 \| 1,820/);
  expect(paths).toEqual(["/robots.txt", "/a"]);
});

test("a download keeps its bytes, and names the address that it ended at", async () => {
  const bytes = Buffer.from([0x96, 0xbc, 0x91, 0x4f, 0x2c, 0x00, 0xff]);
  const { origin, env } = await site({
    "/latest": redirect("/2023.csv"),
    "/2023.csv": (response) => response.end(bytes),
  });
  const download = await createWeb({ search: "none", env }).download(looseRun().run, `${origin}/latest`);
  expect(download).toMatchObject({ url: `${origin}/2023.csv`, bytes });
});

describe("private addresses", () => {
  test("one is read only when the user gave that very address", async () => {
    const { origin, paths } = await site({ "/given": TEXT, "/other": TEXT });
    const userUrls = [`${origin}/given`];
    expect(textOf(await read(`${origin}/given`, { userUrls }))).toBe(TEXT);
    await expect(read(`${origin}/other`, { userUrls })).rejects.toMatchObject({ code: "private_address" });
    expect(paths).toEqual(["/robots.txt", "/given"]);
  });

  test.each(["/page", "/robots.txt"])("a redirect of %s cannot lead to another one", async (path) => {
    const inner = await site({ "/secret": TEXT });
    const { origin } = await site({ [path]: redirect(`${inner.origin}/secret`) });
    const url = `${origin}/page`;
    await expect(read(url, { userUrls: [url] })).rejects.toMatchObject({ code: "private_address" });
    expect(inner.paths).toEqual([]);
  });

  test("a name that resolves to one is refused, and when allowed, is reached at the address that was checked", async () => {
    const { origin, paths } = await site({ "/a": TEXT });
    const url = `${origin.replace("127.0.0.1", "news.test")}/a`;
    const resolve = async () => [{ address: "127.0.0.1", family: 4 }];
    await expect(read(url, { resolve })).rejects.toMatchObject({ code: "private_address" });
    expect(paths).toEqual([]);
    expect(textOf(await read(url, { resolve, env: { URATORI_ALLOW_HOSTS: "news.test" } }))).toBe(TEXT);
  });

  test("a password in the user's address is not kept in the source", async () => {
    const { origin } = await site({ "/a": TEXT });
    const url = `${origin.replace("//", "//me:hunter2@")}/a`;
    expect(JSON.stringify(await read(url, { userUrls: [url] }))).not.toContain("hunter2");
  });
});

describe("robots.txt", () => {
  test("is read once, and holds after a redirect too", async () => {
    const { origin, paths, env } = await site({
      "/robots.txt": "User-agent: uratori\nDisallow: /members\n",
      "/open": TEXT,
      "/moved": redirect("/members/a"),
    });
    const [web, { run }] = [createWeb({ search: "none", env }), looseRun()];
    await web.read(run, `${origin}/open`);
    await expect(web.read(run, `${origin}/moved`)).rejects.toMatchObject({ code: "robots_disallowed" });
    expect(paths).toEqual(["/robots.txt", "/open", "/moved"]);
  });

  test("allows nothing while the server fails to give it", async () => {
    const failing: Page = (response) => response.writeHead(503, { "retry-after": "0" }).end();
    const { origin, paths, env } = await site({ "/robots.txt": failing, "/a": TEXT });
    await expect(read(`${origin}/a`, { env })).rejects.toThrow(/503 for its robots.txt/);
    expect(paths).not.toContain("/a");
  });
});

describe("a struggling site", () => {
  test("that is blank above two requests at once gives every page", async () => {
    let [open, most] = [0, 0];
    const page: Page = async (response) => {
      most = Math.max(most, ++open);
      await sleep(20);
      response.end(open-- > 2 ? "" : TEXT);
    };
    const names = ["/1", "/2", "/3", "/4", "/5", "/6"];
    const { origin, env } = await site(Object.fromEntries(names.map((name) => [name, page])));
    const pages = await Promise.all(names.map((name) => read(origin + name, { env })));
    expect(pages.map(textOf)).toEqual(names.map(() => TEXT));
    expect(most).toBeLessThanOrEqual(2);
  });

  test.each<[string, Page]>([
    ["an empty page", (response) => response.end("<html><body> </body></html>")],
    ["a 429", (response) => response.writeHead(429, { "retry-after": "0" }).end()],
    ["a dropped connection", (response) => response.destroy()],
  ])("is asked again after %s", async (_, failure) => {
    let asked = 0;
    const { origin, env } = await site({
      "/a": (response) => (++asked === 1 && typeof failure === "function" ? failure(response) : response.end(TEXT)),
    });
    expect(textOf(await read(`${origin}/a`, { env }))).toBe(TEXT);
  });
});

test.each<[string, Page, RegExp]>([
  ["is missing", (response) => response.writeHead(404).end(), /HTTP 404/],
  ["redirects to itself", redirect("/a"), /redirects lead nowhere/],
  ["redirects to a file", redirect("file:///notes.txt"), /file: addresses are not fetched/],
  ["is a picture", (response) => response.writeHead(200, { "content-type": "image/png" }).end("x"), /image\/png/],
  [
    "unpacks beyond the cap",
    (response) =>
      response
        .writeHead(200, { "content-type": "text/html", "content-encoding": "gzip" })
        .end(gzipSync(Buffer.alloc(6 << 20, "a"))),
    /limit of 5 MB/,
  ],
])("a page that %s fails with the reason", async (_, page, reason) => {
  const { origin, env } = await site({ "/a": page });
  await expect(read(`${origin}/a`, { env })).rejects.toMatchObject({
    name: "SourceError",
    message: expect.stringMatching(reason),
  });
});

test("an address that cannot be reached names the network and the offline example", async () => {
  const url = `${await stoppedServer()}/a`;
  await expect(read(url, { userUrls: [url] })).rejects.toMatchObject({
    code: "unreachable",
    message: expect.stringMatching(/ECONNREFUSED.*network or the proxy/),
    hint: expect.stringContaining("--docs examples/docs"),
  });
});

test("pages go through the user's proxy, which resolves the names that this machine cannot", async () => {
  const proxy = await site({ "http://news.test/a": TEXT });
  const resolve = () => Promise.reject(Object.assign(new Error("no such host"), { code: "ENOTFOUND" }));
  expect(textOf(await read("http://news.test/a", { resolve, env: { HTTP_PROXY: proxy.origin } }))).toBe(TEXT);
  const env = { HTTP_PROXY: proxy.origin, NO_PROXY: ".test" };
  await expect(read("http://news.test/a", { resolve, env })).rejects.toThrow(/ENOTFOUND/);
  expect(proxy.paths).toEqual(["http://news.test/robots.txt", "http://news.test/a"]);
});

test("the start of a robots.txt that is too long is obeyed", async () => {
  const rules = `User-agent: *\nDisallow: /closed\n${"# padding\n".repeat(150_000)}`;
  const { origin, env } = await site({ "/robots.txt": rules, "/closed": TEXT, "/open": TEXT });
  await expect(read(`${origin}/closed`, { env })).rejects.toMatchObject({ code: "robots_disallowed" });
  expect(textOf(await read(`${origin}/open`, { env }))).toBe(TEXT);
});
