import type { StructuredToolInterface } from "@langchain/core/tools";
import { z } from "zod";

/** A tool of the user's own. `run` may return text, or anything that survives JSON. */
export interface ToolDefinition<Schema extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  schema: Schema;
  run(args: z.output<Schema>, context: { signal: AbortSignal }): unknown;
}

export type UserTool = ToolDefinition | StructuredToolInterface;

function isTool(value: unknown): boolean {
  const { name, description, schema, run, invoke } = Object(value);
  const isCallable = typeof invoke === "function" || (typeof run === "function" && schema?._zod?.def.type === "object");
  return typeof name === "string" && name !== "" && typeof description === "string" && Boolean(schema) && isCallable;
}

export const UserTools = z
  .array(z.custom<UserTool>(isTool, "must be a LangChain tool, or { name, description, schema: z.object(…), run }"))
  .refine((tools) => new Set(tools.map(({ name }) => name)).size === tools.length, "two tools have the same name");

const Texts = z.record(z.string(), z.string());

/** One entry of `mcpServers`, as other MCP clients write it. Keys that only they know are ignored. */
export const McpServer = z
  .object({
    type: z.enum(["stdio", "http", "streamable-http", "streamableHttp"]).optional(),
    command: z.string().min(1).optional(),
    args: z.array(z.string()).optional(),
    env: Texts.optional(),
    cwd: z.string().optional(),
    url: z.string().min(1).optional(),
    headers: Texts.optional(),
    /** Tools that may run although the server does not mark them read-only. "*" stands for all. */
    allow: z.array(z.string()).optional(),
    /** Offers these tools and no others. */
    only: z.array(z.string()).optional(),
    disabled: z.boolean().optional(),
  })
  .refine(({ command, url }) => Boolean(command) !== Boolean(url), "needs either command or url");
export type McpServer = z.infer<typeof McpServer>;
