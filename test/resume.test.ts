import { execFile, spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { describe, expect, test } from "vitest";
import { builtFile } from "../src/core/built-file.ts";
import { agentWith, FUNICULAR, QUESTION, RESEARCH_ROLES, scriptedAgent } from "./support/agent.ts";
import { folder } from "./support/files.ts";
import { serveInTurn } from "./support/http.ts";
import { httpReply, type ModelRequest } from "./support/model-server.ts";
import { collect, funicularFolder, heldAt, startCommand, until } from "./support/runs.ts";

const isAboutFares = ({ user }: ModelRequest) => /subtopic\W+fares/i.test(user);

/** A research command in another process, held in its fan-out with two of three researchers answered. */
async function commandInFanOut() {
  const [home, docs] = [folder(), funicularFolder()];
  const { script, held, open } = heldAt("researcher", isAboutFares);
  const { agent, model, asked } = await scriptedAgent(script, { home });
  const command = startCommand(["research", QUESTION, "--docs", docs, "--model", model.name], home, model.env);
  await until(() => held.length === 1);
  const id = (await agent.runs.list())[0]!.id;
  await until(async () => (await agent.runs.calls(id)).filter(({ label }) => label === "researcher").length === 2);
  return { ...command, agent, asked, open, id, docs };
}

describe("a run in another process", () => {
  test("killed in a fan-out is interrupted at once, and resumes with only the unfinished call", async () => {
    const { child, exited, agent, asked, open, id, docs } = await commandInFanOut();
    child.kill("SIGKILL");
    await exited;
    expect(await agent.runs.list()).toMatchObject([{ id, status: "interrupted" }]);

    open();
    const result = await (await agent.runs.resume(id.slice(0, 12).toLowerCase())).result;
    expect([asked("planner").length, asked("researcher").length]).toEqual([1, 4]);
    const { text, claims, status } = await agent.research(QUESTION, { docs: [docs] }).result;
    expect(result).toMatchObject({ text, claims, status });
  });

  test("exits with 130 on Ctrl-C and is left interrupted", async () => {
    const { child, exited, agent, id } = await commandInFanOut();
    child.kill("SIGINT");
    expect(await exited).toBe(130);
    expect(await agent.runs.get(id)).toMatchObject({ status: "interrupted", plan: ["traffic", "history", "fares"] });
  });

  test("cannot be resumed, but can be followed and cancelled", async () => {
    const { exited, agent, id } = await commandInFanOut();
    await expect(agent.runs.resume(id)).rejects.toMatchObject({ code: "run_active" });
    const events = collect(agent.runs.events(id, { after: 1 }));
    await agent.runs.cancel(id);
    expect([(await events)[0]?.seq, (await events).at(-1)]).toMatchObject([
      2,
      { type: "run.finished", status: "cancelled" },
    ]);
    expect(await exited).toBe(130);
  });
});

test("of two agents that resume a run at once, one is refused", async () => {
  const home = folder();
  const agents = [agentWith({ home }), agentWith({ home })];
  const { id } = await agents[0]!.research(QUESTION, { docs: FUNICULAR, approve: true }).result;
  const attempts = await Promise.allSettled(agents.map((agent) => agent.runs.resume(id)));
  expect(attempts.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("when one researcher fails, the replies that the others were waiting for are kept", async () => {
  let refused = false;
  const { agent, asked } = await scriptedAgent({
    ...RESEARCH_ROLES,
    async researcher(request) {
      if (!refused && isAboutFares(request)) {
        await until(() => asked("researcher").length === 3);
        refused = true;
        return httpReply(401);
      }
      await until(() => refused).then(() => sleep(100));
      return RESEARCH_ROLES.researcher!(request);
    },
  });
  const failed = await agent.research(QUESTION, { docs: FUNICULAR }).result;
  expect(failed).toMatchObject({
    status: "failed",
    error: { hint: expect.stringContaining(`runs resume ${failed.id}`) },
  });

  const result = await (await agent.runs.resume(failed.id, { model: "openai/another" })).result;
  expect(result.status).toBe("complete");
  expect(asked("researcher")).toHaveLength(4);
});

test("a folder that cannot be written fails the run, and resuming writes it with no new call", async () => {
  const out = join(folder({ blocked: "" }), "blocked");
  const { agent, model } = await scriptedAgent(RESEARCH_ROLES, { docs: FUNICULAR, out });
  const failed = await agent.research(QUESTION).result;
  expect(failed.error?.message).toContain(out);

  rmSync(out);
  const calls = model.requests.length;
  expect((await (await agent.runs.resume(failed.id)).result).text).toContain("238,400");
  expect([readdirSync(out), model.requests.length]).toEqual([[failed.id], calls]);
});

test("on a full disk the reply that could not be saved is kept all the same", async ({ skip }) => {
  const home = folder();
  const sandbox = ["--dev-bind", "/", "/", "--size", `${8 * 2 ** 20}`, "--tmpfs", home];
  if (spawnSync("bwrap", [...sandbox, "true"]).status !== 0) skip("needs bubblewrap, to make a small disk");
  const scratch = folder({
    "run.mjs": `
      import { rmSync, writeFileSync } from "node:fs";
      import { Uratori } from ${JSON.stringify(builtFile("index.js"))};
      const [home, name, docs, question] = process.argv.slice(2);
      const agent = new Uratori({ home, model: name, docs: JSON.parse(docs) });
      const run = agent.research(question);
      for await (const { type, label } of run.events) {
        if (type !== "step.finished" || label !== "writer") continue;
        try { writeFileSync(home + "/filler", Buffer.alloc(2 ** 24)); } catch {}
      }
      const failed = await run.result;
      rmSync(home + "/filler");
      const { status } = await (await agent.runs.resume(run.id)).result;
      console.log(JSON.stringify({ failed: failed.error, status }));
      await agent.close();`,
  });
  const { model, asked } = await scriptedAgent(RESEARCH_ROLES);
  const args = [
    ...sandbox,
    process.execPath,
    join(scratch, "run.mjs"),
    home,
    model.name,
    JSON.stringify(FUNICULAR),
    QUESTION,
  ];
  const { stdout } = await promisify(execFile)("bwrap", args, {
    env: { PATH: process.env.PATH, URATORI_ENCODERS: "off", ...model.env },
  });

  expect(JSON.parse(stdout)).toMatchObject({ failed: { code: "disk_full" }, status: "complete" });
  expect(asked("writer")).toHaveLength(1);
});

describe("a paused plan", () => {
  test("goes back to the planner with a comment, and goes on as edited", async () => {
    const { agent, asked } = await scriptedAgent(RESEARCH_ROLES, { docs: FUNICULAR, approve: true });
    const { id, ...paused } = await agent.research(QUESTION).result;
    expect(paused).toMatchObject({ status: "paused", plan: ["traffic", "history", "fares"], usage: { calls: 1 } });

    expect((await (await agent.runs.resume(id, { comment: "Leave out fares" })).result).status).toBe("paused");
    expect(asked("planner").map(({ user }) => user.includes("Leave out fares"))).toEqual([false, true]);
    expect(await (await agent.runs.resume(id, { plan: ["traffic"] })).result).toMatchObject({
      status: "complete",
      plan: ["traffic"],
    });
    await expect(agent.runs.resume(id)).rejects.toMatchObject({ code: "run_finished" });
  });

  test("keeps its answer when the run is stopped before acting on it", async () => {
    const agent = agentWith({ docs: FUNICULAR, approve: true });
    const { id } = await agent.research(QUESTION).result;
    const plan = ["Tomari funicular passengers"];
    await (await agent.runs.resume(id, { plan, signal: AbortSignal.abort("interrupted") })).result;
    await expect(agent.runs.resume(id, { comment: "More" })).rejects.toMatchObject({ code: "not_paused" });
    expect(await (await agent.runs.resume(id)).result).toMatchObject({ status: "complete", plan });
  });
});

test("a follow-up that names no sources reads the earlier run's, and leaves the web out as that did", async () => {
  const { origin, requests } = await serveInTurn([200, { results: [] }]);
  const agent = agentWith({ search: undefined, env: { SEARXNG_URL: origin } });
  const first = await agent.research(QUESTION, { docs: FUNICULAR }).result;
  const second = await agent.ask("What do passengers pay?", { after: first.id }).result;
  const third = await agent.research("What do passengers pay?", { after: second.id }).result;
  expect([second.text, third.text]).toEqual(Array(2).fill(expect.stringContaining("650 yen")));
  expect(requests).toEqual([]);
});

test("research that follows an answer from the model alone searches the web", async () => {
  const { origin, requests } = await serveInTurn([200, { results: [] }]);
  const { agent } = await scriptedAgent(
    { writer: () => "It is a railway.", reviewer: () => ({ advice: "", complete: true, queries: [] }) },
    { search: undefined, env: { SEARXNG_URL: origin } },
  );
  const first = await agent.ask("What is a funicular?").result;
  await agent.research(QUESTION, { after: first.id, model: "none" }).result;
  expect(requests).not.toEqual([]);
});

test("a follow-up cites the earlier run's evidence when its sources are gone", async () => {
  const agent = agentWith({});
  const docs = folder({ "notes.txt": FUNICULAR.map(({ text }) => text).join("\n\n") });
  const first = await agent.research(QUESTION, { docs: [docs] }).result;
  rmSync(docs, { recursive: true });
  const next = await agent.research(QUESTION, { after: first.id.slice(0, 20) }).result;
  expect([next.status, next.text]).toEqual(["complete", expect.stringContaining("238,400")]);
  expect((await agent.research(QUESTION, { after: "nonsense" }).result).error?.code).toBe("unknown_run");
});

test("runs that start in the same instant have their own ids and folders", async () => {
  const out = folder();
  const agent = agentWith({ docs: FUNICULAR, out });
  const runs = Array.from({ length: 12 }, () => agent.research(QUESTION));
  await Promise.all(runs.map((run) => run.result));
  expect(readdirSync(out).sort()).toEqual(runs.map((run) => run.id));
});

test("closing the agent interrupts its runs, and events replay for a late reader", async () => {
  const { script, held } = heldAt("writer");
  const { agent } = await scriptedAgent(script, { docs: FUNICULAR });
  const run = agent.research(QUESTION);
  await until(() => held.length);
  await agent.close();
  const events = await collect(run.events);
  expect([events[0], events.at(-1)]).toMatchObject([{ type: "run.started", seq: 1 }, { status: "interrupted" }]);
});

test("traces name the run and hold none of its parts", async () => {
  const seen: unknown[][] = [];
  const handler = BaseCallbackHandler.fromMethods({ handleChainStart: (...args) => void seen.push(args) });
  const run = agentWith({ docs: FUNICULAR }).research(QUESTION, { callbacks: [handler] });
  await run.result;
  await until(() => seen.length > 3);
  expect(seen[0]).toContain("uratori.research");
  expect(JSON.stringify(seen)).toContain(run.id);
  expect(JSON.stringify(seen)).not.toContain('"job"');
});
