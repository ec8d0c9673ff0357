// A small real model's replies, word for word as `runs show --calls --json` gave them. It cites no evidence ids,
// plans one subtopic, and as the judge quotes the claims and calls a true one contradicted.
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROLES } from "../src/core/request.ts";
import recording from "./fixtures/recorded-research.json" with { type: "json" };
import { agentWith } from "./support/agent.ts";
import { scriptedModel } from "./support/model-server.ts";

async function replay(edit = (reply: string) => reply) {
  const model = await scriptedModel((request) =>
    request.fields.includes("repairs") ? { repairs: [] } : edit(recording.replies[request.model]),
  );
  const agent = agentWith({
    docs: [join(import.meta.dirname, "../examples/docs/en")],
    roles: Object.fromEntries(ROLES.map((role) => [role, `openai/${role}`])),
    env: model.env,
  });
  const result = await agent.research(recording.question).result;
  return { agent, result, roles: model.requests.map((request) => request.model) };
}

test("a real model's recorded run gives a cited report that verifies", async () => {
  const { agent, result, roles } = await replay();
  expect(roles).toEqual(Object.keys(recording.replies));
  expect(result.status).toBe("complete");
  expect(result.text).toContain("fell from ¥96 million in 2022 to ¥54 million in 2024.[^1]");
  expect(result.claims.filter(({ span }) => span === null)).toEqual([]);
  expect(result.claims.filter(({ status }) => status === "supported").length).toBeGreaterThanOrEqual(13);
  expect(await agent.runs.verify(result.id)).toMatchObject({ ok: true, findings: [] });
});

test("with two digits swapped in its replies, those sentences leave the report", async () => {
  const { result } = await replay((reply) => reply.replaceAll("¥1.86", "¥1.68"));
  expect(result.text).not.toContain("1.68");
  expect(result.claims.filter(({ span }) => span === null).map(({ text }) => text)).toEqual([
    "The project cost ¥1.68 billion, including the charger on the pier.",
    "The project cost ¥1.68 billion, including a national grant.",
  ]);
});
