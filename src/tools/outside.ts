import { messageOf } from "../core/errors.ts";
import type { ToolSpec } from "../core/model.ts";
import { unlessAborted, within } from "../core/waiting.ts";
import { failure, resultOf, sourceOf } from "./replies.ts";
import { withoutSecrets } from "./secrets.ts";
import type { Arguments, OutsideReply, Tool, ToolResult } from "./tool.ts";

/** A tool that is not ours: a user's, or an MCP server's. It may throw, hang or return anything. */
export interface OutsideTool extends ToolSpec {
  invoke(args: Arguments, call: ToolCallScope): Promise<Returned>;
}

export interface ToolCallScope {
  signal: AbortSignal;
  /** The tool is still at work, so its time starts again. */
  onProgress(): void;
}

export interface Returned {
  value: unknown;
  /** Structured content that says something other than `value`. */
  data?: object;
}

interface Guard {
  timeoutSeconds: number;
  secrets: readonly string[];
}

type ReplyText = Pick<OutsideReply, "text" | "isCut">;
type CallResult = (ReplyText & { data?: ReplyText }) | { error: string };

/** In characters. A reply is journalled whole, so that its rows can become a table. */
const LONGEST_REPLY = 5_000_000;
/** For a tool that never stops reporting progress. */
const LONGEST_CALL_MS = 3_600_000;
const LONGEST_ERROR = 500;
const LONGEST_DESCRIPTION = 2000;

function asText(value: unknown): string {
  if (typeof value === "string") return value;
  return JSON.stringify(value, (_, item) => (typeof item === "bigint" ? String(item) : item)) ?? "";
}

function bounded(value: unknown, { secrets }: Guard): ReplyText {
  const text = withoutSecrets(asText(value), secrets);
  const isCut = text.length > LONGEST_REPLY;
  // Cut at a line's end, so that no figure is cut in half.
  const lastBreak = text.lastIndexOf("\n", LONGEST_REPLY);
  return { text: isCut ? text.slice(0, lastBreak > LONGEST_REPLY / 2 ? lastBreak : LONGEST_REPLY) : text, isCut };
}

async function attempt(tool: OutsideTool, args: Arguments, guard: Guard, signal: AbortSignal): Promise<CallResult> {
  const { timeoutSeconds } = guard;
  const silence = new AbortController();
  const timer = setTimeout(
    () => silence.abort(new Error(`no answer within ${timeoutSeconds} s`)),
    timeoutSeconds * 1000,
  );
  try {
    const { value, data } = await within(Math.max(timeoutSeconds * 1000, LONGEST_CALL_MS), signal, (overall) => {
      const limit = AbortSignal.any([overall, silence.signal]);
      return unlessAborted(tool.invoke(args, { signal: limit, onProgress: () => void timer.refresh() }), limit);
    });
    return { ...bounded(value, guard), data: data && bounded(data, guard) };
  } catch (error) {
    signal.throwIfAborted();
    return { error: withoutSecrets(messageOf(error), guard.secrets).slice(0, LONGEST_ERROR) };
  } finally {
    clearTimeout(timer);
  }
}

function together(first: ToolResult, second: ToolResult): ToolResult {
  const found = [first, second].filter(({ evidence }) => evidence.length > 0);
  if (found.length === 0) return first;
  return {
    evidence: found.flatMap(({ evidence }) => evidence),
    replies: found.flatMap(({ replies = [] }) => replies),
    note: found.find(({ note }) => note)?.note,
  };
}

/** Makes each call a journalled step with a bounded result, whatever the tool does. */
export function guarded(tool: OutsideTool, guard: Guard): Tool {
  const { name } = tool;
  const { $schema: _, ...parameters } = tool.parameters;
  return {
    name,
    description: withoutSecrets(tool.description, guard.secrets).slice(0, LONGEST_DESCRIPTION),
    parameters: { properties: {}, ...parameters, type: "object" },
    async call(run, args, seen): Promise<ToolResult> {
      const outcome = await run.step({ kind: "tool", label: name, request: args }, ({ signal }) =>
        attempt(tool, args, guard, signal),
      );
      if ("error" in outcome) return failure(outcome.error);
      const { data, ...main } = outcome;
      const read = (part: ReplyText): Promise<ToolResult> =>
        resultOf({ source: sourceOf(name, args), args, ...part }, run.request.input, seen);
      return data ? together(await read(main), await read(data)) : read(main);
    },
  };
}
