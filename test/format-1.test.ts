// fixtures/format-1 is a database and two run folders as the first release wrote them, from examples/.
// Every later release must open them whole. When a test here fails, add a migration: never remake the fixture.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import type { Result } from "../src/index.ts";
import { agentWith } from "./support/agent.ts";
import { uratori } from "./support/command.ts";
import { folder } from "./support/files.ts";
import { collect } from "./support/runs.ts";

const FIXTURE = fileURLToPath(new URL("fixtures/format-1", import.meta.url));
const kept = (...path: string[]) => readFileSync(join(FIXTURE, ...path));

/** An agent on a copy of the database. */
async function opened() {
  const home = folder({ "uratori.db": kept("uratori.db") });
  const agent = agentWith({ home });
  const listed = await agent.runs.list();
  return { home, agent, listed, idOf: (status: string) => listed.find((run) => run.status === status)!.id };
}

test("its runs are listed", async () => {
  expect((await opened()).listed.map(({ workflow, status, input }) => [workflow, status, input])).toEqual([
    ["analyze", "queued", "Passengers by year"],
    ["research", "interrupted", "When did the Shiomi ferry start?"],
    ["research", "paused", "電動化で動力費はどう変わったか？"],
    ["analyze", "complete", "Total sales by shop"],
    ["research", "complete", "Why did the Shiomi ferry switch to batteries?"],
  ]);
});

describe.each([
  { workflow: "research", figure: "¥54 million", call: "model: writer" },
  { workflow: "analyze", figure: "59,927,620", call: "code: sql" },
])("its finished $workflow run", ({ workflow, figure, call }) => {
  const result: Result = JSON.parse(kept(workflow, "result.json").toString());
  const { id } = result;

  test("is shown with its result, evidence, timeline and calls", async () => {
    const { agent, home } = await opened();
    expect(await agent.runs.get(id)).toMatchObject(result);
    expect(await agent.runs.evidence(id)).toMatchObject(JSON.parse(kept(workflow, "evidence.json").toString()));
    expect((await agent.runs.calls(id)).map(({ kind, label }) => `${kind}: ${label}`)).toContain(call);
    expect((await uratori(["runs", "show", id], { env: { URATORI_HOME: home } })).out).toContain(call);
  });

  test("verifies, in the database and as a folder", async () => {
    const { runs } = (await opened()).agent;
    for (const { findings, statements } of [await runs.verify(id), await runs.verifyFolder(join(FIXTURE, workflow))]) {
      expect(findings).toEqual([]);
      expect(statements).toBeGreaterThan(0);
    }
  });

  test("is exported with all its files", async () => {
    const { runs } = (await opened()).agent;
    const out = join(folder(), id);
    await runs.exportFolder(id, out);
    for (const { name } of result.files.filter(({ kind }) => kind !== "html" && kind !== "json")) {
      expect(readFileSync(join(out, name)).equals(kept(workflow, name)), name).toBe(true);
    }
    expect(readFileSync(join(out, "report.html"), "utf8")).toContain(figure);
    expect((await runs.verifyFolder(out)).findings).toEqual([]);
    expect((await runs.export(id, "docx")).length).toBeGreaterThan(1000);
  });
});

test("its research run is followed up from the stored evidence", async () => {
  const { agent, listed } = await opened();
  const { text } = await agent.ask("How far did the energy bill fall?", { after: listed.at(-1)!.id }).result;
  expect(text).toContain("¥54 million");
});

test.for([
  ["paused", "5,400万円"],
  ["interrupted", "1958"],
] as const)("its %s run resumes from its checkpoint", async ([status, figure]) => {
  const { agent, idOf } = await opened();
  const run = await agent.runs.resume(idOf(status));
  const nodes = (await collect(run.events)).flatMap((event) => (event.type === "node.started" ? event.node : []));
  expect(await run.result).toMatchObject({ status: "complete", text: expect.stringContaining(figure) });
  expect(nodes).not.toContain("make_plan");
});

test("its queued run is done, with the stored upload", async () => {
  const { agent, idOf } = await opened();
  await agent.queue.work();
  await collect(agent.runs.events(idOf("queued")));
  expect(await agent.runs.get(idOf("queued"))).toMatchObject({
    status: "complete",
    text: expect.stringContaining("447,300"),
  });
});

test("a run that has bindings and messages with values, which format 1 gained later, opens and verifies", async () => {
  const fixture = `${FIXTURE}-bindings`;
  const { runs } = agentWith({ home: folder({ "uratori.db": readFileSync(join(fixture, "uratori.db")) }) });
  const result: Result = JSON.parse(readFileSync(join(fixture, "check", "result.json"), "utf8"));
  const kinds = result.claims.flatMap(({ figures = [] }) => figures.map(({ binding }) => binding?.kind));
  expect(kinds).toEqual(expect.arrayContaining(["cell", "formula", "span"]));
  expect(await runs.get(result.id)).toMatchObject(result);
  for (const verification of [await runs.verify(result.id), await runs.verifyFolder(join(fixture, "check"))]) {
    expect(verification).toMatchObject({ ok: true, statements: 4 });
  }
});
