import type { IncomingHttpHeaders } from "node:http";
import { expect, onTestFinished } from "vitest";
import { sendJson, serve } from "./http.ts";

export interface ModelRequest {
  /** The role that asks: planner, writer, judge and so on. It is "other" for a client that is not ours. */
  role: string;
  /** The name after openai/. */
  model: string;
  system: string;
  /** The first user message: the material, then the task. */
  user: string;
  /** The top-level fields of the schema that the reply must follow; empty when prose is wanted. */
  fields: string[];
  /** The names of the tools that may be called now. */
  tools: string[];
  /** What the tools called so far returned, oldest first. */
  toolResults: string[];
  messages: { role: string; content: string }[];
  // biome-ignore lint/suspicious/noExplicitAny: tests look into the raw request freely
  body: any;
  headers: IncomingHttpHeaders;
}

class Special {
  constructor(
    readonly reply: { message?: object; finish?: string; status?: number; body?: unknown; headers?: object },
  ) {}
}

/** Text is sent as it is, and any other object as JSON. A promise that never settles makes the model hang. */
export type ModelReply = string | object;

export function callTools(...calls: { name: string; args: object }[]): ModelReply {
  const tool_calls = calls.map(({ name, args }, at) => ({
    id: `call_${at}`,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  }));
  return new Special({ message: { content: null, tool_calls }, finish: "tool_calls" });
}

/** A reply that ran out of room. */
export function cutOff(content: string): ModelReply {
  return new Special({ message: { content }, finish: "length" });
}

/** A raw HTTP reply. With `{ "retry-after": "0" }`, retries take no time. */
export function httpReply(
  status: number,
  body: unknown = { error: { message: "scripted" } },
  headers = {},
): ModelReply {
  return new Special({ status, body, headers });
}

function readRequest(text: string, headers: IncomingHttpHeaders): ModelRequest {
  const body = JSON.parse(text);
  const messages: ModelRequest["messages"] = body.messages;
  const said = (role: string) => messages.filter((message) => message.role === role).map(({ content }) => content);
  const tools: { function: { name: string } }[] = body.tool_choice === "none" ? [] : (body.tools ?? []);
  return {
    role: String(headers["x-uratori-role"] ?? "other"),
    model: body.model,
    system: said("system")[0] ?? "",
    user: said("user")[0] ?? "",
    fields: Object.keys(body.response_format?.json_schema?.schema?.properties ?? {}),
    tools: tools.map((tool) => tool.function.name),
    toolResults: said("tool"),
    messages,
    body,
    headers,
  };
}

/** A chat-completions server on loopback, until the test ends. Use it as `{ model: model.name, env: model.env }`. */
export async function scriptedModel(script: (request: ModelRequest) => ModelReply | Promise<ModelReply>) {
  const requests: ModelRequest[] = [];
  const faults: string[] = [];
  onTestFinished(() => expect(faults, "requests that the script could not answer").toEqual([]));
  const origin = await serve(async (incoming, response, text) => {
    const request = readRequest(text, incoming.headers);
    requests.push(request);
    let scripted: ModelReply;
    try {
      scripted = await script(request);
    } catch (error) {
      faults.push(String(error));
      // A key's refusal is the one failure that is never retried or stood in for.
      scripted = httpReply(401, { error: { message: `The test's script threw: ${error}` } });
    }
    const content = typeof scripted === "string" ? scripted : JSON.stringify(scripted);
    const { reply } = scripted instanceof Special ? scripted : new Special({ message: { content } });
    if (reply.status) return sendJson(response, reply.status, reply.body, reply.headers);

    const message = { role: "assistant", ...reply.message };
    const [prompt_tokens, completion_tokens] = [text, JSON.stringify(message)].map(({ length }) =>
      Math.ceil(length / 4),
    );
    const choices = [{ index: 0, message, finish_reason: reply.finish ?? "stop" }];
    sendJson(response, 200, {
      id: `chat-${requests.length}`,
      model: request.model,
      choices,
      usage: { prompt_tokens, completion_tokens },
    });
  });
  const url = `${origin}/v1`;
  return { name: "openai/scripted", url, env: { OPENAI_BASE_URL: url, OPENAI_API_KEY: "sk-test-secret" }, requests };
}

/** `turn` counts the requests that this reply has been asked for, from 1. */
export type Replier = (request: ModelRequest, turn: number) => ModelReply | Promise<ModelReply>;

/**
 * Replies by role. Where a role has several jobs, "writer:repairs" answers its requests whose schema has that field,
 * "researcher:tools" those that offer tools, and the bare role the rest.
 */
export type Script = Record<string, Replier>;

const optionalReplies = new WeakSet<Replier>();
const expectedTurns = new WeakMap<Replier, number>();

/** Replies that a run may do without, as in a script that many tests share. */
export function optional<S extends Script>(script: S): S {
  for (const reply of Object.values(script)) optionalReplies.add(reply);
  return script;
}

/** These replies in order. Each must be asked for, and no more. */
export function inTurn(...replies: ModelReply[]): Replier {
  const reply: Replier = (request, turn) => {
    if (turn > replies.length) throw new Error(`the ${request.role} was asked more than ${replies.length} times`);
    return replies[turn - 1]!;
  };
  expectedTurns.set(reply, replies.length);
  return reply;
}

function fits(request: ModelRequest, key: string): boolean {
  const [role, job] = key.split(":");
  if (role !== request.role || !job) return false;
  return job === "tools" ? Boolean(request.body.tools) : request.fields.includes(job);
}

/** A model that follows `script`. A request with no reply fails the test, and so does a reply that is never used. */
export async function scriptedRoles(script: Script) {
  const keyOf = (request: ModelRequest) => Object.keys(script).find((key) => fits(request, key)) ?? request.role;
  const asked = (key: string): ModelRequest[] =>
    model.requests.filter((request) => keyOf(request) === key || fits(request, key));
  const model = await scriptedModel((request) => {
    const key = keyOf(request);
    const reply = script[key];
    if (!reply) throw new Error(`no reply for the ${request.role}, which asked for ${request.fields.join() || "text"}`);
    return reply(request, asked(key).length);
  });
  onTestFinished(() => {
    const isUnused = ([key, reply]: [string, Replier]) =>
      !optionalReplies.has(reply) && asked(key).length < (expectedTurns.get(reply) ?? 1);
    const unused = Object.entries(script).filter(isUnused);
    expect(
      unused.map(([key]) => key),
      "scripted replies that were never asked for",
    ).toEqual([]);
  });
  return { ...model, asked };
}
