import type { ToolCall, ToolSpec } from "../core/model.ts";
import type { Evidence, LabelledEvidence, Link, SourceRef } from "../core/passage.ts";
import type { RunContext } from "../core/run-context.ts";

export type Arguments = ToolCall["args"];

/** What an outside tool returned, whole. */
export interface OutsideReply {
  source: SourceRef;
  text: string;
  args: Arguments;
  /** It was longer than can be kept, and its end is missing. */
  isCut: boolean;
}

export interface ToolResult {
  /** Empty when the call failed or found nothing. */
  evidence: Omit<Evidence, "hash">[];
  /** For the model alone: why there is nothing, or what was left out. */
  note?: string;
  /** The pages that it leads to. */
  links?: Link[];
  replies?: OutsideReply[];
}

export interface Tool extends ToolSpec {
  /** `seen` is the evidence that the caller has been shown. A fault of the tool is a result with a note. */
  call(run: RunContext, args: Arguments, seen: readonly LabelledEvidence[]): Promise<ToolResult>;
}

/** The user's own tools and MCP servers, as one run sees them. */
export interface Toolbox {
  /** For people: the tools and the servers. */
  readonly names: readonly string[];
  /** Connects where that is needed. A server that cannot be reached is a gap. */
  open(run: RunContext): Promise<Tool[]>;
}

/** These are taken, whether or not a run offers them. */
export const BUILT_IN = { search: "search", read: "read_page", calculator: "calculator", sql: "sql" } as const;

export function nothing(note: string): ToolResult {
  return { evidence: [], note };
}

/** The JSON Schema of required text arguments, from their descriptions. */
export function textParameters(described: Record<string, string>): ToolSpec["parameters"] {
  const properties = Object.entries(described).map(([name, description]) => [name, { type: "string", description }]);
  return { type: "object", properties: Object.fromEntries(properties), required: Object.keys(described) };
}

/** A text argument, or "" where there is none. Arguments are not enforced as structured replies are. */
export function textOf(args: Arguments, name: string): string {
  const value = args[name];
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
}
