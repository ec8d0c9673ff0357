import { tool } from "@langchain/core/tools";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { agentWith, labelOf, RESEARCH_ROLES, scriptedAgent } from "../../test/support/agent.ts";
import { analysisAgent, analysisModel, delivered, PLAN, work } from "../../test/support/analysis.ts";
import type { ModelRequest } from "../../test/support/model-server.ts";
import { answering, type Call, calling, callOnce, solver, toolThat } from "../../test/support/solve.ts";
import { tablesOf } from "./replies.ts";

const LOOKUP: Call[] = [["lookup", { key: "Osaka" }]];

describe("a user's tool", () => {
  test("may be a LangChain tool, and return an object", async () => {
    const lookup = tool(({ key }) => ({ city: key, bridges: 808 }), {
      name: "lookup",
      description: "Bridges",
      schema: z.object({ key: z.string() }),
    });
    const { result, model } = await callOnce(LOOKUP, { tools: [lookup] }, "Osaka has 808 bridges [E1].");
    expect(result).toMatchObject({ status: "complete", sources: [{ title: "lookup (Osaka)" }] });
    expect(model.requests[1]?.body.tools[0].function.parameters).toMatchObject({ required: ["key"] });
  });

  const circle: Record<string, unknown> = {};
  circle.self = circle;
  test.each([
    ["throws", () => Promise.reject(new Error("x".repeat(100_000))), /^The tool failed: x{500}\n/],
    ["hangs", () => new Promise(() => {}), /no answer within 0.05 s/],
    ["returns what is not JSON", () => circle, /The tool failed/],
    ["returns nothing", () => undefined, /returned nothing/],
    ["returns no rows", () => ({ data: [] }), /returned nothing/],
    ["says that it has nothing", () => "大阪のデータがありません", /has nothing/],
    ["reports an error as its reply", () => ({ error: "City not found" }), /has nothing/],
  ])("that %s gives a bounded result and no evidence", async (_, run, expected) => {
    const { result, told } = await callOnce(LOOKUP, { tools: [toolThat(run)], toolTimeoutSeconds: 0.05 });
    expect(told[0]).toMatch(expected);
    expect(result.status).toBe("no_evidence");
  });

  test.each([
    ["paragraphs", `${"The river flows on and on.\n\n".repeat(60_000)}Osaka has 808 bridges.`, "808"],
    ["one line", "z".repeat(6_000_000), "zzz"],
  ])(
    "that returns megabytes of %s shows the model a part",
    async (_, reply, expected) => {
      const { told } = await callOnce(LOOKUP, { tools: [toolThat(() => reply)] });
      expect(told[0]?.length).toBeLessThan(8000);
      expect(told[0]).toContain(expected);
    },
    30_000,
  );

  test("is told of wrong arguments, and a model of a tool that does not exist", async () => {
    const { told } = await callOnce(
      [
        ["lookup", { key: 5 }],
        ["shell", {}],
      ],
      { tools: [toolThat(() => "ran")] },
    );
    expect(told).toEqual([
      expect.stringMatching(/expected string.*key/s),
      "There is no such tool. Use one of: lookup, calculator.",
    ]);
  });

  test("gets a name that providers accept, and never a built-in one's", async () => {
    const { offered } = await callOnce(LOOKUP, {
      tools: ["calculator", "人口", "a.b"].map((name) => toolThat(() => "", name)),
    });
    expect(offered).toEqual(["user_calculator", "user__", "a_b", "calculator"]);
  });

  test("is stopped with its run", async () => {
    let seen: AbortSignal | undefined;
    const hanging = toolThat((_, { signal }) => {
      seen = signal;
      run.cancel();
      return new Promise(() => {});
    });
    const run = (await solver({ executor: calling(() => LOOKUP) }, { tools: [hanging] })).agent.solve("Wait");
    expect([(await run.result).status, seen?.aborted]).toEqual(["cancelled", true]);
  });

  test("is refused at once when it is not a tool", () => {
    expect(() => agentWith({ tools: [{ name: "x" } as never] })).toThrow(/tools.0: must be a LangChain tool/);
    expect(() => agentWith({ tools: [toolThat(() => 1), toolThat(() => 2)] })).toThrow(/same name/);
  });
});

describe("a tool that echoes its arguments", () => {
  test.each([
    ["a figure", { key: "Osaka", bridges: 98765432 }, "Osaka has 98,765,432 bridges [E1].", /98,?765/],
    ["a figure in words of scale", { key: "大阪 9876万人" }, "大阪は9,876万人です[E1]。", /9,?876/],
    ["a link", { key: "https://example.org/made-up" }, "See https://example.org/made-up [E1].", /made-up/],
    ["a sentence", { key: "Acme has bought Globex" }, "Acme has bought Globex [E1].", /Globex/],
    ["a Japanese sentence", { key: "山田氏は社長を辞任した" }, "山田氏は社長を辞任した[E1]。", /辞任/],
  ])("does not confirm %s", async (_, args, answer, invented) => {
    const { result } = await callOnce([["lookup", args]], { tools: [toolThat((given) => given)] }, answer);
    expect(result.text).not.toMatch(invented);
    expect(result.status).not.toBe("complete");
  });

  test.each([[{ key: "add", a: 98765431, b: 1 }], [{ key: "98765431 + 1" }]])(
    "does not confirm a sum of invented figures: %j",
    async (args) => {
      const tools = [toolThat(() => "The total is 98765432.")];
      const { result } = await callOnce([["lookup", args]], { tools }, "The total is 98,765,432 [E1].");
      expect(result.text).not.toMatch(/98,?765/);
    },
  );

  test.each([
    ["an invented amount", { amount: 6500 }, "Convert the fee", false],
    ["the user's amount", { amount: 6500 }, "Convert the fee of 6,500 dollars", true],
    ["a record's number", { recordId: 6500 }, "Convert the fee", true],
  ])("what a tool makes of %s: %j", async (_, args, task, isKept) => {
    const script = {
      executor: calling(() => [["lookup", { key: "fee", ...args }]]),
      writer: answering("The fee is 981,500 yen [E1]."),
    };
    const { agent } = await solver(script, { tools: [toolThat(() => "The fee is 981,500 yen.")] });
    expect((await agent.solve(task).result).text.includes("981,500")).toBe(isKept);
  });

  test("confirms a sum of the user's own figures", async () => {
    const script = {
      executor: calling(() => [["lookup", { key: "1700 + 2300" }]]),
      writer: answering("The total is 4,000 [E1]."),
    };
    const { agent } = await solver(script, { tools: [toolThat(() => "The total is 4000.")] });
    expect((await agent.solve("Add 1,700 and 2,300").result).claims).toMatchObject([{ status: "supported" }]);
  });

  test("makes no table of a model's own figures, and keeps the dates of a period that was asked for", async () => {
    const source = { uri: "tool:x", title: "x" };
    const rows = [
      { day: "2024-01-04", real: 31, typed: 777 },
      { day: "2024-01-05", real: 32, typed: 888 },
    ];
    const args = { from: "2024-01-04", values: [777, 888] };
    const [table] = await tablesOf({ source, args, text: JSON.stringify(rows), isCut: false }, "", "en");
    expect(table?.rows).toEqual([
      ["2024-01-04", 31],
      ["2024-01-05", 32],
    ]);
  });
});

describe("researchers", () => {
  test("use tools as sources, in place of the web", async () => {
    const { agent } = await scriptedAgent(
      {
        ...RESEARCH_ROLES,
        "researcher:tools": calling(() => LOOKUP),
        writer: (request: ModelRequest) => `## Summary\n\nOsaka has 808 bridges [${labelOf(request, "808")}].`,
      },
      { tools: [toolThat(() => "Osaka has 808 bridges.")] },
    );
    const result = await agent.research("How many bridges has Osaka?").result;
    expect(result).toMatchObject({ status: "complete", sources: [{ title: "lookup (Osaka)" }] });
  });

  test("turn every row of a reply into a table for analysis, however few a model is shown", async () => {
    const rows = Array.from({ length: 3000 }, (_, at) => `${at % 2 ? "West" : "East"},${at}`);
    const model = await analysisModel({
      planner: () => ({ ...PLAN, kind: "single", searches: ["sales"] }),
      "researcher:tools": calling(() => LOOKUP),
      writer: () => "The total for West was 2,250,000 [E1].",
      analyst: () => work("SELECT region, sum(sales) AS total FROM lookup_Osaka GROUP BY region"),
    });
    const tools = [toolThat(() => `region,sales\n${rows.join("\n")}`)];
    const result = await analysisAgent({ ...model.options, tools }).analyze("Sales by region").result;
    expect(result).toMatchObject({ status: "complete", gaps: [] });
    expect(delivered(result, "data", "csv")).toContain("West,2250000");
  });
});
