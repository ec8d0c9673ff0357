import { describe, expect, test } from "vitest";
import { z } from "zod";
import { callTools, cutOff, httpReply, type ModelReply, scriptedModel } from "../../test/support/model-server.ts";
import { looseRun } from "../../test/support/run.ts";
import { UnusableReplyError } from "../core/errors.ts";
import type { RunContext, Step } from "../core/run-context.ts";
import { createModels } from "./models.ts";

const Verdict = z.object({ next: z.enum(["revise", "end"]), accepted: z.boolean(), reason: z.string().nullable() });
const VERDICT = { next: "end", accepted: true, reason: null };
const PROMPT = { system: "You review drafts.", task: "Is it done?" };
const TOOLS = [{ name: "lookup", description: "Looks up a city", parameters: { type: "object" } }];

async function replying(...replies: ModelReply[]) {
  const server = await scriptedModel(() => replies[Math.min(server.requests.length, replies.length) - 1]!);
  const models = createModels({ model: server.name, env: server.env });
  return { model: models.reviewer!, models, requests: server.requests, ...looseRun() };
}

describe("structured replies", () => {
  test.each([
    ["plain", JSON.stringify(VERDICT)],
    [
      "after reasoning, in a fence",
      `<think>{"next":"revise"}?</think>\n\`\`\`json\n${JSON.stringify(VERDICT)}\n\`\`\``,
    ],
    ["after reasoning whose tag the template opened", `Hmm.</think>${JSON.stringify(VERDICT)}`],
    ["amid prose with brackets", `Sure [see below]: ${JSON.stringify(VERDICT)} Hope that {helps}!`],
    ["with single quotes and a trailing comma", "{next: 'end', 'accepted': True, reason: null,}"],
    ["with a null left out", '{"next":"end","accepted":true}'],
    ["without its last brace", '{"next":"end","accepted":true,"reason":null'],
  ])("JSON is read %s", async (_, reply) => {
    const { model, run, requests } = await replying(reply);
    expect(await model.structured(run, PROMPT, Verdict)).toEqual(VERDICT);
    expect(requests).toHaveLength(1);
  });

  test.each(["次のノード: **end**", "NOT ACCEPTABLE", "", '{"verdict":"end"}', '{"next":"END","accepted":"true"}'])(
    "%j is never taken for a verdict: the model is asked again, once",
    async (reply) => {
      const { model, run, requests, charges } = await replying(reply);
      await expect(model.structured(run, PROMPT, Verdict)).rejects.toThrow(UnusableReplyError);
      expect(requests).toHaveLength(2);
      expect(charges.map((charge) => charge.inputTokens > 0)).toEqual([true, true]);
    },
  );

  test("the second request says what was wrong", async () => {
    const { model, run, requests } = await replying({ ...VERDICT, next: "stop" }, VERDICT);
    expect(await model.structured(run, PROMPT, Verdict)).toEqual(VERDICT);
    expect(requests[1]!.messages.at(-1)!.content).toMatch(/"revise"\|"end"[\s\S]*next/);
  });

  test("JSON that was cut off is asked for again with more room, not closed and accepted", async () => {
    const whole = { ...VERDICT, reason: "It is not wrong" };
    const { model, run, requests } = await replying(cutOff('{"next":"end","accepted":true,"reason":"It is not'), whole);
    expect(await model.structured(run, PROMPT, Verdict)).toEqual(whole);
    expect(requests[1]!.body.max_tokens).toBeGreaterThan(requests[0]!.body.max_tokens);
  });

  test("the schema is strict, free of bounds, and also in the prompt", async () => {
    const Shape = z.object({ n: z.int().min(1), kind: z.literal("a"), format: z.array(z.string().max(3)).min(2) });
    const { model, run, requests } = await replying({ n: 1, kind: "a", format: ["x", "y"] });
    await model.structured(run, PROMPT, Shape);
    const { schema } = requests[0]!.body.response_format.json_schema;
    expect(schema).toEqual({
      type: "object",
      properties: {
        n: { type: "integer" },
        kind: { type: "string", enum: ["a"] },
        format: { type: "array", items: { type: "string" } },
      },
      required: ["n", "kind", "format"],
      additionalProperties: false,
    });
    expect(requests[0]!.system).toContain(JSON.stringify(schema));
  });

  test.each(["response_format is not supported", "Bad request"])(
    "a server that answers a schema with %j gets none again",
    async (message) => {
      const server = await scriptedModel(({ body }) =>
        body.response_format ? httpReply(400, { error: { message } }) : VERDICT,
      );
      for (const _ of [1, 2]) {
        const { judge } = createModels({ model: server.name, env: server.env });
        expect(await judge!.structured(looseRun().run, PROMPT, Verdict)).toEqual(VERDICT);
      }
      expect(server.requests).toHaveLength(3);
    },
  );
});

describe("prose", () => {
  test("a reply that was cut off is continued, without the words that it repeats", async () => {
    const { model, run } = await replying(cutOff("The ferry carried more pas"), "carried more passengers in 2023.");
    expect(await model.text(run, PROMPT)).toEqual({
      text: "The ferry carried more passengers in 2023.",
      truncated: false,
    });
  });

  test("one that never ends is given as truncated", async () => {
    const { model, run } = await replying(cutOff("One, "), cutOff("two, "), cutOff("three, "));
    expect(await model.text(run, PROMPT)).toEqual({ text: "One, two, three,", truncated: true });
  });

  test("when reasoning took all the room, the model gets more", async () => {
    const { model, run, requests } = await replying(cutOff("<think>First I should"), "<think>Easy.</think>\nYes.");
    expect(await model.text(run, PROMPT)).toEqual({ text: "Yes.", truncated: false });
    expect(requests[1]!.body.max_tokens).toBe(2 * requests[0]!.body.max_tokens);
  });

  test("two empty replies are unusable", async () => {
    const { model, run } = await replying(" ");
    await expect(model.text(run, PROMPT)).rejects.toThrow(/reviewer's model, openai\/scripted, gave no usable reply/);
  });
});

test("a model that must answer cannot go on calling tools", async () => {
  const { model, run, requests } = await replying(callTools({ name: "lookup", args: {} }), "Tokyo.");
  expect(await model.withTools(run, PROMPT, { tools: TOOLS, turns: [], mustAnswer: true })).toEqual({
    text: "Tokyo.",
    calls: [],
  });
  expect(requests.map((request) => request.tools)).toEqual([[], []]);
});

test("prompts start with what is stable, and carry the date and the role's standing instructions", async () => {
  const { model, requests } = await replying("Yes.");
  const { run } = looseRun({ options: { roleInstructions: { reviewer: "Be strict.", writer: "Be brief." } } });
  await model.text(run, { ...PROMPT, material: ["First.", "Second."] });
  expect(requests[0]).toMatchObject({
    system: "You review drafts.\n\nBe strict.\n\nToday is 2026-01-15.",
    user: "First.\n\nSecond.\n\nIs it done?",
  });
});

test("every reply is journalled as it came, with its prompt; writing and judging may spend the reserve", async () => {
  const { models, run } = await replying("<think>Hm.</think>No idea.", VERDICT);
  const journal: [Step, unknown][] = [];
  const recording: RunContext = {
    ...run,
    step: (step, work) => run.step(step, work).then((result) => (journal.push([step, result]) && result) as never),
  };
  await models.judge!.structured(recording, PROMPT, Verdict);
  await models.planner!.structured(recording, PROMPT, Verdict);
  expect(journal).toMatchObject([
    [{ label: "judge", closing: true, request: { task: "Is it done?" } }, { text: "<think>Hm.</think>No idea." }],
    [{ label: "judge", closing: true }, { text: JSON.stringify(VERDICT) }],
    [{ label: "planner", closing: false }, {}],
  ]);
});
