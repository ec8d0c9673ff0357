#!/usr/bin/env node
// Only definitions load here. Each command imports its work when it runs, so that --help is instant.
import { existsSync } from "node:fs";
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addRunsCommands } from "./commands/runs.ts";
import { addMcpCommand, addServeCommand, addWorkerCommand } from "./commands/services.ts";
import { addDoctorCommand, addTrustCommand } from "./commands/setup.ts";
import { addIndexCommand, addInspectCommand, addSearchCommand } from "./commands/sources.ts";
import { addCheckCommand, addGraphCommand, addWorkflowCommands } from "./commands/workflows.ts";
import { EXIT, reportError } from "./exit.ts";

const EXAMPLES = `
Examples:
  uratori research "What changed in 2024?" --docs ./reports
  uratori analyze "monthly sales by shop" --data sales.csv
  uratori check draft.docx --docs ./reports`;

const program = new Command("uratori")
  .description("Research and data analysis in which code checks every figure, quotation and link against its source.")
  .version(manifest.version)
  .addHelpText("after", EXAMPLES)
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

addWorkflowCommands(program);
addCheckCommand(program);
addSearchCommand(program);
addIndexCommand(program);
addInspectCommand(program);
addRunsCommands(program);
addGraphCommand(program);
addServeCommand(program);
addWorkerCommand(program);
addMcpCommand(program);
addDoctorCommand(program);
addTrustCommand(program);

program.hook("preAction", async (_, command) => {
  if (existsSync(".env") || existsSync("uratori.config.json"))
    await (await import("./trust/ask.ts")).requireTrust(command);
});

// A reader such as `head` may close the pipe early. The run's folder is still written.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  if (existsSync(".env")) (await import("./env-file.ts")).applyEnvFile();
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
  else process.exitCode = reportError(error);
}
