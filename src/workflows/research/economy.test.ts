// What each role is spared from reading, and when it is not asked at all.
import { expect, test } from "vitest";
import { FUNICULAR, QUESTION, RESEARCH_ROLES, scriptedAgent } from "../../../test/support/agent.ts";

async function run(question, script = {}, options = {}) {
  const { agent, model, asked } = await scriptedAgent(
    { ...RESEARCH_ROLES, ...script },
    { docs: FUNICULAR, ...options },
  );
  const result = await agent.research(question).result;
  return { result, asked, roles: model.requests.map(({ role }) => role) };
}

test("researchers and the writer read passages whole", async () => {
  const aside = "Cedars line the slope above the lower station, where fog lingers well into the morning. ".repeat(6);
  const docs = ["north", "south", "east", "west"].map((side) => ({
    title: `Tomari funicular, ${side} line`,
    text: `The ${side} line of the Tomari funicular carried 238,400 passengers. ${aside}The ${side} gate is green.`,
  }));
  const { asked } = await run(QUESTION, {}, { docs });
  const count = (role, words) => asked(role)[0].user.split(words).length - 1;
  const roles = ["researcher", "writer"];
  expect(roles.map((role) => count(role, "238,400"))).toEqual([4, 4]);
  expect(roles.map((role) => count(role, "gate is green"))).toEqual([4, 4]);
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
