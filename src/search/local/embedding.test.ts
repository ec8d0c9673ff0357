import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { agentWith } from "../../../test/support/agent.ts";
import { folder } from "../../../test/support/files.ts";
import { serve } from "../../../test/support/http.ts";
import { EMBEDDING_PATIENCE_MS } from "../relevance/nearest.ts";

const TOPICS = [/ferry|船/, /tea|茶/, /Rain/];
const LOG = Array.from({ length: 40 }, (_, day) => `## Day ${day}\n\nRain fell on ${day + 2} fields.`).join("\n\n");
const FILES = { "a-log.md": LOG, "b-boat.md": "The ferry leaves at nine.", "c-drink.md": "Green tea is steamed." };

/** An Ollama that knows three topics, in two languages. It keeps the texts that it was sent. */
async function setUp({ onRequest = () => 200 } = {}) {
  const sent: string[] = [];
  const origin = await serve((_, response, body) => {
    const { input } = JSON.parse(body);
    const status = onRequest();
    if (status === 200) sent.push(...input);
    const embeddings = input.map((text) => [...TOPICS.map((topic) => Number(topic.test(text))), 0.1]);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ embeddings }));
  });
  const [docs, home] = [folder(FILES), folder()];
  const agentFor = (model = "topics") =>
    agentWith({ docs: [docs], home, embeddings: `ollama/${model}`, env: { OLLAMA_BASE_URL: origin } });
  return { sent, docs, agentFor };
}

const bestFor = async (agent, query) => (await agent.search(query))[0]?.text;

test("a provider's embeddings find what words cannot, and nothing is sent where words settle the matter", async () => {
  const { sent, agentFor } = await setUp();
  const agent = agentFor();
  expect(await bestFor(agent, "ferry")).toBe("The ferry leaves at nine.");
  expect(sent).toEqual([]);
  expect(await bestFor(agent, "船")).toBe("The ferry leaves at nine.");
  expect(await bestFor(agent, "茶")).toBe("Green tea is steamed.");
  expect(sent).toHaveLength(42 + 2);
});

test("only a passage that changed is embedded again, and another model has vectors of its own", async () => {
  const { sent, docs, agentFor } = await setUp();
  expect(await agentFor().index()).toMatchObject({ files: 3, passages: 42, embedded: 42 });

  sent.length = 0;
  writeFileSync(join(docs, "a-log.md"), LOG.replace("Rain fell on 2 fields.", "The ferry sank."));
  writeFileSync(join(docs, "b-boat.md"), "Rain again.");
  const agent = agentFor();
  await agent.index();
  expect(sent).toEqual([expect.stringContaining("The ferry sank."), expect.stringContaining("Rain again.")]);
  expect(await bestFor(agent, "船")).toBe("The ferry sank.");

  sent.length = 0;
  await agentFor("other").index();
  expect(sent).toHaveLength(42);
});

test("an interrupted index keeps what it has done", async () => {
  const { sent, agentFor } = await setUp();
  const stop = new AbortController();
  await expect(agentFor().index({ signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow();
  expect(sent.length).toBeLessThan(42);

  const progress: number[] = [];
  await agentFor().index({ onProgress: ({ done }) => progress.push(done) });
  expect(sent).toHaveLength(42);
  expect(progress.at(-1)).toBe(42);
});

test("a run embeds for a short while, says that the rest went by words, and the next goes on", async () => {
  let late = 0;
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + late);
  onTestFinished(() => clock.mockRestore());
  const { agentFor } = await setUp({
    onRequest() {
      late += EMBEDDING_PATIENCE_MS;
      return 200;
    },
  });
  const agent = agentFor();
  const warned = async () => (await agent.ask("When does the ferry sail?").result).warnings.map(({ code }) => code);
  expect(await warned()).toContain("not_all_embedded");
  expect(await bestFor(agent, "ferry sail")).toBeDefined();
  expect(await warned()).not.toContain("not_all_embedded");
});

test("a process that works the queue embeds its documents while it is idle", async () => {
  const { sent, agentFor } = await setUp();
  await agentFor().queue.work();
  await vi.waitFor(() => expect(sent).toHaveLength(42), { timeout: 20_000 });
});

test("a provider that refuses the key fails the run, and one with no embeddings is wrong usage", async () => {
  const { agentFor } = await setUp({ onRequest: () => 401 });
  expect((await agentFor().ask("船").result).status).toBe("failed");
  expect(() => agentFor().ask("船", { embeddings: "anthropic/claude" })).toThrow(/anthropic/);
});
