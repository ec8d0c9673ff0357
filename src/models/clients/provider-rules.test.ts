// Servers that enforce the rules which each provider documents.
import { describe, expect, test } from "vitest";
import { sendJson, serve } from "../../../test/support/http.ts";
import {
  ARGS,
  City,
  chat,
  DIALECTS,
  generated,
  message,
  modelAt,
  type Name,
  PROMPT,
  response,
  served,
  TOOLS,
} from "../../../test/support/providers.ts";
import type { ToolTurn } from "../../core/model.ts";
import { createModels } from "../models.ts";

describe("Anthropic", () => {
  const CLAUDE = "anthropic/claude-sonnet-4-6";
  const invalid = (text: string) => ({ type: "error", error: { type: "invalid_request_error", message: text } });

  test("a key for several workspaces needs the workspace's id", async () => {
    const origin = await serve(({ headers }, reply) =>
      headers["anthropic-workspace-id"] === "wrkspc_1"
        ? sendJson(reply, 200, DIALECTS[CLAUDE].says("Tokyo."))
        : sendJson(reply, 400, invalid("anthropic-workspace-id is required for this key")),
    );
    const { model, run, charges } = modelAt(CLAUDE, origin);
    await expect(model.structured(run, PROMPT, City)).rejects.toMatchObject({
      hint: expect.stringContaining("ANTHROPIC_WORKSPACE_ID"),
    });
    expect(charges).toHaveLength(1);
    const named = modelAt(CLAUDE, origin, {}, { ANTHROPIC_WORKSPACE_ID: "wrkspc_1" });
    expect((await named.model.text(run, PROMPT)).text).toBe("Tokyo.");
  });

  test.each([
    ["nothing changes", { result: "Big.", silentAt: 0, kept: 3 }],
    ["an empty reply is asked for again", { result: "Big.", silentAt: 2, kept: 2 }],
    ["results are trimmed to fit", { result: "ferry ".repeat(2500), silentAt: 0, kept: 1 }],
  ])("thinking goes back only after the conversation that it followed: %s", async (_, { result, silentAt, kept }) => {
    const sign = (messages: unknown[]) => JSON.stringify(messages).length.toString();
    let [turn, thoughts] = [0, 0];
    const origin = await serve((_request, reply, text) => {
      const { messages } = JSON.parse(text);
      const signed = messages.flatMap(({ content }, at: number) =>
        content[0]?.type === "thinking" ? [content[0].signature === sign(messages.slice(0, at))] : [],
      );
      thoughts = signed.length;
      if (signed.includes(false)) return sendJson(reply, 400, invalid("Invalid `signature` in `thinking` block"));
      const thinking = { type: "thinking", thinking: "Hm.", signature: sign(messages) };
      const call = { type: "tool_use", id: `c${++turn}`, name: "lookup", input: ARGS };
      sendJson(reply, 200, { ...message([], "tool_use"), content: turn === silentAt ? [] : [thinking, call] });
    });
    const { model, run } = modelAt(CLAUDE, origin, { contextWindow: 8000 });
    const turns: ToolTurn[] = [];
    while (turns.length < 4)
      turns.push({ reply: await model.withTools(run, PROMPT, { tools: TOOLS, turns }), results: [result] });
    expect(thoughts).toBe(kept);
  });

  test("through a gateway too, thinking is left out once what it followed has changed", async () => {
    const { model, run, requests } = await served("litellm/claude" as Name, [200, chat.calls]);
    const turns = [{ reply: await model.withTools(run, PROMPT, { tools: TOOLS, turns: [] }), results: ["9"] }];
    await model.withTools(run, PROMPT, { tools: TOOLS, turns });
    await model.withTools(run, { ...PROMPT, task: "When?" }, { tools: TOOLS, turns });
    expect(requests.map(({ body }) => JSON.stringify(body).includes("SIGNED"))).toEqual([false, true, false]);
  });

  test("the longest reply is streamed, and a stream that breaks off is asked for again", async () => {
    const events = [
      {
        type: "message_start",
        message: { ...message([], ""), content: [], stop_reason: null, usage: { input_tokens: 900, output_tokens: 1 } },
      },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      ...["In ", "Tokyo."].map((text) => ({
        type: "content_block_delta",
        index: 0,
        delta: { type: "text_delta", text },
      })),
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 20_000 } },
      { type: "message_stop" },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    const { model, run, requests, charges } = await served(
      CLAUDE,
      [200, events.slice(0, 3).join("")],
      [200, events.join("")],
    );
    const replyTokens = model.limits().longestReply;
    expect(await model.text(run, { ...PROMPT, replyTokens })).toEqual({ text: "In Tokyo.", truncated: false });
    expect(requests[1]!.body).toMatchObject({ stream: true, max_tokens: 32_000 });
    expect(charges[1]).toMatchObject({ inputTokens: 900, outputTokens: expect.closeTo(20_000, -1) });
  });
});

describe("Gemini", () => {
  const GEMINI = "gemini/gemini-2.5-flash";

  test.each([["call-7"], [undefined]])("a result echoes its call's id, %s, and no id of ours", async (id) => {
    const origin = await serve((_, reply, text) => {
      const result = JSON.parse(text).contents[2]?.parts[0].functionResponse;
      const answer = result?.id === id ? [{ text: "Many." }] : [];
      sendJson(reply, 200, generated(result ? answer : [{ functionCall: { id, name: "lookup", args: ARGS } }], "STOP"));
    });
    const { model, run } = modelAt(GEMINI, origin);
    const reply = await model.withTools(run, PROMPT, { tools: TOOLS, turns: [] });
    expect((await model.withTools(run, PROMPT, { tools: TOOLS, turns: [{ reply, results: ["9"] }] })).text).toBe(
      "Many.",
    );
  });

  test("a model that writes less than was asked for is asked for its most", async () => {
    const error = {
      message: "maxOutputTokens is 32000 but the supported range is from 1 (inclusive) to 8193 (exclusive)",
    };
    const { model, run, requests } = await served(GEMINI, [400, { error }], [200, DIALECTS[GEMINI].says("Tokyo.")]);
    await model.text(run, { ...PROMPT, replyTokens: 24_000 });
    expect(requests[1]!.body.generationConfig.maxOutputTokens).toBe(8192);
  });
});

describe("OpenAI", () => {
  const GPT = "openai/gpt-5.4";
  const said = (phase: string, text: string) => ({
    type: "message",
    id: `msg_${phase}`,
    role: "assistant",
    phase,
    content: [{ type: "output_text", text, annotations: [] }],
  });

  test("commentary before the final message is no part of the answer", async () => {
    const commentary = said("commentary", "Let me see.");
    const { model, run, charges } = await served(
      GPT,
      [200, response([commentary, said("final_answer", JSON.stringify(ARGS))])],
      [200, response([commentary, said("final_answer", "Tokyo.")])],
    );
    expect(await model.structured(run, PROMPT, City)).toEqual(ARGS);
    expect((await model.text(run, PROMPT)).text).toBe("Tokyo.");
    expect(charges).toHaveLength(2);
  });

  test("a reply that cannot be read is still charged", async () => {
    const { model, run, charges } = await served(GPT, [200, { output: 7 }], [200, DIALECTS[GPT].says("Tokyo.")]);
    await model.text(run, PROMPT);
    expect(charges.map(({ costUsd }) => costUsd! > 0)).toEqual([true, true]);
  });

  test("no request is stored, no tool turns strict, and reasoning travels with the conversation", async () => {
    const { calls, says } = DIALECTS[GPT];
    const output = [{ ...calls.output[0], encrypted_content: "SEALED" }, calls.output[1]!];
    const { model, run, requests } = await served(GPT, [200, response(output)], [200, says("Many.")]);
    const reply = await model.withTools(run, PROMPT, { tools: TOOLS, turns: [] });
    await model.withTools(run, PROMPT, { tools: TOOLS, turns: [{ reply, results: ["9"] }] });
    await model.text(run, PROMPT);
    expect(requests.map(({ body }) => body.store)).toEqual([false, false, false]);
    expect(requests[0]!.body).toMatchObject({ tools: [{ strict: false }], include: ["reasoning.encrypted_content"] });
    expect(requests[1]!.body.input).toContainEqual(expect.objectContaining({ encrypted_content: "SEALED" }));
  });

  test("writes to the cache are billed at their own price", async () => {
    const usage = {
      input_tokens: 1000,
      output_tokens: 0,
      input_tokens_details: { cached_tokens: 0, cache_write_tokens: 800 },
    };
    const origin = await serve((_, reply) => sendJson(reply, 200, { ...DIALECTS[GPT].says("Tokyo."), usage }));
    const { model, run, charges } = modelAt(GPT, origin, { price: { input: 4, output: 20, cacheWrite: 5 } });
    await model.text(run, PROMPT);
    expect(charges[0]!.costUsd).toBeCloseTo((200 * 4 + 800 * 5) / 1e6, 12);
  });

  test.each([
    ["https://team.openai.azure.com/openai/v1", 128_000],
    ["http://127.0.0.1:8080/v1", 32_768],
    ["http://192.168.1.20:8000/v1", 32_768],
    ["http://gpu-box:8000/v1", 32_768],
  ])("an unlisted model at %s is taken to hold %i tokens", (address, contextTokens) => {
    const { writer } = createModels({ model: "openai/team", env: { OPENAI_BASE_URL: address } });
    expect(writer!.limits().contextTokens).toBe(contextTokens);
  });
});
