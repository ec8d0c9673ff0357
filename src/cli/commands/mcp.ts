import type { Command } from "commander";
import { budgetFlags, dataFlag, type Flags, modelFlags, sourceFlags, withFlags } from "../flags.ts";

export function addMcpCommand(program: Command): void {
  withFlags(
    program.command("mcp").description("offer research, ask, analyze and check to an MCP client, on stdio"),
    sourceFlags(),
    dataFlag(),
    modelFlags(),
    budgetFlags(),
  ).action(async (flags: Flags) => (await import("../serve-mcp.ts")).serveMcp(flags));
}
