import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import type { WorkflowName } from "../src/core/choices.ts";
import type { Options, Result } from "../src/index.ts";
import { storageError } from "../src/store/faults.ts";
import { Lease } from "../src/store/lease.ts";
import { FUNICULAR, labelOf, QUESTION, RESEARCH_ROLES, scriptedAgent } from "./support/agent.ts";
import { ACCEPT, dataFile, PLAN, TOTALS, work } from "./support/analysis.ts";
import { folder } from "./support/files.ts";
import { type ModelRequest, optional } from "./support/model-server.ts";
import { ALMANAC, BROAD_QUESTION, DEEP_ROLES, LIBRARY } from "./support/research.ts";
import { collect } from "./support/runs.ts";
import { CITIES, CITY_ROLES, population } from "./support/solve.ts";

interface Row {
  workflow: WorkflowName;
  input: string;
  options(): Options;
  /** Replies depend on the request alone, so that a resumed run is answered like an unbroken one. */
  script: Parameters<typeof scriptedAgent>[0];
}

const fact = (request: ModelRequest) =>
  `In 2022 the Tomari funicular carried 238,400 passengers [${labelOf(request, "238,400")}].`;
const AGAIN = "Name the year.";

const ROWS: Row[] = [
  { workflow: "solve", input: CITIES, options: () => ({ tools: [population] }), script: CITY_ROLES },
  {
    workflow: "research",
    input: QUESTION,
    options: () => ({ docs: [...FUNICULAR, ALMANAC] }),
    script: {
      ...RESEARCH_ROLES,
      reviewer: () => ({
        reason: "Costs are missing.",
        enough: false,
        subtopics: [{ topic: "costs", queries: ["Tomari funicular electricity costs"] }],
      }),
      writer: (request) => `${fact(request)} It has 77 cars [E1].`,
    },
  },
  {
    workflow: "research",
    input: BROAD_QUESTION,
    options: () => ({ docs: LIBRARY, depth: "deep" }),
    script: { ...DEEP_ROLES, writer: (request, turn) => `${DEEP_ROLES.writer(request, turn)} It has 77 cars.` },
  },
  {
    workflow: "ask",
    input: QUESTION,
    options: () => ({ docs: FUNICULAR }),
    script: {
      ...RESEARCH_ROLES,
      writer: (request) => ({
        answer: request.user.includes(AGAIN) ? fact(request) : fact(request).replace("In 2022 the", "The"),
        found: true,
      }),
      reviewer: ({ user }) => ({
        advice: AGAIN,
        complete: user.includes("In 2022 the"),
        queries: ["Tomari funicular history"],
      }),
    },
  },
  {
    workflow: "write",
    input: "Write a note on the passengers of the Tomari funicular.",
    options: () => ({ docs: FUNICULAR }),
    script: {
      ...RESEARCH_ROLES,
      planner: () => ({ criteria: ["It is brief"], queries: ["Tomari funicular passengers"] }),
      writer: (request) => (request.user.includes(AGAIN) ? fact(request) : fact(request).replace("In 2022 the", "The")),
      reviewer: ({ user }) => ({
        problems: user.includes("In 2022 the") ? [] : [{ advice: AGAIN, severity: "must_fix" }],
      }),
    },
  },
  {
    workflow: "analyze",
    input: "Total sales by region",
    options: () => ({ data: [dataFile()] }),
    script: {
      ...RESEARCH_ROLES,
      planner: () => PLAN,
      analyst: ({ user }) => work(user.includes("sum(takings)") ? TOTALS : "SELECT sum(takings) FROM sales"),
      reviewer: () => ACCEPT,
      writer: () => "The total for East was 255 [E1].",
    },
  },
  {
    workflow: "check",
    input:
      "The Tomari funicular carried 238,400 passengers in 2022. It opened in 1929. Its cars fill up on days off. A ride costs 650 yen.",
    options: () => ({ docs: [...FUNICULAR, ALMANAC] }),
    script: RESEARCH_ROLES,
  },
];

/** An agent on `home` with a model server of its own, whose replies come back in an order that the seed decides. */
function agentFor({ script }: Row, home: string, seed: number) {
  const delays = fc.sample(fc.nat(8), { seed, numRuns: 100 });
  const delayed = Object.entries(script).map(([role, reply]) => [
    role,
    (request: ModelRequest, turn: number) => sleep(delays.pop()).then(() => reply(request, turn)),
  ]);
  return scriptedAgent(optional(Object.fromEntries(delayed)), { home });
}

/** A call that a stop cuts off is counted, so usage is the one thing that may differ. */
const comparable = ({ id, createdAt, usage, ...rest }: Result) => rest;

afterEach(() => vi.restoreAllMocks());

describe.each(ROWS)("$workflow: $input", { timeout: 600_000 }, (row) => {
  /** Stops a run at point 0, 1, 2, … until one gets through, and holds each resumed run to that unbroken one. */
  async function stopEverywhere(runUntil: (point: number, home: string, options: Options) => Promise<Result>) {
    const [home, options] = [folder(), row.options()];
    const first = await agentFor(row, home, 0);
    const whole = await first.agent[row.workflow](row.input, options).result;
    expect(whole).toMatchObject({ status: "complete", claims: expect.arrayContaining([expect.anything()]) });
    expect((await first.agent.runs.verify(whole.id)).findings).toEqual([]);

    let point = 0;
    for (let stopped = await runUntil(point, home, options); stopped.status !== "complete"; ) {
      const { agent, model } = await agentFor(row, home, -point);
      const finished = await agent.runs.calls(stopped.id);
      const resumed = await agent.runs.resume(stopped.id, { tools: options.tools });
      const started = (await collect(resumed.events)).flatMap((event) =>
        event.type === "step.started" ? event.key : [],
      );

      expect(comparable(await resumed.result), `stopped at ${point}`).toEqual(comparable(whole));
      expect(finished.filter(({ key }) => started.includes(key))).toEqual([]);
      expect(model.requests).toHaveLength(whole.usage.calls - finished.filter(({ kind }) => kind === "model").length);
      const numbers = (await collect(agent.runs.events(stopped.id))).map(({ seq }) => seq);
      expect(numbers).toEqual(numbers.map((_, index) => index + 1));
      await agent.close();
      stopped = await runUntil(++point, home, options);
    }
    expect(point).toBeGreaterThan(3);
  }

  test("resumes to the same result after an interruption at any step", () =>
    stopEverywhere(async (point, home, options) => {
      const { agent } = await agentFor(row, home, point);
      const control = new AbortController();
      const run = agent[row.workflow](row.input, { ...options, signal: control.signal });
      const answered: string[] = [];
      let seen = 0;
      for await (const event of run.events) {
        if (event.type === "step.started" && seen++ === point) control.abort("interrupted");
        if (event.type === "step.finished" && !event.error) answered.push(event.key);
      }
      expect((await agent.runs.calls(run.id)).map(({ key }) => key).sort()).toEqual(answered.sort());
      await agent.close();
      return run.result;
    }));

  test("resumes to the same result when nothing after any one write is saved", () =>
    stopEverywhere(async (point, home, options) => {
      const { agent } = await agentFor(row, home, point);
      let writes = 0;
      for (const method of ["write", "release"] as const) {
        const real = Lease.prototype[method] as (...args: unknown[]) => Promise<void>;
        vi.spyOn(Lease.prototype, method).mockImplementation(function (this: Lease, ...args: unknown[]) {
          return writes++ < point ? real.apply(this, args) : Promise.reject(storageError({ code: "ENOSPC" }, "it"));
        });
      }
      const result = await agent[row.workflow](row.input, options).result;
      vi.restoreAllMocks();
      await agent.close();
      return result;
    }));
});
