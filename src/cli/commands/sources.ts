import { type Command, Option } from "commander";
import { type Flags, logFlag, positiveInteger, readFlags, sourceFlags, withFlags } from "../flags.ts";
import type { SearchFlags } from "../run-search.ts";

export function addSearchCommand(program: Command): void {
  withFlags(
    program
      .command("search")
      .description("show the passages that a search of the sources finds")
      .argument("[query...]", "the query, or - to read it from stdin"),
    sourceFlags(),
    new Option("--top <n>", "how many passages (default: 10)").argParser(positiveInteger),
    new Option("--full", "print whole passages, not only their best lines"),
    new Option("--json", "print the hits as JSON"),
  ).action(async (words: string[], flags: SearchFlags) => (await import("../run-search.ts")).runSearch(words, flags));
}

export function addIndexCommand(program: Command): void {
  withFlags(
    program.command("index").description("download the encoders, and finish indexing --docs ahead of a run"),
    sourceFlags(),
    logFlag(),
  ).action(async (flags: Flags) => (await import("../run-index.ts")).runIndex(flags));
}

async function inspect(path: string, flags: Flags & { all?: boolean }): Promise<void> {
  const [{ withAgent }, { describeInspection }, { print, printJson }, { EXIT }] = await Promise.all([
    import("../with-agent.ts"),
    import("../inspection.ts"),
    import("../terminal.ts"),
    import("../exit.ts"),
  ]);
  await withAgent(flags, async (agent) => {
    const inspection = await agent.inspect(path);
    if (flags.json) printJson(inspection);
    else print(describeInspection(inspection, flags.all ?? false));
    return EXIT.ok;
  });
}

export function addInspectCommand(program: Command): void {
  withFlags(
    program.command("inspect").description("show how a data file is read").argument("<path|url>", "the file"),
    readFlags(),
    new Option("--lang <code>", "language of the notes: en or ja"),
    new Option("--all", "list every column of a wide table"),
    new Option("--json", "print JSON"),
  ).action(inspect);
}
