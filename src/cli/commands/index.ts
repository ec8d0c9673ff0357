import type { Command } from "commander";
import { type Flags, logFlag, sourceFlags, withFlags } from "../flags.ts";

export function addIndexCommand(program: Command): void {
  withFlags(
    program.command("index").description("download the encoders, and finish indexing --docs ahead of a run"),
    sourceFlags(),
    logFlag(),
  ).action(async (flags: Flags) => (await import("../run-index.ts")).runIndex(flags));
}
