import { rmSync } from "node:fs";
import { describe, expect, type TestContext, test } from "vitest";
import type { Uratori } from "../src/index.ts";
import { agentWith, FUNICULAR, QUESTION, RESEARCH_ROLES, scriptedAgent } from "./support/agent.ts";
import { DATABASES, emptyDatabase } from "./support/databases.ts";
import { folder } from "./support/files.ts";
import { POSTGRES_URL, queryPostgres } from "./support/postgres.ts";
import { collect, funicularFolder, heldAt, startCommand, until } from "./support/runs.ts";

async function placeOn(kind: (typeof DATABASES)[number], context: TestContext) {
  const { home, databaseUrl } = await emptyDatabase(kind, context);
  return { home, env: { URATORI_DATABASE_URL: databaseUrl } };
}

/** Follows the run until it stops, and gives its result. */
async function outcome({ runs }: Uratori, id: string) {
  await collect(runs.events(id));
  return runs.get(id);
}

describe.each(DATABASES)("the queue on %s", (kind) => {
  test("keeps accepted runs for a later process, up to its cap", async (context) => {
    const place = await placeOn(kind, context);
    const first = agentWith({ ...place, docs: FUNICULAR });
    const submit = () => first.queue.submit("research", QUESTION, { maxQueued: 2 });
    const ids = [await submit(), await submit()];
    await expect(submit()).rejects.toMatchObject({ code: "queue_full" });
    expect((await first.runs.get(ids[0]!)).status).toBe("queued");
    await first.close();

    const second = agentWith(place);
    await second.queue.work();
    for (const id of ids) expect((await outcome(second, id)).text).toContain("238,400");
  });

  test("works on no more runs at once than it is told, and a clean stop loses nothing", async (context) => {
    const place = await placeOn(kind, context);
    const { script, held } = heldAt("writer");
    const first = await scriptedAgent(script, { ...place, docs: FUNICULAR });
    await first.agent.queue.work({ concurrency: 2 });
    const ids = await Promise.all([1, 2, 3].map(() => first.agent.queue.submit("research", QUESTION)));
    await until(() => held.length === 2);
    expect((await first.agent.runs.list()).map(({ status }) => status).sort()).toEqual([
      "queued",
      "running",
      "running",
    ]);
    await first.agent.close();

    const second = await scriptedAgent(RESEARCH_ROLES, place);
    await second.agent.queue.work();
    for (const id of ids) expect((await outcome(second.agent, id)).status).toBe("complete");
    expect(second.asked("planner")).toHaveLength(1);
  });

  test("pauses, resumes and cancels", async (context) => {
    const agent = agentWith({ ...(await placeOn(kind, context)), docs: FUNICULAR, approve: true });
    const id = await agent.queue.submit("research", QUESTION);
    expect((await agent.runs.cancel(id)).status).toBe("cancelled");
    await agent.queue.work();
    await agent.queue.resume(id);
    expect((await outcome(agent, id)).status).toBe("paused");

    const plan = ["Tomari funicular passengers"];
    await agent.queue.resume(id, { plan });
    expect(await outcome(agent, id)).toMatchObject({ status: "complete", plan });
  });

  test("reads uploads, and its own documents in place of paths that it lacks", async (context) => {
    const place = await placeOn(kind, context);
    const [server, theirs] = [agentWith(place), funicularFolder()];
    const upload = await server.queue.upload(
      "2023.md",
      Buffer.from("The Tomari funicular carried 251,900 passengers in 2023."),
    );
    const id = await server.queue.submit("research", QUESTION, { docs: [theirs, upload.id] });
    await expect(server.queue.submit("research", QUESTION, { docs: ["upload:none"] })).rejects.toThrow("no upload");
    rmSync(theirs, { recursive: true });

    const home = kind === "SQLite" ? place.home : folder();
    await agentWith({ ...place, home, docs: [funicularFolder()] }).queue.work();
    const { text } = await outcome(server, id);
    expect([text.includes("251,900"), text.includes("238,400")]).toEqual([true, true]);
    expect(Buffer.from((await server.runs.file(id, "report.html"))!).toString()).toContain("251,900");
  });
});

describe("workers on PostgreSQL", () => {
  /** A run that one worker process has taken as far as the writer, and a second worker standing by. */
  async function runAtTheWriter(context: TestContext) {
    const place = await placeOn("PostgreSQL", context);
    const { script, held, open } = heldAt("writer");
    const { agent, model, asked } = await scriptedAgent(script, { ...place, docs: FUNICULAR });
    const startWorker = () => startCommand(["worker", "--concurrency", "1"], folder(), { ...place.env, ...model.env });
    const first = startWorker();
    const id = await agent.queue.submit("research", QUESTION);
    await until(() => held.length === 1);
    const second = startWorker();
    await until(() => second.log().includes("ready"));
    return { agent, asked, held, open, id, first, second, url: place.env.URATORI_DATABASE_URL! };
  }

  test.for(["SIGKILL", "SIGTERM"] as const)(
    "take over from one that got %s, from its checkpoint",
    async (signal, context) => {
      const { agent, asked, open, id, first } = await runAtTheWriter(context);
      first.child.kill(signal);
      expect(await first.exited).toBe(signal === "SIGTERM" ? 0 : null);
      open();
      expect((await outcome(agent, id)).status).toBe("complete");
      expect(["planner", "researcher", "writer"].map((role) => asked(role).length)).toEqual([1, 3, 2]);
    },
  );

  test.for(["SIGKILL", "SIGTERM"] as const)(
    "put the run of one that got %s ahead of those not begun",
    async (signal, context) => {
      const { agent, held, open, id, first, second, url } = await runAtTheWriter(context);
      const later = [];
      for (let count = 0; count < 3; count++) later.push(await agent.queue.submit("research", QUESTION));
      await until(() => held.length === 2);
      first.child.kill(signal);
      const head = "SELECT data FROM uratori_queue.job WHERE state = 'waiting' ORDER BY seq LIMIT 1";
      await until(async () => JSON.stringify(await queryPostgres(url, head)).includes(id));
      open();
      await outcome(agent, later[2]!);
      expect(second.log().match(/\w+(?= taken)/g)).toEqual([later[0], id, later[1], later[2]]);
    },
  );

  test("outlive an outage of the database, and finish the run when it is back", async (context) => {
    const { agent, asked, open, id, first, url } = await runAtTheWriter(context);
    const name = new URL(url).pathname.slice(1);
    const admit = (allowed: boolean) =>
      queryPostgres(POSTGRES_URL!, `ALTER DATABASE ${name} ALLOW_CONNECTIONS ${allowed}`);
    await admit(false);
    await queryPostgres(
      POSTGRES_URL!,
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '${name}'`,
    );
    open();
    await until(() => first.log().includes(`${id} interrupted`));
    await admit(true);

    expect((await outcome(agent, id)).status).toBe("complete");
    expect([asked("researcher").length, first.child.exitCode]).toEqual([3, null]);
  });

  test("take over from a frozen one, which writes nothing when it wakes", async (context) => {
    const { agent, held, open, id, first } = await runAtTheWriter(context);
    first.child.kill("SIGSTOP");
    await until(() => held.length === 2);
    open();
    const stored = async () => [
      await outcome(agent, id),
      await collect(agent.runs.events(id)),
      await agent.runs.calls(id),
    ];
    const before = await stored();
    expect(before[0]).toMatchObject({ status: "complete" });

    first.child.kill("SIGCONT");
    await until(() => first.log().includes(`${id} interrupted`));
    expect(await stored()).toEqual(before);
  });
});

test("a worker without a database says what it needs", async () => {
  const worker = startCommand(["worker"], folder(), {});
  expect([await worker.exited, worker.log()]).toEqual([2, expect.stringContaining("URATORI_DATABASE_URL")]);
});
