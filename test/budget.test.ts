import { join } from "node:path";
import Sqlite from "libsql";
import { expect, test } from "vitest";
import { FUNICULAR, QUESTION, RESEARCH_ROLES, scriptedAgent } from "./support/agent.ts";
import { folder } from "./support/files.ts";
import { heldAt, until } from "./support/runs.ts";

test("a run that its budget cut short goes on with a larger one, and pays for nothing twice", async () => {
  const { agent, model, asked } = await scriptedAgent(RESEARCH_ROLES, {
    docs: FUNICULAR,
    approve: true,
    out: folder(),
  });
  const { id } = await agent.research(QUESTION, { budget: { maxCalls: 3 } }).result;
  const short = await (await agent.runs.resume(id)).result;
  expect(short).toMatchObject({ status: "partial", usage: { calls: 3 }, text: expect.stringContaining("238,400") });
  expect(short.gaps).toContainEqual(
    expect.objectContaining({ code: "budget", message: expect.stringContaining("--max-calls 3") }),
  );
  await expect(agent.runs.resume(id)).rejects.toMatchObject({ hint: expect.stringContaining("larger") });

  const whole = await (await agent.runs.resume(id, { budget: { maxCalls: 30 } })).result;
  expect(whole).toMatchObject({ status: "complete", gaps: [], usage: { calls: model.requests.length } });
  expect([asked("planner").length, asked("researcher").length]).toEqual([1, 3]);
  expect((await agent.runs.verifyFolder(join(whole.files[0]!.path!, ".."))).findings).toEqual([]);
});

test("when the time is up, a model that hangs is left and what was found is delivered", async () => {
  const { agent } = await scriptedAgent(heldAt("writer").script, { docs: FUNICULAR });
  const result = await agent.research(QUESTION, { budget: { timeoutSeconds: 1 } }).result;
  expect(result).toMatchObject({ status: "partial", text: expect.stringContaining("238,400") });
  expect(result.gaps).toContainEqual(
    expect.objectContaining({ code: "budget", message: expect.stringContaining("--timeout 1") }),
  );
});

test("checkpoints hold none of the evidence, however many steps are taken, and the ledger holds it once", async () => {
  const filler = "The winding gear was oiled and the rope was inspected as usual. ".repeat(12);
  const docs = Array.from({ length: 60 }, (_, n) => ({
    title: `Log ${n}`,
    text: `Tomari funicular log part${n}. ${filler}`,
  }));
  let round = 0;
  const { script, held } = heldAt("writer");
  const subtopics = () => [0, 1].map((n) => `part${2 * round + n}`).map((topic) => ({ topic, queries: [topic] }));
  const review = () => ({ reason: `Round ${++round}`, enough: false, subtopics: subtopics() });
  const home = folder();
  const { agent } = await scriptedAgent({ ...script, reviewer: review }, { docs, home });
  agent.research(QUESTION, { rounds: 8 });
  await until(() => held.length);

  const database = new Sqlite(join(home, "uratori.db"));
  const count = (from: string) =>
    (database.prepare(`SELECT count(*) AS n FROM ${from}`).all() as { n: number }[])[0]!.n;
  expect(count("checkpoints")).toBeGreaterThan(12);
  for (const table of ["channel_values", "task_writes"])
    expect(count(`${table} WHERE instr(value, CAST('oiled' AS BLOB))`)).toBe(0);
  // A channel's value is stored when it changes, not with every checkpoint.
  expect(count("channel_values WHERE channel = 'plan'")).toBeLessThan(count("checkpoints") / 2 + 1);
  expect(count("evidence")).toBe(count("(SELECT DISTINCT json_extract(item, '$.text') FROM evidence)"));
  database.close();
});
