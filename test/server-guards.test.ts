import { once } from "node:events";
import { rmSync } from "node:fs";
import { request } from "node:http";
import { expect, test } from "vitest";
import { FUNICULAR, QUESTION } from "./support/agent.ts";
import { SALES, TOTALS } from "./support/analysis.ts";
import { folder } from "./support/files.ts";
import { funicularFiles, served, TOKEN } from "./support/server.ts";

const research = (options: object) => ({ workflow: "research", input: QUESTION, options });
const refusal = async (response: Response) => [response.status, (await response.json()).error.code];

/** The status of a request to our own server with other headers, such as a Host, which fetch would not send. */
async function statusWith(origin: string, headers: Record<string, string>, path = "/api/runs") {
  const sent = request(origin + path, { headers: { authorization: `Bearer ${TOKEN}`, ...headers } }).end();
  const [response] = await once(sent, "response");
  return response.resume().statusCode;
}

test("every route of the API needs the token, in the header", async () => {
  const { origin, json, api } = await served();
  const { paths } = await json("openapi.json");
  for (const [path, methods] of Object.entries<object>(paths).filter(([path]) => path.startsWith("/api"))) {
    for (const method of Object.keys(methods)) {
      expect((await fetch(`${origin}${path}?token=${TOKEN}`, { method })).status, path).toBe(401);
    }
  }
  for (const authorization of ["Bearer wrong", `Bearer ${TOKEN}x`, "Bearer test", TOKEN, `Basic ${TOKEN}`]) {
    expect(await refusal(await api("runs", { headers: { authorization } }))).toEqual([401, "bad_token"]);
  }
  expect((await fetch(`${origin}/healthz`)).status).toBe(200);
  expect(await refusal(await api("nothing"))).toEqual([404, "unknown_route"]);
});

test("answers only to its own names, and to pages of its own origin", async () => {
  const { origin } = await served({}, { allowedHosts: ["Uratori.example"] });
  for (const host of ["localhost:1", "[::1]:1", "uratori.example:8443"]) {
    expect(await statusWith(origin, { host }), host).toBe(200);
  }
  for (const host of ["other.example", "localhost.other.example", "127.0.0.1.other.example"]) {
    expect([await statusWith(origin, { host }), await statusWith(origin, { host }, "/")], host).toEqual([403, 403]);
  }
  for (const own of [origin, "https://uratori.example"]) expect(await statusWith(origin, { origin: own })).toBe(200);
  for (const other of ["https://other.example", "null", "http://127.0.0.1:1", "http://127.0.0.1"]) {
    expect(await statusWith(origin, { origin: other }), other).toBe(403);
  }
});

test("a request chooses no path, address, model, command or sandbox", async () => {
  const { post, json, origin } = await served({ docs: FUNICULAR });
  const place = folder({ "private.md": "private" });
  for (const options of [
    { docs: [place] },
    { docs: [origin] },
    { docs: [{ title: "a", text: "b" }] },
    { data: [`upload:${"0".repeat(32)}/../private.md`] },
    { out: place },
    { home: place },
    { model: "openai/other" },
    { roles: { judge: "none" } },
    { search: "none" },
    { env: { OPENAI_BASE_URL: origin } },
    { mcpServers: { own: { command: "true" } } },
    { unsandboxed: true },
    { maxQueued: 10_000 },
  ]) {
    expect(await refusal(await post("runs", research(options))), JSON.stringify(options)).toEqual([400, "bad_request"]);
  }
  const unknown = research({ docs: [`upload:${"0".repeat(32)}/a.md`] });
  expect(await refusal(await post("runs", unknown))).toEqual([400, "unknown_upload"]);
  expect(await json("runs")).toEqual([]);
});

test("Python cannot be chosen where it might run without a sandbox", async () => {
  const { post } = await served({ docs: FUNICULAR, unsandboxed: true });
  expect(await refusal(await post("runs", research({ engine: "python" })))).toEqual([400, "unsandboxed_engine"]);
});

test("a budget may only be lowered, at the start or on resuming", async () => {
  const { post, submit } = await served({ docs: FUNICULAR, budget: { maxCalls: 20 } }, { idle: true });
  const id = await submit({ budget: { maxCalls: 20 } });
  for (const budget of [{ maxCalls: 21 }, { timeoutSeconds: 1e6 }]) {
    expect(await refusal(await post("runs", research({ budget })))).toEqual([400, "over_budget"]);
    expect(await refusal(await post(`runs/${id}/resume`, { budget }))).toEqual([400, "over_budget"]);
  }
});

test("a bad body gets 400 with its cause, and a large one 413 whether or not it states its length", async () => {
  const { api, post } = await served({ docs: FUNICULAR });
  for (const body of ["{", "", "null", "[]", '{"workflow":"research","input":" "}']) {
    expect(await refusal(await api("runs", { method: "POST", body })), body).toEqual([400, "bad_request"]);
  }
  expect((await (await post("runs", research({ rounds: 0 }))).json()).error.message).toContain("options.rounds");
  const long = await (await post("runs", { workflow: "check", input: "語".repeat(500_001) })).json();
  expect(long.error).toMatchObject({ code: "input_too_long", values: { length: 500_001, most: 500_000 } });
  const nested = await post("runs", { workflow: "check", input: `${">".repeat(2000)} a` });
  expect(await refusal(nested)).toEqual([400, "text_too_intricate"]);
  const large = { workflow: "ask", input: "a".repeat(2_200_000) };
  expect(await refusal(await post("runs", large))).toEqual([413, "too_large"]);
  const chunked = { method: "POST", body: new Blob([JSON.stringify(large)]).stream(), duplex: "half" };
  expect(await refusal(await api("runs", chunked))).toEqual([413, "too_large"]);
});

test("uploads are capped, must be readable, and keep only their names", async () => {
  const { upload, post } = await served({}, { maxUploadBytes: 1000 });
  expect((await upload("a.txt", "a".repeat(1000))).status).toBe(201);
  expect(await refusal(await upload("a.txt", "a".repeat(1001)))).toEqual([413, "too_large"]);
  expect(await refusal(await upload("a.txt", "a".repeat(100_000)))).toEqual([413, "too_large"]);
  expect(await refusal(await upload("a.txt", ""))).toEqual([400, "empty_file"]);
  expect(await refusal(await upload("a.exe", "a"))).toEqual([415, "unsupported_file"]);
  expect(await refusal(await post("uploads", { file: "a" }))).toEqual([400, "bad_request"]);
  expect(await (await upload("../../売上.csv", "a")).json()).toMatchObject({ name: "売上.csv", size: 1 });
});

test("a full queue says when to try again, and takes runs once there is room", async () => {
  const { post, submit } = await served({ docs: FUNICULAR }, { maxQueued: 1, idle: true });
  const id = await submit();
  const refused = await post("runs", research({}));
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  expect(await refusal(refused)).toEqual([429, "queue_full"]);
  await post(`runs/${id}/cancel`);
  await submit();
});

test("only a run's own files are served, as downloads that cannot run", async () => {
  const { api, upload, submit, reaches } = await served({ docs: FUNICULAR });
  const data = [(await (await upload("sales.csv", SALES)).json()).id];
  const { id, files } = await reaches(await submit({ data, sql: TOTALS }, "analyze", "Sales by region"), "complete");
  expect(files.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["html", "svg", "csv"]));
  for (const { name } of [...files, { name: "report.docx" }]) {
    const { status, headers } = await api(`runs/${id}/files/${encodeURIComponent(name)}`);
    expect(status, name).toBe(200);
    expect(headers.get("content-disposition")).toMatch(/^attachment;/);
    expect(headers.get("content-security-policy")).toBe("default-src 'none'; sandbox");
    expect(headers.get("x-content-type-options")).toBe("nosniff");
  }
  const other = (await reaches(await submit(), "complete")).id;
  for (const path of [
    `${other}/files/${files.at(-1)!.name}`,
    `${id}/files/tables/handover.json`,
    `${id}/files/..%2Fa`,
  ]) {
    expect(await refusal(await api(`runs/${path}`)), path).toEqual([404, "unknown_file"]);
  }
});

test("no reply or file shows a folder of the server", async () => {
  const root = `${folder({ ...Object.fromEntries(Object.entries(funicularFiles()).map(([name, text]) => [`Secret place/docs/${name}`, text])), "Secret place/docs/broken.pdf": "not a PDF" })}/Secret place`;
  const { api, upload, submit, reaches } = await served({
    docs: [`${root}/docs`],
    home: `${root}/home`,
    out: `${root}/out`,
  });
  const sent = async (name: string, text: string) => (await (await upload(name, text)).json()).id;
  const data = [await sent("sales.csv", SALES), await sent("broken.xlsx", "not a workbook")];
  const results = [
    await reaches(await submit({ docs: [await sent("note.md", "The Tomari funicular is red.")] }), "complete"),
    await reaches(await submit({ data, sql: TOTALS }, "analyze", "Sales by region"), "partial"),
    await reaches(await submit({ docs: data }, "ask", "火星の衛星の数は？"), "no_evidence"),
    await reaches(await submit({}, "check", FUNICULAR[0]!.text), "partial"),
  ];
  expect(results[0]!.sources.map(({ uri }) => uri)).toContain("local:/traffic.md");
  const paths = results.flatMap(({ id, files }) =>
    ["", "/events", "/evidence", "/thread", ...files.map(({ name }) => `/files/${name}`)].map(
      (path) => `runs/${id}${path}`,
    ),
  );
  for (const path of ["setup", "runs", ...paths]) {
    expect(await (await api(path)).text(), path).not.toMatch(/Secret|uratori-test-|file:\/\/|"path":/);
  }
});

test("a fault of the server's own is sent by its code, and its cause goes to the log", async () => {
  const root = folder({ "Secret place/a.md": "a", "Secret place/out": "not a folder" });
  const logged: unknown[] = [];
  const settings = { docs: [`${root}/Secret place/a.md`, ...FUNICULAR], out: `${root}/Secret place/out` };
  const { post, submit, reaches } = await served(settings, { onError: (error) => logged.push(error) });
  const { error } = await reaches(await submit(), "failed");
  expect(error).toEqual({
    code: "storage",
    message: "Something went wrong on the server.",
    hint: "Its log has the cause.",
  });

  rmSync(`${root}/Secret place/a.md`);
  const refused = await post("runs", research({}));
  expect([refused.status, await refused.text()]).toEqual([500, expect.not.stringContaining("Secret")]);
  expect(String(logged)).toContain("Secret place/a.md");
});

test("the page may load and run nothing but its own files", async () => {
  const { headers } = await fetch((await served()).origin);
  expect(headers.get("content-security-policy")).toMatch(
    /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
  );
  expect(headers.get("content-security-policy")).not.toMatch(/unsafe|\*|https?:/);
  expect(headers.get("referrer-policy")).toBe("no-referrer");
});
