import { readdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { folder } from "../../test/support/files.ts";
import { serve } from "../../test/support/http.ts";
import { pdf } from "../../test/support/pdf.ts";
import { looseRun } from "../../test/support/run.ts";
import { SourceError, UsageError } from "../core/errors.ts";
import type { Doc } from "../core/request.ts";
import type { Web } from "../core/sources.ts";
import { NO_ENCODERS } from "../encoders/encoders.ts";
import { documentFromText } from "../readers/document.ts";
import { checkDocs } from "./docs.ts";
import { Library } from "./library.ts";
import { Collection } from "./local/collection.ts";
import { HybridRelevance } from "./relevance/relevance.ts";
import { createWeb } from "./web/web.ts";

const FERRY = {
  "ferry.md": "# Ferry\n\nThe ferry carried 412,300 passengers.",
  "株.md": "# 市況\n\n株価は480円だった。",
};
const offline = (userUrls: string[] = []) => createWeb({ search: "none", env: {}, userUrls });

const byWords = () => new HybridRelevance(NO_ENCODERS, { hasReader: true });

function libraryIn(home = folder()) {
  const library = new Library(home);
  onTestFinished(() => library.close());
  return library;
}

async function open(docs: Doc[], library = libraryIn(), web = offline()) {
  const seen = looseRun();
  const sources = library.sourcesFor({ docs, web, relevance: byWords() })!;
  await sources.open(seen.run);
  const search = (query: string, top = 10) => sources.search(seen.run, query, top);
  const find = async (query: string) =>
    (await search(query)).map((hit) => decodeURIComponent(basename(hit.source.uri)));
  return { ...seen, sources, search, find, read: seen.events.find((event) => event.type === "sources.read") };
}

const indexIn = (home: string) =>
  join(home, "indexes", readdirSync(join(home, "indexes")).find((name) => name.endsWith(".db"))!);

test("finds English by its stems, figures, and Japanese words of one and two characters", async () => {
  const docs = folder(FERRY);
  const { search, find } = await open([docs]);
  expect(await search("Who carries passengers?")).toMatchObject([
    { source: { uri: pathToFileURL(join(docs, "ferry.md")).href, title: "Ferry" }, locator: "L3" },
  ]);
  for (const query of ["株価", "円", "４８０"]) expect(await find(query)).toEqual(["株.md"]);
  expect(await find("412300")).toEqual(["ferry.md"]);
  expect(await find('NEAR("ferry" OR * : ^-')).toEqual(["ferry.md"]);
  expect(await find("?!")).toEqual([]);
});

test("a long reading reports its progress, also to a run that waits behind it", async () => {
  const [docs, library] = [
    folder({ "a.pdf": pdf([[[72, 72, "Tea"]]]), "b.pdf": pdf([[[72, 72, "Rice"]]]) }),
    libraryIn(),
  ];
  const progressOf = ({ events }: Awaited<ReturnType<typeof open>>) => events.filter(({ type }) => type === "progress");
  const counts = [0, 1, 2].map((done) => ({ type: "progress", stage: "read", done, total: 2 }));
  const both = await Promise.all([open([docs], library), open([docs], library)]);
  expect(both.map(progressOf)).toEqual([counts, counts]);
  expect(progressOf(await open([docs], library))).toEqual([]);
  expect(progressOf(await open([folder(FERRY)]))).toEqual([]);
});

test("reads only what changed since another agent's run, and forgets what was removed", async () => {
  const [docs, home] = [folder({ ...FERRY, "tea.md": "Green tea is steamed." }), folder()];
  expect((await open([docs], libraryIn(home))).read).toMatchObject({ files: 3, changed: 3 });
  expect((await open([docs], libraryIn(home))).read).toMatchObject({ files: 3, changed: 0 });

  writeFileSync(join(docs, "ferry.md"), "# Ferry\n\nThe ferry runs on batteries.");
  rmSync(join(docs, "tea.md"));
  const { read, find } = await open([docs], libraryIn(home));
  expect(read).toMatchObject({ files: 2, changed: 1 });
  expect([await find("batteries"), await find("passengers"), await find("tea")]).toEqual([["ferry.md"], [], []]);
});

test("a search with no open before it sees the files as they are now", async () => {
  const [docs, library] = [folder(FERRY), libraryIn()];
  await open([docs], library);
  writeFileSync(join(docs, "tea.md"), "Green tea is steamed.");
  expect(
    await library.sourcesFor({ docs: [docs], web: offline(), relevance: byWords() })!.search(looseRun().run, "tea", 5),
  ).toHaveLength(1);
});

test("every run names the files that it skipped, and the rest are indexed", async () => {
  const docs = folder({ ...FERRY, "old/broken.pdf": "%PDF-1.7\nnothing more", "empty.txt": "", "photo.png": "x" });
  symlinkSync("nowhere", join(docs, "lost.md"));
  const library = libraryIn();
  for (const { warnings, read, find } of [await open([docs], library), await open([docs], library)]) {
    expect(read).toMatchObject({ files: 2, skipped: 4 });
    expect(warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/lost\.md: it does not exist/),
      expect.stringMatching(/empty\.txt: it /),
      expect.stringMatching(/old.broken\.pdf: \w+/),
      expect.stringMatching(/1 file of a type that cannot be read: photo\.png/),
    ]);
    expect(await find("ferry")).toEqual(["ferry.md"]);
  }
});

test("leaves out hidden folders, packages and earlier reports, and reads a linked file once", async () => {
  const run = "output/01ARZ3NDEKTSV4RRFFQ69G5FAV";
  const others = [".git/a.md", "node_modules/x/README.md", `${run}/report.md`, `${run}/result.json`];
  const docs = folder({ ...FERRY, ...Object.fromEntries(others.map((name) => [name, '"ferry"'])) });
  symlinkSync(docs, join(docs, "loop"));
  const { read, find } = await open([docs, join(docs, "ferry.md")]);
  expect(read).toMatchObject({ files: 2, skipped: 0 });
  expect(await find("ferry")).toEqual(["ferry.md"]);
});

test.each([
  ["is not a database", (bytes: Buffer) => bytes.fill("x")],
  ["is damaged inside", (bytes: Buffer) => bytes.fill("x", 16384)],
  ["is cut short", (bytes: Buffer) => bytes.subarray(0, 20000)],
])("an index that %s is built again", async (_, damage) => {
  const [docs, home, copy] = [folder(FERRY), folder(), folder({ "indexes/.keep": "" })];
  const first = libraryIn(home);
  await open([docs], first);
  await first.close();
  writeFileSync(join(copy, "indexes", basename(indexIn(home))), damage(readFileSync(indexIn(home))));
  expect(await (await open([docs], libraryIn(copy))).find("passengers")).toEqual(["ferry.md"]);
});

test("an index that has long been unused is deleted", async () => {
  const stale = `indexes/${"0".repeat(24)}.db`;
  const home = folder({ [stale]: "" });
  utimesSync(join(home, stale), 0, 0);
  await open([folder(FERRY)], libraryIn(home));
  expect(readdirSync(join(home, "indexes"))).not.toContain(basename(stale));
});

test.each(["on disk", "in memory"])("a large collection is read on threads, into an index %s", async (where) => {
  const filler = "The harbour was calm and the boats lay still.\n\n".repeat(25_000);
  const docs = folder(
    Object.fromEntries(["alder", "birch", "cedar", "damson"].map((tree) => [`${tree}.md`, `${filler}A ${tree}tree.`])),
  );
  const { read, find } = await open([docs], libraryIn(where === "on disk" ? folder() : ":memory:"));
  expect(read).toMatchObject({ files: 4, changed: 4 });
  expect(await find("cedartree")).toEqual(["cedar.md"]);
});

test("files, a page and a given text are searched as one, and a page that fails is a gap", async () => {
  const origin = await serve((request, response) =>
    request.url === "/fares.txt"
      ? response.writeHead(200, { "content-type": "text/plain" }).end("The ferry fare is 900 yen.")
      : response.writeHead(404).end(),
  );
  const urls = [`${origin}/fares.txt`, `${origin}/gone`];
  const { find, gaps } = await open(
    [folder(FERRY), ...urls, { title: "Note", text: "The ferry is blue." }],
    libraryIn(),
    offline(urls),
  );
  expect((await find("ferry fare")).sort()).toEqual(["Note", "fares.txt", "ferry.md"]);
  expect(gaps[0]?.message).toContain(`${origin}/gone`);
  await expect(open(urls.slice(1), libraryIn(), offline(urls))).rejects.toThrow(SourceError);
});

test("a long page that a search found gives only its best passages", async () => {
  const text = Array.from(
    { length: 9 },
    (_, at) => `## Part ${at}\n\nThe ferry ${at === 7 ? "fare rose" : "sailed"}.`,
  ).join("\n\n");
  const page = documentFromText({ title: "Log", text, uri: "https://example.com/log" });
  const web: Web = { ...offline(), services: ["test"], search: async () => [page] };
  const hits = await (await open([folder(FERRY)], libraryIn(), web)).search("ferry fare");
  expect(hits[0]?.text).toBe("The ferry fare rose.");
  expect(hits.map((hit) => hit.source.title).sort()).toEqual(["Ferry", "Log", "Log", "Log"]);
});

test("a page that a search found says what was left out of it, if it is used", async () => {
  const pages = ["The ferry fare is ~~$4~~ $5.", "Bees make ~~wax~~ honey."].map((text, at) =>
    documentFromText({ title: `Page ${at}`, text, uri: `https://example.com/${at}` }),
  );
  const web: Web = { ...offline(), services: ["test"], search: async () => pages };
  const { search, warnings } = await open([folder(FERRY)], libraryIn(), web);
  await search("ferry fare");
  expect(warnings).toMatchObject([{ code: "text_left_out", values: { file: "Page 0" } }]);
});

test("a web search that fails is a gap beside files, and an error alone", async () => {
  const down = new SourceError("unreachable", "No service answered.", "Check the network.");
  const web: Web = { ...offline(), services: ["test"], search: () => Promise.reject(down) };
  const { find, gaps } = await open([folder(FERRY)], libraryIn(), web);
  expect(await find("ferry")).toEqual(["ferry.md"]);
  expect(gaps).toMatchObject([{ message: expect.stringContaining("No service answered.") }]);
  await expect((await open([], libraryIn(), web)).find("ferry")).rejects.toBe(down);
});

test("a path that does not exist is wrong usage", () => {
  const docs = folder();
  expect(() => checkDocs([docs, "https://example.com/a", { title: "a", text: "b" }])).not.toThrow();
  expect(() => checkDocs([join(docs, "missing")])).toThrow(/missing/);
  expect(() => checkDocs(["http://"])).toThrow(UsageError);
});

test("a search made while the files are being opened shares that scan", async () => {
  const scans = vi.spyOn(Collection.prototype, "refresh");
  onTestFinished(() => scans.mockRestore());
  const { run } = looseRun();
  const sources = libraryIn().sourcesFor({ docs: [folder(FERRY)], web: offline(), relevance: byWords() })!;
  const [hits] = await Promise.all([sources.search(run, "ferry", 1), sources.open(run)]);
  expect(hits[0].text).toContain("412,300");
  expect(scans).toHaveBeenCalledOnce();
});

test("files and given texts can be measured, read whole, and opened around a passage", async () => {
  const log = ["Dawn", "Noon", "Dusk", "Night"].map((time) => `## ${time}\n\n${time} sailing.`).join("\n\n");
  const { sources, run, search } = await open([folder({ "log.md": log }), { title: "Note", text: "青い船。" }]);
  const texts = (passages) => passages.map(({ text }) => text);
  expect(await sources.size(run)).toEqual({ documents: 2, passages: 5, bytes: 65 });
  expect(texts(await sources.readAll(run)).join(" ")).toBe(
    "Dawn sailing. Noon sailing. Dusk sailing. Night sailing. 青い船。",
  );
  const [[dawn], [dusk], [note]] = [await search("dawn"), await search("dusk"), await search("青い")];
  expect(texts(await sources.around(run, dawn, 1))).toEqual(["Dawn sailing.", "Noon sailing."]);
  expect(texts(await sources.around(run, dusk, 1))).toEqual(["Noon sailing.", "Dusk sailing.", "Night sailing."]);
  expect(texts(await sources.around(run, note, 1))).toEqual(["青い船。"]);
  expect(await sources.around(run, { ...dawn, text: "Since deleted." }, 1)).toEqual([]);
});

test("what a reader or the scan left out is said in every run, in its language", async () => {
  const docs = folder({ ...FERRY, ".gitignore": "draft.md", "draft.md": "A draft.", "empty.txt": "" });
  const library = libraryIn();
  await open([docs], library);
  const { run, warnings } = looseRun({ lang: "ja" });
  const unread = await library.sourcesFor({ docs: [docs], web: offline(), relevance: byWords() }).open(run);
  expect(unread).toMatchObject([{ code: "file_skipped", message: expect.stringMatching(/empty\.txt を読み飛ばし/) }]);
  expect(warnings).toMatchObject([...unread, { code: "files_ignored", message: expect.stringContaining("除外") }]);
});
