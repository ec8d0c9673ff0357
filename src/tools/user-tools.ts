import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { z } from "zod";
import type { OutsideTool, Returned } from "./outside.ts";
import type { UserTool } from "./settings.ts";

/** LangChain tools may answer with a message, or with blocks of content. */
function contentOf(value: unknown): unknown {
  const content = Object(value).lc_direct_tool_output ? Object(value).content : value;
  const blocks = z.array(z.object({ type: z.literal("text"), text: z.string() })).safeParse(content);
  return blocks.success ? blocks.data.map(({ text }) => text).join("\n\n") : content;
}

export function fromUser(tool: UserTool): OutsideTool {
  const { name, description } = tool;
  if ("invoke" in tool) {
    return {
      name,
      description,
      parameters: { ...toJsonSchema(tool.schema) },
      invoke: async (args, { signal }) => ({ value: contentOf(await tool.invoke(args, { signal })) }),
    };
  }
  return {
    name,
    description,
    parameters: z.toJSONSchema(tool.schema, { io: "input", unrepresentable: "any" }),
    async invoke(args, { signal }): Promise<Returned> {
      const parsed = await tool.schema.safeParseAsync(args);
      if (!parsed.success) throw new Error(`Its arguments are wrong.\n${z.prettifyError(parsed.error)}`);
      return { value: await tool.run(parsed.data, { signal }) };
    },
  };
}
