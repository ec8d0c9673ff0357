import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { END, START, StateGraph } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { serveInTurn } from "../../../test/support/http.ts";
import { looseRun } from "../../../test/support/run.ts";
import { FatalError, UnusableReplyError } from "../../core/errors.ts";
import { namedEndpoint } from "../endpoint.ts";
import { roleModel } from "../role-model.ts";
import { connect } from "./openai.ts";

type Reply = Parameters<typeof serveInTurn>[number];
const KEY = "secret-model-key";
const NOW = { "retry-after": "0" };
const PROMPT = { system: "You answer.", task: "Where?" };
const City = z.object({ city: z.string() });
const ARGS = { city: "東京" };
const TOOLS = [
  {
    name: "lookup",
    description: "Looks a city up",
    parameters: { type: "object", properties: { city: { type: "string" } } },
  },
];

const completion = (message: object, finish_reason: string) => ({
  choices: [{ message: { role: "assistant", ...message }, finish_reason }],
  usage: { prompt_tokens: 1000, completion_tokens: 50, prompt_tokens_details: { cached_tokens: 600 } },
});
const chat = {
  says: (content: string, cut = false) => completion({ content }, cut ? "length" : "stop"),
  calls: completion(
    {
      content: null,
      reasoning_details: [{ signature: "SIGNED" }],
      tool_calls: [{ id: "c1", function: { name: "lookup", arguments: "{city: '東京'}" } }],
    },
    "tool_calls",
  ),
  path: "/chat/completions",
  sent: { response_format: { type: "json_schema", json_schema: { strict: true, schema: { required: ["city"] } } } },
  noTools: { tool_choice: "none" },
};
const response = (output: object[], cut = false) => ({
  id: "resp_1",
  object: "response",
  model: "gpt-5.4",
  status: cut ? "incomplete" : "completed",
  incomplete_details: cut ? { reason: "max_output_tokens" } : null,
  output,
  usage: { input_tokens: 1000, output_tokens: 50, total_tokens: 1050, input_tokens_details: { cached_tokens: 600 } },
});
const message = (content: object[], stop_reason: string) => ({
  id: "msg_1",
  type: "message",
  role: "assistant",
  model: "claude-sonnet-4-6",
  content: [{ type: "thinking", thinking: "Hm.", signature: "SIGNED" }, ...content],
  stop_reason,
  usage: { input_tokens: 300, cache_creation_input_tokens: 100, cache_read_input_tokens: 600, output_tokens: 50 },
});
const generated = (parts: object[], finishReason: string) => ({
  candidates: [{ content: { role: "model", parts: [{ text: "Hm.", thought: true }, ...parts] }, finishReason }],
  usageMetadata: {
    promptTokenCount: 1000,
    candidatesTokenCount: 20,
    thoughtsTokenCount: 30,
    cachedContentTokenCount: 600,
  },
});
const ollama = (said: object, done_reason: string) => ({
  message: { role: "assistant", thinking: "Hm.", ...said },
  done_reason,
  prompt_eval_count: 1000,
  eval_count: 50,
});

/** Each service's replies, as its documentation gives them. */
const DIALECTS = {
  "openai/local": { ...chat, cost: null },
  "openrouter/vendor/unlisted": {
    ...chat,
    sent: { ...chat.sent, model: "vendor/unlisted", provider: { require_parameters: true } },
    cost: null,
  },
  "litellm/team-alias": { ...chat, sent: { ...chat.sent, model: "team-alias" }, cost: null },
  "openai/gpt-5.4": {
    says: (text: string, cut = false) =>
      response(
        [
          {
            type: "message",
            id: "msg_1",
            role: "assistant",
            content: [{ type: "output_text", text, annotations: [] }],
          },
        ],
        cut,
      ),
    calls: response([
      { type: "reasoning", id: "rs_SIGNED", summary: [] },
      { type: "function_call", id: "fc_1", call_id: "c1", name: "lookup", arguments: JSON.stringify(ARGS) },
    ]),
    path: "/v1/responses",
    sent: {
      text: { format: { type: "json_schema", strict: true, schema: { required: ["city"] } } },
      max_output_tokens: 4000,
    },
    noTools: { tool_choice: "none" },
    cost: (400 * 2.5 + 600 * 0.25 + 50 * 15) / 1e6,
  },
  "anthropic/claude-sonnet-4-6": {
    says: (text: string, cut = false) => message([{ type: "text", text }], cut ? "max_tokens" : "end_turn"),
    calls: message([{ type: "tool_use", id: "c1", name: "lookup", input: ARGS }], "tool_use"),
    path: "/v1/messages",
    sent: {
      system: [{ cache_control: { type: "ephemeral" } }],
      output_config: { format: { type: "json_schema", schema: { required: ["city"] } } },
    },
    noTools: { tool_choice: { type: "none" }, tools: [{ name: "lookup" }] },
    cost: (300 * 3 + 100 * 3.75 + 600 * 0.3 + 50 * 15) / 1e6,
  },
  "gemini/gemini-2.5-flash": {
    says: (text: string, cut = false) => generated([{ text }], cut ? "MAX_TOKENS" : "STOP"),
    calls: generated([{ functionCall: { name: "lookup", args: ARGS }, thoughtSignature: "SIGNED" }], "STOP"),
    path: "/v1beta/models/gemini-2.5-flash:generateContent",
    sent: { generationConfig: { responseMimeType: "application/json", responseJsonSchema: { required: ["city"] } } },
    noTools: { toolConfig: { functionCallingConfig: { mode: "NONE" } } },
    cost: (400 * 0.3 + 600 * 0.03 + 50 * 2.5) / 1e6,
  },
  "ollama/qwen3:8b": {
    says: (content: string, cut = false) => ollama({ content }, cut ? "length" : "stop"),
    calls: ollama({ content: "SIGNED", tool_calls: [{ function: { name: "lookup", arguments: ARGS } }] }, "stop"),
    path: "/api/chat",
    sent: { stream: false, truncate: false, format: { required: ["city"] }, options: { num_ctx: 16_384 } },
    noTools: { model: "qwen3:8b" },
    cost: 0,
  },
};
type Name = keyof typeof DIALECTS;

async function served(name: Name, ...replies: Reply[]) {
  const { origin, requests } = await serveInTurn(...replies);
  const [provider, id] = name.split("/") as [string, string];
  const env = { [`${provider.toUpperCase()}_API_KEY`]: KEY, [`${provider.toUpperCase()}_BASE_URL`]: origin };
  const endpoint = namedEndpoint(name, env, {});
  if (name === "openai/gpt-5.4") {
    // The Responses API is chosen only at OpenAI's own address, so its client is pointed at the test's server by hand.
    endpoint.client = async () => connect({ provider, model: id, baseUrl: `${origin}/v1`, key: KEY, env });
  }
  return { model: roleModel("planner", endpoint), requests, ...looseRun() };
}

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

  test("saying nothing is unusable", async () => {
    const { model, run } = await served(name, [200, says("")]);
    await expect(model.text(run, PROMPT)).rejects.toThrow(UnusableReplyError);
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
    "no_credit",
    [429, { error: { code: 429, message: "Quota", details: [{ quotaId: "GenerateRequestsPerDayPerProject" }] } }],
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

test.each<[Name, object]>([
  ["openai/local", completion({ content: null, refusal: "No." }, "stop")],
  [
    "openai/gpt-5.4",
    response([{ type: "message", id: "m", role: "assistant", content: [{ type: "refusal", refusal: "No." }] }]),
  ],
  ["anthropic/claude-sonnet-4-6", message([{ type: "text", text: JSON.stringify(ARGS) }], "schema_enforcement_failed")],
  ["gemini/gemini-2.5-flash", { promptFeedback: { blockReason: "SAFETY" } }],
])("%s: a refusal is unusable", async (name, body) => {
  const { model, run } = await served(name, [200, body]);
  await expect(model.structured(run, PROMPT, City)).rejects.toThrow(/declined/);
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
