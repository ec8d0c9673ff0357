import { type Command, Option } from "commander";
import { type Flags, readFlags, withFlags } from "../flags.ts";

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
