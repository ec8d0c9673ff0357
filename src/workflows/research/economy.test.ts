// What each role is spared from reading, and when it is not asked at all.
import { describe, expect, test } from "vitest";
import { FUNICULAR, QUESTION, RESEARCH_ROLES, scriptedAgent } from "../../../test/support/agent.ts";

const ONE_SUBTOPIC = { planner: () => ({ subtopics: [{ topic: "traffic", queries: ["Tomari funicular"] }] }) };

async function run(question, script = {}, options = {}) {
  const { agent, model, asked } = await scriptedAgent(
    { ...RESEARCH_ROLES, ...script },
    { docs: FUNICULAR, ...options },
  );
  const result = await agent.research(question).result;
  return { result, asked, roles: model.requests.map(({ role }) => role) };
}

describe("a plan of one subtopic", () => {
  test("needs no researcher's call when a passage plainly speaks of the fact", async () => {
    const { result, roles, asked } = await run(QUESTION, ONE_SUBTOPIC);
    expect(asked("writer")[0].user).toContain("): see the evidence");
    expect(roles).toEqual(["planner", "reviewer", "writer"]);
    expect(result).toMatchObject({ status: "complete", text: expect.stringContaining("238,400") });
  });

  test.each([
    ["asks for an account", "Why did the Tomari funicular carry passengers?"],
    ["asks two things", `${QUESTION} When did the Tomari funicular first take passengers?`],
    ["is in other words than the source", "How big was the Tomari funicular's yearly ridership at its peak?"],
  ])("is still selected for when the question %s", async (_, question) => {
    const { roles } = await run(question, ONE_SUBTOPIC);
    expect(roles.slice(0, 3)).toEqual(["planner", "researcher", "reviewer"]);
  });
});

test("researchers and the reviewer skim long passages, and the writer reads them whole", async () => {
  const aside = "Cedars line the slope above the lower station, where fog lingers well into the morning. ".repeat(6);
  const docs = ["north", "south", "east", "west"].map((side) => ({
    title: `Tomari funicular, ${side} line`,
    text: `The ${side} line of the Tomari funicular carried 238,400 passengers. ${aside}The ${side} gate is green.`,
  }));
  const { asked } = await run(QUESTION, {}, { docs });
  const count = (role, words) => asked(role)[0].user.split(words).length - 1;
  const roles = ["researcher", "reviewer", "writer"];
  expect(roles.map((role) => count(role, "238,400"))).toEqual([4, 4, 4]);
  expect(roles.map((role) => count(role, "gate is green"))).toEqual([2, 0, 4]);
});

test("the judge and the repair are shown a passage once, however many claims rest on it", async () => {
  const { asked } = await run(QUESTION, {
    writer: () =>
      [
        "In 2022 the Tomari funicular carried 238,400 passengers [E1][E2][E3].",
        "Power is what the line spends most on [E1][E2].",
        "The line is old but busy [E2][E3].",
        "The Tomari funicular carried 999,111 passengers in 2022 [E1][E2].",
        "The Tomari funicular carried 888,111 passengers in 2022 [E1][E3].",
      ].join(" "),
  });
  for (const role of ["judge", "writer:repairs"]) {
    const shown = asked(role)[0].user.match(/(?<=<evidence id=")E\d/g);
    expect(shown.toSorted()).toEqual(["E1", "E2", "E3"]);
    expect(asked(role)[0].user).toMatch(/\(Evidence E\d: see above\.\)/);
  }
});
