import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { sendJson, serve, stoppedServer } from "../../test/support/http.ts";
import {
  callTools,
  httpReply,
  type ModelReply,
  type ModelRequest,
  scriptedModel,
} from "../../test/support/model-server.ts";
import { looseRun } from "../../test/support/run.ts";
import { BudgetError, OutageError } from "../core/errors.ts";
import type { RunContext } from "../core/run-context.ts";
import { estimateTokens, fit } from "./fit.ts";
import { createModels } from "./models.ts";
import type { ModelSetting } from "./settings.ts";

const item = (at: number, words = 200) => `<evidence id="E${at}">\n${"ferry ".repeat(words)}\n</evidence>`;
const SHORT = { system: "You write.", task: "Sum it up." };
const LONG = { ...SHORT, material: Array.from({ length: 400 }, (_, at) => item(at + 1)) };
const sizeOf = ({ messages }: ModelRequest) => Math.ceil(JSON.stringify(messages).length / 4);
const refusal = (status: number, message: string, more = {}) =>
  httpReply(status, { error: { message, ...more } }, { "retry-after": "0" });

async function setUp(script: (request: ModelRequest) => ModelReply | Promise<ModelReply>, setting: ModelSetting = {}) {
  const { name, env, requests } = await scriptedModel(script);
  const another = () => createModels({ model: name, env, modelSettings: { [name]: setting } }).writer!;
  return { model: another(), another, requests, ...looseRun() };
}

describe("fitting", () => {
  test.each([
    ["many items", LONG.material],
    ["one 500 KB page", [item(1, 85_000)]],
  ])("%s and an 8,000-token model: fitted before sending, and the user is told", async (_, material) => {
    const { model, run, requests, warnings } = await setUp(() => "Done.", { contextWindow: 8000 });
    await model.text(run, { ...SHORT, material });
    const [request] = requests as [ModelRequest];
    expect(sizeOf(request) + request.body.max_tokens).toBeLessThan(8000);
    expect(sizeOf(request)).toBeGreaterThan(2500);
    expect(request.user).toMatch(/^<evidence id="E1">[\s\S]*<\/evidence>\n\nSum it up\.$/);
    expect(warnings).toMatchObject([{ code: "prompt_shortened" }]);
  });

  test.each<[string, (size: number) => ModelReply, number]>([
    [
      "llama.cpp",
      (size) => refusal(400, "Too long", { type: "exceed_context_size_error", n_prompt_tokens: size, n_ctx: 4096 }),
      2,
    ],
    ["vLLM", () => refusal(400, "This model's maximum context length is 4096 tokens."), 2],
    ["Anthropic", (size) => refusal(400, `prompt is too long: ${size} tokens > 4096 maximum`), 2],
    [
      "OpenAI, by the minute",
      (size) => refusal(429, `Request too large on tokens per min (TPM): Limit 4096, Requested ${size}`),
      2,
    ],
    ["a server that names no limit", () => refusal(400, "Too long", { code: "context_length_exceeded" }), 6],
  ])("an overflow as %s words it: shrunk and sent again", async (_, overflow, most) => {
    const { model, run, requests } = await setUp((request) =>
      sizeOf(request) > 4096 ? overflow(sizeOf(request)) : "Done.",
    );
    expect((await model.text(run, LONG)).text).toBe("Done.");
    expect(requests.length).toBeLessThanOrEqual(most);
  });

  test("the window is remembered by later runs", async () => {
    const overflow = refusal(400, "This model's maximum context length is 4096 tokens.");
    const { model, another, run, requests } = await setUp((request) => (sizeOf(request) > 4096 ? overflow : "Done."));
    await model.text(run, LONG);
    await another().text(looseRun().run, LONG);
    expect(requests).toHaveLength(3);
  });

  test("a task that alone overflows is given up on soon", async () => {
    const { model, run, requests } = await setUp(() =>
      refusal(400, "This model's maximum context length is 4096 tokens."),
    );
    await expect(model.text(run, { ...SHORT, task: item(1, 9000) })).rejects.toMatchObject({
      code: "context_overflow",
    });
    expect(requests.length).toBeLessThanOrEqual(2);
  });

  test("a tool's long result is cut, and its short one is not", async () => {
    const tools = [{ name: "read", description: "Reads", parameters: {} }];
    const call = { name: "read", args: {} };
    const { model, run, requests } = await setUp(() => callTools(call, call), { contextWindow: 8000 });
    const reply = await model.withTools(run, SHORT, { tools, turns: [] });
    await model.withTools(run, SHORT, { tools, turns: [{ reply, results: [item(1, 50_000), "42"] }] });
    expect(sizeOf(requests[1]!)).toBeLessThan(8000);
    expect(requests[1]!.toolResults).toEqual([expect.stringContaining("[…]"), "42"]);
  });

  test("whatever the material, the prompt fits its room and splits no character", () => {
    const text = fc.string({ unit: fc.constantFrom("word ", "123", "売上", "𠮷", "\n"), maxLength: 3000, size: "max" });
    const property = fc.property(
      fc.array(text, { maxLength: 6 }),
      fc.integer({ min: 300, max: 5000 }),
      (material, room) => {
        const { messages, tokens } = fit({ ...SHORT, material, later: [], replyTokens: 0, reasoningTokens: 0 }, room);
        const [{ text: sent }] = messages as [{ role: "user"; text: string }];
        return tokens <= room && estimateTokens(sent) <= tokens && !/\p{Cs}/u.test(sent);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe("the budget", () => {
  function limitedTo(tokens: number): RunContext {
    const { run } = looseRun();
    const reserve = async (_: string, { inputTokens, outputTokens }: { inputTokens: number; outputTokens: number }) => {
      if (inputTokens + outputTokens > tokens) throw new BudgetError("budget", "Spent.", "");
      return () => {};
    };
    return { ...run, step: (step, work) => run.step(step, ({ signal }) => work({ signal, reserve })) };
  }

  test("a prompt shrinks to what is left", async () => {
    const { model, requests } = await setUp(() => "Done.");
    await model.text(limitedTo(6000), LONG);
    expect(sizeOf(requests[0]!) + requests[0]!.body.max_tokens).toBeLessThanOrEqual(6000);
  });

  test("nothing is sent when too little is left", async () => {
    const { model, requests } = await setUp(() => "Done.");
    await expect(model.text(limitedTo(500), LONG)).rejects.toThrow(BudgetError);
    expect(requests).toEqual([]);
  });

  test("the user's price is charged", async () => {
    const { model, run, charges } = await setUp(() => "Done.", { price: { input: 2, output: 10 } });
    await model.text(run, SHORT);
    const [{ inputTokens, outputTokens, costUsd }] = charges as [(typeof charges)[number]];
    expect(costUsd).toBeCloseTo((2 * inputTokens + 10 * outputTokens) / 1e6, 12);
  });
});

describe("pacing", () => {
  /** The wait that a call announces, which is then cancelled instead of sat out. */
  async function announcedWait(call: (run: RunContext) => Promise<unknown>) {
    const control = new AbortController();
    const { run } = looseRun({}, control.signal);
    return call({ ...run, emit: (event) => control.abort(event) }).catch((event) => event.waitMs);
  }

  test("at 30,000 tokens a minute, a larger request is shrunk, and the next one waits, even in another run", async () => {
    const { model, another, run, requests } = await setUp(() => "Done.", {
      tokensPerMinute: 30_000,
      contextWindow: 200_000,
    });
    await model.text(run, LONG);
    expect(sizeOf(requests[0]!)).toBeLessThan(30_000);
    expect(await announcedWait((next) => another().text(next, LONG))).toBeGreaterThan(10_000);
    expect(requests).toHaveLength(1);
  });

  test("limits are learnt from a reply's headers", async () => {
    const headers = { "x-ratelimit-limit-requests": "3", "x-ratelimit-remaining-requests": "0" };
    const { model, run } = await setUp(() => httpReply(200, { choices: [{ message: { content: "Done." } }] }, headers));
    await model.text(run, SHORT);
    expect(await announcedWait((next) => model.text(next, SHORT))).toBeGreaterThan(15_000);
  });

  test("Retry-After sets the wait", async () => {
    const { model } = await setUp(() => httpReply(429, {}, { "retry-after": "40" }));
    expect(await announcedWait((run) => model.text(run, SHORT))).toSatisfy(
      (ms: number) => ms >= 40_000 && ms <= 44_000,
    );
  });

  test("with no limit known, fifty calls are all under way at once", async () => {
    let release = () => {};
    const everyone = new Promise<void>((resolve) => {
      release = resolve;
    });
    const { another, run, requests } = await setUp(async () => {
      if (requests.length === 50) release();
      return everyone.then(() => "Done.");
    });
    expect(await Promise.all(Array.from({ length: 50 }, () => another().text(run, SHORT)))).toHaveLength(50);
  });

  test("concurrency is kept to", async () => {
    let [open, most] = [0, 0];
    const script = async () => {
      most = Math.max(most, ++open);
      await sleep(10);
      return `${open--}`;
    };
    const { model, run } = await setUp(script, { concurrency: 1 });
    await Promise.all([1, 2, 3].map(() => model.text(run, SHORT)));
    expect(most).toBe(1);
  });
});

describe("failing servers", () => {
  test.each([
    [
      "max_tokens",
      "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.",
      ({ body }: ModelRequest) => body.max_tokens,
    ],
    [
      "a long reply",
      "max_tokens is too large. This model supports at most 4096 completion tokens",
      ({ body }: ModelRequest) => body.max_tokens > 4096,
    ],
    ["a system message", "System role not supported", ({ system }: ModelRequest) => system],
  ])("one that refuses %s is asked in another way", async (_, message, isRefused) => {
    const { model, run, requests } = await setUp((request) => (isRefused(request) ? refusal(400, message) : "Done."));
    expect((await model.text(run, SHORT)).text).toBe("Done.");
    expect(JSON.stringify(requests[1]!.messages)).toContain("You write.");
  });

  test("retries end in an outage that can be resumed", async () => {
    const { model, run, charges } = await setUp(() => refusal(503, "Loading model"));
    await expect(model.text(run, SHORT)).rejects.toMatchObject({
      name: "OutageError",
      hint: expect.stringContaining("runs resume"),
    });
    expect(charges).toHaveLength(7);
  });

  test("a request that hangs is ended by its timeout", async () => {
    const { model, run } = await setUp(() => new Promise(() => {}), { timeoutSeconds: 0.05, retries: 0 });
    await expect(model.text(run, SHORT)).rejects.toThrow(/no answer within 0.05 s/);
  });

  test("a refused connection names the address and its setting", async () => {
    const origin = await stoppedServer();
    const { writer } = createModels({ model: "ollama/qwen3", env: { OLLAMA_BASE_URL: origin } });
    const error = await writer!.text(looseRun().run, SHORT).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(OutageError);
    expect(error).toMatchObject({
      message: expect.stringContaining(origin),
      hint: expect.stringContaining("OLLAMA_BASE_URL"),
    });
  });

  test("a server that has answered is waited for while it restarts", async () => {
    const reply = { choices: [{ message: { role: "assistant", content: "Done." }, finish_reason: "stop" }] };
    const server = createServer((_, response) => sendJson(response, 200, reply, { connection: "close" }));
    const { origin, port } = new URL(await stoppedServer());
    const start = () => once(server.listen(Number(port), "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const { writer } = createModels({ model: "openai/local", env: { OPENAI_BASE_URL: origin } });
    const { run } = looseRun();
    await start();
    await writer!.text(run, SHORT);
    await once(server.close(), "close");

    let refusals = 0;
    const watched: RunContext = {
      ...run,
      emit: ({ type }) => void (type === "step.retrying" && ++refusals === 2 && start()),
    };
    expect((await writer!.text(watched, SHORT)).text).toBe("Done.");
    expect(refusals).toBe(2);
  });

  test.each(["openai", "anthropic", "gemini", "ollama"])("%s goes through the user's proxy", async (provider) => {
    const hosts: string[] = [];
    const proxy = await serve((request, response) => {
      hosts.push(new URL(request.url!).host);
      sendJson(response, 401, {});
    });
    const env = { [`${provider.toUpperCase()}_BASE_URL`]: "http://models.test", http_proxy: proxy };
    await expect(createModels({ model: `${provider}/m`, env }).writer!.text(looseRun().run, SHORT)).rejects.toThrow(
      /401/,
    );
    expect(hosts).toEqual(["models.test"]);
  });
});
