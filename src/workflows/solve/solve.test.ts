import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { agentWith, FUNICULAR, labelOf, QUESTION } from "../../../test/support/agent.ts";
import { dataFile, TOTALS } from "../../../test/support/analysis.ts";
import { serve } from "../../../test/support/http.ts";
import { callTools, httpReply, type ModelRequest, optional } from "../../../test/support/model-server.ts";
import {
  answering,
  CITIES,
  CITY_ROLES,
  calling,
  callOnce,
  population,
  solver,
  stepOf,
  steps,
  toolThat,
} from "../../../test/support/solve.ts";
import type { Result } from "../../core/result.ts";

const codes = ({ gaps, warnings }: Result) => [...gaps, ...warnings].map(({ code }) => code);
const traffic = (request: ModelRequest) =>
  answering(`The Tomari funicular carried 238,400 passengers in 2022 [${labelOf(request, "238,400")}].`)();

describe("a plan", () => {
  test("keeps the source's 約 in sums, and shows each calculation on its claim", async () => {
    const { agent } = await solver(CITY_ROLES, { tools: [population] });
    const result = await agent.solve(CITIES).result;
    expect(result).toMatchObject({ status: "complete", plan: ["東京", "ニューヨーク", "合計と差を求める"] });
    expect(result.text).toMatch(/約2,230万人.*約570万人/);
    expect(result.claims.map(({ status, calculation }) => [status, calculation])).toEqual([
      ["supported", undefined],
      ["supported", undefined],
      ["supported", "1400万 + 830万 = 2,230万"],
      ["supported", "1400万 - 830万 = 570万"],
    ]);
    expect(result.sources.map(({ title }) => title)).toEqual(expect.arrayContaining(["population (東京)"]));
    expect((await agent.runs.verify(result.id)).findings).toEqual([]);
  });

  test("shows a later step the task and the earlier results, labelled in plan order whichever came first", async () => {
    let underway = 0;
    let most = 0;
    const slowTokyo = {
      ...population,
      async run(args: { city?: unknown }, context: { signal: AbortSignal }) {
        most = Math.max(most, ++underway);
        while (args.city === "東京" && most < 2) await sleep(5);
        if (args.city === "東京") await sleep(30);
        underway--;
        return population.run(args, context);
      },
    };
    const { agent, asked } = await solver(CITY_ROLES, { tools: [slowTokyo] });
    await agent.solve(CITIES).result;
    const sum = asked("executor").find((request) => stepOf(request).startsWith("合計"))!;
    expect(sum.user).toContain(CITIES);
    expect([labelOf(sum, "1,400万"), labelOf(sum, "830万"), most]).toEqual(["E1", "E2", 2]);
    expect(asked("replanner")).toHaveLength(1);
  });

  test("is rewritten when a lookup has no data under the name that was tried", async () => {
    const { agent, asked } = await solver(
      {
        ...CITY_ROLES,
        planner: () => ({ steps: steps("Tokyo", "ニューヨーク", ["合計と差を求める", 1, 2]) }),
        replanner: ({ user }) => ({
          reason: "",
          done: !user.includes("Steps not yet done"),
          steps: [
            { number: 3, task: "東京", needs: [] },
            { number: 4, task: "合計と差を求める", needs: [2, 3] },
          ],
        }),
      },
      { tools: [population] },
    );
    const result = await agent.solve(CITIES).result;
    expect(asked("replanner")[0]?.user).toContain('{"city":"Tokyo"}: The tool has nothing: Tokyo: no data');
    expect(result).toMatchObject({ status: "complete", text: expect.stringContaining("約2,230万人") });
  });

  test("says so when the tools gave nothing, and no writer is asked", async () => {
    const { result, asked } = await callOnce(
      [["population", { city: "Tokyo" }]],
      { tools: [population] },
      "14 million.",
    );
    expect(result).toMatchObject({ status: "no_evidence", text: expect.stringContaining("Tokyo") });
    expect(result.gaps[0]?.message).toContain("population");
    expect(asked("writer")).toEqual([]);
  });

  test("is partial, with no figure from memory, when one of two lookups fails", async () => {
    const { agent } = await solver(
      {
        ...CITY_ROLES,
        planner: () => ({ steps: steps("東京", "パリ") }),
        writer: answering("東京の人口は約1,400万人です[E1]。パリの人口は約210万人です[E1]。"),
      },
      { tools: [population] },
    );
    const result = await agent.solve("東京とパリの人口は？").result;
    expect(result).toMatchObject({ status: "partial", gaps: [{ message: expect.stringContaining("「パリ」") }] });
    expect(result.text).toMatch(/^(?!.*210).*1,400万/s);
  });

  test("can be sent back with a comment, then edited, and needs its tools again to go on", async () => {
    const { agent, asked } = await solver(CITY_ROLES);
    const tools = [population];
    const { id, status } = await agent.solve(CITIES, { approve: true, tools }).result;
    expect(status).toBe("paused");
    await expect(agent.runs.resume(id)).rejects.toMatchObject({ code: "needs_tools" });
    expect((await (await agent.runs.resume(id, { tools, comment: "短く" })).result).status).toBe("paused");
    expect(asked("planner")[1]?.user).toContain("短く");

    const plan = ["ニューヨーク", "東京", "合計も差も出す"];
    expect(await (await agent.runs.resume(id, { tools, plan })).result).toMatchObject({ status: "complete", plan });
  });

  test("follows up an earlier run from its evidence and its calculations", async () => {
    const { agent, asked } = await solver(
      {
        ...CITY_ROLES,
        planner: (request) => (request.user.includes("Earlier") ? { steps: [] } : CITY_ROLES.planner!(request)),
      },
      { tools: [population] },
    );
    const first = await agent.solve(CITIES).result;
    const turns = asked("executor").length;
    const second = await agent.solve("もう一度まとめて", { after: first.id }).result;
    expect(second).toMatchObject({ status: "complete", text: expect.stringContaining("約570万人") });
    expect(asked("executor")).toHaveLength(turns);
  });

  test("ends within 12 steps and 100 calls when models never stop, and still answers", async () => {
    let count = 0;
    const more = () => steps(`step ${count++}`, `step ${count++}`);
    const { agent, model } = await solver(
      {
        planner: () => ({ steps: more() }),
        executor: () => callTools({ name: "lookup", args: { key: `k${count++}` } }),
        replanner: () => ({ reason: "", done: false, steps: more() }),
        writer: answering("The tower is 88 m tall [E1]."),
      },
      { tools: [toolThat(() => `The tower is 88 m tall. ${"Really. ".repeat(count)}`)] },
    );
    const result = await agent.solve("How tall is the tower?").result;
    expect(result).toMatchObject({ status: "complete", text: expect.stringContaining("88 m") });
    expect(result.plan.length).toBeLessThanOrEqual(12);
    expect(model.requests.length).toBeLessThanOrEqual(50);
    const short = await agent.solve("How tall is the tower?", { rounds: 1 }).result;
    expect(codes(short)).toEqual(["steps_left"]);
    expect((await agent.runs.calls(short.id)).filter(({ kind }) => kind === "tool")).toHaveLength(5);
  });

  test("delivers what it has when the budget runs out", async () => {
    const { agent } = await solver(CITY_ROLES, { tools: [population], budget: { maxCalls: 5 } });
    const result = await agent.solve(CITIES, { roles: { writer: "none" } }).result;
    expect(result).toMatchObject({ status: "partial", text: expect.stringContaining("約1,400万人") });
    expect(codes(result)).toContain("budget");
  });

  test("needs a model", () => {
    expect(() => agentWith({}).solve(CITIES)).toThrow(/needs a model/);
  });
});

describe("the calculator", () => {
  const calculate = async (task: string, expressions: string[], answer: string) => {
    const { agent, asked } = await solver({
      executor: ({ toolResults: { length } }) =>
        expressions[length] ? callTools({ name: "calculator", args: { expression: expressions[length] } }) : "Done.",
      ...optional({ writer: answering(answer) }),
    });
    const result = await agent.solve(task).result;
    return { agent, result, told: asked("executor").at(-1)?.toolResults };
  };

  test.each([
    ["What is 17 * 23?", ["17*23"], "It is 391 [E1].", "391"],
    ["1,200円の品を35個買い、税10%を足すと？", ["1200*35", "42000*(1+10%)"], "税込みで46,200円です[E2]。", "46,200"],
    ["Average 120, 135 and 165", ["(120+135+165)/3"], "The average is 140 [E1].", "140"],
  ])("works on the user's own figures alone: %s", async (task, expressions, answer, value) => {
    const { agent, result } = await calculate(task, expressions, answer);
    expect(result).toMatchObject({ status: "complete", text: expect.not.stringMatching(/unconfirmed|未確認/) });
    expect(result.claims).toMatchObject([{ status: "supported", calculation: expect.stringContaining(value) }]);
    expect((await agent.runs.verify(result.id)).findings).toEqual([]);
  });

  test("stands in for an answer that gets the result wrong", async () => {
    const { result } = await calculate("What is 170 * 230?", ["170*230"], "It is 39,200 [E1].");
    expect(result).toMatchObject({ status: "partial", text: expect.stringContaining("170 × 230 = 39,100") });
    expect(result.text).not.toContain("39,200");
  });

  test.each(["98765432 + 0", "98765432", "98765431 + 1", "98765432 * 1", "process.exit()"])(
    "confirms nothing with %s",
    async (expression) => {
      const { result, told } = await calculate("How many came in 2022?", [expression], "98,765,432 came [E1].");
      expect(result).toMatchObject({ status: "no_evidence", text: expect.not.stringMatching(/98,?765/) });
      expect(told?.[0]).not.toContain("<evidence");
    },
  );
});

describe("a model", () => {
  test.each([
    ["calls no tool", () => "It carried 5 million passengers.", []],
    ["says nothing", () => "", [/no usable reply: it was empty/]],
    ["declines", () => httpReply(400, { error: { message: "Flagged by moderation" } }), [/declined.*moderation/]],
    [
      "is on a server that takes no tools",
      () => httpReply(400, { error: { message: "gemma does not support tools" } }),
      [/cannot call tools/],
    ],
  ])("that %s leaves the search to code, and any fault is named", async (_, executor, gaps) => {
    const planner = () => ({ steps: steps("Find the Tomari funicular's passengers") });
    const { agent } = await solver({ planner, executor, writer: traffic }, { docs: FUNICULAR });
    const result = await agent.solve(QUESTION).result;
    expect(result.text).toContain("238,400");
    expect(result.gaps.map(({ message }) => message)).toEqual(gaps.map((gap) => expect.stringMatching(gap)));
  });

  test("that gives nothing usable leaves the search to code, and the answer to extracts", async () => {
    const prose = () => "Sure! It was 5 million.";
    const roles = ["planner", "executor", "replanner", "writer"];
    const { agent } = await solver(optional(Object.fromEntries(roles.map((role) => [role, prose]))), {
      docs: FUNICULAR,
    });
    expect(await agent.solve(QUESTION).result).toMatchObject({
      status: "partial",
      text: expect.stringContaining("238,400"),
    });
  });
});

describe("built-in tools", () => {
  test("read a page and the pages that it links to, by id and never by address", async () => {
    const visited: string[] = [];
    const origin = await serve(({ url = "" }, response) => {
      visited.push(url);
      const body = url === "/" ? 'See the <a href="/traffic">traffic</a> page.' : FUNICULAR[0]?.text;
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(`<title>Tomari</title><article><p>${body}</p></article>`);
    });
    const ids = [`${origin}/composed`, "P1", "P2"];
    const text = ({ toolResults: { length } }: ModelRequest) =>
      ids[length] ? callTools({ name: "read_page", args: { id: ids[length], keywords: "traffic" } }) : "Done.";
    const env = { URATORI_ALLOW_HOSTS: new URL(origin).host };
    const { agent } = await solver({ executor: text, writer: traffic }, { env });
    const result = await agent.solve(`${QUESTION} Start at ${origin}/`).result;
    expect(result).toMatchObject({ status: "complete", sources: [{ uri: `${origin}/traffic` }] });
    expect(visited).not.toContain("/composed");
  });

  test("query the user's data from parallel steps, and refuse figures typed into a query", async () => {
    const queries = { Sum: TOTALS, Invent: "SELECT 98765432 AS total FROM sales" };
    const { agent, asked } = await solver(
      {
        planner: () => ({ steps: steps("Sum", "Invent") }),
        executor: calling((request) => [["sql", { sql: queries[stepOf(request) as "Sum"] }]]),
        writer: answering("The total for East was 255 [E1]. The total for North was 98,765,432 [E1]."),
      },
      { data: [dataFile()] },
    );
    const result = await agent.solve("Which region sold most?").result;
    expect(asked("planner")[0]?.user).toMatch(/Table "sales"(?!.*Table )/s);
    expect(result.text).toMatch(/^(?!.*98,765).*255/s);
    expect(await agent.runs.evidence(result.id)).toMatchObject([{ kind: "table", derivation: TOTALS }]);
  });
});
