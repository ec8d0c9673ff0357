import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { END, START, StateGraph } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { serveInTurn } from "../../../test/support/http.ts";
import {
  ARGS,
  City,
  chat,
  completion,
  DIALECTS,
  generated,
  KEY,
  message,
  modelAt,
  type Name,
  NOW,
  PROMPT,
  type Reply,
  response,
  served,
  TOOLS,
} from "../../../test/support/providers.ts";
import { FatalError, UnusableReplyError } from "../../core/errors.ts";

describe.each(Object.keys(DIALECTS) as Name[])("%s", (name) => {
  const { says, calls, path, sent, noTools, cost } = DIALECTS[name];

  test("gives a structured reply, with its usage and cost", async () => {
    const { model, run, requests, charges } = await served(name, [200, says(JSON.stringify(ARGS))]);
    expect(await model.structured(run, PROMPT, City)).toEqual(ARGS);
    const [{ url, headers, body }] = requests as [(typeof requests)[number]];
    expect([url.pathname, url.search]).toEqual([path, ""]);
    expect(headers.authorization ?? headers["x-api-key"] ?? headers["x-goog-api-key"]).toContain(KEY);
    expect(body).toMatchObject(sent);
    expect(JSON.stringify(body)).not.toMatch(/temperature|top_p|"thinking"/);
    expect(charges).toEqual([
      { inputTokens: 1000, outputTokens: 50, costUsd: cost === null ? null : expect.closeTo(cost, 9) },
    ]);
  });

  test("is continued when cut off", async () => {
    const { model, run } = await served(name, [200, says("In To", true)], [200, says("kyo.")]);
    expect(await model.text(run, PROMPT)).toEqual({ text: "In Tokyo.", truncated: false });
  });

  test("calls a tool, and gets its own turn back with the result", async () => {
    const { model, run, requests } = await served(name, [200, calls], [200, says("Many.")]);
    const reply = await model.withTools(run, PROMPT, { tools: TOOLS, turns: [] });
    expect(reply.calls).toEqual([{ id: expect.any(String), name: "lookup", args: ARGS }]);
    const turns = [{ reply, results: ["約2,230万"] }];
    expect((await model.withTools(run, PROMPT, { tools: TOOLS, turns, mustAnswer: true })).text).toBe("Many.");
    expect(JSON.stringify(requests[0]!.body.tools)).toContain("Looks a city up");
    expect(JSON.stringify(requests[1]!.body)).toMatch(/SIGNED.*約2,230万|約2,230万.*SIGNED/);
    expect(requests[1]!.body).toMatchObject(noTools);
  });

  test("is asked again after a 429, a server's error and an empty body, each counted as a call", async () => {
    const failures: Reply[] = [
      [429, { error: { message: "Slow down" } }, NOW],
      [529, "Overloaded", NOW],
      [200, ""],
    ];
    const { model, run, charges } = await served(name, ...failures.toReversed(), [200, says("Tokyo.")]);
    expect((await model.text(run, PROMPT)).text).toBe("Tokyo.");
    expect(charges.map(({ inputTokens }) => inputTokens)).toEqual([0, 0, 0, 1000]);
  });

  test("is told the reasoning effort that was set", async () => {
    const { origin, requests } = await serveInTurn([200, says("Tokyo.")]);
    const { model, run } = modelAt(name, origin, { reasoningEffort: "low" });
    await model.text(run, PROMPT);
    expect(JSON.stringify(requests[0]!.body)).toMatch(/"(reasoning_effort|effort|thinkingLevel|think)":"low"/);
  });

  test("is offered a tool whose schema has alternatives at the top, as one object", async () => {
    const { model, run, requests } = await served(name, [200, calls]);
    const by = (key: string) => ({
      properties: { [key]: { type: "string" }, year: { type: "integer" } },
      required: [key, "year"],
    });
    const parameters = { anyOf: [by("city"), { $ref: "#/$defs/code" }], $defs: { code: by("code") } };
    await model.withTools(run, PROMPT, { tools: [{ ...TOOLS[0]!, parameters }], turns: [] });
    const [tool] = requests[0]!.body.tools;
    const sent =
      tool.input_schema ?? (tool.function ?? tool).parameters ?? tool.functionDeclarations[0].parametersJsonSchema;
    expect(sent).toMatchObject({ type: "object", properties: { city: {}, code: {}, year: {} }, required: ["year"] });
    expect(sent.anyOf).toBeUndefined();
  });

  test("saying nothing is unusable", async () => {
    const { model, run } = await served(name, [200, says("")]);
    await expect(model.text(run, PROMPT)).rejects.toThrow(/no usable reply: it was empty/);
  });
});

const anthropicError = (type: string, text: string, more = {}) => ({
  type: "error",
  error: { type, message: text, ...more },
});

test.each<[Name, string, Reply]>([
  [
    "openai/gpt-5.4",
    "bad_key",
    [401, { error: { message: `Incorrect API key provided: ${KEY}`, code: "invalid_api_key" } }],
  ],
  [
    "openai/gpt-5.4",
    "no_credit",
    [429, { error: { message: "Quota", type: "insufficient_quota", code: "credit_balance_exhausted" } }],
  ],
  [
    "openai/gpt-5.4",
    "unknown_model",
    [404, { error: { message: "The model does not exist", code: "model_not_found" } }],
  ],
  ["openai/local", "unknown_model", [200, "<html>Welcome</html>", { "content-type": "text/html" }]],
  ["anthropic/claude-sonnet-4-6", "bad_key", [401, anthropicError("authentication_error", "invalid x-api-key")]],
  [
    "anthropic/claude-sonnet-4-6",
    "no_credit",
    [400, anthropicError("invalid_request_error", "Your credit balance is too low")],
  ],
  [
    "anthropic/claude-sonnet-4-6",
    "no_credit",
    [429, anthropicError("rate_limit_error", "Cap", { details: { error_code: "enforced_spend_limit_reached" } })],
  ],
  [
    "anthropic/claude-sonnet-4-6",
    "unknown_model",
    [404, anthropicError("not_found_error", "model: claude-sonnet-4-6")],
  ],
  [
    "gemini/gemini-2.5-flash",
    "bad_key",
    [400, { error: { code: 400, message: "API key not valid", details: [{ reason: "API_KEY_INVALID" }] } }],
  ],
  [
    "gemini/gemini-2.5-flash",
    "daily_quota",
    [429, { error: { code: 429, message: "Quota", details: [{ quotaId: "GenerateRequestsPerDayPerProject" }] } }],
  ],
  [
    "openrouter/vendor/unlisted",
    "daily_quota",
    [429, { error: { message: "Rate limit exceeded: free-models-per-day" } }],
  ],
  ["ollama/qwen3:8b", "unknown_model", [404, { error: "model 'qwen3:8b' not found" }]],
  ["ollama/qwen3:8b", "request_rejected", [400, { error: "qwen3:8b does not support tools" }]],
  ["openrouter/vendor/unlisted", "no_credit", [200, { error: { code: 402, message: "Insufficient credits" } }]],
  [
    "openrouter/vendor/unlisted",
    "unknown_model",
    [400, { error: { code: 400, message: "vendor/unlisted is not a valid model ID" } }],
  ],
  ["litellm/team-alias", "no_credit", [422, { error: { message: "Spent", type: "budget_exceeded", code: "422" } }]],
])("%s: %s fails at once, naming the role, the model and the setting but not the key", async (name, code, reply) => {
  const { model, run, requests } = await served(name, reply);
  const error = await model.text(run, PROMPT).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(FatalError);
  expect(error).toMatchObject({ code, hint: expect.stringMatching(/_API_KEY|--role planner=/) });
  expect(error.message).toContain(`planner's model, ${name}`);
  expect(error.message).not.toContain(KEY);
  expect(requests).toHaveLength(1);
});

test.each<[Name, string, object]>([
  ["openai/local", "Not that.", completion({ content: null, refusal: "Not that." }, "stop")],
  ["openai/local", "content_filter", completion({ content: "Half" }, "content_filter")],
  [
    "openai/gpt-5.4",
    "Not that.",
    response([{ type: "message", id: "m", role: "assistant", content: [{ type: "refusal", refusal: "Not that." }] }]),
  ],
  [
    "anthropic/claude-sonnet-4-6",
    "bio",
    { ...message([], "refusal"), stop_details: { type: "refusal", category: "bio" } },
  ],
  ["gemini/gemini-2.5-flash", "SAFETY", { promptFeedback: { blockReason: "SAFETY" } }],
  ["gemini/gemini-2.5-flash", "RECITATION", generated([], "RECITATION")],
])("%s: a refusal is reported at once, with its reason: %s", async (name, reason, body) => {
  const { model, run, requests } = await served(name, [200, body]);
  const error = await model.structured(run, PROMPT, City).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UnusableReplyError);
  expect(error).toMatchObject({ code: "refused", message: expect.stringContaining(`(${reason})`) });
  expect(requests).toHaveLength(1);
});

test.each<[Name, object]>([
  ["anthropic/claude-sonnet-4-6", message([{ type: "text", text: '{"city":"Oz"}' }], "schema_enforcement_failed")],
  ["gemini/gemini-2.5-flash", generated([{ text: '{"city":"Oz"}' }], "MALFORMED_FUNCTION_CALL")],
])("%s: a reply that the provider disowns is asked for again", async (name, body) => {
  const { model, run } = await served(name, [200, body], [200, DIALECTS[name].says(JSON.stringify(ARGS))]);
  expect(await model.structured(run, PROMPT, City)).toEqual(ARGS);
});

test.each<Reply>([
  [200, { error: { code: 502, message: "Provider disconnected" } }, NOW],
  [200, completion({ content: "Half" }, "error")],
  [402, { error: { code: 402, message: "In-flight budget" } }, NOW],
])("OpenRouter's passing failure %# is retried, and the cost that it states is taken", async (...failure) => {
  const priced = { ...chat.says("Tokyo."), usage: { prompt_tokens: 9, completion_tokens: 2, cost: 0.004 } };
  const { model, run, charges } = await served("openrouter/vendor/unlisted", failure, [200, priced]);
  expect((await model.text(run, PROMPT)).text).toBe("Tokyo.");
  expect(charges.at(-1)!.costUsd).toBe(0.004);
});

test("LiteLLM states the cost in a header", async () => {
  const { model, run, charges } = await served("litellm/team-alias", [
    200,
    chat.says("Tokyo."),
    { "x-litellm-response-cost": "0.002" },
  ]);
  await model.text(run, PROMPT);
  expect(charges[0]!.costUsd).toBe(0.002);
});

test.each(Object.keys(DIALECTS) as Name[])("a graph's callbacks see one call of %s, and no key", async (name) => {
  const { model, run } = await served(name, [200, DIALECTS[name].says("Tokyo.")]);
  const seen: unknown[] = [];
  const handler = BaseCallbackHandler.fromMethods({
    handleChatModelStart: (...details) => void seen.push(details),
    handleLLMEnd: (output) => void seen.push(output),
  });
  handler.awaitHandlers = true;
  const graph = new StateGraph(z.object({ text: z.string() }))
    .addNode("answer", async () => ({ text: (await model.text(run, PROMPT)).text }))
    .addEdge(START, "answer")
    .addEdge("answer", END);
  await graph.compile().invoke({ text: "" }, { callbacks: [handler] });
  expect(seen.map((each) => JSON.stringify(each))).toEqual([
    expect.stringContaining("Where?"),
    expect.stringContaining("Tokyo."),
  ]);
  expect(JSON.stringify(seen)).not.toContain(KEY);
});
