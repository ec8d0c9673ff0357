import { messageOf } from "../core/errors.ts";
import type { ToolSpec } from "../core/model.ts";
import { unlessAborted, within } from "../core/waiting.ts";
import { failure, resultOf, sourceOf } from "./replies.ts";
import { withoutSecrets } from "./secrets.ts";
import type { Arguments, Tool, ToolResult } from "./tool.ts";

/** A tool that is not ours: a user's, or an MCP server's. It may throw, hang or return anything. */
export interface OutsideTool extends ToolSpec {
  invoke(args: Arguments, signal: AbortSignal): Promise<unknown>;
}

interface Guard {
  timeoutSeconds: number;
  secrets: readonly string[];
}

type Outcome = { text: string; isCut: boolean } | { error: string };

/** In characters. A reply is journalled whole, so that its rows can become a table. */
const LONGEST_REPLY = 5_000_000;
const LONGEST_ERROR = 500;
const LONGEST_DESCRIPTION = 2000;

function asText(value: unknown): string {
  if (typeof value === "string") return value;
  return JSON.stringify(value, (_, item) => (typeof item === "bigint" ? String(item) : item)) ?? "";
}

async function attempt(tool: OutsideTool, args: Arguments, guard: Guard, signal: AbortSignal): Promise<Outcome> {
  try {
    const value = await within(guard.timeoutSeconds * 1000, signal, (limit) =>
      unlessAborted(tool.invoke(args, limit), limit),
    );
    const text = withoutSecrets(asText(value), guard.secrets);
    const isCut = text.length > LONGEST_REPLY;
    // Cut at a line's end, so that no figure is cut in half.
    const lastBreak = text.lastIndexOf("\n", LONGEST_REPLY);
    return { text: isCut ? text.slice(0, lastBreak > LONGEST_REPLY / 2 ? lastBreak : LONGEST_REPLY) : text, isCut };
  } catch (error) {
    signal.throwIfAborted();
    return { error: withoutSecrets(messageOf(error), guard.secrets).slice(0, LONGEST_ERROR) };
  }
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
      return resultOf({ source: sourceOf(name, args), args, ...outcome }, run.request.input, seen);
    },
  };
}
