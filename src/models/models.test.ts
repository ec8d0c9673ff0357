import { FakeListChatModel } from "@langchain/core/utils/testing";
import { ChatOpenAICompletions } from "@langchain/openai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { callTools, httpReply, scriptedModel } from "../../test/support/model-server.ts";
import { looseRun } from "../../test/support/run.ts";
import { createModels, type ModelOptions } from "./models.ts";
import { PROVIDERS, providerStatus, resolveModel } from "./providers.ts";

const names = (options: ModelOptions) =>
  Object.fromEntries(Object.entries(createModels(options)).map(([role, { name }]) => [role, name]));
const PROMPT = { system: "You answer.", task: "Where?" };
const City = z.object({ city: z.string() });

describe("choosing models", () => {
  test("with no key, or with none, no role has a model", () => {
    expect(names({ env: { OPENAI_API_KEY: " " } })).toEqual({});
    expect(names({ model: "none", env: { OPENAI_API_KEY: "key" } })).toEqual({});
  });

  test("the first provider with a key serves, with a cheaper model for the roles that are called most", () => {
    const { main, light } = PROVIDERS.get("anthropic")!.defaults!;
    expect(names({ env: { GOOGLE_API_KEY: "key", ANTHROPIC_API_KEY: "key" } })).toMatchObject({
      planner: `anthropic/${main}`,
      writer: `anthropic/${main}`,
      researcher: `anthropic/${light}`,
      judge: `anthropic/${light}`,
    });
  });

  test.each(["OPENAI", "ANTHROPIC", "GEMINI", "OPENROUTER"])("%s's defaults have known prices", (provider) => {
    expect(Object.keys(names({ env: { [`${provider}_API_KEY`]: "key" }, budget: { maxCostUsd: 1 } }))).toHaveLength(8);
  });

  test("a named model serves all roles but those with their own, across providers", () => {
    const chosen = names({
      model: "ollama/a",
      roles: { writer: "gemini/b", judge: "none" },
      env: { GEMINI_API_KEY: "key" },
    });
    expect([chosen.researcher, chosen.writer, chosen.judge]).toEqual(["ollama/a", "gemini/b", undefined]);
  });

  test.each<[string, ModelOptions]>([
    ["unknown_provider", { model: "gpt-5", env: {} }],
    ["unknown_provider", { model: "constructor/x", env: {} }],
    ["missing_key", { roles: { judge: "anthropic/claude-sonnet-4-6" }, env: {} }],
    ["malformed_key", { env: { OPENAI_API_KEY: "ｓｋ-1" } }],
    ["bad_address", { model: "ollama/a", env: { OLLAMA_BASE_URL: "localhost:11434" } }],
    ["unknown_role", { roles: { critic: "none" } as never, env: {} }],
    ["bad_model", { model: {} as never, env: {} }],
    ["unknown_price", { model: "litellm/team-alias", env: {}, budget: { maxCostUsd: 1 } }],
  ])("%s is wrong usage: %j", (code, options) => {
    expect(() => createModels(options)).toThrow(expect.objectContaining({ name: "UsageError", code }));
  });

  test("a price in the settings allows a cost limit", () => {
    const modelSettings = { "litellm/a": { price: { input: 1, output: 2 } } };
    expect(names({ model: "litellm/a", env: {}, budget: { maxCostUsd: 1 }, modelSettings }).writer).toBe("litellm/a");
  });

  test("openai/ at Ollama's port speaks Ollama's own API", () => {
    const { connection } = resolveModel("openai/qwen3", { OPENAI_BASE_URL: "http://gpu.test:11434/v1" });
    expect(connection.provider).toBe("ollama");
  });

  test("the status says what is configured, and holds no secret", () => {
    const status = providerStatus({ GOOGLE_API_KEY: "hunter2", OLLAMA_BASE_URL: "http://me:hunter2@gpu.test" });
    expect(status.filter(({ configured }) => configured).map(({ name }) => name)).toEqual(["gemini", "ollama"]);
    expect(JSON.stringify(status)).not.toContain("hunter2");
  });
});

describe("the user's own LangChain model", () => {
  async function own(script: Parameters<typeof scriptedModel>[0]) {
    const { url, requests } = await scriptedModel(script);
    const chat = new ChatOpenAICompletions({ model: "mine", apiKey: "key", configuration: { baseURL: url } });
    return { model: createModels({ roles: { planner: chat }, env: {} }).planner!, requests, ...looseRun() };
  }

  test("gives structured replies, and one of the wrong shape is still paid for", async () => {
    const { model, run, requests, charges } = await own(() => (requests.length === 1 ? "Tokyo!" : { city: "Tokyo" }));
    expect(await model.structured(run, PROMPT, City)).toEqual({ city: "Tokyo" });
    expect([model.name, requests[0]!.fields]).toEqual(["openai/mine", ["city"]]);
    expect(charges.map(({ inputTokens }) => inputTokens > 0)).toEqual([true, true]);
  });

  test("calls tools", async () => {
    const { model, run } = await own(() => callTools({ name: "lookup", args: { city: "Tokyo" } }));
    const tools = [{ name: "lookup", description: "Looks up", parameters: { type: "object" } }];
    expect((await model.withTools(run, PROMPT, { tools, turns: [] })).calls).toMatchObject([
      { args: { city: "Tokyo" } },
    ]);
  });

  test("has every request counted, and its errors told apart", async () => {
    const { model, run, requests, charges } = await own(() =>
      httpReply(requests.length === 1 ? 500 : 401, undefined, { "retry-after": "0" }),
    );
    await expect(model.text(run, PROMPT)).rejects.toMatchObject({ code: "bad_key" });
    expect([requests.length, charges.length]).toEqual([2, 2]);
  });

  test("may be one that only returns text", async () => {
    const { planner } = createModels({
      model: new FakeListChatModel({ responses: ['Sure: {"city":"Tokyo"}'] }),
      env: {},
    });
    expect(await planner!.structured(looseRun().run, PROMPT, City)).toEqual({ city: "Tokyo" });
  });
});
