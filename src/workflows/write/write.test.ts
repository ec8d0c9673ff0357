import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  agentWith,
  agreeingJudge,
  FUNICULAR,
  labelOf,
  RESEARCH_ROLES,
  scriptedAgent,
} from "../../../test/support/agent.ts";
import { folder } from "../../../test/support/files.ts";
import { callTools, inTurn } from "../../../test/support/model-server.ts";

const criteria = { planner: () => ({ criteria: ["Friendly"], queries: ["Tomari funicular"] }) };
const mustFix = (...advice) => ({ problems: advice.map((text) => ({ advice: text, severity: "must_fix" })) });

test("a good draft is accepted, whatever would be nice to have", async () => {
  const { agent, asked } = await scriptedAgent({
    ...criteria,
    writer: () => "Welcome aboard.",
    reviewer: () => ({ problems: [{ advice: "Add a joke", severity: "nice_to_have" }] }),
  });
  expect(await agent.write("Greet our passengers").result).toMatchObject({
    status: "complete",
    text: "Welcome aboard.\n",
  });
  expect(asked("writer")).toHaveLength(1);
  expect(asked("reviewer")[0].user).toMatch(/what the task asks[\s\S]*logical[\s\S]*concise[\s\S]*Friendly/);
});

test("under a critic that always objects, each revision sees the draft and all lessons, and the best is returned", async () => {
  const { agent, asked } = await scriptedAgent(
    {
      ...criteria,
      writer: inTurn("First.", "Second.", "Third."),
      reviewer: inTurn(mustFix("Warmer", "Shorter"), mustFix("Clearer"), mustFix("Odd", "Flat")),
    },
    { out: folder() },
  );
  const result = await agent.write("Greet our passengers").result;
  expect(result.text).toBe("Second.\n");
  expect(result.warnings.map(({ code }) => code)).toContain("no_draft_accepted");
  expect(asked("writer")[2].user).toMatch(/Second\.[\s\S]*Warmer[\s\S]*Shorter[\s\S]*Clearer/);
  const history = readFileSync(result.files.find(({ name }) => name === "history.md").path, "utf8");
  expect(history).toMatch(/First\.[\s\S]*Draft 2 \(chosen\)[\s\S]*Third\./);
});

test("code counts the lines, whatever the critic says", async () => {
  const { agent, asked } = await scriptedAgent({
    ...criteria,
    writer: inTurn("一行目です。\n二行目です。", "あです。\nいです。\nうです。"),
    reviewer: () => mustFix(),
  });
  expect(await agent.write("RAGを3行で説明して").result).toMatchObject({
    status: "complete",
    text: "あです。\nいです。\nうです。\n",
  });
  expect(asked("writer")[1].user).toContain("3行で書く（現在は2行）");
});

test("a measure that is never met makes the run partial", async () => {
  const { agent } = await scriptedAgent({ ...criteria, writer: () => "Hello.", reviewer: () => mustFix() });
  const result = await agent.write('Write a slogan that includes the word "summit"').result;
  expect(result).toMatchObject({ status: "partial", gaps: [{ code: "criterion_unmet" }] });
});

test("with sources, a wrong figure is a lesson and the text is cited", async () => {
  const { agent } = await scriptedAgent(
    {
      ...RESEARCH_ROLES,
      ...criteria,
      writer: (request) =>
        `The funicular carried ${request.user.includes("Lessons") ? "238,400" : "500,000"} passengers in 2022 [${labelOf(request, "238,400")}].`,
      reviewer: () => mustFix(),
    },
    { docs: FUNICULAR },
  );
  expect((await agent.write("Write a note on the funicular's traffic").result).text).toContain(
    "238,400 passengers in 2022.[^1]",
  );
});

test("a figure from an earlier run's calculator is not held against a draft", async () => {
  const calculate = callTools({ name: "calculator", args: { expression: "1977 - 1929" } });
  const search = callTools({ name: "search", args: { query: "Tomari funicular passengers" } });
  const answer = (request) => `The winding house was rebuilt after 48 years [${labelOf(request, "Calculator")}].`;
  const { agent, asked } = await scriptedAgent(
    {
      ...RESEARCH_ROLES,
      ...criteria,
      "planner:steps": () => ({ steps: [{ number: 1, task: "Work out the years", needs: [] }] }),
      executor: inTurn(search, calculate, "Done."),
      replanner: () => ({ reason: "Found.", done: true, steps: [] }),
      "writer:answered": (request) => ({ answer: answer(request), answered: "all" }),
      writer: answer,
      judge: agreeingJudge,
      reviewer: () => mustFix(),
    },
    { docs: FUNICULAR },
  );
  const { id } = await agent.solve("How long did the funicular's winding house last?").result;
  const result = await agent.write("Write a note on the winding house", { after: id }).result;
  expect(result.text).toContain("The winding house was rebuilt after 48 years.");
  expect(asked("reviewer")).toHaveLength(1);
  expect(result.warnings).toEqual([]);
});

test("says that it needs a model", () => {
  expect(() => agentWith({}).write("A poem")).toThrow(/needs a model/);
});
