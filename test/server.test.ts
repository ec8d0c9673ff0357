import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { FUNICULAR, QUESTION } from "./support/agent.ts";
import { dataFile } from "./support/analysis.ts";
import { uratori } from "./support/command.ts";
import { folder } from "./support/files.ts";
import { pdf } from "./support/pdf.ts";
import { createDatabase, NO_POSTGRES, POSTGRES_URL } from "./support/postgres.ts";
import { funicularFiles, researchModel, serveCommand, served, TOKEN } from "./support/server.ts";

const eventsIn = (text: string) =>
  [...text.matchAll(/^data: (.*)\nid: (\d+)$/gm)].map(([, data, id]) => ({ ...JSON.parse(data!), id: Number(id) }));

test("events come from the start or from Last-Event-ID, and end with the run", async () => {
  const { api, submit } = await served({ docs: FUNICULAR });
  const id = await submit();
  const events = eventsIn(await (await api(`runs/${id}/events`)).text());
  expect(events.map((event) => event.id)).toEqual(events.map((_, index) => index + 1));
  expect(events.at(-1)).toMatchObject({ type: "run.finished", status: "complete" });
  const from = (last: string) => api(`runs/${id}/events`, { headers: { "last-event-id": last } });
  expect(eventsIn(await (await from("3")).text())).toEqual(events.slice(3));
  expect((await from("three")).status).toBe(400);
  expect((await api("runs/ZZZ/events")).status).toBe(404);
});

test("a silent stream is kept alive", async () => {
  const { api, submit } = await served({ docs: FUNICULAR }, { idle: true, keepAliveMs: 10 });
  let text = "";
  for await (const chunk of (await api(`runs/${await submit()}/events`)).body!) {
    text += Buffer.from(chunk);
    if (text.length > 40) break;
  }
  expect(text).toMatch(/^(: keep-alive\n\n){3}/);
});

test("a run is cancelled and resumed, and a finished one is not resumed", async () => {
  const model = await researchModel("writer");
  const { post, submit, reaches } = await served(model.settings);
  const id = await submit();
  await model.isHolding();
  expect((await post(`runs/${id}/resume`)).status).toBe(409);
  expect(await (await post(`runs/${id}/cancel`)).json()).toMatchObject({ status: "cancelled" });
  model.release();
  expect((await post(`runs/${id}/resume`)).status).toBe(202);
  await reaches(id, "complete");
  expect(model.asked("planner")).toHaveLength(1);
  expect((await post(`runs/${id}/resume`)).status).toBe(409);
});

test("in the midst of a long check, the server answers and the run can be cancelled", async () => {
  const sentence = (index: number) => `Port ${index} handled ${1000 + index} tonnes in 2023.`;
  const text = Array.from({ length: 300 }, (_, index) => sentence(index)).join("\n\n");
  const docs = [folder({ "ports.md": text })];
  const { origin, api, post, submit } = await served({ docs });
  const id = await submit({}, "check", `${text}\n\n`.repeat(10));
  for await (const chunk of (await api(`runs/${id}/events`)).body!) {
    if (Buffer.from(chunk).includes("find/claim")) break;
  }
  expect((await fetch(`${origin}/healthz`)).status).toBe(200);
  expect(await (await post(`runs/${id}/cancel`)).json()).toMatchObject({ status: "cancelled" });
  // Had the search held the process, it would have been over before either was heard.
  expect(await (await api(`runs/${id}/events`)).text()).not.toContain('"node.finished","node":"find"');
});

test("the history is paged, and searched whatever the case or width", async () => {
  const { json, submit } = await served({ docs: FUNICULAR }, { idle: true });
  const ids = [];
  for (const input of ["ＡＩ の市場規模", "Ferry fares", "100% AI ferry"])
    ids.push(await submit({}, "research", input));
  const found = async (query: string) => (await json(`runs?${query}`)).map(({ id }: { id: string }) => id);
  expect(await found("q=ai")).toEqual([ids[2], ids[0]]);
  expect(await found("q=ferry+%25")).toEqual([ids[2]]);
  expect(await found("q=市場")).toEqual([ids[0]]);
  expect(await found(`limit=1&before=${ids[2]}`)).toEqual([ids[1]]);
});

test("a follow-up reads the uploads of the run before it", async () => {
  const { upload, submit, reaches } = await served();
  const docs = [];
  for (const [name, text] of [
    ["traffic.md", FUNICULAR[0]!.text],
    ["cafe.md", "The summit cafe opened in 1984."],
  ]) {
    docs.push((await (await upload(name!, text!)).json()).id);
  }
  const first = await reaches(await submit({ docs }), "complete");
  expect(first.text).not.toContain("1984");
  const second = await reaches(await submit({ after: first.id }, "ask", "When did the summit cafe open?"), "complete");
  expect(second.text).toContain("1984");
});

test("a thread holds a run's follow-ups, with the options that a request could give", async () => {
  const { upload, submit, reaches, json } = await served({ docs: FUNICULAR });
  const docs = [(await (await upload("cafe.md", "The summit cafe opened in 1984.")).json()).id];
  const first = await reaches(await submit({ docs, strict: true }), "complete");
  const other = await submit({}, "research", `"after":"${first.id}"`);
  const second = await reaches(await submit({ after: first.id }, "ask", "When did the summit cafe open?"), "complete");
  const third = await submit({ after: second.id });
  const thread = await json(`runs/${second.id}/thread`);
  expect(thread.map(({ id }) => id)).toEqual([first.id, second.id, third]);
  expect(thread[0].options).toEqual({ docs, data: [], strict: true, budget: {} });
  expect(thread[1].opening).toContain("1984");
  expect(await json(`runs/${other}/thread`)).toHaveLength(1);
  expect((await json("runs?q=CAFE.md")).map(({ uploads }) => uploads)).toEqual(Array(3).fill(["cafe.md"]));
});

test("a preview says how a file is read, or why it cannot be, and a reading holds for its file alone", async () => {
  const { upload, post, submit, reaches, api } = await served();
  const sent = async (name: string, content: string | Uint8Array) => (await (await upload(name, content)).json()).id;
  const preview = async (id: string, read?: object) => (await post("previews", { upload: id, read })).json();
  const [uk, us] = [await sent("uk.csv", "day,n\n01/02/2024,1\n"), await sent("us.csv", "day,n\n03/04/2024,2\n")];
  expect(await preview(uk)).toMatchObject({
    kind: "data",
    tables: [{ name: "uk", rows: 1, notes: [{ code: "ambiguous_date", values: { option: "dateOrder" } }] }],
  });
  expect((await preview(uk, { dateOrder: "dmy" })).tables[0]).toMatchObject({ sample: [["2024-02-01", 1]], notes: [] });
  const prose = await preview(await sent("memo.txt", "Fares rose, as planned.\nTraffic fell, a little.\n"));
  expect(prose).toMatchObject({
    kind: "document",
    text: { opening: expect.stringContaining("Fares rose") },
    tables: [],
  });
  const locked = await post("previews", { upload: await sent("a.pdf", pdf([[[72, 72, "a"]]], { encrypted: true })) });
  expect([locked.status, (await locked.json()).error]).toMatchObject([
    422,
    { code: "encrypted_file", values: { file: "a.pdf" } },
  ]);

  const readFor = { "uk.csv": { dateOrder: "dmy" }, "us.csv": { dateOrder: "mdy" } };
  const sql = "SELECT day, n FROM uk UNION ALL SELECT day, n FROM us";
  const { id, files } = await reaches(await submit({ data: [uk, us], readFor, sql }, "analyze", "Both"), "complete");
  const csv = await (await api(`runs/${id}/files/${files.find(({ kind }) => kind === "csv")!.name}`)).text();
  expect(csv).toMatch(/2024-02-01,1\s+2024-03-04,2/);
});

test("the setup says what each workflow would use, and what it lacks", async () => {
  const { workflows, models } = await (await served({ search: undefined }, { idle: true })).json("setup");
  expect(models).toEqual({});
  expect(workflows).toContainEqual({
    name: "research",
    lacks: null,
    search: [expect.any(String), expect.any(String)],
    searchWithFiles: [],
    tools: [],
  });
  expect(workflows).toContainEqual({ name: "ask", lacks: "sources", search: [], searchWithFiles: [], tools: [] });
  expect(workflows).toContainEqual(expect.objectContaining({ name: "write", lacks: "model" }));
});

test("a run names the server's tables among its sources only when it reads them", async () => {
  const { api, submit } = await served({ docs: FUNICULAR, data: [dataFile()] });
  const eventsOf = async (workflow: string) => (await api(`runs/${await submit({}, workflow)}/events`)).text();
  expect(await eventsOf("research")).not.toContain("sales.csv");
  expect(await eventsOf("analyze")).toMatch(/run\.started.*sales\.csv/);
});

test("the setup names the tools that take the web's place, and not their commands", async () => {
  const { settings } = await researchModel();
  const mcpServers = { archive: { command: "archive-server" } };
  const setup = await (await served({ ...settings, docs: [], search: undefined, mcpServers }, { idle: true })).json(
    "setup",
  );
  expect(setup.workflows[0]).toMatchObject({ name: "research", search: [], tools: ["mcp:archive"] });
  expect(JSON.stringify(setup)).not.toContain("archive-server");
});

test("the OpenAPI document describes the requests that are taken and the replies that are given", async () => {
  const { json, submit, reaches } = await served({ docs: FUNICULAR });
  const { id } = await reaches(await submit(), "complete");
  const { paths, components } = await json("openapi.json");
  const schemaIn = (part: { content: Record<string, { schema: object }> }) =>
    z.fromJSONSchema(
      JSON.parse(
        JSON.stringify({ ...part.content["application/json"]!.schema, $defs: components.schemas }).replaceAll(
          "#/components/schemas/",
          "#/$defs/",
        ),
      ),
    );
  for (const path of ["runs", "runs/{id}", "runs/{id}/evidence", "runs/{id}/thread", "setup", "graphs/{workflow}"]) {
    const reply = await json(path.replace("{id}", id).replace("{workflow}", "research"));
    expect(schemaIn(paths[`/api/${path}`].get.responses[200]).safeParse(reply).error, path).toBeUndefined();
  }
  const takes = (options: object) =>
    schemaIn(paths["/api/runs"].post.requestBody).safeParse({ workflow: "ask", input: QUESTION, options }).success;
  expect([takes({ rounds: 2 }), takes({ model: "none" }), takes({ docs: ["notes"] })]).toEqual([true, false, false]);
});

test.for(["SIGKILL", "SIGTERM"] as const)(
  "accepted runs go on after %s, and repeat no finished call",
  async (signal) => {
    const model = await researchModel("writer");
    const home = folder();
    const args = ["--docs", folder(funicularFiles()), "--model", model.name, "--concurrency", "1"];
    const first = await serveCommand(home, args, model.env);
    const ids = [await first.submit(), await first.submit()];
    const stream = await first.api(`runs/${ids[0]}/events`);
    const streamed = stream.text().then(
      () => "ended",
      () => "broken",
    );
    await model.isHolding();
    expect([await first.stop(signal), await streamed]).toEqual(signal === "SIGTERM" ? [0, "ended"] : [null, "broken"]);

    model.release();
    const second = await serveCommand(home, args, model.env);
    for (const id of ids) expect((await second.reaches(id, "complete")).text).toContain("238,400");
    expect(model.asked("planner")).toHaveLength(2);
    expect(second.printed.split("#")[1]).not.toBe(first.printed.split("#")[1]);
  },
);

test("a chosen token is never printed, and a port in use or a missing folder is wrong usage", async () => {
  const server = await serveCommand(folder(), [], { URATORI_TOKEN: TOKEN });
  expect(await server.json("runs")).toEqual([]);
  expect(server.printed + server.log()).not.toContain(TOKEN);
  const serve = (...args: string[]) => uratori(["serve", "--search", "none", "--port", server.port, ...args]);
  expect(await serve()).toMatchObject({ code: 2, err: expect.stringContaining(`Port ${server.port} is in use`) });
  expect(await serve("--docs", "absent")).toMatchObject({ code: 2, err: expect.stringContaining("absent") });
});

test("with PostgreSQL the server only queues, and a worker does the run", async ({ skip }) => {
  skip(!POSTGRES_URL, NO_POSTGRES);
  const database = await createDatabase();
  onTestFinished(async () => void (await database.drop()));
  const env = { URATORI_DATABASE_URL: database.url };
  const server = await serveCommand(folder(), [], env);
  const id = await server.submit({ docs: [(await (await server.upload("a.md", FUNICULAR[0]!.text)).json()).id] });
  await expect(
    server.api(`runs/${id}/events`, { signal: AbortSignal.timeout(2000) }).then((r) => r.text()),
  ).rejects.toThrow();
  expect((await server.json(`runs/${id}`)).status).toBe("queued");

  await served({ env });
  await server.reaches(id, "complete");
  expect(await (await server.api(`runs/${id}/files/report.md`)).text()).toContain("238,400");
});
