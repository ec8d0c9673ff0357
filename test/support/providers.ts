import { z } from "zod";
import { connect } from "../../src/models/clients/openai.ts";
import { namedEndpoint } from "../../src/models/endpoint.ts";
import { roleModel } from "../../src/models/role-model.ts";
import type { ModelSetting } from "../../src/models/settings.ts";
import { serveInTurn } from "./http.ts";
import { looseRun } from "./run.ts";

export type Reply = Parameters<typeof serveInTurn>[number];
export const KEY = "secret-model-key";
export const NOW = { "retry-after": "0" };
export const PROMPT = { system: "You answer.", task: "Where?" };
export const City = z.object({ city: z.string() });
export const ARGS = { city: "東京" };
export const TOOLS = [
  {
    name: "lookup",
    description: "Looks a city up",
    parameters: { type: "object", properties: { city: { type: "string" } } },
  },
];

export const completion = (message: object, finish_reason: string) => ({
  choices: [{ message: { role: "assistant", ...message }, finish_reason }],
  usage: { prompt_tokens: 1000, completion_tokens: 50, prompt_tokens_details: { cached_tokens: 600 } },
});
export const chat = {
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
export const response = (output: object[], cut = false) => ({
  id: "resp_1",
  object: "response",
  model: "gpt-5.4",
  status: cut ? "incomplete" : "completed",
  incomplete_details: cut ? { reason: "max_output_tokens" } : null,
  output,
  usage: { input_tokens: 1000, output_tokens: 50, total_tokens: 1050, input_tokens_details: { cached_tokens: 600 } },
});
export const message = (content: object[], stop_reason: string) => ({
  id: "msg_1",
  type: "message",
  role: "assistant",
  model: "claude-sonnet-4-6",
  content: [{ type: "thinking", thinking: "Hm.", signature: "SIGNED" }, ...content],
  stop_reason,
  usage: { input_tokens: 300, cache_creation_input_tokens: 100, cache_read_input_tokens: 600, output_tokens: 50 },
});
export const generated = (parts: object[], finishReason: string) => ({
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
  done: true,
  done_reason,
  prompt_eval_count: 1000,
  eval_count: 50,
});

/** Each service's replies, as its documentation gives them. */
export const DIALECTS = {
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
    sent: { truncate: false, format: { required: ["city"] }, options: { num_ctx: 16_384 } },
    noTools: { model: "qwen3:8b" },
    cost: 0,
  },
};
export type Name = keyof typeof DIALECTS;

export async function served(name: Name, ...replies: Reply[]) {
  const { origin, requests } = await serveInTurn(...replies);
  return { ...modelAt(name, origin), requests };
}

export function modelAt(name: Name, origin: string, setting: ModelSetting = {}, more = {}) {
  const [provider, id] = name.split("/") as [string, string];
  const env = { [`${provider.toUpperCase()}_API_KEY`]: KEY, [`${provider.toUpperCase()}_BASE_URL`]: origin, ...more };
  const endpoint = namedEndpoint(name, env, { [name]: setting });
  if (name === "openai/gpt-5.4") {
    // The Responses API is chosen only at OpenAI's own address, so its client is pointed at the test's server by hand.
    endpoint.client = async () => connect({ provider, model: id, baseUrl: `${origin}/v1`, key: KEY, env });
  }
  return { model: roleModel("planner", endpoint), ...looseRun() };
}
